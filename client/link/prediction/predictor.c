#include "link/prediction/predictor.h"

#include <string.h>

#include "base/math.h"
#include "link/prediction/node_copies.h"
#include "link/prediction/own_player.h"
#include "link/prediction/projectiles.h"
#include "world/components/component.h"
#include "world/step.h"

static orr_saved_tick *saved(orr_predictor *predictor, orr_tick tick) {
    return &predictor->ticks.items[tick % predictor->ticks.count];
}

static void save(orr_predictor *predictor) {
    orr_world_save_tick(predictor->prediction.world, saved(predictor, predictor->head));
}

static void restore(orr_predictor *predictor, orr_tick at) {
    orr_world_restore_tick(predictor->prediction.world, saved(predictor, at));
    predictor->is_peeking = false;
}

static bool is_same(orr_tick_input a, orr_tick_input b) {
    return a.input.right == b.input.right && a.input.forward == b.input.forward &&
           a.input.yaw == b.input.yaw && a.input.pitch == b.input.pitch &&
           a.input.actions == b.input.actions &&
           memcmp(&a.triggers, &b.triggers, sizeof a.triggers) == 0;
}

static orr_cue_time cue_time(const orr_predictor *predictor, const orr_scene *scene,
                             orr_tick tick) {
    return (orr_cue_time){tick, predictor->base, orr_world_get_settings(scene->replica)->tick_rate,
                          predictor->is_replaying};
}

static void hear(void *context, const orr_event *event) {
    orr_predictor *predictor = context;
    const orr_prediction_world *prediction = &predictor->prediction;
    if (event->type != ORR_EVENT_CUE)
        return;
    predictor->peek_has_effects = true;
    orr_cue_time time = cue_time(predictor, prediction->scene, event->tick);
    if (!orr_cue_ledger_predict(&predictor->cues, event->name, time) || !predictor->hooks.cue)
        return;
    orr_value values[ORR_MAX_CUE_VALUES];
    for (uint32_t i = 0; i < event->value_count; i++) {
        values[i] = event->values[i];
        if (values[i].type == ORR_VALUE_NODE)
            values[i].node = orr_prediction_export(prediction, values[i].node);
    }
    orr_cue cue = {prediction->scene->player, event->name, values, event->value_count};
    predictor->hooks.cue(predictor->hooks.context, event->tick, &cue);
}

bool orr_predictor_confirm_cue(orr_predictor *predictor, const orr_scene *scene, orr_tick tick,
                               const char *name) {
    return orr_cue_ledger_confirm(&predictor->cues, name, cue_time(predictor, scene, tick));
}

// Leaves the world at the tick after the head, run on `input`.
static void peek(orr_predictor *predictor, orr_tick_input input) {
    orr_prediction_world *prediction = &predictor->prediction;
    if (predictor->is_peeking && is_same(input, predictor->peeked))
        return;
    if (predictor->is_peeking)
        restore(predictor, predictor->head);
    orr_cue_ledger_begin_tick(&predictor->cues,
                              cue_time(predictor, prediction->scene, predictor->head + 1));
    orr_prediction_world_tick(prediction, input, predictor->hooks.update, predictor->hooks.context);
    predictor->peek_has_effects = orr_world_provisional_at(
        prediction->world, saved(predictor, predictor->head)->provisional_count);
    orr_world_deliver_events(prediction->world, hear, predictor);
    orr_world_tidy(prediction->world);
    predictor->is_peeking = true;
    predictor->peeked = input;
}

// Without the late press, a replay would lose a shot that the daemon is about to fire.
static orr_tick_input next_input(const orr_predictor *predictor, const orr_inputs *inputs) {
    const orr_given_input *found = orr_inputs_find(inputs, predictor->head + 1);
    orr_tick_input next = found ? found->given : (orr_tick_input){0};
    if (predictor->head == predictor->base && predictor->late_press.actions) {
        next.input.actions |= predictor->late_press.actions;
        next.input.yaw = predictor->late_press.yaw;
        next.input.pitch = predictor->late_press.pitch;
    }
    return next;
}

static void run_to(orr_predictor *predictor, const orr_inputs *inputs, orr_tick tick) {
    while (orr_ticks_after(tick, predictor->head) > 0 &&
           predictor->head - predictor->base + 1 < predictor->ticks.count) {
        peek(predictor, next_input(predictor, inputs));
        predictor->is_peeking = false;
        predictor->head++;
        save(predictor);
    }
}

