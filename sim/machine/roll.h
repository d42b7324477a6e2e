// A machine's reels on their way from one view to the next: each runs down its own strip, they stop
// from left to right, and then a win is counted into the pot.
#pragma once

#include "sim/machine/machine.h"

enum { PF_MACHINE_ROLL_FRAMES = 3 }; // that a symbol takes to go by

typedef struct {
    pf_machine_view view;             // its windows are those that the reels last stood at
    uint8_t coming[PF_MACHINE_REELS]; // the face above each window
    uint8_t past[PF_MACHINE_REELS];   // the frames that each reel has turned since
    bool spinning;
} pf_machine_pose;

enum { PF_MACHINE_CUES = 8 };
extern const pf_cue pf_machine_cues[PF_MACHINE_CUES];

// The descriptor's `hear` and `animation`.
pf_cue_set pf_machine_hear(const void *before, const void *after, int seat);
extern const pf_animation pf_machine_animation;

// The animation's `draw` and `write_text`.
void pf_machine_draw_pose(const void *shown, pf_canvas *canvas);
void pf_machine_write_pose(const void *shown, int seat, pf_buffer *out);
