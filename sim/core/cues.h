// The sounds of any game, in one form. A game that lists no cues has three, which follow from its
// score and its lives.
#pragma once

#include "sim/core/game.h"

// A game's cue number `index`, or NULL past the last.
PF_API const pf_cue *pf_cue_at(const pf_game *game, size_t index);

// A kind's name, such as "explosion".
PF_API const char *pf_cue_kind_name(pf_cue_kind kind);

// What a seat hears on the tick between two views, or states. If they are further apart, the cues
// of earlier ticks may be missing.
PF_API pf_cue_set pf_cues_between(const pf_game *game, const void *before, const void *after,
                                  int seat);

// The same by name. Returns how many there are.
PF_API size_t pf_cue_names_between(const pf_game *game, const void *before, const void *after,
                                   int seat, const char *names[PF_MAX_CUES]);

// Writes a set of cues as an array of their names.
PF_API void pf_cues_write(const pf_game *game, pf_cue_set cues, pf_json *json, const char *key);
