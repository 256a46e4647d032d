// Two spatial indices over columns in x and z: one that is kept, for the bodies that lie still, and
// one that is built anew each tick, for the few that stir.
#pragma once

#include "base/array.h"
#include "base/map.h"

#include <orrery/types.h>

// A column, or one of the places that are not in space.
typedef uint64_t orr_cell;
#define ORR_CELL_EVERYWHERE (UINT64_C(1) << 62)
// Add a player's index, for the nodes that only that player sees.
#define ORR_CELL_OWNED (UINT64_C(1) << 63)

typedef struct orr_spot {
    orr_vec3 position;
    uint32_t index; // the node's
} orr_spot;

typedef struct orr_spots {
    const orr_spot *items;
    uint32_t count;
} orr_spots;

// The columns that a square touches, bounds included.
typedef struct orr_columns {
    int32_t x0, x1, z0, z1;
} orr_columns;

orr_columns orr_columns_around(orr_vec3 centre, float reach, float cell_size);
orr_cell orr_cell_of(int32_t x, int32_t z);
orr_cell orr_cell_at(orr_vec3 position, float cell_size);

typedef struct orr_still_cell {
    ORR_ARRAY(orr_spot) spots;
    orr_bounds bounds; // of all that it has held since it was last empty
} orr_still_cell;

// All zeros is empty.
typedef struct orr_still_grid {
    orr_map places; // of cells in `cells`
    ORR_ARRAY(orr_still_cell) cells;
    ORR_ARRAY(uint32_t) vacant; // places whose cells have emptied, with memory to use again
    ORR_ARRAY(uint32_t) ranks;  // by node index: where it is within its cell
    float lowest, highest;      // of all that it has held, and zero
} orr_still_grid;

void orr_still_grid_free(orr_still_grid *grid);
void orr_still_grid_add(orr_still_grid *grid, orr_cell cell, orr_spot spot);
// Gives the spot as it was added.
orr_spot orr_still_grid_remove(orr_still_grid *grid, orr_cell cell, uint32_t index);
// Holds whatever a column may have, and needs no search.
orr_bounds orr_still_grid_column(const orr_still_grid *grid, int32_t x, int32_t z, float cell_size);
// NULL if it is empty.
const orr_still_cell *orr_still_grid_find(const orr_still_grid *grid, orr_cell cell);
orr_spots orr_still_grid_get(const orr_still_grid *grid, orr_cell cell);

// Its columns repeat every ORR_STIR_SIDE, so a query may give far spots too, but never misses one.
#define ORR_STIR_SIDE 64
#define ORR_STIR_OWNERS 256
#define ORR_STIR_BUCKETS (ORR_STIR_SIDE * ORR_STIR_SIDE + 1 + ORR_STIR_OWNERS)

typedef struct orr_loose_spot {
    orr_spot spot;
    uint32_t bucket;
} orr_loose_spot;

// All zeros is empty.
typedef struct orr_stir_grid {
    ORR_ARRAY(orr_loose_spot) added;
    ORR_ARRAY(orr_spot) sorted;
    uint32_t starts[ORR_STIR_BUCKETS + 1];
} orr_stir_grid;

void orr_stir_grid_free(orr_stir_grid *grid);
void orr_stir_grid_add(orr_stir_grid *grid, orr_cell cell, orr_spot spot);
// Replaces the contents with what has been added since the last call.
void orr_stir_grid_build(orr_stir_grid *grid);
orr_spots orr_stir_grid_get(const orr_stir_grid *grid, orr_cell cell);
// The columns from `*x` toward `last` that lie together in memory. Moves `*x` past them.
orr_spots orr_stir_grid_row(const orr_stir_grid *grid, int32_t *x, int32_t last, int32_t z);
