// How a part of the daemon enters it. `modules += 'name'` in a folder's meson.build stands
// for the constant `pf_module_name`. Every member is optional, so a module may be methods alone,
// or a service without any.
//
// Modules start in order, before the daemon listens. To stop, the daemon reads no more requests,
// calls each `drain`, waits for every call, task and hold, and calls each `stop`, last first.
#pragma once

#include "server/method.h"

// One figure for server.info's `counts` and for /metrics.
typedef struct {
    const char *name, *help; // a name that ends in "_total" only ever rises
    uint64_t value;
} pf_measure;

// Receives figures.
typedef struct {
    void (*take)(void *context, pf_measure measure);
    void *context;
} pf_meter;

typedef struct {
    const pf_method *methods;
    size_t state_size; // zeroed before `start`, and freed after its libuv handles have closed

    // One that fails cleans up after itself; its `stop` is not called.
    pf_status (*start)(pf_server *server, void *state, pf_error *error);
    // Ends or hands over whatever could go on for long.
    void (*drain)(pf_server *server, void *state);
    // Joins its threads and calls uv_close on its handles. It may block.
    void (*stop)(pf_server *server, void *state);
    // Gives each of its figures to pf_meter_add.
    void (*measure)(pf_server *server, void *state, const pf_meter *meter);

    // Saves what it can, when the daemon must end while work is still running. It may block.
    void (*abandon)(pf_server *server, void *state);
} pf_module;

// A module's state.
void *pf_module_state(pf_server *server, const pf_module *module);

// Gives every figure of the daemon to a meter.
void pf_server_measure(pf_server *server, const pf_meter *meter);

// Gives one figure.
static inline void pf_meter_add(const pf_meter *meter, const char *name, const char *help,
                                uint64_t value) {
    meter->take(meter->context, (pf_measure){name, help, value});
}

// A method with the state of its module.
typedef struct {
    const pf_method *method;
    void *state;
} pf_route;

// Finds a method by name.
pf_status pf_modules_find(const pf_server *server, const char *name, pf_route *route,
                          pf_error *error);

// Method `index` of all the modules, or NULL past the last.
const pf_method *pf_modules_method(const pf_server *server, size_t index);

// How server.c starts and stops the modules. The list outlives the daemon.
typedef struct pf_modules pf_modules;
pf_status pf_modules_start(pf_server *server, const pf_module *const *all, size_t count,
                           pf_error *error);
void pf_modules_drain(pf_server *server);
void pf_modules_abandon(pf_server *server);
void pf_modules_stop(pf_server *server);
void pf_modules_free(pf_modules *modules);
