// The replay.*, asset.* and score.* methods, and the recorder's life in the daemon.
#include "db/assets.h"
#include "db/queries/queries.h"
#include "proto/documents/assets.h"
#include "proto/documents/replay.h"
#include "proto/game.h"
#include "server/module.h"
#include "server/records/reading.h"
#include "server/records/recorder.h"

extern const pf_module pf_module_records;

static pf_db *db_of(pf_call *call) {
    return pf_recorder_db(pf_recorder_of(call->server));
}

static pf_status replay_list(pf_call *call) {
    // No index has the board, so that filter may have to pass over many replays.
    return pf_records_read(call, pf_get(call->params, "board") ? PF_POOL_SLOW : PF_POOL_QUICK,
                           pf_query_replay_list);
}

static pf_status replay_get(pf_call *call) {
    return pf_records_read(call, PF_POOL_QUICK, pf_query_replay_get);
}

static pf_status replay_verify(pf_call *call) {
    return pf_records_read(call, PF_POOL_SLOW, pf_query_replay_verify);
}

static pf_status score_top(pf_call *call) {
    return pf_records_read(call, PF_POOL_QUICK, pf_query_score_top);
}

static pf_status score_tables(pf_call *call) {
    return pf_records_read(call, PF_POOL_QUICK, pf_query_score_tables);
}

typedef struct {
    pf_entry entry;
    pf_call *call;
    const char *player, *client;
} import;

static pf_status check_import(pf_call *call, __attribute__((unused)) pf_renderer *renderer) {
    import *wanted = call->context;
    pf_replay replay;
    pf_error *error = &call->error;
    pf_status status = pf_replay_read(pf_get(call->params, "replay"), &replay, error);
    PF_TRY(pf_replay_blame(status, error));
    status = pf_entry_import(&wanted->entry, &replay, (int)pf_get_int(call->params, "seat", 0),
                             wanted->player, wanted->client, error);
    return strcmp(error->field, "seat") == 0 ? status : pf_replay_blame(status, error);
}

static void on_imported(pf_write *write) {
    import *done = (import *)write;
    pf_call *call = done->call;
    pf_json_int(&call->result, "id", done->entry.stored.replay);
    pf_stored_write_entry(&done->entry.stored, &call->result);
    pf_entry_free(&done->entry);
    call->error = write->error;
    pf_call_finish(call, call->error.status);
}

static pf_status store_import(pf_call *call, pf_status status) {
    PF_TRY(status);
    pf_write *write = &((import *)call->context)->entry.write;
    write->done = on_imported;
    ((pf_entry *)write)->cramped =
        pf_db_client_is_full(db_of(call), ((import *)call->context)->client);
    pf_db_submit(db_of(call), write);
    return pf_call_defer(call);
}

static pf_status replay_import(pf_call *call) {
    import *wanted = call->context = pf_call_alloc(call, sizeof *wanted);
    if (!wanted)
        return PF_FAIL_MEMORY(&call->error);
    wanted->call = call;
    wanted->client = pf_client_is_admin(call->client) ? NULL : pf_client_key(call->client);
    PF_TRY(pf_call_player(call, &wanted->player));
    return pf_call_work(call, PF_POOL_SLOW, check_import, store_import);
}

static pf_status asset_get(pf_call *call) {
    return pf_records_read(call, PF_POOL_QUICK, pf_query_asset_get);
}

typedef struct {
    pf_asset_put put;
    pf_call *call;
} upload;

static pf_status load_upload(pf_call *call, __attribute__((unused)) pf_renderer *renderer) {
    return pf_asset_read(call->params, &((upload *)call->context)->put.asset, &call->error);
}

static void on_uploaded(pf_write *write) {
    upload *done = (upload *)write;
    pf_call *call = done->call;
    pf_json_string(&call->result, "asset", done->put.asset->hash);
    pf_json_int(&call->result, "bytes", (int64_t)done->put.asset->content_size);
    pf_asset_release(done->put.asset);
    call->error = write->error;
    pf_call_finish(call, call->error.status);
}

static pf_status store_upload(pf_call *call, pf_status status) {
    PF_TRY(status);
    pf_db_submit(db_of(call), &((upload *)call->context)->put.write);
    return pf_call_defer(call);
}

static pf_status asset_put(pf_call *call) {
    upload *wanted = call->context = pf_call_alloc(call, sizeof *wanted);
    if (!wanted)
        return PF_FAIL_MEMORY(&call->error);
    const char *client = pf_client_is_admin(call->client) ? NULL : pf_client_key(call->client);
    *wanted = (upload){{{pf_db_asset_put, on_uploaded}, .client = client}, call};
    PF_TRY(pf_records_admit(call->server, client, &call->error));
    return pf_call_work(call, PF_POOL_SLOW, load_upload, store_upload);
}

