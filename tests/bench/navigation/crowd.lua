-- Gives each walker a new goal once a second, spread over the ticks.

local walkers = {} ---@type Node[]

function init()
    walkers = world.nodes "walker"
end

function update()
    for i = world.tick % world.tick_rate + 1, #walkers, world.tick_rate do
        if walkers[i].exists then
            walkers[i]:walk_to(vec(math.random(-22, 20), -2.4, math.random(-21, 25)))
        end
    end
end
