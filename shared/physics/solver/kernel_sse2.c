// The kernel in four lanes: SSE2 on x86-64, NEON on ARM, and whatever the compiler has elsewhere.
#define LANES 4
#include "physics/solver/kernel.h"

const orr_kernel_table orr_kernel_sse2 = KERNEL_TABLE(ORR_SIMD_SSE2);
