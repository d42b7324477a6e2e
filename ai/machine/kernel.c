// The batch kernel of `machine`. It stops the reels for many rounds ahead, with no branch on what
// they show, and then plays only the rounds in which something pays.
#define PF_SIMD_MAX_BYTES 32

#include "ai/batch/kernel.h"
#include "ai/machine/lines.h"
#include "ai/machine/policies.h"

enum { FIRST_ROUNDS = 8, MOST_ROUNDS = 256 };

typedef struct {
    int count;
    uint8_t paying[MOST_ROUNDS];                   // the rounds in which something does, in order
    uint16_t stops[MOST_ROUNDS][PF_MACHINE_REELS]; // likewise
    pf_spin spins[MOST_ROUNDS];                    // and what their paid spins come to
} sieve;

typedef struct {
    const pf_design *design;
    int usual_reels; // their number, if sift_strips will do
    pf_line_table lines[PF_SPIN_KINDS];
} cabinet;

// The reels are strips that share one draw. It is pf_glass_stop.
PF_SIMD_INLINE void sift_strips(const pf_design *design, pf_design_size size, int rounds,
                                pf_rng *stream, sieve *restrict out) {
    const pf_spin_rules *spin = &design->spins[PF_PAID];
    const int reels = size.reels, least = design->least_scatters;
    pf_rng rng = *stream;
    int count = 0;
    for (int round = 0; round < rounds; round++) {
        uint16_t stops[PF_MACHINE_REELS];
        uint64_t word = 0;
        do {
            word = (uint64_t)pf_rng_next(&rng) << 32;
            word |= pf_rng_next(&rng);
            PF_SIMD_UNROLL for (int i = 0; i < reels; i++) {
                unsigned __int128 product = (unsigned __int128)word * spin->reels[i].total;
                stops[i] = (uint16_t)(product >> 64);
                word = (uint64_t)product;
            }
        } while (__builtin_expect(word < spin->reels[reels - 1].redraw, 0));
        int scatters = 0;
        PF_SIMD_UNROLL for (int i = 0; i < reels; i++) {
            scatters += spin->reels[i].scatters[stops[i]];
            out->stops[count][i] = stops[i];
        }
        pf_u16v any = {0};
        for (int first = 0; first < size.claims; first += PF_SIMD_LANES_16)
            any |= pf_claims_at_stops(design, spin, size, stops, first);
        out->paying[count] = (uint8_t)round;
        count += pf_simd_any(any) | (scatters >= least);
    }
    out->count = count;
    *stream = rng;
}

static void sift_any(const pf_design *design, int rounds, pf_rng *rng, sieve *out) {
    const pf_spin_rules *spin = &design->spins[PF_PAID];
    out->count = 0;
    for (int round = 0; round < rounds; round++) {
        pf_glass glass = {0};
        pf_glass_stop(&glass, spin, design->reel_count, rng);
        pf_claims claims = pf_find_claims(design, spin, &glass, design->reel_count, false);
        int scatters = 0;
        for (int i = 0; i < design->reel_count; i++) {
            scatters += spin->reels[i].scatters[glass.stops[i]];
            out->stops[out->count][i] = (uint16_t)glass.stops[i];
        }
        out->paying[out->count] = (uint8_t)round;
        out->count += (claims.words[0] | claims.words[1] | claims.words[2] | claims.words[3]) ||
                      scatters >= design->least_scatters;
    }
}

static int usual_reels(const pf_design *design) {
    for (int i = 0; i < design->reel_count; i++)
        if (design->spins[PF_PAID].reels[i].weighted ||
            (i && design->spins[PF_PAID].reels[i].starts_draw))
            return 0;
    return design->reel_count;
}

static void pay_any(const pf_design *design, sieve *out) {
    const pf_spin_rules *spin = &design->spins[PF_PAID];
    for (int round = 0; round < out->count; round++) {
        pf_glass glass;
        for (int i = 0; i < design->reel_count; i++) {
            glass.stops[i] = out->stops[round][i];
            glass.windows[i] = spin->reels[i].windows[glass.stops[i]];
        }
        out->spins[round] = pf_spin_play(design, spin, glass, pf_find_claims, NULL, NULL);
    }
}

