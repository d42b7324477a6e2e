// A view as raw arrays. Its line is the same on every ordinary step, so a client need not parse it.
#include "server/call.h"
#include "server/host/vector.h"
#include "server/host/view.h"

typedef struct {
    const pf_view *view;
    pf_vec_arrays out;
} filling;

pf_status pf_view_check_raw(pf_call *call, unsigned kinds) {
    if (kinds & (1U << PF_OBSERVE_STATE | 1U << PF_OBSERVE_TEXT))
        return PF_FAIL(&call->error, PF_INVALID, "observe",
                       "a raw view has only arrays: vector, gray, rgb, mask or hash");
    if (pf_call_exchange(call)->batch)
        return PF_FAIL(&call->error, PF_REFUSED, "encoding", "raw bytes cannot follow a batch");
    return PF_OK;
}

static void fill(const pf_view *view, pf_renderer *renderer, const pf_vec_arrays *out) {
    const pf_game *game = view->setup->game;
    size_t row = 0;
    for (unsigned seats = view->seats; seats; seats &= seats - 1, row++) {
        int seat = __builtin_ctz(seats);
        for (unsigned kinds = view->kinds; kinds; kinds &= kinds - 1) {
            pf_observation kind = (pf_observation)__builtin_ctz(kinds);
            char *start = (char *)out->now.obs[kind] + row * pf_observe_layout(game, kind).bytes;
            pf_observe_array(view->setup, view->episode, seat, kind, renderer, start);
        }
        out->now.score[row] = game->score(view->episode->data, seat);
        out->reward[row] = (float)view->rewards[seat];
        out->acting[row] = view->acting >> seat & 1;
    }
    *out->terminated = view->episode->terminated;
    *out->truncated = view->episode->truncated;
}

static pf_status fill_on_worker(pf_call *call, pf_renderer *renderer) {
    const filling *later = call->context;
    fill(later->view, renderer, &later->out);
    return PF_OK;
}

pf_status pf_view_reply_raw(pf_call *call, const pf_view *view, pf_renderer *renderer) {
    pf_vec_arrays out;
    size_t seats = (size_t)__builtin_popcount(view->seats);
    PF_TRY(pf_vec_begin_single(call, view->setup->game, seats, view->kinds, &out));
    if (!pf_view_is_heavy(view) || pf_server_is_stopping(call->server)) {
        fill(view, renderer, &out);
        return PF_OK;
    }
    filling *later = call->context = pf_call_alloc(call, sizeof *later);
    if (!later)
        return PF_FAIL_MEMORY(&call->error);
    *later = (filling){pf_view_copy(view, &pf_call_exchange(call)->arena), out};
    return later->view ? pf_call_work(call, PF_LANE_QUICK, fill_on_worker, NULL)
                       : PF_FAIL_MEMORY(&call->error);
}
