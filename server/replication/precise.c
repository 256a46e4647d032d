// The states that a predicting client simulates from: its own body's, and those of the bodies that
// it touches or soon may.
#include <assert.h>
#include <string.h>

#include "base/math.h"
#include "base/prefetch.h"
#include "replication/viewer.h"
#include "world/players/player_state.h"

#define MOST_NEIGHBOURS 48 // that are looked at; sleeping ones are sent only once
#define MOST_SENT 24
#define LOOK_AHEAD_SECONDS 0.4f
#define MARGIN_METRES 2.0f // between the surfaces, once their bounding spheres are allowed for
#define LONGEST_PATH_METRES 12.0f
#define OWN_BYTES 62.0f
#define NEIGHBOUR_BYTES 25.0f

typedef struct neighbour {
    uint32_t index;
    float gap;
} neighbour;

typedef struct neighbourhood {
    const orr_turn *turn;
    const orr_front_node *own;
    orr_vec3 path; // where the own body is heading, from where it is
    float length;  // of that
    bool takes_sleepers;
    uint32_t count;
    neighbour nearest[MOST_NEIGHBOURS]; // in order
} neighbourhood;

static float gap_to(const neighbourhood *hood, const orr_front_node *node) {
    orr_vec3 offset = orr_vec3_sub(node->pose.position, hood->own->pose.position);
    float length_squared = orr_vec3_length_squared(hood->path) + 1e-6f;
    float along = orr_clamp(orr_vec3_dot(offset, hood->path) / length_squared, 0, 1);
    float distance = orr_vec3_length(orr_vec3_add_scaled(offset, hood->path, -along));
    float approach = -orr_vec3_dot(node->velocity, orr_vec3_normalize(offset));
    return distance - hood->own->form->radius - node->form->radius + along * MARGIN_METRES / 4 -
           orr_max(approach, 0) * LOOK_AHEAD_SECONDS / 2;
}

// Notes the spots that are within `reach` of the path, and asks for their nodes.
static void gather(const neighbourhood *hood, orr_spots spots, float reach) {
    const orr_turn *turn = hood->turn;
    const orr_vec3 start = hood->own->pose.position, path = hood->path;
    const float per_length = 1 / (orr_vec3_length_squared(path) + 1e-6f);
    ORR_EACH (spot, &spots) {
        orr_vec3 offset = orr_vec3_sub(spot->position, start);
        if (orr_vec3_length_squared(offset) > (reach + hood->length) * (reach + hood->length))
            continue;
        float along = orr_clamp(orr_vec3_dot(offset, path) * per_length, 0, 1);
        if (orr_vec3_length_squared(orr_vec3_add_scaled(offset, path, -along)) > reach * reach ||
            spot->index & ORR_SPOT_VACATED || spot->index == turn->own)
            continue;
        orr_prefetch(&turn->round->front->nodes[spot->index], sizeof(orr_front_node));
        orr_array_push(&turn->scratch->noticed, spot->index);
    }
}

static void weigh(neighbourhood *hood, uint32_t index) {
    const orr_front_node *node = &hood->turn->round->front->nodes[index];
    const orr_form *form = &node->form->form;
    float gap = gap_to(hood, node);
    if (gap > MARGIN_METRES || form->intangible || form->shape_count == 0 ||
        node->motion == ORR_MOTION_STATIC || (node->asleep && !hood->takes_sleepers))
        return;
    __builtin_prefetch(&hood->turn->round->catalogue->listings[index]);
    if (!node->asleep)
        orr_map_prefetch(&hood->turn->viewer->slots, index);
    uint32_t at = hood->count;
    hood->count += hood->count < MOST_NEIGHBOURS;
    for (; at > 0 && hood->nearest[at - 1].gap > gap; at--)
        if (at < MOST_NEIGHBOURS)
            hood->nearest[at] = hood->nearest[at - 1];
    if (at < MOST_NEIGHBOURS)
        hood->nearest[at] = (neighbour){index, gap};
}

static void gather_cell(const neighbourhood *hood, orr_cell cell) {
    const orr_catalogue *catalogue = hood->turn->round->catalogue;
    gather(hood, orr_stir_grid_get(&catalogue->stirs, cell), INFINITY);
    gather(hood, orr_still_grid_get(&catalogue->still, cell), INFINITY);
}

// For bodies whose size and approach add up to at most `extent`.
static float reach_for(const neighbourhood *hood, float extent) {
    float radius = hood->turn->round->catalogue->interest_radius;
    return orr_min(hood->own->form->radius + MARGIN_METRES + orr_min(extent, radius / 4), radius);
}

static orr_columns columns_along(const neighbourhood *hood, float reach) {
    const orr_catalogue *catalogue = hood->turn->round->catalogue;
    return orr_columns_around(orr_vec3_add_scaled(hood->own->pose.position, hood->path, 0.5f),
                              orr_min(reach + hood->length / 2, catalogue->interest_radius),
                              catalogue->cell_size);
}

