// The state of a game of Uridium 2, and the helpers that change it.
#pragma once

#include "sim/core/rng.h"
#include "sim/views/uridium.h"

typedef struct {
    ur_view view;
    pf_rng rng;
    uint64_t fleet_seed; // builds the dreadnoughts still to come
    int32_t fleet;       // the asset that has them instead, or 0
} ur_state;

// A body at rest.
static inline ur_body ur_body_at(ur_point place) {
    return (ur_body){.x = place.x * UR_FINE, .y = place.y * UR_FINE};
}

// The same, to be changed.
static inline ur_hull *ur_hull_in_play(ur_view *view) {
    return &view->hulls[ur_hull_index(view, view->lead)];
}

// Starts a sound.
static inline void ur_sound(ur_view *view, ur_cue cue) {
    view->cues |= 1U << cue;
}
