// Which bodies are in a client's view.
//
// The interest area follows the viewpoint in strides, and is a stride wider than the interest
// radius so that nothing within that radius is ever missing. Still bodies are looked at only when
// the area moves, and only those that its edge passes over.

#include "base/math.h"
#include "base/prefetch.h"
#include "replication/viewer.h"

// In interest radii.
#define STRIDE 0.04f
#define ENTER (1 + STRIDE)
#define LEAVE 1.12f

bool orr_viewer_find(const orr_viewer *viewer, uint32_t index, orr_tenancy *tenancy) {
    uint32_t packed = orr_map_get(&viewer->slots, index);
    *tenancy = (orr_tenancy){(uint16_t)packed, (uint16_t)(packed >> 16)};
    return packed != ORR_MAP_NONE;
}

bool orr_viewer_sees(const orr_viewer *viewer, uint32_t index) {
    return orr_map_get(&viewer->slots, index) != ORR_MAP_NONE;
}

void orr_viewer_confirm(orr_viewer *viewer, const orr_watch *watch) {
    orr_map_set(&viewer->slots, watch->index, watch->slot | (uint32_t)watch->revision << 16);
}

static orr_slot take_slot(orr_viewer *viewer) {
    uint32_t word = 0;
    while (word < viewer->taken.count && viewer->taken.items[word] == UINT64_MAX)
        word++;
    if (word == ORR_SNAPSHOT_MAX_SLOTS / 64)
        return ORR_NO_SLOT;
    if (word == viewer->taken.count)
        orr_array_push(&viewer->taken, 0);
    uint32_t bit = (uint32_t)__builtin_ctzll(~viewer->taken.items[word]);
    viewer->taken.items[word] |= UINT64_C(1) << bit;
    return word * 64 + bit;
}

static bool within(orr_vec3 position, orr_vec3 centre, float radius) {
    return orr_vec3_length_squared(orr_vec3_sub(position, centre)) <= radius * radius;
}

static float area_radius(const orr_turn *turn, bool in_view) {
    return turn->round->catalogue->interest_radius * (in_view ? LEAVE : ENTER);
}

bool orr_turn_wants(const orr_turn *turn, uint32_t index, bool in_view) {
    const orr_listing *listing = &turn->round->catalogue->listings[index];
    if (!listing->present || index == turn->own)
        return listing->present;
    return within(listing->position, turn->viewer->centre,
                  area_radius(turn, in_view) + listing->reach) &&
           (!listing->restricted ||
            orr_front_may_see(turn->round->front, turn->viewer->desc.player, index));
}

static bool is_watched(const orr_turn *turn, uint32_t index) {
    return turn->scratch->stamps.items[index] >= turn->scratch->stamp;
}

_Static_assert(ORR_NO_SLOT == ORR_MAP_NONE, "a node that is not in the view has no slot");

bool orr_turn_admit(orr_turn *turn, orr_watch *watch, bool in_view) {
    orr_viewer *viewer = turn->viewer;
    const orr_listing *listing = &turn->round->catalogue->listings[watch->index];
    orr_slot slot = !orr_turn_wants(turn, watch->index, in_view) ? ORR_NO_SLOT
                    : listing->landmark                          ? ORR_LANDMARK
                                                                 : take_slot(viewer);
    bool stays = slot != ORR_NO_SLOT;
    __builtin_prefetch(&turn->round->front->nodes[watch->index]); // for its entry
    if (listing->followed && stays != orr_viewer_sees(viewer, watch->index))
        orr_array_push(&turn->scratch->crossings,
                       (orr_crossing){viewer->desc.user, watch->index, stays});
    if (stays)
        orr_map_set(&viewer->slots, watch->index, slot);
    else
        orr_map_remove(&viewer->slots, watch->index);
    *watch = (orr_watch){watch->index,
                         (uint16_t)slot,
                         .stage = listing->landmark ? ORR_WATCH_LANDMARK : ORR_WATCH_NEW,
                         .unsent = true,
                         .was_resting = true,
                         .version = listing->changed};
    return stays && (!listing->landmark || listing->stirring);
}

bool orr_turn_release(orr_turn *turn, orr_watch *watch) {
    turn->viewer->taken.items[watch->slot / 64] &= ~(UINT64_C(1) << watch->slot % 64);
    return orr_turn_admit(turn, watch, turn->round->catalogue->listings[watch->index].landmark);
}

// Watches a node if it is in the view, or belongs there.
static void consider(orr_turn *turn, uint32_t index) {
    orr_viewer *viewer = turn->viewer;
    if (is_watched(turn, index) || viewer->watches.count == ORR_SNAPSHOT_MAX_SLOTS)
        return;
    const orr_listing *listing = &turn->round->catalogue->listings[index];
    orr_watch watch = {.index = index, .version = listing->changed, .was_resting = true};
    orr_tenancy tenancy;
    bool in_view = orr_viewer_find(viewer, index, &tenancy);
    if (in_view && tenancy.revision != ORR_LANDMARK >> 16) {
        watch.stage = ORR_WATCH_KNOWN;
        watch.slot = tenancy.slot;
        watch.revision = tenancy.revision;
        watch.unsent = listing->stirring;
    } else if (!orr_turn_admit(turn, &watch, in_view)) {
        return;
    }
    turn->scratch->stamps.items[index] = turn->scratch->stamp + viewer->watches.count;
    orr_array_push(&viewer->watches, watch);
}

