#include "ai/net/safetensors.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { LENGTH_BYTES = 8, MAX_SIDE = 1 << 24 };
enum { F16, BF16, F32, F64 };
static const char *const type_names[] = {"F16", "BF16", "F32", "F64", NULL};
static const size_t type_bytes[] = {2, 2, 4, 8};

static const pf_field tensor_fields[] = {
    {"dtype", PF_FIELD_CHOICE, .required = true, .choices = type_names},
    {"shape", PF_FIELD_ARRAY, .required = true},
    {"data_offsets", PF_FIELD_ARRAY, .required = true},
    {0},
};

static uint64_t little_endian(const uint8_t *bytes, size_t size) {
    uint64_t value = 0;
    while (size--)
        value = value << 8 | bytes[size];
    return value;
}

static float from_half(uint32_t bits) {
    int exponent = (int)(bits >> 10 & 31), fraction = (int)(bits & 1023);
    float size = exponent == 31  ? (fraction ? NAN : INFINITY)
                 : exponent == 0 ? ldexpf((float)fraction, -24)
                                 : ldexpf((float)(fraction + 1024), exponent - 25);
    return bits >> 15 ? -size : size;
}

float pf_tensor_at(const pf_tensor *tensor, size_t index) {
    size_t size = type_bytes[tensor->type];
    uint64_t bits = little_endian(tensor->bytes + index * size, size);
    if (tensor->type == F16)
        return from_half((uint32_t)bits);
    if (tensor->type == F64) {
        double wide;
        memcpy(&wide, &bits, sizeof wide);
        return (float)wide;
    }
    uint32_t word = (uint32_t)(tensor->type == BF16 ? bits << 16 : bits);
    float value;
    memcpy(&value, &word, sizeof value);
    return value;
}

static pf_status read_shape(const cJSON *shape, pf_tensor *tensor, pf_error *error) {
    int dimensions = cJSON_GetArraySize(shape);
    if (dimensions < 1 || dimensions > (int)PF_COUNT(tensor->shape))
        return PF_FAIL(error, PF_INVALID, NULL,
                       "it has %d dimensions, but a perceptron has only matrices and vectors",
                       dimensions);
    tensor->count = 1;
    for (const cJSON *item = shape->child; item; item = item->next) {
        int64_t side = 0;
        PF_TRY(pf_read_int(item, "shape", 1, MAX_SIDE, &side, error));
        tensor->count *= tensor->shape[tensor->dimensions++] = (size_t)side;
    }
    return PF_OK;
}

static pf_status read_tensor(const cJSON *entry, pf_span data, pf_tensor *tensor, pf_error *error) {
    PF_TRY(pf_fields_check(entry, tensor_fields, "field", error));
    *tensor = (pf_tensor){entry->string, .type = pf_get_choice(entry, "dtype", type_names, 0)};
    PF_TRY(read_shape(pf_get(entry, "shape"), tensor, error));
    const cJSON *offsets = pf_get(entry, "data_offsets");
    int64_t start = 0, end = 0, bytes = (int64_t)(tensor->count * type_bytes[tensor->type]);
    if (cJSON_GetArraySize(offsets) != 2)
        return pf_field_fail(offsets, "data_offsets", "two numbers", error);
    PF_TRY(pf_read_int(offsets->child, "data_offsets", 0, PF_MAX_JSON_INT, &start, error));
    PF_TRY(pf_read_int(offsets->child->next, "data_offsets", 0, PF_MAX_JSON_INT, &end, error));
    if (end - start != bytes)
        return PF_FAIL(error, PF_INVALID, NULL,
                       "its shape takes %" PRId64 " bytes, but its offsets give it %" PRId64, bytes,
                       end - start);
    if ((size_t)end > data.size)
        return PF_FAIL(error, PF_INVALID, NULL,
                       "the file is cut off, %zu bytes before this tensor's end",
                       (size_t)end - data.size);
    tensor->bytes = (const uint8_t *)data.data + start;
    return PF_OK;
}

static int by_name(const void *a, const void *b) {
    return strverscmp(((const pf_tensor *)a)->name, ((const pf_tensor *)b)->name);
}

static pf_status read_header(const char *content, size_t size, pf_arena *arena,
                             const cJSON **header, pf_span *data, pf_error *error) {
    if (size >= 2 && (memcmp(content, "PK", 2) == 0 || memcmp(content, "\x80\x02", 2) == 0) &&
        (size <= LENGTH_BYTES || content[LENGTH_BYTES] != '{'))
        return PF_FAIL(error, PF_INVALID, NULL,
                       "this is a zip or a pickle, not a safetensors file; in Python, convert the "
                       "model with playfield.nets.from_torch or from_sb3");
    if (size <= LENGTH_BYTES)
        return PF_FAIL(error, PF_INVALID, NULL, "the file is cut off: it has only %zu bytes", size);
    if (content[LENGTH_BYTES] != '{')
        return PF_FAIL(error, PF_INVALID, NULL, "this is not a safetensors file");
    uint64_t length = little_endian((const uint8_t *)content, LENGTH_BYTES);
    if (length > size - LENGTH_BYTES)
        return PF_FAIL(error, PF_INVALID, NULL, "the file is cut off, within its header");
    pf_error cause;
    if (pf_parse(content + LENGTH_BYTES, length, arena, header, &cause) != PF_OK)
        return PF_FAIL(error, PF_INVALID, NULL, "its header is damaged: %s", cause.message);
    *data = (pf_span){content + LENGTH_BYTES + length, size - LENGTH_BYTES - length};
    return PF_OK;
}

pf_status pf_tensors_read(const char *content, size_t size, pf_arena *arena, pf_tensors *read,
                          pf_error *error) {
    const cJSON *header = NULL;
    pf_span data;
    PF_TRY(read_header(content, size, arena, &header, &data, error));
    *read = (pf_tensors){.metadata = pf_get(header, "__metadata__")};
    if (read->metadata && !cJSON_IsObject(read->metadata))
        return pf_field_fail(read->metadata, "__metadata__", "an object", error);
    size_t used = 0;
    for (const cJSON *entry = header->child; entry; entry = entry->next) {
        if (strcmp(entry->string, "__metadata__") == 0)
            continue;
        if (read->count == PF_MAX_TENSORS)
            return PF_FAIL(error, PF_INVALID, NULL, "it has over %d tensors", PF_MAX_TENSORS);
        pf_tensor *tensor = &read->tensors[read->count++];
        pf_error cause;
        if (!cJSON_IsObject(entry))
            return pf_field_fail(entry, entry->string, "a tensor", error);
        if (read_tensor(entry, data, tensor, &cause) != PF_OK)
            return PF_FAIL(error, PF_INVALID, NULL, "the tensor '%.64s': %s", entry->string,
                           cause.message);
        used += tensor->count * type_bytes[tensor->type];
    }
    if (used != data.size)
        return PF_FAIL(error, PF_INVALID, NULL,
                       "its tensors take %zu bytes, but %zu follow its header", used, data.size);
    qsort(read->tensors, read->count, sizeof read->tensors[0], by_name);
    return PF_OK;
}
