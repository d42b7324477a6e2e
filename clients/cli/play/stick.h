// A joystick made of keys: it turns one person's key events into an action for each tick.
//
// Most terminals send a key once, then again and again after a pause, but only the key that was
// pressed last, and never say when it is let go. So:
// - In a game whose actions do not combine, each keystroke is one tick of its action.
// - Where they do, as in `up_thrust_fire`, a keystroke holds its part for a moment and repeats keep
//   it held. A part that was repeating when another key cut in stays held while typing goes on.
// A terminal that does report releases needs no such guesses.
#pragma once

#include "clients/cli/play/keys.h"
#include "sim/core/game.h"

enum { PF_STICK_HOLDS = 8, PF_STICK_STROKES = 3 };

typedef struct {
    uint16_t action;
    bool repeating;                 // by the terminal's own repeat
    bool played;                    // on at least one tick
    double from_s, last_s, until_s; // when it went down, was last heard of, and is let go
} pf_hold;

typedef struct {
    const pf_game *game;
    uint64_t parts[PF_MAX_MINIMAL_ACTIONS]; // a bit for each single action within each action
    bool combines;
    pf_hold holds[PF_STICK_HOLDS]; // the newest first
    size_t hold_count;
    uint16_t strokes[PF_STICK_STROKES]; // waiting for their ticks, the oldest first
    size_t stroke_count;
} pf_stick;

// A stick with nothing held.
void pf_stick_init(pf_stick *stick, const pf_game *game);

// Takes an event of a key that means `action`.
void pf_stick_move(pf_stick *stick, uint16_t action, pf_key_motion motion, double now_s);

// The action for the next tick.
uint16_t pf_stick_read(pf_stick *stick, double now_s);
