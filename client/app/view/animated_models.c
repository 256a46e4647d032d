#include "app/view/animated_models.h"

#include "base/hash.h"
#include "base/memory.h"
#include "world/components/component.h"

#define LONGEST_STEP 0.5f    // seconds; a view further on than that starts afresh
#define CROUCHED_SHARE 0.85f // of its standing height
#define COYOTE_TICKS 4       // in the air, which a bump does not last
#define SETTLING_SPEED 4.0f  // m/s at which a capsule that has changed its height finds the ground
#define AIM_SECONDS 0.07f
#define FALLING_SECONDS 0.08f
#define RISING_SECONDS 0.35f
#define FARTHEST_RISE 3.0f // metres from its limbs; beyond that it has respawned

typedef struct frame {
    orr_animated_models *animated;
    orr_assets *assets;
    const orr_world *world;
    const orr_view *view;
    const orr_input *own_input;
    float seconds;
} frame;

static void free_list(orr_animated_list *list) {
    orr_array_free(&list->models);
    orr_map_free(&list->by_node);
}

void orr_animated_models_free(orr_animated_models *animated) {
    free_list(&animated->now);
    free_list(&animated->before);
    orr_map_free(&animated->limbs);
    orr_arena_free(&animated->bones);
    orr_ground_probe_free(&animated->probe);
}

static orr_animated_model *model_of(const orr_animated_list *list, orr_node node) {
    uint32_t index = list->models.count ? orr_map_get(&list->by_node, node.id) : ORR_MAP_NONE;
    return index == ORR_MAP_NONE ? NULL : &list->models.items[index];
}

const orr_animated_model *orr_animated_models_find(const orr_animated_models *animated,
                                                   const orr_view_node *node) {
    const orr_animated_model *model = model_of(&animated->now, node->node);
    return model && model->node == node ? model : NULL;
}

orr_drawn_pose orr_animated_model_draw(const orr_animated_model *model, orr_assets *assets,
                                       orr_picture *picture) {
    if (!model->skeleton || orr_posture_is_at_rest(&model->posture))
        return (orr_drawn_pose){0};
    orr_posed_bone posed[ORR_MAX_BONES];
    float morphs[ORR_MAX_MORPHS];
    if (!model->bones)
        orr_posture_pose(&model->posture, model->skeleton, posed);
    bool is_morphed = orr_posture_weigh_morphs(&model->posture, model->skeleton, morphs);
    return orr_assets_pose(assets, model->node->description->form.model,
                           model->bones ? model->bones : posed, is_morphed ? morphs : NULL,
                           picture);
}

// The bone of `parent` that holds `child`, in the frame in which the parent is drawn.
static orr_pose socket_of(const frame *in, orr_animated_model *parent, orr_node child) {
    const orr_attachment *attachment =
        orr_component_get(in->world, child, ORR_COMPONENT_ATTACHMENT);
    uint32_t bone = parent->skeleton && attachment
                        ? orr_skeleton_find_bone(parent->skeleton, attachment->bone)
                        : ORR_SKELETON_NONE;
    if (bone == ORR_SKELETON_NONE)
        return orr_pose_relative(parent->fit, (orr_pose){.rotation = ORR_QUAT_IDENTITY});
    if (!parent->bones) {
        orr_posed_bone *bones =
            ORR_ARENA_NEW(&in->animated->bones, orr_posed_bone, parent->skeleton->bone_count);
        orr_posture_pose(&parent->posture, parent->skeleton, bones);
        parent->bones = bones;
    }
    return orr_posed_bone_pose(&parent->bones[bone], parent->node->description->form.model_scale);
}

static orr_pose hang(const frame *in, const orr_animated_model *model, uint32_t depth) {
    const orr_node_description *description = model->node->description;
    orr_animated_model *parent =
        description->parent.id ? model_of(&in->animated->now, description->parent) : NULL;
    if (!parent || depth == ORR_MAX_DEPTH)
        return orr_pose_mul(model->node->pose, model->fit);
    orr_pose socket =
        orr_pose_mul(hang(in, parent, depth + 1), socket_of(in, parent, model->node->node));
    return orr_pose_mul(orr_pose_mul(socket, description->local_pose), model->fit);
}

