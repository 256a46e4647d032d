// Waiting for another thread without sleeping, when the wait should be over in microseconds.
#pragma once

#include <sched.h>

// Waits a moment; after many in a row, lets a thread that we may be waiting for have the core.
static inline void orr_spin(unsigned *spins) {
    if (++*spins > 2000)
        sched_yield();
#if defined(__x86_64__) || defined(__i386__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}
