// The module `playfield._native`, and what all its types need.
#include "clients/python/native/native.h"

#include "proto/rpc.h"

PyTypeObject *py_add_type(PyObject *module, PyType_Spec *spec) {
    PyTypeObject *type = (PyTypeObject *)PyType_FromSpec(spec);
    if (type && PyModule_AddType(module, type) < 0)
        Py_CLEAR(type);
    return type;
}

void py_free_object(PyObject *self) {
    PyTypeObject *type = Py_TYPE(self);
    ((freefunc)PyType_GetSlot(type, Py_tp_free))(self);
    Py_DECREF(type);
}

PyObject *py_raise(const pf_error *error) {
    if (error->status == PF_NO_MEMORY)
        return PyErr_NoMemory();
    PyObject *errors = PyImport_ImportModule("playfield.errors");
    if (!errors)
        return NULL;
    PyObject *exception = PyObject_CallMethod(
        errors, "error_from", "({s:i,s:s,s:{s:z}})", "code", (int)pf_rpc_code_of(error->status),
        "message", error->message, "data", "field", error->field[0] ? error->field : NULL);
    if (exception)
        PyErr_SetObject((PyObject *)Py_TYPE(exception), exception);
    Py_XDECREF(exception);
    Py_DECREF(errors);
    return NULL;
}

bool py_is_free(bool busy) {
    if (busy)
        PyErr_SetString(PyExc_RuntimeError,
                        "another thread is using this object; give each thread its own copy");
    return !busy;
}

PyMODINIT_FUNC PyInit__native(void);

PyMODINIT_FUNC PyInit__native(void) {
    static bool (*const parts[])(PyObject *) = {py_add_values,   py_add_setup,  py_add_state,
                                                py_add_instance, py_add_vector, py_add_expert};
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "playfield._native",
                                     .m_doc = "The games, in this process.", .m_size = -1};
    PyObject *module = PyModule_Create(&definition);
    for (size_t i = 0; module && i < PF_COUNT(parts); i++)
        if (!parts[i](module))
            Py_CLEAR(module);
    return module;
}
