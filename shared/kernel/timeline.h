// A timeline's place in the frame: after messages and the clock, and before any logic's hooks.
#pragma once

#include "kernel/kernel.h"

// Has `run` called there in every frame, on the main thread. NULL stops that.
void orr_kernel_set_timeline(orr_kernel *kernel, void (*run)(void *context), void *context);

// Has all logic hear an event now. Not for use from within a hook.
void orr_kernel_raise(orr_kernel *kernel, const orr_event *event);
