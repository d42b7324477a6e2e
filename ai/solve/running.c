#include "ai/solve/running.h"

#include <pthread.h>
#include <stdatomic.h>

#include "sim/core/halt.h"

pf_status pf_solve_report(const pf_runner *runner, double done, pf_error *error) {
    if (runner && runner->progress && !runner->progress(runner->context, done))
        return PF_SOLVE_STOPPED(error);
    return pf_halt_check(error);
}

static bool report_stage(void *context, double done) {
    const pf_solve_stage *stage = context;
    double whole = ((double)stage->index + done) / (double)stage->count;
    return pf_solve_report(stage->whole, whole, NULL) == PF_OK;
}

const pf_runner *pf_solve_stage_start(pf_solve_stage *stage, const pf_runner *whole, size_t index,
                                      size_t count) {
    *stage = (pf_solve_stage){{pf_solve_threads(whole), report_stage, stage}, whole, index, count};
    return &stage->runner;
}

int pf_solve_threads(const pf_runner *runner) {
    return runner ? (int)pf_clamp(runner->threads, 1, PF_MAX_SOLVE_THREADS) : 1;
}

typedef struct {
    pf_solve_work *work;
    void *context;
    size_t count;
    pf_halt *halt;
    atomic_size_t next;
    atomic_int workers;
} task_list;

static void *take_tasks(void *shared) {
    task_list *tasks = shared;
    int worker = atomic_fetch_add(&tasks->workers, 1);
    for (size_t index; (index = atomic_fetch_add(&tasks->next, 1)) < tasks->count;)
        tasks->work(tasks->context, worker, index);
    return NULL;
}

static void *help(void *shared) {
    pf_thread_halt = ((task_list *)shared)->halt;
    take_tasks(shared);
    pf_halt_leave();
    return NULL;
}

void pf_solve_in_parallel(int threads, size_t count, pf_solve_work *work, void *context) {
    task_list tasks = {.work = work, .context = context, .count = count, .halt = pf_thread_halt};
    pthread_t helpers[PF_MAX_SOLVE_THREADS];
    int64_t wanted = pf_min(pf_min(threads, PF_MAX_SOLVE_THREADS), (int64_t)count) - 1;
    int started = 0;
    // If the system refuses a thread, the others do its share.
    while (started < wanted && pthread_create(&helpers[started], NULL, help, &tasks) == 0)
        started++;
    take_tasks(&tasks);
    while (started)
        pthread_join(helpers[--started], NULL);
}
