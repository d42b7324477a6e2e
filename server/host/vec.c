// vec.*: many instances of one game, stepped by one request.
#include <stdlib.h>

#include "proto/game.h"
#include "server/call.h"
#include "server/host/instance.h"
#include "server/host/vector.h"

static const char *const autoreset_names[] = {"next_step", "same_step", "disabled", NULL};
static const char *const encodings[] = {"base64", "raw", NULL};

pf_vector *pf_vector_of(pf_call *call) {
    return PF_OWNER(pf_handle_of(call), pf_vector, handle);
}

static void close_vector(pf_hosted *hosted) {
    pf_vector *vector = PF_OWNER(hosted, pf_vector, hosted);
    pf_handle_revoke(&vector->handle);
    pf_vec_wind_up(vector);
}

static void discard(pf_vector *vector) {
    pf_vec_forget_all(vector);
    pf_vec_free(vector->vec);
    pf_setup_release(&vector->setup);
    pf_buffer_free(&vector->actions);
    free(vector->player);
    free(vector);
}

static void destroy_vector(pf_hosted *hosted) {
    hosted->host->vectors--;
    discard(PF_OWNER(hosted, pf_vector, hosted));
}

// A recorded vector's tapes grow as it plays.
static pf_status admit_recording(const pf_vector *vector, pf_error *error) {
    if (!vector->desc.record)
        return PF_OK;
    return pf_client_take(vector->hosted.owner, PF_LIMIT_CLIENT_MEMORY_BYTES, 0, error);
}

// Has a pass fill the vector with clones of an instance that is not busy.
static pf_status start_from(pf_call *call, pf_instance *original, const pf_setup *setup,
                            pf_vec_pass *pass) {
    const pf_setup *other = &original->setup;
    PF_TRY(pf_instance_check_open(original, "clones", "from", &call->error));
    if (other->game != setup->game ||
        memcmp(&other->options, &setup->options, sizeof setup->options) != 0)
        return PF_FAIL(&call->error, PF_INVALID, "from",
                       "'from' is an instance of another game, or has other options");
    if (original->finished || original->ticks >= setup->max_steps)
        return PF_FAIL(&call->error, PF_REFUSED, "from",
                       "the episode of 'from' is over, or past the vector's 'max_steps'");
    pf_timestep timestep = pf_instance_timestep(original, 0, 0);
    const pf_timestep *copy = pf_timestep_copy(&timestep, &pf_call_exchange(call)->arena);
    if (!copy)
        return PF_FAIL_MEMORY(&call->error);
    pass->start.from_setup = copy->setup;
    pass->start.from = copy->episode;
    original->rewound = true;
    return PF_OK;
}

typedef struct {
    pf_env_config config;
    pf_pipeline pipeline;
    size_t count;
    const char *player;
    pf_vec_pass pass;
} order;

static pf_status read_config(pf_call *call, order *o) {
    pf_instance *original =
        pf_handle_of(call) ? pf_env_player_instance(pf_env_player_of(call)) : NULL;
    pf_env_config *config = &o->config;
    pf_error *error = &call->error;
    if (original && !pf_get(call->params, "options") && !pf_get(call->params, "rules") &&
        strcmp(pf_get_string(call->params, "game", original->setup.game->name),
               original->setup.game->name) == 0) {
        *config = (pf_env_config){original->setup, .idle_ms = PF_DEFAULT_IDLE_MS};
    } else {
        const pf_game *game = NULL;
        pf_options options;
        if (!pf_get(call->params, "game"))
            return PF_FAIL(error, PF_INVALID, "game", "the parameter 'game' is missing");
        PF_TRY(pf_read_game(call->params, &game, &options, error));
        PF_TRY(pf_env_config_init(config, game, &options, error));
    }
    PF_TRY(pf_env_config_read(config, call->params, error));
    if (config->open)
        return PF_FAIL(error, PF_REFUSED, "seats", "a vector has no open seats");
    return original ? start_from(call, original, &config->setup, &o->pass) : PF_OK;
}

