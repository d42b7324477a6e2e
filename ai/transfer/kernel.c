// The fast kernel of `transfer`. It keeps every lane busy: when a duel ends, the next takes its
// lane.
#include "ai/batch/kernel.h"
#include "ai/transfer/lanes.h"
#include "sim/transfer/transfer.h"

typedef struct {
    const uint64_t *seed;
    pf_outcome *outcome; // NULL in a lane that has no duel
    uint64_t ticks, boards;
} duel;

static bool fits(const pf_setup *setup) {
    pf_lane_policy described;
    return setup->game == &pf_game_transfer && !setup->options.values[PF_DUEL_BYPASS] &&
           pf_lane_policy_from(&described, &setup->policies[PF_PLAYER]) &&
           pf_lane_policy_from(&described, &setup->policies[PF_ROBOT]);
}

static void seed_lane(pf_lanes *lanes, int lane, uint64_t seed) {
    pf_lane_seed(&lanes->boards, lane, pf_rng_seed(seed));
    for (int seat = PF_PLAYER; seat <= PF_ROBOT; seat++)
        pf_lane_seed(&lanes->seats[seat], lane, pf_episode_stream(seed, seat));
}

// Adds a lane's board to its duel, and returns whether that ended it.
static bool add_board(duel *playing, const pf_lanes *lanes, int lane, uint32_t max_steps,
                      const pf_outcome verdicts[2]) {
    static const pf_outcome cut_off = {.truncated = true};
    int lead = lanes->leads[lane];
    playing->ticks += (uint64_t)lanes->steps[lane];
    bool reached = playing->ticks <= max_steps;
    playing->boards += reached && !lead;
    if (!lead && playing->ticks < max_steps)
        return false;
    *playing->outcome = reached && lead ? verdicts[lead < 0] : cut_off;
    playing->outcome->ticks = reached ? (uint32_t)playing->ticks : max_steps;
    playing->outcome->samples[0] = (pf_sample){(int64_t)playing->boards, 1};
    return true;
}

static void play(const pf_setup *setup, const uint64_t *seeds, size_t count, pf_outcome *outcomes) {
    const int32_t *droids = &setup->options.values[PF_TRANSFER_PLAYER_DROID];
    pf_duel_rules rules = pf_duel_rules_from(&setup->options);
    pf_outcome verdicts[2] = {{.returns = {1, -1}}, {.returns = {-1, 1}}}; // by winner
    pf_lanes lanes;
    pf_lanes_init(&lanes, &rules);
    for (int seat = PF_PLAYER; seat <= PF_ROBOT; seat++) {
        pf_lane_policy_from(&lanes.policies[seat], &setup->policies[seat]);
        verdicts[seat].scores[seat] = pf_droid_points(droids[!seat]);
        for (int lane = 0; lane < PF_LANES; lane++)
            lanes.shots[seat][lane] = (int16_t)pf_duel_shots(&rules, seat, droids[seat]);
    }

    duel duels[PF_LANES] = {0};
    for (size_t started = 0, ended = 0; ended < count;) {
        for (int lane = 0; lane < PF_LANES && started < count; lane++) {
            if (duels[lane].outcome)
                continue;
            duels[lane] = (duel){&seeds[started], &outcomes[started], .boards = 1};
            seed_lane(&lanes, lane, seeds[started++]);
        }
        lanes.play(&lanes);
        for (int lane = 0; lane < PF_LANES; lane++) {
            duel *playing = &duels[lane];
            if (!playing->outcome)
                continue;
            if (lanes.spoilt[lane])
                pf_kernel_plain.play(setup, playing->seed, 1, playing->outcome);
            else if (!add_board(playing, &lanes, lane, setup->max_steps, verdicts))
                continue;
            playing->outcome = NULL;
            ended++;
        }
    }
}

const pf_kernel pf_kernel_transfer = {.name = "duel lanes", .fits = fits, .play = play};
