// One pass over a vector: its arrays, and its share-out among threads.
#include "clients/python/native/vector.h"

#include "sim/core/clock.h"
#include "sim/vec/kernel.h"

// A thread is worth its cost from so much work, and takes so much at a time. Less than a
// thread's worth keeps the GIL, which another Python thread could hold for milliseconds.
static const double THREAD_S = 6e-6, PIECE_S = 4e-6, RESET_S = 1e-6, PICTURE_S = 20e-6;

enum { TIMED_EVERY = 16 }; // steps

static void ask_for(py_vector *self, int out, bool wanted, int type) {
    if (wanted)
        self->forms[out] = (py_form){type, 1, {(npy_intp)self->rows}};
}

bool py_pass_prepare(py_vector *self) {
    const py_setup *setup = self->setup;
    const pf_game *game = setup->setup.game;
    self->draws = setup->kind == PF_OBSERVE_GRAY || setup->kind == PF_OBSERVE_RGB;
    self->item_s = self->draws ? PICTURE_S : RESET_S;
    self->forms[OUT_OBSERVATIONS] =
        py_form_of(setup->pipeline.kind ? pf_pipeline_layout(&setup->pipeline, game)
                                        : pf_vec_layout(game, setup->kind),
                   self->rows);
    ask_for(self, OUT_REWARDS, true, NPY_FLOAT64);
    ask_for(self, OUT_TERMINATED, true, NPY_BOOL);
    ask_for(self, OUT_TRUNCATED, true, NPY_BOOL);
    ask_for(self, OUT_INFO + KEY_SCORE, setup->score, NPY_INT64);
    ask_for(self, OUT_INFO + KEY_LIVES, game->lives, NPY_INT64);
    ask_for(self, OUT_INFO + KEY_ACTING, setup->seats > 1, NPY_BOOL);
    if (setup->mask)
        self->forms[OUT_INFO + KEY_MASK] =
            (py_form){NPY_INT8, 2, {(npy_intp)self->rows, game->minimal_actions}};
    for (int i = 0; self->autoreset == PF_AUTORESET_SAME_STEP && i < OUT_INFO + KEY_ACTING; i++) {
        const py_form *form = &self->forms[i];
        if (form->dimensions && (i == OUT_OBSERVATIONS || i >= OUT_INFO) &&
            !(self->finals[i] = PyArray_ZEROS(form->dimensions, form->shape, form->type, 0)))
            return false;
    }
    self->pass.vector = self;
    self->actions = PyMem_Malloc(self->rows * sizeof *self->actions);
    self->rewards = PyMem_Malloc(self->rows * sizeof *self->rewards);
    self->flags = PyMem_Malloc(self->rows + 2 * self->count);
    return (self->actions && self->rewards && self->flags) || PyErr_NoMemory();
}

static pf_vec_views views_of(const py_setup *setup, PyObject *const *arrays) {
    pf_vec_views views = {.score = py_data(arrays[OUT_INFO + KEY_SCORE]),
                          .lives = py_data(arrays[OUT_INFO + KEY_LIVES])};
    views.obs[PF_OBSERVE_MASK] = py_data(arrays[OUT_INFO + KEY_MASK]);
    *(setup->pipeline.kind ? &views.frames : &views.obs[setup->kind]) =
        py_data(arrays[OUT_OBSERVATIONS]);
    return views;
}

static void drop_arrays(py_pass *pass) {
    for (int i = 0; i < OUTS; i++)
        Py_CLEAR(pass->arrays[i]);
}

static void use_scratch(py_vector *self, pf_vec_arrays *out) {
    out->reward = self->rewards;
    out->acting = self->flags;
    out->terminated = self->flags + self->rows;
    out->truncated = out->terminated + self->count;
}

static bool make_arrays(py_vector *self, bool step) {
    py_pass *pass = &self->pass;
    PyObject **arrays = pass->arrays;
    for (int i = 0; i < OUTS; i++) {
        if (!self->forms[i].dimensions || (!step && i > OUT_OBSERVATIONS && i < OUT_INFO))
            continue;
        arrays[i] = i < OUT_INFO && self->reused[i] ? Py_NewRef(self->reused[i])
                                                    : py_new_array(&self->forms[i]);
        if (!arrays[i]) {
            drop_arrays(pass);
            return false;
        }
    }
    pass->out.now = views_of(self->setup, arrays);
    pass->out.final = views_of(self->setup, self->finals);
    use_scratch(self, &pass->out);
    if (arrays[OUT_INFO + KEY_ACTING]) {
        pass->out.acting = py_data(arrays[OUT_INFO + KEY_ACTING]);
    } else if (step) {
        pass->out.terminated = py_data(arrays[OUT_TERMINATED]);
        pass->out.truncated = py_data(arrays[OUT_TRUNCATED]);
    }
    return true;
}

