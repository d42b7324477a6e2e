// What a policy sees of `breakout`: its view is a pf_breakout_view.
#pragma once

#include "sim/views/vic.h"

enum {
    PF_BREAKOUT_BRICK_ROWS = 6,
    PF_BREAKOUT_ROW_BRICKS = PF_VIC_COLUMNS / 2,
    PF_BREAKOUT_BRICKS = PF_BREAKOUT_BRICK_ROWS * PF_BREAKOUT_ROW_BRICKS,
    PF_BREAKOUT_TOP_BRICK_ROW = 5,
    PF_BREAKOUT_BAT_ROW = PF_VIC_ROWS - 1,
    PF_BREAKOUT_BALLS = 5,
    PF_BREAKOUT_WALLS = 2,
};

// The ball's angles, as the half columns that it goes across for each row.
enum { PF_BREAKOUT_STEEP = 1, PF_BREAKOUT_DIAGONAL = 2, PF_BREAKOUT_SHALLOW = 4 };

typedef struct {
    uint16_t bricks[PF_BREAKOUT_BRICK_ROWS]; // from the top; bit 0 is the leftmost
    uint16_t score;
    pf_ball ball;     // dx is an angle, to the left or right
    pf_paddle paddle; // its cell is the bat's leftmost column
    uint8_t level;
    uint8_t balls;       // those left, with the one in play
    uint8_t walls;       // those cleared
    uint8_t standing;    // bricks
    uint8_t half_column; // 1 if a steep ball goes across on its next move
    uint8_t half_move;   // 1 if the ball is owed half a move
    uint8_t idle_hits;   // returns since a brick last broke
    uint8_t waited;      // steps of this serve
    uint8_t sound;
} pf_breakout_view;

typedef struct {
    const pf_scale *scale;
    int bat_length;
    int half_moves; // of the ball in a step
} pf_breakout_level;

// What the view's level sets.
PF_API const pf_breakout_level *pf_breakout_level_of(const pf_breakout_view *breakout);

// Whether the ball waits on the bat.
static inline bool pf_breakout_serving(const pf_breakout_view *breakout) {
    return breakout->ball.dy == 0;
}

// Whether the ball's next move is decided by the bat.
static inline bool pf_breakout_at_bat(const pf_breakout_view *breakout) {
    return breakout->ball.row == PF_BREAKOUT_BAT_ROW - 1 && breakout->ball.dy > 0;
}

// Whether the last ball is lost or the last wall is down.
static inline bool pf_breakout_over(const pf_breakout_view *breakout) {
    return breakout->balls == 0 || breakout->walls == PF_BREAKOUT_WALLS;
}

// Moves a ball in play that is not at the bat, and breaks and scores the bricks in its way.
PF_API void pf_breakout_move(pf_breakout_view *breakout);
