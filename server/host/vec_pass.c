// Runs a pass over a vector. One that is over in a moment runs on the loop, since handing it over
// would take longer; another is shared among workers, who take its instances a run at a time.
#include <stdatomic.h>
#include <stdlib.h>

#include "server/host/vector.h"
#include "server/records/recorder.h"

enum {
    LOOP_NS = 250000,    // a pass that is expected to take longer goes to the workers
    SHARE_NS = 125000,   // and to one more of them for each of this
    SLOW_NS = 50000000,  // and to the slow pool beyond this
    TICK_GUESS_NS = 500, // the guesses that serve until a step has been timed
    RESET_GUESS_NS = 2000,
    PICTURE_GUESS_NS = 100000,
    RUNS_A_SHARE = 8,
};

typedef struct sweep sweep;

// A recording on its way from a worker to the recorder.
typedef struct kept kept;
struct kept {
    kept *next;
    sweep *sweep;
    size_t index;
    const pf_setup *setup;
    pf_tape tape;
    uint64_t episode[];
};

typedef struct {
    pf_work turn;
    sweep *sweep;
    kept *recordings;
    uint64_t elapsed_ns;
} share;

struct sweep {
    pf_call *call;
    pf_vec_pass *pass;
    atomic_size_t next; // the first instance that no share has taken
    size_t run;
    size_t unfinished; // shares, and recordings that are being stored
    uint64_t elapsed_ns;
    pf_status outcome; // not PF_OK if a share was halted
    share shares[];
};

size_t pf_vector_bytes(const pf_vector *vector) {
    size_t actions = 2 * vector->desc.count * sizeof(uint16_t[PF_MAX_SEATS]);
    return sizeof *vector + actions + vector->snapshot_bytes +
           (vector->vec ? pf_vec_held_bytes(vector->vec) : pf_vec_bytes(&vector->desc));
}

// A vector's episodes enter no table, just as rewound ones do not.
static pf_status store(const pf_vector *vector, const pf_setup *setup, const pf_episode *episode,
                       const pf_tape *tape, pf_recorded *done, void *context) {
    pf_server *server = vector->hosted.host->server;
    pf_recording recording = {setup,
                              episode,
                              tape,
                              .player = vector->player,
                              .client = pf_hosted_account(&vector->hosted),
                              .rewound = true};
    pf_error error;
    pf_status status = pf_recorder_store(pf_recorder_of(server), &recording, done, context, &error);
    if (status != PF_OK)
        pf_log(server, "store", "an episode is lost: %s", error.message);
    return status;
}

static void store_abandoned(void *vector, size_t index, const pf_episode *episode,
                            const pf_tape *tape) {
    store(vector, pf_vec_setup(((pf_vector *)vector)->vec, index, false), episode, tape, NULL,
          NULL);
}

void pf_vec_wind_up(pf_vector *vector) {
    if (vector->vec && vector->desc.record && !vector->hosted.busy)
        pf_vec_abandon(vector->vec, &(pf_vec_range){0, vector->desc.count, .keep = store_abandoned,
                                                    .context = vector});
}

static void keep(void *context, size_t index, const pf_episode *episode, const pf_tape *tape) {
    share *own = context;
    pf_vec_pass *pass = own->sweep->pass;
    const pf_setup *setup = pf_vec_setup(pass->vector->vec, index, false);
    size_t episode_size = setup->episode_size, tape_size = tape->bytes.size;
    pass->reply.replays[index] = -1; // until it is stored
    if (pf_halted())
        return;
    kept *copy = tape->bytes.failed ? NULL : malloc(sizeof *copy + episode_size + tape_size);
    if (!copy)
        return;
    char *actions = mempcpy(copy->episode, episode, episode_size);
    if (tape_size)
        memcpy(actions, tape->bytes.data, tape_size);
    *copy = (kept){own->recordings, own->sweep, index, setup, {{actions, tape_size, tape_size}}};
    own->recordings = copy;
}

static void work(pf_task *task, pf_renderer *renderer) {
    share *own = PF_OWNER(task, share, turn.task);
    sweep *all = own->sweep;
    const pf_vec_pass *pass = all->pass;
    size_t count = pass->vector->desc.count;
    uint64_t started_ns = uv_hrtime();
    while (!pf_server_is_stopping(all->call->server) && !pf_halted()) {
        size_t first = atomic_fetch_add_explicit(&all->next, all->run, memory_order_relaxed);
        if (first >= count)
            break;
        pf_vec_range range = {first, (size_t)pf_min(all->run, count - first), renderer, keep, own};
        if (pass->actions)
            pf_vec_step(pass->vector->vec, &range, pass->actions, &pass->reply.out);
        else
            pf_vec_reset(pass->vector->vec, &range, &pass->start, &pass->reply.out);
    }
    own->elapsed_ns = uv_hrtime() - started_ns;
}

