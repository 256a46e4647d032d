#include "net/simulator.h"

#include "base/memory.h"
#include "net/carrier.h"

#include <string.h>

#define USUAL_QUEUE (250 * ORR_MILLISECOND)
#define SHORTEST_REORDERING (10 * ORR_MILLISECOND)
#define LONGEST_REORDERING (50 * ORR_MILLISECOND)
// Beyond this many, datagrams are dropped as by a full socket buffer.
#define MAX_DELAYED 4096

bool orr_link_conditions_are_perfect(const orr_link_conditions *conditions) {
    return conditions->latency <= 0 && conditions->jitter <= 0 && conditions->loss_percent <= 0 &&
           conditions->duplicate_percent <= 0 && conditions->reorder_percent <= 0 &&
           conditions->bandwidth_kbit == 0;
}

void orr_simulator_init(orr_simulator *simulator, const orr_link_conditions *conditions,
                        uint32_t stream) {
    *simulator = (orr_simulator){
        .conditions = *conditions,
        .random = {conditions->seed * 2 + stream},
    };
}

static void free_list(orr_delayed *delayed) {
    while (delayed) {
        orr_delayed *next = delayed->next;
        free(delayed);
        delayed = next;
    }
}

void orr_simulator_free(orr_simulator *simulator) {
    free_list(simulator->first);
    free_list(simulator->spare);
}

static bool happens(orr_simulator *simulator, float probability) {
    return orr_random_unit(&simulator->random) < probability;
}

static orr_time up_to(orr_simulator *simulator, orr_time limit) {
    return (orr_time)((double)orr_random_unit(&simulator->random) * (double)limit);
}

// Gilbert's two-state model. A run of losses ends with probability 1/burst, and runs begin just
// often enough for the mean loss to be the one asked for.
static bool is_lost(orr_simulator *simulator) {
    float loss = simulator->conditions.loss_percent / 100;
    float burst = simulator->conditions.loss_burst;
    if (loss > 0 && loss < 1 && burst * (1 - loss) > 1)
        loss = simulator->lost_previous ? 1 - 1 / burst : loss / (burst * (1 - loss));
    simulator->lost_previous = happens(simulator, loss);
    return simulator->lost_previous;
}

static bool pass_bottleneck(orr_simulator *simulator, size_t size, orr_time *time) {
    orr_time kbit = simulator->conditions.bandwidth_kbit;
    if (kbit == 0)
        return true;
    orr_time start = simulator->wire_free_at > *time ? simulator->wire_free_at : *time;
    orr_time queue = simulator->conditions.queue;
    if (start - *time > (queue ? queue : USUAL_QUEUE))
        return false;
    orr_time bits = 8 * (orr_time)(size + ORR_UDP_HEADER_SIZE);
    *time = simulator->wire_free_at = start + bits * ORR_MILLISECOND / kbit;
    return true;
}

static orr_time arrival(orr_simulator *simulator, orr_time departure) {
    const orr_link_conditions *conditions = &simulator->conditions;
    orr_time trip =
        (conditions->latency - conditions->jitter) / 2 + up_to(simulator, conditions->jitter);
    orr_time due = departure + (trip > 0 ? trip : 0);
    if (due < simulator->last_due)
        due = simulator->last_due;
    if (happens(simulator, conditions->reorder_percent / 100))
        return due + SHORTEST_REORDERING +
               up_to(simulator, LONGEST_REORDERING - SHORTEST_REORDERING);
    simulator->last_due = due;
    return due;
}

static void enqueue(orr_simulator *simulator, const uint8_t *data, size_t size, orr_time due) {
    if (simulator->count == MAX_DELAYED || size > ORR_SIMULATOR_MAX_SIZE)
        return;
    orr_delayed *delayed = simulator->spare;
    if (delayed)
        simulator->spare = delayed->next;
    else
        delayed = ORR_NEW(orr_delayed);
    delayed->due = due;
    delayed->size = size;
    memcpy(delayed->bytes, data, size);

    bool is_latest = simulator->first && simulator->last->due <= due;
    orr_delayed **link = is_latest ? &simulator->last->next : &simulator->first;
    while (*link && (*link)->due <= due)
        link = &(*link)->next;
    delayed->next = *link;
    *link = delayed;
    if (!delayed->next)
        simulator->last = delayed;
    simulator->count++;
}

void orr_simulator_push(orr_simulator *simulator, const uint8_t *data, size_t size, orr_time now) {
    orr_time departure = now;
    if (!pass_bottleneck(simulator, size, &departure) || is_lost(simulator))
        return;
    enqueue(simulator, data, size, arrival(simulator, departure));
    if (happens(simulator, simulator->conditions.duplicate_percent / 100))
        enqueue(simulator, data, size, arrival(simulator, departure));
}

const orr_delayed *orr_simulator_pop(orr_simulator *simulator, orr_time now) {
    orr_delayed *delayed = simulator->first;
    if (!delayed || delayed->due > now)
        return NULL;
    simulator->first = delayed->next;
    simulator->count--;
    delayed->next = simulator->spare;
    simulator->spare = delayed;
    return delayed;
}