static void note_states(orr_predictor *predictor) {
    ORR_EACH (copy, &predictor->prediction.nodes) {
        copy->has_state = copy->predicted;
        copy->state = orr_node_world_state(predictor->prediction.world, copy->copy);
    }
}

void orr_predictor_advance(orr_predictor *predictor, const orr_inputs *inputs) {
    orr_tick before = predictor->head;
    if (predictor->running)
        run_to(predictor, inputs, inputs->newest);
    if (predictor->head != before)
        note_states(predictor);
}

static void mark_predicted(orr_predictor *predictor, orr_scene *scene) {
    ORR_EACH (node, &predictor->marked) {
        orr_scene_body *body = orr_table_find(&scene->bodies, node->id);
        if (body)
            body->predicted = false;
    }
    predictor->marked.count = 0;
    ORR_EACH (copy, &predictor->prediction.nodes) {
        if (copy->predicted) {
            orr_table_find(&scene->bodies, copy->node.id)->predicted = true;
            orr_array_push(&predictor->marked, copy->node);
        }
    }
}

// Compares the head with what it was before the replay. Returns how far the own body moved.
static float hide_corrections(const orr_predictor *predictor, orr_scene *scene) {
    float correction = 0;
    ORR_EACH (copy, &predictor->prediction.nodes) {
        if (!copy->has_state || !copy->predicted)
            continue;
        orr_pose after = orr_node_pose(predictor->prediction.world, copy->copy);
        orr_scene_body *body = orr_table_find(&scene->bodies, copy->node.id);
        if (body->appearance.predicted)
            orr_appearance_absorb(&body->appearance, copy->state.pose, after);
        if (copy->node.id == scene->own.id)
            correction = orr_vec3_distance(copy->state.pose.position, after.position);
    }
    return correction;
}

static const orr_scene_body *predictable_own(const orr_scene *scene) {
    const orr_scene_body *own = orr_table_find(&scene->bodies, scene->own.id);
    bool is_ready = own && own->slot != ORR_NO_SLOT && own->buffer.count > 0 && own->has_precise &&
                    orr_scene_player(scene, scene->player);
    return is_ready ? own : NULL;
}

// No input moves a passenger or a ragdoll, so a guess could only be worse than the daemon's word.
static bool is_carried_along(const orr_scene *scene, const orr_scene_body *own) {
    const orr_carried *carried =
        orr_component_get(scene->replica, own->node, ORR_COMPONENT_CARRIED);
    return own->cached->description->parent.id && carried && carried->seat != 1;
}

static orr_course plot_course(const orr_predictor *predictor, const orr_scene *scene,
                              const orr_scene_body *own, const orr_inputs *inputs) {
    // The next snapshot may be lost, and the choice must last until the one after.
    float beyond = 2 * (float)scene->rules.snapshot_interval * scene->rules.tick_seconds;
    float ticks = (float)orr_ticks_after(inputs->newest, scene->tick);
    orr_course course = {
        .tick = scene->tick,
        .from = own->precise.pose.position,
        .seconds = orr_clamp(ticks * scene->rules.tick_seconds, 0, 1) + beyond,
    };
    course.to = orr_vec3_add_scaled(course.from, own->precise.velocity, course.seconds);
    const orr_node_copy *copy = orr_table_find(&predictor->prediction.nodes, own->node.id);
    if (copy && copy->has_state && copy->teleports == own->buffer.states[0].teleports)
        course.to = orr_state_coast(copy->state, beyond).position;
    if (predictor->prediction.world)
        course.flight_count =
            orr_projectiles_flights(&predictor->prediction, course.seconds, course.flights);
    return course;
}

static void start(orr_predictor *predictor, const orr_scene *scene) {
    orr_array_resize(
        &predictor->ticks,
        ORR_MIN(orr_world_get_settings(scene->replica)->tick_rate + 2, ORR_PREDICTION_HORIZON));
    predictor->running = true;
}