PF_SIMD_INLINE void spin_strips(const cabinet *machine, pf_design_size size, int rounds,
                                pf_rng *rng, sieve *restrict out) {
    const pf_design *design = machine->design;
    sift_strips(design, size, rounds, rng, out);
    if (design->kind != PF_PAYS_LINES || design->fall_count) {
        pay_any(design, out);
        return;
    }
    pf_line_runs runs = {0};
    for (int round = 0; round < out->count; round++)
        out->spins[round] = pf_lines_spin(&runs, &machine->lines[PF_PAID], size, out->stops[round]);
}

static __attribute__((noinline)) void spin_ahead(const cabinet *machine, int rounds, pf_rng *rng,
                                                 sieve *out) {
    int reels = machine->usual_reels, first = machine->design->spins[PF_PAID].claim_reels,
        claims = machine->design->claim_stride;
    if (reels == 5 && first == 3 && claims == 16) {
        spin_strips(machine, (pf_design_size){5, 3, 16}, rounds, rng, out);
    } else if (reels == 5 && first == 3 && claims == 32) {
        spin_strips(machine, (pf_design_size){5, 3, 32}, rounds, rng, out);
    } else if (reels == 3) {
        spin_strips(machine, (pf_design_size){3, first, claims}, rounds, rng, out);
    } else if (reels == 5) {
        spin_strips(machine, (pf_design_size){5, first, claims}, rounds, rng, out);
    } else if (reels == 6) {
        spin_strips(machine, (pf_design_size){6, first, claims}, rounds, rng, out);
    } else {
        sift_any(machine->design, rounds, rng, out);
        pay_any(machine->design, out);
    }
}

static inline pf_spin spin_free(const void *context, const pf_glass *glass) {
    const pf_line_table *lines = context;
    const pf_design *design = lines->design;
    if (design->kind != PF_PAYS_LINES || design->fall_count || design->reel_count != 5)
        return pf_spin_play(design, lines->spin, *glass, pf_find_claims, NULL, NULL);
    uint16_t stops[5];
    for (size_t i = 0; i < PF_COUNT(stops); i++)
        stops[i] = (uint16_t)glass->stops[i];
    pf_design_size size = {5, lines->spin->claim_reels, design->claim_stride};
    return pf_lines_spin(&(pf_line_runs){0}, lines, size, stops);
}

static __attribute__((noinline)) pf_spin play_free(const cabinet *machine, pf_spin paid,
                                                   pf_rng *rng) {
    return pf_machine_play_free(machine->design, paid, spin_free, &machine->lines[PF_FREE], rng);
}

// Whether so many rounds at this bet can all be lost without ending the episode or changing the
// bet.
static bool can_lose(const pf_machine_view *view, int32_t bet, int rounds) {
    return view->rules.pulls || view->pot >= (int64_t)(rounds + 1) * bet * view->rules.cost;
}

// Books rounds at one bet in an episode of fixed length, and gives how many: all but the last,
// which may end it.
static int settle_flat(const cabinet *machine, pf_machine *game, int32_t bet, const sieve *ahead,
                       int rounds, int *next) {
    pf_machine_view *view = &game->view;
    const int64_t stake = (int64_t)bet * view->rules.cost;
    int64_t won = 0, by_paid_spins = 0;
    uint32_t hits = 0;
    int paying = 0;
    for (; paying < ahead->count && ahead->paying[paying] < rounds - 1; paying++) {
        pf_spin paid = ahead->spins[paying];
        int64_t win = pf_machine_win(paid.pay, bet);
        by_paid_spins += win;
        hits += paid.pay > 0;
        if (paid.free_spins) {
            win = pf_machine_win(play_free(machine, paid, &game->rngs[PF_FREE]).pay, bet);
            view->features++;
        }
        won += win;
    }
    view->pot += won - (rounds - 1) * stake;
    view->staked += (rounds - 1) * stake;
    view->paid_by_paid_spins += by_paid_spins;
    view->pulls += (uint32_t)rounds - 1;
    view->hits += hits;
    *next = paying;
    return rounds - 1;
}

