// The layers of a network. Most entries of a `vector` view are 0, and so are half of what ReLU
// gives, so each row's other inputs are listed first, and only their weights are read.
#include "ai/net/exp.h"
#include "ai/net/net.h"
#include "sim/simd/simd.h"

enum { LANES = PF_SIMD_LANES_32, MOST_SUMS = 8 };

typedef struct {
    const float *values;
    size_t count;
    uint16_t places[PF_NET_MAX_WIDTH]; // of those that are not 0
} sparse_row;

typedef uint16_t four_places __attribute__((vector_size(8)));

// The places of the bits that are set in each number below 16.
static const four_places set_bits[16] = {
    {0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
    {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3},
};

PF_SIMD_INLINE void list_inputs(sparse_row *row, const float *values, size_t size) {
    size_t count = 0, at = 0;
    for (; at + LANES <= size; at += LANES) {
        unsigned set = pf_simd_where(pf_simd_load(pf_f32v, values + at) != 0);
        PF_SIMD_UNROLL
        for (int lane = 0; lane < LANES; lane += 4, set >>= 4) {
            four_places places = set_bits[set & 15] + (uint16_t)(at + (size_t)lane);
            memcpy(row->places + count, &places, sizeof places);
            count += (size_t)__builtin_popcount(set & 15);
        }
    }
    for (; at < size; at++) {
        row->places[count] = (uint16_t)at;
        count += values[at] != 0;
    }
    row->values = values;
    row->count = count;
}

// Works out `vectors` vectors of outputs, which stay in registers meanwhile.
PF_SIMD_INLINE void add_up(const sparse_row *row, const float *biases, size_t padded, float *out,
                           int vectors) {
    pf_f32v sums[MOST_SUMS];
    PF_SIMD_UNROLL
    for (int i = 0; i < vectors; i++)
        sums[i] = pf_simd_load(pf_f32v, biases + i * LANES);
    for (size_t next = 0; next < row->count; next++) {
        size_t place = row->places[next];
        const float *weights = biases + (1 + place) * padded;
        PF_SIMD_UNROLL
        for (int i = 0; i < vectors; i++)
            sums[i] += pf_simd_load(pf_f32v, weights + i * LANES) * row->values[place];
    }
    PF_SIMD_UNROLL
    for (int i = 0; i < vectors; i++)
        pf_simd_store(out + i * LANES, sums[i]);
}

PF_SIMD_INLINE void activate(pf_net_activation activation, float *values, size_t size) {
    if (activation == PF_NET_RELU)
        for (size_t i = 0; i < size; i++)
            values[i] = values[i] > 0 ? values[i] : 0;
    else if (activation == PF_NET_TANH)
        for (size_t i = 0; i < size; i++)
            values[i] = 1 - 2 / (pf_exp(2 * values[i]) + 1);
    else if (activation == PF_NET_ELU)
        for (size_t i = 0; i < size; i++)
            values[i] = values[i] > 0 ? values[i] : pf_exp(values[i]) - 1;
    else
        for (size_t i = 0; i < size; i++)
            values[i] /= 1 + pf_exp(-values[i]);
}

static void pass_layer(const pf_net *net, const pf_net_layer *layer, const float *in, float *out) {
    const float *biases = net->values + layer->at;
    sparse_row row;
    list_inputs(&row, in, layer->inputs);
    size_t done = 0;
    PF_SIMD_UNROLL
    for (int halvings = 0; halvings < 4; halvings++) {
        size_t span = (size_t)(MOST_SUMS >> halvings) * LANES;
        for (; done + span <= layer->padded; done += span)
            add_up(&row, biases + done, layer->padded, out + done, MOST_SUMS >> halvings);
    }
    if (layer < net->layers + net->layer_count - 1)
        activate(net->activation, out, layer->padded);
}

// All the rows pass one layer before any passes the next, so that its weights stay in the cache.
const float *PF_SIMD_NAME(pf_net_forward)(const pf_net *net, const float *inputs, size_t count,
                                          float *room) {
    size_t apart = net->layers[0].inputs;
    for (uint32_t depth = 0; depth < net->layer_count; depth++) {
        float *outputs = room + depth % 2 * count * net->widest;
        for (size_t i = 0; i < count; i++)
            pass_layer(net, &net->layers[depth], inputs + i * apart, outputs + i * net->widest);
        inputs = outputs;
        apart = net->widest;
    }
    return inputs;
}
