// What the files of `playfield._native` share. Include it first, as Python asks.
//
// Every function needs the GIL, and sets an exception when it fails, unless it says otherwise.
#pragma once

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#define NPY_NO_DEPRECATED_API NPY_1_7_API_VERSION
#define PY_ARRAY_UNIQUE_SYMBOL py_numpy_api
#ifndef PY_IMPORTS_NUMPY
#define NO_IMPORT_ARRAY
#endif
#include <numpy/arrayobject.h>

#include "proto/vec_config.h"

// A method that takes keywords, or that takes its own type of object, in a PyMethodDef.
#define PY_METHOD(function) ((PyCFunction)(void (*)(void))(function))

// A `_native.Setup`: a game and how it is played. It is constant.
typedef struct {
    PyObject ob_base;
    pf_setup setup; // prepared
    pf_pipeline pipeline;
    pf_observation kind;   // that steps give
    bool mask, score;      // in `info`
    int actions;           // how many the caller may choose from
    int first_seat, seats; // that are held
} py_setup;

// A `_native.State` or `_native.Instance`.
typedef struct {
    PyObject ob_base;
    py_setup *setup;
    pf_episode *episode;
    int64_t paid[PF_MAX_SEATS]; // the rewards that have been reported
    bool reported;              // its end
    bool busy;
} py_episode;

extern PyTypeObject *py_setup_type, *py_state_type, *py_instance_type, *py_vector_type;

// The keys of `info`. Each has a twin, which says for which rows of a vector it is known.
typedef enum { KEY_SCORE, KEY_MASK, KEY_LIVES, KEY_ACTING, KEYS } py_key;
extern PyObject *py_keys[KEYS], *py_twins[KEYS];

// Each adds one file's types and functions to the module.
bool py_add_values(PyObject *module);
bool py_add_setup(PyObject *module);
bool py_add_state(PyObject *module);
bool py_add_instance(PyObject *module);
bool py_add_vector(PyObject *module);
bool py_add_expert(PyObject *module);

// module.c

// Makes a type, which lasts as long as the process, and adds it to the module.
PyTypeObject *py_add_type(PyObject *module, PyType_Spec *spec);

// Frees an object of such a type: the end of its `tp_dealloc`.
void py_free_object(PyObject *self);

// Raises what the daemon's client would for this error, and gives NULL.
PyObject *py_raise(const pf_error *error);

// Whether no other thread is using an object. One that lets go of the GIL sets `busy` meanwhile.
bool py_is_free(bool busy);

// values.c

// Reads a seed, which is an integer of any type.
bool py_read_seed(PyObject *value, uint64_t *seed);

// Parses a `bytes` of JSON.
bool py_parse(PyObject *json, pf_arena *arena, const cJSON **root);

// Each frees the buffer, and gives its bytes, its text, or the value of its JSON.
PyObject *py_take_bytes(pf_buffer *bytes);
PyObject *py_take_text(pf_buffer *text);
PyObject *py_take_json(pf_buffer *json);

// The type and shape of an array, worked out once.
typedef struct {
    int type, dimensions;
    npy_intp shape[5];
} py_form;

// The form of `rows` items, or with 0 of one item alone.
py_form py_form_of(pf_layout layout, size_t rows);

// A new array, for the caller to fill in.
PyObject *py_new_array(const py_form *form);

// An array's memory; NULL for NULL.
static inline void *py_data(PyObject *array) {
    return array ? PyArray_DATA((PyArrayObject *)array) : NULL;
}

// Puts a value in a dictionary, and gives up the caller's reference. The value may be NULL.
bool py_put(PyObject *dictionary, PyObject *key, PyObject *value);

// A tuple of the values, whose references it takes. If any is NULL, so is the tuple.
PyObject *py_pack(size_t count, PyObject *const *values);

// episode.c

// What both types do alike.
PyObject *py_episode_new(PyTypeObject *type, PyObject *arguments, PyObject *keywords);
void py_episode_free(py_episode *self);
PyObject *py_episode_clone(py_episode *self, PyObject *arguments, PyObject *keywords);
PyObject *py_episode_dump(py_episode *self, PyObject *nothing);
PyObject *py_episode_load(py_episode *self, PyObject *arguments);

// Reads an action's number or name.
bool py_read_action(const py_setup *setup, PyObject *value, uint16_t *action);

// Steps with checked actions, by seat.
bool py_episode_step(py_episode *self, const uint16_t *actions);

// An observation as an array, a string or a dictionary. A picture has the size in `pipeline`.
PyObject *py_episode_observe(py_episode *self, int seat, pf_observation kind,
                             const pf_pipeline *pipeline);

// The same by name, for a seat that it checks.
PyObject *py_episode_observe_named(py_episode *self, PyObject *arguments);

// state.c

// Reads the acting seat's action, or an action or None for each seat. `given` gets a bit for each.
bool py_state_read_move(const py_episode *self, PyObject *move, uint16_t *actions, unsigned *given);

// rollouts.c

// State._rollouts.
PyObject *py_state_rollouts(py_episode *self, PyObject *arguments);
