-- Health, kills and rounds, which only the daemon decides.

local common = require "common"
local KILLS_TO_WIN, ROUND_SECONDS, PAUSE_SECONDS, DEAD_SECONDS = 15, 300, 8, 2
saved.joins = 0

---@alias Score { name: string, player: Player, kills: integer, deaths: integer }

--- Those who came only to watch have no score.
---@param to? Player Or else to everyone.
---@return Score[] ranking The best first.
local function publish_scores(to)
    local list = {}
    for _, player in ipairs(world.players()) do
        local kills, deaths = player.properties.kills, player.properties.deaths
        list[#list + 1] = kills
            and { name = player.name, player = player, kills = kills, deaths = deaths }
    end
    table.sort(list, function(a, b) return a.kills - a.deaths / 1e3 > b.kills - b.deaths / 1e3 end)
    local best = table.move(list, 1, 64, 1, {})
    if to then to:send("scores", best) else world.send("scores", best) end
    return list
end

--- At the mark that is farthest from everyone.
---@param player Player
local function spawn(player)
    local spot, most = vec(0, 4, 0), -1
    for _, mark in ipairs(world.nodes "spawn") do
        local room = 30 + math.random()
        for _, other in ipairs(world.players()) do
            local distance = other.node.position:distance(mark.position)
            room = other.spectator and room or math.min(room, distance)
        end
        if room > most then spot, most = mark.position, room end
    end
    player:respawn(spot + vec(0, 1, 0))
    player:camera { blend = 0 }
    player:face(vec(-spot.x, 0, -spot.z))
    local state, class = player.state, common.classes[player.properties.class]
    state.health, state.full_health, state.pace = class.health, class.health, class.pace
    state.ammo = common.magazine
end

---@param player Player
local function bench(player)
    player:spectate()
    player:send("benched", player.properties.returns)
    player:camera { mode = "fixed", position = { 16, 12, 19 }, look_at = { 0, -3, 0 }, blend = 0.7 }
end

local function start_round()
    world.properties.winner, world.properties.ends = nil, world.time + ROUND_SECONDS
    world.start_timer("round", ROUND_SECONDS)
    for _, player in ipairs(world.players()) do
        if player.properties.class then
            player.properties.kills, player.properties.deaths = 0, 0
            spawn(player)
        end
    end
    publish_scores()
end

local function end_round()
    local ranking = publish_scores()
    world.properties.winner = ranking[1] and ranking[1].name or "Nobody"
    world.start_timer("round", PAUSE_SECONDS)
    world.play_sound "chime"
    for _, score in ipairs(ranking) do bench(score.player) end
end

---@param victim Player
---@param attacker Player
---@param damage number
---@param how string
local function hurt(victim, attacker, damage, how)
    if victim.spectator or not attacker.exists then return end
    victim.state.health = math.max(victim.state.health - math.ceil(damage), 0)
    if victim.state.health > 0 then return end
    local loser, winner = victim.properties, attacker.properties
    loser.deaths, loser.returns = loser.deaths + 1, world.time + DEAD_SECONDS
    winner.kills = winner.kills + (victim == attacker and -1 or 1)
    world.effect("debris", { position = victim.node.position, count = 14, color = "#d94a3d" })
    world.send("kill", { attacker = attacker, victim = victim, how = how })
    bench(victim)
    if not attacker.spectator then
        victim:camera { mode = "orbit", target = attacker.node, distance = 4, blend = 0.7 }
    end
    if winner.kills >= KILLS_TO_WIN then end_round() else publish_scores() end
end

function init(why)
    if why == "fresh" then start_round() end
    world.start_timer("medkits", 15, 15)
end

-- A change of world brings everybody in one tick, and the timer makes that one message.
function on.player_joined(player)
    if player.spectator then return end
    saved.joins = saved.joins + 1
    player.node.collision_group = saved.joins -- its own rockets share this, and pass through it
    player.properties.kills, player.properties.deaths, player.properties.returns = 0, 0, 0
    bench(player)
    world.start_timer("scores", 0)
end

function on.player_left()
    world.start_timer("scores", 0)
end

function on.message(player, name, class)
    local may_return = world.time >= (player.properties.returns or math.huge) and player.spectator
    if name == "spawn" and common.classes[class] and may_return and not world.properties.winner then
        player.properties.class = class
        spawn(player)
    elseif name == "ready" then
        publish_scores(player)
        player:send("benched", player.properties.returns)
    end
end

function on.cue(player, name, point, _, node)
    if name == "shot" and node and node.exists and node.player then
        local head = point.y > node.position.y + node.player.height / 2 - 0.35
        local damage = common.rifle_damage * (head and 2 or 1)
        hurt(node.player, player, damage, head and "headshot" or "rifle")
    elseif name == "blast" then
        world.explode { center = point, radius = common.blast_radius, impulse = 500 }
        for _, other in ipairs(world.players()) do
            local distance = other.node == node and 0 or other.node.position:distance(point)
            local share = (1 - distance / common.blast_radius) * (other == player and 0.4 or 1)
            if share > 0 then hurt(other, player, common.blast_damage * share, "rocket") end
        end
    end
end

function on.sensor_entered(medkit, _, player)
    if player and not medkit.disabled and player.state.health < player.state.full_health then
        player.state.health = math.min(player.state.health + 50, player.state.full_health)
        player:play_sound("chime", nil, 0.4)
        medkit.disabled = true
    end
end

function on.timer(name)
    if name == "scores" then return publish_scores() end
    if name == "round" then return (world.properties.winner and start_round or end_round)() end
    for _, medkit in ipairs(world.nodes "medkit") do medkit.disabled = false end
end

function on.chat(player, text)
    local command, score = text:match "^/(%S*)", player.properties
    if command == "kill" then
        hurt(player, player, 1000, "gave up")
    elseif command == "stats" then
        player:tell(("%d kills, %d deaths"):format(score.kills or 0, score.deaths or 0))
    elseif command then
        player:tell "The commands are /stats and /kill."
    end
    return not command and text
end
