// The view of `uridium`, a ur_view, and its parts.
//
// x runs from the dreadnought's bow, at 0, to its stern on the right; y runs down from its top
// edge. Lengths are in pixels, but a *fine* value counts 256ths of a pixel.
#pragma once

#include "sim/core/base.h"

enum {
    UR_FINE = 256,
    UR_TILE = 16,
    UR_ROWS = 10,
    UR_MAX_COLUMNS = 192,
    UR_HEIGHT = UR_ROWS * UR_TILE,
    UR_HALF_SCREEN = 160,
    UR_FLEET_SIZE = 4,
    UR_MAX_FLEETS = 4,
    UR_SEATS = 2,
    UR_MAX_ACTORS = 48,
    UR_MAX_BOLTS = 6,
    UR_MAX_SHOTS = UR_MAX_BOLTS + 2, // the rest are homing missiles
    UR_MAX_BLASTS = 12,
    UR_TICKS_PER_SECOND = 50,
};

typedef enum {
    UR_PHASE_TITLE,
    UR_PHASE_BRIEFING,
    UR_PHASE_FLIGHT,
    UR_PHASE_LANDING,
    UR_PHASE_REACTOR,
    UR_PHASE_ESCAPE,
    UR_PHASE_LOST,
    UR_PHASE_GAME_OVER,
    UR_PHASE_ENDING,
} ur_phase;

typedef enum { UR_WEAPON_BOLTS, UR_WEAPON_MISSILES, UR_WEAPON_LASER } ur_weapon;
typedef enum { UR_SHOT_NONE, UR_SHOT_BOLT, UR_SHOT_MISSILE, UR_SHOT_LASER } ur_shot_kind;
typedef enum { UR_DISPLAY_DUAL, UR_DISPLAY_32 } ur_display;

// The sounds that a tick can start.
typedef enum {
    UR_CUE_BOLT,
    UR_CUE_LASER,
    UR_CUE_MISSILE,
    UR_CUE_HIT,
    UR_CUE_EXPLOSION,
    UR_CUE_ENEMY_FIRE,
    UR_CUE_MINE,
    UR_CUE_WAVE,
    UR_CUE_GIANT,
    UR_CUE_TURN,
    UR_CUE_ROLL,
    UR_CUE_BONUS,
    UR_CUE_EXTRA_LIFE,
    UR_CUE_LAND_NOW,
    UR_CUE_TRANSFORM,
    UR_CUE_BOUNCE,
    UR_CUE_CRASH,
    UR_CUE_MELTDOWN,
    UR_CUE_FANFARE,
    UR_CUES,
} ur_cue;

// A joystick. x and y are -1, 0 or 1.
typedef struct {
    int x, y;
    bool fire;
} ur_stick;

typedef struct {
    int x, y;
} ur_point;

// Anything that moves freely.
typedef struct {
    int32_t x, y;     // fine
    int16_t vx, vy;   // fine, each tick
    int16_t lock;     // homing: the angle turned on unbroken full lock, with its sign
    uint8_t straight; // homing: moves left before it steers again
    uint8_t heading;  // in 256ths of a circle, clockwise from the right
} ur_body;

// An enemy, one of its shots, or a bonus icon. Each runs a manoeuvre program.
typedef struct {
    ur_body body;
    uint8_t kind;                         // a ur_kind
    uint8_t variant;                      // a fighter's type, or a chaser's place in its queue
    uint8_t program, at, elapsed, passes; // the instruction, the ticks in it, the loop's count
    uint8_t flags;                        // UR_UPSIDE_DOWN and the like
    uint8_t speed;                        // in quarters of a pixel a tick
    int8_t drift;                         // pixels a tick that carry a whole flight plan along
    uint8_t height;                       // above the deck; a tower at 0 is hidden
    uint8_t strength;                     // hits still needed
    uint8_t flash;                        // ticks for which the last hit still shows
} ur_actor;

typedef struct {
    ur_body body;   // of a laser, its tip
    uint8_t kind;   // a ur_shot_kind
    uint8_t length; // of a laser, behind its tip
    uint16_t age;
} ur_shot;

// An explosion, which harms nothing.
typedef struct {
    int16_t x, y;
    uint8_t ticks_left;
    uint8_t large;
} ur_blast;

