// A timestep as raw arrays. Its line is the same on every ordinary step, so a client need not parse
// it.
#include "server/call.h"
#include "server/host/timestep.h"
#include "server/host/vector.h"

typedef struct {
    const pf_timestep *timestep;
    pf_vec_arrays out;
} filling;

pf_status pf_timestep_check_raw(pf_call *call, unsigned kinds) {
    if (kinds & (1U << PF_OBSERVE_STATE | 1U << PF_OBSERVE_TEXT))
        return PF_FAIL(&call->error, PF_INVALID, "observe",
                       "a raw timestep has only arrays: vector, gray, rgb, mask or hash");
    if (pf_call_exchange(call)->batch)
        return PF_FAIL(&call->error, PF_REFUSED, "encoding", "raw bytes cannot follow a batch");
    return PF_OK;
}

static void fill(const pf_timestep *timestep, pf_renderer *renderer, const pf_vec_arrays *out) {
    const pf_game *game = timestep->setup->game;
    size_t row = 0;
    for (unsigned seats = timestep->seats; seats; seats &= seats - 1, row++) {
        int seat = __builtin_ctz(seats);
        for (unsigned kinds = timestep->kinds; kinds; kinds &= kinds - 1) {
            pf_observation kind = (pf_observation)__builtin_ctz(kinds);
            char *start = (char *)out->now.obs[kind] + row * pf_observe_layout(game, kind).bytes;
            pf_observe_array(timestep->setup, timestep->episode, seat, kind, renderer, start);
        }
        out->now.score[row] = game->score(timestep->episode->data, seat);
        if (out->now.lives)
            out->now.lives[row] = pf_episode_lives(timestep->setup, timestep->episode, seat);
        out->reward[row] = (float)timestep->rewards[seat];
        out->acting[row] = timestep->acting >> seat & 1;
    }
    *out->terminated = timestep->episode->terminated;
    *out->truncated = timestep->episode->truncated;
}

static pf_status fill_on_worker(pf_call *call, pf_renderer *renderer) {
    const filling *later = call->context;
    fill(later->timestep, renderer, &later->out);
    return PF_OK;
}

pf_status pf_timestep_reply_raw(pf_call *call, const pf_timestep *timestep, pf_renderer *renderer) {
    pf_vec_arrays out;
    size_t seats = (size_t)__builtin_popcount(timestep->seats);
    PF_TRY(pf_vec_begin_single(call, timestep->setup->game, seats, timestep->kinds, &out));
    if (!pf_timestep_is_heavy(timestep) || pf_server_is_stopping(call->server)) {
        fill(timestep, renderer, &out);
        return PF_OK;
    }
    filling *later = call->context = pf_call_alloc(call, sizeof *later);
    if (!later)
        return PF_FAIL_MEMORY(&call->error);
    *later = (filling){pf_timestep_copy(timestep, &pf_call_exchange(call)->arena), out};
    return later->timestep ? pf_call_work(call, PF_POOL_QUICK, fill_on_worker, NULL)
                           : PF_FAIL_MEMORY(&call->error);
}
