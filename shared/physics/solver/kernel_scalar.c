// The kernel in plain arithmetic.
#define LANES 1
#include "physics/solver/kernel.h"

const orr_kernel_table orr_kernel_scalar = KERNEL_TABLE(ORR_SIMD_SCALAR);
