// A game is a pure function of its rules, options, seed and actions.
#include <dlfcn.h>
#include <inttypes.h>
#include <stdio.h>

#include "ai/check/trial.h"

enum { SHORT_TICKS = 600, LONG_TICKS = 4000, GUARD = 0xA5, SEEDS_TRIED = 32 };

static pf_status check_guard(pf_trial *trial, const uint8_t *start, size_t size, const char *what) {
    for (size_t i = size; i < size + PF_GUARD_BYTES; i++)
        PF_EXPECT(trial, start[i] == GUARD, "byte %zu was written, but %s is %zu", i, what, size);
    return PF_OK;
}

static pf_status check_no_pointers(pf_trial *trial, const uint64_t *state) {
    enum { HEAP_REACH = 1 << 20 };
    for (size_t i = 0; i < trial->game->state_size / sizeof(void *); i++) {
        const void *word = NULL;
        memcpy(&word, (const char *)state + i * sizeof word, sizeof word);
        Dl_info owner;
        // Low addresses are left out, since counters pass through them.
        bool nearby = (uintptr_t)word - (uintptr_t)state + HEAP_REACH < 2 * (uintptr_t)HEAP_REACH;
        PF_EXPECT(trial, (uintptr_t)word <= UINT32_MAX || !(nearby || dladdr(word, &owner)),
                  "byte %zu of the state begins a pointer", i * sizeof word);
    }
    return PF_OK;
}

// Drives the game's own functions, with nothing after the state but a guard.
static pf_status stays_in_its_state(pf_trial *trial) {
    const pf_game *game = trial->game;
    pf_setup setup;
    PF_TRY(pf_setup_init(&setup, game, &trial->place->options, trial->error));
    uint8_t *state = (uint8_t *)trial->episode->data;
    memset(state, 0, game->state_size);
    memset(state + game->state_size, GUARD, PF_GUARD_BYTES);
    game->reset(state, &setup.options, trial->round);
    PF_TRY(check_no_pointers(trial, trial->episode->data));
    pf_rng rng = pf_rng_seed(trial->round);
    unsigned seats = (1U << setup.terms.seats) - 1;
    for (bool over = false; !over && trial->place->tick < SHORT_TICKS; trial->place->tick++) {
        PF_TRY(check_guard(trial, state, game->state_size, "state_size"));
        unsigned acting = game->acting ? game->acting(state) : seats;
        PF_EXPECT(
            trial, acting && acting <= seats,
            "`acting` gave %u before the end, but must give a bit for at least one of %d seats",
            acting, setup.terms.seats);
        uint16_t actions[PF_MAX_SEATS] = {0};
        for (int seat = 0; seat < PF_MAX_SEATS; seat++)
            if (acting >> seat & 1)
                actions[seat] = (uint16_t)pf_rng_below(&rng, game->minimal_actions);
        over = game->step(state, actions, (int32_t[PF_MAX_SEATS]){0});
    }
    PF_TRY(check_guard(trial, state, game->state_size, "state_size"));
    return check_no_pointers(trial, trial->episode->data);
}

static pf_status compare_twins(pf_trial *trial, const char *which) {
    const uint8_t *a = (uint8_t *)trial->episode->data, *b = (uint8_t *)trial->twin->data;
    if (pf_trial_hash(trial, trial->episode) != pf_trial_hash(trial, trial->twin)) {
        for (size_t i = 0; i < trial->game->state_size; i++)
            PF_EXPECT(trial, a[i] == b[i], "%s differ at byte %zu of the state", which, i);
        PF_EXPECT(trial, false, "%s have equal states, but different hashes", which);
    }
    PF_EXPECT(trial,
              memcmp(trial->episode->returns, trial->twin->returns, sizeof trial->twin->returns) ==
                      0 &&
                  trial->episode->acting == trial->twin->acting,
              "%s have equal states, but differ in their rewards or their end", which);
    return PF_OK;
}

