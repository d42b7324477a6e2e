#include "server/jobs/queue.h"

#include <inttypes.h>
#include <stdlib.h>

#include "server/records/recorder.h"

enum {
    MOST_RUNNING = 2,
    MOST_STUCK = 16,
    STUCK_MS = 2000,
    GRACE_MS = 300, // to stop by itself, with its result so far
    MOST_STRIKES = 3,
    TICK_MS = 25,
    RETRY_EVERY_MS = 1000,
};

struct pf_job_waiter {
    pf_job_waiter *next;
    pf_job *job;
    pf_call *call;
    pf_loop_step *then;
    uint64_t until_ms;
};

pf_job *pf_job_create(pf_job_queue *queue, const char *submitter, const char *request) {
    pf_job *job = calloc(1, sizeof *job);
    if (!job)
        return NULL;
    job->queue = queue;
    pf_buffer_puts(&job->submitter, submitter ? submitter : "");
    pf_buffer_puts(&job->request, request);
    job->stored.job.submitter = pf_buffer_text(&job->submitter);
    job->stored.job.request = pf_buffer_text(&job->request);
    if (!job->submitter.failed && !job->request.failed)
        return job;
    pf_job_free(job);
    return NULL;
}

void pf_job_free(pf_job *job) {
    if (job->client) {
        pf_client_give(job->client, PF_LIMIT_CLIENT_JOBS, 1);
        pf_client_release(job->client);
    }
    pf_buffer *buffers[] = {&job->submitter, &job->request, &job->checkpoint, &job->result,
                            &job->report};
    for (size_t i = 0; i < PF_COUNT(buffers); i++)
        pf_buffer_free(buffers[i]);
    pf_asset_set_free(&job->assets);
    free(job);
}

static void link_last(pf_job *job) {
    pf_job **link = &job->queue->first;
    while (*link)
        link = &(*link)->next;
    job->next = NULL;
    *link = job;
    job->queue->count++;
}

static void unlink_job(pf_job *job) {
    pf_job **link = &job->queue->first;
    while (*link != job)
        link = &(*link)->next;
    *link = job->next;
    job->queue->count--;
}

pf_job *pf_job_find(pf_job_queue *queue, int64_t id) {
    pf_job *job = queue->first;
    while (job && job->stored.job.id != id)
        job = job->next;
    return job;
}

// Goes on with the calls that wait for `job`, and with those whose time is up by `now_ms`.
static void wake(pf_job_queue *queue, const pf_job *job, uint64_t now_ms) {
    pf_job_waiter *due = NULL;
    for (pf_job_waiter **link = &queue->waiters, *waiter; (waiter = *link);) {
        if (waiter->job == job || waiter->until_ms <= now_ms) {
            *link = waiter->next;
            waiter->next = due;
            due = waiter;
        } else {
            link = &waiter->next;
        }
    }
    for (pf_job_waiter *next; due; due = next) {
        next = due->next;
        pf_call_resume(due->call, due->then, PF_OK);
    }
}

static void store_end(pf_job *job);
static void start_turns(pf_job_queue *queue);

// A turn can end in good order only at a checkpoint, and a table or one episode may take hours.
static void review_turn(pf_job *job, uint64_t now_ms) {
    pf_job_queue *queue = job->queue;
    uint64_t used_ns = pf_task_used_ns(queue->server, PF_POOL_BACKGROUND, &job->task);
    if (job->saves != job->seen_saves) {
        job->seen_saves = job->saves;
        job->saved_ms = now_ms;
        job->saved_ns = used_ns;
    }
    if (!job->asked_ms && (job->cancelled || pf_server_is_stopping(queue->server)))
        job->asked_ms = now_ms;
    if ((job->asked_ms && now_ms - job->asked_ms > GRACE_MS) ||
        (job->halt.most_s > 0 && (double)(used_ns - job->saved_ns) > job->halt.most_s * 1e9))
        job->halt.raised = true;
    if (!job->stuck && now_ms - job->saved_ms > STUCK_MS && queue->stuck < MOST_STUCK) {
        job->stuck = true;
        queue->stuck++;
    }
}

static void on_tick(uv_timer_t *timer) {
    pf_job_queue *queue = timer->data;
    uint64_t now_ms = uv_now(timer->loop);
    bool unstored = false;
    for (pf_job *job = queue->first; job; job = job->next) {
        if (job->stage == PF_STAGE_UNSTORED && now_ms >= job->retry_ms)
            store_end(job);
        if (job->stage == PF_STAGE_RUNNING)
            review_turn(job, now_ms);
        unstored = unstored || job->stage == PF_STAGE_UNSTORED;
    }
    start_turns(queue);
    wake(queue, NULL, now_ms);
    if (!unstored && !queue->waiters && !queue->running)
        uv_timer_stop(timer);
}

static void start_ticking(pf_job_queue *queue) {
    if (!uv_is_active((uv_handle_t *)&queue->timer) && !uv_is_closing((uv_handle_t *)&queue->timer))
        uv_timer_start(&queue->timer, on_tick, TICK_MS, TICK_MS);
}

