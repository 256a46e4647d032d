#include "audio/impacts.h"

#include "base/math.h"

#define SUDDEN 35.0f            // m/s², beyond gravity
#define SUDDEN_IF_STEERED 90.0f // since a character stops and turns hard by itself
#define SMALLEST_KICK 0.8f      // m/s
#define LONGEST_KICK 0.11f // seconds; two snapshots, at the end of which the body is seen to stop
#define ECHO 0.12f         // seconds
#define LONGEST_GAP 0.3    // seconds between views; more is a seek or a stall
#define TELEPORT 1.0f      // metres beyond where its speed could have taken a body
#define LOUDEST_IMPULSE 5000.0f
#define UNKNOWN_VOLUME 0.1f // m³, of a hull, whose points are in an asset

static float volume_of(const orr_shape_desc *shape) {
    float disc = ORR_PI * shape->radius * shape->radius;
    switch (shape->kind) {
    case ORR_SHAPE_SPHERE:
        return disc * shape->radius * 4 / 3;
    case ORR_SHAPE_CAPSULE:
        return disc * (shape->radius * 4 / 3 + shape->length);
    case ORR_SHAPE_CYLINDER:
        return disc * shape->length;
    case ORR_SHAPE_BOX:
        return shape->size.x * shape->size.y * shape->size.z;
    default:
        return UNKNOWN_VOLUME;
    }
}

static float mass_of(const orr_form *form) {
    if (form->body.mass > 0)
        return form->body.mass;
    float volume = 0, density = form->body.material.density;
    for (uint32_t i = 0; i < form->shape_count; i++)
        volume += volume_of(&form->shapes[i]);
    return volume * (density > 0 ? density : ORR_DEFAULT_DENSITY);
}

float orr_impact_volume(const orr_impact *impact) {
    return orr_min(sqrtf(sqrtf(impact->impulse / LOUDEST_IMPULSE)), 1);
}

static float audibility(const orr_impact *impact, orr_vec3 ear) {
    return orr_impact_volume(impact) / (1 + orr_vec3_distance(impact->position, ear));
}

static void keep(orr_impacts *impacts, orr_impact impact, orr_vec3 ear) {
    if (impacts->count < ORR_MAX_IMPACTS) {
        impacts->found[impacts->count++] = impact;
        return;
    }
    orr_impact *faintest = impacts->found;
    for (size_t i = 1; i < ORR_MAX_IMPACTS; i++)
        if (audibility(&impacts->found[i], ear) < audibility(faintest, ear))
            faintest = &impacts->found[i];
    if (audibility(&impact, ear) > audibility(faintest, ear))
        *faintest = impact;
}

static bool was_struck(const orr_body_track *track, const orr_view_node *node, orr_vec3 gravity,
                       float seconds) {
    orr_vec3 change = orr_vec3_sub(node->velocity, track->velocity);
    // A body may be falling or held up, and neither is a blow.
    float unexplained = orr_min(orr_vec3_length(change),
                                orr_vec3_length(orr_vec3_add_scaled(change, gravity, -seconds)));
    if (!node->player)
        return unexplained > SUDDEN * seconds;
    // A jump or a dash adds to a player's motion, and a blow opposes it.
    return unexplained > SUDDEN_IF_STEERED * seconds &&
           orr_vec3_dot(change, track->velocity) < -0.25f * orr_vec3_length_squared(change);
}

// Gives the change of velocity of a blow that has just ended, or 0.
static float follow(orr_body_track *track, const orr_view_node *node, orr_vec3 gravity,
                    float seconds) {
    float speed = orr_max(orr_vec3_length(track->velocity), orr_vec3_length(node->velocity));
    if (orr_vec3_distance(node->pose.position, track->position) > speed * seconds + TELEPORT)
        *track = (orr_body_track){.muted = ECHO};
    bool struck = track->muted <= 0 && was_struck(track, node, gravity, seconds);
    track->muted -= seconds;
    if (struck) {
        track->kick = orr_vec3_add(track->kick, orr_vec3_sub(node->velocity, track->velocity));
        track->kick_age += seconds;
        if (track->kick_age < LONGEST_KICK)
            return 0;
    }
    float kick = orr_vec3_length(track->kick);
    *track = (orr_body_track){.muted = kick < SMALLEST_KICK ? track->muted : ECHO};
    return kick < SMALLEST_KICK ? 0 : kick;
}

static bool can_be_heard(const orr_view_node *node, orr_vec3 ear) {
    if (node->is_static ||
        orr_vec3_length_squared(orr_vec3_sub(node->pose.position, ear)) > ORR_EARSHOT * ORR_EARSHOT)
        return false;
    const orr_form *form = &node->description->form;
    return form->body.motion == ORR_MOTION_DYNAMIC && form->shape_count && !form->intangible &&
           !form->body.sensor && !node->description->parent.id;
}

void orr_impacts_listen(orr_impacts *impacts, const orr_view *view, orr_vec3 ear) {
    impacts->count = 0;
    if (!view->settings)
        return;
    // Predicted velocities change once a tick, so looking more often would make steering sudden.
    double ticks = orr_moment_after(view->moment, impacts->moment.tick) - impacts->moment.fraction;
    if (ticks >= 0 && ticks < 0.75)
        return;
    float seconds = (float)(fmax(ticks, 1) / view->settings->tick_rate);
    bool continues = ticks > 0 && seconds < LONGEST_GAP;

    orr_body_tracks before = impacts->tracks, *now = &impacts->tracks;
    *now = impacts->spare;
    impacts->spare = before;
    impacts->moment = view->moment;
    orr_map_clear(&now->by_node);
    now->all.count = 0;
    for (size_t i = 0; i < view->node_count; i++) {
        const orr_view_node *node = &view->nodes[i];
        if (!can_be_heard(node, ear))
            continue;
        // A body's first states say little about its velocity.
        orr_body_track track = {.muted = ECHO};
        uint32_t known = continues ? orr_map_get(&before.by_node, node->node.id) : ORR_MAP_NONE;
        if (known != ORR_MAP_NONE) {
            track = before.all.items[known];
            float kick = follow(&track, node, view->settings->gravity, seconds);
            float mass = kick > 0 ? mass_of(&node->description->form) : 0;
            if (mass > 0)
                keep(impacts, (orr_impact){node->pose.position, mass, mass * kick}, ear);
        }
        track.position = node->pose.position;
        track.velocity = node->velocity;
        orr_map_set(&now->by_node, node->node.id, now->all.count);
        orr_array_push(&now->all, track);
    }
}

void orr_impacts_free(orr_impacts *impacts) {
    orr_map_free(&impacts->tracks.by_node);
    orr_map_free(&impacts->spare.by_node);
    orr_array_free(&impacts->tracks.all);
    orr_array_free(&impacts->spare.all);
    *impacts = (orr_impacts){0};
}
