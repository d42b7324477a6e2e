// The three reels of the Vegas Slots games (Microvision, 1979), and how they spin.
//
// A reel has four symbols, so only its steps modulo 4 matter. Each stage of a spin is therefore one
// 32-bit draw among four ways, with the chances that rolling symbol by symbol would give, to within
// 2^-32. Every pull of a machine takes the same number of draws, which lets vector lanes keep step.
#pragma once

#include "sim/core/game.h"
#include "sim/views/reels.h"

// A choice among four ways: the number of these limits that a signed 32-bit draw is above.
typedef struct {
    int32_t limits[PF_SYMBOLS - 1];
} pf_choice;

// The rules, made ready to draw from.
typedef struct {
    pf_choice spin;              // way k is spin_min + k steps
    pf_choice go_on[PF_SYMBOLS]; // by where the reel starts; way k is 1 + k steps
    uint8_t spin_min;
    bool matching, first_goes_on, memory;
} pf_spinner;

// The options that `slots` and `take-it` share.
#define PF_OPTION_SPIN_MIN                                                                         \
    { "spin_min", "the fewest symbols that all reels advance", PF_OPTION_INT, 3, 0, PF_MAX_SPIN }
#define PF_OPTION_SPIN_MAX                                                                         \
    { "spin_max", "the most symbols that all reels advance", PF_OPTION_INT, 7, 0, PF_MAX_SPIN }
#define PF_OPTION_MEMORY                                                                           \
    { "memory", "reels keep their places between pulls", PF_OPTION_BOOL, 1 }

// An option that is a percentage chance to stop, and one that is a payoff.
#define PF_OPTION_STOP(name, when, initial)                                                        \
    { name, "the percentage chance that a reel stops " when, PF_OPTION_INT, initial, 1, 100 }
#define PF_OPTION_PAY(name, what, initial)                                                         \
    { name, "the payoff for " what, PF_OPTION_INT, initial, 0, PF_MAX_PAY }

// Refuses a spin whose least is above its most.
pf_status pf_reels_check(const pf_reel_rules *rules, pf_error *error);

// Exact weights for the four ways of the common spin.
void pf_reels_spin_weights(const pf_reel_rules *rules, uint32_t weights[PF_SYMBOLS]);

// Exact weights for the four ways of a reel that goes on from `start`, an index into `stop`.
void pf_reels_go_on_weights(const pf_reel_rules *rules, int start, uint32_t weights[PF_SYMBOLS]);

// The choice with these weights, of which the first is not 0 and the sum is below 2^32.
pf_choice pf_choice_make(const uint32_t weights[PF_SYMBOLS]);

// Makes the rules ready to draw from.
pf_spinner pf_spinner_make(const pf_reel_rules *rules);

// Adds the rules and their spinner to a hash.
void pf_reels_hash(const pf_reel_rules *rules, const pf_spinner *spinner, pf_hasher *hasher);

// Draws one of the four ways.
static inline unsigned pf_choice_draw(const pf_choice *choice, pf_rng *rng) {
    int32_t draw = (int32_t)pf_rng_next(rng);
    return (draw > choice->limits[0]) + (draw > choice->limits[1]) + (draw > choice->limits[2]);
}

// The number, below PF_REEL_PLACES, of a way to stand.
static inline unsigned pf_reels_place(const uint8_t reels[PF_REELS]) {
    return reels[0] * 16U + reels[1] * 4U + reels[2];
}

// Stands the reels in the way with this number.
static inline void pf_reels_stand(uint8_t reels[PF_REELS], unsigned place) {
    reels[0] = place >> 4;
    reels[1] = place >> 2 & 3;
    reels[2] = place & 3;
}

// Stands each reel at random.
static inline void pf_reels_scatter(uint8_t reels[PF_REELS], pf_rng *rng) {
    pf_reels_stand(reels, pf_rng_next(rng) >> 26);
}

// Draws the steps of a reel that goes on from `start`, modulo 4.
static inline unsigned pf_reels_go_on(const pf_spinner *spinner, unsigned start, pf_rng *rng) {
    return 1 + pf_choice_draw(&spinner->go_on[start % PF_SYMBOLS], rng);
}

// Spins the reels. Each one turns alongside those before it, and then goes on alone.
static inline void pf_reels_spin(const pf_spinner *spinner, uint8_t reels[PF_REELS], pf_rng *rng) {
    if (!spinner->memory)
        pf_reels_scatter(reels, rng);
    unsigned steps = spinner->spin_min + pf_choice_draw(&spinner->spin, rng);
    if (spinner->first_goes_on)
        steps += pf_reels_go_on(spinner, reels[0] + steps, rng);
    reels[0] = (reels[0] + steps) % PF_SYMBOLS;
    unsigned origin = spinner->matching ? reels[0] : 0;
    for (int reel = 1; reel < PF_REELS; reel++) {
        steps += pf_reels_go_on(spinner, reels[reel] + steps - origin, rng);
        reels[reel] = (reels[reel] + steps) % PF_SYMBOLS;
    }
}
