---@param player Player
local function is_in_arena(player)
    return player.node.position.z < -15
end

test("a round starts when all are ready, and ends back in the lobby", function()
    local ada = join "Ada"
    ada:press "ready"
    wait(0.5)
    expect(ada:read_hud "top", "1 of 2 ready: press R")
    expect(is_in_arena(ada), false)

    local bob = join "Bob"
    bob:press "ready"
    wait(0.5)
    local late = join "Cy"
    wait(0.5)
    expect({ is_in_arena(ada), is_in_arena(bob), is_in_arena(late) }, { true, true, false })
    expect(late:read_hud "top", "Round in progress")

    wait(60)
    expect(is_in_arena(ada), false)
    expect(ada:read_hud "top", "0 of 3 ready: press R")
end)

test("one who leaves is not waited for", function()
    local ada, bob, cy = join "Ada", join "Bob", join "Cy"
    ada:press "ready"
    bob:press "ready"
    wait(1)
    expect(is_in_arena(ada), false)
    cy:leave()
    wait(1)
    expect(is_in_arena(ada), true)
end)
