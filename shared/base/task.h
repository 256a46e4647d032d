// A thread that runs one function at a time beside its owner, who alone calls these.
#pragma once

#include <stdbool.h>

typedef struct orr_task orr_task;

// The thread attaches, as `name`, to the caller's profiler.
orr_task *orr_task_create(const char *name);
// Waits for the function that is running, if any. NULL is allowed.
void orr_task_destroy(orr_task *task);

// The task must not be busy.
void orr_task_start(orr_task *task, void (*run)(void *context), void *context);
// Once this is false, the owner sees all that the function wrote.
bool orr_task_busy(orr_task *task);
// Waits until the task is not busy.
void orr_task_join(orr_task *task);