static void play_episode(const pf_setup *setup, const cabinet *machine, pf_episode *episode) {
    pf_machine *game = (pf_machine *)episode->data;
    pf_machine_view *view = &game->view;
    const int32_t flat = pf_machine_flat_bet(&setup->policies[0], &view->rules);
    const uint32_t cap = view->rules.pulls ? (uint32_t)pf_min(view->rules.pulls, setup->max_steps)
                                           : setup->max_steps;
    for (int rounds = FIRST_ROUNDS;
         !view->status && view->pulls < cap && (rounds < MOST_ROUNDS || !pf_halted());
         rounds = (int)pf_min(2 * rounds, MOST_ROUNDS)) {
        sieve ahead;
        int count = (int)pf_min(view->rules.pulls ? MOST_ROUNDS : rounds, cap - view->pulls);
        spin_ahead(machine, count, &game->rngs[PF_PAID], &ahead);
        int next = 0, first = flat && view->rules.pulls
                                  ? settle_flat(machine, game, flat, &ahead, count, &next)
                                  : 0;
        for (int round = first; round < count && !view->status; round++) {
            int lost = (next < ahead.count ? ahead.paying[next] : count - 1) - round;
            int32_t bet = flat;
            if (flat && can_lose(view, flat, lost)) {
                view->pot -= (int64_t)lost * flat * view->rules.cost;
                view->staked += (int64_t)lost * flat * view->rules.cost;
                view->pulls += (uint32_t)lost;
                round += lost;
            } else {
                uint16_t action = pf_tick_ask(setup, episode, 0);
                if (action == PF_MACHINE_STOP && !view->rules.pulls) {
                    view->status = PF_MACHINE_STOPPED;
                    break;
                }
                bet = pf_machine_bet_of(view, action);
            }
            pf_spin paid = next < ahead.count && ahead.paying[next] == round ? ahead.spins[next++]
                                                                             : (pf_spin){0};
            pf_machine_settle(view, bet, paid.pay,
                              paid.free_spins ? play_free(machine, paid, &game->rngs[PF_FREE])
                                              : paid);
        }
    }
    episode->ticks = view->pulls + (view->status == PF_MACHINE_STOPPED);
    episode->truncated = !view->status;
    episode->returns[0] = view->pot - view->rules.pot;
}

static void play(const pf_setup *setup, const uint64_t *seeds, size_t count, pf_outcome *outcomes) {
    union {
        pf_episode episode;
        char room[sizeof(pf_episode) + sizeof(pf_machine)];
    } place = {0};
    pf_machine *game = (pf_machine *)place.episode.data;
    const pf_machine_rules rules = pf_machine_rules_make(&setup->options);
    cabinet machine = {pf_machine_design(&rules)};
    machine.usual_reels = usual_reels(machine.design);
    for (int kind = 0; kind < PF_SPIN_KINDS; kind++)
        pf_line_table_fill(&machine.lines[kind], machine.design, kind);
    for (size_t i = 0; i < count; i++) {
        game->view = (pf_machine_view){.rules = rules, .pot = rules.pot};
        pf_machine_seed(game, seeds[i]);
        if (setup->policies[0].kind == &pf_policy_random)
            place.episode.streams[0] = pf_episode_stream(seeds[i], 0);
        play_episode(setup, &machine, &place.episode);
        outcomes[i] = pf_episode_outcome(setup, &place.episode);
    }
}

// It keeps no windows in the view, so it serves only policies that never look at them.
static bool fits(const pf_setup *setup) {
    const pf_policy_kind *kind = setup->policies[0].kind;
    return setup->game == &pf_game_machine &&
           (pf_machine_bets_by_pot(kind) || kind == &pf_policy_martingale ||
            kind == &pf_policy_random);
}

const pf_batch_kernel PF_SIMD_NAME(pf_batch_kernel_machine) = {fits, play};
