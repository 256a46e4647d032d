#include "app/view/aim.h"

#include "base/heading.h"
#include "base/math.h"

#define AIM_REACH 150.0f

static orr_input toward(orr_vec3 direction) {
    return (orr_input){.yaw = orr_yaw_toward(direction), .pitch = orr_pitch_toward(direction)};
}

static float sight(const orr_shown *shown, orr_vec3 origin, orr_vec3 direction, float reach) {
    return orr_shown_sight(
        shown, &(orr_cast){origin, direction, reach, .filter.ignore = shown->view->own->node});
}

// The camera is above the body, so its own pitch would shoot low. What lies between the two is
// behind the player, and is not aimed at.
orr_input orr_aim_ahead(const orr_camera_controller *controller, const orr_shown *shown) {
    const orr_camera *look = &controller->look;
    const orr_camera_settings *settings = &controller->settings;
    bool has_boom = settings->mode == ORR_CAMERA_DEFAULT || settings->mode == ORR_CAMERA_ORBIT ||
                    settings->mode == ORR_CAMERA_FOLLOW;
    if (!has_boom || settings->target.id || shown->view->settings->action_count <= 1)
        return (orr_input){.yaw = look->yaw, .pitch = look->pitch};
    orr_vec3 forward = orr_camera_forward(look);
    orr_vec3 origin = orr_vec3_add_scaled(look->position, forward, controller->boom);
    orr_vec3 point = orr_vec3_add_scaled(origin, forward, sight(shown, origin, forward, AIM_REACH));
    orr_input aim = toward(orr_vec3_sub(point, shown->view->own->pose.position));
    aim.yaw = settings->offset.x != 0 ? aim.yaw : look->yaw;
    return aim;
}

// How far a ray goes to a plane, or `otherwise` if it never gets there.
static float to_plane(orr_vec3 origin, orr_vec3 ray, orr_vec3 point, orr_vec3 normal,
                      float otherwise) {
    float distance = orr_vec3_dot(orr_vec3_sub(point, origin), normal) / orr_vec3_dot(ray, normal);
    return distance > 0 && distance < 1e6f ? distance : otherwise;
}

// Side on, the game lies in a plane. Elsewhere a ray that meets nothing ends level with the body.
orr_input orr_aim_along(const orr_camera_controller *controller, const orr_shown *shown,
                        const orr_camera *camera, orr_vec3 ray) {
    if (controller->settings.mode == ORR_CAMERA_FIRST_PERSON)
        return toward(ray);
    orr_vec3 eye = camera->position, body = shown->view->own->pose.position;
    float reach = AIM_REACH + orr_vec3_distance(eye, body);
    if (controller->settings.mode == ORR_CAMERA_SIDE_ON) {
        orr_vec3 inward = orr_camera_forward(&(orr_camera){.yaw = camera->yaw});
        orr_vec3 way = orr_vec3_sub(
            orr_vec3_add_scaled(eye, ray, to_plane(eye, ray, body, inward, reach)), body);
        return orr_aim_across(controller, camera, orr_vec3_dot(way, orr_camera_right(camera)),
                              way.y);
    }
    float distance = sight(shown, eye, ray, reach);
    if (distance == reach)
        distance = to_plane(eye, ray, body, (orr_vec3){.y = 1}, reach);
    return toward(orr_vec3_sub(orr_vec3_add_scaled(eye, ray, distance), body));
}

orr_input orr_aim_across(const orr_camera_controller *controller, const orr_camera *camera,
                         float right, float up) {
    if (controller->settings.mode == ORR_CAMERA_SIDE_ON)
        return (orr_input){.yaw = camera->yaw - copysignf(ORR_PI / 2, right),
                           .pitch = atan2f(up, fabsf(right))};
    return (orr_input){.yaw = camera->yaw + atan2f(-right, up)};
}

orr_input orr_aim_relative_to(const orr_camera_controller *controller, const orr_camera *camera,
                              orr_input input) {
    float cosine = cosf(camera->yaw - input.yaw), sine = sinf(camera->yaw - input.yaw);
    float right = input.right;
    float forward = controller->settings.mode == ORR_CAMERA_SIDE_ON ? 0 : input.forward;
    input.right = right * cosine - forward * sine;
    input.forward = forward * cosine + right * sine;
    return input;
}
