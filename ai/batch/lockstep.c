#include "ai/batch/lockstep.h"

#include <stdlib.h>

#include "ai/batch/batch.h"
#include "ai/net/net.h"
#include "sim/core/tick.h"
#include "sim/vec/kernel.h"

enum {
    NETWORK_ROWS = 32, // they and their layers' outputs fit the first cache
    OUTSIDER_BLOCK_BYTES = 16 << 20,
};

// A seat's part in one episode.
typedef struct {
    uint16_t action;
    uint32_t left; // the ticks for which it is still held
    bool asked;
    int64_t paid; // the rewards that an outsider has been told of
} hand;

typedef struct {
    const pf_match *match;
    uint64_t first;
    size_t count;
    char *episodes;
    pf_tape *tape;
    const pf_halt *halt;
    uint32_t repeats[PF_MAX_SEATS];
    uint64_t sticky[PF_MAX_SEATS];
    pf_vec_kernels kernels;
    pf_net_forwarder *forward;
    pf_renderer *renderer;
    pf_buffer observations, room;
    size_t slot_block;
    size_t waiting[PF_MAX_SEATS];                // how many episodes wait for each seat's choice
    uint16_t queues[PF_MAX_SEATS][PF_MAX_BLOCK]; // and which, in order
    hand hands[][PF_MAX_SEATS];
} lockstep;

static bool is_network(const pf_match *match, int seat) {
    return match->setup.policies[seat].kind == &pf_policy_net;
}

bool pf_lockstep_suits(const pf_match *match) {
    return match->setup.held || is_network(match, 0) || is_network(match, 1) ||
           !pf_conditions_are_plain(match->conditions);
}

static pf_observation observation_of(const pf_match *match, int seat) {
    return match->agent->observation(match->agent->context, match->players[seat].outsider);
}

size_t pf_lockstep_least_block(const pf_match *match) {
    if (!match->setup.held)
        return !pf_setup_is_slow(&match->setup) && (is_network(match, 0) || is_network(match, 1))
                   ? NETWORK_ROWS
                   : 1;
    int64_t bytes = 1;
    for (int seat = 0; seat < PF_MAX_SEATS; seat++)
        if (match->setup.held >> seat & 1)
            bytes +=
                (int64_t)pf_observe_layout(match->setup.game, observation_of(match, seat)).bytes;
    return (size_t)pf_min(OUTSIDER_BLOCK_BYTES / bytes, PF_MAX_BLOCK);
}

static pf_episode *episode_at(const lockstep *group, size_t index) {
    return (pf_episode *)(group->episodes + index * group->match->setup.episode_size);
}

static pf_turn turn_at(const lockstep *group, size_t index, int seat) {
    const pf_setup *setup = &group->match->setup;
    pf_episode *episode = episode_at(group, index);
    return (pf_turn){&setup->policies[seat], episode->data, seat, &episode->streams[seat],
                     (char *)episode->data + setup->memory_at[seat]};
}

static void choose(lockstep *group, size_t index, int seat, uint16_t action) {
    group->hands[index][seat].action = action;
    group->hands[index][seat].left = group->repeats[seat];
}

// Gives a seat an action to hold, or else puts the episode in that seat's queue.
static bool fill_hand(lockstep *group, size_t index, int seat) {
    pf_turn turn = turn_at(group, index, seat);
    const pf_policy_kind *kind = turn.policy->kind;
    uint16_t action = 0;
    if (!kind || (kind == &pf_policy_net && !pf_net_act_blindly(&turn, &action))) {
        group->queues[seat][group->waiting[seat]++] = (uint16_t)index;
        return false;
    }
    choose(group, index, seat, kind == &pf_policy_net ? action : kind->act(&turn));
    return true;
}

// Plays an episode until it ends, or waits in a queue.
static void advance(lockstep *group, size_t index) {
    pf_episode *episode = episode_at(group, index);
    hand *hands = group->hands[index];
    while (episode->acting) {
        bool ready = true;
        for (int seat = 0; seat < PF_MAX_SEATS; seat++)
            if (episode->acting >> seat & 1 && !hands[seat].left)
                ready &= fill_hand(group, index, seat);
        if (!ready)
            return;
        uint16_t played[PF_MAX_SEATS] = {0};
        for (int seat = 0; seat < PF_MAX_SEATS; seat++) {
            if (!(episode->acting >> seat & 1))
                continue;
            uint64_t sticky = group->sticky[seat];
            if (!sticky || pf_rng_next(&episode->streams[seat]) >= sticky)
                episode->last[seat] = hands[seat].action;
            played[seat] = episode->last[seat];
            hands[seat].left--;
        }
        pf_tick_play(&group->match->setup, episode, played, group->tape);
        pf_tick_heed(episode, group->halt);
    }
}

