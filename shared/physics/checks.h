// What a body's description and state must be for the world to accept them.
#pragma once

#include "base/error.h"
#include "physics/physics.h"

// Fails with "`what` must be from `low` to `high`".
bool orr_check_range(const char *what, float value, float low, float high, orr_error *error);
bool orr_check_pose(orr_pose pose, orr_error *error);
bool orr_check_velocities(orr_vec3 velocity, orr_vec3 angular_velocity, orr_error *error);
bool orr_check_body_desc(const orr_body_desc *desc, orr_error *error);
bool orr_check_body(const orr_physics *physics, orr_body body, orr_error *error);
