// Small networks, for the tests that need some `net` to play.
#pragma once

#include "ai/net/net.h"

// Appends a safetensors file: one layer of seeded weights, with a bias that makes it all but always
// play `favourite`.
void test_network(const char *game, int favourite, uint64_t seed, pf_buffer *file);

// Loads one for good, and gives the policy that plays it, which is good until the next call.
const char *test_network_policy(const char *game, int favourite, uint64_t seed);
