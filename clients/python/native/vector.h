// `Vector`: many episodes that answer in the form of Gymnasium's vectors, a row for each held seat.
#pragma once

#include "clients/python/native/native.h"

#include "clients/python/native/pool.h"

// The arrays of one answer. Those that it does not have are NULL.
enum {
    OUT_OBSERVATIONS,
    OUT_REWARDS,
    OUT_TERMINATED,
    OUT_TRUNCATED,
    OUT_INFO,
    OUTS = OUT_INFO + KEYS
};

typedef struct py_vector py_vector;

// One pass over the instances: a step, or a reset.
typedef struct {
    pool_job job;
    py_vector *vector;
    PyObject *arrays[OUTS];
    pf_vec_arrays out;
    const pf_vec_start *start; // NULL in a step
} py_pass;

struct py_vector {
    PyObject ob_base;
    py_setup *setup;
    pf_vec *vec;
    size_t count, rows;
    pf_autoreset autoreset;
    int most_threads;
    bool draws, busy;
    bool sent;     // a step has been posted, and not yet received
    double item_s; // the time that stepping one instance has lately taken
    unsigned steps;
    py_form forms[OUTS];        // with 0 dimensions for an array that it does not give
    PyObject *reused[OUT_INFO]; // the caller's arrays, or NULLs
    PyObject *finals[OUTS];     // what `same_step` gives of the episodes that end
    uint16_t *actions;
    float *rewards;
    uint8_t *flags; // `acting`, and then `terminated` and `truncated` by instance
    py_pass pass;
};

// Works out `forms`, and allocates what passes need.
bool py_pass_prepare(py_vector *self);

// Checks the actions, makes the arrays, and sets helpers to work. With `behind`, the caller does
// not join in until later.
bool py_pass_post_step(py_vector *self, PyObject *actions, bool behind);

// Finishes that step, and gives Gymnasium's five results.
PyObject *py_pass_finish_step(py_vector *self);

// Resets, and gives the observations and `info`; or with `kind`, only that plain observation.
PyObject *py_pass_reset(py_vector *self, const pf_vec_start *start, const pf_observation *kind);

// The observations and `info` among some arrays.
PyObject *py_pass_describe(const py_vector *self, PyObject *const *arrays);
