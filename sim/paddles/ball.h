// The ball and bat that Pong and Breakout share.
#pragma once

#include "sim/paddles/paddle.h"
#include "sim/paddles/screen.h"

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

// The cues of both games. The last is a brick's.
enum { PF_BALL_CUES = 6 };
extern const pf_cue pf_ball_cues[PF_BALL_CUES];

// Those of a step on which the speaker played `sound`.
pf_cue_set pf_ball_hear(pf_sound sound, bool served, bool won, bool lost);
