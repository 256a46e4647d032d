// The kernel in eight lanes.
#ifdef __x86_64__
#define LANES 8
#include "physics/solver/kernel.h"

const orr_kernel_table orr_kernel_avx2 = KERNEL_TABLE(ORR_SIMD_AVX2);
#endif
