// Measures the chance that each class takes each other.
#include "ai/batch/kernel.h"
#include "ai/transfer/best_route.h"
#include "sim/core/setup.h"
#include "sim/transfer/transfer.h"

enum { BLOCK = 256, SEED = 1985 };

// A drawn board is followed by another like it, so a duel is won as often as a decided board is.
// Playing single boards keeps the work bounded under options that draw for ever.
static double win_rate(pf_setup *setup, int boards) {
    const pf_batch_kernel *kernel = pf_batch_kernel_choose(setup);
    int wins = 0, decided = 0;
    for (int done = 0; done < boards; done += BLOCK) {
        uint64_t seeds[BLOCK];
        pf_outcome outcomes[BLOCK];
        size_t count = (size_t)pf_min(BLOCK, boards - done);
        for (size_t i = 0; i < count; i++)
            seeds[i] = pf_seed_derive(SEED, (uint64_t)done + i);
        kernel->play(setup, seeds, count, outcomes);
        for (size_t i = 0; i < count; i++) {
            wins += outcomes[i].returns[PF_PLAYER] > 0;
            decided += !outcomes[i].truncated;
        }
    }
    return decided ? (double)wins / decided : 0;
}

// Gives a seat of `transfer` so many shots.
static void arm(pf_options *options, int seat, int shots) {
    bool many = shots >= PF_TOP_CLASS;
    options->values[PF_TRANSFER_PLAYER_DROID + seat] =
        many ? PF_COMMAND_CYBORG : PF_INFLUENCE_DEVICE;
    options->values[PF_DUEL_PLAYER_BASE_SHOTS + seat] = many ? shots - PF_TOP_CLASS : shots;
}

static pf_status measure(double *chance, pf_options options, const pf_policy *duellist, int shots,
                         int robot_shots, int boards, pf_error *error) {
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
    *chance = win_rate(&setup, boards);
    pf_setup_release(&setup);
    return PF_OK;
}

pf_status pf_chances_measure(pf_chances *chances, const pf_options *options,
                             const pf_policy *duellist, int boards, pf_error *error) {
    const int32_t *base = &options->values[PF_DUEL_PLAYER_BASE_SHOTS];
    bool bypass = options->values[PF_DUEL_BYPASS];
    *chances = (pf_chances){.meets_marauder = !bypass};
    for (int host = 0; host < PF_TOP_CLASS; host++)
        for (int target = 1; target < PF_CLASSES; target++)
            PF_TRY(measure(&chances->of_taking[host][target], *options, duellist,
                           base[PF_PLAYER] + host, base[PF_ROBOT] + target, bypass ? 1 : boards,
                           error));
    if (bypass)
        return PF_OK;
    return measure(&chances->of_marauder, *options, duellist, base[PF_PLAYER] + PF_TOP_CLASS,
                   options->values[PF_LADDER_MARAUDER_SHOTS], boards, error);
}
