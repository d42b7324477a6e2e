// Headings, and the two ways in which things hunt: a missile steers and a mine is pulled.
#include "sim/uridium/motion.h"

#include <stdlib.h>

enum { MINE_PULL_TICKS = 4, MINE_TOP_ACROSS = 6 * UR_FINE, MINE_TOP_DOWN = 4 * UR_FINE };

// 256 sin(h) for a quarter of the circle.
static const int16_t SINES[UR_DOWN + 1] = {
    0,   6,   13,  19,  25,  31,  38,  44,  50,  56,  62,  68,  74,  80,  86,  92,  98,
    104, 109, 115, 121, 126, 132, 137, 142, 147, 152, 157, 162, 167, 172, 177, 181, 185,
    190, 194, 198, 202, 206, 209, 213, 216, 220, 223, 226, 229, 231, 234, 237, 239, 241,
    243, 245, 247, 248, 250, 251, 252, 253, 254, 255, 255, 256, 256, 256};

// The heading whose tangent is n / 32.
static const uint8_t ARC_TANGENTS[33] = {0,  1,  3,  4,  5,  6,  8,  9,  10, 11, 12,
                                         13, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24,
                                         25, 25, 26, 27, 28, 29, 29, 30, 31, 31, 32};

int pf_uridium_sin(int heading) {
    int half = heading & (UR_LEFT - 1);
    int sine = SINES[half <= UR_DOWN ? half : UR_LEFT - half];
    return heading & UR_LEFT ? -sine : sine;
}

int pf_uridium_cos(int heading) {
    return pf_uridium_sin(heading + UR_DOWN);
}

uint8_t pf_uridium_bearing(int dx, int dy) {
    int longer = pf_max(abs(dx), abs(dy));
    int shorter = pf_min(abs(dx), abs(dy));
    if (longer == 0)
        return UR_RIGHT;
    int angle = ARC_TANGENTS[(shorter * 32 + longer / 2) / longer];
    if (abs(dy) > abs(dx))
        angle = UR_DOWN - angle;
    if (dx < 0)
        angle = UR_LEFT - angle;
    return (uint8_t)(dy < 0 ? -angle : angle);
}

void pf_uridium_propel(ur_body *body, int speed) {
    // Division rounds towards zero, so mirrored headings give exactly mirrored velocities.
    body->vx = pf_uridium_cos(body->heading) * speed / 4;
    body->vy = pf_uridium_sin(body->heading) * speed / 4;
}

void pf_uridium_home(ur_body *missile, ur_point target) {
    if (missile->straight) {
        missile->straight--;
        return;
    }
    ur_point from = ur_place(missile);
    int bearing = pf_uridium_bearing(target.x - from.x, target.y - from.y);
    int error = ((bearing - missile->heading + UR_LEFT) & (UR_CIRCLE - 1)) - UR_LEFT;
    int turn = pf_clamp(error, -UR_FULL_LOCK, UR_FULL_LOCK);
    missile->heading += turn;

    if (abs(turn) < UR_FULL_LOCK)
        missile->lock = 0;
    else
        missile->lock = missile->lock * turn > 0 ? missile->lock + turn : turn;
    if (abs(missile->lock) >= UR_ORBIT_LOCK) {
        missile->lock = 0;
        missile->straight = UR_BREAK_OUT_MOVES;
    }
}

void pf_uridium_attract(ur_body *mine, ur_point target, int age) {
    if (age % MINE_PULL_TICKS)
        return;
    ur_point from = ur_place(mine);
    mine->vx = pf_clamp(mine->vx + pf_sign(target.x - from.x) * UR_FINE, -MINE_TOP_ACROSS,
                        MINE_TOP_ACROSS);
    mine->vy =
        pf_clamp(mine->vy + pf_sign(target.y - from.y) * UR_FINE, -MINE_TOP_DOWN, MINE_TOP_DOWN);
}
