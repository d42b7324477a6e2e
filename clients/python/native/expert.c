// `Expert`: asks a policy what it would do in episodes that others are playing.
#include <stdlib.h>

#include "clients/python/native/vector.h"

// The policy's mind for one seat of one episode.
typedef struct {
    uint64_t seed;
    uint32_t ticks;
    bool asked;
    pf_rng rng;
    uint64_t memory[];
} mind;

typedef struct {
    PyObject ob_base;
    py_setup *players; // with the policy in every seat
    uint64_t luck;
    size_t count, stride;
    char *minds;
    bool busy;
} py_expert;

static PyObject *new_expert(PyTypeObject *type, PyObject *arguments, PyObject *keywords) {
    static char *names[] = {"players", "count", "seed", NULL};
    py_setup *players;
    Py_ssize_t count;
    PyObject *seed;
    uint64_t luck;
    if (!PyArg_ParseTupleAndKeywords(arguments, keywords, "O!nO", names, py_setup_type, &players,
                                     &count, &seed) ||
        !py_read_seed(seed, &luck))
        return NULL;
    if (players->setup.held || count < 1 ||
        players->setup.policies[0].kind !=
            players->setup.policies[players->setup.terms.seats - 1].kind)
        return PyErr_Format(PyExc_ValueError, "an expert needs one policy in every seat");
    py_expert *self = (py_expert *)PyType_GenericAlloc(type, 0);
    if (!self)
        return NULL;
    self->players = (py_setup *)Py_NewRef((PyObject *)players);
    self->luck = luck;
    self->count = (size_t)count;
    self->stride = sizeof(mind) + (players->setup.policies[0].kind->memory_size + 7) / 8 * 8;
    if (!(self->minds = calloc(self->count * PF_MAX_SEATS, self->stride))) {
        Py_DECREF(self);
        return PyErr_NoMemory();
    }
    return (PyObject *)self;
}

static void free_expert(py_expert *self) {
    free(self->minds);
    Py_XDECREF((PyObject *)self->players);
    py_free_object((PyObject *)self);
}

// It starts afresh with each episode, and if one has gone back. This needs no GIL.
static uint16_t ask(py_expert *self, size_t index, const pf_episode *episode, int seat) {
    mind *own = (mind *)(self->minds + (index * PF_MAX_SEATS + (size_t)seat) * self->stride);
    const pf_policy *policy = &self->players->setup.policies[seat];
    if (!(episode->acting >> seat & 1))
        return 0;
    if (!own->asked || own->seed != episode->seed || own->ticks > episode->ticks) {
        memset(own, 0, self->stride);
        own->seed = episode->seed;
        own->rng = pf_episode_stream(episode->seed ^ self->luck, seat);
    }
    own->asked = true;
    own->ticks = episode->ticks;
    return policy->kind->act(&(pf_turn){policy, episode->data, seat, &own->rng, own->memory});
}

static bool fits(const py_expert *self, const pf_setup *setup) {
    const pf_setup *own = &self->players->setup;
    if (setup->game == own->game &&
        memcmp(&setup->options, &own->options, sizeof own->options) == 0)
        return true;
    PyErr_SetString(PyExc_ValueError, "an expert is for one game and one set of options");
    return false;
}

static PyObject *in_episode(py_expert *self, PyObject *arguments) {
    py_episode *game;
    int seat;
    if (!PyArg_ParseTuple(arguments, "Oi", &game, &seat))
        return NULL;
    if (!PyObject_TypeCheck((PyObject *)game, py_state_type) &&
        !PyObject_TypeCheck((PyObject *)game, py_instance_type))
        return PyErr_Format(PyExc_TypeError, "%R is no game", game);
    if (seat < 0 || seat >= game->setup->setup.terms.seats)
        return PyErr_Format(PyExc_ValueError, "this game has no seat %d", seat);
    if (!py_is_free(self->busy || game->busy) || !fits(self, &game->setup->setup))
        return NULL;
    return PyLong_FromLong(ask(self, 0, game->episode, seat));
}

static PyObject *in_vector(py_expert *self, PyObject *given) {
    py_vector *vector = (py_vector *)given;
    if (!PyObject_TypeCheck(given, py_vector_type) || vector->count != self->count)
        return PyErr_Format(PyExc_TypeError, "%R is no vector of %zu", given, self->count);
    if (!py_is_free(self->busy || vector->busy || vector->sent))
        return NULL;
    for (size_t i = 0; i < vector->count; i++)
        if (!fits(self, pf_vec_setup(vector->vec, i, false)))
            return NULL;
    PyObject *actions = py_new_array(&(py_form){NPY_INT64, 1, {(npy_intp)vector->rows}});
    if (!actions)
        return NULL;
    int64_t *next = py_data(actions);
    self->busy = vector->busy = true;
    PyThreadState *thread = PyEval_SaveThread();
    for (size_t i = 0; i < vector->count; i++)
        for (int held = 0; held < vector->setup->seats; held++)
            *next++ =
                ask(self, i, pf_vec_episode(vector->vec, i), vector->setup->first_seat + held);
    PyEval_RestoreThread(thread);
    self->busy = vector->busy = false;
    return actions;
}

bool py_add_expert(PyObject *module) {
    static PyMethodDef methods[] = {
        {"in_episode", PY_METHOD(in_episode), METH_VARARGS},
        {"in_vector", PY_METHOD(in_vector), METH_O},
        {0},
    };
    static PyType_Slot slots[] = {
        {Py_tp_new, new_expert}, {Py_tp_dealloc, free_expert}, {Py_tp_methods, methods}, {0}};
    static PyType_Spec spec = {"playfield._native.Expert", sizeof(py_expert), .slots = slots};
    return py_add_type(module, &spec);
}
