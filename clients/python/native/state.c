// `State`: one episode with every seat held, for search.
#include "clients/python/native/native.h"

#define UNUSED __attribute__((unused))

PyTypeObject *py_state_type;

static int seats_of(const py_episode *self) {
    return self->setup->setup.terms.seats;
}

static PyObject *by_seat(const py_episode *self, const int64_t *values) {
    PyObject *items[PF_MAX_SEATS] = {0};
    for (int seat = 0; seat < seats_of(self); seat++)
        items[seat] = PyLong_FromLongLong(values[seat]);
    return py_pack((size_t)seats_of(self), items);
}

static PyObject *bits_of(uint64_t bits) {
    PyObject *items[PF_MAX_MINIMAL_ACTIONS];
    size_t count = 0;
    for (; bits; bits &= bits - 1)
        items[count++] = PyLong_FromLong(__builtin_ctzll(bits));
    return py_pack(count, items);
}

// The seat that has a move, or seat 0 at the end.
static bool find_mover(const py_episode *self, const char *advice, int *seat) {
    unsigned acting = self->episode->acting;
    *seat = acting ? __builtin_ctz(acting) : 0;
    if (!(acting & (acting - 1)))
        return true;
    PyErr_Format(PyExc_ValueError, "both seats have a move; %s", advice);
    return false;
}

bool py_state_read_move(const py_episode *self, PyObject *move, uint16_t *actions,
                        unsigned *given) {
    int seat = 0;
    *given = 0;
    if (PyLong_CheckExact(move) || PyUnicode_Check(move) || !PySequence_Check(move) ||
        (PyArray_Check(move) && PyArray_NDIM((PyArrayObject *)move) == 0)) {
        if (!find_mover(self, "give a pair of actions", &seat))
            return false;
        *given = 1U << seat;
        return py_read_action(self->setup, move, &actions[seat]);
    }
    if (PySequence_Size(move) != seats_of(self)) {
        PyErr_Clear();
        PyErr_Format(PyExc_ValueError, "give one action, or one for each of %d seats, not %R",
                     seats_of(self), move);
        return false;
    }
    for (; seat < seats_of(self); seat++) {
        PyObject *action = PySequence_GetItem(move, seat);
        bool read =
            action == Py_None || (action && py_read_action(self->setup, action, &actions[seat]));
        *given |= (unsigned)(action != Py_None) << seat;
        Py_XDECREF(action);
        if (!read)
            return false;
    }
    return true;
}

static PyObject *step(py_episode *self, PyObject *move) {
    uint16_t actions[PF_MAX_SEATS] = {0};
    unsigned given;
    int64_t rewards[PF_MAX_SEATS];
    if (!py_state_read_move(self, move, actions, &given))
        return NULL;
    if (self->episode->acting & ~given)
        return PyErr_Format(PyExc_ValueError, "seat %d has a move, so it needs an action",
                            __builtin_ctz(self->episode->acting & ~given));
    memcpy(rewards, self->episode->returns, sizeof rewards);
    self->reported = pf_episode_over(self->episode);
    if (!py_episode_step(self, actions))
        return NULL;
    for (int seat = 0; seat < PF_MAX_SEATS; seat++)
        rewards[seat] = self->episode->returns[seat] - rewards[seat];
    return by_seat(self, rewards);
}

static PyObject *legal(py_episode *self, PyObject *arguments, PyObject *keywords) {
    static char *names[] = {"seat", NULL};
    PyObject *given = Py_None;
    int seat = 0;
    if (!PyArg_ParseTupleAndKeywords(arguments, keywords, "|O", names, &given) ||
        (given == Py_None ? !find_mover(self, "name one", &seat) : !PyArg_Parse(given, "i", &seat)))
        return NULL;
    if (seat < 0 || seat >= seats_of(self))
        return PyErr_Format(PyExc_ValueError, "seat is from 0 to %d, not %d", seats_of(self) - 1,
                            seat);
    bool acting = self->episode->acting >> seat & 1;
    return bits_of(acting ? pf_episode_legal(&self->setup->setup, self->episode, seat) : 0);
}

static uint64_t hash_of(const py_episode *self, const void *state, uint64_t more) {
    const pf_game *game = self->setup->setup.game;
    pf_hasher hasher;
    pf_hasher_start(&hasher);
    pf_hasher_add_text(&hasher, game->name);
    game->hash(state, &hasher);
    PF_HASH_ARRAY(&hasher, self->episode->returns);
    PF_HASH(&hasher, self->episode->acting);
    PF_HASH(&hasher, more);
    return pf_hasher_finish(&hasher);
}

