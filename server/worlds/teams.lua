-- Two even teams, at opposite ends of the z axis. A player's team is the property `team`.

---@class Team
---@field name string
---@field color string
---@field side 1|-1 The sign of z at its end.

---@class Teams
---@field [1] Team
---@field [2] Team
local Teams = {}
Teams.__index = Teams

---@param player Player
---@return Team? team Nil for a spectator, or before the player has joined one.
function Teams:of(player)
    local name = not player.spectator and player.properties.team
    return self[1].name == name and self[1] or self[2].name == name and self[2] or nil
end

---@param team Team
---@return Team
function Teams:rival(team)
    return team == self[1] and self[2] or self[1]
end

---@param margin integer By how many players, at least.
---@return Team? team Nil if neither is.
function Teams:larger(margin)
    local lead = 0
    for _, player in ipairs(world.players()) do
        local team = self:of(player)
        lead = lead + (team and team.side or 0)
    end
    return lead >= margin and self[1] or -lead >= margin and self[2] or nil
end

-- A player who comes back keeps the team, and any other joins the smaller.
---@param player Player
---@return Team
function Teams:admit(player)
    local team = self:of(player) or self:rival(self:larger(1) or self[2])
    player.properties.team = team.name
    return team
end

-- Respawns a player in the team's colour, facing the other end.
---@param player Player
---@param near number The least distance from the middle.
---@param far number The greatest.
---@return Team? team
function Teams:line_up(player, near, far)
    local team = self:of(player)
    if team then
        local x = math.random() * 20 - 10
        player:respawn(vec(x, 1.2, team.side * (near + math.random() * (far - near))))
        player:face(vec(0, -0.2, -team.side))
        player.node.color = team.color
    end
    return team
end

---@param first { name: string, color: string } At +z.
---@param second { name: string, color: string }
---@return Teams
return function(first, second)
    return setmetatable({
        { name = first.name, color = first.color, side = 1 },
        { name = second.name, color = second.color, side = -1 },
    }, Teams)
end
