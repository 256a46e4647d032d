// In a large world, each step from a body to its shapes, its contacts or what is near it waits for
// memory. Several bodies take each step together, so that they wait together.
#include "physics/pairs.h"

enum {
    PAIRS_FOLLOWED = 3, // of each body
};

static uint32_t first_fixture(const orr_physics *physics, orr_body body) {
    return physics->records.items[orr_body_index(body)].first_fixture;
}

static void prefetch_pairs(const orr_physics *physics, const orr_body *bodies, uint32_t count) {
    uint32_t links[ORR_PREFETCH_BATCH];
    for (uint32_t i = 0; i < count; i++)
        links[i] = physics->fixtures.items[first_fixture(physics, bodies[i])].first_pair;
    for (uint32_t round = 0; round < PAIRS_FOLLOWED; round++) {
        for (uint32_t i = 0; i < count; i++)
            if (links[i])
                orr_prefetch(&physics->pairs.items[links[i] / 2], sizeof(orr_pair));
        for (uint32_t i = 0; i < count; i++) {
            if (!links[i])
                continue;
            const orr_pair *pair = &physics->pairs.items[links[i] / 2];
            if (!pair->elaborate && pair->contact.bucket)
                orr_prefetch(orr_contact_at(physics->buckets, pair->contact), sizeof(orr_contact));
            orr_prefetch(&physics->fixtures.items[orr_link_other_fixture(physics, links[i])],
                         sizeof(orr_fixture));
            links[i] = pair->next[links[i] % 2];
        }
    }
}

void orr_physics_prefetch_bodies(const orr_physics *physics, const orr_body *bodies,
                                 uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        uint32_t body = orr_body_index(bodies[i]);
        orr_prefetch(&physics->records.items[body], sizeof(orr_body_record));
        orr_prefetch(&physics->rigids.items[body], sizeof(orr_rigid));
        orr_prefetch(&physics->slots.items[body], 1);
    }
    for (uint32_t i = 0; i < count; i++)
        orr_prefetch(&physics->fixtures.items[first_fixture(physics, bodies[i])],
                     sizeof(orr_fixture));
    prefetch_pairs(physics, bodies, count);
}
