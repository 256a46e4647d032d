// The solver's vector code, written once. A file that defines LANES and includes this gets a copy
// of that width, and makes a table of it with KERNEL_TABLE.
#pragma once

#include "physics/solver/body_kernel.h"
#include "physics/solver/contact_prepare.h"
#include "physics/solver/contact_solve.h"

#define RUN_VARIANT(on_batch, points, grounded)                                                    \
    for (uint32_t index = begin; index < end; index++) {                                           \
        batch each = batch_at(solver, span, (variant){points, grounded}, index);                   \
        on_batch(&each);                                                                           \
    }

#define RUN_SIZE(on_batch, points)                                                                 \
    case points:                                                                                   \
        if (span->grounded)                                                                        \
            RUN_VARIANT(on_batch, points, true)                                                    \
        else                                                                                       \
            RUN_VARIANT(on_batch, points, false)                                                   \
        break;

// Defines a pass, with a copy of `on_batch` for each variant.
#define DEFINE_PASS(name, on_batch)                                                                \
    static void name(const orr_solver *solver, const orr_solver_span *span, uint32_t begin,        \
                     uint32_t end) {                                                               \
        switch (span->points) {                                                                    \
            RUN_SIZE(on_batch, 1)                                                                  \
            RUN_SIZE(on_batch, 2)                                                                  \
            RUN_SIZE(on_batch, 4)                                                                  \
        }                                                                                          \
    }

DEFINE_PASS(prepare_contacts, prepare_batch)
DEFINE_PASS(push_contacts, push_batch)
DEFINE_PASS(relax_contacts, relax_batch)
DEFINE_PASS(bounce_contacts, bounce_batch)
DEFINE_PASS(store_contacts, store_batch)

static orr_batch_sizes batch_sizes(uint32_t points) {
    return sizes_of((int)points);
}

#define KERNEL_TABLE(simd)                                                                         \
    {                                                                                              \
        simd, LANES, start_bodies, finish_bodies, batch_sizes,                                     \
            {prepare_contacts, push_contacts, relax_contacts, bounce_contacts, store_contacts},    \
    }
