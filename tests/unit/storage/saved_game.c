#include "saved_game.h"

#include <uv.h>

static bool populate(void *context, orr_world *world, orr_error *error) {
    (void)error;
    const edition *file = &((game *)context)->file;
    if (file->with_pillar)
        rig_crate(world, "pillar", -9, 0.5f, 0);
    orr_node_set_pose(world, rig_ground(world),
                      (orr_pose){.position.y = -0.5f - file->ground_drop});
    for (int i = 0; i < 3; i++)
        rig_crate(world, NULL, 2.0f * (float)(file->shuffled ? 2 - i : i), 0.5f, 5);
    orr_node_desc desc = {.name = "ball",
                          .form.body.mass = file->ball_mass,
                          .pose.position = {file->ball_shift, 0.5f, -5}};
    rig_add(world, desc, rig_cube(1));
    if (!file->without_shelf) {
        desc = (orr_node_desc){"shelf", .form.body.motion = ORR_MOTION_STATIC,
                               .pose.position = {9, 5, 9}};
        rig_add(world, desc, rig_cube(1));
    }
    orr_node lamp = rig_crate(world, "lamp", 0, 9, 0);
    if (!file->without_rope)
        orr_joint_create(world, "rope", NO_NODE, lamp, &(orr_joint_desc){.frame_a.position.y = 9});
    return orr_property_set(world, NO_NODE, "target", NUMBER(file->target_score));
}

static bool resume(void *context, orr_kernel *kernel, bool *resumed, orr_error *error) {
    orr_saver *saver = ((game *)context)->saver;
    orr_resumption *from = orr_saver_begin_resuming(saver, orr_kernel_world(kernel), error);
    bool done = from && orr_saver_finish_resuming(saver, kernel, from, resumed, error);
    orr_resumption_destroy(from);
    return done;
}

static void init(orr_world *world, void *state, orr_start start) {
    (void)world;
    ((game *)state)->start = start;
}

static void update(orr_world *world, void *state) {
    (void)world;
    ((game *)state)->table.frames++;
}

static bool save(void *state, orr_writer *writer, orr_error *error) {
    const game *self = state;
    orr_write_u64(writer, self->table.favourite.id);
    orr_write_u64(writer, self->table.frames);
    return !self->unsavable || orr_fail(error, "the table holds a function");
}

static bool restore(void *state, const uint8_t *bytes, size_t size, orr_error *error) {
    orr_reader reader = orr_reader_of(bytes, size);
    saved_table *table = &((game *)state)->table;
    table->favourite.id = orr_read_u64(&reader);
    table->frames = orr_read_u64(&reader);
    return !reader.failed || orr_fail(error, "the table is too short");
}

static bool load_script(void *context, orr_world *world, const char *path, orr_logic *logic,
                        orr_error *error) {
    (void)world, (void)path, (void)error;
    *logic = (orr_logic){{.init = init, .update = update}, context, save, .restore = restore};
    return true;
}

static void idle(void *context, const orr_frame *frame) {
    game *self = context;
    if (self->saver)
        self->restore_wanted |= orr_saver_idle(self->saver, self->rig->kernel, frame->now);
}

bool game_load(game *self, edition file) {
    orr_world_settings settings = orr_world_default_settings();
    snprintf(settings.name, sizeof settings.name, "%s", file.name ? file.name : "yard");
    settings.gravity.y -= file.gravity;
    const char *script = test_file("rules.script", file.script ? file.script : "first");
    self->file = file;
    orr_saver_flush(self->saver, self->rig->kernel);
    orr_world_source source = {&settings, &script, 1, self, populate, resume};
    return orr_kernel_load(self->rig->kernel, &source, &self->error);
}

game *game_try(edition file, bool dry_run, orr_error *error) {
    game *self = ORR_NEW(game);
    self->rig = rig_start_with(
        (orr_kernel_desc){.program = {self, .idle = idle},
                          .loaders = &(orr_logic_loader){".script", load_script, self},
                          .loader_count = 1});
    self->world = self->rig->world;
    self->saver = orr_saver_open(&(orr_saver_desc){test_path("data"), &self->rig->log, dry_run},
                                 &self->error);
    if (self->saver && game_load(self, file))
        return self;
    *error = self->error;
    game_stop(self);
    return NULL;
}

game *game_start(edition file) {
    orr_error error;
    game *self = game_try(file, false, &error);
    ck_assert_msg(self, "%s", error.text);
    return self;
}

void game_crash(game *self) {
    orr_saver_close(self->saver);
    rig_stop(self->rig);
    free(self);
}

void game_stop(game *self) {
    if (self->saver)
        orr_saver_flush(self->saver, self->rig->kernel);
    game_crash(self);
}

void game_await_checkpoints(game *self, uint64_t count) {
    for (;; uv_sleep(1)) {
        rig_frame(self->rig, 0);
        orr_saver_stats stats = orr_saver_get_stats(self->saver);
        if (stats.written + stats.failed >= count)
            return;
    }
}

orr_node game_find(const game *self, const char *name) {
    return orr_node_find(self->world, name);
}
