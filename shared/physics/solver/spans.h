// Divides the step's contacts into spans: by colour, then by the thread's share, then by size.
#pragma once

#include "physics/solver/solver.h"

enum {
    ORR_BODIES_A_GRAIN = 64 // in the loops over the awake bodies, whose shares the spans follow
};

void orr_solver_list_spans(orr_solver *solver);

// The spans of one share of one colour in use run from here to where the next share's begin.
static inline const orr_solver_span *orr_solver_spans_of(const orr_solver *solver, uint32_t color,
                                                         uint32_t share) {
    return solver->spans.items + solver->share_starts.items[color * solver->shares + share];
}
