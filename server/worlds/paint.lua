-- Two teams cover the yard with sprays and thrown paint balls. When time runs out, the larger share
-- wins.

local PAUSE_SECONDS = 5
local THROW_SECONDS = 0.8

---@alias PaintTeam "Orange"|"Violet"

---@type table<PaintTeam, { color: string, side: number }>
local TEAMS = {
    Orange = { color = "#ff7a1a", side = 1 },
    Violet = { color = "#7a3df5", side = -1 },
}

-- All of this survives a reload and a restart, as the paint does.
saved.round = 0
saved.wins = { Orange = 0, Violet = 0 }
saved.seconds_left = 0
saved.playing = false

local round_seconds ---@type Variable
local next_throw = {} ---@type table<Player, number>

---@return number orange
---@return number violet
local function show_score()
    local orange, violet = paint.share(TEAMS.Orange.color), paint.share(TEAMS.Violet.color)
    local seconds = saved.seconds_left
    world.properties.orange, world.properties.violet = orange, violet
    world.properties.round = saved.round
    world.hud("top", ("Orange %.1f%% : %.1f%% Violet"):format(100 * orange, 100 * violet))
    world.hud("right", ("Round %d\n%d:%02d\nRounds won %d : %d"):format(
        saved.round, seconds // 60, seconds % 60, saved.wins.Orange, saved.wins.Violet))
    return orange, violet
end

---@return PaintTeam
local function smaller_team()
    local orange_lead = 0
    for _, player in ipairs(world.players()) do
        local team = TEAMS[player.properties.team]
        orange_lead = orange_lead + (team and not player.spectator and team.side or 0)
    end
    return orange_lead > 0 and "Violet" or "Orange"
end

---@param player Player
local function line_up(player)
    local team = TEAMS[player.properties.team]
    if not team or player.spectator then
        return
    end
    player:respawn(vec(math.random() * 20 - 10, 1.2, team.side * (15 + math.random() * 3)))
    player.node.color = team.color
    if saved.playing then
        paint.set_spray(player, { color = team.color, size = 1.1, wet = true },
            { action = "spray", reach = 10 })
    end
end

local function start_round()
    saved.round = saved.round + 1
    saved.seconds_left = math.floor(round_seconds.value)
    saved.playing = true
    world.stop_timer "next round"
    world.reset()
    for _, player in ipairs(world.players()) do
        line_up(player)
    end
    world.hud("center", "Round " .. saved.round, 2)
    show_score()
end

local function end_round()
    saved.playing = false
    for _, player in ipairs(world.players()) do
        paint.set_spray(player)
    end
    local orange, violet = show_score()
    local verdict = "A draw"
    if orange ~= violet then
        local winner = orange > violet and "Orange" or "Violet"
        saved.wins[winner] = saved.wins[winner] + 1
        verdict = winner .. " wins the round!"
    end
    show_score()
    world.hud("center", verdict, PAUSE_SECONDS)
    world.start_timer("next round", PAUSE_SECONDS)
end

---@param player Player
local function throw(player)
    local team = TEAMS[player.properties.team]
    if not team or player.spectator or world.time < (next_throw[player] or 0) then
        return
    end
    next_throw[player] = world.time + THROW_SECONDS
    world.spawn {
        name = "paint ball", sphere = 0.18, mass = 0.5, bullet = true, color = team.color,
        position = player.node.position + player.aim * 1.2,
        velocity = player.aim * 17 + vec(0, 3, 0),
        properties = { splash = team.color },
    }
end

---@param why Start
function init(why)
    round_seconds = console.variable {
        name = "round_seconds", help = "how long the next round lasts", value = 120, min = 1,
        max = 3600,
    }
    console.command { name = "new_round", help = "start the next round now", run = start_round }
    if why == "fresh" then
        world.start_timer("second", 1, 1)
        start_round()
    end
    show_score()
end

function update()
    for _, player in ipairs(saved.playing and world.players() or {}) do
        if player:pressed "throw" then
            throw(player)
        end
    end
end

function on.player_joined(player)
    if not player.spectator then
        local team = TEAMS[player.properties.team] and player.properties.team or smaller_team()
        player.properties.team = team
        line_up(player)
        player:hud("bottom", "Cover the yard for " .. team, 8)
    end
end

function on.player_left(player)
    next_throw[player] = nil
end

function on.timer(name)
    if name == "next round" then
        start_round()
    elseif saved.playing and #world.players() > 0 then
        saved.seconds_left = saved.seconds_left - 1
        if saved.seconds_left > 0 then
            show_score()
        else
            end_round()
        end
    end
end

function on.contact_began(a, b, point)
    for _, ball in ipairs { a, b } do
        local splash = ball.exists and ball.properties.splash
        if splash then
            if saved.playing then
                paint.dot({ color = splash, size = 4.5, shape = "splat", hardness = 1, wet = true },
                    point)
            end
            ball:destroy()
        end
    end
end
