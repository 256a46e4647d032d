// One client's view of the world, and the stages of its turn. A turn runs on any one worker and
// writes only to its viewer and to that worker's scratch.
//
// The view is a map from nodes to slots. The bodies in it that stir, or of which the client may not
// have the last word, are also watched; the rest cost nothing.
#pragma once

#include "replication/budget.h"
#include "replication/catalogue.h"
#include "replication/replicator.h"

#define ORR_NO_NODE UINT32_MAX
#define ORR_FAR_LOOK_TURNS 3 // a thrifty daemon looks for far bodies once in so many

typedef enum orr_watch_stage {
    ORR_WATCH_NEW,      // the client has been sent nothing for this slot
    ORR_WATCH_ENTERING, // no entry is known to have arrived
    ORR_WATCH_KNOWN,
    ORR_WATCH_LEAVING,
    ORR_WATCH_LANDMARK, // only to see whether it leaves
} orr_watch_stage;

typedef struct orr_watch {
    uint32_t index; // the node's
    uint16_t slot;
    uint16_t revision;
    uint8_t stage;       // an orr_watch_stage
    bool in_flight : 1;  // `sequence` has not been settled
    bool unsent : 1;     // there is news, whatever `version` says
    bool introduced : 1; // `entry_sequence` has not been settled
    bool was_resting : 1;
    uint8_t skips;      // turns for which it need not be looked at
    uint8_t next_skips; // to take once it has been sent
    uint16_t current;   // the low bits of the last tick at which it was known to have no news
    float priority;
    orr_run_tick version;    // when the listing that was last sent had changed
    uint32_t sequence;       // of the last datagram that spoke of it
    uint32_t entry_sequence; // of the oldest entry that may yet arrive
} orr_watch;

// A sleeping neighbour whose precise state has been sent.
typedef struct orr_sleeper {
    uint32_t index;
    orr_run_tick version;
    uint32_t sequence;
    bool delivered;
} orr_sleeper;

struct orr_viewer {
    orr_viewer_desc desc;
    uint32_t place; // among the replicator's viewers
    orr_snapshot_ack ack;
    orr_input_report input;
    orr_encoder *encoder;
    orr_run_tick last_turn, last_look;
    uint32_t turns_to_look; // until a thrifty daemon next looks beyond what is near
    uint32_t turns_to_audit;

    bool surveyed;
    orr_vec3 centre;           // of the interest area: where the viewpoint was at the last survey
    uint32_t rights;           // the player's revision then
    orr_map slots;             // from a node's index to an orr_tenancy
    ORR_ARRAY(uint64_t) taken; // a bit for each slot
    ORR_ARRAY(orr_watch) watches;
    ORR_ARRAY(orr_sleeper) sleepers;

    uint64_t upload_id; // of the large description that is being sent
    float state_size;   // bytes that one has taken lately
    orr_budget budget;
};

#define ORR_RANKS 512

// A watched body with something to send.
typedef struct orr_candidate {
    uint32_t watch;
    uint32_t rank; // falls as the priority rises; those that are due have the lower half
} orr_candidate;

typedef struct orr_outgoing {
    void *user;
    uint32_t start, size; // in the scratch's bytes
} orr_outgoing;

typedef struct orr_crossing {
    void *user;
    uint32_t index;
    bool entered;
} orr_crossing;

// One worker's.
typedef struct orr_scratch {
    _Alignas(ORR_CACHE_LINE) uint32_t worker;
    uint32_t stamp;
    // By node index: `stamp` plus the place of its watch in this turn, or else less than `stamp`.
    ORR_ARRAY(uint32_t) stamps;
    ORR_ARRAY(uint32_t) noticed;  // node indices, to be considered
    ORR_ARRAY(orr_spots) swept;   // columns, to be searched
    ORR_ARRAY(uint32_t) awake;    // the watches that this turn does not skip
    ORR_ARRAY(uint32_t) finished; // those that need no more watching
    ORR_ARRAY(orr_candidate) candidates, ranked;
    ORR_ARRAY(uint64_t) chosen;   // a bit for each slot; all clear between datagrams
    ORR_ARRAY(uint32_t) watch_of; // by slot, for the chosen
    ORR_ARRAY(uint16_t) left;
    ORR_ARRAY(orr_entry) entries;
    ORR_ARRAY(orr_record) states;

    ORR_ARRAY(uint8_t) bytes;
    ORR_ARRAY(orr_outgoing) outgoing;
    ORR_ARRAY(orr_crossing) crossings;
    orr_replicator_stats stats;
    orr_staleness staleness;
} orr_scratch;

// What all the turns of one tick share.
typedef struct orr_round {
    const orr_replicator_desc *desc;
    const orr_front *front;
    const orr_catalogue *catalogue;
    uint32_t ample_records; // up to so many, a turn also sends what is not due yet
    uint32_t most_records;
    float turn_rate;     // a second
    uint32_t turn_ticks; // at most, until a viewer's next turn is due
    float near_radius;   // with a margin
    float far_interval;
    bool thrifty; // clients are many, so far bodies are left alone between their turns
    bool brief;   // and busy enough to spend bytes on saving time
} orr_round;

typedef struct orr_turn {
    const orr_round *round;
    orr_viewer *viewer;
    orr_scratch *scratch;
    const orr_front_player *player;
    uint32_t own; // the index of the player's node, or ORR_NO_NODE
    orr_progress progress;

    orr_slot own_slot;
    uint32_t due_count; // of the candidates
    const orr_description *upload;
} orr_turn;

// A slot, and the revision of its body that the client is known to have, or zero.
typedef struct orr_tenancy {
    uint16_t slot, revision;
} orr_tenancy;

// The packed tenancy of a landmark, which has no slot, and a revision that no body has.
#define ORR_LANDMARK (UINT32_C(1) << 31)

// False if the node is not in the view.
bool orr_viewer_find(const orr_viewer *viewer, uint32_t index, orr_tenancy *tenancy);

// interest.c: starts watching the bodies that have come into view or have stirred.
void orr_turn_look_around(orr_turn *turn);
// interest.c: whether a body belongs in the view. One that is there already may stray further.
bool orr_turn_wants(const orr_turn *turn, uint32_t index, bool in_view);
// interest.c: records that the client has a watched body's revision.
void orr_viewer_confirm(orr_viewer *viewer, const orr_watch *watch);
// interest.c: puts a node that has no slot in the view or out of it, and starts its watch afresh.
// The second frees its slot first. They return whether it needs watching.
bool orr_turn_admit(orr_turn *turn, orr_watch *watch, bool in_view);
bool orr_turn_release(orr_turn *turn, orr_watch *watch);

// audit.c: measures staleness, between looking around and the review.
void orr_turn_audit(const orr_turn *turn);

// review.c: moves each watch on by what was acknowledged, and lists the candidates.
void orr_turn_review(orr_turn *turn);
// review.c: drops the finished watches, which renumbers the others.
void orr_turn_retire(orr_turn *turn);

// precise.c: adds the states that prediction needs, in about `bytes`. Gives their likely size.
float orr_turn_add_precise(orr_turn *turn, orr_lead *lead, float bytes);

// dispatch.c: writes the most urgent candidates into the scratch's datagrams.
void orr_turn_dispatch(orr_turn *turn);
