// The policy `net`: the `vector` view goes in, and a logit for each action comes out.
#include <stdlib.h>

#include "ai/net/exp.h"
#include "ai/net/net.h"
#include "sim/core/setup.h"

enum { NETWORK, SAMPLE, REPEAT };

typedef struct {
    const pf_net *net;
    pf_net_forwarder *forward;
} table;

// The action that it is holding, and for how many more moves.
typedef struct {
    uint16_t action, left;
} hold;

const pf_net *pf_net_of(const pf_policy *policy) {
    return ((const table *)policy->table)->net;
}

static uint32_t outputs_of(const pf_net *net) {
    return net->layers[net->layer_count - 1].outputs;
}

static int repeat_of(const pf_policy *policy) {
    int given = policy->parameters.values[REPEAT];
    return given ? given : (int)pf_net_of(policy)->repeat;
}

void pf_net_leave_repeats(pf_policy *policy) {
    if (policy->kind == &pf_policy_net && !policy->parameters.values[REPEAT])
        policy->parameters.values[REPEAT] = 1;
}

bool pf_net_is_memoryless(const pf_policy *policy) {
    return repeat_of(policy) == 1;
}

static pf_status check_fit(const pf_net *net, const pf_game *game, pf_error *error) {
    if (net->game[0] && strcmp(net->game, game->name) != 0)
        return PF_FAIL(error, PF_INVALID, "policy", "the network was made for %s, not for %s",
                       net->game, game->name);
    if (net->layers[0].inputs != game->vector_size)
        return PF_FAIL(error, PF_INVALID, "policy",
                       "the network has the wrong shape: it takes %u inputs, but the vector of %s "
                       "has %zu",
                       net->layers[0].inputs, game->name, game->vector_size);
    if (outputs_of(net) != game->minimal_actions && outputs_of(net) != game->action_count)
        return PF_FAIL(
            error, PF_INVALID, "policy",
            "the network has the wrong shape: it gives %u outputs, but %s has %d actions",
            outputs_of(net), game->name, game->minimal_actions);
    return PF_OK;
}

static pf_status prepare(pf_policy *policy, const pf_options *options, int seat, pf_error *error) {
    (void)options;
    (void)seat;
    const pf_asset *asset = pf_asset_get(policy->parameters.values[NETWORK]);
    if (!asset)
        return PF_FAIL(error, PF_INVALID, "policy", "net needs its weights: net:file=FILE");
    PF_TRY(check_fit(asset->loaded, policy->game, error));
    table *made = malloc(sizeof *made);
    if (!made)
        return PF_FAIL_MEMORY(error);
    *made = (table){asset->loaded, PF_SIMD_CHOOSE(pf_net_forward, pf_simd_chosen())};
    policy->table = made;
    return PF_OK;
}

static void release(const void *made) {
    free((void *)made);
}

static uint64_t legal_of(const pf_turn *turn) {
    const pf_game *game = turn->policy->game;
    return game->legal ? game->legal(turn->view, turn->seat) : UINT64_MAX;
}

static bool is_legal(const pf_turn *turn, uint64_t legal, uint32_t action) {
    return action >= turn->policy->game->minimal_actions || legal >> action & 1;
}

// The first of equals. A logit that has overflowed to NaN never beats another.
static uint16_t likeliest(const pf_turn *turn, uint64_t legal, const float *logits) {
    uint32_t best = 0, outputs = outputs_of(pf_net_of(turn->policy));
    for (uint32_t action = 1; action < outputs; action++)
        best = is_legal(turn, legal, action) && logits[action] > logits[best] ? action : best;
    return (uint16_t)best;
}

// The softmax over the legal actions, before it is divided by the sum that this gives.
static float weigh(const pf_turn *turn, const float *logits, float *weights) {
    uint64_t legal = legal_of(turn);
    uint32_t best = likeliest(turn, legal, logits), outputs = outputs_of(pf_net_of(turn->policy));
    bool samples = turn->policy->parameters.values[SAMPLE];
    float sum = 0;
    for (uint32_t action = 0; action < outputs; action++) {
        bool possible = samples && is_legal(turn, legal, action);
        weights[action] = action == best ? 1 : possible ? pf_exp(logits[action] - logits[best]) : 0;
        sum += weights[action];
    }
    return sum;
}

static uint16_t sample(const pf_turn *turn, const float *logits) {
    float weights[PF_NET_MAX_WIDTH];
    float left = weigh(turn, logits, weights) * (float)(pf_rng_next(turn->rng) >> 8) * 0x1p-24F;
    uint32_t chosen = 0, outputs = outputs_of(pf_net_of(turn->policy));
    for (uint32_t action = 0; action < outputs && left >= 0; left -= weights[action++])
        chosen = weights[action] > 0 ? action : chosen;
    return (uint16_t)chosen;
}

static uint16_t begin_hold(const pf_turn *turn, uint16_t action) {
    *(hold *)turn->memory = (hold){action, (uint16_t)(repeat_of(turn->policy) - 1)};
    return action;
}

bool pf_net_act_blindly(const pf_turn *turn, uint16_t *action) {
    hold *held = turn->memory;
    if (!held->left)
        return false;
    held->left--;
    *action = held->action;
    return true;
}

uint16_t pf_net_act_on(const pf_turn *turn, const float *logits) {
    bool samples = turn->policy->parameters.values[SAMPLE];
    return begin_hold(turn,
                      samples ? sample(turn, logits) : likeliest(turn, legal_of(turn), logits));
}

static const float *look(const pf_turn *turn, float room[2 * PF_NET_MAX_WIDTH]) {
    const table *own = turn->policy->table;
    float vector[PF_MAX_VECTOR_SIZE];
    turn->policy->game->write_vector(turn->view, turn->seat, vector);
    return own->forward(own->net, vector, 1, room);
}

size_t pf_net_chances(const pf_turn *turn, float chances[PF_NET_MAX_WIDTH]) {
    float room[2 * PF_NET_MAX_WIDTH];
    float sum = weigh(turn, look(turn, room), chances);
    size_t outputs = outputs_of(pf_net_of(turn->policy));
    for (size_t action = 0; action < outputs; action++)
        chances[action] /= sum;
    return outputs;
}

static uint16_t act(const pf_turn *turn) {
    float room[2 * PF_NET_MAX_WIDTH];
    uint16_t action;
    return pf_net_act_blindly(turn, &action) ? action : pf_net_act_on(turn, look(turn, room));
}

static const pf_option parameters[] = {
    [NETWORK] = {"file", "the network's weights", PF_OPTION_ASSET, .asset = &pf_net_file},
    [SAMPLE] = {"sample", "draw from the softmax, instead of taking the likeliest legal action",
                PF_OPTION_BOOL},
    [REPEAT] = {"repeat", "the moves that it holds each action for; 0 is as its file says",
                PF_OPTION_INT, 0, 0, PF_MAX_REPEAT},
};

const pf_policy_kind pf_policy_net = {
    .name = "net",
    .help = "Plays a multilayer perceptron on the vector view.",
    .version = 1,
    .parameters = {parameters, PF_COUNT(parameters)},
    .memory_size = sizeof(hold),
    .prepare = prepare,
    .release = release,
    .act = act,
};
