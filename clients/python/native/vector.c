// The methods of `Vector`.
#include "clients/python/native/vector.h"

#include "sim/vec/saved.h"

#define UNUSED __attribute__((unused))

static bool is_idle(const py_vector *self) {
    if (self->sent)
        py_raise(&(pf_error){PF_REFUSED, .message = "a step has been sent; call recv first"});
    return !self->sent && py_is_free(self->busy);
}

// It takes over `vec`.
PyTypeObject *py_vector_type;

static PyObject *wrap(PyTypeObject *type, py_setup *setup, pf_vec *vec, const pf_vec_desc *desc,
                      int threads) {
    py_vector *self = (py_vector *)PyType_GenericAlloc(type, 0);
    if (!self) {
        pf_vec_free(vec);
        return NULL;
    }
    self->setup = (py_setup *)Py_NewRef((PyObject *)setup);
    self->vec = vec;
    self->count = desc->count;
    self->rows = desc->count * (size_t)setup->seats;
    self->autoreset = desc->autoreset;
    self->most_threads = (int)pf_clamp(threads, 1, POOL_MAX_THREADS - 1);
    if (!py_pass_prepare(self))
        Py_CLEAR(self);
    return (PyObject *)self;
}

static PyObject *new_vector(PyTypeObject *type, PyObject *arguments, PyObject *keywords) {
    static char *names[] = {"setup", "count", "autoreset", "threads", NULL};
    py_setup *setup;
    Py_ssize_t count;
    const char *mode;
    int threads;
    if (!PyArg_ParseTupleAndKeywords(arguments, keywords, "O!nsi", names, py_setup_type, &setup,
                                     &count, &mode, &threads))
        return NULL;
    pf_vec_desc desc = {&setup->setup, (size_t)pf_max(count, 0), .pipeline = setup->pipeline};
    pf_vec *vec;
    pf_error error;
    if (setup->kind == PF_OBSERVE_STATE)
        return PyErr_Format(PyExc_ValueError, "a vector gives only arrays");
    if (pf_autoreset_find(mode, &desc.autoreset, &error) != PF_OK ||
        pf_vec_create(&desc, &vec, &error) != PF_OK)
        return py_raise(&error);
    return wrap(type, setup, vec, &desc, threads);
}

static void free_vector(py_vector *self) {
    if (self->sent)
        pool_finish(&self->pass.job, NULL);
    for (int i = 0; i < OUTS; i++) {
        Py_XDECREF(self->pass.arrays[i]);
        Py_XDECREF(self->finals[i]);
        Py_XDECREF(i < OUT_INFO ? self->reused[i] : NULL);
    }
    pf_vec_free(self->vec);
    PyMem_Free(self->actions);
    PyMem_Free(self->rewards);
    PyMem_Free(self->flags);
    Py_XDECREF((PyObject *)self->setup);
    py_free_object((PyObject *)self);
}

static PyObject *step(py_vector *self, PyObject *actions) {
    return is_idle(self) && py_pass_post_step(self, actions, false) ? py_pass_finish_step(self)
                                                                    : NULL;
}

static PyObject *send_step(py_vector *self, PyObject *actions) {
    if (!is_idle(self) || !py_pass_post_step(self, actions, true))
        return NULL;
    self->sent = true;
    Py_RETURN_NONE;
}

static PyObject *receive_step(py_vector *self, UNUSED PyObject *nothing) {
    if (!py_is_free(self->busy))
        return NULL;
    if (!self->sent)
        Py_RETURN_NONE;
    self->sent = false;
    return py_pass_finish_step(self);
}

// Finds the memory of an array with an item for each instance, or NULL for None.
static bool read_column(const py_vector *self, PyObject *value, int type, const void **data) {
    PyArrayObject *array = (PyArrayObject *)value;
    *data = NULL;
    if (value == Py_None)
        return true;
    if (!PyArray_Check(value) || PyArray_TYPE(array) != type || !PyArray_ISCARRAY_RO(array) ||
        (size_t)PyArray_SIZE(array) != self->count)
        return PyErr_Format(PyExc_ValueError, "seeds and masks have an item for each instance");
    *data = py_data(value);
    return true;
}

static PyObject *reset(py_vector *self, PyObject *arguments) {
    PyObject *seeds, *mask;
    const void *seed_data, *mask_data;
    if (!PyArg_ParseTuple(arguments, "OO", &seeds, &mask) || !is_idle(self) ||
        !read_column(self, seeds, NPY_UINT64, &seed_data) ||
        !read_column(self, mask, NPY_BOOL, &mask_data))
        return NULL;
    return py_pass_reset(self, &(pf_vec_start){.seeds = seed_data, .mask = mask_data}, NULL);
}

// A reset that leaves out every instance.
static PyObject *observe(py_vector *self, PyObject *arguments) {
    const char *name;
    pf_observation kind = 0;
    pf_error error;
    if (!PyArg_ParseTuple(arguments, "s", &name) || !is_idle(self))
        return NULL;
    if (pf_observe_find(name, &kind, &error) != PF_OK)
        return py_raise(&error);
    if (kind == PF_OBSERVE_STATE)
        return PyErr_Format(PyExc_ValueError, "a vector gives only arrays");
    uint8_t *none = PyMem_Calloc(self->count, 1);
    PyObject *array =
        none ? py_pass_reset(self, &(pf_vec_start){.mask = none}, &kind) : PyErr_NoMemory();
    PyMem_Free(none);
    return array;
}

