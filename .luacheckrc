std = "lua54"
max_line_length = 100
globals = {
    "init", "update", "post_update", "update_physics", "swap", "shutdown", "on", "saved", "world",
    "update_player",
}
read_globals = {
    "camera", "console", "http", "json", "paint", "pointer", "quat", "store", "ui", "vec",
}

local testing = { "command", "expect", "join", "test", "wait", "wait_until" }
files["server/**/tests/*.lua"] = { read_globals = testing }
files["tests/system/manual/recipes/*.lua"] = { read_globals = testing }
files["tests/system/csharp/probe/tests/*.lua"] = { read_globals = testing }
files["server/script/testing.lua"] = { globals = testing }

-- Declarations have no bodies, so they use none of their parameters.
files["server/script/orrery.lua"] = {
    unused_args = false, globals = { "console", "paint", "quat", "vec" },
    max_comment_line_length = false, -- a generated type cannot be broken over lines
}
files["server/script/store.lua"] = { unused = false, globals = { "store" } }
files["server/script/backend.lua"] = { unused_args = false, globals = { "http", "json" } }
files["server/script/interface.lua"] = { globals = { "ui" }, max_line_length = false }
files["server/script/presentation.lua"] = { globals = { "camera", "pointer" }, max_line_length = false }
files["server/script/saving.lua"] = { unused_args = false }
files["server/script/travel.lua"] = { unused_args = false, ignore = { "241" } }