// A kernel writes the vectors of neighbours together.
static void write_vectors(const lockstep *group, int seat, const uint16_t *rows, size_t count,
                          float *out) {
    const pf_setup *setup = &group->match->setup;
    const pf_vec_kernel *kernel = group->kernels.builds[0];
    size_t size = setup->game->vector_size, lanes = kernel ? kernel->lanes : 0;
    for (size_t i = 0; i < count;) {
        const pf_episode *episode = episode_at(group, rows[i]);
        if (kernel && count - i >= lanes && rows[i + lanes - 1] == rows[i] + lanes - 1) {
            kernel->write_vectors((const char *)episode, setup->episode_size, seat, out + i * size,
                                  size);
            i += lanes;
        } else {
            setup->game->write_vector(episode->data, seat, out + i++ * size);
        }
    }
}

static pf_status ask_network(lockstep *group, int seat, pf_error *error) {
    const pf_net *net = pf_net_of(&group->match->setup.policies[seat]);
    size_t inputs = NETWORK_ROWS * (size_t)net->layers[0].inputs;
    size_t floats = inputs + 2 * NETWORK_ROWS * (size_t)net->widest;
    float *room = (float *)pf_buffer_reserve(&group->room, floats * sizeof *room);
    if (!room)
        return PF_FAIL_MEMORY(error);
    for (size_t done = 0; done < group->waiting[seat]; done += NETWORK_ROWS) {
        const uint16_t *rows = group->queues[seat] + done;
        size_t count = (size_t)pf_min(NETWORK_ROWS, (int64_t)(group->waiting[seat] - done));
        write_vectors(group, seat, rows, count, room);
        const float *logits = group->forward(net, room, count, room + inputs);
        for (size_t i = 0; i < count; i++) {
            pf_turn turn = turn_at(group, rows[i], seat);
            choose(group, rows[i], seat, pf_net_act_on(&turn, logits + i * net->widest));
        }
    }
    return PF_OK;
}

static void write_documents(lockstep *group, int seat, pf_observation kind) {
    const pf_game *game = group->match->setup.game;
    pf_json json = {.out = &group->observations};
    pf_buffer text = {0};
    pf_json_array(&json, NULL);
    for (size_t i = 0; i < group->waiting[seat]; i++, text.size = 0) {
        const void *view = episode_at(group, group->queues[seat][i])->data;
        if (kind == PF_OBSERVE_TEXT) {
            game->write_text(view, seat, &text);
            pf_json_string(&json, NULL, pf_buffer_text(&text));
        } else {
            pf_json_object(&json, NULL);
            game->write_state(view, seat, &json);
            pf_json_object_end(&json);
        }
    }
    pf_json_array_end(&json);
    group->observations.failed |= text.failed;
    pf_buffer_free(&text);
}

static pf_status observe(lockstep *group, int seat, pf_observation kind, pf_error *error) {
    const pf_setup *setup = &group->match->setup;
    size_t bytes = pf_observe_layout(setup->game, kind).bytes, count = group->waiting[seat];
    bool draws = kind == PF_OBSERVE_RGB || kind == PF_OBSERVE_GRAY;
    group->observations.size = 0;
    char *out = pf_buffer_reserve(&group->observations, count * bytes);
    if (!out || (draws && !group->renderer && !(group->renderer = pf_renderer_create())))
        return PF_FAIL_MEMORY(error);
    group->observations.size = count * bytes;
    if (!bytes)
        write_documents(group, seat, kind);
    else if (kind == PF_OBSERVE_VECTOR)
        write_vectors(group, seat, group->queues[seat], count, (float *)out);
    else
        for (size_t i = 0; i < count; i++)
            pf_observe_array(setup, episode_at(group, group->queues[seat][i]), seat, kind,
                             group->renderer, out + i * bytes);
    return group->observations.failed ? PF_FAIL_MEMORY(error) : PF_OK;
}

