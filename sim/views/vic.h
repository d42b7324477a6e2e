// What the VIC-20's games share: the screen's size, the paddle with its actions, and the ball.
#pragma once

#include "sim/core/base.h"

enum { PF_VIC_COLUMNS = 22, PF_VIC_ROWS = 23 };

typedef enum {
    PF_VIC_BLACK,
    PF_VIC_WHITE,
    PF_VIC_RED,
    PF_VIC_CYAN,
    PF_VIC_PURPLE,
    PF_VIC_GREEN,
    PF_VIC_BLUE,
    PF_VIC_YELLOW,
    PF_VIC_COLOURS,
} pf_vic_colour;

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

PF_API const pf_scale pf_scale_17, pf_scale_18, pf_scale_19, pf_scale_21, pf_scale_22;

typedef struct {
    uint8_t knob;
    uint8_t cell; // where the knob puts the bat
    bool fire;    // pressed on the last step
} pf_paddle;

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
PF_API int pf_paddle_reading(int knob);

enum {
    PF_BALL_TOP_ROW = 2, // under the scores and the wall
    PF_SERVE_STEPS = 50, // after which a ball serves itself
};

typedef struct {
    int8_t column, row;
    int8_t dx, dy; // in the game's own units; both 0 while the ball is not in play
} pf_ball;

// What the VIC's speaker played on the last step.
typedef enum { PF_SOUND_NONE, PF_SOUND_HIT, PF_SOUND_MISS, PF_SOUND_BRICK } pf_sound;

typedef enum { PF_BAT_MISSES, PF_BAT_FACE, PF_BAT_CORNER } pf_contact;

// The direction, -1 or 1, of the next move along one axis: it reverses rather than leave low..high.
static inline int pf_ball_heading(int at, int direction, int low, int high) {
    int leaves = (unsigned)(at + direction - low) > (unsigned)(high - low);
    return (direction ^ -leaves) + leaves;
}

// How a bat of `length` cells from `first` meets a ball that is level with `at` and going
// `heading`.
static inline pf_contact pf_bat_meets(int first, int length, int at, int heading) {
    if ((unsigned)(at - first) < (unsigned)length)
        return PF_BAT_FACE;
    return (unsigned)(at + heading - first) < (unsigned)length ? PF_BAT_CORNER : PF_BAT_MISSES;
}