orr_reconciliation orr_predictor_reconcile(orr_predictor *predictor, orr_scene *scene,
                                           const orr_downloads *assets, const orr_inputs *inputs) {
    const orr_scene_body *own = predictable_own(scene);
    if (!own || is_carried_along(scene, own)) {
        if (own || !scene->own.id)
            orr_predictor_stop(predictor, scene);
        return (orr_reconciliation){0};
    }
    orr_tick head = predictor->head;
    bool has_past = predictor->running && orr_ticks_after(head, scene->tick) >= 0;
    const orr_node_copy *copy = orr_table_find(&predictor->prediction.nodes, own->node.id);
    bool has_jumped = !copy || copy->teleports != own->buffer.states[0].teleports;
    orr_course course = plot_course(predictor, scene, own, inputs);
    if (predictor->running)
        restore(predictor, has_past ? scene->tick : head);
    else
        start(predictor, scene);

    orr_prediction_world *prediction = &predictor->prediction;
    orr_reconciliation result = {.compared = has_past && !has_jumped};
    if (result.compared)
        orr_own_player_explain(prediction, result.misprediction, sizeof result.misprediction);
    bool disagreed = orr_prediction_world_update(prediction, scene, assets, &course);
    if (!prediction->own.id) {
        orr_predictor_stop(predictor, scene);
        return (orr_reconciliation){0};
    }
    if (own->precise_tick == scene->tick)
        disagreed |=
            orr_node_set_controller_state(prediction->world, prediction->own, &scene->controller);
    mark_predicted(predictor, scene);
    predictor->base = scene->tick;
    predictor->late_press =
        scene->has_player_state ? orr_inputs_late_press(inputs, scene->tick) : (orr_input){0};

    if (has_past && !disagreed &&
        saved(predictor, head)->provisional_count ==
            saved(predictor, scene->tick)->provisional_count) {
        restore(predictor, head);
        return result;
    }
    predictor->head = scene->tick;
    predictor->is_peeking = false;
    save(predictor);
    if (has_past) {
        predictor->is_replaying = true;
        run_to(predictor, inputs, head);
        predictor->is_replaying = false;
        result.replayed_ticks = (uint32_t)(head - scene->tick);
        result.correction = hide_corrections(predictor, scene);
    }
    note_states(predictor);
    return result;
}

bool orr_predictor_show(orr_predictor *predictor, orr_scene *scene, orr_moment moment,
                        orr_tick_input pending) {
    if (!predictor->running)
        return false;
    peek(predictor, pending);
    float share = orr_clamp((float)orr_moment_after(moment, predictor->head), -1, 1);
    scene->predicted_moment = (orr_moment){predictor->head, share};
    orr_own_player_show(&predictor->prediction);
    orr_projectiles_show(&predictor->prediction);

    ORR_EACH (copy, &predictor->prediction.nodes) {
        orr_scene_body *body = orr_table_find(&scene->bodies, copy->node.id);
        if (!body || !copy->predicted)
            continue;
        orr_pose from = copy->state.pose;
        orr_body_state state = orr_node_world_state(predictor->prediction.world, copy->copy);
        state.pose = orr_pose_blend(from, state.pose, share);
        bool resting = orr_body_asleep(predictor->prediction.world, copy->copy);
        body->prediction = (orr_body_sample){state, copy->teleports, resting};
        body->has_burst = !orr_node_is_active(predictor->prediction.world, copy->copy);
        body->burst_tick = predictor->head;
    }
    return predictor->peek_has_effects;
}

uint32_t orr_predictor_count(const orr_predictor *predictor) {
    uint32_t count = 0;
    ORR_EACH (copy, &predictor->prediction.nodes)
        count += copy->predicted;
    return count;
}

void orr_predictor_stop(orr_predictor *predictor, orr_scene *scene) {
    if (!predictor->running)
        return;
    ORR_EACH (tick, &predictor->ticks)
        orr_saved_tick_free(tick);
    orr_array_free(&predictor->ticks);
    orr_prediction_world_free(&predictor->prediction);
    mark_predicted(predictor, scene);
    orr_array_free(&predictor->marked);
    orr_scene_forget_prediction(scene);
    *predictor = (orr_predictor){.hooks = predictor->hooks, .cues = predictor->cues};
}

void orr_predictor_free(orr_predictor *predictor, orr_scene *scene) {
    orr_predictor_stop(predictor, scene);
    orr_array_free(&predictor->cues.shown);
}
