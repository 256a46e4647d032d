std = "lua54"
max_line_length = 100
globals = {
    "init", "update", "post_update", "update_physics", "swap", "shutdown", "on", "saved", "world",
}
read_globals = { "console", "paint", "quat", "vec" }

-- Declarations have no bodies, so they use none of their parameters.
files["server/script/orrery.lua"] = {
    unused_args = false, globals = { "console", "paint", "quat", "vec" },
}
