#include "ai/batch/batch.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>

#include "sim/core/clock.h"
#include "sim/core/halt.h"
#include "sim/core/text.h"

enum { FIRST_CHECK = 128, MAX_SHARDS = 4000 };
static const double block_s = 0.01; // short enough to stop promptly, long enough to cost nothing

typedef struct {
    const pf_batch *batch;
    const pf_runner *runner;
    pf_halt *halt;
    atomic_uint_fast64_t taken;
    atomic_bool stop;
} team;

typedef struct {
    team *crew;
    int index;
    pthread_t thread;
    pf_status status;
    pf_error error;
} worker;

static bool report(const team *crew, uint64_t played) {
    const pf_batch *batch = crew->batch;
    double share = (double)played / (double)batch->count;
    return !crew->runner->progress ||
           crew->runner->progress(crew->runner->context,
                                  batch->done_before +
                                      share * (batch->done_after - batch->done_before));
}

static void *work(void *context) {
    worker *self = context;
    team *crew = self->crew;
    const pf_batch *batch = crew->batch;
    int64_t least = pf_clamp((int64_t)batch->least_block, 1, PF_MAX_BLOCK);
    for (int64_t block = least; !atomic_load(&crew->stop);) {
        uint64_t start = atomic_fetch_add(&crew->taken, (uint64_t)block);
        if (start >= batch->count)
            break;
        int64_t left = (int64_t)(batch->count - start);
        size_t count = (size_t)pf_min(block, left);
        double started_s = pf_clock_s();
        self->status =
            batch->play(batch->context, self->index, batch->first + start, count, &self->error);
        if (self->status == PF_OK)
            self->status = pf_halt_check(&self->error);
        if (self->status != PF_OK || (self->index == 0 && !report(crew, start + count)))
            atomic_store(&crew->stop, true);
        block = pf_clock_s() - started_s < block_s ? block * 2 : block;
        // Blocks shrink towards the end, so that the threads finish together.
        block = pf_clamp(pf_min(block, left / (2 * crew->runner->threads)), least, PF_MAX_BLOCK);
    }
    return NULL;
}

static void *help(void *context) {
    pf_thread_halt = ((worker *)context)->crew->halt;
    work(context);
    pf_halt_leave();
    return NULL;
}

pf_status pf_batch_run(const pf_batch *batch, const pf_runner *runner, pf_error *error) {
    team crew = {.batch = batch, .runner = runner, .halt = pf_thread_halt};
    worker workers[PF_MAX_THREADS];
    int wanted = (int)pf_min(pf_min(runner->threads, PF_MAX_THREADS), (int64_t)batch->count);
    int started = 1;
    workers[0] = (worker){.crew = &crew};
    // If the system has no more threads to give, those that did start do all the work.
    for (; started < wanted; started++) {
        workers[started] = (worker){.crew = &crew, .index = started};
        if (pthread_create(&workers[started].thread, NULL, help, &workers[started]) != 0)
            break;
    }
    work(&workers[0]);
    for (int i = 1; i < started; i++)
        pthread_join(workers[i].thread, NULL);
    for (int i = 0; i < started; i++)
        if (workers[i].status != PF_OK)
            return PF_FAIL(error, workers[i].status, workers[i].error.field, "%s",
                           workers[i].error.message);
    return crew.stop ? PF_FAIL(error, PF_STOPPED, NULL, "stopped before the end") : PF_OK;
}

uint64_t pf_batch_next_check(uint64_t episodes) {
    if (episodes < FIRST_CHECK)
        return FIRST_CHECK;
    uint64_t stride = (uint64_t)1 << (61 - __builtin_clzll(episodes));
    return (episodes / stride + 1) * stride;
}

pf_status pf_shard_parse(const char *text, pf_shard *shard, pf_error *error) {
    char index[PF_NAME_SIZE];
    const char *slash = strchr(text, '/');
    snprintf(index, sizeof index, "%.*s", slash ? (int)(slash - text) : 0, text);
    if (!slash || !pf_text_to_u64(index, &shard->index) ||
        !pf_text_to_u64(slash + 1, &shard->count) || shard->index < 1 ||
        shard->index > shard->count || shard->count > MAX_SHARDS)
        return PF_FAIL(error, PF_INVALID, "shard",
                       "a shard is I/N, with I from 1 to N and N at most %d, not '%.64s'",
                       MAX_SHARDS, text);
    return PF_OK;
}

static uint64_t boundary(uint64_t index, uint64_t count, uint64_t total) {
    return (uint64_t)((unsigned __int128)total * index / count);
}

uint64_t pf_shard_first(pf_shard shard, uint64_t total) {
    return shard.count ? boundary(shard.index - 1, shard.count, total) : 0;
}

uint64_t pf_shard_size(pf_shard shard, uint64_t total) {
    return shard.count ? boundary(shard.index, shard.count, total) - pf_shard_first(shard, total)
                       : total;
}
