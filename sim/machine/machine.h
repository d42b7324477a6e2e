// `machine`: one player at a slot machine of the user's own design.
#pragma once

#include "sim/machine/spin.h"

enum {
    PF_MACHINE_MAX_WIN = 2000000000, // a round pays no more coins than this, so that a reward fits
    PF_MACHINE_MAX_FALLS = 100000,   // a round's free spins are cut off after so many, in all
    PF_MACHINE_VECTOR_SIZE = 8 + PF_DESIGN_CELLS,
};

// Free spins have a stream of their own, so that a kernel can stop the reels for many rounds ahead.
typedef struct {
    pf_machine_view view;
    pf_rng rngs[PF_SPIN_KINDS];
} pf_machine;

enum { PF_MACHINE_FILE, PF_MACHINE_DESIGN }; // the first two options

extern const pf_game pf_game_machine;

// The rules of options that have passed pf_setup_init. Their asset must be held.
pf_machine_rules pf_machine_rules_make(const pf_options *chosen);

// Their design.
const pf_design *pf_machine_design(const pf_machine_rules *rules);

// Gives a state the streams of a seed.
static inline void pf_machine_seed(pf_machine *game, uint64_t seed) {
    game->rngs[PF_PAID] = pf_rng_seed(seed);
    game->rngs[PF_FREE] = pf_rng_seed(~seed);
}

// Plays one free spin from where the reels stand.
typedef pf_spin pf_free_spinner(const void *context, const pf_glass *glass);

// Plays the free spins that a paid spin has won, and gives the whole round.
static PF_ALWAYS_INLINE pf_spin pf_machine_play_free(const pf_design *design, pf_spin paid,
                                                     pf_free_spinner *spin, const void *context,
                                                     pf_rng *rng) {
    pf_spin round = {paid.pay, 0, paid.falls};
    for (uint32_t won = paid.free_spins;
         round.free_spins < won && round.free_spins + round.falls < PF_MACHINE_MAX_FALLS;
         round.free_spins++) {
        pf_glass glass = {0};
        pf_glass_stop(&glass, &design->spins[PF_FREE], design->reel_count, rng);
        pf_spin free = spin(context, &glass);
        round.pay += free.pay;
        round.falls += free.falls;
        won += free.free_spins;
    }
    return round;
}

// The coins for a pay at a bet.
static inline int64_t pf_machine_win(int64_t pay, int32_t bet) {
    return pf_min(pf_min(pay, PF_MACHINE_MAX_WIN) * bet, PF_MACHINE_MAX_WIN);
}

// The bet of an action that does not stop. One that is too high plays as a bet of 1.
static inline int32_t pf_machine_bet_of(const pf_machine_view *view, uint16_t action) {
    return action > PF_MACHINE_STOP && action <= pf_machine_top_bet(view) ? action : 1;
}

// Books a round, and gives what it did to the pot.
static inline int32_t pf_machine_settle(pf_machine_view *view, int32_t bet, int64_t paid_spin,
                                        pf_spin round) {
    const pf_machine_rules *rules = &view->rules;
    int64_t stake = (int64_t)bet * rules->cost;
    view->bet = bet;
    view->win = pf_machine_win(round.pay, bet);
    view->free_spins = round.free_spins;
    view->falls = round.falls;
    view->pot += view->win - stake;
    view->staked += stake;
    view->paid_by_paid_spins += pf_machine_win(paid_spin, bet);
    view->pulls++;
    view->hits += paid_spin > 0;
    view->features += round.free_spins > 0;
    if (rules->pulls)
        view->status =
            view->pulls == (uint32_t)rules->pulls ? PF_MACHINE_PULLS_DONE : PF_MACHINE_PLAYING;
    else
        view->status = view->pot < rules->cost   ? PF_MACHINE_BUST
                       : view->pot > rules->bank ? PF_MACHINE_BANK_BROKEN
                                                 : PF_MACHINE_PLAYING;
    return (int32_t)(view->win - stake);
}

// The observations and the picture, as pf_game describes them.
void pf_machine_write_state(const void *seen, int seat, pf_json *json);
void pf_machine_write_vector(const void *seen, int seat, float *vector);
void pf_machine_name_vector(size_t index, char name[PF_NAME_SIZE]);
void pf_machine_write_text(const void *seen, int seat, pf_buffer *out);
void pf_machine_draw(const void *seen, pf_canvas *canvas);

// The cells that won in the last paid spin, as in pf_fall.
uint64_t pf_machine_winners(const pf_machine_view *view);

// One line about the last round, or the end, in printable ASCII.
void pf_machine_news(const pf_machine_view *view, char news[PF_NAME_SIZE]);

// Appends up to `most` characters of a name, with '?' for what is not printable ASCII.
void pf_machine_print_ascii(const char *name, int most, pf_buffer *out);
