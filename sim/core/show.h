// What a game offers to people, beyond what agents need: sounds, analogue controls, and pictures
// between its ticks. All of it is optional, is made from views alone, and leaves the play as it is.
#pragma once

#include "sim/core/buffer.h"

enum {
    PF_MAX_CUES = 64,
    PF_MAX_KNOBS = 2,
    PF_MAX_POSES = 500, // in one tick's animation
    PF_FRAME_MS = 20,   // the display shows 50 frames a second
};

typedef struct pf_canvas pf_canvas; // what a game draws on: sim/amiga

// What a cue sounds like. A client that can make these sounds has sound for every game.
typedef enum {
    PF_CUE_TICK,      // a faint click: a cursor, a clock, a symbol going by
    PF_CUE_THUD,      // something heavy falls into place
    PF_CUE_BOUNCE,    // a short note
    PF_CUE_SHOT,      // the player fires
    PF_CUE_ZAP,       // an enemy fires
    PF_CUE_HIT,       // a shot or ball does damage
    PF_CUE_EXPLOSION, // something small blows up
    PF_CUE_BLAST,     // something large does
    PF_CUE_ENGINE,    // a rumble, which is given again on each tick that it lasts
    PF_CUE_SWEEP,     // a rush of movement
    PF_CUE_ALARM,     // something needs attention
    PF_CUE_PICKUP,    // a small gain
    PF_CUE_MISS,      // a small loss
    PF_CUE_WIN,       // a fanfare
    PF_CUE_LOSE,      // a lament
    PF_CUE_KINDS,
} pf_cue_kind;

// Something that can be heard in a game.
typedef struct {
    const char *name;
    pf_cue_kind kind;
} pf_cue;

// A bit for each of a game's cues, by its place in their list.
typedef uint64_t pf_cue_set;

// The set that holds a cue if something has happened, and is otherwise empty.
static inline pf_cue_set pf_cue_if(bool happened, int cue) {
    return (pf_cue_set)happened << cue;
}

// An analogue control: a run of actions that put something anywhere along a line of the screen.
typedef struct {
    const char *name;
    bool vertical;
    uint16_t positions;
    uint16_t action, fire_action; // of the first position, without and with the button; or 0
    int16_t from_px, to_px;       // where a pointer asks for the first position, and the last
} pf_knob_control;

// The pictures that lead from one view to the next, such as reels that spin. Each is drawn from a
// *pose*: flat bytes, of any layout that the game likes.
typedef struct {
    size_t pose_size; // at most PF_MAX_STATE_SIZE
    // Fills in pose `index` of a tick, and any cues that start with it; both come zeroed. Returns
    // the frames for which it is held, or 0 when the poses have run out and `after` is due.
    int (*pose)(const void *before, const void *after, int index, void *pose, pf_cue_set *cues);
    // As in pf_game, for a pose.
    void (*draw)(const void *pose, pf_canvas *canvas);
    void (*write_text)(const void *pose, int seat, pf_buffer *out);
} pf_animation;