pf_status pf_job_wait(pf_job *job, pf_call *call, uint64_t wait_ms, pf_loop_step *then) {
    pf_job_queue *queue = job->queue;
    if (job->retry_ms || wait_ms == 0 || pf_server_is_stopping(queue->server))
        return then(call, PF_OK);
    pf_job_waiter *waiter = pf_call_alloc(call, sizeof *waiter);
    if (!waiter)
        return PF_FAIL_MEMORY(&call->error);
    *waiter = (pf_job_waiter){queue->waiters, job, call, then, uv_now(queue->timer.loop) + wait_ms};
    queue->waiters = waiter;
    start_ticking(queue);
    return pf_call_defer(call);
}

static void on_stored(pf_write *write) {
    pf_job *job = (pf_job *)((char *)write - offsetof(pf_job, stored));
    pf_job_queue *queue = job->queue;
    pf_server *server = queue->server;
    bool stored = write->error.status != PF_IO && write->error.status != PF_NO_MEMORY;
    if (!stored && !job->retry_ms)
        pf_log(server, "job", "%" PRId64 " is kept in memory until it can be stored: %s",
               job->stored.job.id, write->error.message);
    if (stored) {
        unlink_job(job);
    } else {
        job->stage = PF_STAGE_UNSTORED;
        job->retry_ms = uv_now(queue->timer.loop) + RETRY_EVERY_MS;
        start_ticking(queue);
    }
    wake(queue, job, 0);
    if (stored)
        pf_job_free(job);
    pf_server_release(server);
}

static void store_end(pf_job *job) {
    job->stage = PF_STAGE_STORING;
    job->stored.write = (pf_write){.apply = pf_db_job_update, .done = on_stored};
    pf_server_hold(job->queue->server);
    pf_db_submit(job->queue->db, &job->stored.write);
}

static void end(pf_job *job, pf_job_state state) {
    pf_job_record *record = &job->stored.job;
    record->state = state;
    record->progress = state == PF_JOB_DONE ? 1 : job->progress;
    record->result = job->result.size ? pf_buffer_text(&job->result) : NULL;
    record->report = job->report.size ? pf_buffer_text(&job->report) : NULL;
    record->error = state == PF_JOB_FAILED ? job->outcome.message : NULL;
    job->queue->ended++;
    pf_log(job->queue->server, "job", "%" PRId64 " %s%s%s", record->id, pf_job_state_name(state),
           record->error ? ": " : "", record->error ? record->error : "");
    store_end(job);
}

// Clients take turns, however many jobs each has.
static void send_to_the_back(pf_job_queue *queue, const char *submitter) {
    pf_job *job = queue->first;
    for (size_t left = queue->count; left; left--) {
        pf_job *next = job->next;
        if (strcmp(job->stored.job.submitter, submitter) == 0) {
            unlink_job(job);
            link_last(job);
        }
        job = next;
    }
}

static void after_turn(pf_task *task) {
    pf_job *job = task->context;
    pf_job_queue *queue = job->queue;
    queue->running--;
    queue->stuck -= job->stuck;
    job->stored.job.strikes = 0;
    if (pf_halt_is_raised(&job->halt) && job->outcome.status != PF_OK) {
        job->outcome.status = PF_STOPPED;
        if (!job->asked_ms)
            pf_server_refuse(queue->server, PF_LIMIT_CLIENT_WORK_MS, NULL, &job->outcome);
    }
    if (job->outcome.status != PF_STOPPED) {
        end(job, job->outcome.status == PF_OK ? PF_JOB_DONE : PF_JOB_FAILED);
    } else if (job->cancelled) {
        end(job, PF_JOB_CANCELLED);
    } else {
        pf_job_store_progress(job, &(pf_buffer){0});
        unlink_job(job);
        link_last(job);
        job->stage = PF_STAGE_WAITING;
        queue->waiting++;
        send_to_the_back(queue, job->stored.job.submitter);
    }
    start_turns(queue);
}

static void on_struck(pf_write *write) {
    pf_job *job = PF_OWNER(write, pf_job, stored.write);
    pf_job_queue *queue = job->queue;
    job->stage = PF_STAGE_RUNNING;
    job->saved_ms = uv_now(queue->timer.loop);
    pf_task_start(queue->server, PF_POOL_BACKGROUND, &job->task);
    pf_server_release(queue->server);
}

// A job has a *strike* on disk while it runs, which a checkpoint or the end of its turn takes away.
// So only one that keeps dying with the daemon collects them.
static void start_turn(pf_job *job) {
    pf_job_queue *queue = job->queue;
    job->stage = PF_STAGE_STARTING;
    job->task = (pf_task){pf_job_take_turn, after_turn, job, &job->halt};
    job->halt = (pf_halt){.most_s = pf_shares_most_s(queue->server, job->stored.job.unlimited)};
    job->saved_ns = job->asked_ms = 0;
    job->stuck = false;
    job->stored.job.state = PF_JOB_RUNNING;
    job->stored.job.progress = job->progress;
    job->stored.job.strikes++;
    job->stored.write = (pf_write){pf_db_job_update, on_struck};
    queue->waiting--;
    queue->running++;
    start_ticking(queue);
    pf_server_hold(queue->server);
    pf_db_submit(queue->db, &job->stored.write);
}

