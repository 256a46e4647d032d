// The widest kernel, built without AVX-512 instructions so that any processor can check its lanes.
#define LANES 16
#define ORR_COMPACT_KERNEL
#include "physics/solver/kernel.h"

const orr_kernel_table sixteen_lanes = KERNEL_TABLE(ORR_SIMD_AVX512);