// Gives the episode and its twin the same moves, in turn, to the end.
static pf_status play_in_step(pf_trial *trial, const char *which) {
    pf_rng rng = pf_rng_seed(trial->round), twin_rng = rng;
    PF_TRY(compare_twins(trial, which));
    while (!pf_episode_over(trial->episode)) {
        pf_trial_step(trial, trial->episode, &rng, NULL);
        pf_trial_step(trial, trial->twin, &twin_rng, NULL);
        PF_TRY(compare_twins(trial, which));
    }
    return PF_OK;
}

static void play_some(pf_trial *trial) {
    pf_rng rng = pf_rng_seed(trial->round);
    for (uint32_t steps = pf_rng_below(&rng, 1U << pf_rng_below(&rng, 9)); steps > 0; steps--)
        pf_trial_step(trial, trial->episode, &rng, NULL);
}

static pf_status repeats_itself(pf_trial *trial) {
    PF_TRY(pf_trial_begin(trial, SHORT_TICKS, NULL));
    pf_trial_copy(trial);
    pf_trial_reset(trial, trial->round + 1, NULL);
    play_some(trial);
    pf_trial_reset(trial, trial->round, NULL);
    return play_in_step(trial, "two episodes with the same seed and actions");
}

// Whether seeds that differ only from this bit up ever give different starts.
static bool seed_matters(pf_trial *trial, int shift, bool redrawn) {
    uint64_t first = 0;
    for (uint64_t i = 0; i < SEEDS_TRIED; i++) {
        pf_episode_start(&trial->setup, trial->episode, redrawn ? 0 : i << shift);
        if (redrawn)
            pf_episode_redraw(&trial->setup, trial->episode, i << shift);
        uint64_t hash = pf_trial_hash(trial, trial->episode);
        if (i > 0 && hash != first)
            return true;
        first = hash;
    }
    return false;
}

static pf_status uses_its_seed(pf_trial *trial) {
    PF_TRY(pf_trial_begin(trial, SHORT_TICKS, NULL));
    bool seeded = seed_matters(trial, 0, false), redrawn = seed_matters(trial, 0, true);
    PF_EXPECT(trial, seeded || !redrawn, "`reset` ignores its seed, though the game has luck");
    PF_EXPECT(trial, !seeded || (seed_matters(trial, 32, false) && seed_matters(trial, 59, false)),
              "`reset` ignores the high bits of its seed");
    if (!seeded || redrawn)
        return PF_OK;
    // All its luck may lie open in the view from the start. Then the rest is always the same.
    size_t view = trial->game->view_size, rest = trial->game->state_size - view;
    pf_trial_copy(trial);
    for (uint64_t seed = 1; seed < SEEDS_TRIED; seed++) {
        pf_episode_start(&trial->setup, trial->episode, seed);
        PF_EXPECT(trial,
                  memcmp((char *)trial->episode->data + view, (char *)trial->twin->data + view,
                         rest) == 0,
                  "`redraw_secrets` changes nothing, so a search could see the future");
    }
    return PF_OK;
}

static pf_status copies_go_on_alike(pf_trial *trial) {
    for (int sticky = 0; sticky < 2; sticky++) {
        PF_TRY(pf_trial_begin(trial, SHORT_TICKS, NULL));
        PF_TRY(pf_setup_set_sticky(&trial->setup, sticky * 0.25, trial->error));
        play_some(trial);
        pf_trial_copy(trial);
        PF_TRY(play_in_step(trial, "an episode and its snapshot, given the same actions,"));
    }
    return PF_OK;
}

static pf_status expect_refusal(pf_trial *trial, const char *change) {
    PF_EXPECT(trial, pf_replay_verify(&trial->replay, NULL, NULL) == PF_INVALID,
              "a replay still verifies with %s", change);
    return PF_OK;
}

