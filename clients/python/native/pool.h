// The extension's threads. They start when they are first wanted, and end before a fork. Nothing
// here needs the GIL.
#pragma once

#include <stdatomic.h>

#include "sim/amiga/renderer.h"

enum { POOL_MAX_THREADS = 64 };

typedef struct pool_job pool_job;

typedef struct {
    void (*work)(pool_job *job, size_t first, size_t count, pf_renderer *renderer);
    size_t count; // of items
    size_t piece; // how many a thread takes at a time
    int threads;  // with the one that calls pool_finish
    bool draws;   // `work` needs its renderer
} pool_desc;

// Each thread begins with a share of its own, which stays in its cache from one job to the next,
// and then helps with the others'.
struct pool_job {
    pool_desc desc;
    int helpers; // that have joined
    pool_job *next;
    atomic_int working;
    struct {
        atomic_size_t next;
        size_t end;
        char apart[64 - 2 * sizeof(size_t)];
    } shares[POOL_MAX_THREADS];
};

// Sets helpers to work on a job, and returns at once.
void pool_post(pool_job *job, const pool_desc *desc);

// Does what is left of a posted job, and waits for the helpers. It says how many items it did.
size_t pool_finish(pool_job *job, pf_renderer *renderer);

// The calling thread's renderer, or NULL without memory.
pf_renderer *pool_renderer(void);
