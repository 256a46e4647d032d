// Runs a world's `client_logic`. The script's own world is the client's local one, whose kernel
// runs its hooks, and it reads the daemon's as that is shown. Nothing here needs a window. Main
// thread only.
#pragma once

#include "elements/elements.h"
#include "kernel/logic.h"
#include "link/link.h"
#include "logic/pointer.h"
#include "logic/shown.h"
#include "script/script.h"
#include "world/components/component.h"

#define ORR_MAX_LOCAL_NODES 4096u

typedef struct orr_client_logic orr_client_logic;

// What it points to must outlive the host.
typedef struct orr_client_logic_desc {
    orr_shown *shown;
    const orr_log *log;         // may be NULL
    orr_script_options options; // a call has 100 ms unless these say otherwise
    orr_elements *elements;     // gets the interface in each frame; may be NULL

    void *context;
    // Appends an asset's bytes, if they have arrived.
    bool (*read_asset)(void *context, orr_asset asset, orr_writer *into);
    // The local world, which must have been given to orr_world_make_local.
    orr_world *(*local_world)(void *context);
    // Hears each new error, fit to show.
    void (*failed)(void *context, const char *message);
    // For a scene that another thread feeds; both may be NULL. `lock` returns false, and takes no
    // lock, if the scene is no longer of the world that is shown.
    bool (*lock)(void *context);
    void (*unlock)(void *context);
    // Once a script has gone. May be NULL.
    void (*stopped)(void *context);
} orr_client_logic_desc;

orr_client_logic *orr_client_logic_create(const orr_client_logic_desc *desc);
void orr_client_logic_destroy(orr_client_logic *logic); // after its kernel; NULL is allowed

// For orr_kernel_add_system.
orr_logic orr_client_logic_hooks(orr_client_logic *logic);

typedef struct orr_client_frame {
    const orr_scene *scene; // that the view is of; it must last until the script is stopped
    orr_input input;
    orr_pose camera;
    float field_of_view;
    orr_pointer pointer;
    orr_triggers triggers;
} orr_client_frame;

// Once a frame, in the kernel's `messages`. It starts the script that the scene names, and starts
// it again when that changes. Returns false while the script or the own body has yet to arrive:
// keep events until then.
bool orr_client_logic_begin_frame(orr_client_logic *logic, const orr_client_frame *frame);

// Gives the script a message or a cue, and ignores any other event.
void orr_client_logic_hear(orr_client_logic *logic, const orr_link_event *event);

// Ends the script, and removes the nodes that it made. For when its world is left.
void orr_client_logic_stop(orr_client_logic *logic);

bool orr_client_logic_is_running(const orr_client_logic *logic);

// What the script has asked of the camera. The second gives each order to turn once.
const orr_camera_settings *orr_client_logic_camera(const orr_client_logic *logic);
bool orr_client_logic_take_turn(orr_client_logic *logic, orr_vec3 *direction);

// Where a local node is, as of this frame and not of the last tick.
typedef struct orr_local_place {
    orr_pose pose;
    orr_node anchor; // unless zero, the pose is relative to this node of the daemon's
    bool held;       // it is relative to the camera
} orr_local_place;

// NULL for a node that the script did not make, or that physics moves.
const orr_local_place *orr_client_logic_place(const orr_client_logic *logic, orr_node node);
