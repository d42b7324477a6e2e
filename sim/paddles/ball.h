// The ball and bat that Pong and Breakout share.
#pragma once

#include "sim/paddles/paddle.h"
#include "sim/paddles/screen.h"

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

// Counts a step of waiting, and says whether the ball is served on it.
static inline bool pf_ball_is_served(uint8_t *waited, const pf_paddle *server) {
    bool served = ++*waited == PF_SERVE_STEPS || server->fire;
    if (served)
        *waited = 0;
    return served;
}

// An entry of a vector. With a constant `whole`, it costs no division.
static inline float pf_share(int part, int whole) {
    return (float)part * (1.0F / (float)whole);
}

// Adds a ball to a state's hash.
void pf_ball_hash(const pf_ball *ball, pf_hasher *hasher);

// Writes the field `sound`.
void pf_sound_write(pf_sound sound, pf_json *json);
