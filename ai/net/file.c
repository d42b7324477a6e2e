// Loads a perceptron from tensors that are named and shaped as PyTorch's Linear layers have them.
#include <math.h>
#include <stdio.h>

#include "ai/net/net.h"
#include "ai/net/safetensors.h"
#include "sim/core/setup.h"
#include "sim/core/text.h"

enum { MAX_FILE_BYTES = 8 << 20, CACHE_LINE_BYTES = 64 };

typedef struct {
    const pf_tensor *weight, *bias; // the bias is optional
} linear;

static const char *const activations[] = {"relu", "tanh", "elu", "silu", NULL};

static pf_status read_metadata(const cJSON *metadata, pf_net *net, pf_error *error) {
    static const pf_field fields[] = {
        {"activation", PF_FIELD_CHOICE, .choices = activations},
        {"game", PF_FIELD_STRING, .max = PF_NAME_SIZE - 1},
        {"repeat", PF_FIELD_STRING},
    };
    for (size_t i = 0; i < PF_COUNT(fields); i++)
        if (pf_get(metadata, fields[i].name))
            PF_TRY(pf_field_check(&fields[i], pf_get(metadata, fields[i].name), error));
    net->activation = pf_get_choice(metadata, "activation", activations, PF_NET_RELU);
    snprintf(net->game, sizeof net->game, "%s", pf_get_string(metadata, "game", ""));
    uint64_t repeat = 0;
    if (!pf_text_to_u64(pf_get_string(metadata, "repeat", "1"), &repeat) || repeat < 1 ||
        repeat > PF_MAX_REPEAT)
        return PF_FAIL(error, PF_INVALID, NULL, "its 'repeat' must be from 1 to %d", PF_MAX_REPEAT);
    net->repeat = (uint32_t)repeat;
    return PF_OK;
}

// Whether a tensor is the part of some layer, and then how long that layer's name is.
static bool is_part(const pf_tensor *tensor, const char *part, size_t *stem) {
    size_t size = strlen(tensor->name);
    *stem = size - strlen(part);
    return size >= strlen(part) && strcmp(tensor->name + *stem, part) == 0;
}

// In the order of their names, a layer's bias comes just before its weight.
static pf_status pair_up(const pf_tensors *file, linear *layers, pf_net *net, pf_error *error) {
    net->layer_count = 0;
    for (const pf_tensor *next = file->tensors, *end = next + file->count; next < end; next++) {
        size_t bias_stem = 0, stem = 0;
        const pf_tensor *bias = is_part(next, "bias", &bias_stem) ? next++ : NULL;
        if (bias && (next == end || !is_part(next, "weight", &stem) || stem != bias_stem ||
                     strncmp(bias->name, next->name, stem) != 0))
            return PF_FAIL(error, PF_INVALID, NULL, "the tensor '%.64s' has no weight to go with",
                           bias->name);
        if (!is_part(next, "weight", &stem) || next->dimensions != 2)
            return PF_FAIL(error, PF_INVALID, NULL,
                           "the tensor '%.64s' is no part of a linear layer, which has a matrix "
                           "NAME.weight and a vector NAME.bias",
                           next->name);
        if (net->layer_count == PF_NET_MAX_LAYERS)
            return PF_FAIL(error, PF_INVALID, NULL, "it has over %d layers", PF_NET_MAX_LAYERS);
        layers[net->layer_count++] = (linear){next, bias};
    }
    return net->layer_count ? PF_OK : PF_FAIL(error, PF_INVALID, NULL, "it has no tensors");
}

static pf_status check_shape(const linear *layer, const linear *before, pf_error *error) {
    const pf_tensor *weight = layer->weight, *bias = layer->bias;
    size_t outputs = weight->shape[0], inputs = weight->shape[1];
    if (outputs > PF_NET_MAX_WIDTH || inputs > PF_NET_MAX_WIDTH)
        return PF_FAIL(error, PF_INVALID, NULL,
                       "'%.64s' has the shape [%zu, %zu], and a layer is at most %d wide",
                       weight->name, outputs, inputs, PF_NET_MAX_WIDTH);
    if (bias && (bias->dimensions != 1 || bias->count != outputs))
        return PF_FAIL(error, PF_INVALID, NULL,
                       "'%.64s' must have the shape [%zu], since '%.64s' has the shape [%zu, %zu], "
                       "which is [outputs, inputs]",
                       bias->name, outputs, weight->name, outputs, inputs);
    if (before && before->weight->shape[0] != inputs)
        return PF_FAIL(error, PF_INVALID, NULL,
                       "'%.64s' has the shape [%zu, %zu], so it takes %zu inputs, but '%.64s' "
                       "before it gives %zu; layers follow the order of their names",
                       weight->name, outputs, inputs, inputs, before->weight->name,
                       before->weight->shape[0]);
    return PF_OK;
}

