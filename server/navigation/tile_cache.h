// Keeps built tiles in the user's cache folder, under a hash of the triangles that they came from.
// A cache that is missing, damaged or unwritable only costs the time of building.
#pragma once

#include "base/bytes.h"
#include "navigation/navmesh.h"

void orr_tile_cache_add(orr_writer *entry, int x, int z, orr_bytes tile);
void orr_tile_cache_save(uint64_t key, orr_writer *entry);
// Sets the mesh's tiles, if they are all there.
bool orr_tile_cache_load(uint64_t key, orr_navmesh *mesh);
