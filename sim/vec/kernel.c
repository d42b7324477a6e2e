// The list of vector kernels.
#include "sim/vec/kernel.h"

#include "sim/vec_kernel_entries.h"

#define DECLARE(name) PF_SIMD_DECLARE(const pf_vec_kernel, pf_vec_kernel_##name);
PF_ENTRIES(DECLARE)

#define LIST(name) {PF_SIMD_BUILDS(PF_SIMD_ADDRESS, pf_vec_kernel_##name)},
static const pf_vec_kernel *const kernels[][PF_SIMD_LEVELS] = {PF_ENTRIES(LIST)};

pf_vec_kernels pf_vec_kernels_for(const pf_setup *setup) {
    pf_vec_kernels found = {0};
    size_t count = 0;
    for (size_t i = 0; i < PF_COUNT(kernels) && !count; i++)
        for (int level = (int)pf_simd_chosen(); level >= 0; level--)
            if (kernels[i][level]->game == setup->game)
                found.builds[count++] = kernels[i][level];
    found.tick = count && found.builds[0]->fits && found.builds[0]->fits(setup);
    return found;
}