static void copy_rewards(PyObject *array, const float *restrict from, size_t first, size_t end) {
    double *restrict wide = py_data(array);
    if (PyArray_TYPE((PyArrayObject *)array) == NPY_FLOAT32)
        memcpy((float *)py_data(array) + first, from + first, (end - first) * sizeof *from);
    else
        for (size_t i = first; i < end; i++)
            wide[i] = from[i];
}

static void work(pool_job *job, size_t first, size_t count, pf_renderer *renderer) {
    const py_pass *pass = (py_pass *)job;
    const py_vector *self = pass->vector;
    pf_vec_range range = {first, count, renderer};
    if (pass->start) {
        pf_vec_reset(self->vec, &range, pass->start, &pass->out);
        return;
    }
    size_t seats = (size_t)self->setup->seats, end = (first + count) * seats;
    pf_vec_step(self->vec, &range, self->actions, &pass->out);
    copy_rewards(pass->arrays[OUT_REWARDS], self->rewards, first * seats, end);
    uint8_t *terminated = py_data(pass->arrays[OUT_TERMINATED]);
    uint8_t *truncated = py_data(pass->arrays[OUT_TRUNCATED]);
    for (size_t row = first * seats; seats > 1 && row < end; row++) {
        terminated[row] = pass->out.terminated[row / 2];
        truncated[row] = pass->out.truncated[row / 2];
    }
}

static void post(py_vector *self, double item_s, bool draws, bool behind) {
    double worth = item_s * (double)self->count / THREAD_S;
    int threads = worth < self->most_threads ? (int)worth : self->most_threads;
    threads = (int)pf_clamp(threads, 1, (int64_t)self->count);
    // Whole sets of a kernel's lanes also keep two threads off one line of the cache.
    size_t piece = (size_t)(PIECE_S / item_s) + 1;
    if (piece > PF_VEC_MAX_LANES / 4)
        piece = (piece + 2 * PF_VEC_MAX_LANES - 1) & ~(size_t)(2 * PF_VEC_MAX_LANES - 1);
    threads += behind;
    pool_post(&self->pass.job,
              &(pool_desc){work, self->count, threads > 1 ? piece : self->count, threads, draws});
}

static void finish(py_vector *self, double item_s, pf_renderer *renderer) {
    bool brief = item_s * (double)self->count < THREAD_S && self->pass.job.desc.threads == 1;
    self->busy = true;
    PyThreadState *thread = brief ? NULL : PyEval_SaveThread();
    double started_s = self->steps % TIMED_EVERY && self->steps > TIMED_EVERY ? 0 : pf_clock_s();
    size_t done = pool_finish(&self->pass.job, renderer);
    if (started_s > 0 && done && !self->pass.start) {
        // A slow step may only mean a busy machine, so the estimate at most doubles.
        double took_s = (pf_clock_s() - started_s) / (double)done + 1e-10;
        self->item_s = took_s < 2 * item_s ? took_s : 2 * item_s;
    }
    if (thread)
        PyEval_RestoreThread(thread);
    self->busy = false;
}

#define NARROW(type)                                                                               \
    do {                                                                                           \
        const type *restrict given = py_data(actions);                                             \
        type any = 0, last = (type)(self->setup->actions - 1);                                     \
        for (size_t i = 0; i < rows; i++) {                                                        \
            any |= given[i] | (type)(last - given[i]);                                             \
            narrow[i] = (uint16_t)given[i];                                                        \
        }                                                                                          \
        return !(any >> (8 * sizeof any - 1));                                                     \
    } while (0)

// Takes the usual arrays, if every action is in range: then neither it nor `last` less it is
// negative.
static bool take_quickly(py_vector *self, PyObject *actions) {
    PyArrayObject *array = (PyArrayObject *)actions;
    uint16_t *restrict narrow = self->actions;
    size_t rows = self->rows;
    if (!PyArray_CheckExact(actions) || PyArray_NDIM(array) != 1 ||
        (size_t)PyArray_DIM(array, 0) != rows || !PyArray_ISCARRAY_RO(array))
        return false;
    if (PyArray_TYPE(array) == NPY_INT64)
        NARROW(uint64_t);
    if (PyArray_TYPE(array) == NPY_INT32)
        NARROW(uint32_t);
    if (PyArray_TYPE(array) == NPY_UINT16)
        NARROW(uint16_t);
    return false;
}

