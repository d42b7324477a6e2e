// The reels of the three games on their way from one view to the next: they spin together, and
// stop from left to right. All of it follows from the two views, so a covered reel tells nothing.
#pragma once

#include "sim/core/game.h"
#include "sim/views/double_dare.h"
#include "sim/views/slots.h"
#include "sim/views/take_it.h"

enum {
    PF_ROLL_FRAMES = 5,    // that a symbol takes to go by
    PF_SHUTTER_FRAMES = 10 // that the cover takes to open or close
};

typedef struct {
    uint8_t symbols[PF_REELS]; // the last that stood on each line
    uint8_t past[PF_REELS];    // the frames that each reel has turned since
    uint8_t turning;           // a bit for each reel that has yet to stop
    uint8_t shutter;           // how far the middle reel's cover is down, in frames
} pf_roll;

// A pose of any of the three games: the view before the move, under moving reels.
typedef struct {
    union {
        pf_slots_view slots;
        pf_dare_view dare;
        pf_take_view take;
    };
    pf_roll roll;
} pf_reels_pose;

// The games have the same cues.
enum { PF_REELS_CUES = 9 };
extern const pf_cue pf_reels_cues[PF_REELS_CUES];

// Their descriptors' `hear` and `animation`.
pf_cue_set pf_slots_hear(const void *before, const void *after, int seat);
pf_cue_set pf_double_dare_hear(const void *before, const void *after, int seat);
pf_cue_set pf_take_it_hear(const void *before, const void *after, int seat);
extern const pf_animation pf_slots_animation, pf_double_dare_animation, pf_take_it_animation;