static orr_shown_motion motion_of(const frame *in, orr_animated_model *model,
                                  const orr_locomotion *locomotion) {
    const orr_view_node *node = model->node;
    orr_ground_contact *ground = &model->memory.ground;
    float height = orr_form_height(&node->description->form);
    orr_shown_motion motion = {.crouched =
                                   height > 0 && height < CROUCHED_SHARE * locomotion->height};
    if (node->description->parent.id) {
        const orr_carried *carried =
            orr_component_read(in->world, node->node, ORR_COMPONENT_CARRIED);
        motion.seated = carried->seat > 0;
        *ground = (orr_ground_contact){0};
        return motion;
    }
    if (height > 0 && !node->is_static)
        orr_ground_probe_follow(&in->animated->probe, node, height, ground);
    bool is_known = node == in->view->own && node->predicted && node->player &&
                    node->player->controller.kind == ORR_CONTROLLER_CHARACTER;
    motion.airborne = is_known ? in->view->controller.air_ticks > COYOTE_TICKS : ground->airborne;
    motion.velocity =
        orr_quat_unrotate(node->pose.rotation, orr_vec3_sub(node->velocity, ground->velocity));
    return motion;
}

static void aim(const frame *in, orr_animated_model *model, const char *bone) {
    const orr_view_node *node = model->node;
    orr_character_memory *memory = &model->memory;
    orr_look_at wanted =
        *(const orr_look_at *)orr_component_read(in->world, node->node, ORR_COMPONENT_LOOK_AT);
    float share = 1 - expf(-in->seconds / AIM_SECONDS);
    if (node == in->view->own && in->own_input) {
        wanted.yaw = in->own_input->yaw - orr_quat_yaw(node->pose.rotation);
        wanted.pitch = in->own_input->pitch;
        share = 1;
    }
    memory->yaw = remainderf(memory->yaw + remainderf(wanted.yaw - memory->yaw, 2 * ORR_PI) * share,
                             2 * ORR_PI);
    memory->pitch += (wanted.pitch - memory->pitch) * share;
    orr_posture_set_aim(&model->posture, model->skeleton, bone, memory->yaw - memory->gait.twist,
                        memory->pitch);
}

static void move(const frame *in, orr_animated_model *model, const orr_locomotion *locomotion,
                 float weight) {
    orr_gait *gait = &model->memory.gait;
    bool is_limp = model->memory.limp == 1;
    float lift = orr_locomotion_lift(locomotion, &model->node->description->form);
    float most = gait->started ? SETTLING_SPEED * in->seconds : INFINITY;
    model->memory.lift += orr_clamp(lift - model->memory.lift, -most, most);
    if (!gait->started) // so that a crowd does not breathe as one
        gait->clock = (double)(orr_hash_mix(model->node->node.id) % 1000) / 100;
    orr_shown_motion motion = motion_of(in, model, locomotion);
    orr_gait_advance(gait, model->skeleton, &locomotion->desc, &motion, is_limp ? 0 : in->seconds,
                     weight, &model->posture);
    model->fit = (orr_pose){{.y = model->memory.lift},
                            orr_quat_from_axis_angle((orr_vec3){.y = 1}, gait->twist)};
    if (!is_limp && locomotion->desc.aim_bone && *locomotion->desc.aim_bone)
        aim(in, model, locomotion->desc.aim_bone);
}

// Says whether the view has any.
static bool note_limbs(const frame *in, orr_animated_model *model) {
    orr_node limbs[ORR_MAX_LIMBS], parent = model->node->description->parent;
    if (!parent.id || !orr_component_get(in->world, model->node->node, ORR_COMPONENT_CARRIED))
        return false;
    uint32_t count = orr_ragdoll_limbs(in->world, parent, limbs), shown = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = orr_map_get(&in->animated->limbs, limbs[i].id);
        const orr_limb *limb = orr_component_get(in->world, limbs[i], ORR_COMPONENT_LIMB);
        if (index != ORR_MAP_NONE)
            model->memory.limbs[shown++] = (orr_held_bone){
                orr_skeleton_find_bone(model->skeleton, limb->bone), in->view->nodes[index].pose};
    }
    model->memory.limb_count = shown ? shown : model->memory.limb_count;
    return shown;
}

