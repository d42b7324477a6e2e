#include "db/replays.h"

#include <inttypes.h>

#include "db/actions.h"
#include "db/assets.h"
#include "db/calendar.h"
#include "db/filing.h"
#include "db/sql.h"
#include "sim/core/registry.h"

pf_status pf_replays_missing(int64_t id, const char *field, pf_error *error) {
    return PF_FAIL(error, PF_NOT_FOUND, field, "there is no replay %" PRId64, id);
}

// Every query for replays begins with these columns.
enum { ID, AT_MS, GAME, RULES, OPTIONS, SEED, TICKS, ENDING, SCORE_0, SCORE_1, HASH, CHECKSUM };
enum {
    POLICIES = CHECKSUM + 1,
    VERSIONS,
    IMPORTED,
    PLAYER,
    SEAT,
    SECOND_PLAYER,
    MANNER,
    CHALLENGE,
    BOARD,
    ACTIONS
};
#define SELECT_REPLAYS                                                                             \
    "SELECT id, at_ms, game, rules, options, seed, ticks, ending, score_0, score_1, hash,"         \
    " checksum, policies, policy_versions, imported, player, seat, second_player, played, "        \
    "challenge,"                                                                                   \
    " (SELECT board FROM score_tables t WHERE t.id = score_table) AS board"

static pf_status find(pf_sql *sql, const char *query, int64_t id, sqlite3_stmt **row,
                      pf_error *error) {
    *row = SQL_QUERY(sql, query, SQL_INT(id));
    if (!pf_sql_next(sql, *row)) {
        PF_TRY(pf_sql_status(sql, error));
        return pf_replays_missing(id, "id", error);
    }
    if (sqlite3_column_int64(*row, CHALLENGE) >= pf_time_now_ms() / PF_DAY_MS)
        return PF_FAIL(
            error, PF_REFUSED, "id",
            "replay %" PRId64 " is of today's challenge, and is hidden until the UTC day ends", id);
    return PF_OK;
}

static int seats_of(sqlite3_stmt *row) {
    return sqlite3_column_type(row, SCORE_1) == SQLITE_NULL ? 1 : 2;
}

static bool ended_as(sqlite3_stmt *row, const char *ending) {
    return strcmp(pf_sql_text(row, ENDING), ending) == 0;
}

static pf_status load_options(pf_sql *sql, const char *text, pf_replay *replay, pf_error *error) {
    replay->options = pf_options_default(replay->game->options);
    sqlite3_stmt *rows = SQL_QUERY(sql,
                                   "SELECT key, iif(type IN ('true', 'false'), type, atom)"
                                   " FROM json_each(?) WHERE key NOTNULL AND atom NOTNULL",
                                   SQL_TEXT(text));
    while (pf_sql_next(sql, rows))
        PF_TRY(pf_options_set(replay->game->options, &replay->options, pf_sql_text(rows, 0),
                              pf_sql_text(rows, 1), error));
    return pf_sql_status(sql, error);
}

// Finds a replay's game, or says what it needs.
static pf_status find_game(sqlite3_stmt *row, const pf_game **game, pf_error *error) {
    const char *name = pf_sql_text(row, GAME);
    int rules = sqlite3_column_int(row, RULES);
    if (pf_registry_find(name, rules, game, NULL) == PF_OK)
        return PF_OK;
    return PF_FAIL(error, PF_REFUSED, NULL,
                   "replay %lld needs rules %d of the game '%.64s', which is not loaded; name the "
                   "plugin that has it with --plugin",
                   sqlite3_column_int64(row, ID), rules, name);
}

pf_status pf_replays_load(pf_sql *sql, int64_t id, pf_replay *replay, pf_error *error) {
    sqlite3_stmt *row;
    PF_TRY(find(sql, SELECT_REPLAYS ", actions FROM replays WHERE id = ?", id, &row, error));
    *replay = (pf_replay){
        .seats = seats_of(row),
        .seed = (uint64_t)sqlite3_column_int64(row, SEED),
        .ticks = (uint32_t)sqlite3_column_int64(row, TICKS),
        .terminated = ended_as(row, "terminated"),
        .truncated = ended_as(row, "truncated"),
        .scores = {sqlite3_column_int64(row, SCORE_0), sqlite3_column_int64(row, SCORE_1)},
        .hash = (uint64_t)sqlite3_column_int64(row, HASH),
        .checksum = (uint64_t)sqlite3_column_int64(row, CHECKSUM),
    };
    PF_TRY(find_game(row, &replay->game, error));
    PF_TRY(load_options(sql, pf_sql_text(row, OPTIONS), replay, error));
    const void *packed = sqlite3_column_blob(row, ACTIONS);
    pf_status status =
        pf_replay_unpack(replay, packed, (size_t)sqlite3_column_bytes(row, ACTIONS), error);
    if (status != PF_OK)
        pf_replay_free(replay);
    return status;
}

// The fields that a summary and a document share.
static void write_facts(sqlite3_stmt *row, pf_json *json) {
    pf_sql_write(row, GAME, json, "game");
    pf_sql_write(row, RULES, json, "rules");
    pf_sql_write_json(row, OPTIONS, json, "options");
    pf_json_seed(json, "seed", (uint64_t)sqlite3_column_int64(row, SEED));
    pf_sql_write(row, TICKS, json, "ticks");
    pf_json_bool(json, "terminated", ended_as(row, "terminated"));
    pf_json_bool(json, "truncated", ended_as(row, "truncated"));
    pf_json_array(json, "scores");
    for (int seat = 0; seat < seats_of(row); seat++)
        pf_sql_write(row, SCORE_0 + seat, json, NULL);
    pf_json_array_end(json);
}

