#include "app/painting.h"

#include "base/log.h"
#include "base/math.h"

void orr_painting_reset(orr_painting *painting) {
    orr_paintwork_destroy(painting->work);
    *painting = (orr_painting){0};
}

void orr_painting_follow(orr_painting *painting, orr_gpu *gpu, orr_loader *loader,
                         const orr_coats *coats) {
    if (!painting->work && !painting->failed && coats->all.count) {
        orr_error error;
        painting->work = orr_paintwork_create(gpu, loader, &error);
        painting->failed = !painting->work;
        if (painting->failed)
            orr_log_error(NULL, "paint cannot be shown: %s", error.text);
    }
    if (painting->work)
        orr_paintwork_take(painting->work, coats);
}

static double number_of(const orr_scene *scene, orr_node node, const char *name) {
    orr_value value = orr_scene_property(scene, node, name);
    return value.type == ORR_VALUE_NUMBER ? fmin(fmax(value.number, 0), UINT32_MAX) : 0;
}

void orr_painting_aim(orr_painting *painting, const orr_scene *scene, const orr_view *view,
                      orr_input input) {
    painting->spraying = false;
    if (!painting->work || !view->own || !input.actions)
        return;
    orr_node own = view->own->node;
    orr_value action = orr_scene_property(scene, own, "spray.action");
    for (uint32_t bit = 0; action.type == ORR_VALUE_TEXT && bit < view->settings->action_count;
         bit++)
        painting->spraying |=
            input.actions >> bit & 1 && strcmp(view->settings->actions[bit].name, action.text) == 0;
    painting->aim =
        (orr_aimed_brush){view->own->pose.position,
                          orr_camera_forward(&(orr_camera){.yaw = input.yaw, .pitch = input.pitch}),
                          (float)number_of(scene, own, "spray.reach"),
                          {(float)number_of(scene, own, "spray.size"),
                           .color = (uint32_t)number_of(scene, own, "spray.color")}};
}

void orr_painting_enqueue(orr_painting *painting, const orr_view *view, orr_queue *queue,
                          float elapsed) {
    if (!painting->work || !view->settings)
        return;
    for (size_t i = 0; i < view->node_count; i++)
        orr_paintwork_place(painting->work, view->nodes[i].node, &view->nodes[i].pose);
    if (painting->spraying)
        orr_paintwork_preview(painting->work, &painting->aim);
    painting->spraying = false;
    orr_paintwork_enqueue(painting->work, queue, view->settings->gravity, elapsed);
}
