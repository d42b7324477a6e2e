// The parameters that only vectors have: the pipeline, and setups by instance.
#pragma once

#include "proto/env_config.h"
#include "sim/vec/vec.h"

extern const pf_field pf_pipeline_fields[];

// Reads pf_pipeline_fields. What they shape is the one of `vector`, `gray` and `rgb` in `kinds`.
pf_status pf_read_pipeline(const cJSON *params, unsigned kinds, pf_pipeline *pipeline,
                           pf_error *error);

// The arguments of pf_vec_assign.
typedef struct {
    pf_buffer setups;
    int32_t *choices;
} pf_assignment;

// Reads and prepares `rows`: for each of `count` instances, null or `options`, `seats` and
// `max_steps`. It may take long. Free the assignment, whatever the status.
pf_status pf_assignment_read(pf_assignment *assignment, const cJSON *rows, const pf_setup *base,
                             size_t count, pf_error *error);

// Hands the setups to a vector.
pf_status pf_assignment_apply(pf_assignment *assignment, pf_vec *vec, pf_error *error);

void pf_assignment_free(pf_assignment *assignment);

// Writes an instance's setup as an item of `rows`.
void pf_assignment_write_row(const pf_setup *setup, pf_json *json);
