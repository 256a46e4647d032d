test("items are still there when their owner comes back", function()
    local ada = join "Ada"
    ada:move(0, 1)
    wait_until(function()
        return ada:read_hud "right" == "gem: 2\nkey: 1"
    end)
    ada:leave()
    wait(1)
    expect(#world.players(), 0)
    expect(#world.nodes(), 1) -- the floor

    local again, bob = join "Ada", join "Bob"
    wait(0.5)
    expect(again:read_hud "right", "gem: 2\nkey: 1")
    expect(bob:read_hud "right", "")
end)
