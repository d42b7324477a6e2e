// Random options and moves, and the episodes of a round.
#include "ai/check/trial.h"

#include <stdlib.h>

enum { MOST_DRAWS = 1000 };

// Mostly near the default, where games are long enough to be worth playing; sometimes at an end.
static int32_t random_value(const pf_option *option, pf_rng *rng) {
    if (option->type == PF_OPTION_BOOL)
        return pf_rng_between(rng, 0, 1);
    if (option->only)
        return option->only[pf_rng_below(rng, (uint32_t)option->only_count)];
    if (option->type == PF_OPTION_CHOICE) {
        uint32_t count = 1;
        while (option->choices[count])
            count++;
        return (int32_t)pf_rng_below(rng, count);
    }
    if (pf_rng_one_in(rng, 4))
        return pf_rng_one_in(rng, 2) ? option->min : option->max;
    int64_t reach = pf_min(llabs(option->initial) + 8, INT32_MAX / 2);
    return pf_rng_between(rng, (int32_t)pf_max(option->min, option->initial - reach),
                          (int32_t)pf_min(option->max, option->initial + reach));
}

pf_options pf_check_options(const pf_game *game, const pf_options *first, uint64_t round) {
    pf_rng rng = pf_rng_seed(round);
    for (int draw = 0; round && draw < MOST_DRAWS; draw++) {
        pf_options options = *first;
        for (size_t i = 0; i < game->options.count; i++)
            if (pf_rng_one_in(&rng, 3) && game->options.items[i].type != PF_OPTION_ASSET)
                options.values[i] = random_value(&game->options.items[i], &rng);
        pf_setup setup;
        if (pf_setup_init(&setup, game, &options, NULL) == PF_OK)
            return options;
    }
    return *first;
}

void pf_check_step(const pf_setup *setup, pf_episode *episode, pf_rng *rng, pf_tape *tape) {
    const pf_game *game = setup->game;
    uint16_t actions[PF_MAX_SEATS];
    for (int seat = 0; seat < PF_MAX_SEATS; seat++) {
        uint32_t choices = pf_rng_one_in(rng, 8) ? game->action_count : game->minimal_actions;
        // With two actions, the second tends to end the game or the turn; let it be rare.
        bool rest = choices == 2 && !pf_rng_one_in(rng, 6);
        actions[seat] = rest ? 0 : (uint16_t)pf_rng_below(rng, choices);
    }
    pf_episode_step(setup, episode, actions, tape);
}

pf_status pf_trial_begin(pf_trial *trial, uint32_t max_steps, const char *policy) {
    pf_setup *setup = &trial->setup;
    pf_setup_release(setup);
    PF_TRY(pf_setup_init(setup, trial->game, &trial->place->options, trial->error));
    setup->max_steps = (uint32_t)pf_min(setup->max_steps, max_steps);
    for (int seat = policy ? 0 : 1; seat < setup->terms.seats; seat++)
        PF_TRY(pf_setup_seat(setup, seat, seat ? NULL : policy, trial->error));
    PF_TRY(pf_setup_prepare(setup, trial->error));
    pf_trial_reset(trial, trial->round, NULL);
    return PF_OK;
}

void pf_trial_reset(pf_trial *trial, uint64_t seed, pf_tape *tape) {
    trial->place->seed = seed;
    trial->place->tick = 0;
    pf_episode_reset(&trial->setup, trial->episode, seed, tape);
    trial->place->tick = trial->episode->ticks;
}

void pf_trial_step(pf_trial *trial, pf_episode *episode, pf_rng *rng, pf_tape *tape) {
    trial->place->tick = episode->ticks;
    pf_check_step(&trial->setup, episode, rng, tape);
    trial->place->tick = episode->ticks;
}

void pf_trial_copy(pf_trial *trial) {
    memcpy(trial->twin, trial->episode, trial->setup.episode_size);
}
