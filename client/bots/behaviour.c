#include "behaviour.h"

#include "base/clock.h"
#include "base/math.h"

#define THROTTLE_GAIN 0.3f // a second
#define STUCK_TIME (600 * ORR_MILLISECOND)
#define JUMP_TIME (100 * ORR_MILLISECOND)

orr_driver orr_driver_make(orr_behaviour behaviour, orr_vec3 spot, float speed, uint64_t seed,
                           orr_time now) {
    orr_driver driver = {
        behaviour, spot, speed, {seed}, .throttle = 0.7f, .last_steered = now, .last_moving = now};
    driver.yaw = orr_random_between(&driver.random, -ORR_PI, ORR_PI);
    return driver;
}

static orr_input wander(orr_driver *driver, orr_vec3 velocity, orr_time now) {
    if (now >= driver->next_choice) {
        driver->turning = orr_random_between(&driver->random, -0.6f, 0.6f);
        driver->next_choice =
            now + orr_time_from_seconds(orr_random_between(&driver->random, 1, 4));
    }
    float elapsed = (float)orr_time_to_seconds(now - driver->last_steered);
    driver->yaw += driver->turning * elapsed;

    velocity.y = 0;
    float speed = orr_vec3_length(velocity);

    // Summing the shortfall makes up for obstacles, whatever the controller's top speed.
    float shortfall = 1 - speed / driver->speed;
    driver->throttle = orr_clamp(driver->throttle + THROTTLE_GAIN * shortfall * elapsed, 0.05f, 2);
    if (speed > driver->speed / 3) {
        driver->last_moving = now;
    } else if (now - driver->last_moving > STUCK_TIME) {
        driver->yaw += ORR_PI + orr_random_between(&driver->random, -1, 1);
        driver->last_moving = now;
        driver->jump_until = now + JUMP_TIME;
    }
    driver->yaw = remainderf(driver->yaw, 2 * ORR_PI);
    return (orr_input){.forward = orr_min(driver->throttle, 1),
                       .yaw = driver->yaw,
                       .actions = now < driver->jump_until ? ORR_ACTION_JUMP : 0};
}

orr_input orr_driver_steer(orr_driver *driver, orr_vec3 position, orr_vec3 velocity, orr_time now) {
    orr_input input = {.yaw = driver->yaw};
    if (driver->behaviour == ORR_BEHAVIOUR_WANDER) {
        input = wander(driver, velocity, now);
    } else if (driver->behaviour == ORR_BEHAVIOUR_CROWD) {
        driver->yaw = orr_atan2(position.x - driver->spot.x, position.z - driver->spot.z);
        input = (orr_input){.forward = 1, .yaw = driver->yaw};
    }
    driver->last_steered = now;
    return input;
}