// What considering a node reads is seldom in the cache, so it is asked for now and read later.
static void notice(orr_turn *turn, uint32_t index) {
    __builtin_prefetch(&turn->round->catalogue->listings[index]);
    orr_map_prefetch(&turn->viewer->slots, index);
    orr_array_push(&turn->scratch->noticed, index);
}

static void notice_all(orr_turn *turn, orr_spots spots) {
    ORR_EACH (spot, &spots)
        notice(turn, spot->index & ~ORR_SPOT_VACATED);
}

// Notices the still bodies that the area's edges pass over as its centre moves from `from` to `to`:
// those that the inner one takes in and those that the outer one leaves behind.
static void sweep_spots(orr_turn *turn, orr_spots spots, orr_vec3 from, orr_vec3 to) {
    float enter = area_radius(turn, false), leave = area_radius(turn, true);
    enter *= enter;
    leave *= leave;
    ORR_EACH (spot, &spots) {
        float was = orr_vec3_length_squared(orr_vec3_sub(spot->position, from));
        float is = orr_vec3_length_squared(orr_vec3_sub(spot->position, to));
        if (((was > enter) & (is <= enter)) | ((was <= leave) & (is > leave)))
            notice(turn, spot->index);
    }
}

// The least and the greatest squared distance from a point to a box.
typedef struct span {
    float least, most;
} span;

static span span_to(orr_bounds box, orr_vec3 point) {
    orr_vec3 below = orr_vec3_sub(box.min, point), above = orr_vec3_sub(point, box.max);
    return (span){orr_vec3_length_squared(orr_vec3_max(orr_vec3_max(below, above), (orr_vec3){0})),
                  orr_vec3_length_squared(orr_vec3_min(below, above))};
}

static bool may_cross(const orr_turn *turn, orr_bounds box, orr_vec3 from, orr_vec3 to) {
    float enter = area_radius(turn, false), leave = area_radius(turn, true);
    span was = span_to(box, from), is = span_to(box, to);
    return (was.most > enter * enter && is.least <= enter * enter) ||
           (was.least <= leave * leave && is.most > leave * leave);
}

// Over the columns that come within `radius` of `around`, if an edge passes through them.
static void sweep(orr_turn *turn, orr_vec3 from, orr_vec3 to, orr_vec3 around, float radius) {
    const orr_catalogue *catalogue = turn->round->catalogue;
    orr_scratch *scratch = turn->scratch;
    orr_columns columns = orr_columns_around(around, radius, catalogue->cell_size);
    scratch->swept.count = 0;
    for (int32_t z = columns.z0; z <= columns.z1; z++) {
        for (int32_t x = columns.x0; x <= columns.x1; x++) {
            if (!may_cross(turn,
                           orr_still_grid_column(&catalogue->still, x, z, catalogue->cell_size),
                           from, to))
                continue;
            const orr_still_cell *cell = orr_still_grid_find(&catalogue->still, orr_cell_of(x, z));
            if (!cell || !may_cross(turn, cell->bounds, from, to))
                continue;
            orr_prefetch(cell->spots.items, cell->spots.count * sizeof(orr_spot));
            orr_array_push(&scratch->swept, (orr_spots){cell->spots.items, cell->spots.count});
        }
    }
    ORR_EACH (spots, &scratch->swept)
        sweep_spots(turn, *spots, from, to);
}

// Whether the area now reaches beyond the outer edge that it had about `from`.
static bool has_jumped(const orr_turn *turn, orr_vec3 from) {
    return !within(turn->viewer->centre, from, area_radius(turn, true) - area_radius(turn, false));
}

static orr_cell owned_cell(const orr_turn *turn) {
    return ORR_CELL_OWNED + orr_player_index(turn->viewer->desc.player);
}

// On joining, and when the player's rights change, any body may have come or gone.
static void survey_everything(orr_turn *turn) {
    orr_viewer *viewer = turn->viewer;
    ORR_EACH (watch, &viewer->watches)
        watch->skips = 0;
    for (uint32_t i = 0; i < viewer->slots.capacity; i++)
        if (viewer->slots.slots[i].value != ORR_MAP_NONE)
            notice(turn, (uint32_t)viewer->slots.slots[i].key);
    const orr_vec3 nowhere = {INFINITY, 0, 0};
    sweep(turn, nowhere, viewer->centre, viewer->centre, area_radius(turn, false));
    notice_all(turn, orr_still_grid_get(&turn->round->catalogue->still, owned_cell(turn)));
}

