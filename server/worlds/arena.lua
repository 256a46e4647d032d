-- Two teams, two goals. A round goes to the first team with three goals, or to whichever leads
-- when time runs out.

local ROUND_SECONDS = 180
local PAUSE_SECONDS = 3

---@type Teams
local teams = require "teams" (
    { name = "Red", color = "#e4572e" }, { name = "Blue", color = "#3f88c5" })

-- All of this survives a reload and a restart.
saved.round = 0
saved.score = { Red = 0, Blue = 0 }
saved.wins = { Red = 0, Blue = 0 }
saved.seconds_left = ROUND_SECONDS
saved.playing = false

local goals_to_win ---@type Variable
local last_touch ---@type Player?

local function show_score()
    local score, seconds = saved.score, saved.seconds_left
    world.properties.red, world.properties.blue = score.Red, score.Blue
    world.properties.round = saved.round
    world.hud("top", ("Red %d : %d Blue"):format(score.Red, score.Blue))
    world.hud("right", ("Round %d\n%d:%02d\nRounds won %d : %d"):format(
        saved.round, seconds // 60, seconds % 60, saved.wins.Red, saved.wins.Blue))
end

---@param player Player
local function line_up(player)
    teams:line_up(player, 10, 18)
end

local function kick_off()
    world.reset()
    for _, player in ipairs(world.players()) do
        line_up(player)
    end
    last_touch = nil
    saved.playing = true
    show_score()
end

local function start_round()
    saved.round = saved.round + 1
    saved.score = { Red = 0, Blue = 0 }
    saved.seconds_left = ROUND_SECONDS
    world.stop_timer "resume play"
    kick_off()
    world.hud("center", "Round " .. saved.round, 2)
end

---@param announcement string
---@param round_over boolean
local function pause(announcement, round_over)
    saved.playing, saved.round_over = false, round_over
    world.hud("center", announcement, PAUSE_SECONDS)
    world.start_timer("resume play", PAUSE_SECONDS)
    show_score()
end

local function end_round()
    local lead = saved.score.Red - saved.score.Blue
    if lead == 0 then
        return pause("A draw", true)
    end
    local winner = lead > 0 and "Red" or "Blue"
    saved.wins[winner] = saved.wins[winner] + 1
    pause(winner .. " wins the round!", true)
end

---@param team string
local function score_goal(team)
    saved.score[team] = saved.score[team] + 1
    world.send("goal", team)
    if saved.score[team] >= goals_to_win.value then
        return end_round()
    end
    local scorer = last_touch and last_touch.exists and last_touch.properties.team == team
    pause(("%s scores!"):format(scorer and last_touch and last_touch.name or team), false)
end

local function count_down()
    if saved.playing and #world.players() > 0 then
        saved.seconds_left = saved.seconds_left - 1
        show_score()
        if saved.seconds_left <= 0 then
            end_round()
        end
    end
end

---@param why Start
function init(why)
    goals_to_win = console.variable {
        name = "goals_to_win", help = "how many goals end a round", value = 3, min = 1, max = 99,
    }
    console.command { name = "new_round", help = "start the next round now", run = start_round }
    if why == "fresh" then
        world.start_timer("second", 1, 1)
        start_round()
    end
    show_score()
end

function on.player_joined(player)
    if not player.spectator then
        local team = teams:admit(player)
        line_up(player)
        player:hud("bottom", "You play for " .. team.name, 8)
    end
end

function on.timer(name)
    if name == "second" then
        count_down()
    elseif saved.round_over then
        start_round()
    else
        kick_off()
    end
end

function on.sensor_entered(sensor, other)
    if saved.playing and other == world.find "ball" then
        score_goal(sensor.properties.scores_for)
    end
end

function on.contact_began(a, b)
    local ball = world.find "ball"
    if (a == ball or b == ball) and a.exists and b.exists then
        last_touch = a.player or b.player or last_touch
    end
end

function on.left_bounds(node)
    if node == world.find "ball" then
        node:set { position = { 0, 4, 0 }, velocity = { 0, 0, 0 } }
    end
end
