#include "behaviour.h"

#include "base/clock.h"
#include "base/heading.h"

#define THROTTLE_GAIN 0.3f  // a second
#define AIM_HALF_LIFE 0.12f // seconds; it trails a runner, as a person does
#define STUCK_TIME (600 * ORR_MILLISECOND)
#define JUMP_TIME (100 * ORR_MILLISECOND)

orr_steering orr_steering_make(orr_behaviour behaviour, orr_vec3 spot, float speed, uint64_t seed,
                               orr_time now) {
    orr_steering steering = {
        behaviour, spot, speed, {seed}, .throttle = 0.7f, .last_steered = now, .last_moving = now};
    steering.yaw = orr_random_between(&steering.random, -ORR_PI, ORR_PI);
    return steering;
}

static orr_input wander(orr_steering *steering, orr_vec3 velocity, orr_time now) {
    if (now >= steering->next_choice) {
        steering->turning = orr_random_between(&steering->random, -0.6f, 0.6f);
        steering->next_choice =
            now + orr_time_from_seconds(orr_random_between(&steering->random, 1, 4));
    }
    float elapsed = (float)orr_time_to_seconds(now - steering->last_steered);
    steering->yaw += steering->turning * elapsed;

    velocity.y = 0;
    float speed = orr_vec3_length(velocity);

    // Summing the shortfall makes up for obstacles, whatever the controller's top speed.
    float shortfall = 1 - speed / steering->speed;
    steering->throttle =
        orr_clamp(steering->throttle + THROTTLE_GAIN * shortfall * elapsed, 0.05f, 2);
    if (speed > steering->speed / 3) {
        steering->last_moving = now;
    } else if (now - steering->last_moving > STUCK_TIME) {
        steering->yaw += ORR_PI + orr_random_between(&steering->random, -1, 1);
        steering->last_moving = now;
        steering->jump_until = now + JUMP_TIME;
    }
    steering->yaw = remainderf(steering->yaw, 2 * ORR_PI);
    return (orr_input){.forward = orr_min(steering->throttle, 1),
                       .yaw = steering->yaw,
                       .actions = now < steering->jump_until ? ORR_ACTION_JUMP : 0};
}

// It goes on walking the way that it was.
static orr_input aim_along(orr_steering *steering, orr_input walk, orr_vec3 way, orr_time now) {
    float share =
        1 - exp2f(-(float)orr_time_to_seconds(now - steering->last_steered) / AIM_HALF_LIFE);
    steering->aim_yaw += share * remainderf(orr_yaw_toward(way) - steering->aim_yaw, 2 * ORR_PI);
    steering->aim_yaw = remainderf(steering->aim_yaw, 2 * ORR_PI);
    steering->aim_pitch += share * (orr_pitch_toward(way) - steering->aim_pitch);
    float turn = walk.yaw - steering->aim_yaw;
    return (orr_input){-walk.forward * sinf(turn), walk.forward * cosf(turn), steering->aim_yaw,
                       steering->aim_pitch, walk.actions};
}

orr_input orr_steering_choose(orr_steering *steering, orr_vec3 position, orr_vec3 velocity,
                              const orr_vec3 *prey, orr_time now) {
    orr_input input = {.yaw = steering->yaw};
    if (steering->behaviour == ORR_BEHAVIOUR_WANDER) {
        input = wander(steering, velocity, now);
    } else if (steering->behaviour == ORR_BEHAVIOUR_HUNT) {
        input = wander(steering, velocity, now);
        input = prey ? aim_along(steering, input, orr_vec3_sub(*prey, position), now) : input;
    } else if (steering->behaviour == ORR_BEHAVIOUR_CROWD) {
        steering->yaw = orr_atan2(position.x - steering->spot.x, position.z - steering->spot.z);
        input = (orr_input){.forward = 1, .yaw = steering->yaw};
    }
    steering->last_steered = now;
    return input;
}
