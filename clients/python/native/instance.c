// `Instance`: one episode that answers in Gymnasium's form, for each held seat.
#include "clients/python/native/native.h"

PyTypeObject *py_instance_type;

// The actions beyond the minimal set are always legal.
static PyObject *mask_of(const py_episode *self, int seat) {
    const py_setup *setup = self->setup;
    PyObject *mask = py_new_array(&(py_form){NPY_INT8, 1, {setup->actions}});
    if (mask) {
        memset(py_data(mask), 1, (size_t)setup->actions);
        pf_observe_array(&setup->setup, self->episode, seat, PF_OBSERVE_MASK, NULL, py_data(mask));
    }
    return mask;
}

static PyObject *info_of(const py_episode *self, int seat) {
    const py_setup *setup = self->setup;
    const pf_game *game = setup->setup.game;
    const void *view = self->episode->data;
    PyObject *info = PyDict_New();
    if (info &&
        (!setup->score ||
         py_put(info, py_keys[KEY_SCORE], PyLong_FromLongLong(game->score(view, seat)))) &&
        (!setup->mask || py_put(info, py_keys[KEY_MASK], mask_of(self, seat))) &&
        (!game->lives ||
         py_put(info, py_keys[KEY_LIVES], PyLong_FromLong(game->lives(view, seat)))) &&
        (setup->seats == 1 ||
         py_put(info, py_keys[KEY_ACTING], PyBool_FromLong(self->episode->acting >> seat & 1))))
        return info;
    Py_XDECREF(info);
    return NULL;
}

static PyObject *look(py_episode *self, int seat) {
    PyObject *seen = py_episode_observe(self, seat, self->setup->kind, &self->setup->pipeline);
    return py_pack(2, (PyObject *[]){seen, seen ? info_of(self, seat) : NULL});
}

// A reward has the precision of the daemon's arrays.
static PyObject *report(py_episode *self, int seat) {
    const pf_episode *episode = self->episode;
    float reward = (float)(episode->returns[seat] - self->paid[seat]);
    self->paid[seat] = episode->returns[seat];
    PyObject *seen = py_episode_observe(self, seat, self->setup->kind, &self->setup->pipeline);
    if (!seen)
        return NULL;
    return py_pack(5, (PyObject *[]){seen, PyFloat_FromDouble(reward),
                                     PyBool_FromLong(episode->terminated),
                                     PyBool_FromLong(episode->truncated), info_of(self, seat)});
}

static PyObject *for_each_seat(py_episode *self, PyObject *(*make)(py_episode *, int)) {
    const py_setup *setup = self->setup;
    PyObject *made[PF_MAX_SEATS] = {0};
    for (int i = 0; i < setup->seats && (i == 0 || made[i - 1]); i++)
        made[i] = make(self, setup->first_seat + i);
    return py_pack((size_t)setup->seats, made);
}

static PyObject *look_all(py_episode *self, __attribute__((unused)) PyObject *nothing) {
    return py_is_free(self->busy) ? for_each_seat(self, look) : NULL;
}

static PyObject *play(py_episode *self, PyObject *action) {
    uint16_t actions[PF_MAX_SEATS] = {0};
    int seat = self->setup->first_seat;
    if (!py_read_action(self->setup, action, &actions[seat]) || !py_episode_step(self, actions))
        return NULL;
    return report(self, seat);
}

static PyObject *step(py_episode *self, PyObject *arguments) {
    const py_setup *setup = self->setup;
    uint16_t actions[PF_MAX_SEATS] = {0};
    for (int i = 0; i < setup->seats; i++) {
        PyObject *action = PyTuple_GetItem(arguments, i);
        if (!action || !py_read_action(setup, action, &actions[setup->first_seat + i]))
            return NULL;
    }
    return py_episode_step(self, actions) ? for_each_seat(self, report) : NULL;
}

// Plays action 0 with nothing reported, so the next step pays for it.
static PyObject *idle(py_episode *self, PyObject *count) {
    for (long left = PyLong_AsLong(count); left > 0 && !pf_episode_over(self->episode); left--) {
        if (!py_episode_step(self, (uint16_t[PF_MAX_SEATS]){0}))
            return NULL;
        self->reported = false;
    }
    return PyErr_Occurred() ? NULL : Py_NewRef(Py_None);
}

static PyObject *get_lives(py_episode *self, __attribute__((unused)) PyObject *nothing) {
    return PyLong_FromLong(
        pf_episode_lives(&self->setup->setup, self->episode, self->setup->first_seat));
}

static PyObject *brightness(py_episode *self, __attribute__((unused)) PyObject *nothing) {
    pf_pipeline whole = {.height = PF_SCREEN_HEIGHT, .width = PF_SCREEN_WIDTH};
    return py_is_free(self->busy) ? py_episode_observe(self, 0, PF_OBSERVE_GRAY, &whole) : NULL;
}

static PyObject *get_seed(py_episode *self, __attribute__((unused)) PyObject *nothing) {
    return PyLong_FromUnsignedLongLong(self->episode->seed);
}

bool py_add_instance(PyObject *module) {
    static PyMethodDef methods[] = {
        {"play", PY_METHOD(play), METH_O},
        {"step", PY_METHOD(step), METH_VARARGS},
        {"idle", PY_METHOD(idle), METH_O},
        {"look", PY_METHOD(look_all), METH_NOARGS},
        {"lives", PY_METHOD(get_lives), METH_NOARGS},
        {"brightness", PY_METHOD(brightness), METH_NOARGS},
        {"seed", PY_METHOD(get_seed), METH_NOARGS},
        {"observe", PY_METHOD(py_episode_observe_named), METH_VARARGS},
        {"clone", PY_METHOD(py_episode_clone), METH_VARARGS | METH_KEYWORDS},
        {"dump", PY_METHOD(py_episode_dump), METH_NOARGS},
        {"load", PY_METHOD(py_episode_load), METH_VARARGS},
        {0},
    };
    static PyType_Slot slots[] = {{Py_tp_new, py_episode_new},
                                  {Py_tp_dealloc, py_episode_free},
                                  {Py_tp_methods, methods},
                                  {0}};
    static PyType_Spec spec = {"playfield._native.Instance", sizeof(py_episode), .slots = slots};
    return (py_instance_type = py_add_type(module, &spec));
}
