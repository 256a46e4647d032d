-- System logic for the soak's two daemons. It says whether the bots really painted, and sends those
-- who ask to the other daemon. Each journey is numbered in the store, and logged on arrival.

function init()
    console.command { name = "painted", help = "the share that the teams cover", run = function()
        return ("%g"):format((world.properties.orange or 0) + (world.properties.violet or 0))
    end }
    console.command { name = "neighbour", usage = "ADDRESS URL", help = "where travellers go",
        run = function(address, url) saved.address, saved.url = address, url end }
end

---@param player Player
---@param name string
function on.message(player, name)
    if name ~= "travel" or player.travelling then
        return
    end
    player.store.journeys = (player.store.journeys or 0) + 1
    local data = { number = player.store.journeys }
    player:travel({ to = saved.address, web = saved.url, data = data }, function(gone, problem)
        if not gone and player.exists then
            print("stayed: " .. problem)
        end
    end)
end

---@param player Player
function on.player_joined(player)
    if player.arrival then
        print(('arrived {"key": "%s", "ticket": %d, "stored": %d}'):format(
            player.key, player.arrival.data.number, player.store.journeys or 0))
    end
end
