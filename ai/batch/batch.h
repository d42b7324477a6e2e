// Spreads a range of episodes over threads, in blocks.
#pragma once

#include "sim/core/error.h"
#include "sim/core/processors.h"

enum { PF_MAX_BLOCK = 1024 };

// Who runs long work, and hears how it goes.
typedef struct {
    int threads;
    // Optional. Called often, on the thread that started the work, with the share done. Returning
    // false stops the work.
    bool (*progress)(void *context, double done);
    void *context;
} pf_runner;

typedef struct {
    uint64_t first, count;
    size_t least_block; // a kernel's lanes, or an outside agent's batches, want this many at once
    // Plays `count` episodes from `first`, at most PF_MAX_BLOCK. `worker` is below the thread
    // count.
    pf_status (*play)(void *context, int worker, uint64_t first, size_t count, pf_error *error);
    void *context;
    double done_before, done_after; // the shares to report at the start and the end
} pf_batch;

// Plays the batch. Blocks are taken in order and always finished, so after PF_STOPPED what was
// played is a complete prefix. Block sizes follow the clock; no result may depend on them.
pf_status pf_batch_run(const pf_batch *batch, const pf_runner *runner, pf_error *error);

// The first of the fixed counts above `episodes` at which a run is checked and may be saved:
// 128, 160, 192, 224, 256, 320 and so on.
uint64_t pf_batch_next_check(uint64_t episodes);

// A part of a run that is split evenly in `count`. Both are 0 for a whole run.
typedef struct {
    uint64_t index, count; // the index counts from 1
} pf_shard;

// Reads "I/N".
pf_status pf_shard_parse(const char *text, pf_shard *shard, pf_error *error);

// The first of a shard's episodes, and how many it has, in a run of `total`.
uint64_t pf_shard_first(pf_shard shard, uint64_t total);
uint64_t pf_shard_size(pf_shard shard, uint64_t total);
