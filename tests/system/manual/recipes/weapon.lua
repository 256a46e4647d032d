test("four hits kill, and score for the shooter", function()
    local ada, bob = join("Ada", { latency = 150, loss = 5 }), join "Bob"
    wait(1)
    ada:look(vec(0, 0, -1))
    ada:press "fire"
    wait(0.5)
    expect(bob.screen, { "Health 75" })
    expect(#bob.cues, 1)
    ada:hold "fire"
    wait_until(function()
        return ada.properties.score == 1
    end, 1)
    expect(bob.state.health, 100)
end)

test("a held trigger fires four times a second, and a miss does no harm", function()
    local ada, bob = join "Ada", join "Bob"
    ada:look(vec(1, 0, 0))
    ada:hold "fire"
    wait(1.9)
    expect(#ada.cues, 8)
    expect(bob.state.health, 100)
end)

test("a shot hits a runner where the shooter saw it", function()
    local ada, bob = join("Ada", { latency = 300 }), join "Bob"
    wait(3)
    bob:respawn(vec(-6, 1, -10))
    bob:move(1, 0)
    wait(1)
    local view_age = 0.15 + 0.04 -- half the round trip, and the interpolation delay
    ada:look_at(bob.node.position - bob.node.velocity * view_age)
    ada:press "fire"
    wait(0.5)
    expect(bob.state.health, 75)
end)
