// High-score tables: which there are, and who leads them.
#include "db/scores.h"

#include <stdio.h>

#include "db/calendar.h"
#include "db/challenges.h"
#include "db/filing.h"
#include "db/sql.h"
#include "db/standings.h"

pf_status pf_score_table_oppose(pf_score_table *table, const pf_policy *policy, pf_error *error) {
    pf_buffer spec = {0};
    if (policy->kind)
        pf_policy_print(policy, &spec);
    else
        pf_buffer_puts(&spec, PF_OPPONENT_SELF);
    snprintf(table->opponent, sizeof table->opponent, "%s", pf_buffer_text(&spec));
    table->opponent_version = policy->kind ? policy->kind->version : 0;
    bool failed = spec.failed;
    pf_buffer_free(&spec);
    return failed ? PF_FAIL_MEMORY(error) : PF_OK;
}

// Gives a table's id. If there is none, it adds the table when it is given `terms`, or gives 0.
static pf_status find_table(pf_sql *sql, const pf_score_table *table, const pf_terms *terms,
                            int64_t *id, pf_error *error) {
    const pf_game *game = table->game;
    pf_buffer options = {0};
    pf_options_write(game->options, &table->options, &(pf_json){.out = &options}, NULL);
    const pf_sql_value values[] = {
        SQL_TEXT(game->name),
        SQL_INT(game->rules),
        SQL_TEXT(pf_buffer_text(&options)),
        SQL_INT(table->seat),
        SQL_TEXT(table->opponent),
        SQL_INT(table->opponent_version),
        SQL_TEXT(pf_board_name(table->board)),
        SQL_INT(table->max_steps),
        SQL_INT(table->realtime),
        SQL_INT(terms ? terms->worst_return : 0),
        SQL_INT(terms && game->contest && terms->worst_return == -1),
    };
    enum { KEY_VALUES = 9 };
    static const char select[] =
        "SELECT id FROM score_tables WHERE game = ? AND rules = ? AND options = ? AND seat = ?"
        " AND opponent = ? AND opponent_version = ? AND board = ? AND max_steps = ? AND realtime = "
        "?";
    static const char insert[] =
        "INSERT INTO score_tables (game, rules, options, seat, opponent, opponent_version, board,"
        " max_steps, realtime, worst_return, win_or_lose)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id";
    *id = pf_sql_finish(sql, pf_sql_query(sql, select, values, KEY_VALUES));
    if (!*id && terms)
        *id = pf_sql_finish(sql, pf_sql_query(sql, insert, values, PF_COUNT(values)));
    bool failed = options.failed;
    pf_buffer_free(&options);
    return failed ? PF_FAIL_MEMORY(error) : pf_sql_status(sql, error);
}

// An episode that ended by itself within the game's own cap is like any other, whatever its cap.
static uint32_t cap_of(const pf_entry *entry) {
    uint32_t ticks = entry->replay.ticks, usual = entry->terms.max_steps;
    if (entry->replay.truncated)
        return ticks == usual ? 0 : ticks;
    return ticks > usual ? PF_MAX_RECORDED_TICKS : 0;
}

static bool is_same_table(const pf_score_table *a, const pf_score_table *b) {
    return a->game == b->game && memcmp(&a->options, &b->options, sizeof a->options) == 0 &&
           a->seat == b->seat && strcmp(a->opponent, b->opponent) == 0 &&
           a->opponent_version == b->opponent_version && a->board == b->board &&
           a->max_steps == b->max_steps && a->realtime == b->realtime;
}

void pf_score_table_find(pf_sql *sql, const pf_entry *entry, bool add, pf_found_table *found) {
    const pf_replay *replay = &entry->replay;
    pf_score_table table = {replay->game,
                            replay->options,
                            entry->seat,
                            .board = entry->claim.board,
                            .max_steps = cap_of(entry),
                            .realtime = entry->realtime};
    if (replay->seats > 1 && entry->imported)
        snprintf(table.opponent, sizeof table.opponent, PF_OPPONENT_UNVERIFIED);
    else if (replay->seats > 1)
        pf_score_table_oppose(&table, &entry->policies[1 - entry->seat], &sql->failure);
    if (!found->id || !is_same_table(&table, &found->table)) {
        found->table = table;
        find_table(sql, &table, add ? &entry->terms : NULL, &found->id, &sql->failure);
    }
}

