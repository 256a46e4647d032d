-- Each check is a method of Checks.cs. An exception in one is logged, and that fails the test.

local function check(name)
    expect(command("check " .. name), "")
    wait_until(function()
        return command "passed" == name
    end, 20)
end

local CHECKS = "Nodes Handles Values Bodies Joints Queries Components Events Timers Threads Stores"
for name in CHECKS:gmatch "%S+" do
    test(name, function()
        check(name)
    end)
end

test("Players", function()
    local ada = join "Ådå 李"
    ada:hold "fire"
    ada:say "darn"
    ada:request("order", { 5, word = "x", at = vec(1, 2, 3), deep = { on = true, part = -0.5 } })
    wait(0.5)
    check "Players"
    wait(0.2)
    expect(ada:read_hud "left", "100% yours")
    expect(ada.chat[1].text, "d**n")
    expect(ada.messages[1].value.list, { -300, 2.5, "ü" })
    expect(math.type(ada.messages[1].value.list[1]), "integer")
    ada:leave()
    wait(0.2)
    check "PlayerHasLeft"
end)

test("commands and variables", function()
    expect(command 'join a "b c" 100%s', "a|b c|100%s")
    assert(select(2, pcall(command, "join")):find "Usage: join WORD")
    expect(command "variables", "False 3 0.5 Monday é, changed 0")
    for _, line in ipairs { "switch on", "count 9", "share 2.5", "day friday", 'motto "a b"' } do
        command(line)
    end
    assert(not pcall(command, "count 11"))
    expect(command "variables", "True 9 2.5 Friday a b, changed 5")
end)
