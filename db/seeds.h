// The seeds that are taken are indexed by *bucket*: a seed's top 8 bits, masked by a keyed hash of
// its other 56. Seeds that are drawn close together are given one bucket, so they share pages
// however large the index is. Without the file's key, all 64 bits are as good as random.
#pragma once

#include "sim/core/base.h"

typedef struct {
    uint8_t bytes[16];
} pf_seed_key;

// SQL has this function as seed_bucket(key, seed).
#define PF_SEED_KEY "(SELECT seed_key FROM filing)"
uint64_t pf_seed_bucket(const pf_seed_key *key, uint64_t seed);

// Makes random bits into a seed, in the bucket of the database's draw number `draw`.
uint64_t pf_seed_place(const pf_seed_key *key, uint64_t draw, uint64_t random);
