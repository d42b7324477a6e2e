// An episode as a Python object: what `State` and `Instance` do alike.
#include "clients/python/native/native.h"

#include "clients/python/native/pool.h"

enum { QUICK_REPEAT = 16 }; // more ticks than this are worth letting other threads run

static py_episode *allocate(PyTypeObject *type, py_setup *setup) {
    py_episode *self = (py_episode *)PyType_GenericAlloc(type, 0);
    if (!self)
        return NULL;
    self->setup = (py_setup *)Py_NewRef((PyObject *)setup);
    if (!(self->episode = PyMem_Malloc(setup->setup.episode_size))) {
        Py_CLEAR(self);
        PyErr_NoMemory();
    }
    return self;
}

void py_episode_free(py_episode *self) {
    PyMem_Free(self->episode);
    Py_XDECREF((PyObject *)self->setup);
    py_free_object((PyObject *)self);
}

// Letting go of the GIL costs more than a usual step, and far more if another thread takes it.
static PyThreadState *let_go_if(py_episode *self, bool long_enough) {
    self->busy = long_enough;
    return long_enough ? PyEval_SaveThread() : NULL;
}

static void take_back(py_episode *self, PyThreadState *thread) {
    if (thread)
        PyEval_RestoreThread(thread);
    self->busy = false;
}

// `start` is a seed, or an `Instance` whose state it takes.
PyObject *py_episode_new(PyTypeObject *type, PyObject *arguments, PyObject *keywords) {
    static char *names[] = {"setup", "start", NULL};
    py_setup *setup;
    PyObject *start;
    uint64_t seed = 0;
    if (!PyArg_ParseTupleAndKeywords(arguments, keywords, "O!O", names, py_setup_type, &setup,
                                     &start))
        return NULL;
    const py_episode *from = Py_IS_TYPE(start, py_instance_type) ? (py_episode *)start : NULL;
    if (from ? !py_is_free(from->busy) : !py_read_seed(start, &seed))
        return NULL;
    if (from && from->setup->setup.game != setup->setup.game)
        return PyErr_Format(PyExc_ValueError, "that episode is of another game");
    py_episode *self = allocate(type, setup);
    if (self && from) {
        pf_episode_copy(&setup->setup, self->episode, &from->setup->setup, from->episode);
    } else if (self) {
        PyThreadState *thread = let_go_if(self, pf_setup_is_slow(&setup->setup));
        pf_episode_reset(&setup->setup, self->episode, seed, NULL);
        take_back(self, thread);
    }
    return (PyObject *)self;
}

PyObject *py_episode_clone(py_episode *self, PyObject *arguments, PyObject *keywords) {
    static char *names[] = {"seed", NULL};
    PyObject *given = Py_None;
    uint64_t seed = 0;
    bool bare = !keywords && PyTuple_Size(arguments) == 0;
    if ((!bare && !PyArg_ParseTupleAndKeywords(arguments, keywords, "|O", names, &given)) ||
        (given != Py_None && !py_read_seed(given, &seed)) || !py_is_free(self->busy))
        return NULL;
    py_episode *copy = allocate(Py_TYPE((PyObject *)self), self->setup);
    if (!copy)
        return NULL;
    memcpy(copy->episode, self->episode, self->setup->setup.episode_size);
    memcpy(copy->paid, self->paid, sizeof copy->paid);
    copy->reported = self->reported;
    if (given != Py_None)
        pf_episode_redraw(&self->setup->setup, copy->episode, seed);
    return (PyObject *)copy;
}

PyObject *py_episode_dump(py_episode *self, __attribute__((unused)) PyObject *nothing) {
    const pf_setup *setup = &self->setup->setup;
    if (!py_is_free(self->busy))
        return NULL;
    return Py_BuildValue("y#KLLi", self->episode, (Py_ssize_t)setup->episode_size,
                         (unsigned long long)pf_game_hash(setup->game, self->episode->data),
                         (long long)self->paid[0], (long long)self->paid[1], self->reported);
}

// The hash shows whether this release reads the bytes as the one that saved them did.
PyObject *py_episode_load(py_episode *self, PyObject *arguments) {
    const pf_setup *setup = &self->setup->setup;
    const char *bytes;
    Py_ssize_t size;
    unsigned long long hash;
    long long paid[PF_MAX_SEATS];
    int reported;
    if (!PyArg_ParseTuple(arguments, "y#KLLp", &bytes, &size, &hash, &paid[0], &paid[1],
                          &reported) ||
        !py_is_free(self->busy))
        return NULL;
    if ((size_t)size == setup->episode_size)
        memcpy(self->episode, bytes, (size_t)size);
    if ((size_t)size != setup->episode_size ||
        pf_game_hash(setup->game, self->episode->data) != hash) {
        pf_episode_start(setup, self->episode, 0);
        return PyErr_Format(PyExc_ValueError,
                            "the saved game is damaged, or was saved with another build of %s",
                            setup->game->name);
    }
    memcpy(self->paid, paid, sizeof self->paid);
    self->reported = reported;
    Py_RETURN_NONE;
}

