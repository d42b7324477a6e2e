// One row of `solve`.
#include "ai/solve/solve.h"

#include "server/work/kind.h"

// A solver's request, with what it points to.
typedef struct {
    pf_setup setup;
    const char *vary[PF_MAX_VARIED];
    pf_solve_request request;
} question;

static const pf_solve_request *ask(question *room, const pf_work *work, const pf_row *row) {
    room->setup = pf_row_seated(row);
    for (size_t i = 0; i < work->vary_count; i++)
        room->vary[i] = work->vary[i];
    room->request = (pf_solve_request){&room->setup, work->target[0] ? work->target : NULL,
                                       room->vary, work->vary_count};
    return &room->request;
}

static pf_status check(const pf_work *work, pf_row *row, pf_error *error) {
    question room;
    if (pf_work_needs_agent(work))
        return PF_FAIL(error, PF_INVALID, "policies",
                       "an outside policy cannot be solved for; use odds");
    if (row->player_count > 0)
        PF_TRY(pf_row_fill_seats(row, error));
    return pf_solve_request_check(ask(&room, work, row), error);
}

static pf_status answer(const pf_work *work, const pf_row *row, const pf_runner *runner,
                        pf_json *json, pf_error *error) {
    question room;
    if (!runner->progress(runner->context, 0))
        return PF_FAIL(error, PF_STOPPED, NULL, "stopped before the end");
    return pf_solve_request_run(ask(&room, work, row), runner, json, error);
}

const pf_work_kind pf_work_solve = {
    .name = "solve",
    .refuses = {"episodes", "seed", "precision", "metric", "shard"},
    .check = check,
    .answer = answer,
};
