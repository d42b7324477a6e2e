// The batch kernel of `transfer`. It keeps every lane busy: when a duel ends, the next takes its
// lane.
#include "ai/batch/kernel.h"
#include "ai/transfer/lanes/play.h"
#include "sim/transfer/transfer.h"

typedef struct {
    const uint64_t *seed;
    pf_outcome *outcome;
    uint64_t ticks, boards;
} duel;

static bool fits(const pf_setup *setup) {
    pf_duel_habit described;
    return setup->game == &pf_game_transfer && !setup->options.values[PF_DUEL_BYPASS] &&
           pf_duel_habit_from(&described, &setup->policies[PF_PLAYER]) &&
           pf_duel_habit_from(&described, &setup->policies[PF_ROBOT]);
}

static void seed_lane(pf_duel_lanes *lanes, int lane, uint64_t seed) {
    seed_stream(&lanes->boards, lane, pf_rng_seed(seed));
    for (int seat = PF_PLAYER; seat <= PF_ROBOT; seat++)
        seed_stream(&lanes->seats[seat], lane, pf_episode_stream(seed, seat));
}

// Adds a lane's board to its duel, and returns whether that ended it. It writes the outcome either
// way, which is cheaper than a branch on luck.
static bool add_board(duel *playing, const pf_duel_lanes *lanes, int lane, uint32_t max_steps,
                      const pf_outcome verdicts[3]) {
    int lead = lanes->leads[lane];
    playing->ticks += (uint64_t)lanes->steps[lane];
    bool reached = playing->ticks <= max_steps;
    playing->boards += reached & !lead;
    *playing->outcome = verdicts[reached * ((lead > 0) + 2 * (lead < 0))];
    playing->outcome->ticks = reached ? (uint32_t)playing->ticks : max_steps;
    playing->outcome->samples[0] = (pf_sample){(int64_t)playing->boards, 1};
    return (lead != 0) | (playing->ticks >= max_steps);
}

static void play(const pf_setup *setup, const uint64_t *seeds, size_t count, pf_outcome *outcomes) {
    const int32_t *droids = &setup->options.values[PF_TRANSFER_PLAYER_DROID];
    pf_duel_rules rules = pf_duel_rules_from(&setup->options);
    pf_outcome verdicts[3] = {{.truncated = true}, {.returns = {1, -1}}, {.returns = {-1, 1}}};
    pf_duel_lanes lanes = {.rules = rules};
    for (int seat = PF_PLAYER; seat <= PF_ROBOT; seat++) {
        pf_duel_habit_from(&lanes.policies[seat], &setup->policies[seat]);
        verdicts[1 + seat].scores[seat] = pf_droid_points(droids[!seat]);
        for (int lane = 0; lane < PF_DUEL_LANES; lane++)
            lanes.shots[seat][lane] = (int16_t)pf_duel_shots(&rules, seat, droids[seat]);
    }

    duel duels[PF_DUEL_LANES];
    unsigned busy = 0; // a set of lanes
    for (size_t started = 0; (busy || started < count) && !pf_halted();) {
        for (unsigned idle = pf_simd_first_lanes(PF_DUEL_LANES) & ~busy; idle && started < count;
             started++) {
            int lane = pf_simd_take_lane(&idle);
            duels[lane] = (duel){&seeds[started], &outcomes[started], .boards = 1};
            seed_lane(&lanes, lane, seeds[started]);
            busy |= 1U << lane;
        }
        pf_duel_lanes_play(&lanes);
        for (unsigned played = busy; played;) {
            int lane = pf_simd_take_lane(&played);
            bool ended = add_board(&duels[lane], &lanes, lane, setup->max_steps, verdicts);
            if (lanes.spoilt >> lane & 1)
                pf_batch_kernel_plain.play(setup, duels[lane].seed, 1, duels[lane].outcome);
            busy &= ~((unsigned)ended << lane);
        }
        busy &= ~lanes.spoilt;
    }
}

const pf_batch_kernel PF_SIMD_NAME(pf_batch_kernel_transfer) = {.fits = fits, .play = play};