static void write_or_null(pf_json *json, const char *key, int64_t value) {
    if (value)
        pf_json_int(json, key, value);
    else
        pf_json_null(json, key);
}

static void write_terms(int64_t max_steps, bool realtime, pf_json *json) {
    write_or_null(json, "max_steps", max_steps);
    pf_json_bool(json, "realtime", realtime);
}

static void write_opponent(const char *opponent, int version, pf_json *json) {
    pf_json_string(json, "opponent", opponent[0] ? opponent : NULL);
    write_or_null(json, "opponent_version", version);
}

static void write_query(const pf_score_query *query, pf_json *json) {
    const pf_score_table *table = &query->table;
    pf_json_string(json, "game", table->game->name);
    pf_json_int(json, "rules", table->game->rules);
    pf_options_write(table->game->options, &table->options, json, "options");
    pf_json_int(json, "seat", table->seat);
    write_opponent(table->opponent, table->opponent_version, json);
    pf_json_string(json, "board", pf_board_name(table->board));
    pf_json_string(json, "by", query->by_mean ? "mean" : "best");
    write_terms(table->max_steps, table->realtime, json);
    int64_t from_ms = 0, until_ms = 0;
    pf_period_span(pf_period_number(query->period, query->at_ms), &from_ms, &until_ms);
    pf_time_write(json, "from", from_ms);
    pf_time_write(json, "until", from_ms ? until_ms : 0);
}

enum { PLAYER, BEST, BEST_REPLAY, BEST_AT_MS, EPISODES, MEAN, LOW, UNFINISHED, PLAYED, CLAIMED };

// In these queries ?1 is the table, and ?2 the period, which lasts from ?3 until ?4. `latest` has
// their rows, with the unfiled results added for the players that meet `whose`; see filing.h.
#define NEW_LOW PF_LOW_ON("?1", "s.episodes + u.episodes", "s.total + u.total", "u.unfinished")
#define LATEST(whose)                                                                              \
    "unfiled AS MATERIALIZED (SELECT player, count(*) AS episodes,"                                \
    " sum(entered_return) AS total, unfinished, max(id) FROM replays WHERE " PF_UNFILED            \
    " AND score_table = ?1 AND at_ms >= ?3 AND at_ms < ?4 AND " whose " GROUP BY player),"         \
    " latest AS NOT MATERIALIZED (SELECT s.player, best, best_replay, best_at_ms,"                 \
    " s.episodes + ifnull(u.episodes, 0) AS episodes, s.total + ifnull(u.total, 0) AS total,"      \
    " ifnull(u.unfinished, s.unfinished) AS unfinished, low AS filed_low,"                         \
    " iif(u.player IS NULL, low, " NEW_LOW ") AS low FROM standings s"                             \
    " LEFT JOIN unfiled u ON u.player = s.player WHERE s.score_table = ?1 AND s.day = ?2)"
#define FILED_ROWS " FROM standings WHERE score_table = ?1 AND day = ?2"
#define IN_UNFILED " IN (SELECT player FROM unfiled)"
#define UNFILED_ROWS " FROM latest WHERE player" IN_UNFILED

typedef struct {
    int64_t table, period, from_ms, until_ms;
} scope;

#define SCOPE(rows)                                                                                \
    SQL_INT((rows)->table), SQL_INT((rows)->period), SQL_INT((rows)->from_ms),                     \
        SQL_INT((rows)->until_ms)

// Each order is that of an index, so the cost is in the rows down to those shown, and not in the
// table's size.
#define BY_BEST "SELECT best AS figure, best_replay, player" FILED_ROWS " AND best NOTNULL"
#define BY_MEAN                                                                                    \
    "SELECT low AS figure, best_replay, player" FILED_ROWS " AND low NOTNULL"                      \
    " AND player NOT" IN_UNFILED " UNION ALL SELECT low, best_replay, player" UNFILED_ROWS         \
    " AND low NOTNULL"

