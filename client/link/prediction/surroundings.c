#include "link/prediction/surroundings.h"

#include "base/math.h"

#define NEAR_GAP 0.3f     // metres from the course within which a body is taken in
#define KEEP_GAP 0.6f     // and within which it is kept, so that none flickers in and out
#define SWERVE 0.3f       // metres more for another player, who may turn
#define WIDEST_GAP 6.0f   // beyond which it is not even considered
#define MOST_BY_GAP 48    // which leaves room for those that are joined on
#define REGION_SLACK 6.0f // metres of travel between searches for static nodes
#define FLIGHT_MARGIN 1.0f

typedef struct search {
    orr_surroundings *surroundings;
    orr_scene *scene;
    const orr_downloads *assets;
    const orr_course *course;
    orr_bounds reach; // of the moving bodies chosen so far
} search;

static bool resolve(const orr_downloads *assets, const orr_shape_desc *desc, orr_shape *shape) {
    const orr_stored_asset *stored = orr_downloads_find(assets, desc->geometry);
    return orr_shape_init(shape, desc, stored ? stored->geometry : NULL, NULL);
}

static bool affects_bodies(const orr_form *form) {
    return form->shape_count > 0 &&
           (form->volume.kind != ORR_VOLUME_NONE || (!form->intangible && !form->body.sensor));
}

float orr_radius_of(orr_cached_description *cached, const orr_downloads *assets) {
    if (cached->radius > 0)
        return cached->radius;
    const orr_form *form = &cached->description->form;
    orr_shape shape;
    for (uint32_t i = 0; i < form->shape_count; i++)
        if (resolve(assets, &form->shapes[i], &shape))
            cached->radius =
                orr_max(cached->radius,
                        orr_shape_reach(&shape, orr_pose_unapply(shape.offset, (orr_vec3){0})));
    return cached->radius;
}

static bool can_be_simulated(const orr_scene_body *body) {
    return body->slot != ORR_NO_SLOT && body->buffer.count > 0 &&
           affects_bodies(&body->cached->description->form);
}

static bool is_chosen(const search *in, orr_node node) {
    return orr_table_find(&in->surroundings->chosen, node.id) != NULL;
}

static void choose(const search *in, orr_node node, orr_role role) {
    if (!is_chosen(in, node))
        orr_table_add(&in->surroundings->chosen, node.id)->role = role;
}

static orr_body_state state_of(const search *in, const orr_scene_body *body) {
    return orr_interpolation_at(&body->buffer, (orr_moment){in->course->tick, 0}, &in->scene->rules)
        .state;
}

static void choose_moving(search *in, orr_scene_body *body) {
    if (is_chosen(in, body->node))
        return;
    orr_body_state state = state_of(in, body);
    float travel = orr_vec3_length(state.velocity) * in->course->seconds;
    orr_bounds point = {state.pose.position, state.pose.position};
    in->reach = orr_bounds_union(
        in->reach, orr_bounds_grow(point, orr_radius_of(body->cached, in->assets) + travel));
    choose(in, body->node, ORR_ROLE_MOVING);
}

static float distance_to_course(const orr_course *course, orr_vec3 point) {
    orr_vec3 way = orr_vec3_sub(course->to, course->from);
    float along = orr_vec3_dot(orr_vec3_sub(point, course->from), way) /
                  orr_max(orr_vec3_length_squared(way), 1e-9f);
    return orr_vec3_distance(point, orr_vec3_add_scaled(course->from, way, orr_clamp(along, 0, 1)));
}

// The nearer of where it is and where it is heading.
static float gap_of(const search *in, const orr_scene_body *body, float radii) {
    orr_body_state state = state_of(in, body);
    orr_vec3 later = orr_vec3_add_scaled(state.pose.position, state.velocity, in->course->seconds);
    orr_vec3 midway = orr_vec3_lerp(state.pose.position, later, 0.5f);
    return orr_min(orr_min(distance_to_course(in->course, state.pose.position),
                           distance_to_course(in->course, later)),
                   distance_to_course(in->course, midway)) -
           radii;
}

static int by_gap(const void *a, const void *b) {
    const orr_neighbour *first = a, *second = b;
    if (first->gap != second->gap)
        return first->gap < second->gap ? -1 : 1;
    return first->body < second->body ? -1 : 1;
}

