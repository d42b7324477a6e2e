// What a policy sees of `defender`: its view is a pf_defender_view.
//
// Places are centres, in 1/256 of a pixel; x runs round the world and y down the screen. Speeds are
// in the same unit a step.
#pragma once

#include <stdlib.h>

#include "sim/core/game.h"

enum {
    DEF_PIXEL = 256,
    DEF_SECOND = 50, // steps
    DEF_WORLD_PX = 8192,
    DEF_WORLD = DEF_WORLD_PX * DEF_PIXEL,
    DEF_SCREEN_PX = 320,
    DEF_TOP_PX = 50, // no centre lies above this line or below the next
    DEF_BOTTOM_PX = 246,
    DEF_TOP = DEF_TOP_PX * DEF_PIXEL,
    DEF_BOTTOM = DEF_BOTTOM_PX * DEF_PIXEL,

    DEF_PIECE_PX = 8, // a piece of landscape is this wide, and rises or falls as much
    DEF_PIECES = DEF_WORLD_PX / DEF_PIECE_PX,
    DEF_PEAK_PX = 162,
    DEF_VALLEY_PX = 226,

    DEF_BODIES = 10,
    DEF_MAX_SWARMERS = 20,
    DEF_MAX_BAITERS = 4,
    DEF_MAX_ALIENS = 56,
    DEF_MAX_SHOTS = 20,
    DEF_MAX_LASERS = 4,
    DEF_MAX_EFFECTS = 12,
    DEF_INITIALS = 3,
    DEF_MAX_CREDITS = 4,
    DEF_TABLE_ROWS = DEF_MAX_CREDITS * PF_MAX_SEATS,

    DEF_THRUST = 3 * DEF_PIXEL / 32,
    DEF_DRAG = 64, // the ship loses one part in this many of its speed each step
    DEF_TOP_SPEED = DEF_THRUST * DEF_DRAG,
    DEF_CLIMB_START = DEF_PIXEL,
    DEF_CLIMB_GAIN = DEF_PIXEL / 32,
    DEF_CLIMB_MOST = 2 * DEF_PIXEL,
    DEF_LASER_SPEED_PX = 8,
    DEF_BODY_HANG = 11 * DEF_PIXEL, // how far below a Lander or the ship a Body hangs
    DEF_SAFE_FALL = 7 * DEF_PIXEL / 8,
};

typedef enum {
    DEF_LANDER,
    DEF_MUTANT,
    DEF_BOMBER,
    DEF_POD,
    DEF_SWARMER,
    DEF_BAITER,
    DEF_ALIEN_KINDS,
    DEF_MISSILE = DEF_ALIEN_KINDS,
    DEF_MINE,
    DEF_BODY,
    DEF_SHIP,
    DEF_KINDS,
} pf_defender_kind;

// The `mode` of a Lander, and of a Body.
enum { DEF_CRUISING, DEF_DESCENDING, DEF_LIFTING };
enum { DEF_DEAD, DEF_STANDING, DEF_LIFTED, DEF_FALLING, DEF_CARRIED };

// An alien, a shot or a Body.
typedef struct {
    int32_t x;
    uint16_t y;
    int16_t vx, vy;
    uint16_t timer; // steps until an alien may fire again, or until a shot burns out
    uint8_t kind, mode;
    uint8_t target; // the Body that a Lander wants; the line that a Bomber weaves about
    uint8_t haste;  // a Lander's speed above the slowest
} pf_defender_thing;

typedef struct {
    int32_t x, y;
    int16_t vx, vy;
    int16_t screen_px; // where it is across the screen, which scrolls to leave room ahead
    int16_t facing;    // 1 for right, -1 for left
    int32_t reload;    // steps until the laser can fire again
} pf_defender_ship;

// A beam. It belongs to the screen, not the world, so the ship never overtakes it.
typedef struct {
    int16_t head_px, origin_px, y_px, direction;
} pf_defender_laser;

