// league.top and league.list.
#include "db/calendar.h"
#include "db/league_table.h"
#include "db/queries/queries.h"
#include "db/sql.h"
#include "proto/game.h"

enum { MAX_PAGE = 1000 };

const pf_field pf_league_list_fields[] = {
    {"limit", PF_FIELD_INT, "The most to give; 1000 by default.", .min = 1, .max = MAX_PAGE},
    {"cursor", PF_FIELD_INT, "The `next` of the page before.", .min = 1, .max = PF_MAX_JSON_INT},
    {0},
};

static void write_row(pf_sql *sql, const pf_league_row *row, size_t rank, bool contest,
                      pf_json *json) {
    sqlite3_stmt *entry = SQL_QUERY(
        sql,
        "SELECT player, policy, at_ms, (SELECT max(error) FROM league_meetings WHERE entry = ?1)"
        " FROM league_entries WHERE id = ?1",
        SQL_INT(row->entry));
    if (!pf_sql_next(sql, entry))
        return;
    pf_json_object(json, NULL);
    if (rank)
        pf_json_int(json, "rank", (int64_t)rank);
    else
        pf_json_null(json, "rank");
    pf_json_int(json, "entry", row->entry);
    pf_sql_write(entry, 0, json, "player");
    pf_sql_write(entry, 1, json, "policy");
    pf_time_write(json, "at", sqlite3_column_int64(entry, 2));
    pf_json_int(json, "episodes", row->episodes);
    pf_json_bool(json, "settled", row->settled);
    pf_estimate_write(row->figure, json);
    if (contest)
        pf_json_double(json, "share", row->share);
    pf_sql_write(entry, 3, json, "error");
    pf_json_object_end(json);
}

pf_status pf_query_league_top(pf_sql *sql, const cJSON *params, pf_json *result, pf_error *error) {
    const pf_game *game = NULL;
    pf_options options;
    PF_TRY(pf_fields_check(params, pf_game_fields, "parameter", error));
    PF_TRY(pf_read_game(params, &game, &options, error));
    pf_buffer spelt = {0};
    pf_options_write(game->options, &options, &(pf_json){.out = &spelt}, NULL);
    int64_t league = pf_league_find(sql, game, pf_buffer_text(&spelt));
    pf_buffer_free(&spelt);
    pf_league_table table;
    PF_TRY(pf_league_table_read(sql, league, game->contest, &table, error));
    pf_json_string(result, "game", game->name);
    pf_json_int(result, "rules", game->rules);
    pf_options_write(game->options, &options, result, "options");
    pf_json_string(result, "by", game->contest ? "rating" : "return");
    pf_json_array(result, "entries");
    for (size_t i = 0; i < table.count; i++)
        write_row(sql, &table.rows[i], i < table.ranked ? i + 1 : 0, game->contest, result);
    pf_json_array_end(result);
    return pf_sql_status(sql, error);
}

static void write_league(sqlite3_stmt *row, pf_json *json) {
    pf_sql_write(row, 1, json, "game");
    pf_sql_write(row, 2, json, "rules");
    pf_sql_write_json(row, 3, json, "options");
    pf_sql_write(row, 4, json, "entries");
}

pf_status pf_query_league_list(pf_sql *sql, const cJSON *params, pf_json *result, pf_error *error) {
    PF_TRY(pf_fields_check(params, pf_league_list_fields, "parameter", error));
    sqlite3_stmt *rows =
        SQL_QUERY(sql,
                  "SELECT id, game, rules, options, (SELECT count(player) FROM league_entries"
                  " WHERE league = l.id) FROM leagues l WHERE id > ? ORDER BY id",
                  SQL_INT(pf_get_int(params, "cursor", 0)));
    return pf_sql_write_page(sql, rows, (int)pf_get_int(params, "limit", MAX_PAGE), write_league,
                             result, "leagues", error);
}