static pf_status finish(pf_call *call, __attribute__((unused)) pf_status status) {
    sweep *all = call->context;
    pf_vector *vector = all->pass->vector;
    vector->hosted.busy = false;
    if (vector->hosted.closed)
        pf_vec_wind_up(vector);
    if (all->outcome != PF_OK) {
        pf_hosted_close(&vector->hosted);
        return PF_FAIL(&call->error, all->outcome, NULL,
                       "%s; the vector, left in mid-step, is closed", call->error.message);
    }
    if (atomic_load(&all->next) < vector->desc.count)
        return PF_FAIL(&call->error, PF_STOPPED, NULL, "the daemon is stopping");
    if (all->pass->actions && all->pass->format.kinds == vector->format.kinds) {
        // A slow step may only mean a busy machine, so the estimate rises by at most half.
        uint64_t most_ns = vector->step_ns ? vector->step_ns * 3 / 2 + 1 : INT64_MAX;
        vector->step_ns = (uint64_t)pf_clamp((int64_t)all->elapsed_ns, 1, (int64_t)most_ns);
    }
    vector->hosted.host->vec_steps += all->pass->actions ? vector->desc.count : 0;
    if (vector->desc.record)
        pf_client_settle(vector->hosted.owner, &vector->hosted.charged_bytes,
                         pf_vector_bytes(vector));
    return pf_vec_end_reply(call, all->pass);
}

static void count_off(sweep *all) {
    if (--all->unfinished == 0)
        pf_call_resume(all->call, finish, PF_OK);
}

static void on_stored(void *context, const pf_stored *stored,
                      __attribute__((unused)) const pf_error *error) {
    kept *recording = context;
    sweep *all = recording->sweep;
    if (stored->replay)
        all->pass->reply.replays[recording->index] = stored->replay;
    free(recording);
    count_off(all);
}

static void after_work(pf_task *task) {
    share *own = PF_OWNER(task, share, turn.task);
    sweep *all = own->sweep;
    all->elapsed_ns += own->elapsed_ns;
    if (all->outcome == PF_OK)
        all->outcome = pf_shares_outcome(&own->turn, &all->call->error);
    for (kept *recording = own->recordings, *next; recording; recording = next) {
        next = recording->next;
        if (store(all->pass->vector, recording->setup, (pf_episode *)recording->episode,
                  &recording->tape, on_stored, recording) == PF_OK)
            all->unfinished++;
        else
            free(recording);
    }
    count_off(all);
}

static bool is_wanted(const pf_work *turn) {
    return PF_OWNER(turn, share, turn)->sweep->pass->vector->hosted.uses.first != NULL;
}

static uint64_t expected_ns(const pf_vec_pass *pass) {
    const pf_vector *vector = pass->vector;
    if (pass->actions && vector->step_ns && pass->format.kinds == vector->format.kinds)
        return vector->step_ns;
    const pf_pipeline *pipeline = &vector->desc.pipeline;
    bool pictures = (pass->format.kinds | 1U << pipeline->kind) &
                    (1U << PF_OBSERVE_RGB | 1U << PF_OBSERVE_GRAY);
    uint64_t each_ns = (pass->actions ? vector->setup.repeat * TICK_GUESS_NS : RESET_GUESS_NS) +
                       pipeline->noop_max * TICK_GUESS_NS + (pictures ? PICTURE_GUESS_NS : 0);
    return vector->desc.count * each_ns;
}

pf_status pf_vec_run(pf_call *call, pf_vec_pass *pass) {
    pf_vector *vector = pass->vector;
    bool slow = pf_vec_is_slow(vector->vec);
    uint64_t cost_ns = expected_ns(pass);
    // An opponent's turn may last until the cap.
    bool unbounded = vector->setup.game->acting && vector->setup.max_steps > PF_MAX_RECORDED_TICKS;
    bool on_loop = !slow && !unbounded && cost_ns <= LOOP_NS;
    int64_t most = pf_min(pf_server_config(call->server)->threads, (int64_t)vector->desc.count);
    double most_s = pf_shares_most_s(call->server, pf_client_is_admin(call->client));
    if (most_s > 0 && (double)cost_ns / 1e9 > most_s * (double)most)
        return PF_FAIL(&call->error, PF_LIMIT, NULL,
                       "that would take about %.0f s of processor time, and the limit is %.3g s "
                       "(client_work_ms); use a smaller count or repeat",
                       (double)cost_ns / 1e9, most_s);
    size_t shares = on_loop ? 1 : (size_t)(slow ? most : pf_clamp(cost_ns / SHARE_NS, 1, most));

    sweep *all = call->context = pf_call_alloc(call, sizeof *all + shares * sizeof(share));
    if (!all)
        return PF_FAIL_MEMORY(&call->error);
    all->call = call;
    all->pass = pass;
    all->unfinished = shares;
    size_t runs = on_loop ? 1 : (size_t)pf_max(shares * RUNS_A_SHARE, cost_ns / SLOW_NS);
    all->run = slow ? 1 : (vector->desc.count + runs - 1) / runs;
    vector->hosted.busy = true;
    pf_call_defer(call);
    for (share *each = all->shares; each < all->shares + shares; each++) {
        *each = (share){{{.work = work, .done = after_work}, is_wanted}, all};
        if (!on_loop)
            pf_shares_submit(call->client, slow || cost_ns > SLOW_NS ? PF_POOL_SLOW : PF_POOL_QUICK,
                             &each->turn);
    }
    if (on_loop) {
        work(&all->shares->turn.task, vector->hosted.host->renderer);
        after_work(&all->shares->turn.task);
    }
    return PF_OK;
}