// With its secrets drawn from a fixed seed, a state depends on its view alone.
static PyObject *key(py_episode *self, UNUSED PyObject *nothing) {
    const pf_game *game = self->setup->setup.game;
    uint64_t state[PF_MAX_STATE_SIZE / sizeof(uint64_t)];
    memcpy(state, self->episode->data, game->state_size);
    game->redraw_secrets(state, 0);
    return PyLong_FromUnsignedLongLong(hash_of(self, state, 0));
}

static Py_hash_t hash(py_episode *self) {
    return (Py_hash_t)(hash_of(self, self->episode->data, self->episode->ticks) >> 1);
}

static PyObject *compare(py_episode *self, PyObject *other, int operation) {
    if ((operation != Py_EQ && operation != Py_NE) || !PyObject_TypeCheck(other, py_state_type))
        Py_RETURN_NOTIMPLEMENTED;
    return PyBool_FromLong((hash(self) == hash((py_episode *)other)) == (operation == Py_EQ));
}

static PyObject *get_acting(py_episode *self, UNUSED void *closure) {
    return bits_of(self->episode->acting);
}

static PyObject *get_returns(py_episode *self, UNUSED void *closure) {
    return by_seat(self, self->episode->returns);
}

static PyObject *get_scores(py_episode *self, UNUSED void *closure) {
    int64_t scores[PF_MAX_SEATS] = {0};
    for (int seat = 0; seat < seats_of(self); seat++)
        scores[seat] = self->setup->setup.game->score(self->episode->data, seat);
    return by_seat(self, scores);
}

static PyObject *get_ticks(py_episode *self, UNUSED void *closure) {
    return PyLong_FromUnsignedLong(self->episode->ticks);
}

static PyObject *get_over(py_episode *self, UNUSED void *closure) {
    return PyBool_FromLong(pf_episode_over(self->episode));
}

static PyObject *get_truncated(py_episode *self, UNUSED void *closure) {
    return PyBool_FromLong(self->episode->truncated);
}

static PyObject *get_setup(py_episode *self, UNUSED void *closure) {
    return Py_NewRef((PyObject *)self->setup);
}

bool py_add_state(PyObject *module) {
    static PyMethodDef methods[] = {
        {"clone", PY_METHOD(py_episode_clone), METH_VARARGS | METH_KEYWORDS,
         "clone($self, /, seed=None)\n--\n\nA copy. With a seed, its secrets and luck are "
         "redrawn."},
        {"step", PY_METHOD(step), METH_O,
         "step($self, action, /)\n--\n\nPlays the acting seat's action, or one for each seat, and "
         "gives each seat's reward."},
        {"legal", PY_METHOD(legal), METH_VARARGS | METH_KEYWORDS,
         "legal($self, /, seat=None)\n--\n\nThe actions that mean something to a seat now."},
        {"key", PY_METHOD(key), METH_NOARGS,
         "key($self, /)\n--\n\nA hash of the returns and of what the seats may know."},
        {"_observe", PY_METHOD(py_episode_observe_named), METH_VARARGS},
        {"_rollouts", PY_METHOD(py_state_rollouts), METH_VARARGS},
        {"_dump", PY_METHOD(py_episode_dump), METH_NOARGS},
        {"_load", PY_METHOD(py_episode_load), METH_VARARGS},
        {0},
    };
    static PyGetSetDef fields[] = {
        {"acting", (getter)get_acting, .doc = "The seats that have a move; none at the end."},
        {"returns", (getter)get_returns, .doc = "Each seat's rewards so far."},
        {"scores", (getter)get_scores, .doc = "Each seat's score."},
        {"ticks", (getter)get_ticks, .doc = "The ticks that have been played."},
        {"over", (getter)get_over, .doc = "Whether the episode has ended, either way."},
        {"truncated", (getter)get_truncated, .doc = "Whether the cap on ticks ended it."},
        {"_setup", (getter)get_setup},
        {0},
    };
    static PyType_Slot slots[] = {{Py_tp_new, py_episode_new},
                                  {Py_tp_dealloc, py_episode_free},
                                  {Py_tp_methods, methods},
                                  {Py_tp_getset, fields},
                                  {Py_tp_hash, hash},
                                  {Py_tp_richcompare, compare},
                                  {0}};
    static PyType_Spec spec = {"playfield._native.State", sizeof(py_episode),
                               .flags = Py_TPFLAGS_BASETYPE, .slots = slots};
    return (py_state_type = py_add_type(module, &spec));
}
