// What a policy sees of `pong`: its view is a pf_pong_view. Seat 0 plays on the left.
#pragma once

#include "sim/views/vic.h"

enum {
    PF_PONG_LEFT_COLUMN = 2, // where the ball meets the left bat, which is one column further out
    PF_PONG_RIGHT_COLUMN = 19,
    PF_PONG_BOTTOM_ROW = PF_VIC_ROWS - 1,
    PF_PONG_BAT_LENGTH = 3,
    PF_PONG_MIDDLE_ROW = (PF_BALL_TOP_ROW + PF_PONG_BOTTOM_ROW) / 2,
    PF_PONG_TOP_BAT_ROW = PF_BALL_TOP_ROW + PF_PONG_BAT_LENGTH / 2, // of a bat's middle
    PF_PONG_BOTTOM_BAT_ROW = PF_PONG_BOTTOM_ROW - PF_PONG_BAT_LENGTH / 2,
};

// A bat's top row is PF_BALL_TOP_ROW plus its paddle's cell on this scale.
#define PF_PONG_SCALE (&pf_scale_18)

typedef struct {
    pf_ball ball; // dx and dy are the columns and rows of its next move
    pf_paddle paddles[2];
    uint8_t server; // of this point
    uint8_t waited; // steps of this serve
    uint8_t sound;
    uint8_t goal; // the points that win
    uint8_t points[2];
    uint32_t hits[2]; // balls returned
} pf_pong_view;

// Whether the ball waits for its server.
static inline bool pf_pong_serving(const pf_pong_view *pong) {
    return pong->ball.dx == 0;
}

// The row of the middle of a seat's bat.
static inline int pf_pong_bat_row(const pf_pong_view *pong, int seat) {
    return PF_PONG_TOP_BAT_ROW + pong->paddles[seat].cell;
}

// Sends the ball up or down, unless a wall is in the way. So dy is always that of the next move.
static inline void pf_pong_head(pf_ball *ball, int dy) {
    ball->dy = pf_ball_heading(ball->row, dy, PF_BALL_TOP_ROW, PF_PONG_BOTTOM_ROW);
}

// Moves a ball in play once. It never passes a bat's column.
static inline void pf_pong_move(pf_ball *ball) {
    ball->row += ball->dy;
    pf_pong_head(ball, ball->dy);
    ball->column = pf_clamp(ball->column + ball->dx, PF_PONG_LEFT_COLUMN, PF_PONG_RIGHT_COLUMN);
}

// Whether the ball is in a column next to a bat's.
static inline bool pf_pong_at_bat(const pf_ball *ball) {
    return ball->column == PF_PONG_LEFT_COLUMN || ball->column == PF_PONG_RIGHT_COLUMN;
}
