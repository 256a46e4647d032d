#include "app/rig.h"

#include "base/math.h"

#define MAX_PITCH 1.5f
#define WALL_GAP 0.3f
#define AIM_REACH 150.0f

orr_rig orr_rig_make(void) {
    return (orr_rig){.camera = {.position = {0, 6, 14}, .pitch = -0.2f}, .zoom = 1};
}

void orr_rig_turn(orr_rig *rig, float yaw, float pitch) {
    rig->camera.yaw = remainderf(rig->camera.yaw + yaw, 2 * ORR_PI);
    rig->camera.pitch = orr_clamp(rig->camera.pitch + pitch, -MAX_PITCH, MAX_PITCH);
    if (yaw != 0 || pitch != 0)
        rig->still_time = 0;
}

void orr_rig_zoom(orr_rig *rig, float notches) {
    rig->zoom = orr_clamp(rig->zoom * powf(0.88f, notches), 0.3f, 6);
}

void orr_rig_face(orr_rig *rig, orr_value count, orr_value direction) {
    if (count.type != ORR_VALUE_NUMBER || direction.type != ORR_VALUE_VECTOR ||
        count.number == rig->turns)
        return;
    rig->turns = count.number;
    orr_vec3 way = direction.vector;
    orr_rig_turn(rig, orr_yaw_toward(way) - rig->camera.yaw,
                 orr_pitch_toward(way) - rig->camera.pitch);
    rig->following = false;
}

// The share of a gap that closes in `elapsed`, the same at any frame rate.
static float easing(float elapsed, float half_life) {
    return 1 - exp2f(-elapsed / half_life);
}

static void swing_behind(orr_rig *rig, const orr_view_node *car, float elapsed) {
    orr_vec3 ahead = orr_quat_rotate(car->pose.rotation, (orr_vec3){.z = -1});
    float gap = remainderf(orr_yaw_toward(ahead) - rig->camera.yaw, 2 * ORR_PI);
    float eagerness = orr_clamp(orr_vec3_dot(car->velocity, ahead) / 8, 0, 1);
    rig->camera.yaw += gap * eagerness * easing(elapsed, 0.25f);
}

// Roughly half the largest size of a player's shape.
static float reach_of(const orr_form *form) {
    const orr_shape_desc *shape = form->shapes;
    if (!form->shape_count)
        return 0.5f;
    return orr_clamp(shape->radius + (shape->length + shape->size.z) / 2, 0.2f, 20);
}

void orr_rig_follow(orr_rig *rig, const orr_view *view, orr_assets *assets, float elapsed) {
    const orr_view_node *own = view->own;
    rig->still_time += elapsed;
    if (own->player && own->player->controller.kind == ORR_CONTROLLER_VEHICLE &&
        rig->still_time > 1)
        swing_behind(rig, own, elapsed);

    float reach = reach_of(&own->description->form), length = (5 + 2 * reach) * rig->zoom;
    orr_sight up = {own->pose.position, {.y = 1}, 1.1f + 0.5f * reach + WALL_GAP, true};
    float height = up.origin.y + orr_max(orr_sight_distance(view, assets, up) - WALL_GAP, 0);
    rig->height += (height - rig->height) * (rig->following ? easing(elapsed, 0.06f) : 1);
    rig->height = orr_clamp(rig->height, height - 1, height + 1);

    orr_sight back = {{up.origin.x, rig->height, up.origin.z},
                      orr_vec3_negate(orr_camera_forward(&rig->camera)),
                      length + WALL_GAP,
                      true};
    float room = orr_max(orr_sight_distance(view, assets, back) - WALL_GAP, 0);
    bool at_once = room < rig->boom || !rig->following;
    rig->boom += (room - rig->boom) * (at_once ? 1 : easing(elapsed, 0.12f));
    rig->camera.position = orr_vec3_add_scaled(back.origin, back.direction, rig->boom);
    rig->following = true;
}

void orr_rig_fly(orr_rig *rig, orr_vec3 velocity, float elapsed) {
    orr_vec3 motion = orr_vec3_scale(orr_camera_forward(&rig->camera), velocity.z);
    motion = orr_vec3_add_scaled(motion, orr_camera_right(&rig->camera), velocity.x);
    motion.y += velocity.y;
    rig->camera.position = orr_vec3_add_scaled(rig->camera.position, motion, elapsed * rig->zoom);
    rig->following = false;
}

void orr_rig_place(orr_rig *rig, orr_vec3 position, float yaw, float pitch) {
    rig->camera = (orr_camera){position, .field_of_view = rig->camera.field_of_view};
    orr_rig_turn(rig, yaw, pitch);
    rig->placed = true;
}

void orr_rig_overlook(orr_rig *rig, orr_vec3 point) {
    if (!rig->placed)
        rig->camera.position = orr_vec3_add_scaled(point, orr_camera_forward(&rig->camera), -18);
}

float orr_rig_aim_pitch(const orr_rig *rig, const orr_view *view, orr_assets *assets) {
    // What lies between the camera and the body is behind the player, and is not aimed at.
    orr_vec3 forward = orr_camera_forward(&rig->camera);
    orr_sight sight = {orr_vec3_add_scaled(rig->camera.position, forward, rig->boom), forward,
                       AIM_REACH, false};
    orr_vec3 target =
        orr_vec3_add_scaled(sight.origin, forward, orr_sight_distance(view, assets, sight));
    orr_vec3 offset = orr_vec3_sub(target, view->own->pose.position);
    return orr_clamp(orr_pitch_toward(offset), -MAX_PITCH, MAX_PITCH);
}
