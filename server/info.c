// What the daemon says of itself and of its games: server.info, rpc.discover and game.*.
#include "proto/game.h"
#include "proto/rpc.h"
#include "server/core.h"
#include "server/module.h"
#include "sim/core/describe.h"
#include "sim/core/registry.h"
#include "sim/core/setup.h"

static void write_count(void *json, pf_measure measure) {
    pf_json_int(json, measure.name, (int64_t)measure.value);
}

static pf_status server_info(pf_call *call) {
    const pf_config *config = &call->server->config;
    pf_json *json = &call->result;
    pf_json_string(json, "version", PF_VERSION);
    pf_json_int(json, "protocol", PF_PROTOCOL_VERSION);
    pf_json_string(json, "access",
                   config->is_public    ? "public"
                   : config->token_file ? "tokens"
                                        : "open");
    pf_json_int(json, "port", config->port);
    pf_json_string(json, "public_address", config->public_address);
    pf_json_bool(json, "http_play", config->http_port >= 0 && !config->no_http_play);
    pf_json_int(json, "threads", config->threads);
    pf_json_int(json, "connections", (int64_t)call->server->used[PF_LIMIT_CLIENT_CONNECTIONS]);
    pf_json_int(json, "instances", (int64_t)call->server->used[PF_LIMIT_CLIENT_INSTANCES]);
    pf_json_object(json, "limits");
    for (pf_limit limit = 0; limit < PF_LIMITS; limit++)
        pf_json_int(json, pf_limit_describe(limit)->name, (int64_t)config->limits[limit]);
    pf_json_object_end(json);
    pf_json_object(json, "counts");
    pf_server_measure(call->server, &(pf_meter){write_count, json});
    pf_json_object_end(json);
    return PF_OK;
}

static pf_status rpc_discover(pf_call *call) {
    pf_json *json = &call->result;
    pf_json_string(json, "openrpc", "1.3.2");
    pf_json_object(json, "info");
    pf_json_string(json, "title", "Playfield");
    pf_json_string(json, "version", PF_VERSION);
    pf_json_object_end(json);
    pf_json_array(json, "methods");
    const pf_method *method;
    for (size_t i = 0; (method = pf_modules_method(call->server, i)); i++)
        pf_spec_write(method, json);
    pf_json_array_end(json);
    return PF_OK;
}

static pf_status game_list(pf_call *call) {
    pf_write_games(&call->result, "games");
    return PF_OK;
}

static pf_status game_describe(pf_call *call) {
    return pf_write_game(call->params, &call->result, &call->error);
}

static void measure(pf_server *server, __attribute__((unused)) void *state, const pf_meter *meter) {
    const uint64_t *used = server->used;
    pf_meter_add(meter, "connections", "Open connections.", used[PF_LIMIT_CLIENT_CONNECTIONS]);
    pf_meter_add(meter, "instances", "Game instances, single and in vectors.",
                 used[PF_LIMIT_CLIENT_INSTANCES]);
    pf_meter_add(meter, "memory_bytes", "Memory counted against the limit.",
                 used[PF_LIMIT_CLIENT_MEMORY_BYTES]);
    pf_meter_add(meter, "unsent_bytes", "Output that clients have not yet read.",
                 server->unsent_bytes);
    pf_meter_add(meter, "waiting_requests", "Requests that are not yet answered.",
                 used[PF_LIMIT_CLIENT_WAITING]);
    pf_meter_add(meter, "long_work", "Pieces of work that have outlasted their slice.",
                 server->shares.long_count);
    pf_meter_add(meter, "halted_total", "Pieces of work that were cut short.",
                 server->shares.halted);
    pf_meter_add(meter, "requests_total", "Requests received.", server->requests);
    pf_meter_add(meter, "errors_total", "Requests and lines that failed.", server->errors);
}

static const pf_method methods[] = {
    {"server.info", server_info, "Gives the daemon's version, limits and load.",
     .result = "`version`, `protocol`, `access`, `port`, `public_address`, `http_play`, `threads`, "
               "`connections`, `instances`, "
               "`limits` and `counts`.",
     .access = PF_ACCESS_ANYONE},
    {"rpc.discover", rpc_discover, "Describes every method.", .result = "The OpenRPC document.",
     .access = PF_ACCESS_ANYONE},
    {"game.list", game_list, "Lists the games.", .result = "`games`, each with a summary.",
     .access = PF_ACCESS_ANYONE},
    {"game.describe",
     game_describe,
     "Describes a game. Its seats and step cap are those under the given options.",
     {pf_game_fields},
     "The rules in plain words, and the game's options, actions, observations, metrics and "
     "policies.",
     PF_ACCESS_ANYONE},
    {0},
};

const pf_module pf_module_info = {.methods = methods, .measure = measure};