static void write_summary(sqlite3_stmt *row, pf_json *json) {
    pf_sql_write(row, ID, json, "id");
    pf_time_write(json, "at", sqlite3_column_int64(row, AT_MS));
    write_facts(row, json);
    pf_json_bool(json, "abandoned", ended_as(row, "abandoned"));
    pf_sql_write_json(row, POLICIES, json, "policies");
    pf_sql_write_json(row, VERSIONS, json, "policy_versions");
    pf_json_bool(json, "imported", sqlite3_column_int(row, IMPORTED));
    pf_sql_write(row, PLAYER, json, "player");
    pf_sql_write(row, SEAT, json, "seat");
    pf_json_array(json, "players");
    for (int seat = 0; seat < seats_of(row); seat++)
        pf_sql_write(row, seat == sqlite3_column_int(row, SEAT) ? PLAYER : SECOND_PLAYER, json,
                     NULL);
    pf_json_array_end(json);
    pf_sql_write(row, BOARD, json, "board");
    pf_sql_write_json(row, MANNER, json, "played");
    pf_error need;
    if (find_game(row, &(const pf_game *){NULL}, &need) != PF_OK)
        pf_json_string(json, "needs", need.message);
}

static pf_status write_assets(pf_sql *sql, const char *options, pf_json *json, pf_error *error) {
    sqlite3_stmt *rows = SQL_QUERY(sql, "SELECT atom FROM json_each(?) WHERE length(atom) = ?",
                                   SQL_TEXT(options), SQL_INT(PF_ASSET_HASH_DIGITS));
    size_t count = 0;
    while (pf_sql_next(sql, rows)) {
        if (count++ == 0)
            pf_json_array(json, "assets");
        pf_json_object(json, NULL);
        PF_TRY(pf_db_asset_write(sql, pf_sql_text(rows, 0), json, error));
        pf_json_object_end(json);
    }
    if (count)
        pf_json_array_end(json);
    return pf_sql_status(sql, error);
}

pf_status pf_replays_export(pf_sql *sql, int64_t id, pf_json *json, const char *key,
                            pf_error *error) {
    sqlite3_stmt *row;
    PF_TRY(find(sql, SELECT_REPLAYS ", actions FROM replays WHERE id = ?", id, &row, error));
    pf_json_object(json, key);
    pf_json_int(json, "format", PF_REPLAY_FORMAT);
    write_facts(row, json);
    pf_json_hash(json, "hash", (uint64_t)sqlite3_column_int64(row, HASH));
    if (sqlite3_column_int64(row, CHECKSUM))
        pf_json_hash(json, "checksum", (uint64_t)sqlite3_column_int64(row, CHECKSUM));
    const void *packed = sqlite3_column_blob(row, ACTIONS);
    PF_TRY(pf_db_actions_write(packed, (size_t)sqlite3_column_bytes(row, ACTIONS), json, error));
    PF_TRY(write_assets(sql, pf_sql_text(row, OPTIONS), json, error));
    pf_json_object_end(json);
    return PF_OK;
}

bool pf_replays_have_game(pf_sql *sql, const char *game) {
    return SQL_RUN(sql, "SELECT 1 FROM replays WHERE game = ? LIMIT 1", SQL_TEXT(game));
}

pf_status pf_replays_describe(pf_sql *sql, int64_t id, pf_json *json, pf_error *error) {
    sqlite3_stmt *row;
    PF_TRY(find(sql, SELECT_REPLAYS " FROM replays WHERE id = ?", id, &row, error));
    write_summary(row, json);
    return PF_OK;
}

// SQLite uses an index only for a filter that is sure to apply, so each index has its own query.
#define WANTED                                                                                     \
    " AND ifnull(challenge, 0) < ?5 AND replays.id < ?3 AND (?1 IS NULL OR game = ?1) AND (?4 IS"  \
    " NULL OR ?4 = (SELECT board FROM score_tables t WHERE t.id = score_table))"
#define REPLAYS_WHERE(filter) SELECT_REPLAYS " FROM replays WHERE " filter WANTED
#define NEWEST_FIRST " ORDER BY id DESC LIMIT ?6"

// A player's runs do not overlap, so only one at a time is sorted.
#define FILED_REPLAYS                                                                              \
    SELECT_REPLAYS " FROM replays WHERE id IN (SELECT replays.id FROM " PF_RUNS                    \
                   " CROSS JOIN replays ON replays.id = " PF_RUN_ID                                \
                   " WHERE name = ?2 AND run.id < ?3" WANTED                                       \
                   " ORDER BY run.id DESC, value DESC LIMIT ?6)"
#define UNFILED_REPLAYS REPLAYS_WHERE(PF_UNFILED " AND player = ?2")
#define SECOND_SEAT_REPLAYS REPLAYS_WHERE("second_player = ?2 AND player IS NOT ?2")

pf_status pf_replays_list(pf_sql *sql, const pf_replay_filter *filter, pf_json *json,
                          pf_error *error) {
    const char *query = REPLAYS_WHERE("TRUE") NEWEST_FIRST;
    if (filter->player)
        query = UNFILED_REPLAYS " UNION ALL " FILED_REPLAYS
                                " UNION ALL " SECOND_SEAT_REPLAYS NEWEST_FIRST;
    else if (filter->game)
        query = REPLAYS_WHERE("game = ?1") NEWEST_FIRST;
    sqlite3_stmt *rows =
        SQL_QUERY(sql, query, SQL_TEXT(filter->game), SQL_TEXT(filter->player),
                  SQL_INT(filter->before ? filter->before : INT64_MAX),
                  SQL_TEXT(pf_board_name(filter->board)), SQL_INT(pf_time_now_ms() / PF_DAY_MS),
                  SQL_INT(filter->limit + 1));
    return pf_sql_write_page(sql, rows, filter->limit, write_summary, json, "replays", error);
}
