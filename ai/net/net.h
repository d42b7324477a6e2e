// A multilayer perceptron, as an asset, and the policy `net` that plays one.
//
// Each output is its bias plus the products in the order of the inputs, rounded after every step.
// No sum depends on a vector's width, so every SIMD level gives the same bits.
#pragma once

#include "sim/core/policy.h"
#include "sim/simd/level.h"

enum {
    PF_NET_MAX_LAYERS = 16,
    PF_NET_MAX_WIDTH = PF_MAX_VECTOR_SIZE,
    PF_NET_MAX_WEIGHTS = 1 << 20, // so that a move takes well under a millisecond
    PF_NET_PADDING = 16,          // floats in the widest vector
};

typedef enum { PF_NET_RELU, PF_NET_TANH, PF_NET_ELU, PF_NET_SILU } pf_net_activation;

typedef struct {
    uint32_t inputs, outputs;
    uint32_t padded; // the outputs, rounded up to PF_NET_PADDING
    uint32_t at;     // in `values`: a row of biases, and then a row of weights for each input
} pf_net_layer;

// What the asset loads as.
typedef struct {
    char game[PF_NAME_SIZE]; // that it was made for, or empty
    uint32_t repeat;         // that it was made for
    pf_net_activation activation;
    uint32_t layer_count, weights;
    uint32_t widest; // of the padded outputs
    pf_net_layer layers[PF_NET_MAX_LAYERS];
    float values[];
} pf_net;

extern const pf_asset_type pf_net_file;
extern const pf_policy_kind pf_policy_net;

// Takes `count` rows of inputs through the layers. `room` has 2 * count * widest floats. It gives
// the logits, which lie there in rows of `widest`.
typedef const float *pf_net_forwarder(const pf_net *net, const float *inputs, size_t count,
                                      float *room);
PF_SIMD_DECLARE(pf_net_forwarder, pf_net_forward);

// Has a `net` leave the holding of actions to its caller, unless its parameter asks for it.
void pf_net_leave_repeats(pf_policy *policy);

// The network of a prepared `net`.
const pf_net *pf_net_of(const pf_policy *policy);

// The policy's move in two halves, so that a caller can take many views through the layers at once.
// The first gives the action if it needs no look at the view; else the second must follow.
bool pf_net_act_blindly(const pf_turn *turn, uint16_t *action);
uint16_t pf_net_act_on(const pf_turn *turn, const float *logits);

// Fills in the chance that it chooses each of its outputs, and gives their number.
size_t pf_net_chances(const pf_turn *turn, float chances[PF_NET_MAX_WIDTH]);

// Whether it chooses afresh on every move.
bool pf_net_is_memoryless(const pf_policy *policy);