bool py_read_action(const py_setup *setup, PyObject *value, uint16_t *action) {
    const pf_game *game = setup->setup.game;
    long number = -1;
    if (PyLong_CheckExact(value) || !PyUnicode_Check(value)) {
        number = PyLong_AsLong(value);
    } else {
        const char *name = PyUnicode_AsUTF8AndSize(value, NULL);
        if (name && pf_game_find_action(game, name, action, NULL) == PF_OK)
            number = *action;
    }
    *action = (uint16_t)number;
    if (number >= 0 && number < setup->actions)
        return true;
    char room[PF_NAME_SIZE];
    PyErr_Clear();
    PyErr_Format(
        PyExc_ValueError, "an action is an integer from 0 to %d or a name such as '%s', not %R",
        setup->actions - 1, pf_game_action_name(game, (uint16_t)(setup->actions - 1), room), value);
    return false;
}

bool py_episode_step(py_episode *self, const uint16_t *actions) {
    const pf_setup *setup = &self->setup->setup;
    if (!py_is_free(self->busy))
        return false;
    if (self->reported) {
        py_raise(&(pf_error){PF_REFUSED, .message = "the episode is over; reset it to play again"});
        return false;
    }
    PyThreadState *thread =
        let_go_if(self, setup->repeat > QUICK_REPEAT || pf_setup_is_slow(setup));
    pf_episode_step(setup, self->episode, actions, NULL);
    take_back(self, thread);
    self->reported = pf_episode_over(self->episode);
    return true;
}

static PyObject *draw(py_episode *self, pf_observation kind, const pf_pipeline *pipeline) {
    const pf_setup *setup = &self->setup->setup;
    pf_pipeline size = {kind, .height = pipeline->height, .width = pipeline->width};
    py_form form = py_form_of(pf_pipeline_layout(&size, setup->game), 0);
    pf_renderer *renderer = pool_renderer();
    PyObject *picture = renderer ? py_new_array(&form) : PyErr_NoMemory();
    if (picture) {
        uint8_t *pixels = py_data(picture);
        PyThreadState *thread = let_go_if(self, true);
        (kind == PF_OBSERVE_RGB ? pf_renderer_small_rgb : pf_renderer_small_gray)(
            renderer, setup->game, self->episode->data, (int)form.shape[0], (int)form.shape[1],
            pixels);
        take_back(self, thread);
    }
    return picture;
}

PyObject *py_episode_observe(py_episode *self, int seat, pf_observation kind,
                             const pf_pipeline *pipeline) {
    const pf_setup *setup = &self->setup->setup;
    const void *view = self->episode->data;
    pf_buffer out = {0};
    pf_json json = {.out = &out};
    switch (kind) {
    case PF_OBSERVE_RGB:
    case PF_OBSERVE_GRAY:
        return draw(self, kind, pipeline);
    case PF_OBSERVE_TEXT:
        setup->game->write_text(view, seat, &out);
        return py_take_text(&out);
    case PF_OBSERVE_STATE:
        pf_json_object(&json, NULL);
        setup->game->write_state(view, seat, &json);
        pf_json_object_end(&json);
        return py_take_json(&out);
    case PF_OBSERVE_HASH:
        pf_json_hash(&json, NULL, pf_game_hash(setup->game, view));
        return py_take_json(&out);
    default:
        break;
    }
    py_form form = py_form_of(pf_observe_layout(setup->game, kind), 0);
    PyObject *array = py_new_array(&form);
    if (array)
        pf_observe_array(setup, self->episode, seat, kind, NULL, py_data(array));
    return array;
}

PyObject *py_episode_observe_named(py_episode *self, PyObject *arguments) {
    const char *name;
    int seat, seats = self->setup->setup.terms.seats;
    pf_observation kind = 0;
    pf_error error;
    if (!PyArg_ParseTuple(arguments, "si", &name, &seat) || !py_is_free(self->busy))
        return NULL;
    if (seat < 0 || seat >= seats)
        return PyErr_Format(PyExc_ValueError, "seat is from 0 to %d, not %d", seats - 1, seat);
    if (pf_observe_find(name, &kind, &error) != PF_OK)
        return py_raise(&error);
    return py_episode_observe(self, seat, kind, &(pf_pipeline){0});
}
