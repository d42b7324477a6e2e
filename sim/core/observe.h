// The kinds of observation, and the packed arrays that most of them are.
#pragma once

#include "sim/amiga/renderer.h"
#include "sim/core/episode.h"

typedef enum {
    PF_OBSERVE_STATE,
    PF_OBSERVE_VECTOR,
    PF_OBSERVE_TEXT,
    PF_OBSERVE_RGB,
    PF_OBSERVE_GRAY,
    PF_OBSERVE_MASK,
    PF_OBSERVE_HASH,
    PF_OBSERVE_KINDS,
} pf_observation;

// One seat's observation as an array. `state` and `text` are not arrays, and have 0 bytes.
typedef struct {
    const char *dtype; // as NumPy names it
    size_t dimensions, shape[3];
    size_t bytes;
    size_t stack; // if not 0, the length of a further axis in front, which `bytes` includes
} pf_layout;

// A kind's name, and what it holds.
PF_API const char *pf_observe_name(pf_observation kind);
PF_API const char *pf_observe_help(pf_observation kind);

// Finds a kind by name.
PF_API pf_status pf_observe_find(const char *name, pf_observation *kind, pf_error *error);

// The array that a kind is in a game.
PF_API pf_layout pf_observe_layout(const pf_game *game, pf_observation kind);

// Writes an array kind to `out`, which is aligned for its type. Only pictures need the renderer.
PF_API void pf_observe_array(const pf_setup *setup, const pf_episode *episode, int seat,
                             pf_observation kind, pf_renderer *renderer, void *out);
