#include "app/view/camera_controller.h"

#include "base/heading.h"
#include "base/math.h"
#include "schema/describe.h"

#define MAX_PITCH 1.5f
#define WALL_GAP 0.3f
#define BROW 0.15f // from a character's crown to its eyes
#define TOP_DOWN_DISTANCE 20.0f
#define TOP_DOWN_PITCH (-1.1f)
#define SIDE_ON_DISTANCE 14.0f

orr_camera_controller orr_camera_controller_make(void) {
    orr_camera camera = {{0, 6, 14}, .pitch = -0.2f, .field_of_view = ORR_PI / 3};
    return (orr_camera_controller){camera, camera, .zoom = 1};
}

static float wrap(float angle) {
    return remainderf(angle, 2 * ORR_PI);
}

static bool has_own_angles(orr_camera_mode mode) {
    return mode == ORR_CAMERA_TOP_DOWN || mode == ORR_CAMERA_SIDE_ON || mode == ORR_CAMERA_FIXED;
}

// The result's yaw does not wait for the update, since movement is relative to it.
void orr_camera_controller_turn(orr_camera_controller *controller, float yaw, float pitch) {
    controller->camera.yaw += has_own_angles(controller->settings.mode) ? 0 : yaw;
    controller->look.yaw = wrap(controller->look.yaw + yaw);
    controller->look.pitch = orr_clamp(controller->look.pitch + pitch, -MAX_PITCH, MAX_PITCH);
    if (yaw != 0 || pitch != 0)
        controller->still_time = 0;
}

// Where the settings give a distance, how much a player sees is a rule of the game.
void orr_camera_controller_zoom(orr_camera_controller *controller, float notches) {
    if (controller->settings.distance == 0)
        controller->zoom = orr_clamp(controller->zoom * powf(0.88f, notches), 0.3f, 6);
}

void orr_camera_controller_face(orr_camera_controller *controller, orr_vec3 direction) {
    orr_camera_controller_turn(controller, orr_yaw_toward(direction) - controller->look.yaw,
                               orr_pitch_toward(direction) - controller->look.pitch);
    controller->following = false;
}

// The share of a gap that closes in `elapsed`, the same at any frame rate.
static float easing(float elapsed, float half_life) {
    return 1 - exp2f(-elapsed / half_life);
}

static float distance_or(const orr_camera_controller *controller, float usual) {
    float given = controller->settings.distance;
    return given > 0 ? given : usual * controller->zoom;
}

static orr_vec3 offset_at(const orr_camera_controller *controller, float yaw) {
    return orr_quat_rotate(orr_quat_from_axis_angle((orr_vec3){.y = 1}, yaw),
                           controller->settings.offset);
}

static float trail_height(orr_camera_controller *controller, float height, float share) {
    controller->height += (height - controller->height) * (controller->following ? share : 1);
    return controller->height = orr_clamp(controller->height, height - 1, height + 1);
}

// A vehicle is followed only as it drives forward, and anything else whichever way it goes.
static void swing_behind(orr_camera_controller *controller, const orr_view_node *target,
                         bool drives, float elapsed) {
    bool is_vehicle =
        drives || (target->player && target->player->controller.kind == ORR_CONTROLLER_VEHICLE);
    if (controller->still_time <= 1 ||
        !(controller->settings.mode == ORR_CAMERA_FOLLOW ||
          (controller->settings.mode == ORR_CAMERA_DEFAULT && is_vehicle)))
        return;
    orr_vec3 ahead =
        is_vehicle ? orr_quat_rotate(target->pose.rotation, (orr_vec3){.z = -1})
                   : orr_vec3_normalize((orr_vec3){target->velocity.x, 0, target->velocity.z});
    float gap = wrap(orr_yaw_toward(ahead) - controller->look.yaw);
    float eagerness = orr_clamp(orr_vec3_dot(target->velocity, ahead) / 8, 0, 1);
    controller->look.yaw += gap * eagerness * easing(elapsed, 0.25f);
}

// Roughly half the largest size of a player's shape.
static float reach_of(const orr_form *form) {
    const orr_shape_desc *shape = form->shapes;
    if (!form->shape_count)
        return 0.5f;
    return orr_clamp(shape->radius + (shape->length + shape->size.z) / 2, 0.2f, 20);
}

