// The picture of a scene.
#include "link/scene_parts.h"

#include <string.h>

#include "base/math.h"

static orr_view_node describe(orr_node node, const orr_look *look) {
    return (orr_view_node){
        .node = node, .description = look->description, .description_id = look->id};
}

static void picture_statics(orr_scene *scene) {
    orr_view_store *picture = &scene->picture;
    if (picture->statics_revision == scene->statics_revision) {
        picture->nodes.count = scene->statics.count;
        return;
    }
    picture->statics_revision = scene->statics_revision;
    picture->nodes.count = 0;
    ORR_EACH (fixed, &scene->statics) {
        orr_view_node node = describe(fixed->node, fixed->look);
        node.pose = node.ghost = fixed->pose;
        node.is_static = node.resting = true;
        orr_array_push(&picture->nodes, node);
    }
}

static void move_bodies(orr_scene *scene, const orr_glance *frame) {
    ORR_EACH (body, &scene->bodies) {
        bool is_due = body->appearance.shown || frame->smoothing == ORR_SMOOTHING_OFF ||
                      orr_moment_after(frame->moment, body->entered) >= 0;
        if (body->predicted)
            body->drawn =
                orr_appearance_follow_prediction(&body->appearance, body->prediction, frame);
        else if (body->trail.count && is_due)
            body->drawn = orr_appearance_follow_trail(&body->appearance, &body->trail, frame);
    }
}

static const orr_scene_body *shown_body(const orr_scene *scene, orr_node node) {
    const orr_scene_body *body = node.id ? orr_table_find(&scene->bodies, node.id) : NULL;
    return body && body->appearance.shown ? body : NULL;
}

// An attached node hangs from its parent as drawn, which may be predicted or carry an error.
static orr_pose drawn_pose(const orr_scene *scene, const orr_scene_body *body, uint32_t depth) {
    const orr_node_description *description = body->look->description;
    const orr_scene_body *parent = shown_body(scene, description->parent);
    if (!parent || depth == ORR_MAX_DEPTH)
        return body->drawn;
    return orr_pose_mul(drawn_pose(scene, parent, depth + 1), description->local_pose);
}

static void picture_bodies(orr_scene *scene) {
    orr_view_store *picture = &scene->picture;
    orr_array_reserve(&picture->nodes, picture->nodes.count + scene->bodies.count);
    ORR_EACH (body, &scene->bodies) {
        if (!body->appearance.shown)
            continue;
        orr_view_node node = describe(body->node, body->look);
        node.player = orr_scene_player(scene, node.description->player);
        node.pose = drawn_pose(scene, body, 0);
        node.ghost = body->trail.states[0].pose;
        node.velocity = body->appearance.state.velocity;
        node.resting = body->appearance.resting;
        node.predicted = body->predicted;
        orr_array_push(&picture->nodes, node);
        if (body->node.id == scene->own.id)
            picture->view.own = &orr_array_last(&picture->nodes);
    }
}

static bool find_anchor(const orr_scene *scene, orr_node node, orr_pose frame, orr_vec3 *anchor) {
    const orr_scene_body *body = shown_body(scene, node);
    const orr_scene_static *fixed = body ? NULL : orr_table_find(&scene->statics, node.id);
    *anchor = frame.position;
    if (body || fixed)
        *anchor = orr_pose_apply(body ? drawn_pose(scene, body, 0) : fixed->pose, frame.position);
    return body || fixed || !node.id;
}

static void picture_joints(orr_scene *scene) {
    scene->picture.joints.count = 0;
    ORR_EACH (joint, &scene->joints) {
        const orr_joint_entry *entry = &joint->entry;
        orr_view_joint shown = {.joint = entry->joint, .type = entry->desc.type};
        if (find_anchor(scene, entry->a, entry->desc.frame_a, &shown.anchor_a) &&
            find_anchor(scene, entry->b, entry->desc.frame_b, &shown.anchor_b))
            orr_array_push(&scene->picture.joints, shown);
    }
}

static void picture_hud(orr_scene *scene, orr_moment moment) {
    for (size_t slot = 0; slot < ORR_HUD_SLOT_COUNT; slot++) {
        const orr_hud_text *hud = &scene->hud[slot];
        double age = orr_moment_after(moment, hud->since) * scene->rules.tick_seconds;
        const char *text = hud->seconds > 0 && age > hud->seconds ? "" : hud->text;
        scene->picture.view.hud[slot] = memcpy(scene->picture.hud[slot], text, strlen(text) + 1);
    }
}

static void picture_world(orr_scene *scene) {
    orr_view_store *picture = &scene->picture;
    if (picture->settings_revision != scene->settings_revision)
        picture->settings = scene->settings;
    picture->settings_revision = scene->settings_revision;

    const orr_player_entry *player = orr_scene_player(scene, scene->player);
    orr_view *view = &picture->view;
    view->settings = scene->world_serial ? &picture->settings : NULL;
    view->world_serial = scene->world_serial;
    view->spectator = player && player->spectator;
    view->controller =
        view->own && view->own->predicted ? scene->predicted_controller : scene->controller;
    view->nodes = picture->nodes.items;
    view->node_count = picture->nodes.count;
    view->joints = picture->joints.items;
    view->joint_count = picture->joints.count;
}

const orr_view *orr_scene_view(orr_scene *scene, orr_moment moment, orr_smoothing smoothing,
                               float elapsed) {
    orr_view_store *picture = &scene->picture;
    orr_glance frame = {.moment = moment,
                        .last_moment = picture->view.moment,
                        .predicted_moment = scene->predicted_moment,
                        .smoothing = smoothing,
                        .last_smoothing = picture->smoothing,
                        .elapsed = orr_max(elapsed, 0),
                        .rules = &scene->rules};
    picture->view = (orr_view){.moment = moment};
    picture->smoothing = smoothing;
    orr_scene_drop_departed(scene, moment.tick);
    orr_retired_begin_view(&scene->retired);
    orr_coats_trim(&scene->coats);

    move_bodies(scene, &frame);
    picture_statics(scene);
    picture_bodies(scene);
    picture_joints(scene);
    picture_hud(scene, moment);
    picture_world(scene);
    return &picture->view;
}
