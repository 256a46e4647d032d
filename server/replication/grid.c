#include "replication/grid.h"

#include <string.h>

#include "base/math.h"

#define COLUMN_BITS 28
#define COLUMN_MASK ((UINT32_C(1) << COLUMN_BITS) - 1)

static int32_t column(float coordinate, float cell_size) {
    float exact = orr_clamp(coordinate / cell_size, -0x1p26f, 0x1p26f);
    int32_t whole = (int32_t)exact;
    return whole - ((float)whole > exact);
}

orr_columns orr_columns_around(orr_vec3 centre, float reach, float cell_size) {
    return (orr_columns){column(centre.x - reach, cell_size), column(centre.x + reach, cell_size),
                         column(centre.z - reach, cell_size), column(centre.z + reach, cell_size)};
}

orr_cell orr_cell_of(int32_t x, int32_t z) {
    return ((uint32_t)x & COLUMN_MASK) | (uint64_t)((uint32_t)z & COLUMN_MASK) << COLUMN_BITS;
}

orr_cell orr_cell_at(orr_vec3 position, float cell_size) {
    return orr_cell_of(column(position.x, cell_size), column(position.z, cell_size));
}

void orr_still_grid_free(orr_still_grid *grid) {
    ORR_EACH (cell, &grid->cells)
        orr_array_free(&cell->spots);
    orr_array_free(&grid->cells);
    orr_array_free(&grid->vacant);
    orr_array_free(&grid->ranks);
    orr_map_free(&grid->places);
}

void orr_still_grid_add(orr_still_grid *grid, orr_cell cell, orr_spot spot) {
    uint32_t place = orr_map_get(&grid->places, cell);
    if (place == ORR_MAP_NONE) {
        place = grid->vacant.count ? orr_array_pop(&grid->vacant) : grid->cells.count;
        orr_array_resize(&grid->cells, ORR_MAX(grid->cells.count, place + 1));
        orr_map_set(&grid->places, cell, place);
    }
    orr_still_cell *holder = &grid->cells.items[place];
    orr_array_resize(&grid->ranks, ORR_MAX(grid->ranks.count, spot.index + 1));
    grid->ranks.items[spot.index] = holder->spots.count;
    orr_bounds point = {spot.position, spot.position};
    holder->bounds = holder->spots.count ? orr_bounds_union(holder->bounds, point) : point;
    orr_array_push(&holder->spots, spot);
    grid->lowest = orr_min(grid->lowest, spot.position.y);
    grid->highest = orr_max(grid->highest, spot.position.y);
}

orr_spot orr_still_grid_remove(orr_still_grid *grid, orr_cell cell, uint32_t index) {
    uint32_t place = orr_map_get(&grid->places, cell), rank = grid->ranks.items[index];
    orr_still_cell *holder = &grid->cells.items[place];
    orr_spot spot = holder->spots.items[rank];
    grid->ranks.items[orr_array_last(&holder->spots).index] = rank;
    orr_array_remove_swap(&holder->spots, rank);
    if (holder->spots.count == 0) {
        orr_map_remove(&grid->places, cell);
        orr_array_push(&grid->vacant, place);
    }
    return spot;
}

// The margin is for rounding, which is relative.
orr_bounds orr_still_grid_column(const orr_still_grid *grid, int32_t x, int32_t z,
                                 float cell_size) {
    orr_vec3 corner = {(float)x * cell_size, grid->lowest, (float)z * cell_size};
    orr_bounds column = {corner, {corner.x + cell_size, grid->highest, corner.z + cell_size}};
    return orr_bounds_grow(column, (fabsf(corner.x) + fabsf(corner.z) + cell_size) * 1e-6f);
}

const orr_still_cell *orr_still_grid_find(const orr_still_grid *grid, orr_cell cell) {
    uint32_t place = orr_map_get(&grid->places, cell);
    return place == ORR_MAP_NONE ? NULL : &grid->cells.items[place];
}

orr_spots orr_still_grid_get(const orr_still_grid *grid, orr_cell cell) {
    const orr_still_cell *holder = orr_still_grid_find(grid, cell);
    return holder ? (orr_spots){holder->spots.items, holder->spots.count} : (orr_spots){0};
}

static uint32_t bucket_of(orr_cell cell) {
    const uint32_t columns = ORR_STIR_SIDE * ORR_STIR_SIDE;
    if (cell == ORR_CELL_EVERYWHERE)
        return columns;
    if (cell & ORR_CELL_OWNED)
        return columns + 1 + (uint32_t)(cell % ORR_STIR_OWNERS);
    return (uint32_t)((cell >> COLUMN_BITS) % ORR_STIR_SIDE * ORR_STIR_SIDE + cell % ORR_STIR_SIDE);
}

void orr_stir_grid_free(orr_stir_grid *grid) {
    orr_array_free(&grid->added);
    orr_array_free(&grid->sorted);
}

void orr_stir_grid_add(orr_stir_grid *grid, orr_cell cell, orr_spot spot) {
    orr_array_push(&grid->added, (orr_loose_spot){spot, bucket_of(cell)});
}

// A counting sort: each start begins as its bucket's end, and moves down as the bucket fills.
void orr_stir_grid_build(orr_stir_grid *grid) {
    if (grid->added.count == 0 && grid->sorted.count == 0)
        return;
    memset(grid->starts, 0, sizeof grid->starts);
    ORR_EACH (loose, &grid->added)
        grid->starts[loose->bucket]++;
    for (uint32_t bucket = 0; bucket < ORR_STIR_BUCKETS; bucket++)
        grid->starts[bucket + 1] += grid->starts[bucket];
    orr_array_reserve(&grid->sorted, grid->added.count);
    grid->sorted.count = grid->added.count;
    ORR_EACH (loose, &grid->added)
        grid->sorted.items[--grid->starts[loose->bucket]] = loose->spot;
    grid->added.count = 0;
}

static orr_spots buckets(const orr_stir_grid *grid, uint32_t first, uint32_t count) {
    uint32_t start = grid->starts[first], end = grid->starts[first + count];
    return (orr_spots){end > start ? grid->sorted.items + start : NULL, end - start};
}

orr_spots orr_stir_grid_get(const orr_stir_grid *grid, orr_cell cell) {
    return buckets(grid, bucket_of(cell), 1);
}

orr_spots orr_stir_grid_row(const orr_stir_grid *grid, int32_t *x, int32_t last, int32_t z) {
    uint32_t first = bucket_of(orr_cell_of(*x, z));
    uint32_t count = ORR_MIN((uint32_t)(last - *x) + 1, ORR_STIR_SIDE - first % ORR_STIR_SIDE);
    *x += (int32_t)count;
    return buckets(grid, first, count);
}
