-- A table from C# goes back as Lua has read it.
function on.message(_, name, value)
    if name == "table" then
        world.send("table back", value)
    end
end
