#include "kernel/timeline.h"

#include "kernel/state.h"

void orr_kernel_set_timeline(orr_kernel *kernel, void (*run)(void *context), void *context) {
    kernel->run_timeline = run;
    kernel->timeline = context;
}

void orr_kernel_raise(orr_kernel *kernel, const orr_event *event) {
    orr_listener *listener = orr_hooks_listener(kernel);
    if (listener)
        listener(kernel, event);
}