static pf_status prepare(pf_call *call, __attribute__((unused)) pf_renderer *renderer) {
    order *o = call->context;
    return pf_setup_prepare(&o->config.setup, &call->error);
}

static pf_status admit(pf_call *call, order *o, pf_vector *vector) {
    static const pf_hosted_kind kind = {close_vector, destroy_vector};
    pf_error *error = &call->error;
    pf_host_of(call->server)->vectors++;
    PF_TRY(pf_hosted_open(&vector->hosted, &kind, call, (uint32_t)o->count, o->config.idle_ms));
    PF_TRY(pf_client_charge(call->client, &vector->hosted.charged_bytes, pf_vector_bytes(vector),
                            error));
    PF_TRY(admit_recording(vector, error));
    if (o->player && !(vector->player = strdup(o->player)))
        return PF_FAIL_MEMORY(error);
    PF_TRY(pf_vec_create(&vector->desc, &vector->vec, error));
    PF_TRY(pf_handle_issue(&vector->handle, &vector->hosted, PF_HANDLE_VEC, error));

    pf_json *json = &call->result;
    pf_json_string(json, "vec", vector->handle.text);
    pf_json_int(json, "count", (int64_t)o->count);
    pf_json_array(json, "seats");
    for (int seat = 0; seat < PF_MAX_SEATS; seat++)
        if (vector->setup.held >> seat & 1)
            pf_json_int(json, NULL, seat);
    pf_json_array_end(json);
    if (o->pass.start.seed)
        pf_json_seed(json, "seed", o->pass.seed);
    return pf_vec_begin_reply(call, &o->pass);
}

static pf_status launch(pf_call *call, pf_status status) {
    order *o = call->context;
    pf_vector *vector = o->pass.vector = status == PF_OK ? calloc(1, sizeof *vector) : NULL;
    if (!vector) {
        pf_setup_release(&o->config.setup);
        return status == PF_OK ? PF_FAIL_MEMORY(&call->error) : status;
    }
    vector->setup = o->config.setup;
    vector->format = o->pass.format;
    vector->desc = (pf_vec_desc){
        .setup = &vector->setup,
        .count = o->count,
        .autoreset = (pf_autoreset)pf_get_choice(call->params, "autoreset", autoreset_names, 0),
        .record = o->config.record,
        .pipeline = o->pipeline,
    };
    status = admit(call, o, vector);
    if (status == PF_OK) {
        pf_hosted_use(&vector->hosted, pf_call_exchange(call)->session);
        pf_handle_take(&vector->handle, call);
        status = pf_vec_run(call, &o->pass);
    }
    if (status != PF_OK)
        pf_hosted_close(&vector->hosted);
    pf_hosted_release(&vector->hosted);
    return status;
}

static pf_status vec_create(pf_call *call) {
    order *o = call->context = pf_call_alloc(call, sizeof *o);
    if (!o)
        return PF_FAIL_MEMORY(&call->error);
    PF_TRY(pf_call_player(call, &o->player));
    PF_TRY(read_config(call, o));
    o->count = (size_t)pf_get_int(call->params, "count",
                                  cJSON_GetArraySize(pf_get(call->params, "seeds")));
    if (o->count == 0)
        return PF_FAIL(&call->error, PF_INVALID, "count", "the parameter 'count' is missing");
    if (o->count > pf_server_config(call->server)->limits[PF_LIMIT_VECTOR_INSTANCES])
        return pf_server_refuse(call->server, PF_LIMIT_VECTOR_INSTANCES, "count", &call->error);
    o->pass.format.kinds = 1U << PF_OBSERVE_VECTOR;
    PF_TRY(pf_vec_read_format(call, &o->pass.format));
    o->pass.format.own = true;
    PF_TRY(pf_read_pipeline(call->params, o->pass.format.kinds, &o->pipeline, &call->error));
    PF_TRY(pf_vec_read_start(call, o->count, &o->pass));
    if (pf_setup_is_slow(&o->config.setup))
        return pf_call_work(call, PF_POOL_SLOW, prepare, launch);
    return launch(call, prepare(call, NULL));
}

