-- Logs what reaches the daemon, for the tests to wait for.

function on.player_joined(player)
    print(player.name .. " has the key " .. player.key)
end

function on.sensor_entered(_, _, player)
    if player then
        print(player.name .. " crossed the line")
    end
end

function on.message(player, name)
    print(player.name .. " sent " .. name)
end

function on.chat(player, text)
    print(player.name .. " said " .. text)
    if text == "red" then
        assert(world.find("wall")).color = "#ff0000"
    end
end

function update_physics()
    for _, player in ipairs(world.players()) do
        if player:pressed "<b>wave</b>" then
            print(player.name .. " waved")
        end
        if player:pressed "chat" then
            print(player.name .. " used the action chat")
        end
        if math.abs(player.aim.x) > 0.3 and not player.properties.turned then
            player.properties.turned = true
            print(player.name .. " turned")
        end
    end
end
