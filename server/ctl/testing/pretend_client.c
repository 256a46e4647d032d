#include "pretend_client.h"

#include "base/heading.h"
#include "base/math.h"
#include "world/copies.h"
#include "world/outbox.h"

#define FIELD_OF_VIEW 1.0f

static void measured(void *context, orr_measure measure, double value) {
    orr_pretend_client *client = context;
    if (measure == ORR_MEASURE_CORRECTION_M)
        client->correction = ORR_MAX(client->correction, value);
}

static const orr_geometry *find_geometry(void *context, orr_asset asset) {
    const orr_asset_data *data = orr_world_asset(((orr_pretend_client *)context)->server, asset);
    return data ? data->geometry : NULL;
}

static bool read_asset(void *context, orr_asset asset, orr_writer *into) {
    size_t size;
    const uint8_t *bytes = orr_link_asset(((orr_pretend_client *)context)->link, asset, &size);
    if (bytes)
        orr_write_raw(into, bytes, size);
    return bytes;
}

static orr_world *local_world(void *context) {
    const orr_pretend_client *client = context;
    orr_world *world = orr_kernel_world(client->kernel);
    orr_world_copy_settings(world, client->view->settings);
    return world;
}

static void send_if_message(void *link, const orr_notice *notice) {
    orr_arena arena = {0};
    orr_message message = orr_notice_read(notice, &arena);
    if (message.type == ORR_MESSAGE_MESSAGE)
        orr_link_send_message(link, message.property.name, message.property.value, NULL);
    orr_arena_free(&arena);
}

static void output(void *context, const orr_frame *frame) {
    (void)frame;
    const orr_pretend_client *client = context;
    orr_world_drain_notices(orr_kernel_world(client->kernel), send_if_message, client->link);
}

// The script has put it in the log already, which is the server's.
static void ignore_failure(void *context, const char *message) {
    (void)context, (void)message;
}

bool orr_pretend_client_start(orr_pretend_client *client, orr_link_desc desc,
                              const orr_world *server, orr_time now, orr_error *error) {
    const orr_log *log = orr_world_log(server);
    client->server = server;
    client->shown = (orr_shown){find_geometry, .context = client};
    client->kernel = orr_kernel_create(
        &(orr_kernel_desc){.program = {client, .output = output}, .log = log}, error);
    if (!client->kernel)
        return false;
    orr_world_make_local(orr_kernel_world(client->kernel));
    client->logic = orr_client_logic_create(&(orr_client_logic_desc){
        .shown = &client->shown,
        .elements = &client->elements,
        .log = log,
        .context = client,
        .read_asset = read_asset,
        .local_world = local_world,
        .failed = ignore_failure,
    });
    orr_logic hooks = orr_client_logic_hooks(client->logic);
    orr_kernel_add_system(client->kernel, &hooks);

    desc.draws = desc.predicts = true;
    desc.measured = measured;
    desc.context = client;
    client->link = orr_link_create(&desc, now, error);
    return client->link;
}

void orr_pretend_client_stop(orr_pretend_client *client) {
    orr_kernel_destroy(client->kernel);
    orr_client_logic_destroy(client->logic);
    orr_shown_free(&client->shown);
    orr_link_destroy(client->link);
    *client = (orr_pretend_client){.player = client->player, .correction = client->correction};
}

// Its camera is at the middle of its body, and looks along its aim.
static orr_client_frame frame_of(const orr_pretend_client *client) {
    orr_quat turn = orr_quat_from_heading(client->input.yaw, client->input.pitch);
    orr_vec3 position = client->view->own ? client->view->own->pose.position : (orr_vec3){0};
    return (orr_client_frame){orr_link_scene(client->link),
                              client->input,
                              {position, turn},
                              .field_of_view = FIELD_OF_VIEW};
}

void orr_pretend_client_frame(orr_pretend_client *client, orr_time now,
                              orr_pretend_listener *listener, void *context) {
    orr_link_status status = orr_link_get_status(client->link);
    client->player = status.player;
    client->view = orr_link_view(client->link, now);
    orr_shown_take(&client->shown, client->view);
    if (client->world_count != orr_link_world_count(client->link))
        orr_client_logic_stop(client->logic);
    client->world_count = orr_link_world_count(client->link);
    if (status.state == ORR_LINK_JOINING || !client->view->settings)
        return;
    orr_client_frame frame = frame_of(client);
    bool is_ready = orr_client_logic_begin_frame(client->logic, &frame);
    for (orr_link_event event; is_ready && orr_link_next_event(client->link, &event);) {
        orr_client_logic_hear(client->logic, &event);
        listener(context, client, &event);
    }
    client->is_ready = is_ready;
    orr_kernel_frame(client->kernel, now);
}
