-- Two teams cover the yard with sprays and thrown paint balls. When time runs out, the larger share
-- wins.

local PAUSE_SECONDS = 5
local THROW_SECONDS = 0.8
local UNFAIR_LEAD = 2 -- players; with less, a switch would only turn the tables

---@type Teams
local teams = require "teams" (
    { name = "Orange", color = "#ff7a1a" }, { name = "Violet", color = "#7a3df5" })

-- All of this survives a reload and a restart, as the paint does.
saved.round = 0
saved.wins = { Orange = 0, Violet = 0 }
saved.seconds_left = 0
saved.playing = false

local round_seconds ---@type Variable
local next_throw = {} ---@type table<Player, number>

---@param team Team
---@param share number
---@return Row
local function bar_of(team, share)
    return { text = ("%s %.1f%%"):format(team.name, 100 * share), bar = share, color = team.color }
end

---@return number orange
---@return number violet
local function show_score()
    local orange, violet = paint.share(teams[1].color), paint.share(teams[2].color)
    world.properties.orange, world.properties.violet = orange, violet
    world.properties.round = saved.round
    world.hud("top", ("%d:%02d"):format(saved.seconds_left // 60, saved.seconds_left % 60))
    world.panel("right", { title = "Round " .. saved.round, rows = {
        bar_of(teams[1], orange),
        bar_of(teams[2], violet),
        ("Rounds won %d : %d"):format(saved.wins.Orange, saved.wins.Violet),
    } })
    return orange, violet
end

-- Those in a team that is too large may change sides.
local function offer_switch()
    local larger = teams:larger(UNFAIR_LEAD)
    local offer = larger and { title = larger.name .. " has more players", rows = {
        { text = "Join " .. teams:rival(larger).name, message = "switch" },
    } }
    for _, player in ipairs(world.players()) do
        player:panel("left", teams:of(player) == larger and offer or nil)
    end
end

---@param player Player
local function line_up(player)
    local team = teams:line_up(player, 12, 14.5)
    if team and saved.playing then
        paint.set_spray(player, { color = team.color, size = 1.1, wet = true },
            { action = "spray", reach = 10 })
    end
end

---@param player Player
local function welcome(player)
    player:hud("bottom", "Cover the yard for " .. teams:admit(player).name, 8)
    line_up(player)
    offer_switch()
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
    for _, ball in ipairs(world.nodes "paint ball") do
        ball:destroy()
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
    local team = teams:of(player)
    if not team or world.time < (next_throw[player] or 0) then
        return
    end
    next_throw[player] = world.time + THROW_SECONDS
    world.spawn {
        name = "paint ball", sphere = 0.18, mass = 0.5, bullet = true, color = team.color,
        position = player.node.position + player.aim * 1.2,
        velocity = player.aim * 17 + vec(0, 3, 0),
        stamp = { size = 4.5, shape = "splat", hardness = 1, wet = true, bursts = true },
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
        welcome(player)
    end
end

function on.player_left(player)
    next_throw[player] = nil
    offer_switch()
end

function on.message(player, name)
    local team = name == "switch" and player.exists and teams:of(player)
    if team and team == teams:larger(UNFAIR_LEAD) then
        player.properties.team = teams:rival(team).name
        welcome(player)
    end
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