static const pf_field import_fields[] = {
    {"replay", PF_FIELD_OBJECT, "A replay document.", .required = true},
    {"player", PF_FIELD_STRING, "The name to enter it under, on the open board."},
    {"seat", PF_FIELD_INT, "The player's seat; 0 by default.", .max = PF_MAX_SEATS - 1},
    {0},
};

static const pf_method methods[] = {
    {"replay.list",
     replay_list,
     "Lists stored replays, the newest first.",
     {pf_replay_list_fields},
     "`replays`, and `next`: the cursor of the next page, or null.",
     PF_ACCESS_ANYONE},
    {"replay.get",
     replay_get,
     "Fetches a stored replay.",
     {pf_replay_get_fields},
     "`replay`, the document, beside the fields that replay.list gives.",
     PF_ACCESS_ANYONE},
    {"replay.verify",
     replay_verify,
     "Plays a replay through, and says whether it is true.",
     {pf_replay_verify_fields},
     "`valid`, and the `reason` if it is not.",
     PF_ACCESS_ANYONE},
    {"replay.import",
     replay_import,
     "Plays a replay through, stores it, and enters it on the open board.",
     {import_fields},
     "Its `id`; `entered`, with the `board` or the `reason` why not.",
     PF_ACCESS_PLAYER},
    {"asset.put",
     asset_put,
     "Checks and stores a file that an option or a policy's parameter can then name.",
     {pf_asset_fields},
     "`asset`, its hash, which is that option's value; and its `bytes`.",
     PF_ACCESS_PLAYER},
    {"asset.get",
     asset_get,
     "Fetches a stored asset.",
     {pf_asset_get_fields},
     "Its `type`, and its `text` or its `data` in base64.",
     PF_ACCESS_ANYONE},
    {"score.top",
     score_top,
     "Reads a high-score table.",
     {pf_game_fields, pf_score_top_fields},
     "Which table it is; `scores`: rank, player, claimed, score, replay, at, played, episodes, "
     "mean, low and unfinished; and `next`.",
     PF_ACCESS_ANYONE},
    {"score.tables",
     score_tables,
     "Lists the high-score tables that exist.",
     {pf_score_tables_fields},
     "`tables`, each with score.top's parameters and its counts of players and episodes; `next`.",
     PF_ACCESS_ANYONE},
    {0},
};

pf_recorder *pf_recorder_of(pf_server *server) {
    return *(pf_recorder **)pf_module_state(server, &pf_module_records);
}

pf_status pf_records_admit(pf_server *server, const char *client, pf_error *error) {
    pf_status status = pf_recorder_admit(pf_recorder_of(server), client, error);
    if (status != PF_OK)
        pf_log(server, "limit", "%s was refused at the limit client_stored_bytes", client);
    return status;
}

static void log_line(void *server, const char *line) {
    pf_log(server, "store", "%s", line);
}

static pf_status start(pf_server *server, void *state, pf_error *error) {
    const pf_config *config = pf_server_config(server);
    pf_db_desc desc = {
        .path = config->db,
        .max_bytes = config->limits[PF_LIMIT_DATABASE_BYTES],
        .max_client_bytes = config->limits[PF_LIMIT_CLIENT_STORED_BYTES],
        .log = log_line,
        .log_context = server,
    };
    return pf_recorder_start(state, pf_server_loop(server), &desc, error);
}

static void stop(pf_server *server, __attribute__((unused)) void *state) {
    pf_recorder *recorder = pf_recorder_of(server);
    pf_db_flush(pf_recorder_db(recorder));
    bool lost = pf_recorder_count(recorder).dropped || pf_db_is_astray(pf_recorder_db(recorder));
    if (pf_recorder_stop(recorder) || lost)
        pf_server_note_loss(server);
}

static void abandon(pf_server *server, __attribute__((unused)) void *state) {
    pf_db_flush(pf_recorder_db(pf_recorder_of(server)));
}

static void measure(pf_server *server, __attribute__((unused)) void *state, const pf_meter *meter) {
    pf_recorder_counts counts = pf_recorder_count(pf_recorder_of(server));
    pf_meter_add(meter, "episodes_stored_total", "Episodes committed.", counts.stored);
    pf_meter_add(meter, "episodes_storing", "Episodes with the writer.", counts.writing);
    pf_meter_add(meter, "episodes_to_retry", "Episodes that failed to store, and are queued.",
                 counts.retrying);
    pf_meter_add(meter, "episodes_lost_total", "Episodes for which that queue had no room.",
                 counts.dropped);
    pf_meter_add(meter, "store_errors_total", "Attempts to store an episode that failed.",
                 counts.failed);
}

const pf_module pf_module_records = {
    .methods = methods,
    .state_size = sizeof(pf_recorder *),
    .start = start,
    .stop = stop,
    .measure = measure,
    .abandon = abandon,
};
