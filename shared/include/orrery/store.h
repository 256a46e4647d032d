// The store: what belongs to a player, keys that all daemons share, and ranked boards. Only the
// daemon has it. Values are JSON text. orrery.h gives the common rules.
#pragma once

#include <orrery/world.h>

#define ORR_MAX_STORE_KEY 255         // bytes, of a key, a board's name or a member
#define ORR_MAX_STORE_SIZE (1u << 20) // of a player's data or a shared value
#define ORR_MAX_STORE_SCORES 1000     // in one answer
#define ORR_MAX_STORE_REQUESTS 10000  // that are waiting for their answers

// A key of the player's data, which is loaded before ORR_EVENT_PLAYER_JOINED and saved by itself.
// A key that is not there reads as NULL, and is not an error. The text is good until the next call.
ORR_API const char *orr_player_store_get(orr_world *world, orr_player player, const char *key);
// NULL removes the key.
ORR_API bool orr_player_store_set(orr_world *world, orr_player player, const char *key,
                                  const char *json);

// Beside each are the fields of the request that it reads.
typedef enum orr_store_verb {
    ORR_STORE_SAVE, // player: answered once the player's data, as it is now, is on disk

    // These answer with the value that the key then has.
    ORR_STORE_GET,  // key
    ORR_STORE_SET,  // key, value
    ORR_STORE_ADD,  // key, number; a missing key counts as 0
    ORR_STORE_SWAP, // key, expected, value: sets the key if it is as expected

    // For these `key` names a board, and the member is `player`, or `member` if that is zero.
    ORR_STORE_SUBMIT,       // member, number, lowest_first: keeps the better score
    ORR_STORE_SET_SCORE,    // member, number
    ORR_STORE_ADD_SCORE,    // member, number
    ORR_STORE_REMOVE_SCORE, // member
    ORR_STORE_RANK,         // member, lowest_first: answers with one score, or none
    ORR_STORE_TOP,          // skip, count, lowest_first
} orr_store_verb;

typedef struct orr_store_request {
    orr_store_verb verb;
    orr_player player;
    const char *key, *member;
    const char *value, *expected; // NULL for a key that is not there
    double number;
    bool lowest_first;
    uint32_t skip, count;
} orr_store_request;

typedef struct orr_score {
    const char *member; // for a player, "subject:…" or "key:…"
    const char *name;   // the player's, or else the member again
    double score;
    uint64_t rank; // from 1, and equal for equal scores; 0 in the answer to a change
} orr_score;

typedef struct orr_store_answer {
    uint64_t request;
    const char *error; // NULL on success
    const char *value;
    bool swapped;
    const orr_score *scores;
    uint32_t score_count;
} orr_store_answer;

// Queues a request and gives its number, without waiting. Requests run in order, and once each.
// While the database is down, those that write wait for it, and the others fail.
ORR_API uint64_t orr_store_ask(orr_world *world, const orr_store_request *request);

// The answers of this frame, to all logic, from index 0 until NULL. Read them in `update`.
ORR_API const orr_store_answer *orr_store_answer_at(const orr_world *world, size_t index);
