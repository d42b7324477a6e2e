#include "db/standings.h"

#include <math.h>

#include "db/calendar.h"
#include "db/filing.h"
#include "db/scores.h"
#include "db/sql.h"

static const double Z_95 = 1.959963984540054; // a normal 95% interval, in standard errors each way

// Wilson's bound, so that 30 wins in 30 are not taken as proof of never losing.
static double wilson_low(double mean, double count) {
    double rate = (mean + 1) / 2, share = Z_95 * Z_95 / count;
    double margin = sqrt(share * rate * (1 - rate) + share * share / 4);
    return 2 * (rate + share / 2 - margin) / (1 + share) - 1;
}

// A bound from the player's own spread would fall with a jackpot. So the mean is taken as if some
// more episodes had gone as badly as they can; their weight shrinks as a standard error does.
double pf_cautious_mean(int64_t episodes, int64_t total, int64_t unfinished, int64_t worst,
                        bool win_or_lose) {
    if (episodes < PF_MIN_MEAN_EPISODES)
        return NAN;
    double count = (double)(episodes + unfinished);
    double sum = (double)total + (double)unfinished * (double)worst;
    return win_or_lose ? wilson_low(sum / count, count)
                       : (sum + sqrt(count) * (double)worst) / (count + sqrt(count));
}

// In these statements ?1 is the table, ?2 the player, and ?3 to ?6 are the periods.
#define ROWS_OF(result)                                                                            \
    SQL_INT((result)->table), SQL_TEXT((result)->player),                                          \
        SQL_INT(pf_period_number(PF_ALL_TIME, 0)),                                                 \
        SQL_INT(pf_period_number(PF_DAY, (result)->at_ms)),                                        \
        SQL_INT(pf_period_number(PF_WEEK, (result)->at_ms)),                                       \
        SQL_INT(pf_period_number(PF_MONTH, (result)->at_ms))
#define THESE_ROWS " WHERE score_table = ?1 AND player = ?2 AND day IN (?3, ?4, ?5, ?6)"
#define OWN_REPLAYS PF_FILED_UNDER("?2")

#define LOW(episodes, total, unfinished) PF_LOW_ON("score_table", episodes, total, unfinished)

void pf_standings_count(pf_sql *sql, int64_t table, int64_t players, int64_t episodes) {
    SQL_RUN(sql,
            "UPDATE score_tables SET players = players + ?, episodes = episodes + ? WHERE id = ?",
            SQL_INT(players), SQL_INT(episodes), SQL_INT(table));
}

static void keep_replay(pf_sql *sql, int64_t replay, bool kept) {
    SQL_RUN(sql, "UPDATE replays SET kept = ? WHERE id = ?", SQL_INT(kept), SQL_INT(replay));
}

// A best seldom changes, and is written apart so that the other changes leave its index alone.
static void note_best(pf_sql *sql, const pf_results *results) {
    sqlite3_stmt *row = SQL_QUERY(
        sql,
        "SELECT best_replay, best FROM standings WHERE score_table = ? AND player = ? AND day = -1",
        SQL_INT(results->table), SQL_TEXT(results->player));
    int64_t former = pf_sql_next(sql, row) ? sqlite3_column_int64(row, 0) : 0;
    bool betters = !former || results->best > sqlite3_column_int64(row, 1);
    sqlite3_reset(row);
    if (betters) {
        keep_replay(sql, former, false);
        keep_replay(sql, results->best_replay, true);
    }
    SQL_RUN(sql,
            "UPDATE standings SET best = ?7, best_replay = ?8, best_at_ms = ?9" THESE_ROWS
            " AND (best IS NULL OR best < ?7)",
            ROWS_OF(results), SQL_INT(results->best), SQL_INT(results->best_replay),
            SQL_INT(results->at_ms));
}

#define FIRST_LOW "iif(?8, " PF_LOW_ON("?1", "?4", "?5", "?7") ", NULL)"
#define NEXT_LOW LOW("standings.episodes + ?4", "total + ?5", "?7")

static void add_sums(pf_sql *sql, const pf_results *results) {
    for (pf_period period = PF_ALL_TIME; period < PF_PERIODS; period++)
        SQL_RUN(sql,
                "INSERT INTO standings (score_table, player, day, episodes, total, squares,"
                " unfinished, low) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, " FIRST_LOW ")"
                " ON CONFLICT DO UPDATE SET episodes = episodes + ?4, total = total + ?5,"
                " squares = squares + ?6, unfinished = ?7, low = " NEXT_LOW,
                SQL_INT(results->table), SQL_TEXT(results->player),
                SQL_INT(pf_period_number(period, results->at_ms)), SQL_INT(results->episodes),
                SQL_INT(results->total), SQL_REAL(results->squares), SQL_INT(results->unfinished),
                SQL_INT(results->episodes >= PF_MIN_MEAN_EPISODES));
}

#define TAKE_UNFILED(which)                                                                        \
    "DELETE FROM unfiled_sums" which                                                               \
    " RETURNING score_table, player, day, episodes, total, squares, unfinished"

static void file_sums(pf_sql *sql, sqlite3_stmt *rows) {
    while (pf_sql_next(sql, rows))
        add_sums(sql, &(pf_results){sqlite3_column_int64(rows, 0), pf_sql_text(rows, 1),
                                    sqlite3_column_int64(rows, 2) * PF_DAY_MS,
                                    sqlite3_column_int64(rows, 3), sqlite3_column_int64(rows, 4),
                                    sqlite3_column_double(rows, 5),
                                    .unfinished = sqlite3_column_int64(rows, 6)});
}

