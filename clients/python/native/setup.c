// The registry's functions, and `Setup`: a game and how it is played, from the protocol's
// parameters.
#include "clients/python/native/native.h"

#include "proto/documents/replay.h"
#include "proto/game.h"
#include "sim/core/asset_table.h"
#include "sim/core/plugin.h"
#include "sim/core/processors.h"

#define UNUSED __attribute__((unused))

PyTypeObject *py_setup_type;

static PyObject *list_games(UNUSED PyObject *module, UNUSED PyObject *nothing) {
    pf_buffer out = {0};
    pf_write_games(&(pf_json){.out = &out}, NULL);
    return py_take_json(&out);
}

static pf_status write_description(const cJSON *params, pf_json *json, pf_error *error) {
    PF_TRY(pf_fields_check(params, pf_game_fields, "parameter", error));
    pf_json_object(json, NULL);
    PF_TRY(pf_write_game(params, json, error));
    pf_json_object_end(json);
    return PF_OK;
}

static PyObject *describe(UNUSED PyObject *module, PyObject *text) {
    pf_arena arena = {0};
    pf_buffer out = {0};
    const cJSON *params = NULL;
    pf_error error;
    PyObject *description = NULL;
    if (py_parse(text, &arena, &params))
        description = write_description(params, &(pf_json){.out = &out}, &error) == PF_OK
                          ? py_take_json(&out)
                          : py_raise(&error);
    pf_buffer_free(&out);
    pf_arena_free(&arena);
    return description;
}

static PyObject *load_plugin(UNUSED PyObject *module, PyObject *path) {
    const char *text = PyBytes_AsString(path);
    pf_error error;
    if (!text)
        return NULL;
    return pf_plugin_load(text, &error) == PF_OK ? Py_NewRef(Py_None) : py_raise(&error);
}

static PyObject *load_asset(UNUSED PyObject *module, PyObject *arguments) {
    const char *name, *content;
    Py_ssize_t size;
    const pf_asset_type *type;
    const pf_asset *asset;
    pf_error error;
    if (!PyArg_ParseTuple(arguments, "sy#", &name, &content, &size))
        return NULL;
    if (pf_asset_find_type(name, &type, &error) != PF_OK ||
        pf_asset_load(type, content, (size_t)size, &asset, &error) != PF_OK)
        return py_raise(&error);
    PyObject *hash = PyUnicode_FromString(asset->hash);
    pf_asset_release(asset);
    return hash;
}

static PyObject *replay_actions(UNUSED PyObject *module, PyObject *text) {
    pf_arena arena = {0};
    const cJSON *document = NULL;
    pf_replay replay = {0};
    pf_error error;
    PyObject *actions = NULL;
    if (py_parse(text, &arena, &document))
        actions = pf_replay_read(document, &replay, &error) == PF_OK &&
                          pf_replay_verify(&replay, NULL, &error) == PF_OK
                      ? py_take_bytes(&replay.tape.bytes)
                      : py_raise(&error);
    pf_replay_free(&replay);
    pf_arena_free(&arena);
    return actions;
}

static PyObject *next_seed(UNUSED PyObject *module, PyObject *value) {
    uint64_t seed;
    return py_read_seed(value, &seed) ? PyLong_FromUnsignedLongLong(pf_episode_next_seed(seed))
                                      : NULL;
}

static PyObject *count_noops(UNUSED PyObject *module, PyObject *arguments) {
    unsigned noop_max, repeat;
    unsigned long long seed;
    if (!PyArg_ParseTuple(arguments, "IIK", &noop_max, &repeat, &seed))
        return NULL;
    return PyLong_FromLong(pf_pipeline_noops(noop_max, repeat ? repeat : 1, seed));
}

static PyObject *count_processors(UNUSED PyObject *module, UNUSED PyObject *nothing) {
    return PyLong_FromLong(pf_processors());
}

static pf_status prepare(py_setup *self, const cJSON *params, pf_error *error) {
    static const pf_field *const fields[PF_MAX_FIELD_LISTS] = {pf_game_fields, pf_env_config_fields,
                                                               pf_pipeline_fields};
    const pf_game *game = NULL;
    pf_options options;
    pf_env_config config;
    PF_TRY(pf_fields_check_lists(params, fields, "parameter", error));
    PF_TRY(pf_read_game(params, &game, &options, error));
    PF_TRY(pf_env_config_init(&config, game, &options, error));
    PF_TRY(pf_env_config_read(&config, params, error));
    PF_TRY(pf_read_pipeline(params, config.kinds, &self->pipeline, error));
    if (config.open)
        return PF_FAIL(error, PF_REFUSED, "seats", "only a daemon can leave a seat open");
    self->setup = config.setup;
    PF_TRY(pf_setup_prepare(&self->setup, error));
    self->kind = (pf_observation)__builtin_ctz(config.kinds | 1U << PF_OBSERVE_HASH);
    self->mask = config.kinds >> PF_OBSERVE_MASK & 1;
    self->seats = __builtin_popcount(self->setup.held);
    self->first_seat = self->seats ? __builtin_ctz(self->setup.held) : 0;
    return PF_OK;
}

static PyObject *new_setup(PyTypeObject *type, PyObject *arguments, PyObject *keywords) {
    static char *names[] = {"params", "all_actions", "score", NULL};
    PyObject *text = NULL;
    int all_actions = 1, score = 0;
    if (!PyArg_ParseTupleAndKeywords(arguments, keywords, "S|pp", names, &text, &all_actions,
                                     &score))
        return NULL;
    pf_arena arena = {0};
    const cJSON *params = NULL;
    py_setup *self =
        py_parse(text, &arena, &params) ? (py_setup *)PyType_GenericAlloc(type, 0) : NULL;
    if (self) {
        pf_error error;
        PyThreadState *thread = PyEval_SaveThread(); // a policy may have a game to solve
        pf_status status = prepare(self, params, &error);
        PyEval_RestoreThread(thread);
        if (status == PF_OK) {
            const pf_game *game = self->setup.game;
            self->actions = all_actions ? game->action_count : game->minimal_actions;
            self->score = score;
        } else {
            Py_CLEAR(self);
            py_raise(&error);
        }
    }
    pf_arena_free(&arena);
    return (PyObject *)self;
}

static void free_setup(PyObject *self) {
    pf_setup_release(&((py_setup *)self)->setup);
    py_free_object(self);
}

bool py_add_setup(PyObject *module) {
    static PyMethodDef functions[] = {
        {"games", list_games, METH_NOARGS},
        {"describe", describe, METH_O},
        {"load_plugin", load_plugin, METH_O},
        {"load_asset", load_asset, METH_VARARGS},
        {"replay_actions", replay_actions, METH_O},
        {"next_seed", next_seed, METH_O},
        {"noops", count_noops, METH_VARARGS},
        {"processors", count_processors, METH_NOARGS},
        {0},
    };
    static PyType_Slot slots[] = {{Py_tp_new, new_setup}, {Py_tp_dealloc, free_setup}, {0}};
    static PyType_Spec spec = {"playfield._native.Setup", sizeof(py_setup),
                               .flags = Py_TPFLAGS_BASETYPE, .slots = slots};
    return PyModule_AddFunctions(module, functions) == 0 &&
           (py_setup_type = py_add_type(module, &spec));
}