// Returns the radius of the own body together with all that it carries.
static float choose_own(search *in, orr_scene_body *own) {
    float radius = orr_radius_of(own->cached, in->assets);
    choose_moving(in, own);
    ORR_EACH (slot, &in->scene->slots) {
        if (!slot->node.id || !slot->cached->description->parent.id)
            continue;
        orr_scene_body *body = orr_table_find(&in->scene->bodies, slot->node.id);
        orr_pose local;
        if (!can_be_simulated(body) || orr_scene_root(in->scene, body, &local) != own ||
            in->surroundings->chosen.count >= MOST_BY_GAP)
            continue;
        choose_moving(in, body);
        radius = orr_max(radius,
                         orr_vec3_length(local.position) + orr_radius_of(body->cached, in->assets));
    }
    return radius;
}

static void list_candidates(const search *in, const orr_scene_body *own, float own_radius) {
    orr_surroundings *surroundings = in->surroundings;
    surroundings->candidates.count = 0;
    ORR_EACH (slot, &in->scene->slots) {
        if (!slot->node.id || slot->node.id == own->node.id)
            continue;
        float radii = own_radius + orr_radius_of(slot->cached, in->assets);
        radii += slot->cached->description->player.id ? SWERVE : 0;
        if (distance_to_course(in->course, slot->position) - radii >= WIDEST_GAP)
            continue;
        orr_scene_body *body = orr_table_find(&in->scene->bodies, slot->node.id);
        if (can_be_simulated(body))
            orr_array_push(&surroundings->candidates,
                           (orr_neighbour){body, slot->position, gap_of(in, body, radii)});
    }
    if (surroundings->candidates.count)
        qsort(surroundings->candidates.items, surroundings->candidates.count, sizeof(orr_neighbour),
              by_gap);
}

static void choose_near(search *in) {
    ORR_EACH (candidate, &in->surroundings->candidates) {
        if (candidate->gap > KEEP_GAP || in->surroundings->chosen.count >= MOST_BY_GAP)
            break;
        if (candidate->gap < NEAR_GAP || candidate->body->predicted)
            choose_moving(in, candidate->body);
    }
}

// Returns whether the joint has something to hold on to.
static bool choose_other_end(search *in, orr_node node) {
    orr_scene_body *body = orr_table_find(&in->scene->bodies, node.id);
    if (!node.id || is_chosen(in, node))
        return true;
    if (body && can_be_simulated(body) && in->surroundings->chosen.count < ORR_MAX_PREDICTED)
        choose_moving(in, body);
    else if (body && can_be_simulated(body))
        choose(in, node, ORR_ROLE_FOOTING);
    else if (orr_scene_static(in->scene, node))
        choose(in, node, ORR_ROLE_STATIC);
    return is_chosen(in, node);
}

// Breadth first, so that if a chain is too long its far end is the part that is left out.
static void follow_joints(search *in) {
    orr_surroundings *surroundings = in->surroundings;
    surroundings->joints.count = 0;
    for (uint32_t i = 0; i < surroundings->chosen.count; i++) {
        orr_choice choice = surroundings->chosen.items[i];
        for (uint32_t at = 0; choice.role == ORR_ROLE_MOVING; at++) {
            orr_joint joint = orr_node_joint_at(in->scene->replica, choice.node, at);
            orr_joint_info info;
            if (!joint.id || !orr_joint_describe(in->scene->replica, joint, &info))
                break;
            // A filter matters only if its other body is near anyway.
            if (info.desc.type == ORR_JOINT_FILTER ||
                choose_other_end(in, info.a.id == choice.node.id ? info.b : info.a))
                orr_array_push(&surroundings->joints, joint);
        }
    }
}

static bool may_hold_up(const search *in, const orr_neighbour *lower, const orr_neighbour *upper) {
    float lower_radius = lower->body->cached->radius, upper_radius = upper->body->cached->radius;
    orr_vec3 rise = orr_vec3_sub(upper->position, lower->position);
    float height = -orr_vec3_dot(rise, orr_vec3_normalize(in->scene->rules.gravity));
    return orr_vec3_length(rise) < lower_radius + upper_radius &&
           height > 0.5f * orr_min(lower_radius, upper_radius);
}

// Without these, a body at the edge of the choice would fall off the stack that it rests on.
static void choose_footings(const search *in) {
    ORR_EACH (upper, &in->surroundings->candidates) {
        const orr_choice *choice = orr_table_find(&in->surroundings->chosen, upper->body->node.id);
        if (!choice || choice->role != ORR_ROLE_MOVING)
            continue;
        ORR_EACH (lower, &in->surroundings->candidates)
            if (lower->body->buffer.states[0].resting && may_hold_up(in, lower, upper))
                choose(in, lower->body->node, ORR_ROLE_FOOTING);
    }
}

