#include "rig/orbit.h"

#include "base/clock.h"
#include "base/heading.h"
#include "base/math.h"

#define RADIUS 5.0
#define MUZZLE ((orr_vec3){0, 3, 0})

static double tick_seconds(const rig *self) {
    return 1.0 / orr_world_get_settings(self->world)->tick_rate;
}

// The circle stands upright and faces the muzzle, so none of the motion is along the line of fire.
static orr_vec3 position_at(const rig *self, orr_moment moment) {
    const rig_orbit *orbit = self->context;
    double angle =
        orr_moment_after(moment, orbit->first_tick) * tick_seconds(self) * RIG_ORBIT_SPEED / RADIUS;
    return (orr_vec3){(float)(RADIUS * cos(angle)), (float)(7 + RADIUS * sin(angle)), -15};
}

static void judge_shots(rig *self) {
    rig_orbit *orbit = self->context;
    for (orr_player player = {0}; (player = orr_player_next(self->world, player)).id;) {
        if (!orr_player_pressed(self->world, player, "fire"))
            continue;
        orr_cast cast = {.origin = MUZZLE,
                         .direction = orr_player_aim(self->world, player),
                         .distance = 50,
                         .seen_by = orbit->compensates ? player : (orr_player){0}};
        orr_hit hit;
        orbit->hits += orr_world_cast(self->world, &cast, &hit) && hit.node.id == orbit->ball.id;
    }
}

static void before_step(rig *self) {
    const rig_orbit *orbit = self->context;
    if (orbit->shoots)
        judge_shots(self);
    orr_vec3 next = position_at(self, (orr_moment){orr_world_tick(self->world) + 1, 0});
    orr_vec3 step = orr_vec3_sub(next, orr_node_pose(self->world, orbit->ball).position);
    orr_body_set_velocity(self->world, orbit->ball,
                          orr_vec3_scale(step, (float)(1 / tick_seconds(self))));
}

void rig_orbit_start(rig_orbit *orbit, rig *self) {
    self->context = orbit;
    self->before_step = before_step;
    orbit->first_tick = orr_world_tick(self->world);
    orr_shape_desc sphere = {.kind = ORR_SHAPE_SPHERE, .radius = 0.25f};
    orr_node_desc ball = {
        .form = {.shapes = &sphere, .shape_count = 1, .body.gravity_scale = ORR_SET(0)},
        .pose.position = position_at(self, (orr_moment){orbit->first_tick, 0})};
    orbit->ball = orr_node_create(self->world, &ball);
}

// A tap that is over before the next tick, so the link has to remember it.
static void shoot(rig_player *player, orr_vec3 target) {
    orr_vec3 aim = orr_vec3_sub(target, MUZZLE);
    orr_input input = {.yaw = orr_yaw_toward(aim),
                       .pitch = orr_pitch_toward(aim),
                       .actions = orr_link_action(player->link, "fire")};
    orr_link_set_input(player->link, input);
    orr_link_set_input(player->link, (orr_input){0});
}

static double ticks_between(orr_moment earlier, orr_moment later) {
    return orr_moment_after(later, earlier.tick) - earlier.fraction;
}

static void measure(const rig *self, orr_moment shown, orr_vec3 drawn) {
    rig_orbit *orbit = self->context;
    orr_moment now = {
        orr_world_tick(self->world),
        (float)(orr_time_to_seconds(self->now - self->last_frame) / tick_seconds(self))};
    orr_distribution_add(&orbit->path_error, orr_vec3_distance(drawn, position_at(self, shown)));
    orr_distribution_add(&orbit->now_error, orr_vec3_distance(drawn, position_at(self, now)));
    orbit->delay_sum += 1000 * ticks_between(shown, now) * tick_seconds(self);
    if (orbit->path_error.count == 1)
        return;

    double step = orr_vec3_distance(drawn, orbit->last_position);
    double even = RIG_ORBIT_SPEED * orr_time_to_seconds(self->now - orbit->last_look);
    orr_distribution_add(&orbit->step_error, fabs(step / even - 1));
    orbit->frozen_frames += step < 0.05 * even;
    orbit->backward_moments += ticks_between(orbit->last_moment, shown) < 0;
}

static void look(rig_player *player) {
    rig *self = player->rig;
    rig_orbit *orbit = self->context;
    const orr_view_node *ball = rig_seen(player, orbit->ball);
    if (!ball || !self->host)
        return;
    measure(self, player->view->moment, ball->pose.position);
    orbit->last_look = self->now;
    orbit->last_position = ball->pose.position;
    orbit->last_moment = player->view->moment;

    if (orbit->shoots && self->now >= orbit->next_shot) {
        orbit->next_shot = self->now + 193 * ORR_MILLISECOND;
        orbit->shots++;
        shoot(player, ball->pose.position);
    }
}

void rig_orbit_watch(rig_player *player) {
    player->look = look;
}

double rig_orbit_mean_delay_ms(const rig_orbit *orbit) {
    return orbit->delay_sum / (double)orbit->path_error.count;
}

void rig_orbit_forget_measures(rig_orbit *orbit) {
    *orbit = (rig_orbit){.ball = orbit->ball,
                         .first_tick = orbit->first_tick,
                         .shoots = orbit->shoots,
                         .compensates = orbit->compensates};
}
