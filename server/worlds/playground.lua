-- The playground's tools and machines.

local REACH = 14 -- m
local HEAVIEST_CARRIED = 400 -- kg
local CARRY_DISTANCE = 3.5 -- m
local CARRY_STIFFNESS = 12 -- 1/s
local CARRY_SPEED = 25 -- m/s
local THROW_SPEED = 22 -- m/s
local SHOT_SPEED = 12 -- m/s that a shot gives to something light
local SHOT_IMPULSE = 600 -- N s, at most
local LOB_SPEED = 30 -- m/s
local RELOAD = 0.15 -- s
local MOST_LITTER = 200
local TIDY_INTERVAL = 20 -- s
local STROLL_SPEED = 2 -- m/s
local STRIDE = 1.8 -- m that one turn of the clip Walk covers
local UP = vec(0, 1, 0)

-- What a player can turn into, with the mass that sizes its dash.
local FORMS = {
    { controller = "ball", mass = 300 },
    { controller = "character", mass = 80 },
    { controller = "vehicle", mass = 1200 },
}

---@class Tools
---@field carried? Node
---@field ready number The world's time at which the next shot may be fired.

---@type table<Player, Tools>
local tools = {}

saved.litter = {} ---@type { node: Node, expires: number }[]
saved.tidied = -TIDY_INTERVAL

---@param body Body
---@param seconds number
local function spawn_briefly(body, seconds)
    if #saved.litter < MOST_LITTER then
        table.insert(saved.litter, { node = world.spawn(body), expires = world.time + seconds })
    end
end

local function sweep_litter()
    for i = #saved.litter, 1, -1 do
        local item = saved.litter[i]
        if world.time >= item.expires then
            table.remove(saved.litter, i)
            if item.node.exists then
                item.node:destroy()
            end
        end
    end
end

--- What is under the crosshair, in the world as that player saw it.
---@param player Player
---@param distance number
---@return Hit?
local function target(player, distance)
    local hit = world.cast {
        origin = player.node.position,
        direction = player.aim,
        distance = distance,
        ignore = player.node,
        seen_by = player,
    }
    return hit and hit.node.exists and hit or nil
end

---@param player Player
---@return Node?
local function grab(player)
    local hit = target(player, REACH)
    local mass = hit and not hit.node.player and hit.node.mass or 0
    return hit and mass > 0 and mass <= HEAVIEST_CARRIED and hit.node or nil
end

--- Steers by velocity rather than by position, so that what is carried still collides.
---@param player Player
---@param node Node
local function carry(player, node)
    local gap = player.node.position + UP + player.aim * CARRY_DISTANCE - node.position
    node:set {
        velocity = gap:normalized() * math.min(gap:length() * CARRY_STIFFNESS, CARRY_SPEED),
        angular_velocity = node.angular_velocity * 0.9,
    }
end

---@param player Player
local function shoot(player)
    local hit = target(player, 200)
    if not hit then
        return
    end
    if hit.node.mass > 0 then
        local impulse = math.min(hit.node.mass * SHOT_SPEED, SHOT_IMPULSE)
        hit.node:add_impulse(player.aim * impulse, hit.point)
    end
    local spark = { sphere = 0.16, position = hit.point, intangible = true, color = "#ffe66d" }
    spawn_briefly(spark, 0.2)
end

---@param player Player
local function lob(player)
    spawn_briefly({
        sphere = 0.25,
        mass = 25,
        bullet = true,
        rolling_resistance = 0.1,
        color = "#2b2d33",
        position = player.node.position + UP * 1.3,
        velocity = player.node.velocity + player.aim * LOB_SPEED,
    }, 10)
end

---@param player Player
local function morph(player)
    local index = (player.properties.form or 1) % #FORMS + 1
    local form = FORMS[index]
    player.properties.form = index
    player:set {
        controller = form.controller,
        mass = form.mass,
        dashes = { dash = { impulse = vec(0, 1, -10) * form.mass, cooldown = 1.2 } },
    }
    player.node:set {
        position = player.node.position + UP * 0.6,
        rotation = { yaw = player.input.yaw },
        angular_velocity = { 0, 0, 0 },
    }
end

---@param player Player
---@param own Tools
local function use_tools(player, own)
    if player:pressed "grab" then
        own.carried = grab(player)
    elseif own.carried and not (own.carried.exists and player:held "grab") then
        own.carried = nil
    end

    if own.carried and player:pressed "shoot" then
        own.carried.velocity = player.node.velocity + player.aim * THROW_SPEED
        own.carried = nil
    elseif own.carried then
        carry(player, own.carried)
    elseif world.time >= own.ready and (player:pressed "shoot" or player:pressed "lob") then
        own.ready = world.time + RELOAD
        local fire = player:pressed "shoot" and shoot or lob
        fire(player)
    end
end

--- The machines stop while nobody is here, so that an empty playground falls asleep.
local function run_machines()
    local speeds = { ["car.drive"] = -11, ["windmill.shaft"] = 0.7 }
    for _, joint in ipairs(world.joints()) do
        if speeds[joint.name] then
            joint.motor = { speed = next(tools) and speeds[joint.name] or 0 }
        end
    end
end

--- Likewise, the strollers set off again only while someone is here to see them.
local function send_strollers()
    for _, stroller in ipairs(world.nodes "stroller") do
        if stroller.walk_state ~= "walking" then
            local goal = vec(math.random(-30, 30), 0, math.random(-20, 24))
            stroller:walk_to(next(tools) and goal or stroller.position - UP * 0.9, STROLL_SPEED)
        end
    end
end

local function animate_strollers()
    for _, stroller in ipairs(world.nodes "stroller") do
        stroller.animation = stroller.walk_state == "walking"
            and { clip = "Walk", speed = STROLL_SPEED / STRIDE, fade = 0.3 }
            or { clip = "Idle", fade = 0.3 }
    end
end

---@return string
local function tidy()
    saved.tidied = world.time
    world.reset()
    run_machines()
    return "Everything is back in its place."
end

function init()
    for _, player in ipairs(world.players()) do
        tools[player] = { ready = 0 }
    end
    console.command { name = "tidy", help = "put the playground back as it was", run = tidy }
    run_machines()
    send_strollers()
end

function update_physics()
    for _, player in ipairs(world.players()) do
        if tools[player] and not player.spectator then
            use_tools(player, tools[player])
        end
    end
end

function update()
    sweep_litter()
    if next(tools) and world.tick % world.tick_rate == 0 then
        send_strollers()
    end
    if next(tools) and world.tick % 6 == 0 then
        animate_strollers()
    end
    for _, player in ipairs(world.players()) do
        if player:pressed "morph" and not player.spectator then
            morph(player)
        elseif player:pressed "tidy" and world.time >= saved.tidied + TIDY_INTERVAL then
            world.hud("center", tidy(), 2)
        end
    end
end

function on.player_joined(player)
    local is_first = not next(tools)
    tools[player] = { ready = 0 }
    if is_first then
        run_machines()
    end
end

function on.player_left(player)
    tools[player] = nil
    if not next(tools) then
        run_machines()
    end
end

function on.sensor_entered(sensor, _, player)
    local latch = world.find_joint "crane.latch"
    if latch and player and sensor == world.find "crane.pad" then
        latch:destroy()
    end
end
