-- What each player sees: the camera, the interface and the effects.
local shove = require "shove"

local GOLD = "#ffc857"

---@alias Notice {text: string, ends: number, color?: string, scores?: boolean}
local banner = { text = "", ends = 0 } ---@type Notice
local news = {} ---@type Notice[]
local scores = {} ---@type [string, string, integer, integer][] Name, colour, wins and outs.
local jets = {} ---@type table<Node, Effect>
local distance = 30 ---@type number

function init()
    ui.set { hints = false, name_tags = false }
    world.send "scores"
end

function on.message(_, name, value)
    if name == "scores" then
        scores = value
    elseif name == "banner" then
        banner, value.ends = value, world.time + value.seconds
        world.play_sound "chime"
    elseif name == "out" then
        news, value.ends = { value, table.unpack(news, 1, 4) }, world.time + 5
        world.effect("particles", { position = value.at + vec(0, 2, 0), velocity = { 0, 9, 0 },
            gravity = { 0, -18, 0 }, spread = 7, burst = 1, size = 0.4, life = 1,
            count = 80, color = "#ffffff", end_color = "#8fd3ff" })
    end
end

function on.cue(player, _, ...)
    if player.node and player.node.exists then shove.show(player.node, ...) end
end

---@param node Node
local function show_wrestler(node)
    local state, wobble = node.player and node.player.state or {}, node.properties.wobble or 0
    local mine = node.player ~= nil and node.player == world.player
    local charge = state.charge or node.properties.aim and 1 or 0
    local heat = { 1, math.max(1 - wobble, 0.3), math.max(1 - 2 * wobble, 0.2) }
    ui.label {
        at = node.position + vec(0, 0.7, -0.6), panel = true, gap = 2, padding = 3,
        background = not mine and "#121722b0", border = mine and 2, color = mine and GOLD,
        charge > 0 and ui.bar { charge, color = "#ff7043", width = 60, height = 5 },
        mine and state.fuel < 1 and ui.bar { state.fuel, width = 60, height = 5 },
        { mine and "You" or tostring(node.properties.title),
            ui.text { ("%.0f%%"):format(100 * wobble), color = heat, bold = true } },
    }
    if state.flying and not jets[node] then
        jets[node] = world.effect("trail", { node = node, width = 0.9, color = "#ffb347" })
        world.play_sound("whoosh", node.position)
    elseif jets[node] and not state.flying then
        jets[node] = jets[node]:stop()
    end
end

local function show_scores()
    local board = ui.table { header = { "Wrestler", "Bouts", "Shoved off" } }
    for i, row in ipairs(scores) do
        local stars = ui.text { ("★"):rep(row[3]) .. ("☆"):rep(3 - row[3]), color = GOLD }
        board[i] = { ui.text { row[1], color = row[2], bold = true }, stars, row[4] }
    end
    ui.show { anchor = "center", panel = true, size = 20, min_width = 440, board }
end

---@param me Player
local function show_controls(me)
    local size = 26 + (me.spectator and 0 or 24 * me.state.charge)
    ui.show { anchor = "pointer", width = size, height = size, radius = size, border = 3,
        background = "#12172260", opacity = not me.spectator and me.state.cooldown > 0 and 0.4 }
    ui.show { anchor = "bottom", panel = true, size = 14,
        me.spectator and "You are out until the next bout. Click to throw a cushion!"
        or "W A S D roll  ·  hold the mouse, and let go to shove  ·  Space flies  ·  Tab scores" }
    if me.spectator and me:pressed "shove" then
        local reach = camera.position.y / -pointer.direction.y
        world.send("cushion", camera.position + pointer.direction * reach)
    end
end

function update(seconds)
    local me, radius = world.player, world.properties.radius or 10.5
    distance = distance + (9 + 1.15 * radius - distance) * (1 - math.exp(-seconds))
    camera.set { target = world.find "centre", distance = distance, offset = { 0, 1, 1.5 } }
    for _, node in ipairs(shove.targets()) do show_wrestler(node) end
    for i, item in ipairs(news) do
        ui.show { anchor = "top_right", y = 46 * (i - 1), panel = true, bold = true, size = 15,
            opacity = item.ends - world.time, color = item.color, item.text }
    end
    local left = banner.ends - world.time
    ui.show { anchor = "top", y = 50, panel = true, padding = 14, size = 40, bold = true,
        opacity = 4 * left, color = banner.color or GOLD, banner.text }
    if banner.scores and left > 0 or me and me:held "scores" then show_scores() end
    if me then show_controls(me) end
end
