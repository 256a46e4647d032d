-- The lobby, the races and the scores. A course is a group with a marker `Start` and a `Gate`, and
-- objects with these properties:
--   checkpoint  a sensor that a fallen player goes back to
--   finish      a sensor that ends the race
--   knocks      m/s at which whoever touches it is thrown, as a ragdoll
--   vanishes    seconds after a touch at which it does
--   bounce      m/s at which it throws a player up; see moves.lua
local COURSES = { { name = "day", brightness = 1 }, { name = "night", brightness = 0.05 } }
local POINTS = { 10, 8, 6, 5, 4, 3, 2 } -- and 1 for any other who finishes
local SECONDS = { lobby = 10, ready = 3, race = 150, results = 6, standings = 10 }
local AFTER_WINNER, DOWN_SECONDS, GONE_SECONDS = 40, 1.5, 2.5

saved.course, saved.finishers = 0, 0
saved.tiles = {} ---@type table<Node, {at: number, color: Color}> Those that have been touched.

---@param name string
---@return Node
local function part(name)
    return assert(world.find(COURSES[saved.course].name .. "." .. name), name)
end

---@param to? Player
local function send_scores(to)
    local rows = {}
    for i, player in ipairs(world.players()) do
        local own = player.properties
        rows[i] = { name = player.name, player = player, points = own.points or 0, time = own.time }
    end
    table.sort(rows, function(a, b) return a.points > b.points end)
    rows = table.move(rows, 1, 12, 1, {})
    if to then to:send("scores", rows) else world.send("scores", rows) end
end

---@param phase string
---@param seconds? number
local function enter(phase, seconds)
    seconds = seconds or SECONDS[phase]
    world.properties.phase, world.properties.ends = phase, world.time + seconds
    world.start_timer("phase", seconds)
    send_scores()
end

--- Five abreast, from the middle outward.
---@param player Player
---@param place integer From 0.
local function line_up(player, place)
    local own, column = player.properties, place % 5
    local aside = (column + 1) // 2 * (column % 2 == 0 and 1.6 or -1.6)
    own.checkpoint = part "Start".position + vec(aside, 1, place // 5 % 5 * 1.4)
    own.time = nil
    player:respawn(own.checkpoint --[[@as Vec]])
    player:face(vec(0, -0.25, -1))
end

---@param number integer Of the course, or 0 for the lobby.
local function go_to(number)
    world.reset()
    saved.course, saved.finishers, saved.tiles = number, 0, {}
    world.properties.course = number
    world.properties["sky.brightness"] = number > 0 and COURSES[number].brightness or 1
    for i, player in ipairs(world.players()) do
        local own = player.properties
        if number == 0 then own.points, own.time, own.checkpoint = 0, nil, nil end
        if number > 0 and not player.spectator then line_up(player, i - 1) end
    end
    enter(number > 0 and "ready" or "lobby")
end

---@return boolean
local function anyone_racing()
    for _, player in ipairs(world.players()) do
        if not player.spectator and not player.properties.time then return true end
    end
    return false
end

function init(why)
    if why == "fresh" then go_to(0) end
end

function on.timer(name)
    if name == "scores" then return send_scores() end
    local phase = world.properties.phase
    if phase == "ready" then
        part "Gate".disabled, world.properties.started = true, world.time
        enter "race"
    elseif phase == "race" then
        enter(saved.course < #COURSES and "results" or "standings")
    else
        go_to(phase ~= "standings" and #world.players() > 0 and saved.course + 1 or 0)
    end
end

function on.player_joined(player)
    if saved.course > 0 and not player.spectator then line_up(player, #world.players() - 1) end
    if saved.course == 0 and #world.players() == 1 then enter "lobby" end
    world.start_timer("scores", 0) -- one message, however many join in this tick
end

function on.message(player, name)
    if name == "scores" then send_scores(player) end
end

function on.player_left()
    if world.properties.phase == "race" and not anyone_racing() then enter("race", 0.5) end
end

---@param player Player
local function finish(player)
    local own = player.properties
    saved.finishers = saved.finishers + 1
    own.time = world.time - world.properties.started
    own.points = (own.points or 0) + (POINTS[saved.finishers] or 1)
    player.node.gesture = { clip = "Cheer", bone = "chest", speed = 0.6 }
    world.send("finished", { player = player, place = saved.finishers })
    print(("%s finished course %d in %.1f s"):format(player.name, saved.course, own.time))
    local left = world.properties.ends - world.time
    enter("race", math.min(left, anyone_racing() and AFTER_WINNER or 2))
end

function on.sensor_entered(sensor, _, player)
    if not player or player.properties.time or world.properties.phase ~= "race" then return end
    local place = sensor.position + vec(0, -1.5, 0)
    if sensor.properties.checkpoint and player.properties.checkpoint ~= place then
        player.properties.checkpoint = place
        player:play_sound "blip"
    end
    if sensor.properties.finish then finish(player) end
end

function on.left_bounds(_, player)
    if player then player:respawn(player.properties.checkpoint --[[@as Vec?]]) end
end

---@param player Player
---@param thing Node
---@param away Vec
local function touch(player, thing, away)
    local knocks, vanishes = thing.properties.knocks, thing.properties.vanishes
    if knocks and world.time > (player.properties.down_until or 0) + 1 then
        player.node.velocity = vec(away.x, 0.8, away.z) * knocks
        player.node:ragdoll():add_angular_impulse(away:cross(vec(0, -25, 0)))
        player.properties.down_until = world.time + DOWN_SECONDS
        world.play_sound("thud", player.node.position)
    elseif vanishes and not saved.tiles[thing] then
        saved.tiles[thing] = { at = world.time + vanishes, color = thing.color }
        thing.color = "#ff4d5e"
    end
end

function on.contact_began(a, b, _, normal)
    if not a.exists or not b.exists then return end
    if b.player then touch(b.player, a, normal) end
    if a.player then touch(a.player, b, normal * -1) end
end

function update()
    for tile, touched in pairs(saved.tiles) do
        local since = world.time - touched.at
        tile.disabled = since >= 0 and since < GONE_SECONDS
        if since >= GONE_SECONDS then tile.color, saved.tiles[tile] = touched.color, nil end
    end
    for _, player in ipairs(world.players()) do
        local node = player.node
        if node.is_ragdoll and world.time > player.properties.down_until then node:stand_up() end
    end
end