static pf_status begin_pass(pf_call *call, pf_vec_pass **pass) {
    *pass = pf_call_alloc(call, sizeof **pass);
    if (!*pass)
        return PF_FAIL_MEMORY(&call->error);
    (*pass)->vector = pf_vector_of(call);
    (*pass)->format = pf_vector_of(call)->format;
    return pf_vec_read_format(call, &(*pass)->format);
}

static pf_status run_pass(pf_call *call, pf_vec_pass *pass) {
    PF_TRY(pf_vec_begin_reply(call, pass));
    return pf_vec_run(call, pass);
}

static pf_status vec_step(pf_call *call) {
    pf_vec_pass *pass = NULL;
    PF_TRY(begin_pass(call, &pass));
    PF_TRY(pf_vec_read_actions(call, pass));
    PF_TRY(admit_recording(pass->vector, &call->error));
    return run_pass(call, pass);
}

static pf_status vec_reset(pf_call *call) {
    pf_vec_pass *pass = NULL;
    PF_TRY(begin_pass(call, &pass));
    PF_TRY(pf_vec_read_start(call, pass->vector->desc.count, pass));
    if (pf_get(call->params, "from")) {
        pf_handle *from = NULL;
        PF_TRY(pf_handle_find(call, "from", PF_HANDLE_ENV, &from));
        if (from->current || from->queue.first || from->hosted->busy)
            return PF_FAIL(&call->error, PF_REFUSED, "from",
                           "'from' is in the middle of a request; wait for its reply");
        PF_TRY(start_from(call, PF_OWNER(from->hosted, pf_instance, hosted), &pass->vector->setup,
                          pass));
    }
    if (pass->start.seed)
        pf_json_seed(&call->result, "seed", pass->seed);
    return run_pass(call, pass);
}

// A reset that leaves out every instance.
pf_status pf_vec_observe(pf_call *call) {
    pf_vec_pass *pass = NULL;
    PF_TRY(begin_pass(call, &pass));
    pass->start.mask = pf_call_alloc(call, pass->vector->desc.count);
    return pass->start.mask ? run_pass(call, pass) : PF_FAIL_MEMORY(&call->error);
}

static pf_status vec_close(pf_call *call) {
    pf_hosted_close(&pf_vector_of(call)->hosted);
    return PF_OK;
}

static pf_status in_turn(pf_call *call) {
    return pf_handle_enter(call, "vec", PF_HANDLE_VEC);
}

static pf_status after_original(pf_call *call) {
    return pf_get(call->params, "from") ? pf_handle_enter(call, "from", PF_HANDLE_ENV)
                                        : vec_create(call);
}

#define START_FIELDS                                                                               \
    {"seed", PF_FIELD_SEED, "Instance i is episode i of a batch with this seed."},                 \
        {"seeds", PF_FIELD_ARRAY, "A seed for each instance."}, {                                  \
        "from", PF_FIELD_STRING, "An `env` handle: start as seeded clones of that instance."       \
    }
#define FORMAT_FIELDS                                                                              \
    {"score", PF_FIELD_BOOL, "Add the array `score`."},                                            \
        {"lives", PF_FIELD_BOOL, "Add the array `lives`."}, {                                      \
        "encoding", PF_FIELD_CHOICE,                                                               \
            "With raw, the arrays follow the reply's line as `bytes` bytes.", .choices = encodings \
    }
#define THE_ARRAYS "`arrays`, each with `dtype`, `shape`, and `data` or `offset`."