// The flight along the dreadnought, which the screen follows. Two Mantas together share it.
typedef struct {
    int16_t x;
    int16_t velocity; // fine; only whole pixels are flown
    int8_t facing;    // 1 for right and -1 for left; in a turn, the new direction
    uint8_t turn;     // ticks left in a turn
} ur_course;

typedef struct {
    int16_t offset; // from the centre of the screen
    int16_t y;
    int8_t climb;       // pixels a tick, downwards
    uint8_t roll;       // from 0, level, to UR_ROLL_TICKS, on its side
    uint8_t rolled;     // whether it is on its side, or going there
    uint8_t fire_ticks; // how long fire has been held
} ur_manta;

typedef struct {
    int64_t score;
    ur_manta manta;
    ur_body robot;
    uint16_t doubler_ticks;
    uint16_t formations; // wiped out, and not yet paid for
    uint8_t lives;       // with the one in play
    uint8_t alive;       // whether the Manta or robot is in play
    uint8_t weapon;      // a ur_weapon
    uint8_t armour;      // hits that the robot can still take
    uint8_t shield_ticks, rejoin_ticks;
    uint8_t last_fire; // the stick on the tick before
    int8_t last_y;
    uint32_t kills;
    ur_shot shots[UR_MAX_SHOTS];
} ur_player;

// A dreadnought, and how far the attack on it has come.
typedef struct {
    uint8_t level;      // from 1
    uint8_t waves;      // launched so far, less those that a lost life wound back
    uint8_t most_waves; // the highest that `waves` has been
    uint8_t destroyed;  // dreadnoughts before this one
    uint8_t won;        // the last fleet is gone
    uint16_t columns;
    uint16_t strip_column;            // of the landing lights
    uint16_t walls[UR_MAX_COLUMNS];   // a bit for each row with a tall structure
    uint16_t targets[UR_MAX_COLUMNS]; // a bit for each row with a surface part to shoot
    uint8_t tiles[UR_MAX_COLUMNS][UR_ROWS];
} ur_hull;

typedef struct {
    uint64_t live; // a bit for each actor in play
    uint32_t ticks, phase_ticks;
    uint32_t cues; // a bit for each ur_cue of this tick
    ur_course course;
    int16_t awake_from, awake_to; // the columns whose surface enemies are actors
    uint8_t phase;
    uint8_t lead;        // the seat whose turn it is, or that sets the course
    uint8_t inside;      // whether the scene is the reactor chamber
    uint8_t unbeaten;    // ships of the present wave not yet shot down
    uint8_t next_blast;  // the slot that the next explosion takes
    uint8_t blast_ticks; // until the last explosion is over
    uint8_t seats, together, first_level, last_level;
    uint8_t display, swap_playfields, parallax, first_lives;
    ur_blast blasts[UR_MAX_BLASTS];
    ur_player players[UR_SEATS];
    ur_actor actors[UR_MAX_ACTORS];
    ur_hull hulls[UR_SEATS]; // players who take turns have one each
} ur_view;

// Whole pixels of a fine position, rounded down.
static inline int ur_pixels(int32_t fine) {
    return fine >> 8;
}

// Where a body is, in pixels.
static inline ur_point ur_place(const ur_body *body) {
    return (ur_point){ur_pixels(body->x), ur_pixels(body->y)};
}

// Which of the hulls a seat attacks.
static inline int ur_hull_index(const ur_view *view, int seat) {
    return view->together ? 0 : seat;
}

// The dreadnought on the screen.
static inline const ur_hull *ur_hull_in_view(const ur_view *view) {
    return &view->hulls[ur_hull_index(view, view->lead)];
}

// The fleet that a level belongs to, from 1.
static inline int ur_fleet(int level) {
    return (level - 1) / UR_FLEET_SIZE + 1;
}

// Where a seat's Manta or robot is.
static inline ur_point ur_ship_place(const ur_view *view, int seat) {
    const ur_player *player = &view->players[seat];
    if (view->inside)
        return ur_place(&player->robot);
    return (ur_point){view->course.x + player->manta.offset, player->manta.y};
}

// The lowest set bit of a mask that is not empty, which it then clears.
static inline int ur_take_bit(uint64_t *mask) {
    int bit = __builtin_ctzll(*mask);
    *mask &= *mask - 1;
    return bit;
}
