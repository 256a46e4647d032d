// The table `saved`, which outlives a reload and a restart.
#pragma once

#include "script/script.h"

// Adds the table to a new script.
void orr_lua_open_saved(lua_State *lua);

// Makes a table a proxy, unless it is one, in such a way that `saved` may come to hold it too.
void orr_saved_make_proxy(lua_State *lua, int index);

// The callbacks of these names in an orr_logic whose state is an orr_script.
bool orr_saved_save(void *script, orr_writer *writer, orr_error *error);
bool orr_saved_restore(void *script, const uint8_t *bytes, size_t size, orr_error *error);
bool orr_saved_save_changes(void *script, orr_writer *writer, bool *appends, orr_error *error);

// Call it late in each frame, so that a frame pays for the tables that it has added, and the one
// that saves does not pay for them all.
void orr_saved_end_frame(orr_script *script);

// Brings writes to keys that hold metamethods into the log, and to a proxy's watcher. The end of a
// frame and a save do it themselves.
void orr_saved_redo_raw_writes(orr_script *script);
