// Plays a match's episodes side by side, so that a network or an outside agent chooses for many at
// once. It also applies the match's conditions.
#pragma once

#include "ai/batch/match.h"

// Whether a prepared match has to be played this way, or is faster so.
bool pf_lockstep_suits(const pf_match *match);

// How many episodes are worth playing at once.
size_t pf_lockstep_least_block(const pf_match *match);

// Plays episodes `first` onwards of the batch with this seed, into `episodes`; at most
// PF_MAX_BLOCK. A tape is optional, and makes sense only for one.
pf_status pf_lockstep_play(const pf_match *match, uint64_t seed, uint64_t first, size_t count,
                           void *episodes, pf_tape *tape, pf_error *error);