// How much of a way the camera can go and stay clear of the scenery.
static float room_along(const orr_shown *shown, const orr_view_node *target, orr_vec3 origin,
                        orr_vec3 direction, float length) {
    orr_cast ray = {origin, direction, length + WALL_GAP,
                    .filter = {.ignore = target->node, .ignore_moving = true}};
    return orr_max(orr_shown_sight(shown, &ray) - WALL_GAP, 0);
}

static orr_camera orbit(orr_camera_controller *controller, const orr_shown *shown,
                        const orr_view_node *target, float elapsed) {
    swing_behind(controller, target, target == shown->view->own && shown->view->drives, elapsed);
    orr_camera camera = controller->look;
    float reach = reach_of(&target->description->form);
    orr_vec3 pivot = target->pose.position, arm = offset_at(controller, camera.yaw);
    arm.y += 1.1f + 0.5f * reach;
    orr_vec3 out = orr_vec3_normalize(arm);
    pivot = orr_vec3_add_scaled(pivot, out,
                                room_along(shown, target, pivot, out, orr_vec3_length(arm)));
    pivot.y = trail_height(controller, pivot.y, easing(elapsed, 0.06f));

    orr_vec3 back = orr_vec3_negate(orr_camera_forward(&camera));
    float room = room_along(shown, target, pivot, back, distance_or(controller, 5 + 2 * reach));
    bool at_once = room < controller->boom || !controller->following;
    controller->boom += (room - controller->boom) * (at_once ? 1 : easing(elapsed, 0.12f));
    camera.position = orr_vec3_add_scaled(pivot, back, controller->boom);
    return camera;
}

// The eyes keep up with the body's velocity, and ease only through its jumps: a step, or a crouch.
static orr_camera first_person(orr_camera_controller *controller, const orr_view_node *target,
                               float elapsed) {
    const orr_form *form = &target->description->form;
    orr_camera camera = controller->look;
    camera.position = orr_vec3_add(target->pose.position, offset_at(controller, camera.yaw));
    if (form->shape_count && form->shapes->kind == ORR_SHAPE_CAPSULE)
        camera.position.y += reach_of(form) - BROW;
    controller->height += target->velocity.y * elapsed;
    camera.position.y = trail_height(controller, camera.position.y, easing(elapsed, 0.04f));
    return camera;
}

static orr_camera from_one_side(const orr_camera_controller *controller,
                                const orr_view_node *target, float distance, float pitch) {
    const orr_camera_settings *settings = &controller->settings;
    orr_camera camera = {.yaw = orr_optional_or(settings->yaw, 0),
                         .pitch = orr_optional_or(settings->pitch, pitch)};
    camera.position =
        orr_vec3_add_scaled(orr_vec3_add(target->pose.position, offset_at(controller, camera.yaw)),
                            orr_camera_forward(&camera), -distance_or(controller, distance));
    return camera;
}

static orr_camera fixed(const orr_camera_settings *settings, const orr_view_node *target) {
    orr_vec3 point = settings->target.id && target ? target->pose.position : settings->look_at;
    orr_vec3 ahead = orr_vec3_sub(point, settings->position);
    return (orr_camera){settings->position, orr_yaw_toward(ahead),
                        .pitch = orr_pitch_toward(ahead)};
}

static orr_camera fly(const orr_camera_controller *controller, orr_vec3 velocity, float elapsed) {
    orr_camera camera = controller->look;
    orr_vec3 motion = orr_vec3_scale(orr_camera_forward(&camera), velocity.z);
    motion = orr_vec3_add_scaled(motion, orr_camera_right(&camera), velocity.x);
    motion.y += velocity.y;
    camera.position = orr_vec3_add_scaled(camera.position, motion, elapsed * controller->zoom);
    return camera;
}

static orr_camera place_by_mode(orr_camera_controller *controller, const orr_shown *shown,
                                const orr_view_node *target, const orr_camera_frame *frame) {
    orr_camera_mode mode = controller->settings.mode;
    if (mode == ORR_CAMERA_FIXED)
        return fixed(&controller->settings, target);
    if (mode == ORR_CAMERA_FREE || (!target && shown->view->spectator))
        return fly(controller, frame->flight, frame->elapsed);
    if (!target)
        return controller->look;
    if (mode == ORR_CAMERA_FIRST_PERSON)
        return first_person(controller, target, frame->elapsed);
    if (mode == ORR_CAMERA_TOP_DOWN)
        return from_one_side(controller, target, TOP_DOWN_DISTANCE, TOP_DOWN_PITCH);
    if (mode == ORR_CAMERA_SIDE_ON)
        return from_one_side(controller, target, SIDE_ON_DISTANCE, 0);
    return orbit(controller, shown, target, frame->elapsed);
}