static pf_status replays_verify(pf_trial *trial) {
    pf_replay *replay = &trial->replay;
    PF_TRY(pf_trial_begin(trial, SHORT_TICKS, NULL));
    trial->setup.repeat = 1 + trial->round % 3;
    PF_TRY(pf_setup_set_sticky(&trial->setup, trial->round % 2 ? 0.25 : 0, trial->error));
    trial->tape.bytes.size = trial->text.size = 0;
    pf_trial_reset(trial, trial->round, &trial->tape);
    for (pf_rng rng = pf_rng_seed(trial->round); !pf_episode_over(trial->episode);)
        pf_trial_step(trial, trial->episode, &rng, &trial->tape);

    pf_replay_free(replay);
    PF_TRY(pf_replay_record(replay, &trial->setup, trial->episode, &trial->tape, trial->error));
    PF_TRY(pf_replay_pack(replay, &trial->text, trial->error));
    PF_TRY(pf_replay_unpack(replay, trial->text.data, trial->text.size, trial->error));
    pf_error cause;
    PF_EXPECT(trial, pf_replay_verify(replay, NULL, &cause) == PF_OK,
              "a true replay does not verify: %s", cause.message);

    replay->scores[0] ^= 1;
    PF_TRY(expect_refusal(trial, "another score"));
    replay->scores[0] ^= 1;
    replay->seed ^= 1;
    PF_TRY(expect_refusal(trial, "another seed"));
    replay->seed ^= 1;
    replay->tape.bytes.data[0] = (char)!replay->tape.bytes.data[0];
    return expect_refusal(trial, "another action");
}

static pf_status rewards_add_up(pf_trial *trial) {
    const pf_game *game = trial->game;
    PF_TRY(pf_trial_begin(trial, LONG_TICKS, trial->round % 2 ? "random" : game->terms.policy));
    pf_outcome outcome = pf_episode_outcome(&trial->setup, trial->episode);
    pf_episode_start(&trial->setup, trial->twin, trial->round);
    for (int seat = 0; seat < trial->setup.terms.seats; seat++) {
        int64_t earned = outcome.returns[seat];
        int64_t gained = outcome.scores[seat] - game->score(trial->twin->data, seat);
        PF_EXPECT(trial, game->contest || trial->setup.terms.own_score || earned == gained,
                  "seat %d's rewards sum to %" PRId64 ", but its score rose by %" PRId64, seat,
                  earned, gained);
        PF_EXPECT(trial, earned >= trial->setup.terms.worst_return,
                  "seat %d's rewards sum to %" PRId64 ", below the worst_return of %" PRId64
                  ", so it would pay to abandon the game",
                  seat, earned, trial->setup.terms.worst_return);
    }
    PF_EXPECT(trial, !game->contest || outcome.returns[0] == -outcome.returns[1],
              "in a contest the seats' rewards must cancel, but they sum to %" PRId64
              " and %" PRId64,
              outcome.returns[0], outcome.returns[1]);
    return PF_OK;
}

static pf_status illegal_is_idle(pf_trial *trial) {
    const pf_game *game = trial->game;
    PF_TRY(pf_trial_begin(trial, SHORT_TICKS, NULL));
    for (pf_rng rng = pf_rng_seed(trial->round); !pf_episode_over(trial->episode);) {
        trial->place->tick = trial->episode->ticks;
        uint64_t legal = pf_episode_legal(&trial->setup, trial->episode, 0);
        PF_EXPECT(trial, legal & 1, "`legal` leaves out action 0, which is always legal");
        PF_EXPECT(trial, legal >> (game->minimal_actions - 1) <= 1,
                  "`legal` has a bit beyond the %d minimal actions", game->minimal_actions);
        uint16_t action = (uint16_t)pf_rng_below(&rng, game->minimal_actions);
        pf_trial_copy(trial);
        pf_episode_step(&trial->setup, trial->episode, (uint16_t[PF_MAX_SEATS]){action}, NULL);
        if (legal >> action & 1)
            continue;
        pf_episode_step(&trial->setup, trial->twin, (uint16_t[PF_MAX_SEATS]){0}, NULL);
        PF_EXPECT(trial, pf_trial_hash(trial, trial->twin) == pf_trial_hash(trial, trial->episode),
                  "`legal` leaves out %s, yet it does something that %s does not",
                  game->actions[action].name, game->actions[0].name);
    }
    return PF_OK;
}

