// What people hear of a duel, and the end of each board, which takes the rules no time: the power
// runs out, and the verdict stands for a moment.
#pragma once

#include "sim/core/game.h"

enum { PF_DUEL_CUES = 10 };
extern const pf_cue pf_duel_cues[PF_DUEL_CUES];

// The descriptors' `hear` and `animation`. Both games' poses are a pf_duel.
pf_cue_set pf_transfer_hear(const void *before, const void *after, int seat);
pf_cue_set pf_ladder_hear(const void *before, const void *after, int seat);
extern const pf_animation pf_transfer_animation, pf_ladder_animation;
