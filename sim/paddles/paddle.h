// The VIC-20's paddle: a knob, a fire button, and the actions that work them.
#pragma once

#include "sim/core/game.h"

enum {
    PF_KNOB_POSITIONS = 256, // numbered clockwise
    PF_KNOB_START = 128,
    PF_KNOB_LIVE_FROM = 96, // the reading is 255 up to here
    PF_KNOB_LIVE_TO = 160,  // and 0 from here
    PF_SCALE_CELLS = 24,    // room for the longest scale
};

// The actions on one paddle. The first four are the minimal set.
enum {
    PF_PADDLE_NOOP,
    PF_PADDLE_BACK, // one cell up or left
    PF_PADDLE_ON,   // one cell down or right
    PF_PADDLE_FIRE,
    PF_PADDLE_KNOB,                                           // plus a position
    PF_PADDLE_KNOB_FIRE = PF_PADDLE_KNOB + PF_KNOB_POSITIONS, // likewise
    PF_PADDLE_ACTIONS = PF_PADDLE_KNOB_FIRE + PF_KNOB_POSITIONS,
};

// How a game turns a reading into one of the cells 0..span: span - floor(reading * span / 255).
typedef struct {
    uint8_t span;
    uint8_t cell_at[PF_KNOB_POSITIONS];
    uint8_t first_knob[PF_SCALE_CELLS];
    uint8_t turned[PF_PADDLE_KNOB]
                  [PF_SCALE_CELLS]; // the knob after a minimal action; 0 if it stays
} pf_scale;

extern const pf_scale pf_scale_17, pf_scale_18, pf_scale_19, pf_scale_21, pf_scale_22;

typedef struct {
    uint8_t knob;
    uint8_t cell; // where the knob puts the bat
    bool fire;    // pressed on the last step
} pf_paddle;

// A paddle as a game finds it.
static inline pf_paddle pf_paddle_start(const pf_scale *scale) {
    return (pf_paddle){.knob = PF_KNOB_START, .cell = scale->cell_at[PF_KNOB_START]};
}

// Plays any action below PF_PADDLE_ACTIONS.
static inline void pf_paddle_act(pf_paddle *paddle, const pf_scale *scale, unsigned action) {
    if (action >= PF_PADDLE_KNOB) {
        paddle->knob = (uint8_t)(action - PF_PADDLE_KNOB);
        paddle->fire = action >= PF_PADDLE_KNOB_FIRE;
    } else { // no branch, since a processor cannot guess what an exploring agent will do
        uint8_t turned = scale->turned[action][paddle->cell];
        paddle->knob = turned | (paddle->knob & -(turned == 0));
        paddle->fire = action == PF_PADDLE_FIRE;
    }
    paddle->cell = scale->cell_at[paddle->knob];
}

// A knob position that puts the bat in a cell, or as near as it goes.
static inline int pf_paddle_knob_for(const pf_scale *scale, int cell) {
    return scale->first_knob[pf_clamp(cell, 0, scale->span)];
}

// A bit for each minimal action that changes something. The button always shows in the view.
static inline uint64_t pf_paddle_legal(const pf_paddle *paddle, const pf_scale *scale) {
    return 1U << PF_PADDLE_NOOP | (unsigned)(paddle->cell > 0) << PF_PADDLE_BACK |
           (unsigned)(paddle->cell < scale->span) << PF_PADDLE_ON | 1U << PF_PADDLE_FIRE;
}

// What the VIC reads from a knob: 255 down to 0.
int pf_paddle_reading(int knob);

// Names an action from PF_PADDLE_KNOB on: "knob_128" or "knob_128_fire".
void pf_paddle_name_action(uint16_t action, char name[PF_NAME_SIZE]);

// Adds a paddle to a state's hash.
void pf_paddle_hash(const pf_paddle *paddle, pf_hasher *hasher);

// Writes the fields `paddles` and `registers` for one paddle, or the left and the right.
void pf_paddle_write(const pf_paddle *paddles, int count, pf_json *json);