// Python converts anything else, or says what is wrong with it.
static bool take_actions(py_vector *self, PyObject *actions) {
    if (take_quickly(self, actions))
        return true;
    PyObject *module = PyImport_ImportModule("playfield._actions");
    PyObject *checked = module ? PyObject_CallMethod(module, "checked", "Oni", actions,
                                                     (Py_ssize_t)self->rows, self->setup->actions)
                               : NULL;
    bool taken = checked && take_quickly(self, checked);
    Py_XDECREF(checked);
    Py_XDECREF(module);
    return taken;
}

bool py_pass_post_step(py_vector *self, PyObject *actions, bool behind) {
    pf_error error;
    if (!take_actions(self, actions))
        return false;
    if (pf_vec_check(self->vec, self->actions, &error) != PF_OK)
        return py_raise(&error);
    if (self->draws && !pool_renderer())
        return PyErr_NoMemory();
    if (!make_arrays(self, true))
        return false;
    self->pass.start = NULL;
    post(self, self->item_s, self->draws, behind);
    return true;
}

static PyObject *infos_of(const py_vector *self, PyObject *const *arrays) {
    PyObject *infos = PyDict_New();
    for (py_key key = 0; infos && key < KEYS; key++) {
        PyObject *values = arrays[OUT_INFO + key];
        PyObject *known = values ? py_new_array(&self->forms[OUT_TERMINATED]) : NULL;
        if (known)
            memset(py_data(known), true, self->rows);
        if (values && (!py_put(infos, py_twins[key], known) ||
                       PyDict_SetItem(infos, py_keys[key], values) < 0))
            Py_CLEAR(infos);
    }
    return infos;
}

PyObject *py_pass_finish_step(py_vector *self) {
    pf_renderer *renderer = self->draws ? pool_renderer() : NULL;
    finish(self, self->item_s, renderer);
    self->steps++;
    PyObject *results[OUT_INFO + 1];
    results[OUT_INFO] =
        self->draws && !renderer ? PyErr_NoMemory() : infos_of(self, self->pass.arrays);
    for (int i = 0; i < OUT_INFO; i++) {
        results[i] = self->pass.arrays[i];
        self->pass.arrays[i] = NULL;
    }
    drop_arrays(&self->pass);
    return py_pack(PF_COUNT(results), results);
}

PyObject *py_pass_describe(const py_vector *self, PyObject *const *arrays) {
    return py_pack(2, (PyObject *[]){Py_NewRef(arrays[OUT_OBSERVATIONS]), infos_of(self, arrays)});
}

static bool make_plain_array(py_vector *self, pf_observation kind) {
    py_pass *pass = &self->pass;
    py_form form = py_form_of(pf_vec_layout(self->setup->setup.game, kind), self->rows);
    pass->out = (pf_vec_arrays){0};
    use_scratch(self, &pass->out);
    pass->arrays[OUT_OBSERVATIONS] = py_new_array(&form);
    return (pass->out.now.obs[kind] = py_data(pass->arrays[OUT_OBSERVATIONS]));
}

PyObject *py_pass_reset(py_vector *self, const pf_vec_start *start, const pf_observation *kind) {
    bool draws = self->draws || (kind && (*kind == PF_OBSERVE_GRAY || *kind == PF_OBSERVE_RGB));
    pf_renderer *renderer = draws ? pool_renderer() : NULL;
    if (draws && !renderer)
        return PyErr_NoMemory();
    if (kind ? !make_plain_array(self, *kind) : !make_arrays(self, false))
        return NULL;
    double item_s = draws || pf_vec_is_slow(self->vec) ? PICTURE_S : RESET_S / 10;
    self->pass.start = start;
    post(self, item_s, draws, false);
    finish(self, item_s, renderer);
    PyObject *const *arrays = self->pass.arrays;
    PyObject *result = kind ? Py_NewRef(arrays[OUT_OBSERVATIONS]) : py_pass_describe(self, arrays);
    drop_arrays(&self->pass);
    return result;
}
