// What a policy sees of `ladder`: its view is a pf_ladder_view.
#pragma once

#include "sim/views/transfer.h"

// The lowest and highest droids, and the number that stands for the pirate ship's marauder.
enum { PF_INFLUENCE_DEVICE = 1, PF_COMMAND_CYBORG = 999, PF_MARAUDER = 1000 };

// How the last duel ended. The game ends with any of the last four.
typedef enum {
    PF_NEWS_NONE,
    PF_NEWS_TAKEN,
    PF_NEWS_REJECTED,
    PF_NEWS_BURNT_OUT,
    PF_NEWS_CLEARED, // with `bypass`, which never reaches the pirate ship
    PF_NEWS_PIRATES_WON,
    PF_NEWS_PIRATES_BEATEN,
} pf_news;

typedef struct {
    int32_t score, marauder_points;
    uint32_t aboard; // a bit for each index into pf_droids
    uint16_t host;   // the player's droid
    uint16_t target; // the droid being fought, or 0 between duels
    uint8_t marauder_shots;
    uint8_t duels; // begun so far
    uint8_t news;
    bool cleared;
} pf_ship;

// Whether the game has ended.
static inline bool pf_ship_over(const pf_ship *ship) {
    return ship->news >= PF_NEWS_BURNT_OUT;
}

// Whether pf_droids[index] can be attacked.
static inline bool pf_ship_has(const pf_ship *ship, int index) {
    return ship->aboard >> index & 1;
}

// The points that it costs to lose a host.
PF_API int pf_ship_cost(int host);

// A seat's shots in the duel that has begun.
PF_API int pf_ship_shots(const pf_ship *ship, const pf_duel_rules *rules, int seat);

// After the duel's actions, one attacks each droid but 001: this plus its index into pf_droids.
enum { PF_LADDER_TAKE = PF_DUEL_ACTIONS - 1, PF_LADDER_ACTIONS = PF_LADDER_TAKE + PF_DROIDS };

typedef struct {
    pf_duel duel; // the last one; its count of boards runs on from duel to duel
    pf_ship ship;
    uint16_t steps_left; // in which to pick a target
    uint16_t cursor;     // an index into pf_droids
} pf_ladder_view;