typedef enum { DEF_NO_EFFECT, DEF_EXPLOSION, DEF_ARRIVAL, DEF_POINTS } pf_defender_effect_kind;

// Something that is only seen. It has no part in the play.
typedef struct {
    uint32_t born; // the tick
    int16_t x_px, y_px;
    uint16_t kind;
    uint16_t value; // the kind of thing that explodes or arrives, or the points won
} pf_defender_effect;

typedef enum {
    DEF_PLAYING,
    DEF_HYPERSPACE,
    DEF_DYING,
    DEF_TITLE, // this and the next five need `screens`
    DEF_GET_READY,
    DEF_WAVE_END,
    DEF_GAME_OVER,
    DEF_ENTER_INITIALS,
    DEF_TABLE,
    DEF_FINISHED,
    DEF_PHASES,
} pf_defender_phase;

// The controls. An action is a set of them.
enum {
    DEF_UP = 1,
    DEF_DOWN = 2,
    DEF_THRUSTING = 4,
    DEF_REVERSE = 8,
    DEF_FIRE = 16,
    DEF_BOMB = 32,
    DEF_JUMP = 64,
};

typedef enum {
    DEF_SOUND_THRUST,
    DEF_SOUND_LASER,
    DEF_SOUND_SMART_BOMB,
    DEF_SOUND_HYPERSPACE,
    DEF_SOUND_SHIP_EXPLODES,
    DEF_SOUND_EXTRA_SHIP,
    DEF_SOUND_ARRIVAL,
    DEF_SOUND_BAITER,
    DEF_SOUND_MISSILE,
    DEF_SOUND_MINE,
    DEF_SOUND_ALIEN_EXPLODES,
    DEF_SOUND_POD_BURSTS,
    DEF_SOUND_ABDUCTION,
    DEF_SOUND_MUTATION,
    DEF_SOUND_BODY_FALLS,
    DEF_SOUND_BODY_CAUGHT,
    DEF_SOUND_BODY_LANDS,
    DEF_SOUND_BODY_DIES,
    DEF_SOUND_PLANET_EXPLODES,
    DEF_SOUND_WAVE_END,
    DEF_SOUND_GAME_OVER,
    DEF_SOUND_LETTER,
    DEF_SOUNDS,
} pf_defender_sound;

// All that is one player's own, and waits while the other plays.
typedef struct {
    int64_t score, best_score; // of this game, and of the episode's best
    int32_t wave, ships, bombs;
    uint32_t wave_ticks;
    uint32_t waves_cleared, rescues; // over the episode
    uint16_t baiter_timer, squad_timer;
    uint8_t waiting[DEF_ALIEN_KINDS]; // aliens of this wave that are not in the world just now
    uint8_t bodies_alive;             // with none, the planet is gone: deep space
    char initials[DEF_INITIALS];
    pf_defender_thing bodies[DEF_BODIES];
    uint8_t heights[DEF_PIECES]; // the ground's y, in pixels, at each piece's left end
} pf_defender_player;

// A finished game in the episode's table.
typedef struct {
    int64_t score;
    int32_t wave;
    uint8_t seat;
    char initials[DEF_INITIALS];
} pf_defender_entry;

