// The batch kernel of `machine`. It stops the reels for many rounds ahead, with no branch on what
// they show, and then plays only the rounds in which something pays.
#define PF_SIMD_MAX_BYTES 32

#include "ai/batch/kernel.h"
#include "ai/machine/claims.h"
#include "ai/machine/policies.h"

enum { FIRST_ROUNDS = 8, MOST_ROUNDS = 256 };

typedef struct {
    int count;
    uint8_t paying[MOST_ROUNDS];                   // the rounds in which something does, in order
    uint16_t stops[MOST_ROUNDS][PF_MACHINE_REELS]; // likewise
} sieve;

// The reels are strips that share one draw, and `reels` is a constant. It is pf_glass_stop.
PF_SIMD_INLINE void sift_strips(const pf_design *design, int reels, int rounds, pf_rng *stream,
                                sieve *restrict out) {
    const pf_spin_rules *spin = &design->spins[PF_PAID];
    const size_t stride = (size_t)design->claim_stride;
    const int claim_reels = spin->claim_reels, claim_count = design->claim_count,
              least = design->least_scatters;
    pf_rng rng = *stream;
    int count = 0;
    for (int round = 0; round < rounds; round++) {
        size_t stops[PF_MACHINE_REELS];
        uint64_t word = 0;
        do {
            word = (uint64_t)pf_rng_next(&rng) << 32;
            word |= pf_rng_next(&rng);
            PF_SIMD_UNROLL for (int i = 0; i < reels; i++) {
                unsigned __int128 product = (unsigned __int128)word * spin->reels[i].total;
                stops[i] = (size_t)(product >> 64);
                word = (uint64_t)product;
            }
        } while (__builtin_expect(word < spin->reels[reels - 1].redraw, 0));
        int scatters = 0;
        PF_SIMD_UNROLL for (int i = 0; i < reels; i++) {
            scatters += spin->reels[i].scatters[stops[i]];
            out->stops[count][i] = (uint16_t)stops[i];
        }
        pf_u16v any = {0};
        for (int first = 0; first < claim_count; first += PF_SIMD_LANES_16) {
            pf_u16v left = pf_simd_all(pf_u16v, UINT16_MAX);
            PF_SIMD_UNROLL for (int i = 0; i < reels; i++) {
                if (i < claim_reels)
                    left &= pf_simd_load(pf_u16v, design->claims + spin->reels[i].claims_at +
                                                      stops[i] * stride + first);
            }
            any |= left;
        }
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

// The number of reels, if sift_strips will do.
static int usual_reels(const pf_design *design) {
    for (int i = 0; i < design->reel_count; i++)
        if (design->spins[PF_PAID].reels[i].weighted ||
            (i && design->spins[PF_PAID].reels[i].starts_draw))
            return 0;
    return design->reel_count;
}

static void sift(const pf_design *design, int usual, int rounds, pf_rng *rng, sieve *out) {
    if (usual == 3)
        sift_strips(design, 3, rounds, rng, out);
    else if (usual == 5)
        sift_strips(design, 5, rounds, rng, out);
    else if (usual == 6)
        sift_strips(design, 6, rounds, rng, out);
    else
        sift_any(design, rounds, rng, out);
}

static __attribute__((noinline)) pf_spin play_free(const pf_design *design, pf_spin paid,
                                                   pf_rng *rng) {
    return pf_machine_play_free(design, paid, pf_find_claims, rng);
}

PF_SIMD_INLINE void play_paying(const pf_design *design, pf_machine *game, int32_t bet,
                                const uint16_t *stops) {
    const pf_spin_rules *spin = &design->spins[PF_PAID];
    pf_glass glass;
    int scatters = 0;
    for (int i = 0; i < design->reel_count; i++) {
        glass.stops[i] = stops[i];
        glass.windows[i] = spin->reels[i].windows[stops[i]];
        scatters += spin->reels[i].scatters[stops[i]];
    }
    pf_spin paid = {design->scatter_pays[scatters], (uint32_t)design->free_spins[scatters]};
    if (design->fall_count) {
        paid = pf_spin_play(design, spin, glass, pf_find_claims, NULL, NULL);
    } else {
        pf_fall fall = {.multiplier = 1};
        pf_claims claims = pf_find_claims(design, spin, &glass, design->reel_count, false);
        pf_pay_claims(design, spin, &glass, &claims, &fall, NULL);
        paid.pay += fall.pay;
    }
    pf_machine_settle(&game->view, bet, paid.pay,
                      paid.free_spins ? play_free(design, paid, &game->rngs[PF_FREE]) : paid);
}

// Whether so many rounds at this bet can all be lost without ending the episode or changing the
// bet.
static bool can_lose(const pf_machine_view *view, int32_t bet, int rounds) {
    return view->rules.pulls || view->pot >= (int64_t)(rounds + 1) * bet * view->rules.cost;
}

static void play_episode(const pf_setup *setup, const pf_design *design, int usual,
                         pf_episode *episode) {
    pf_machine *game = (pf_machine *)episode->data;
    pf_machine_view *view = &game->view;
    const int32_t flat = pf_machine_flat_bet(&setup->policies[0], &view->rules);
    const uint32_t cap = view->rules.pulls ? (uint32_t)pf_min(view->rules.pulls, setup->max_steps)
                                           : setup->max_steps;
    for (int rounds = FIRST_ROUNDS; !view->status && view->pulls < cap;
         rounds = (int)pf_min(2 * rounds, MOST_ROUNDS)) {
        sieve ahead;
        int count = (int)pf_min(view->rules.pulls ? MOST_ROUNDS : rounds, cap - view->pulls);
        sift(design, usual, count, &game->rngs[PF_PAID], &ahead);
        for (int round = 0, next = 0; round < count && !view->status; round++) {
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
            if (next < ahead.count && ahead.paying[next] == round)
                play_paying(design, game, bet, ahead.stops[next++]);
            else
                pf_machine_settle(view, bet, 0, (pf_spin){0});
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
    const pf_design *design = pf_machine_design(&rules);
    const int usual = usual_reels(design);
    for (size_t i = 0; i < count; i++) {
        game->view = (pf_machine_view){.rules = rules, .pot = rules.pot};
        pf_machine_seed(game, seeds[i]);
        if (setup->policies[0].kind == &pf_policy_random)
            place.episode.streams[0] = pf_episode_stream(seeds[i], 0);
        play_episode(setup, design, usual, &place.episode);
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
