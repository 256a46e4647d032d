-- What the show's timeline calls. The knights are characters that find their own way.

local STRIDE = 1.8 -- metres that one turn of the clip Walk covers
local FADE = 0.3

---@return Node[]
local function knights()
    return world.nodes("knight.body")
end

---Sends the knights to places on a ring about the tower.
---@param radius number
---@param turn number how far around from their own places, in turns
---@param speed number
local function form_ring(radius, turn, speed)
    local all = knights()
    for number, knight in ipairs(all) do
        local angle = (turn + (number - 1) / #all) * 2 * math.pi
        knight:walk_to(vec(radius * math.cos(angle), 0, -radius * math.sin(angle)), speed)
    end
end

---@type table<string, fun()>
local cues = {
    gather = function() form_ring(6, 0, 2) end,
    circle = function() form_ring(8, 0.2, 2.5) end,
    cross = function() form_ring(7, 0.6, 2.5) end,
    scatter = function() form_ring(17, 0.6, 3) end,
    come_home = function() form_ring(12, 2 / 3, 2.5) end,
    cheer = function() world.properties.cheering = true end,
    strike = function()
        world.properties.cheering = nil
        world.reset()
        form_ring(14, 0, 2)
    end,
}

---@param name string
function on.timer(name)
    cues[name]()
end

-- Walking once while the world loads has the navigation mesh built then, and not in mid-show.
function init()
    form_ring(14, 0, 2)
end

function update()
    local at_rest = world.properties.cheering and "Cheer" or "Idle"
    for _, knight in ipairs(knights()) do
        if knight.walk_state == "walking" then
            local speed = knight.properties["walk.speed"] / STRIDE
            knight.animation = { clip = "Walk", speed = speed, fade = FADE }
        else
            knight.animation = { clip = at_rest, fade = FADE }
        end
    end
end
