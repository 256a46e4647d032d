-- Bouts, the sinking ring and the scores.
local wrestle = require "rival"

local FEWEST, BOUTS_TO_WIN = 4, 3 -- the computer makes the numbers up
local READY_SECONDS, RING_SECONDS, WARNING_SECONDS = 3, 8, 2.5
local COLORS = { "#ff5d4a", "#4aa8ff", "#58d68d", "#c678f0", "#ffd23f", "#ff8fc7", "#45e0d8" }
local RIVALS = { "Ember", "Thunder", "Bamboo", "Plum", "Dumpling", "Blossom", "Wave" }

---@class Wrestler
---@field name string
---@field color string
---@field wins integer
---@field outs integer How many it has shoved off.
---@field busy_until number The time of the computer's next move, or of a player's next cushion.
---@field player? Player
---@field node? Node While it is in the ring.
---@field hit_by? Wrestler

saved.wrestlers = {} ---@type Wrestler[]
saved.bout, saved.phase = 1, "waiting"

---@type fun(key: "node"|"player"|"color", value: Node|Player|string|nil): Wrestler?, integer?
local function find(key, value)
    for place, each in ipairs(saved.wrestlers) do
        if value and each[key] == value then return each, place end
    end
end

local function send_scores()
    local rows = {}
    for i, each in ipairs(saved.wrestlers) do
        rows[i] = { each.name, each.color, each.wins, each.outs }
    end
    table.sort(rows, function(a, b) return a[3] > b[3] or a[3] == b[3] and a[4] > b[4] end)
    world.send("scores", table.move(rows, 1, 8, 1, {}))
end

---@param player? Player
local function enrol(player)
    local i = #saved.wrestlers % #COLORS + 1
    for other = #COLORS, 1, -1 do
        if not find("color", COLORS[other]) then i = other end
    end
    table.insert(saved.wrestlers, { name = player and player.name or RIVALS[i], color = COLORS[i],
        player = player, wins = 0, outs = 0, busy_until = 0 })
end

---@type fun(wrestler: Wrestler, at: Vec)
local function line_up(wrestler, at)
    local player = wrestler.player
    if player then
        player:respawn(at)
        player.state.cooldown, player.state.charge, player.state.fuel = READY_SECONDS, 0, 1
    end
    local node = player and player.node or world.spawn { sphere = 0.75, mass = 100, position = at }
    node.color = wrestler.color
    node.properties.title, node.properties.wobble = wrestler.name, 0
    wrestler.node, wrestler.hit_by = node, nil
end

local function start_bout()
    local all, fresh = saved.wrestlers, saved.phase == "champion"
    for i = #all, 1, -1 do
        if #all > FEWEST and not all[i].player then table.remove(all, i) end
    end
    while #all < FEWEST do enrol() end
    world.reset()
    for i, each in ipairs(all) do
        local angle = 2 * math.pi * (i - 1) / #all
        line_up(each, vec(6 * math.sin(angle), 1, 6 * math.cos(angle)))
        if fresh then each.wins, each.outs = 0, 0 end
    end
    saved.bout, saved.phase = fresh and 1 or saved.bout + (saved.phase == "won" and 1 or 0), "ready"
    world.properties.radius = 10.5
    world.start_timer("phase", READY_SECONDS)
    world.start_timer("crack", READY_SECONDS + RING_SECONDS, RING_SECONDS)
    world.stop_timer "sink"
    world.send("banner", { text = "Bout " .. saved.bout, seconds = READY_SECONDS })
    send_scores()
end

local function end_bout_if_decided()
    local standing, winner = 0, nil ---@type integer, Wrestler?
    for _, each in ipairs(saved.wrestlers) do
        if each.node then standing, winner = standing + 1, each end
    end
    if standing <= 1 and winner and (saved.phase == "ready" or saved.phase == "fight") then
        winner.wins = winner.wins + 1
        saved.phase = winner.wins == BOUTS_TO_WIN and "champion" or "won"
        local text = winner.name .. (saved.phase == "won" and " wins" or " is champion!")
        world.send("banner", { text = text, color = winner.color, seconds = 4, scores = true })
        world.start_timer("phase", 4)
        world.stop_timer "crack"
    end
    send_scores()
end

local function crack_edge()
    for _, ring in ipairs(world.nodes "ring") do
        if ring.cylinder.radius == world.properties.radius then
            saved.cracked, ring.color = ring, "#e0402a"
            world.properties.radius = ring.cylinder.radius - 2
            return world.start_timer("sink", WARNING_SECONDS)
        end
    end
end

-- Those who were playing when the world was saved have gone, with no on.player_left.
function init(why)
    if why == "resume" then saved.wrestlers, saved.phase = {}, "waiting" end
end

function on.timer(name)
    if name == "crack" then
        crack_edge()
    elseif name == "sink" then
        saved.cracked:set { motion = "kinematic", velocity = { 0, -6, 0 } }
        world.play_sound "boom"
    elseif name == "phase" and saved.phase == "ready" then
        saved.phase = "fight"
        world.send("banner", { text = "Shove!", seconds = 0.8 })
    elseif name == "phase" or name == "line_up" then
        start_bout()
    end
end

function on.player_joined(player)
    enrol(player)
    if saved.phase == "waiting" or saved.phase == "ready" or #world.players() == 1 then
        return world.start_timer("line_up", 0) -- once, however many join in this tick
    end
    player:spectate()
end

function on.player_left(player)
    table.remove(saved.wrestlers, (select(2, find("player", player))))
    end_bout_if_decided()
end

function on.left_bounds(node, player)
    local out = find("node", node)
    if not out then return end
    local by = out.hit_by
    if by then by.outs = by.outs + 1 end
    local text = out.name .. (by and " was shoved off by " .. by.name or " fell off")
    world.send("out", { text = text, color = out.color, at = node.position })
    out.node = nil
    if player then player:spectate() end
    end_bout_if_decided()
end

---@type fun(by: Wrestler?, power: number, node: Node?)
local function count_hit(by, power, node)
    local victim = find("node", node)
    if not victim or not node then return end
    victim.hit_by, node.properties.wobble = by, node.properties.wobble + 0.08 + 0.14 * power
end

function on.cue(player, _, _, power, victim)
    count_hit(find("player", player), power, victim)
end

function update_physics()
    for _, each in ipairs(saved.phase ~= "ready" and saved.wrestlers or {}) do
        if each.node and not each.player then count_hit(each, 0.6, wrestle(each, each.node)) end
    end
end

-- Whoever is out may throw cushions, as a crowd does.
function on.message(player, name, at)
    local by = find("player", player)
    if name == "scores" then send_scores() end
    if name ~= "cushion" or not by or by.node or world.time < by.busy_until then return end
    if not pcall(vec(0, 0, 0).dot, at, at) or at:length() > 20 then return end
    by.busy_until = world.time + 2
    world.spawn { name = "cushion", box = { 1.5, 0.5, 1.5 }, mass = 120, color = by.color,
        position = at + vec(0, 5, 11), velocity = { 0, 0, -16 }, angular_velocity = { 0, 9, 0 } }
end
