// The jobs that have not yet ended and been stored. They take turns, so a long job never starves a
// short one, and they save checkpoints, so they go on after a restart.
#pragma once

#include <stdatomic.h>

#include "ai/study/study.h"
#include "db/jobs.h"
#include "server/module.h"
#include "sim/core/asset_table.h"

typedef struct pf_job pf_job;
typedef struct pf_job_waiter pf_job_waiter;

typedef struct {
    pf_server *server;
    pf_db *db;
    pf_job *first; // in the order of their next turns
    size_t count, running, stuck;
    atomic_size_t waiting; // for a turn
    uint64_t ended;
    pf_job_waiter *waiters;
    uv_timer_t timer;
} pf_job_queue;

typedef enum {
    PF_STAGE_WAITING,
    PF_STAGE_STARTING, // its strike is being written
    PF_STAGE_RUNNING,  // a worker owns `checkpoint`, `outcome`, `result` and `report`
    PF_STAGE_STORING,  // it has ended, and the writer has it
    PF_STAGE_UNSTORED, // that write failed, and will be tried again
} pf_job_stage;

struct pf_job {
    pf_job_queue *queue;
    pf_job *next;
    pf_client *client; // NULL for a job from before a restart
    pf_job_stage stage;
    pf_job_write stored; // its record, as last written or about to be
    pf_study study;
    pf_asset_set assets; // that its request names
    pf_task task;
    pf_buffer submitter, request, checkpoint, result, report;
    pf_error outcome;  // of its last turn
    uint64_t retry_ms; // when to try storing its end again; 0 until that has failed
    _Atomic double progress;
    atomic_bool cancelled;

    // Of its present turn.
    pf_halt halt;
    atomic_uint saves;
    unsigned seen_saves;
    uint64_t saved_ms, saved_ns; // the clock, and its processor time, at the last that was seen
    uint64_t asked_ms;           // when it was first found to be cancelled, or the daemon stopping
    bool stuck; // it has come to no checkpoint for long, and has given up its place
};

// Takes up the unfinished jobs of the database.
pf_status pf_job_queue_start(pf_job_queue *queue, pf_server *server, pf_error *error);

// Answers those who wait; running jobs see for themselves that the daemon is stopping.
void pf_job_queue_drain(pf_job_queue *queue);

// Releases what is left.
void pf_job_queue_stop(pf_job_queue *queue);

// A job that is in no queue yet, or NULL without memory.
pf_job *pf_job_create(pf_job_queue *queue, const char *submitter, const char *request);

// Releases a job that is in no queue.
void pf_job_free(pf_job *job);

// Queues a job that has its id.
void pf_job_enqueue(pf_job *job);

// The job with this id, or NULL if it is only in the database.
pf_job *pf_job_find(pf_job_queue *queue, int64_t id);

// Ends a job as soon as it can be ended.
void pf_job_cancel(pf_job *job);

// The job as it stands. The strings last until the loop next runs.
pf_job_record pf_job_now(pf_job *job);

// Defers a call until the job has ended or `wait_ms` have passed, and then goes on with `then`.
pf_status pf_job_wait(pf_job *job, pf_call *call, uint64_t wait_ms, pf_loop_step *then);

// One turn, on a worker: runs the job until it ends, is cancelled, or should make way.
void pf_job_take_turn(pf_task *task, pf_renderer *renderer);

// Stores its progress and any checkpoint, and takes its strikes away. Any thread may.
void pf_job_store_progress(const pf_job *job, const pf_buffer *checkpoint);