static PyObject *finals(py_vector *self, UNUSED PyObject *nothing) {
    return self->finals[OUT_OBSERVATIONS] ? py_pass_describe(self, self->finals)
                                          : Py_NewRef(Py_None);
}

static bool suits(const py_form *form, int out, PyObject *value) {
    PyArrayObject *array = (PyArrayObject *)value;
    if (!PyArray_Check(value) || !PyArray_ISCARRAY(array) ||
        PyArray_NDIM(array) != form->dimensions ||
        !PyArray_CompareLists(PyArray_DIMS(array), form->shape, form->dimensions))
        return false;
    int other = out == OUT_REWARDS ? NPY_FLOAT32 : form->type == NPY_BOOL ? NPY_UINT8 : form->type;
    return PyArray_TYPE(array) == form->type || PyArray_TYPE(array) == other;
}

static PyObject *fill(py_vector *self, PyObject *arguments) {
    PyObject *given[OUT_INFO];
    if (!PyArg_ParseTuple(arguments, "OOOO", &given[0], &given[1], &given[2], &given[3]) ||
        !is_idle(self))
        return NULL;
    for (int i = 0; i < OUT_INFO; i++)
        if (!suits(&self->forms[i], i, given[i]))
            return PyErr_Format(PyExc_ValueError, "array %d does not suit this vector", i);
    for (int i = 0; i < OUT_INFO; i++) {
        Py_XDECREF(self->reused[i]);
        self->reused[i] = Py_NewRef(given[i]);
    }
    Py_RETURN_NONE;
}

static PyObject *assign(py_vector *self, PyObject *text) {
    pf_arena arena = {0};
    pf_assignment assignment = {0};
    const cJSON *rows = NULL;
    pf_error error;
    bool done = is_idle(self) && py_parse(text, &arena, &rows);
    if (done) {
        self->busy = true;
        PyThreadState *thread = PyEval_SaveThread(); // a policy may have a game to solve
        done = pf_assignment_read(&assignment, rows, &self->setup->setup, self->count, &error) ==
               PF_OK;
        PyEval_RestoreThread(thread);
        self->busy = false;
        done = (done && pf_assignment_apply(&assignment, self->vec, &error) == PF_OK) ||
               py_raise(&error);
        self->steps = 0;
    }
    pf_assignment_free(&assignment);
    pf_arena_free(&arena);
    return done ? Py_NewRef(Py_None) : NULL;
}

static PyObject *rows_of(const py_vector *self, bool next) {
    pf_buffer text = {0};
    pf_json json = {.out = &text};
    pf_json_array(&json, NULL);
    for (size_t i = 0; i < self->count; i++) {
        const pf_setup *setup = pf_vec_setup(self->vec, i, next);
        if (setup == &self->setup->setup)
            pf_json_null(&json, NULL);
        else
            pf_assignment_write_row(setup, &json);
    }
    pf_json_array_end(&json);
    return py_take_bytes(&text);
}

static PyObject *dump(py_vector *self, UNUSED PyObject *nothing) {
    pf_buffer bytes = {0};
    if (!is_idle(self))
        return NULL;
    pf_vec_save(self->vec, &bytes);
    return py_pack(
        3, (PyObject *[]){rows_of(self, false), py_take_bytes(&bytes), rows_of(self, true)});
}

static PyObject *load(py_vector *self, PyObject *bytes) {
    char *data;
    Py_ssize_t size;
    pf_error error;
    if (!is_idle(self) || PyBytes_AsStringAndSize(bytes, &data, &size) < 0)
        return NULL;
    return pf_vec_load(self->vec, data, (size_t)size, &error) == PF_OK ? Py_NewRef(Py_None)
                                                                       : py_raise(&error);
}

static PyObject *copy(py_vector *self, PyObject *given) {
    uint64_t seed = 0;
    pf_vec *vec;
    pf_error error;
    if (!is_idle(self) || (given != Py_None && !py_read_seed(given, &seed)))
        return NULL;
    if (pf_vec_copy(self->vec, given == Py_None ? NULL : &seed, &vec, &error) != PF_OK)
        return py_raise(&error);
    return wrap(Py_TYPE((PyObject *)self), self->setup, vec,
                &(pf_vec_desc){.count = self->count, .autoreset = self->autoreset},
                self->most_threads);
}

bool py_add_vector(PyObject *module) {
    static PyMethodDef methods[] = {
        {"step", PY_METHOD(step), METH_O},
        {"send", PY_METHOD(send_step), METH_O},
        {"recv", PY_METHOD(receive_step), METH_NOARGS},
        {"reset", PY_METHOD(reset), METH_VARARGS},
        {"observe", PY_METHOD(observe), METH_VARARGS},
        {"finals", PY_METHOD(finals), METH_NOARGS},
        {"fill", PY_METHOD(fill), METH_VARARGS},
        {"assign", PY_METHOD(assign), METH_O},
        {"dump", PY_METHOD(dump), METH_NOARGS},
        {"load", PY_METHOD(load), METH_O},
        {"copy", PY_METHOD(copy), METH_O},
        {0},
    };
    static PyType_Slot slots[] = {
        {Py_tp_new, new_vector}, {Py_tp_dealloc, free_vector}, {Py_tp_methods, methods}, {0}};
    static PyType_Spec spec = {"playfield._native.Vector", sizeof(py_vector), .slots = slots};
    return (py_vector_type = py_add_type(module, &spec));
}
