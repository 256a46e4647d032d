-- What the show's timeline calls. The dancers are characters that find their own way.

---Sends the dancers to places on a ring about the tower.
---@param radius number
---@param turn number how far around from their own places, in turns
---@param speed number
local function form_ring(radius, turn, speed)
    local dancers = world.nodes("dancer")
    for number, dancer in ipairs(dancers) do
        local angle = (turn + (number - 1) / #dancers) * 2 * math.pi
        dancer:walk_to(vec(radius * math.cos(angle), 0, -radius * math.sin(angle)), speed)
    end
end

---@type table<string, fun()>
local cues = {
    gather = function() form_ring(6, 0, 2) end,
    circle = function() form_ring(8, 0.25, 3) end,
    cross = function() form_ring(7, 0.6, 3) end,
    scatter = function() form_ring(17, 0.6, 4) end,
    come_home = function() form_ring(12, 0.8, 3) end,
    strike = function()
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
