// One row of `solve`.
#include "ai/solve/solve.h"

#include "ai/study/kind.h"

// A solver's request, with what it points to.
typedef struct {
    pf_setup setup;
    const char *vary[PF_MAX_VARIED];
    pf_solve_request request;
} question;

static const pf_solve_request *ask(question *room, const pf_study *study, const pf_sweep_row *row) {
    room->setup = pf_sweep_row_seated(row);
    for (size_t i = 0; i < study->vary_count; i++)
        room->vary[i] = study->vary[i];
    room->request = (pf_solve_request){
        &room->setup,      study->target[0] ? study->target : NULL,       room->vary,
        study->vary_count, study->horizon_count ? study->horizons : NULL, study->horizon_count,
        study->shard};
    return &room->request;
}

static pf_status check(const pf_study *study, pf_sweep_row *row, pf_error *error) {
    question room;
    if (pf_study_needs_agent(study))
        return PF_FAIL(error, PF_INVALID, "policies",
                       "an outside policy cannot be solved for; use odds");
    if (row->player_count > 0)
        PF_TRY(pf_sweep_row_fill_seats(row, error));
    return pf_solve_request_check(ask(&room, study, row), error);
}

static pf_status answer(const pf_study *study, const pf_sweep_row *row, const pf_runner *runner,
                        pf_json *json, pf_error *error) {
    question room;
    if (!runner->progress(runner->context, 0))
        return PF_FAIL(error, PF_STOPPED, NULL, "stopped before the end");
    return pf_solve_request_run(ask(&room, study, row), runner, json, error);
}

static pf_status finish(const pf_study *study, const pf_sweep_row *row, const cJSON *const *shards,
                        size_t count, pf_json *json, pf_error *error) {
    question room;
    ask(&room, study, row);
    room.request.shards = shards;
    room.request.shard_count = count;
    return pf_solve_request_run(&room.request, NULL, json, error);
}

const pf_study_kind pf_study_solve = {
    .name = "solve",
    .refuses = {"episodes", "seed", "precision", "metric", "repeat", "sticky", "seats", "replay",
                "step", "method", "effort"},
    .check = check,
    .answer = answer,
    .finish = finish,
};
