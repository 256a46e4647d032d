-- System logic for the soak, which must know that its bots really painted.

function init()
    console.command { name = "painted", help = "the share that the teams cover", run = function()
        return ("%g"):format((world.properties.orange or 0) + (world.properties.violet or 0))
    end }
end
