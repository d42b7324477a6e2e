// Reads the safetensors format: the length of a JSON header, that header, and then the numbers.
#pragma once

#include "proto/fields.h"

enum { PF_MAX_TENSORS = 64 };

typedef struct {
    const char *name;
    size_t dimensions, shape[2], count;
    int type;
    const uint8_t *bytes;
} pf_tensor;

typedef struct {
    const cJSON *metadata; // or NULL
    size_t count;
    pf_tensor tensors[PF_MAX_TENSORS]; // by name, with numbers in their order: 2 before 10
} pf_tensors;

// Reads a file of floating-point vectors and matrices. The result points into `content` and
// `arena`.
pf_status pf_tensors_read(const char *content, size_t size, pf_arena *arena, pf_tensors *read,
                          pf_error *error);

// One of a tensor's numbers.
float pf_tensor_at(const pf_tensor *tensor, size_t index);