// Gives the number of floats that the layers take.
static pf_status lay_out(const linear *layers, pf_net *net, size_t *floats, pf_error *error) {
    for (uint32_t i = 0; i < net->layer_count; i++) {
        PF_TRY(check_shape(&layers[i], i ? &layers[i - 1] : NULL, error));
        uint32_t outputs = (uint32_t)layers[i].weight->shape[0];
        uint32_t inputs = (uint32_t)layers[i].weight->shape[1];
        uint32_t padded = (outputs + PF_NET_PADDING - 1) / PF_NET_PADDING * PF_NET_PADDING;
        net->layers[i] = (pf_net_layer){inputs, outputs, padded, (uint32_t)*floats};
        net->widest = (uint32_t)pf_max(net->widest, padded);
        net->weights += inputs * outputs;
        *floats += (1 + (size_t)inputs) * padded;
    }
    if (net->weights > PF_NET_MAX_WEIGHTS)
        return PF_FAIL(error, PF_INVALID, NULL, "it has %u weights, and the limit is %d",
                       net->weights, PF_NET_MAX_WEIGHTS);
    return PF_OK;
}

// Turns the tensor over, so that each input's weights lie side by side.
static pf_status copy_tensor(const pf_tensor *tensor, float *rows, size_t padded, pf_error *error) {
    size_t inputs = tensor->count / tensor->shape[0];
    for (size_t i = 0; i < tensor->count; i++) {
        float value = rows[i % inputs * padded + i / inputs] = pf_tensor_at(tensor, i);
        if (!isfinite(value))
            return PF_FAIL(error, PF_INVALID, NULL, "'%.64s' holds %s, in row %zu", tensor->name,
                           isnan(value) ? "a NaN" : "an infinity", i / inputs);
    }
    return PF_OK;
}

static pf_status build(const pf_tensors *file, pf_buffer *loaded, pf_error *error) {
    pf_net shape = {0};
    linear layers[PF_NET_MAX_LAYERS] = {0};
    size_t floats = 0;
    PF_TRY(read_metadata(file->metadata, &shape, error));
    PF_TRY(pair_up(file, layers, &shape, error));
    PF_TRY(lay_out(layers, &shape, &floats, error));
    pf_buffer_fill(loaded, 0, sizeof shape + CACHE_LINE_BYTES + floats * sizeof(float));
    if (loaded->failed)
        return PF_FAIL_MEMORY(error);
    pf_net *net = memcpy(loaded->data, &shape, sizeof shape);
    for (uint32_t i = 0; i < shape.layer_count; i++) {
        pf_net_layer *layer = &net->layers[i];
        layer->at += -(uintptr_t)net->values % CACHE_LINE_BYTES / sizeof(float); // only for speed
        float *biases = net->values + layer->at;
        if (layers[i].bias)
            PF_TRY(copy_tensor(layers[i].bias, biases, layer->padded, error));
        PF_TRY(copy_tensor(layers[i].weight, biases + layer->padded, layer->padded, error));
    }
    return PF_OK;
}

static pf_status load(const char *content, size_t size, pf_buffer *loaded, pf_buffer *canonical,
                      pf_error *error) {
    (void)canonical;
    pf_arena arena = {0};
    pf_tensors file;
    pf_status status = pf_tensors_read(content, size, &arena, &file, error);
    if (status == PF_OK)
        status = build(&file, loaded, error);
    pf_arena_free(&arena);
    return status;
}

const pf_asset_type pf_net_file = {
    .size = sizeof(pf_asset_type),
    .name = "network",
    .help = "A multilayer perceptron, in the safetensors format.",
    .max_bytes = MAX_FILE_BYTES,
    .binary = true,
    .load = load,
};