// One that was running when the daemon died runs alone, so that no other shares its blame.
static bool has_place(const pf_job_queue *queue, const pf_job *job) {
    for (const pf_job *other = queue->first; other; other = other->next) {
        bool placed = other->stage == PF_STAGE_STARTING ||
                      (other->stage == PF_STAGE_RUNNING && !other->stuck);
        if (placed && (job->stored.job.strikes || (other->stored.job.strikes > 1 && !other->saves)))
            return false;
    }
    size_t most = (size_t)pf_min(MOST_RUNNING, pf_server_config(queue->server)->threads);
    return queue->running - queue->stuck < most;
}

static void start_turns(pf_job_queue *queue) {
    for (pf_job *job = queue->first; job && !pf_server_is_stopping(queue->server);
         job = job->next) {
        if (job->stage != PF_STAGE_WAITING)
            continue;
        if (!has_place(queue, job))
            return;
        start_turn(job);
    }
}

void pf_job_enqueue(pf_job *job) {
    job->stage = PF_STAGE_WAITING;
    job->queue->waiting++;
    link_last(job);
    start_turns(job->queue);
}

void pf_job_cancel(pf_job *job) {
    job->cancelled = true;
    if (job->stage == PF_STAGE_WAITING) {
        job->queue->waiting--;
        end(job, PF_JOB_CANCELLED);
    }
}

pf_job_record pf_job_now(pf_job *job) {
    pf_job_record record = job->stored.job;
    if (job->retry_ms) // it has ended, and only memory has the result
        return record;
    return (pf_job_record){
        .id = record.id,
        .kind = record.kind,
        .submitter = record.submitter,
        .request = record.request,
        .state = record.state == PF_JOB_QUEUED ? PF_JOB_QUEUED : PF_JOB_RUNNING,
        .progress = job->progress,
    };
}

static pf_status take_up(pf_job_queue *queue, const pf_job_record *record, pf_error *error) {
    pf_job *job = pf_job_create(queue, record->submitter, record->request);
    if (!job)
        return PF_FAIL_MEMORY(error);
    job->stored.job.id = record->id;
    job->stored.job.state = record->state;
    job->stored.job.strikes = record->strikes;
    job->stored.job.unlimited = record->unlimited;
    job->progress = record->progress;
    pf_buffer_add(&job->checkpoint, record->checkpoint, record->checkpoint_size);
    pf_arena arena = {0};
    const cJSON *request = NULL;
    pf_status status =
        pf_parse(job->request.data, job->request.size, &arena, &request, &job->outcome);
    if (status == PF_OK)
        status = pf_study_read(request, &job->study, &job->outcome);
    pf_arena_free(&arena);
    pf_asset_set_add_named(&job->assets, job->stored.job.request);
    job->stored.job.kind = status == PF_OK ? pf_study_name(&job->study) : "";
    if (status == PF_OK && record->strikes >= MOST_STRIKES)
        status = PF_FAIL(&job->outcome, PF_REFUSED, NULL,
                         "the daemon died %d times while it ran this job, so it is not tried again",
                         MOST_STRIKES);
    job->outcome.status = status;
    link_last(job);
    return PF_OK;
}

// The first turns wait for the loop, since a module that starts later may still fail.
static void begin(uv_timer_t *timer) {
    pf_job_queue *queue = timer->data;
    for (pf_job *job = queue->first; job; job = job->next) {
        pf_log(queue->server, "job", "%" PRId64 " goes on from %.0f%%", job->stored.job.id,
               job->progress * 100);
        if (job->outcome.status != PF_OK) {
            queue->waiting--;
            end(job, PF_JOB_FAILED);
        }
    }
    start_turns(queue);
}

static void free_jobs(pf_job_queue *queue) {
    for (pf_job *job; (job = queue->first); pf_job_free(job))
        queue->first = job->next;
}

pf_status pf_job_queue_start(pf_job_queue *queue, pf_server *server, pf_error *error) {
    queue->server = server;
    queue->db = pf_recorder_db(pf_recorder_of(server));
    pf_sql *sql = NULL;
    PF_TRY(pf_db_borrow(queue->db, &sql, error));
    pf_job_record record = {0};
    pf_status status = PF_OK;
    while (status == PF_OK &&
           (status = pf_db_job_next_unfinished(sql, record.id, &record, error)) == PF_OK &&
           record.id)
        status = take_up(queue, &record, error);
    pf_db_return(queue->db, sql);
    if (status != PF_OK) {
        free_jobs(queue);
        return status;
    }
    queue->waiting = queue->count;
    uv_timer_init(pf_server_loop(server), &queue->timer);
    queue->timer.data = queue;
    uv_timer_start(&queue->timer, begin, 0, 0);
    return PF_OK;
}

void pf_job_queue_drain(pf_job_queue *queue) {
    wake(queue, NULL, UINT64_MAX);
}

void pf_job_queue_stop(pf_job_queue *queue) {
    free_jobs(queue);
    uv_close((uv_handle_t *)&queue->timer, NULL);
}