// One that has stood up rises from where its limbs last lay.
static void follow_limbs(const frame *in, orr_animated_model *model, bool is_new) {
    orr_character_memory *memory = &model->memory;
    orr_pose drawn = orr_pose_mul(model->node->pose, model->fit);
    if (note_limbs(in, model))
        memory->limp = is_new ? 1 : orr_min(memory->limp + in->seconds / FALLING_SECONDS, 1);
    else if (memory->limp > 0 &&
             orr_vec3_distance(memory->limbs[0].pose.position, drawn.position) < FARTHEST_RISE)
        memory->limp = orr_max(memory->limp - in->seconds / RISING_SECONDS, 0);
    else
        memory->limp = 0;
    model->posture.limb_weight = memory->limp * memory->limp * (3 - 2 * memory->limp);
    for (uint32_t i = 0; memory->limp > 0 && i < memory->limb_count; i++)
        orr_posture_add_limb(&model->posture, memory->limbs[i].bone,
                             orr_pose_relative(drawn, memory->limbs[i].pose),
                             model->node->description->form.model_scale);
}

static void animate(const frame *in, orr_animated_model *model) {
    orr_node node = model->node->node;
    const orr_animated_model *before = model_of(&in->animated->before, node);
    bool is_new = !before || before->skeleton != model->skeleton;
    if (!is_new)
        model->memory = before->memory;
    orr_moment moment = in->view->moment;
    uint32_t tick_rate = in->view->settings->tick_rate;
    const orr_animation_state *state = orr_component_read(in->world, node, ORR_COMPONENT_ANIMATION);
    orr_animation_state now =
        orr_animation_state_at(model->skeleton, *state, moment.tick, moment.fraction, tick_rate);
    float left = orr_posture_add_animation(&model->posture, model->skeleton, &now);
    const orr_locomotion *locomotion = orr_component_get(in->world, node, ORR_COMPONENT_LOCOMOTION);
    if (locomotion)
        move(in, model, locomotion, left);
    else
        orr_posture_add_clip(&model->posture, ORR_REST_POSE.to, left);
    orr_posture_set_gesture(&model->posture, model->skeleton,
                            orr_component_read(in->world, node, ORR_COMPONENT_GESTURE), moment.tick,
                            moment.fraction, tick_rate);
    follow_limbs(in, model, is_new);
}

static void enlist(const frame *in, uint32_t index) {
    const orr_view_node *node = &in->view->nodes[index];
    const orr_form *form = &node->description->form;
    const orr_drawn_asset *drawn = orr_assets_get(in->assets, form->model);
    const orr_skeleton *skeleton = drawn && drawn->skinned ? &drawn->skinned->skeleton : NULL;
    if (form->invisible && orr_component_get(in->world, node->node, ORR_COMPONENT_LIMB))
        orr_map_set(&in->animated->limbs, node->node.id, index);
    if (!skeleton && !node->description->parent.id)
        return;
    orr_animated_list *list = &in->animated->now;
    orr_map_set(&list->by_node, node->node.id, list->models.count);
    orr_animated_model *model = orr_array_add(&list->models);
    model->node = node;
    model->skeleton = skeleton;
    model->fit.rotation = ORR_QUAT_IDENTITY;
}

// The time is the view's own, so a recording that is paused or slowed shows that too.
static float turn_over(orr_animated_models *animated, const orr_view *view) {
    ORR_SWAP(animated->now, animated->before);
    float seconds = (float)((orr_moment_after(view->moment, animated->moment.tick) -
                             animated->moment.fraction) /
                            view->settings->tick_rate);
    if (view->world_serial != animated->world_serial)
        orr_map_clear(&animated->probe.radii);
    if (view->world_serial != animated->world_serial || fabsf(seconds) > LONGEST_STEP)
        animated->before.models.count = 0;
    animated->now.models.count = 0;
    orr_map_clear(&animated->now.by_node);
    orr_map_clear(&animated->limbs);
    orr_arena_reset(&animated->bones);
    animated->moment = view->moment;
    animated->world_serial = view->world_serial;
    return orr_clamp(seconds, 0, LONGEST_STEP);
}

void orr_animated_models_take(orr_animated_models *animated, orr_assets *assets,
                              const orr_world *world, const orr_view *view,
                              const orr_input *own_input) {
    if (!assets->skinned.count || !view->settings) {
        animated->now.models.count = 0;
        return;
    }
    frame in = {animated, assets, world, view, own_input, turn_over(animated, view)};
    orr_ground_probe_begin(&animated->probe, view, world, assets, in.seconds);
    for (uint32_t i = 0; i < view->node_count; i++)
        enlist(&in, i);
    ORR_EACH (model, &animated->now.models)
        if (model->skeleton)
            animate(&in, model);
    ORR_EACH (model, &animated->now.models)
        model->pose = hang(&in, model, 0);
}
