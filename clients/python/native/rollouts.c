// Plays many futures of a state to their ends, each with luck and secrets of its own.
#include "clients/python/native/native.h"

#include "clients/python/native/pool.h"
#include "sim/core/tick.h"

enum {
    MAX_EPISODE_BYTES = sizeof(pf_episode) + PF_MAX_STATE_SIZE + PF_MAX_SEATS * PF_MAX_POLICY_MEMORY
};

typedef struct {
    pool_job job;
    const py_episode *from;
    const pf_setup *players; // with a policy in every seat
    uint64_t seed, first, last_tick;
    uint16_t opening[PF_MAX_SEATS];
    unsigned given; // the seats that `opening` has an action for
    int64_t *returns;
} rollouts;

static void open_with_given(const rollouts *all, pf_episode *episode) {
    for (uint32_t left = all->from->setup->setup.repeat; left && episode->acting; left--) {
        uint16_t played[PF_MAX_SEATS] = {0};
        for (int seat = 0; seat < PF_MAX_SEATS; seat++)
            if (episode->acting >> seat & 1)
                played[seat] = all->given >> seat & 1 ? all->opening[seat]
                                                      : pf_tick_ask(all->players, episode, seat);
        pf_tick_play(all->players, episode, played, NULL);
    }
}

static void play(pool_job *job, size_t first, size_t count, pf_renderer *renderer) {
    (void)renderer;
    const rollouts *all = (rollouts *)job;
    const pf_setup *players = all->players;
    uint64_t room[MAX_EPISODE_BYTES / sizeof(uint64_t)];
    pf_episode *episode = (pf_episode *)room;
    for (size_t i = first; i < first + count; i++) {
        pf_episode_copy(players, episode, &all->from->setup->setup, all->from->episode);
        pf_episode_redraw(players, episode, pf_seed_derive(all->seed, all->first + i));
        if (all->given)
            open_with_given(all, episode);
        while (episode->acting && episode->ticks < all->last_tick)
            pf_tick(players, episode, all->opening, NULL, 0);
        for (int seat = 0; seat < players->terms.seats; seat++)
            all->returns[i * players->terms.seats + seat] = episode->returns[seat];
    }
}

PyObject *py_state_rollouts(py_episode *self, PyObject *arguments) {
    py_setup *players;
    PyObject *move, *seed;
    Py_ssize_t first, count;
    unsigned horizon;
    int threads;
    rollouts all = {.from = self};
    if (!PyArg_ParseTuple(arguments, "O!OOnnIi", py_setup_type, &players, &move, &seed, &first,
                          &count, &horizon, &threads) ||
        !py_read_seed(seed, &all.seed) || !py_is_free(self->busy) ||
        (move != Py_None && !py_state_read_move(self, move, all.opening, &all.given)))
        return NULL;
    if (players->setup.held || players->setup.game != self->setup->setup.game ||
        players->setup.episode_size > MAX_EPISODE_BYTES)
        return PyErr_Format(PyExc_ValueError, "each seat needs a policy of this game");
    PyObject *returns = py_new_array(&(py_form){NPY_INT64, 2, {count, players->setup.terms.seats}});
    if (!returns)
        return NULL;
    all.players = &players->setup;
    all.first = (uint64_t)first;
    all.last_tick = (uint64_t)self->episode->ticks + horizon;
    all.returns = py_data(returns);
    self->busy = true;
    PyThreadState *thread = PyEval_SaveThread();
    pool_post(&all.job, &(pool_desc){play, (size_t)count, .piece = 1, .threads = threads});
    pool_finish(&all.job, NULL);
    PyEval_RestoreThread(thread);
    self->busy = false;
    return returns;
}