static void find_neighbours(neighbourhood *hood) {
    const orr_catalogue *catalogue = hood->turn->round->catalogue;
    float speed = orr_vec3_length(hood->own->velocity);
    float seconds = orr_min(LOOK_AHEAD_SECONDS, LONGEST_PATH_METRES / (speed + 1e-6f));
    hood->path = orr_vec3_scale(hood->own->velocity, seconds);

    hood->length = speed * seconds;

    // The still spots are asked for first and read last, so that the wait for them is put to use.
    orr_scratch *scratch = hood->turn->scratch;
    scratch->noticed.count = scratch->swept.count = 0;
    float still_reach = reach_for(hood, catalogue->largest_radius);
    orr_columns columns = columns_along(hood, still_reach);
    for (int32_t z = columns.z0; z <= columns.z1 && hood->takes_sleepers; z++) {
        for (int32_t x = columns.x0; x <= columns.x1; x++) {
            orr_spots spots = orr_still_grid_get(&catalogue->still, orr_cell_of(x, z));
            orr_prefetch(spots.items, spots.count * sizeof(orr_spot));
            orr_array_push(&scratch->swept, spots);
        }
    }
    float approach = catalogue->greatest_speed * LOOK_AHEAD_SECONDS / 2;
    float reach = reach_for(hood, catalogue->largest_radius + approach);
    columns = columns_along(hood, reach);
    for (int32_t z = columns.z0; z <= columns.z1; z++)
        for (int32_t x = columns.x0; x <= columns.x1;)
            gather(hood, orr_stir_grid_row(&catalogue->stirs, &x, columns.x1, z), reach);
    gather_cell(hood, ORR_CELL_EVERYWHERE);
    gather_cell(hood, ORR_CELL_OWNED + orr_player_index(hood->turn->player->player));
    ORR_EACH (spots, &scratch->swept)
        gather(hood, *spots, still_reach);
    ORR_EACH (index, &scratch->noticed)
        weigh(hood, *index);
}

static bool is_projectile(const orr_turn *turn, uint32_t index) {
    const orr_player_state *state = turn->player->state;
    for (uint32_t i = 0; state && i < state->projectile_count; i++)
        if (orr_node_index(state->projectiles[i].node) == index)
            return true;
    return false;
}

// False unless the client has the body, and may still be told of it. What shared logic has just
// spawned or reshaped cannot wait for its entry to be acknowledged: that goes in the same turn.
static bool add_state(const orr_turn *turn, orr_lead *lead, uint32_t index) {
    orr_tenancy tenancy;
    if (!orr_viewer_find(turn->viewer, index, &tenancy) || !orr_turn_wants(turn, index, true))
        return false;
    bool is_predicted = turn->player->state && (index == turn->own || is_projectile(turn, index));
    if (is_predicted ? tenancy.revision == ORR_LANDMARK >> 16
                     : tenancy.revision != turn->round->catalogue->listings[index].revision)
        return false;
    const orr_front_node *node = &turn->round->front->nodes[index];
    lead->precise[lead->precise_count++] = (orr_precise_state){
        tenancy.slot, node->pose, node->velocity, node->angular_velocity, node->asleep};
    return true;
}

// The record of a sleeper's having been sent, if that still holds.
static const orr_sleeper *sent_before(const orr_turn *turn, uint32_t index) {
    ORR_EACH (sleeper, &turn->viewer->sleepers) {
        if (sleeper->index != index)
            continue;
        orr_fate fate = orr_fate_of(&turn->progress, sleeper->sequence);
        sleeper->delivered |= fate == ORR_FATE_DELIVERED;
        bool current = sleeper->version == turn->round->catalogue->listings[index].changed;
        return current && (sleeper->delivered || fate == ORR_FATE_PENDING) ? sleeper : NULL;
    }
    return NULL;
}

static void add_player_state(const orr_turn *turn, orr_lead *lead) {
    const orr_player_state *state = turn->player->state;
    orr_writer record = orr_writer_over(lead->player_state, sizeof lead->player_state);
    orr_player_state_write(&record, turn->round->front->settings, state);
    assert(!record.failed);
    lead->player_state_size = (uint32_t)record.size;
    for (uint32_t i = 0; i < state->projectile_count; i++)
        add_state(turn, lead, orr_node_index(state->projectiles[i].node));
}

float orr_turn_add_precise(orr_turn *turn, orr_lead *lead, float bytes) {
    if (turn->own_slot == ORR_NO_SLOT || !add_state(turn, lead, turn->own))
        return 0;
    lead->controller = turn->player->controller;
    if (turn->player->state)
        add_player_state(turn, lead);
    float own_bytes = OWN_BYTES + (float)lead->player_state_size;
    neighbourhood hood;
    hood.turn = turn;
    hood.own = &turn->round->front->nodes[turn->own];
    hood.count = 0;
    // They stay where they are, so a thrifty daemon looks for them only when it looks far.
    hood.takes_sleepers = turn->viewer->last_look == turn->round->catalogue->tick;
    find_neighbours(&hood);

    uint32_t most = (uint32_t)orr_clamp((bytes - own_bytes) / NEIGHBOUR_BYTES, 0, MOST_SENT);
    orr_sleeper sleepers[MOST_NEIGHBOURS];
    uint32_t sleeper_count = 0;
    for (uint32_t i = 0; i < hood.count; i++) {
        uint32_t index = hood.nearest[i].index;
        if (is_projectile(turn, index))
            continue;
        bool asleep = turn->round->front->nodes[index].asleep;
        const orr_sleeper *sent = asleep ? sent_before(turn, index) : NULL;
        if (sent)
            sleepers[sleeper_count++] = *sent;
        else if (lead->precise_count <= most && add_state(turn, lead, index) && asleep)
            sleepers[sleeper_count++] =
                (orr_sleeper){index, turn->round->catalogue->listings[index].changed,
                              (uint32_t)turn->progress.sent + 1, false};
    }
    if (hood.takes_sleepers) {
        orr_array_reserve(&turn->viewer->sleepers, MOST_NEIGHBOURS);
        memcpy(turn->viewer->sleepers.items, sleepers, sleeper_count * sizeof sleepers[0]);
        turn->viewer->sleepers.count = sleeper_count;
    }
    return own_bytes + (float)(lead->precise_count - 1) * NEIGHBOUR_BYTES;
}