static orr_camera place(orr_camera_controller *controller, orr_shown *shown,
                        const orr_camera_frame *frame) {
    const orr_camera_settings *settings = &controller->settings;
    const orr_view_node *target =
        settings->target.id ? orr_shown_find(shown, settings->target) : shown->view->own;
    orr_camera camera = place_by_mode(controller, shown, target, frame);
    camera.field_of_view =
        settings->field_of_view > 0 ? settings->field_of_view : frame->field_of_view;
    controller->look.position = camera.position;
    controller->following = target != NULL;
    bool is_inside = target && settings->mode == ORR_CAMERA_FIRST_PERSON;
    controller->hidden = is_inside ? target->node : (orr_node){0};
    return camera;
}

// It eases out, so that a change in every frame makes a smooth chase.
static orr_camera hold_back(const orr_camera_controller *controller, orr_camera camera) {
    float left =
        controller->blend_left > 0 ? controller->blend_left / controller->blend_seconds : 0;
    const orr_camera *gap = &controller->gap;
    float share = left * left;
    return (orr_camera){
        orr_vec3_add_scaled(camera.position, gap->position, share), camera.yaw + gap->yaw * share,
        camera.pitch + gap->pitch * share,
        orr_clamp(camera.field_of_view + gap->field_of_view * share, 0.017f, 2.62f)};
}

// Only the gap between the two settings is blended, so the camera still answers at once to the
// mouse and to its target.
static void change_settings(orr_camera_controller *controller, orr_shown *shown,
                            const orr_camera_frame *frame) {
    orr_camera_frame instant = {frame->settings, .field_of_view = frame->field_of_view};
    orr_camera_controller before = *controller;
    orr_camera from = hold_back(controller, place(&before, shown, &instant));
    controller->settings = frame->settings;
    controller->following &= before.settings.mode == frame->settings.mode &&
                             before.settings.target.id == frame->settings.target.id;
    orr_camera_controller after = *controller;
    orr_camera to = place(&after, shown, &instant);
    controller->gap =
        (orr_camera){orr_vec3_sub(from.position, to.position), wrap(from.yaw - to.yaw),
                     from.pitch - to.pitch, from.field_of_view - to.field_of_view};
    controller->blend_left = controller->blend_seconds =
        orr_optional_or(frame->settings.blend, orr_optional_or(before.settings.blend, 0));
}

void orr_camera_controller_update(orr_camera_controller *controller, orr_shown *shown,
                                  const orr_camera_frame *frame) {
    if (!orr_describe_equal(orr_camera_fields, &controller->settings, &frame->settings))
        change_settings(controller, shown, frame);
    controller->still_time += frame->elapsed;
    controller->blend_left -= frame->elapsed;
    controller->camera = hold_back(controller, place(controller, shown, frame));
    if (orr_vec3_distance(controller->camera.position, controller->look.position) > 1)
        controller->hidden = (orr_node){0};
}

bool orr_camera_controller_is_current(const orr_camera_controller *controller,
                                      const orr_camera_settings *settings) {
    return controller->following &&
           orr_describe_equal(orr_camera_fields, &controller->settings, settings);
}

bool orr_camera_controller_frees_pointer(const orr_camera_controller *controller) {
    const orr_camera_settings *settings = &controller->settings;
    if (settings->pointer != ORR_POINTER_DEFAULT)
        return settings->pointer == ORR_POINTER_FREE;
    return has_own_angles(settings->mode);
}

void orr_camera_controller_place(orr_camera_controller *controller, orr_vec3 position, float yaw,
                                 float pitch) {
    controller->look = (orr_camera){.position = position};
    orr_camera_controller_turn(controller, yaw, pitch);
    controller->placed = true;
    controller->following = false;
}

void orr_camera_controller_overlook(orr_camera_controller *controller, orr_vec3 point) {
    if (!controller->placed)
        controller->look.position =
            orr_vec3_add_scaled(point, orr_camera_forward(&controller->look), -18);
}
