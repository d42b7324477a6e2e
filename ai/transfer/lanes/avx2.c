// The lanes, all sixteen in one AVX2 register.
#include "ai/transfer/lanes.h"
#include "sim/core/simd.h"

#if PF_HAVE_AVX2
#define PF_LANES_AVX2 1
#include "ai/transfer/lanes/play.h"
#include "ai/transfer/lanes/rehearse.h"

PF_AVX2 void pf_lanes_play_avx2(pf_lanes *lanes) {
    play_boards(lanes, 0);
}

PF_AVX2 void pf_rehearse_avx2(pf_rehearsal *rehearsal) {
    rehearse(rehearsal, 0);
}
#endif
