// Seeds, JSON, text and arrays, between Python and C.
#define PY_IMPORTS_NUMPY
#include "clients/python/native/native.h"

#include "proto/scan.h"

PyObject *py_keys[KEYS], *py_twins[KEYS];

bool py_read_seed(PyObject *value, uint64_t *seed) {
    PyObject *number = PyNumber_Index(value);
    *seed = number ? PyLong_AsUnsignedLongLong(number) : 0;
    Py_XDECREF(number);
    if (!PyErr_Occurred())
        return true;
    PyErr_Clear();
    PyErr_Format(PyExc_ValueError, "a seed is a whole number from 0 to 2**64 - 1, not %R", value);
    return false;
}

bool py_parse(PyObject *json, pf_arena *arena, const cJSON **root) {
    char *text = NULL;
    Py_ssize_t size = 0;
    pf_error error;
    if (PyBytes_AsStringAndSize(json, &text, &size) < 0)
        return false;
    if (pf_scan((pf_span){text, (size_t)size}, SIZE_MAX, &error) == PF_OK &&
        pf_parse_checked((pf_span){text, (size_t)size}, arena, root, &error) == PF_OK)
        return true;
    py_raise(&error);
    return false;
}

PyObject *py_take_bytes(pf_buffer *bytes) {
    PyObject *made = bytes->failed
                         ? PyErr_NoMemory()
                         : PyBytes_FromStringAndSize(bytes->data, (Py_ssize_t)bytes->size);
    pf_buffer_free(bytes);
    return made;
}

PyObject *py_take_text(pf_buffer *text) {
    const char *start = pf_buffer_text(text);
    PyObject *made = text->failed ? PyErr_NoMemory()
                                  : PyUnicode_DecodeUTF8(start, (Py_ssize_t)text->size, "replace");
    pf_buffer_free(text);
    return made;
}

PyObject *py_take_json(pf_buffer *json) {
    PyObject *text = py_take_text(json);
    PyObject *module = text ? PyImport_ImportModule("json") : NULL;
    PyObject *value = module ? PyObject_CallMethod(module, "loads", "O", text) : NULL;
    Py_XDECREF(module);
    Py_XDECREF(text);
    return value;
}

py_form py_form_of(pf_layout layout, size_t rows) {
    py_form form = {layout.dtype[0] == 'f'               ? NPY_FLOAT32
                    : strcmp(layout.dtype, "uint8") == 0 ? NPY_UINT8
                                                         : NPY_UINT64};
    if (rows)
        form.shape[form.dimensions++] = (npy_intp)rows;
    if (layout.stack)
        form.shape[form.dimensions++] = (npy_intp)layout.stack;
    for (size_t i = 0; i < layout.dimensions; i++)
        form.shape[form.dimensions++] = (npy_intp)layout.shape[i];
    return form;
}

PyObject *py_new_array(const py_form *form) {
    return PyArray_SimpleNew(form->dimensions, form->shape, form->type);
}

bool py_put(PyObject *dictionary, PyObject *key, PyObject *value) {
    bool put = value && PyDict_SetItem(dictionary, key, value) == 0;
    Py_XDECREF(value);
    return put;
}

PyObject *py_pack(size_t count, PyObject *const *values) {
    bool whole = true;
    for (size_t i = 0; i < count; i++)
        whole &= values[i] != NULL;
    PyObject *tuple = whole ? PyTuple_New((Py_ssize_t)count) : NULL;
    for (size_t i = 0; i < count; i++)
        if (tuple)
            PyTuple_SetItem(tuple, (Py_ssize_t)i, values[i]);
        else
            Py_XDECREF(values[i]);
    return tuple;
}

bool py_add_values(__attribute__((unused)) PyObject *module) {
    static const char *const twins[KEYS] = {"_score", "_action_mask", "_lives", "_acting"};
    for (py_key key = 0; key < KEYS; key++)
        if (!(py_twins[key] = PyUnicode_InternFromString(twins[key])) ||
            !(py_keys[key] = PyUnicode_InternFromString(twins[key] + 1)))
            return false;
    return _import_array() == 0;
}
