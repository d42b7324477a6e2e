// A job's turn on a worker.
#include <stdlib.h>

#include "ai/study/report/report.h"
#include "server/jobs/queue.h"

typedef struct {
    pf_job *job;
    bool saved; // it has got somewhere, so making way cannot leave it stuck
} turn;

typedef struct {
    pf_job_write stored;
    char checkpoint[];
} checkpoint_write;

static void forget_write(pf_write *write) {
    free(write);
}

// A write that fails costs only the work since the last one, and that only after a restart.
void pf_job_store_progress(const pf_job *job, const pf_buffer *checkpoint) {
    checkpoint_write *write = malloc(sizeof *write + checkpoint->size);
    if (!write)
        return;
    write->stored = (pf_job_write){
        {.apply = pf_db_job_update, .done = forget_write},
        {.id = job->stored.job.id, .state = PF_JOB_RUNNING, .progress = job->progress},
    };
    if (checkpoint->size) {
        write->stored.job.checkpoint =
            memcpy(write->checkpoint, checkpoint->data, checkpoint->size);
        write->stored.job.checkpoint_size = checkpoint->size;
    }
    pf_db_submit(job->queue->db, &write->stored.write);
}

static void save(void *context, const pf_buffer *checkpoint) {
    turn *self = context;
    pf_buffer_free(&self->job->checkpoint);
    pf_buffer_add(&self->job->checkpoint, checkpoint->data, checkpoint->size);
    pf_job_store_progress(self->job, checkpoint);
    self->job->saves++;
    self->saved = true;
}

static bool go_on(void *context, double done) {
    const turn *self = context;
    pf_job *job = self->job;
    if (done > job->progress)
        job->progress = done;
    return !job->cancelled && !pf_server_is_stopping(job->queue->server) &&
           !(self->saved && job->queue->waiting > 0);
}

void pf_job_take_turn(pf_task *task, pf_renderer *renderer) {
    (void)renderer;
    pf_job *job = task->context;
    int most = pf_server_config(job->queue->server)->threads;
    turn self = {job, false};
    pf_study_host host = {
        .runner = {job->study.threads ? (int)pf_min(job->study.threads, most) : most, go_on, &self},
        .save = save,
    };
    pf_arena arena = {0};
    pf_span checkpoint = {job->checkpoint.data, job->checkpoint.size};
    if (!checkpoint.size || pf_parse_checked(checkpoint, &arena, &host.checkpoint, NULL) != PF_OK)
        host.checkpoint = NULL;

    job->study.detail = true; // every job has a report
    pf_buffer_free(&job->result);
    job->outcome.status = pf_study_run(&job->study, &host, &job->result, &job->outcome);
    pf_arena_free(&arena);
    bool last = job->outcome.status == PF_OK || job->cancelled;
    if (last && job->result.size &&
        pf_report_text(&job->result, PF_STYLE_HTML, true, &job->report, NULL) != PF_OK)
        pf_buffer_free(&job->report);
}
