test("the pad throws a player up 7 m, with no correction at 150 ms", function()
    local ada = join("Ada", { latency = 150 })
    wait(2)
    ada.correction = 0
    ada:move(0, 1)
    wait_until(function()
        return ada.node.position.y > 8
    end, 4)
    expect(ada.correction, 0, 0.01)
end)

test("the floor does not bounce", function()
    local ada = join "Ada"
    wait(1.5)
    expect(ada.node.position.y, 0.9, 0.05)
end)
