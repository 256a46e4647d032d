function update_player(player)
    if player:pressed "fire" then
        player:cue("shot", 7, "far")
    end
end
