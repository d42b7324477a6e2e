// What a policy sees of `paddle-demo`: its view is a pf_demo.
#pragma once

#include "sim/views/vic.h"

// The game has no luck and no secrets, so its view is its whole state.
typedef struct {
    pf_paddle paddles[2]; // the left one's cell is the ball's column, the right one's its row
    uint8_t colour;
} pf_demo;
