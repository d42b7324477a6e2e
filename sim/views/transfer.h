// What a policy sees of `transfer`: its view is a pf_duel.
#pragma once

#include "sim/core/rng.h"
#include "sim/views/transfer_board.h"

enum {
    PF_DUEL_NOOP,
    PF_DUEL_UP,
    PF_DUEL_DOWN,
    PF_DUEL_FIRE,
    PF_DUEL_LEFT,
    PF_DUEL_RIGHT,
    PF_DUEL_ACTIONS
};
enum { PF_PLAYER, PF_ROBOT };         // the seats
enum { PF_SIDE_LEFT, PF_SIDE_RIGHT }; // the sides, which are also the colours
enum { PF_EDITION_C64, PF_EDITION_P90 };
enum { PF_PHASE_CHOICE, PF_PHASE_PLAY, PF_PHASE_OVER };
enum { PF_PARKED = -1 }; // a cursor that is on no wire

enum { PF_DROIDS = 24, PF_CLASSES = 10, PF_MAX_SHOTS = 30, PF_MAX_PLAY_STEPS = 999 };

// Every droid's number, lowest first.
PF_API const int32_t pf_droids[PF_DROIDS];

// The options that a duel plays by. Frames are counted for one side.
typedef struct {
    uint8_t edition, wires;
    bool bypass;
    uint8_t shot_frames;
    uint8_t base_shots[2]; // by seat
    uint8_t weights[PF_SLOT_LOTS];
    uint16_t choice_steps, play_steps, step_frames, run_out_frames;
} pf_duel_rules;

// A duel has no secrets: all of this is in the view.
typedef struct {
    pf_duel_rules rules;
    pf_side sides[2];
    uint8_t cells[PF_MAX_WIRES]; // each one's colour
    uint32_t boards;             // laid so far
    uint16_t steps_left;         // in this phase
    uint16_t droids[2];          // by seat, like the next three
    uint8_t full_shots[2], shots[2];
    int16_t cursors[2];
    uint8_t phase;
    uint8_t first;       // the side whose frame comes first
    uint8_t player_side; // the left, until it has chosen
    uint8_t winner;      // the seat, once the duel is over
    bool unhinted;       // observations leave out the forecast and the gains
} pf_duel;

// A droid's class: the first of its three digits.
static inline int pf_droid_class(int droid) {
    return droid / 100;
}

// The points for taking over a droid.
PF_API int pf_droid_points(int droid);

// The shots that a droid has in a seat.
static inline int pf_duel_shots(const pf_duel_rules *rules, int seat, int droid) {
    return pf_droid_class(droid) + rules->base_shots[seat];
}

// The side that a seat plays.
static inline int pf_duel_side(const pf_duel *duel, int seat) {
    return duel->player_side ^ seat;
}

// Whether a seat's `fire` would spend a shot.
static inline bool pf_duel_can_fire(const pf_duel *duel, int seat) {
    int wire = duel->cursors[seat];
    return duel->shots[seat] && wire != PF_PARKED &&
           !duel->sides[pf_duel_side(duel, seat)].points[PF_POINT_OUTER][wire];
}

// Where `up` takes a cursor.
static inline int pf_duel_row_above(int cursor, int wires) {
    return cursor > 0 ? cursor - 1 : wires - 1;
}

// Where `down` takes a cursor.
static inline int pf_duel_row_below(int cursor, int wires) {
    return cursor < wires - 1 ? cursor + 1 : 0;
}

// Gives the player a side, and starts the play.
PF_API void pf_duel_choose(pf_duel *duel, int side);

// Runs the power for some frames of each side.
PF_API void pf_duel_run(pf_duel *duel, int frames);

// Plays one step for both seats, and returns whether that ended the duel.
PF_API bool pf_duel_step(pf_duel *duel, const uint16_t actions[2], pf_rng *rng);

// A bit for each seat that has a move.
PF_API unsigned pf_duel_acting(const pf_duel *duel);

// A bit for each action that means something to an acting seat.
PF_API uint64_t pf_duel_legal(const pf_duel *duel, int seat);

// The cells that now have a side's colour.
PF_API pf_rows pf_duel_cells(const pf_duel *duel, int side);

// How a board will end if nobody fires again, and what one more shot would change. It follows from
// the view alone, and is exact. Times are a side's frames from now.
typedef struct {
    const pf_duel *duel;
    int horizon;                     // frames until the verdict
    int16_t power[2][PF_MAX_WIRES];  // by side and wire: frames for which it stays live
    int16_t paints[2][PF_MAX_WIRES]; // by side and cell: frames until it has last painted it
    pf_rows cells[2];                // by side: the cells that end in its colour
} pf_forecast;

// Makes the forecast. It points to the duel, and holds until that changes.
PF_API void pf_forecast_make(pf_forecast *forecast, const pf_duel *duel);

// How many cells a side would gain in the end, or lose, by a shot on a wire in this step.
PF_API int pf_forecast_gain(const pf_forecast *forecast, int side, int wire);