static void survey(orr_turn *turn) {
    orr_viewer *viewer = turn->viewer;
    const orr_catalogue *catalogue = turn->round->catalogue;
    bool afresh = !viewer->surveyed || viewer->rights != turn->player->revision;
    orr_vec3 from = viewer->centre, to = turn->player->viewpoint;
    if (!afresh && within(to, from, catalogue->interest_radius * STRIDE))
        return;
    viewer->surveyed = true;
    viewer->rights = turn->player->revision;
    viewer->centre = to;
    if (afresh) {
        survey_everything(turn);
    } else {
        sweep(turn, from, to, from, area_radius(turn, true));
        if (has_jumped(turn, from))
            sweep(turn, from, to, to, area_radius(turn, false));
    }
    notice_all(turn, orr_still_grid_get(&catalogue->still, ORR_CELL_EVERYWHERE));
}

// A vacated spot matters if its body may have been in view, when the area's centre was at `from`.
static void notice_spots(orr_turn *turn, orr_spots spots, orr_vec3 from) {
    const orr_vec3 centres[] = {turn->viewer->centre, from}, viewpoint = turn->player->viewpoint;
    const float radii[] = {area_radius(turn, false), area_radius(turn, true)};
    const float near_radius = turn->round->near_radius;
    const uint32_t *stamps = turn->scratch->stamps.items, stamp = turn->scratch->stamp;
    ORR_EACH (spot, &spots) {
        uint32_t index = spot->index & ~ORR_SPOT_VACATED;
        bool watched = stamps[index] >= stamp, vacated = index != spot->index;
        if (!watched & within(spot->position, centres[vacated], radii[vacated]))
            notice(turn, index);
        else if (watched & within(spot->position, viewpoint, near_radius))
            turn->viewer->watches.items[stamps[index] - stamp].skips = 0;
    }
}

static void notice_around(orr_turn *turn, orr_vec3 around, float radius, orr_vec3 from) {
    const orr_catalogue *catalogue = turn->round->catalogue;
    orr_columns columns = orr_columns_around(around, radius, catalogue->cell_size);
    for (int32_t z = columns.z0; z <= columns.z1; z++)
        for (int32_t x = columns.x0; x <= columns.x1;)
            notice_spots(turn, orr_stir_grid_row(&catalogue->stirs, &x, columns.x1, z), from);
}

static void notice_stirring(orr_turn *turn, orr_vec3 from) {
    const orr_catalogue *catalogue = turn->round->catalogue;
    notice_around(turn, from, area_radius(turn, true), from);
    if (has_jumped(turn, from))
        notice_around(turn, turn->viewer->centre, area_radius(turn, true), from);
    notice_all(turn, orr_stir_grid_get(&catalogue->stirs, ORR_CELL_EVERYWHERE));
    notice_all(turn, orr_stir_grid_get(&catalogue->stirs, owned_cell(turn)));
}

static void stamp_watches(orr_turn *turn) {
    orr_scratch *scratch = turn->scratch;
    const orr_catalogue *catalogue = turn->round->catalogue;
    scratch->stamp += ORR_SNAPSHOT_MAX_SLOTS;
    if (scratch->stamp == 0) {
        scratch->stamp = ORR_SNAPSHOT_MAX_SLOTS;
        scratch->stamps.count = 0;
    }
    if (scratch->stamps.count < catalogue->count)
        orr_array_resize(&scratch->stamps, catalogue->count);
    uint32_t *stamps = scratch->stamps.items, stamp = scratch->stamp;
    ORR_EACH (watch, &turn->viewer->watches)
        stamps[watch->index] = stamp++;
}

// The catalogue keeps a body among the stirring for only so long, however late turns come.
static bool may_look_only_near(const orr_turn *turn) {
    const orr_viewer *viewer = turn->viewer;
    const orr_catalogue *catalogue = turn->round->catalogue;
    return turn->round->thrifty && viewer->turns_to_look > 0 && viewer->surveyed &&
           catalogue->tick + turn->round->turn_ticks - viewer->last_look <=
               ORR_FAR_LOOK_TURNS * turn->round->turn_ticks &&
           viewer->rights == turn->player->revision &&
           within(turn->player->viewpoint, viewer->centre, 2 * STRIDE * catalogue->interest_radius);
}

void orr_turn_look_around(orr_turn *turn) {
    orr_viewer *viewer = turn->viewer;
    stamp_watches(turn);
    turn->scratch->noticed.count = 0;
    if (turn->own != ORR_NO_NODE)
        consider(turn, turn->own);
    orr_vec3 from = viewer->centre;
    if (may_look_only_near(turn)) {
        viewer->turns_to_look--;
        notice_around(turn, turn->player->viewpoint,
                      orr_min(turn->round->near_radius, area_radius(turn, true)), from);
    } else {
        bool first = !viewer->surveyed;
        viewer->turns_to_look = first ? viewer->turns_to_look : ORR_FAR_LOOK_TURNS - 1;
        viewer->last_look = turn->round->catalogue->tick;
        survey(turn);
        notice_stirring(turn, first ? viewer->centre : from);
    }
    ORR_EACH (index, &turn->scratch->noticed)
        consider(turn, *index);
}
