// Headings, and the two ways in which things hunt: a missile steers and a mine is pulled.
#pragma once

#include "sim/uridium/state.h"

enum {
    UR_RIGHT = 0,
    UR_DOWN = 64,
    UR_LEFT = 128,
    UR_UP = 192,
    UR_CIRCLE = 256,

    // A missile's sharpest turn in one move. Below 10, its break-outs can trace a square for ever
    // round a target that lies inside all four turning circles.
    UR_FULL_LOCK = 12,
    UR_ORBIT_LOCK = UR_CIRCLE * 3 / 4, // 270 degrees of it mean that the missile is circling
    UR_BREAK_OUT_MOVES = 6,            // so it flies straight for this long
    UR_ENEMY_MISSILE_SPEED = 14,       // in quarters of a pixel a tick
};

// The sine and cosine of a heading, times 256.
int pf_uridium_sin(int heading);
int pf_uridium_cos(int heading);

// The heading of a displacement.
uint8_t pf_uridium_bearing(int dx, int dy);

// Sets a body's velocity to `speed` quarters of a pixel a tick, along its heading.
void pf_uridium_propel(ur_body *body, int speed);

// Turns a homing missile for one move towards a target.
void pf_uridium_home(ur_body *missile, ur_point target);

// Pulls a mine towards a target, on every fourth tick of its `age`.
void pf_uridium_attract(ur_body *mine, ur_point target, int age);

// Moves a body by its velocity.
static inline void ur_move(ur_body *body) {
    body->x += body->vx;
    body->y += body->vy;
}
