// A vector with every array that it can write, for tests.
#pragma once

#include "sim/vec/vec.h"
#include "tests/support/test.h"

typedef struct {
    pf_vec *vec;
    size_t count, seats;
    pf_vec_range all; // has a renderer if pictures are wanted
    pf_vec_arrays out;
    uint16_t *actions; // zeroed
} test_vec;

// A new vector, not yet reset, whose arrays are each exactly as large as they must be.
test_vec test_vec_create(pf_vec_desc desc, bool pictures);

// Resets every instance as the episodes of a batch.
void test_vec_reset(test_vec *tested, uint64_t seed);

// Checks the actions and steps every instance.
void test_vec_step(test_vec *tested);

// Releases all of it.
void test_vec_free(test_vec *tested);
