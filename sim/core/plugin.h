// Games and policies from outside Playfield. A plugin is a shared object that ends with
//
//     PF_PLUGIN(PF_GAMES(&my_game), PF_POLICIES(&my_policy));
//
// with either list or both. It is trusted code, and stays loaded until the process ends.
#pragma once

#include "sim/core/policy.h"

typedef struct {
    // What it was compiled against.
    uint32_t interface_version, size, game_size, policy_size;
    // Each list ends with NULL, or is NULL. A game is its newest rules version.
    const pf_game *const *games;
    const pf_policy_kind *const *policies;
} pf_plugin;

// The first fields of a pf_plugin.
#define PF_PLUGIN_INTERFACE                                                                        \
    PF_INTERFACE_VERSION, sizeof(pf_plugin), sizeof(pf_game), sizeof(pf_policy_kind)

// Its lists, in C.
#define PF_GAMES(...) .games = ((const pf_game *const[]){__VA_ARGS__, NULL})
#define PF_POLICIES(...) .policies = ((const pf_policy_kind *const[]){__VA_ARGS__, NULL})

// Defines the one symbol that a shared object must export.
#define PF_PLUGIN(...)                                                                             \
    PF_API const pf_plugin playfield_plugin;                                                       \
    const pf_plugin playfield_plugin = {PF_PLUGIN_INTERFACE, __VA_ARGS__}

// Checks a plugin that is part of the program, and enters all of it in the registry, or none. Its
// descriptors must outlive their use. Any thread may call these functions.
PF_API pf_status pf_plugin_add(const pf_plugin *plugin, pf_error *error);

// The same for a shared object. Loading a file again is harmless.
PF_API pf_status pf_plugin_load(const char *path, pf_error *error);

// Loads each file that PLAYFIELD_PLUGINS names. Colons separate them.
PF_API pf_status pf_plugin_load_environment(pf_error *error);

// The absolute path of loaded file `index`, or NULL past the last.
PF_API const char *pf_plugin_path(size_t index);
