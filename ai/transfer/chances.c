// Measures the chance that each class takes each other.
#include "ai/batch/kernel.h"
#include "ai/solve/running.h"
#include "ai/transfer/best_route.h"
#include "sim/core/setup.h"
#include "sim/transfer/transfer.h"

enum { BLOCK = 256, SLOW_BLOCK = 8, PAIRS = PF_TOP_CLASS * (PF_CLASSES - 1) + 1, SEED = 1985 };

// A drawn board is followed by another like it, so a duel is won as often as a decided board is.
// Playing single boards keeps the work bounded under options that draw for ever.
static pf_status play_boards(pf_setup *setup, int boards, const pf_runner *runner, double *rate,
                             pf_error *error) {
    const pf_batch_kernel *kernel = pf_batch_kernel_choose(setup);
    int wins = 0, decided = 0, block = pf_setup_is_slow(setup) ? SLOW_BLOCK : BLOCK;
    for (int done = 0; done < boards; done += block) {
        uint64_t seeds[BLOCK];
        pf_outcome outcomes[BLOCK];
        size_t count = (size_t)pf_min(block, boards - done);
        for (size_t i = 0; i < count; i++)
            seeds[i] = pf_seed_derive(SEED, (uint64_t)done + i);
        kernel->play(setup, seeds, count, outcomes);
        PF_TRY(pf_solve_report(runner, (double)(done + count) / boards, error));
        for (size_t i = 0; i < count; i++) {
            wins += outcomes[i].returns[PF_PLAYER] > 0;
            decided += !outcomes[i].truncated;
        }
    }
    *rate = decided ? (double)wins / decided : 0;
    return PF_OK;
}

// Gives a seat of `transfer` so many shots.
static void arm(pf_options *options, int seat, int shots) {
    bool many = shots >= PF_TOP_CLASS;
    options->values[PF_TRANSFER_PLAYER_DROID + seat] =
        many ? PF_COMMAND_CYBORG : PF_INFLUENCE_DEVICE;
    options->values[PF_DUEL_PLAYER_BASE_SHOTS + seat] = many ? shots - PF_TOP_CLASS : shots;
}

static pf_status measure(double *chance, pf_options options, const pf_policy *duellist, int shots,
                         int robot_shots, int boards, const pf_runner *runner, pf_error *error) {
    arm(&options, PF_PLAYER, shots);
    arm(&options, PF_ROBOT, robot_shots);
    pf_setup setup;
    PF_TRY(pf_setup_init(&setup, &pf_game_transfer, &options, error));
    bool dawdles = duellist->kind == &pf_policy_idle || duellist->kind == &pf_policy_random;
    int choice_steps = dawdles ? options.values[PF_DUEL_CHOICE_STEPS] : 1;
    setup.max_steps = (uint32_t)(choice_steps + options.values[PF_DUEL_PLAY_STEPS]);
    setup.policies[PF_PLAYER] = *duellist;
    PF_TRY(pf_setup_seat(&setup, PF_ROBOT, NULL, error));
    PF_TRY(pf_setup_prepare(&setup, error));
    pf_status status = play_boards(&setup, boards, runner, chance, error);
    pf_setup_release(&setup);
    return status;
}

pf_status pf_chances_measure(pf_chances *chances, const pf_options *options,
                             const pf_policy *duellist, int boards, const pf_runner *runner,
                             pf_error *error) {
    pf_solve_stage stage;
    size_t pair = 0;
    const int32_t *base = &options->values[PF_DUEL_PLAYER_BASE_SHOTS];
    bool bypass = options->values[PF_DUEL_BYPASS];
    *chances = (pf_chances){.meets_marauder = !bypass};
    for (int host = 0; host < PF_TOP_CLASS; host++)
        for (int target = 1; target < PF_CLASSES; target++)
            PF_TRY(measure(&chances->of_taking[host][target], *options, duellist,
                           base[PF_PLAYER] + host, base[PF_ROBOT] + target, bypass ? 1 : boards,
                           pf_solve_stage_start(&stage, runner, pair++, PAIRS), error));
    if (bypass)
        return PF_OK;
    return measure(&chances->of_marauder, *options, duellist, base[PF_PLAYER] + PF_TOP_CLASS,
                   options->values[PF_LADDER_MARAUDER_SHOTS], boards,
                   pf_solve_stage_start(&stage, runner, pair, PAIRS), error);
}