// Asks a seat's policy twice, on guarded copies of its memory and its random stream.
static pf_status check_choice(pf_trial *trial, int seat) {
    const pf_policy *policy = &trial->setup.policies[seat];
    size_t size = policy->kind->memory_size;
    uint16_t actions[2];
    for (int i = 0; i < 2; i++) {
        uint8_t *memory = (uint8_t *)trial->twin->data;
        memcpy(memory, (char *)trial->episode->data + trial->setup.memory_at[seat], size);
        memset(memory + size, GUARD, PF_GUARD_BYTES);
        pf_rng rng = trial->episode->streams[seat];
        actions[i] =
            policy->kind->act(&(pf_turn){policy, trial->episode->data, seat, &rng, memory});
        PF_TRY(check_guard(trial, memory, size, "the policy's memory_size"));
    }
    PF_EXPECT(trial, actions[0] < trial->game->action_count,
              "the policy chose action %d, but the last is %d", actions[0],
              trial->game->action_count - 1);
    PF_EXPECT(
        trial, actions[0] == actions[1],
        "given the same view, memory and random stream, the policy chose action %d and then %d",
        actions[0], actions[1]);
    return PF_OK;
}

static pf_status check_policy(pf_trial *trial, const pf_policy *policy) {
    pf_setup *setup = &trial->setup;
    snprintf(trial->place->policy, sizeof trial->place->policy, "%s", policy->kind->name);
    pf_setup_release(setup);
    PF_TRY(pf_setup_init(setup, trial->game, &trial->place->options, trial->error));
    setup->max_steps = (uint32_t)pf_min(setup->max_steps, LONG_TICKS);
    for (int seat = 0; seat < setup->terms.seats; seat++)
        setup->policies[seat] = *policy;
    pf_status status = pf_setup_prepare(setup, trial->error);
    if (status != PF_OK) // a policy may turn some options down
        return trial->round ? PF_OK : status;
    pf_episode_start(setup, trial->episode, trial->round);
    while (!pf_episode_over(trial->episode)) {
        trial->place->tick = trial->episode->ticks;
        for (int seat = 0; seat < setup->terms.seats; seat++)
            if (trial->episode->acting >> seat & 1)
                PF_TRY(check_choice(trial, seat));
        pf_episode_tick(setup, trial->episode, (uint16_t[PF_MAX_SEATS]){0}, NULL);
    }
    return PF_OK;
}

// A policy that takes a file may have nothing to play without one.
static bool takes_a_file(const pf_policy_kind *kind) {
    for (size_t i = 0; i < kind->parameters.count; i++)
        if (kind->parameters.items[i].type == PF_OPTION_ASSET)
            return true;
    return false;
}

static pf_status policies_play(pf_trial *trial) {
    if (trial->desc->policy)
        return check_policy(trial, trial->desc->policy);
    const pf_policy_kind *kind = NULL;
    for (size_t i = 0; trial->round < 3 && (kind = pf_policy_at(trial->game, NULL, i)); i++)
        if (!kind->slow && !takes_a_file(kind))
            PF_TRY(check_policy(
                trial, &(pf_policy){kind, trial->game, pf_options_default(kind->parameters)}));
    return PF_OK;
}