#define WITH_PAGE(rows)                                                                            \
    "WITH page AS MATERIALIZED (" rows " ORDER BY 1 DESC, 2, 3 LIMIT ?5 OFFSET ?6), "

// A replay may have been pruned.
#define SELECT_LEADERS                                                                             \
    " SELECT s.player, best, r.id, best_at_ms, episodes, 1.0 * total / episodes, low,"             \
    " s.unfinished, played, r.client IS 'token ' || s.player"                                      \
    " OR EXISTS (SELECT 1 FROM players WHERE name = s.player AND digest NOTNULL)"                  \
    " FROM page CROSS JOIN latest s ON s.player = page.player"                                     \
    " LEFT JOIN replays r ON r.id = s.best_replay ORDER BY figure DESC, s.best_replay, s.player"
#define LEADERS_BY_BEST                                                                            \
    WITH_PAGE(BY_BEST) LATEST("player IN (SELECT player FROM page)") SELECT_LEADERS
#define LEADERS_BY_MEAN WITH_PAGE(BY_MEAN) LATEST("TRUE") SELECT_LEADERS

// A rank counts the rows down to that of player ?5, which has the figure ?6 and the replay ?7.
#define DOWN_TO(figure)                                                                            \
    figure " >= ?6 AND (" figure " > ?6 OR (ifnull(best_replay, 0), player) <= (?7, ?5))"
#define FILED_RANK(figure) "(SELECT count(*)" FILED_ROWS " AND " DOWN_TO(figure) ")"
#define COUNT_DOWN_TO(figure) " count(*) FILTER (WHERE " DOWN_TO(figure) ")"
#define OWN_ROW                                                                                    \
    "WITH " LATEST("player = ?5") " SELECT best, low, best_replay FROM latest WHERE player = ?5"
#define RANK_BY_BEST "SELECT " FILED_RANK("best")
#define PLACES_LOST COUNT_DOWN_TO("low") " -" COUNT_DOWN_TO("filed_low")
#define RANK_BY_MEAN                                                                               \
    "WITH " LATEST("TRUE") " SELECT " FILED_RANK("low") " +" PLACES_LOST UNFILED_ROWS

static void write_leader(sqlite3_stmt *row, int64_t rank, pf_json *json) {
    pf_json_object(json, NULL);
    pf_json_int(json, "rank", rank);
    pf_sql_write(row, PLAYER, json, "player");
    pf_json_bool(json, "claimed", sqlite3_column_int(row, CLAIMED));
    pf_sql_write(row, BEST, json, "score");
    pf_sql_write(row, BEST_REPLAY, json, "replay");
    pf_time_write(json, "at", sqlite3_column_int64(row, BEST_AT_MS));
    pf_sql_write_json(row, PLAYED, json, "played");
    pf_sql_write(row, EPISODES, json, "episodes");
    pf_sql_write(row, MEAN, json, "mean");
    pf_sql_write(row, LOW, json, "low");
    pf_sql_write(row, UNFINISHED, json, "unfinished");
    pf_json_object_end(json);
}

static int64_t rank_under(pf_sql *sql, bool by_mean, const scope *rows, const char *name) {
    sqlite3_stmt *own = SQL_QUERY(sql, OWN_ROW, SCOPE(rows), SQL_TEXT(name));
    if (!pf_sql_next(sql, own) || sqlite3_column_type(own, by_mean ? 1 : 0) == SQLITE_NULL)
        return 0;
    return SQL_RUN(sql, by_mean ? RANK_BY_MEAN : RANK_BY_BEST, SCOPE(rows), SQL_TEXT(name),
                   by_mean ? SQL_REAL(sqlite3_column_double(own, 1))
                           : SQL_INT(sqlite3_column_int64(own, 0)),
                   SQL_INT(sqlite3_column_int64(own, 2)));
}

