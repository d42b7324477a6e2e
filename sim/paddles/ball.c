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