static const pf_field create_params[] = {
    {"game", PF_FIELD_STRING, "The game's name; needed unless `from` is given."},
    {"rules", PF_FIELD_INT, "The rules version; the newest by default.", .min = 1, .max = 9999},
    {"options", PF_FIELD_OBJECT, "Values for the options that game.describe lists."},
    {"count", PF_FIELD_INT, "The number of instances; needed unless `seeds` is given.", .min = 1,
     .max = PF_MAX_JSON_INT},
    {"autoreset", PF_FIELD_CHOICE, "What follows an episode's end; next_step by default.",
     .choices = autoreset_names},
    START_FIELDS,
    FORMAT_FIELDS,
    {0},
};

static const pf_field vec_only[] = {
    {"vec", PF_FIELD_STRING, "The handle from vec.create.", .required = true},
    {0},
};

static const pf_field format_params[] = {
    {"observe", PF_FIELD_ANY, "The observations for this reply alone."},
    FORMAT_FIELDS,
    {0},
};

static const pf_field step_params[] = {
    {"actions", PF_FIELD_ANY, "[N,S], as a list or as base64 of uint16.", .required = true},
    {0},
};

static const pf_field reset_params[] = {
    START_FIELDS,
    {"mask", PF_FIELD_ANY, "Which instances to reset: a list, or base64 of a byte for each."},
    {0},
};

static const pf_field assign_params[] = {
    {"rows", PF_FIELD_ARRAY,
     "For each instance, its `options`, `seats` and `max_steps`, with the defaults of vec.create; "
     "or null to leave it as it is.",
     .required = true},
    {0},
};

#define SNAPSHOT_FIELD                                                                             \
    {                                                                                              \
        "snapshot", PF_FIELD_INT, "The id from vec.snapshot.", .required = true, .min = 1,         \
                                                               .max = PF_MAX_JSON_INT              \
    }

static const pf_field forget_params[] = {SNAPSHOT_FIELD, {0}};

static const pf_field restore_params[] = {
    SNAPSHOT_FIELD,
    {"seed", PF_FIELD_SEED, "Redraw each instance's secrets and future luck from this."},
    {0},
};

static const pf_method methods[] = {
    {"vec.create",
     vec_create,
     "Starts many instances of a game. They observe `vector` by default.",
     {create_params, pf_env_config_fields, pf_pipeline_fields},
     "`vec`, the handle; `count`; the held `seats`; `seed`; and " THE_ARRAYS,
     PF_ACCESS_PLAYER,
     after_original},
    {"vec.step",
     vec_step,
     "Steps every instance.",
     {vec_only, step_params, format_params},
     THE_ARRAYS,
     PF_ACCESS_ANYONE,
     in_turn},
    {"vec.reset",
     vec_reset,
     "Starts new episodes. Without a seed, each derives from its last.",
     {vec_only, reset_params, format_params},
     THE_ARRAYS,
     PF_ACCESS_PLAYER,
     in_turn},
    {"vec.observe",
     pf_vec_observe,
     "Looks at every instance without playing.",
     {vec_only, format_params},
     THE_ARRAYS,
     PF_ACCESS_ANYONE,
     in_turn},
    {"vec.assign",
     pf_vec_assign_rows,
     "Gives instances other options and opponents, from their next episodes on.",
     {vec_only, assign_params},
     NULL,
     PF_ACCESS_PLAYER,
     in_turn},
    {"vec.snapshot",
     pf_vec_snapshot,
     "Keeps the state of every instance.",
     {vec_only},
     "`snapshot`, its id.",
     PF_ACCESS_PLAYER,
     in_turn},
    {"vec.restore",
     pf_vec_restore,
     "Goes back to a snapshot, which stays. The episodes in it are not recorded.",
     {vec_only, restore_params, format_params},
     THE_ARRAYS,
     PF_ACCESS_PLAYER,
     in_turn},
    {"vec.forget",
     pf_vec_forget,
     "Frees a snapshot.",
     {vec_only, forget_params},
     NULL,
     PF_ACCESS_ANYONE,
     in_turn},
    {"vec.close", vec_close, "Ends a vector.", {vec_only}, NULL, PF_ACCESS_ANYONE, in_turn},
    {0},
};

const pf_module pf_module_vec = {.methods = methods};
