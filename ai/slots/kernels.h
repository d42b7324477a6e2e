// The fast kernels of the three slot games.
#pragma once

#include "ai/batch/kernel.h"

// `slots` under `pull`, `quit` or `idle`: in AVX2 lanes, and its portable twin.
extern const pf_kernel pf_kernel_reels_avx2, pf_kernel_reels;

// The races under their fixed policies, in AVX2 lanes. Their twin is the hosted game.
extern const pf_kernel pf_kernel_double_dare_avx2, pf_kernel_take_it_avx2;