static pf_status comes_to_an_end(pf_trial *trial) {
    enum { CAP = 6, REPEAT = 4 };
    const pf_episode *episode = trial->episode;
    PF_TRY(pf_trial_begin(trial, trial->round ? SHORT_TICKS : UINT32_MAX, "idle"));
    PF_EXPECT(trial, trial->setup.terms.max_steps <= PF_MAX_RECORDED_TICKS || trial->round,
              "the cap is %" PRIu32 " ticks, but a replay holds only %d",
              trial->setup.terms.max_steps, PF_MAX_RECORDED_TICKS);
    PF_EXPECT(trial, episode->terminated != episode->truncated,
              "left idle, the game stops though `step` has not said that it ended");
    uint32_t length = episode->ticks;
    bool ends_in_time = episode->terminated && length <= CAP;

    PF_TRY(pf_trial_begin(trial, CAP, NULL));
    trial->setup.repeat = REPEAT;
    for (int step = 0; step <= CAP / REPEAT; step++)
        pf_episode_step(&trial->setup, trial->episode, (uint16_t[PF_MAX_SEATS]){0}, NULL);
    PF_EXPECT(trial,
              episode->ticks == pf_min(length, CAP) && episode->terminated == ends_in_time &&
                  episode->truncated != ends_in_time,
              "left idle, the game lasts %" PRIu32
              " ticks; but under a cap of %d, it lasts %" PRIu32,
              length, CAP, episode->ticks);
    return PF_OK;
}

// A byte that the hash leaves out must be padding, which stays as reset found it: zero.
static pf_status hash_covers_all(pf_trial *trial) {
    PF_TRY(pf_trial_begin(trial, SHORT_TICKS, NULL));
    uint8_t *bytes = (uint8_t *)trial->episode->data;
    for (pf_rng rng = pf_rng_seed(trial->round);;
         pf_trial_step(trial, trial->episode, &rng, NULL)) {
        for (size_t i = 0; i < trial->game->state_size; i++) {
            uint8_t byte = bytes[i];
            if (trial->seen[i] || !byte)
                continue;
            trial->seen[i] = true;
            uint64_t before = pf_trial_hash(trial, trial->episode);
            bytes[i] = 0;
            PF_EXPECT(trial, pf_trial_hash(trial, trial->episode) != before,
                      "`hash` leaves out the field at byte %zu of the state", i);
            bytes[i] = byte;
        }
        if (pf_episode_over(trial->episode))
            return PF_OK;
    }
}

const pf_check pf_play_checks[] = {
    {"state", "the state is flat, and stays within its size",
     "Give sizeof the whole state as state_size, and keep indexes in it in place of pointers.",
     stays_in_its_state},
    {"determinism", "the same seed and actions give the same game",
     "Keep all that changes in the state, and draw luck from a pf_rng there. Use no rand(), clock "
     "or static variable.",
     repeats_itself},
    {"seeds", "every bit of a seed counts, and luck can be drawn afresh",
     "Give the whole seed to pf_rng_seed, in both reset and redraw_secrets.", uses_its_seed},
    {"snapshots", "a copy of a state goes on identically and independently",
     "A snapshot copies state_size bytes and nothing else. Look for a static variable or a "
     "pointer.",
     copies_go_on_alike},
    {"replays", "a replay verifies, and an altered one does not",
     "The hash and the scores must follow from the seed, the options and the actions alone.",
     replays_verify},
    {"rewards", "rewards add up to the score, and never to less than the worst return",
     "Put each change of the score in `rewards`, or set terms.own_score. Set terms.worst_return to "
     "the least that they "
     "can sum to.",
     rewards_add_up},
    {"actions", "an action that is not legal plays as action 0",
     "In step, replace an action that `legal` leaves out with action 0.", illegal_is_idle},
    {"policies", "the policies choose real actions, from what they are given alone",
     "Keep what a policy remembers in turn->memory, and draw its luck from turn->rng.",
     policies_play},
    {"endings", "an idle game ends or reaches its cap, on the exact tick",
     "End the game by returning true from step, and leave the cap to Playfield.", comes_to_an_end},
    {"hash", "the hash covers the whole state",
     "Add every field with PF_HASH or PF_HASH_ARRAY. offsetof tells which field has a byte.",
     hash_covers_all},
    {0},
};
