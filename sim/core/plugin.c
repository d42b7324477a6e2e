#include "sim/core/plugin.h"

#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "sim/core/catalogue.h"
#include "sim/core/registry.h"
#include "sim/core/validate.h"

static pthread_mutex_t adding = PTHREAD_MUTEX_INITIALIZER;

static struct {
    char *_Atomic path;
    void *handle;
} files[PF_MAX_PLUGIN_FILES];

static pf_status check_interface(const pf_plugin *plugin, pf_error *error) {
    if (plugin->interface_version != PF_INTERFACE_VERSION)
        return PF_FAIL(error, PF_INVALID, NULL,
                       "it was built for interface version %u, but this Playfield has version %d; "
                       "build it again with this release's headers",
                       plugin->interface_version, PF_INTERFACE_VERSION);
    if (plugin->size != sizeof *plugin || plugin->game_size != sizeof(pf_game) ||
        plugin->policy_size != sizeof(pf_policy_kind))
        return PF_FAIL(error, PF_INVALID, NULL,
                       "its descriptors' sizes are not this Playfield's; build it again with this "
                       "release's headers, and with no flag that packs structs or shortens enums");
    return PF_OK;
}

// Game `index` among those of the registry and then those of the plugin, or NULL.
static const pf_game *game_at(const pf_plugin *plugin, size_t index) {
    size_t known = pf_registry_count();
    return index < known ? pf_registry_at(index) : plugin->games[index - known];
}

static const pf_game *game_named(const pf_plugin *plugin, const char *name, size_t before) {
    const pf_game *game;
    for (size_t i = 0; i < before && (game = game_at(plugin, i)); i++)
        if (strcmp(game->name, name) == 0)
            return game;
    return NULL;
}

static pf_status check_name_is_free(const pf_plugin *plugin, const pf_game *game,
                                    const pf_policy_kind *kind, pf_error *error) {
    const pf_policy_kind *other;
    for (size_t i = 0; (other = pf_policy_at(game, plugin->policies, i)); i++)
        if (other != kind && strcmp(other->name, kind->name) == 0)
            break;
    for (size_t i = 0; !other && (other = pf_catalogue_policy(i)); i++)
        if (!pf_policy_plays(other, game) || strcmp(other->name, kind->name) != 0)
            other = NULL;
    return other ? PF_FAIL(error, PF_INVALID, NULL,
                           "the name '%s' is taken by another policy of %s", kind->name, game->name)
                 : PF_OK;
}

static pf_status check_place(const pf_plugin *plugin, const pf_policy_kind *kind, pf_error *error) {
    if (kind->game && !game_named(plugin, kind->game, SIZE_MAX))
        return PF_FAIL(error, PF_INVALID, NULL,
                       "the policy %s plays '%.64s', but there is no such game; if another plugin "
                       "has it, load that one first",
                       kind->name, kind->game);
    if (kind->game && !kind->rules)
        return PF_FAIL(error, PF_INVALID, NULL,
                       "the policy %s must say which rules versions of %s it understands, as in "
                       ".rules = PF_RULES(1)",
                       kind->name, kind->game);
    bool plays = false;
    for (size_t i = 0; game_at(plugin, i); i++) {
        for (const pf_game *game = game_at(plugin, i); game; game = game->previous) {
            if (pf_policy_plays(kind, game)) {
                PF_TRY(check_name_is_free(plugin, game, kind, error));
                plays = true;
            }
        }
    }
    return plays ? PF_OK
                 : PF_FAIL(error, PF_INVALID, NULL,
                           "the policy %s understands no rules version that %s has", kind->name,
                           kind->game ? kind->game : "any game");
}

static pf_status check_contents(const pf_plugin *plugin, pf_error *error) {
    if (!plugin->games[0] && !plugin->policies[0])
        return PF_FAIL(error, PF_INVALID, NULL, "it has no game and no policy");
    for (size_t i = 0; plugin->policies[i]; i++)
        PF_TRY(pf_policy_validate(plugin->policies[i], error));
    for (size_t i = 0; plugin->games[i]; i++) {
        const pf_game *game = plugin->games[i];
        PF_TRY(pf_game_validate(game, plugin->policies, error));
        if (game_named(plugin, game->name, pf_registry_count() + i))
            return PF_FAIL(error, PF_INVALID, NULL, "the name '%s' is taken by another game",
                           game->name);
    }
    for (size_t i = 0; plugin->policies[i]; i++)
        PF_TRY(check_place(plugin, plugin->policies[i], error));
    return PF_OK;
}

