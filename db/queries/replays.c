// replay.list, replay.get and replay.verify.
#include "db/queries/queries.h"

#include "db/replays.h"
#include "proto/documents/replay.h"
#include "sim/core/registry.h"

enum { USUAL_PAGE_REPLAYS = 50, MAX_PAGE_REPLAYS = 1000 };

const char *const pf_board_choices[] = {"ranked", "open", "daily", NULL};

const pf_field pf_replay_list_fields[] = {
    {"game", PF_FIELD_STRING, "Only this game's replays."},
    {"player", PF_FIELD_STRING, "Only this player's."},
    {"board", PF_FIELD_CHOICE, "Only those that entered this board.", .choices = pf_board_choices},
    {"limit", PF_FIELD_INT, "The most to give; 50 by default.", .min = 1, .max = MAX_PAGE_REPLAYS},
    {"cursor", PF_FIELD_INT, "The `next` of the page before.", .min = 1, .max = PF_MAX_JSON_INT},
    {0},
};

const pf_field pf_replay_get_fields[] = {
    {"id", PF_FIELD_INT, "The replay's id.", .required = true, .max = PF_MAX_JSON_INT},
    {0},
};

const pf_field pf_replay_verify_fields[] = {
    {"id", PF_FIELD_INT, "A stored replay's id.", .max = PF_MAX_JSON_INT},
    {"replay", PF_FIELD_OBJECT, "A replay document, in place of `id`."},
    {0},
};

pf_status pf_query_run(pf_db *db, pf_query *query, const cJSON *params, pf_json *result,
                       pf_error *error) {
    pf_sql *sql;
    PF_TRY(pf_db_borrow(db, &sql, error));
    pf_status status = query(sql, params, result, error);
    pf_db_return(db, sql);
    return status;
}

pf_status pf_query_replay_list(pf_sql *sql, const cJSON *params, pf_json *result, pf_error *error) {
    PF_TRY(pf_fields_check(params, pf_replay_list_fields, "parameter", error));
    pf_replay_filter filter = {
        .game = pf_get_string(params, "game", NULL),
        .player = pf_get_string(params, "player", NULL),
        .board = PF_BOARD_RANKED + pf_get_choice(params, "board", pf_board_choices, -1),
        .before = pf_get_int(params, "cursor", 0),
        .limit = (int)pf_get_int(params, "limit", USUAL_PAGE_REPLAYS),
    };
    const pf_game *game;
    if (filter.game && !pf_replays_have_game(sql, filter.game))
        PF_TRY(pf_registry_find(filter.game, 0, &game, error));
    return pf_replays_list(sql, &filter, result, error);
}

pf_status pf_query_replay_get(pf_sql *sql, const cJSON *params, pf_json *result, pf_error *error) {
    PF_TRY(pf_fields_check(params, pf_replay_get_fields, "parameter", error));
    int64_t id = pf_get_int(params, "id", 0);
    PF_TRY(pf_replays_describe(sql, id, result, error));
    return pf_replays_export(sql, id, result, "replay", error);
}

static pf_status verify(pf_sql *sql, const cJSON *params, pf_error *error) {
    pf_replay replay;
    if (pf_get(params, "replay"))
        PF_TRY(pf_replay_read(pf_get(params, "replay"), &replay, error));
    else
        PF_TRY(pf_replays_load(sql, pf_get_int(params, "id", 0), &replay, error));
    pf_status status = pf_replay_verify(&replay, NULL, error);
    pf_replay_free(&replay);
    return status;
}

pf_status pf_query_replay_verify(pf_sql *sql, const cJSON *params, pf_json *result,
                                 pf_error *error) {
    PF_TRY(pf_fields_check(params, pf_replay_verify_fields, "parameter", error));
    if (!pf_get(params, "id") == !pf_get(params, "replay"))
        return PF_FAIL(error, PF_INVALID, "id", "give either 'id' or 'replay'");
    pf_error reason;
    pf_status status = verify(sql, params, &reason);
    if (status != PF_OK && status != PF_INVALID) {
        *error = reason;
        return status;
    }
    pf_json_bool(result, "valid", status == PF_OK);
    pf_json_string(result, "reason", status == PF_OK ? NULL : reason.message);
    return PF_OK;
}
