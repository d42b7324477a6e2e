// The parts of a hash and a view that Pong and Breakout share.
#include "sim/paddles/ball.h"

void pf_ball_hash(const pf_ball *ball, pf_hasher *hasher) {
    PF_HASH(hasher, ball->column);
    PF_HASH(hasher, ball->row);
    PF_HASH(hasher, ball->dx);
    PF_HASH(hasher, ball->dy);
}

void pf_sound_write(pf_sound sound, pf_json *json) {
    static const char *const names[] = {NULL, "hit", "miss", "brick"};
    pf_json_string(json, "sound", names[sound]);
}

enum { SERVE, HIT, MISS, WIN, LOSE, BRICK };

const pf_cue pf_ball_cues[PF_BALL_CUES] = {
    [SERVE] = {"serve", PF_CUE_TICK}, [HIT] = {"hit", PF_CUE_BOUNCE},
    [MISS] = {"miss", PF_CUE_MISS},   [WIN] = {"win", PF_CUE_WIN},
    [LOSE] = {"lose", PF_CUE_LOSE},   [BRICK] = {"brick", PF_CUE_HIT},
};

pf_cue_set pf_ball_hear(pf_sound sound, bool served, bool won, bool lost) {
    return pf_cue_if(served, SERVE) | pf_cue_if(sound == PF_SOUND_HIT && !served, HIT) |
           pf_cue_if(sound == PF_SOUND_MISS, MISS) | pf_cue_if(sound == PF_SOUND_BRICK, BRICK) |
           pf_cue_if(won, WIN) | pf_cue_if(lost, LOSE);
}
