#include "base/task.h"

#include <assert.h>
#include <uv.h>

#include "base/memory.h"
#include "base/profiler.h"
#include "base/text.h"

struct orr_task {
    uv_thread_t thread;
    uv_mutex_t mutex;
    uv_cond_t changed;
    void (*run)(void *context); // NULL while idle
    void *context;
    bool stopping;
    orr_profiler *profiler;
    char name[32];
};

static void serve(void *argument) {
    orr_task *task = argument;
    orr_profiler_attach(task->profiler, task->name);
    uv_mutex_lock(&task->mutex);
    while (task->run || !task->stopping) {
        if (!task->run) {
            uv_cond_wait(&task->changed, &task->mutex);
            continue;
        }
        uv_mutex_unlock(&task->mutex);
        task->run(task->context);
        uv_mutex_lock(&task->mutex);
        task->run = NULL;
        uv_cond_signal(&task->changed);
    }
    uv_mutex_unlock(&task->mutex);
}

orr_task *orr_task_create(const char *name) {
    orr_task *task = ORR_NEW(orr_task);
    task->profiler = orr_profiler_current();
    orr_text_copy(task->name, sizeof task->name, name);
    if (uv_mutex_init(&task->mutex) || uv_cond_init(&task->changed) ||
        uv_thread_create(&task->thread, serve, task)) {
        fprintf(stderr, "cannot start the thread \"%s\"\n", name);
        abort();
    }
    return task;
}

void orr_task_destroy(orr_task *task) {
    if (!task)
        return;
    uv_mutex_lock(&task->mutex);
    task->stopping = true;
    uv_cond_signal(&task->changed);
    uv_mutex_unlock(&task->mutex);
    uv_thread_join(&task->thread);
    uv_cond_destroy(&task->changed);
    uv_mutex_destroy(&task->mutex);
    free(task);
}

void orr_task_start(orr_task *task, void (*run)(void *context), void *context) {
    uv_mutex_lock(&task->mutex);
    assert(!task->run);
    task->run = run;
    task->context = context;
    uv_cond_signal(&task->changed);
    uv_mutex_unlock(&task->mutex);
}

bool orr_task_busy(orr_task *task) {
    uv_mutex_lock(&task->mutex);
    bool busy = task->run;
    uv_mutex_unlock(&task->mutex);
    return busy;
}

void orr_task_join(orr_task *task) {
    uv_mutex_lock(&task->mutex);
    while (task->run)
        uv_cond_wait(&task->changed, &task->mutex);
    uv_mutex_unlock(&task->mutex);
}
