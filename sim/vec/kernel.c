// The list of kernels.
#include "sim/vec/kernel.h"

#include "sim/core/simd.h"

#if PF_HAVE_AVX2
extern const pf_vec_kernel pf_pong_lanes;
static const pf_vec_kernel *const kernels[] = {&pf_pong_lanes, NULL};
#else
static const pf_vec_kernel *const kernels[] = {NULL};
#endif

const pf_vec_kernel *pf_vec_kernel_for(const pf_setup *setup) {
    const pf_vec_kernel *const *kernel = kernels;
    while (*kernel && !(*kernel)->fits(setup))
        kernel++;
    return *kernel;
}