// Rows from before names had one spelling are found under their own.
static int64_t rank_of(pf_sql *sql, const pf_score_query *query, const scope *rows) {
    int64_t rank = rank_under(sql, query->by_mean, rows, query->around);
    char name[PF_PLAYER_SIZE];
    if (rank || pf_player_spell(query->around, name, NULL) != PF_OK)
        return rank;
    return rank_under(sql, query->by_mean, rows, name);
}

pf_status pf_scores_top(pf_sql *sql, const pf_score_query *query, pf_json *json, pf_error *error) {
    scope within = {.period = pf_period_number(query->period, query->at_ms)};
    pf_period_span(within.period, &within.from_ms, &within.until_ms);
    PF_TRY(find_table(sql, &query->table, NULL, &within.table, error));
    int64_t rank = query->offset;
    write_query(query, json);
    if (query->table.board == PF_BOARD_DAILY && query->period == PF_DAY)
        pf_challenge_write_seed(sql, query->table.game->name, within.period, json);
    if (query->around) {
        int64_t own = rank_of(sql, query, &within);
        write_or_null(json, "rank", own);
        rank = pf_max(0, own - 1 - query->limit / 2);
    }
    sqlite3_stmt *rows = SQL_QUERY(sql, query->by_mean ? LEADERS_BY_MEAN : LEADERS_BY_BEST,
                                   SCOPE(&within), SQL_INT(query->limit + 1), SQL_INT(rank));
    pf_json_array(json, "scores");
    bool more;
    for (int count = 0; (more = pf_sql_next(sql, rows)) && count < query->limit; count++)
        write_leader(rows, ++rank, json);
    pf_json_array_end(json);
    write_or_null(json, "next", more ? rank : 0);
    return pf_sql_status(sql, error);
}

static void write_table(sqlite3_stmt *row, pf_json *json) {
    enum {
        GAME = 1,
        RULES,
        OPTIONS,
        SEAT,
        OPPONENT,
        VERSION,
        BOARD,
        PLAYERS,
        ALL_EPISODES,
        CAP,
        REALTIME
    };
    pf_sql_write(row, GAME, json, "game");
    pf_sql_write(row, RULES, json, "rules");
    pf_sql_write_json(row, OPTIONS, json, "options");
    pf_sql_write(row, SEAT, json, "seat");
    write_opponent(pf_sql_text(row, OPPONENT), sqlite3_column_int(row, VERSION), json);
    pf_sql_write(row, BOARD, json, "board");
    write_terms(sqlite3_column_int64(row, CAP), sqlite3_column_int(row, REALTIME), json);
    pf_sql_write(row, PLAYERS, json, "players");
    pf_sql_write(row, ALL_EPISODES, json, "episodes");
}

pf_status pf_scores_tables(pf_sql *sql, const pf_score_filter *filter, pf_json *json,
                           pf_error *error) {
    sqlite3_stmt *rows = SQL_QUERY(
        sql,
        "SELECT id, game, rules, options, seat, opponent, opponent_version, board, players,"
        " episodes, max_steps, realtime FROM score_tables WHERE id > ?1 AND episodes > 0 AND game "
        "= ifnull(?2, game)"
        " AND ?3 IN (0, rules) AND options = ifnull(?4, options) AND (?5 = 0 OR ?5 >> seat & 1)"
        " AND opponent = ifnull(?6, opponent) AND board = ifnull(?7, board) AND (?8 IS NULL"
        " OR EXISTS (SELECT 1 FROM standings WHERE score_table = id AND day = ?8"
        " AND best IS NOT NULL)) ORDER BY id",
        SQL_INT(filter->after), SQL_TEXT(filter->game), SQL_INT(filter->rules),
        SQL_TEXT(filter->options), SQL_INT(filter->seats), SQL_TEXT(filter->opponent),
        SQL_TEXT(pf_board_name(filter->board)), SQL_INT_IF(filter->period > 0, filter->period));
    return pf_sql_write_page(sql, rows, filter->limit, write_table, json, "tables", error);
}
