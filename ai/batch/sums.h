// Carries exact sums to and from a JSON list of decimal strings, which ends with their hash. One
// function lists a kind's sums for both directions. Shards and checkpoints store these lists, so a
// change in what a kind carries is a new PF_SHARD_FORMAT.
#pragma once

#include "ai/batch/tally.h"
#include "proto/fields.h"

typedef struct {
    pf_json *json;     // when writing
    const cJSON *next; // when reading
    bool damaged;
    pf_hasher hasher;
} pf_sums;

// Starts to write the list `sums`, or to read one. The `tag` says what the sums are of.
void pf_sums_write(pf_sums *sums, pf_json *json, uint64_t tag);
void pf_sums_read(pf_sums *sums, const cJSON *list, uint64_t tag);

// Writes a value, or reads it.
void pf_sums_wide(pf_sums *sums, pf_sum *value);
void pf_sums_count(pf_sums *sums, uint64_t *value);
void pf_sums_double(pf_sums *sums, double *value);

// The same for an index, which is 0 if what was read is not below `limit`.
void pf_sums_index(pf_sums *sums, size_t *value, size_t limit);

// Ends the list, and says whether all that was read was intact.
bool pf_sums_end(pf_sums *sums);
