// The kernel in sixteen lanes.
#ifdef __x86_64__
#define LANES 16
#include "physics/solver/kernel.h"

const orr_kernel_table orr_kernel_avx512 = KERNEL_TABLE(ORR_SIMD_AVX512);
#endif