void pf_standings_file(pf_sql *sql) {
    file_sums(sql, pf_sql_query(sql, TAKE_UNFILED(""), NULL, 0));
}

// It refuses if the player has unfiled sums of another day.
static bool add_unfiled(pf_sql *sql, const pf_results *results) {
    SQL_RUN(sql,
            "INSERT INTO unfiled_sums VALUES (?1, ?2, ?4, ?5, ?6, ?7, ?8, ?9, ?10)"
            " ON CONFLICT DO UPDATE SET episodes = episodes + ?7, total = total + ?8,"
            " squares = squares + ?9, unfinished = ?10 WHERE day = ?4",
            ROWS_OF(results), SQL_INT(results->episodes), SQL_INT(results->total),
            SQL_REAL(results->squares), SQL_INT(results->unfinished));
    return sqlite3_changes(sql->handle);
}

bool pf_standings_add(pf_sql *sql, const pf_results *results, bool busy) {
    enum { NO_ROW, BETTERED, AS_GOOD };
    pf_sql_value table = SQL_INT(results->table), player = SQL_TEXT(results->player);
    int64_t day = SQL_RUN(sql,
                          "SELECT iif(best >= ?, ?, ?) FROM standings"
                          " WHERE score_table = ? AND player = ? AND day = ?",
                          SQL_INT(results->best), SQL_INT(AS_GOOD), SQL_INT(BETTERED), table,
                          player, SQL_INT(pf_period_number(PF_DAY, results->at_ms)));
    bool known =
        day != NO_ROW ||
        SQL_RUN(sql, "SELECT 1 FROM standings WHERE score_table = ? AND player = ? AND day = -1",
                table, player);
    if (!busy || day == NO_ROW || !add_unfiled(sql, results)) {
        file_sums(sql, SQL_QUERY(sql, TAKE_UNFILED(" WHERE score_table = ? AND player = ?"), table,
                                 player));
        add_sums(sql, results);
    }
    if (results->best_replay && day != AS_GOOD)
        note_best(sql, results);
    return !known;
}

// The next best is that of the replays that have not been pruned.
static void find_next_best(pf_sql *sql, const pf_result *result, pf_period period) {
    int64_t number = pf_period_number(period, result->at_ms), from_ms = 0, until_ms = 0;
    pf_period_span(number, &from_ms, &until_ms);
    int64_t next = SQL_RUN(
        sql,
        "UPDATE standings SET (best, best_replay, best_at_ms) = (SELECT entered_score, id, at_ms"
        " FROM replays WHERE " OWN_REPLAYS " AND score_table = ?1 AND at_ms >= ?5 AND at_ms < ?6"
        " AND entered_score NOTNULL ORDER BY entered_score DESC, id)"
        " WHERE score_table = ?1 AND player = ?2 AND day = ?3 AND best_replay = ?4"
        " RETURNING best_replay",
        SQL_INT(result->table), SQL_TEXT(result->player), SQL_INT(number), SQL_INT(result->replay),
        SQL_INT(from_ms), SQL_INT(until_ms));
    if (period == PF_ALL_TIME)
        keep_replay(sql, next, true);
}

void pf_standings_remove(pf_sql *sql, const pf_result *result) {
    SQL_RUN(sql,
            "UPDATE standings SET episodes = episodes - 1, total = total - ?7,"
            " squares = squares - 1.0 * ?7 * ?7, low = " LOW("standings.episodes - 1", "total - ?7",
                                                             "unfinished") THESE_ROWS,
            ROWS_OF(result), SQL_INT(result->earned));
    for (pf_period period = PF_ALL_TIME; period < PF_PERIODS; period++)
        find_next_best(sql, result, period);
    bool gone =
        SQL_RUN(sql, "SELECT count(*) FROM standings" THESE_ROWS " AND day = -1 AND episodes <= 0",
                ROWS_OF(result));
    SQL_RUN(sql, "DELETE FROM standings" THESE_ROWS " AND episodes <= 0", ROWS_OF(result));
    pf_standings_count(sql, result->table, -(int64_t)gone, -1);
}

pf_status pf_standings_settle(pf_sql *sql, pf_error *error) {
    pf_result now = {.at_ms = pf_time_now_ms()};
    pf_sql_run(sql, "BEGIN IMMEDIATE");
    pf_standings_file(sql);
    pf_sql_run(sql, "UPDATE score_tables SET episodes = episodes + lost FROM (SELECT score_table,"
                    " sum(unfinished) AS lost FROM standings WHERE day = -1 AND unfinished > 0"
                    " GROUP BY score_table) WHERE id = score_table");
    SQL_RUN(
        sql,
        "UPDATE standings SET episodes = standings.episodes + unfinished,"
        " total = total + unfinished * worst_return, unfinished = 0,"
        " squares = squares + 1.0 * unfinished * worst_return * worst_return,"
        " low = cautious_mean(standings.episodes + unfinished, total + unfinished * worst_return, "
        "0, worst_return, win_or_lose)"
        " FROM score_tables WHERE id = score_table AND unfinished > 0 AND day IN (?3, ?4, ?5, ?6)",
        ROWS_OF(&now));
    return pf_sql_end(sql, true, error);
}

void pf_standings_forgive(pf_sql *sql, const char *player) {
    pf_result now = {.player = player, .at_ms = pf_time_now_ms()};
    pf_standings_file(sql);
    SQL_RUN(sql,
            "UPDATE standings SET unfinished = 0, low = " LOW(
                "standings.episodes", "total",
                "0") " WHERE score_table IN (SELECT id FROM score_tables) AND player = ?2"
                     " AND day IN (?3, ?4, ?5, ?6) AND unfinished > 0",
            ROWS_OF(&now));
}