static pf_status add(const pf_plugin *plugin, pf_error *error) {
    static const pf_game *const no_games[] = {NULL};
    static const pf_policy_kind *const no_policies[] = {NULL};
    PF_TRY(check_interface(plugin, error));
    pf_plugin lists = {.games = plugin->games ? plugin->games : no_games,
                       .policies = plugin->policies ? plugin->policies : no_policies};
    PF_TRY(check_contents(&lists, error));
    return pf_catalogue_add(lists.games, lists.policies, error);
}

pf_status pf_plugin_add(const pf_plugin *plugin, pf_error *error) {
    pthread_mutex_lock(&adding);
    pf_status status = add(plugin, error);
    pthread_mutex_unlock(&adding);
    return status;
}

// A plugin finds the library's functions among the process's global symbols. Python, for one,
// keeps its extensions' symbols private.
static void share_own_symbols(void) {
    Dl_info self;
    if (dladdr(&adding, &self))
        dlopen(self.dli_fname, RTLD_NOW | RTLD_NOLOAD | RTLD_GLOBAL);
}

static pf_status explain_refusal(const char *path, pf_error *error) {
    const char *cause = dlerror();
    size_t length = strlen(path);
    if (strncmp(cause, path, length) == 0 && cause[length] == ':')
        cause += length + 2;
    return PF_FAIL(error, PF_INVALID, NULL, "%s%s", cause,
                   strstr(cause, "undefined symbol: pf_") ? "; this Playfield does not export it"
                   : strstr(cause, "ELF") || strstr(cause, "too short")
                       ? "; a plugin is a shared object, built with cc -shared -fPIC"
                       : "");
}

// Takes over `*path` if the file is new.
static pf_status load(char **path, pf_error *error) {
    share_own_symbols();
    void *handle = dlopen(*path, RTLD_NOW | RTLD_LOCAL);
    if (!handle)
        return explain_refusal(*path, error);
    size_t at = 0;
    while (at < PF_MAX_PLUGIN_FILES && files[at].handle && files[at].handle != handle)
        at++;
    const pf_plugin *plugin = dlsym(handle, "playfield_plugin");
    pf_status status = PF_OK;
    if (at == PF_MAX_PLUGIN_FILES)
        status =
            PF_FAIL(error, PF_LIMIT, NULL, "at most %d plugins can be loaded", PF_MAX_PLUGIN_FILES);
    else if (!plugin)
        status =
            PF_FAIL(error, PF_INVALID, NULL,
                    "it lacks the symbol playfield_plugin; end its source with PF_PLUGIN(...)");
    else if (!files[at].handle)
        status = add(plugin, error);
    if (status != PF_OK || files[at].handle) {
        dlclose(handle);
        return status;
    }
    files[at].handle = handle;
    files[at].path = *path;
    *path = NULL;
    return PF_OK;
}

pf_status pf_plugin_load(const char *path, pf_error *error) {
    // dlopen would look for a bare name among the system's libraries.
    char *absolute = realpath(path, NULL);
    if (!absolute) {
        pf_status status = errno == ENOENT ? PF_NOT_FOUND : PF_IO;
        return PF_FAIL(error, status, "plugin", "plugin %s: %s", path, strerror(errno));
    }
    struct stat file;
    pf_error cause;
    pthread_mutex_lock(&adding);
    pf_status status =
        stat(absolute, &file) == 0 && S_ISREG(file.st_mode)
            ? load(&absolute, &cause)
            : PF_FAIL(&cause, PF_INVALID, NULL, "it is not a file; name the .so itself");
    pthread_mutex_unlock(&adding);
    free(absolute);
    return status == PF_OK ? PF_OK
                           : PF_FAIL(error, status, "plugin", "plugin %s: %s", path, cause.message);
}

pf_status pf_plugin_load_environment(pf_error *error) {
    const char *setting = getenv("PLAYFIELD_PLUGINS");
    char *list = strdup(setting ? setting : ""), *rest = list;
    pf_status status = list ? PF_OK : PF_FAIL_MEMORY(error);
    for (const char *path; status == PF_OK && (path = strsep(&rest, ":"));)
        if (*path && (status = pf_plugin_load(path, error)) != PF_OK && error)
            pf_error_set(error, status, "plugin", "PLAYFIELD_PLUGINS: %s", error->message);
    free(list);
    return status;
}

const char *pf_plugin_path(size_t index) {
    return index < PF_MAX_PLUGIN_FILES ? files[index].path : NULL;
}