typedef struct {
    uint32_t tick, phase_ticks;
    uint32_t sounds; // a bit for each cue of the last step
    int32_t earned;  // the points of the last step
    pf_defender_ship ship;
    uint8_t phase, turn;
    uint8_t held;                     // the controls of the last step
    uint8_t heat;                     // how fast and fierce the aliens are
    uint8_t bomb_flash, planet_flash; // steps for which the sky is still lit
    uint8_t alien_count, shot_count, laser_count;
    uint8_t alive[DEF_ALIEN_KINDS];
    uint8_t next_effect;
    bool ship_lost;               // the turn passes when this phase is over
    uint8_t cursor, repeat_timer; // while initials are entered
    uint8_t table_rows;
    uint8_t seats, credits, first_ships, first_wave;
    bool screens;
    uint16_t baiter_delay_s, baiter_gap_s, aliens_percent;
    int32_t bonus; // paid for the wave just ended, until the next ship is lost
    pf_defender_laser lasers[DEF_MAX_LASERS];
    pf_defender_thing aliens[DEF_MAX_ALIENS];
    pf_defender_thing shots[DEF_MAX_SHOTS];
    pf_defender_player players[PF_MAX_SEATS];
    pf_defender_effect effects[DEF_MAX_EFFECTS];
    pf_defender_entry table[DEF_TABLE_ROWS];
} pf_defender_view;

// What is the same for every thing of a kind.
typedef struct {
    const char *name;
    int16_t half_width_px, half_height_px;
    int16_t points; // for killing an alien, or for being hit by a shot
} pf_defender_traits;

PF_API const pf_defender_traits pf_defender_kinds[DEF_KINDS];

// The action that works these controls. A smart bomb or a jump goes alone.
PF_API uint16_t pf_defender_action(unsigned controls);

// The player whose turn it is.
static inline const pf_defender_player *def_player(const pf_defender_view *view) {
    return &view->players[view->turn];
}

// Brings any x into the world.
static inline int32_t def_wrap(int32_t x) {
    return x & (DEF_WORLD - 1);
}

// How far `to` lies to the right of `from`, by the shorter way round.
static inline int32_t def_offset(int32_t from, int32_t to) {
    return def_wrap(to - from + DEF_WORLD / 2) - DEF_WORLD / 2;
}

// A place's whole pixels. It must not be negative.
static inline int def_px(int32_t place) {
    return (int)((uint32_t)place / DEF_PIXEL);
}

// The world's pixel at the left edge of the screen.
static inline int def_camera_px(const pf_defender_view *view) {
    return (def_px(view->ship.x) - view->ship.screen_px) & (DEF_WORLD_PX - 1);
}

// How far across the screen x lies: negative to the left of it.
static inline int def_screen_px(const pf_defender_view *view, int32_t x) {
    int from_edge = def_px(x) - def_camera_px(view);
    return ((from_edge + DEF_WORLD_PX / 2) & (DEF_WORLD_PX - 1)) - DEF_WORLD_PX / 2;
}

// Whether x is on a screen whose left edge is at `camera_px`.
static inline bool def_in_sight(int camera_px, int32_t x) {
    return ((def_px(x) - camera_px) & (DEF_WORLD_PX - 1)) < DEF_SCREEN_PX;
}

static inline bool def_on_screen(const pf_defender_view *view, int32_t x) {
    return def_in_sight(def_camera_px(view), x);
}

// The ground's y at x.
static inline int32_t def_ground(const pf_defender_player *player, int32_t x) {
    const uint32_t width = DEF_PIECE_PX * DEF_PIXEL;
    uint32_t piece = (uint32_t)x / width;
    int left = player->heights[piece], right = player->heights[(piece + 1) % DEF_PIECES];
    return left * DEF_PIXEL + (right - left) / DEF_PIECE_PX * (int32_t)((uint32_t)x % width);
}

// The y of a Body that stands at x. Bodies walk on the near slopes, below the skyline.
static inline int32_t def_foothold(const pf_defender_player *player, int32_t x) {
    return def_ground(player, x) + 14 * DEF_PIXEL;
}

// The aliens that must still die before the wave ends.
static inline int def_aliens_left(const pf_defender_view *view) {
    int left = view->alien_count - view->alive[DEF_BAITER];
    for (int kind = 0; kind < DEF_BAITER; kind++)
        left += def_player(view)->waiting[kind];
    return left;
}

// What each Body alive at the end of a wave is worth.
static inline int32_t def_body_bonus(int32_t wave) {
    return 100 * (int32_t)pf_min(wave, 10);
}