static pf_status ask_outsider(lockstep *group, int seat, pf_error *error) {
    const pf_match *match = group->match;
    const pf_game *game = match->setup.game;
    size_t count = group->waiting[seat];
    uint64_t episodes[PF_MAX_BLOCK];
    uint32_t slots[PF_MAX_BLOCK];
    bool firsts[PF_MAX_BLOCK];
    int64_t rewards[PF_MAX_BLOCK];
    uint16_t answers[PF_MAX_BLOCK] = {0};
    uint8_t *masks = (uint8_t *)pf_buffer_reserve(&group->room, count * game->minimal_actions);
    if (!masks)
        return PF_FAIL_MEMORY(error);
    pf_question question = {match->players[seat].outsider,
                            game,
                            seat,
                            observation_of(match, seat),
                            count,
                            &group->observations,
                            masks,
                            episodes,
                            slots,
                            firsts,
                            rewards};
    PF_TRY(observe(group, seat, question.observation, error));
    for (size_t i = 0; i < count; i++) {
        size_t index = group->queues[seat][i];
        const pf_episode *episode = episode_at(group, index);
        hand *own = &group->hands[index][seat];
        pf_observe_array(&match->setup, episode, seat, PF_OBSERVE_MASK, NULL,
                         masks + i * game->minimal_actions);
        episodes[i] = group->first + index;
        slots[i] = (uint32_t)((group->slot_block * PF_MAX_BLOCK + index) * PF_MAX_SEATS) + seat;
        firsts[i] = !own->asked;
        rewards[i] = own->asked ? episode->returns[seat] - own->paid : 0;
        *own = (hand){.asked = true, .paid = episode->returns[seat]};
    }
    PF_TRY(match->agent->ask(match->agent->context, &question, answers, error));
    for (size_t i = 0; i < count; i++) {
        PF_TRY(pf_game_check_action(game, answers[i], error));
        choose(group, group->queues[seat][i], seat, answers[i]);
    }
    return PF_OK;
}

static pf_status play_to_the_end(lockstep *group, pf_error *error) {
    for (;;) {
        group->waiting[0] = group->waiting[1] = 0;
        for (size_t index = 0; index < group->count; index++)
            advance(group, index);
        if (!group->waiting[0] && !group->waiting[1])
            return PF_OK;
        for (int seat = 0; seat < PF_MAX_SEATS; seat++)
            if (group->waiting[seat])
                PF_TRY((is_network(group->match, seat) ? ask_network : ask_outsider)(group, seat,
                                                                                     error));
    }
}

static void start(const pf_match *match, pf_episode *episode, uint64_t seed) {
    const pf_episode *position = pf_conditions_position(match->conditions);
    if (!position) {
        pf_episode_start(&match->setup, episode, seed);
        return;
    }
    memcpy(episode, position, sizeof *position + match->setup.game->state_size);
    pf_episode_redraw(&match->setup, episode, seed);
}

pf_status pf_lockstep_play(const pf_match *match, uint64_t seed, uint64_t first, size_t count,
                           void *episodes, pf_tape *tape, pf_error *error) {
    lockstep *group = calloc(1, sizeof *group + count * sizeof group->hands[0]);
    if (!group)
        return PF_FAIL_MEMORY(error);
    group->match = match;
    group->first = first;
    group->count = count;
    group->episodes = episodes;
    group->tape = tape;
    group->halt = pf_thread_halt;
    group->kernels = pf_vec_kernels_for(&match->setup);
    group->forward = PF_SIMD_CHOOSE(pf_net_forward, pf_simd_chosen());
    for (int seat = 0; seat < PF_MAX_SEATS; seat++) {
        bool bound = pf_conditions_bind(match->conditions) && match->conditions->seats >> seat & 1;
        group->repeats[seat] = bound ? match->conditions->repeat : 1;
        group->sticky[seat] = bound ? (uint64_t)(match->conditions->sticky * 0x1p32) : 0;
    }
    for (size_t i = 0; i < count; i++)
        start(match, episode_at(group, i), pf_seed_derive(seed, first + i));
    while (match->setup.held && atomic_exchange(&match->agent->taken[group->slot_block], true))
        group->slot_block = (group->slot_block + 1) % PF_MAX_THREADS;
    pf_status status = play_to_the_end(group, error);
    if (match->setup.held)
        atomic_store(&match->agent->taken[group->slot_block], false);
    pf_renderer_free(group->renderer);
    pf_buffer_free(&group->observations);
    pf_buffer_free(&group->room);
    free(group);
    return status;
}