static bool reaches_into(const search *in, const orr_static_entry *entry, orr_bounds region) {
    const orr_form *form = &entry->cached->description->form;
    orr_bounds origin = {entry->position, entry->position};
    if (!orr_bounds_overlap(orr_bounds_grow(origin, orr_radius_of(entry->cached, in->assets)),
                            region) ||
        !affects_bodies(form))
        return false;
    orr_pose pose = orr_node_pose(in->scene->replica, entry->node);
    orr_shape shape;
    for (uint32_t i = 0; i < form->shape_count; i++)
        if (resolve(in->assets, &form->shapes[i], &shape) &&
            orr_bounds_overlap(orr_shape_bounds(&shape, orr_pose_mul(pose, shape.offset)), region))
            return true;
    return false;
}

static void choose_statics(const search *in) {
    orr_surroundings *surroundings = in->surroundings;
    orr_bounds needed = orr_bounds_grow(in->reach, 2);
    if (surroundings->statics_revision != in->scene->statics_revision ||
        !orr_bounds_contain(surroundings->region, needed)) {
        surroundings->statics_revision = in->scene->statics_revision;
        surroundings->region = orr_bounds_grow(needed, REGION_SLACK);
        surroundings->statics.count = 0;
        ORR_EACH (fixed, &in->scene->statics)
            if (fixed->cached && reaches_into(in, fixed, surroundings->region))
                orr_array_push(&surroundings->statics, fixed->node);
    }
    ORR_EACH (node, &surroundings->statics)
        choose(in, *node, ORR_ROLE_STATIC);
}

orr_bounds orr_flight_bounds(orr_body_state state, orr_vec3 gravity, float from, float to) {
    orr_vec3 start = orr_vec3_add_scaled(state.pose.position, state.velocity, from);
    orr_vec3 end = orr_vec3_add_scaled(state.pose.position, state.velocity, to);
    orr_bounds straight = {orr_vec3_min(start, end), orr_vec3_max(start, end)};
    return orr_bounds_grow(straight, FLIGHT_MARGIN + orr_vec3_length(gravity) * to * to / 2);
}

static void choose_along(const search *in, orr_bounds flight) {
    if (orr_bounds_contain(in->surroundings->region, flight))
        return;
    ORR_EACH (fixed, &in->scene->statics)
        if (fixed->cached && reaches_into(in, fixed, flight))
            choose(in, fixed->node, ORR_ROLE_STATIC);
}

// They may fly far, and so do not count toward the reach.
static void choose_projectiles(const search *in) {
    const orr_player_state *state = &in->scene->player_state;
    for (uint32_t i = 0; i < state->projectile_count; i++) {
        const orr_scene_body *body =
            orr_table_find(&in->scene->bodies, state->projectiles[i].node.id);
        if (body && body->slot != ORR_NO_SLOT && body->buffer.count && !is_chosen(in, body->node))
            *orr_table_add(&in->surroundings->chosen, body->node.id) =
                (orr_choice){body->node, ORR_ROLE_MOVING, .is_projectile = true};
    }
}

static void choose_along_flights(const search *in) {
    for (uint32_t i = 0; i < in->course->flight_count; i++)
        choose_along(in, in->course->flights[i]);
    for (uint32_t i = 0; i < in->surroundings->chosen.count; i++) {
        orr_choice choice = in->surroundings->chosen.items[i];
        const orr_scene_body *body =
            choice.is_projectile ? orr_table_find(&in->scene->bodies, choice.node.id) : NULL;
        if (!body)
            continue;
        orr_body_state state = state_of(in, body);
        if (body->has_precise)
            state.velocity = body->precise.velocity;
        choose_along(in,
                     orr_flight_bounds(state, in->scene->rules.gravity, 0, in->course->seconds));
    }
}

void orr_surroundings_choose(orr_surroundings *surroundings, orr_scene *scene,
                             const orr_downloads *assets, const orr_course *course) {
    search in = {surroundings, scene, assets, course, {course->to, course->to}};
    orr_scene_body *own = orr_table_find(&scene->bodies, scene->own.id);
    orr_table_clear(&surroundings->chosen);

    list_candidates(&in, own, choose_own(&in, own));
    choose_projectiles(&in);
    choose_near(&in);
    follow_joints(&in);
    choose_footings(&in);
    choose_statics(&in);
    choose_along_flights(&in);
}

void orr_surroundings_free(orr_surroundings *surroundings) {
    orr_table_free(&surroundings->chosen);
    orr_array_free(&surroundings->joints);
    orr_array_free(&surroundings->candidates);
    orr_array_free(&surroundings->statics);
}
