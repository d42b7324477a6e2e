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

pf_result pf_result_read(sqlite3_stmt *row, int first) {
    return (pf_result){sqlite3_column_int64(row, first),     sqlite3_column_int64(row, first + 1),
                       sqlite3_column_int64(row, first + 2), pf_sql_text(row, first + 3),
                       sqlite3_column_int64(row, first + 4), sqlite3_column_int64(row, first + 5)};
}

// Also gives the replay of the row's best.
static int64_t look_up(pf_sql *sql, const pf_result *result, pf_period period, pf_known_row *row) {
    sqlite3_stmt *found = SQL_QUERY(
        sql,
        "SELECT best_replay, best FROM standings WHERE score_table = ? AND player = ? AND day = ?",
        SQL_INT(result->table), SQL_TEXT(result->player),
        SQL_INT(pf_period_number(period, result->at_ms)));
    if (!pf_sql_next(sql, found))
        return 0;
    int64_t replay = sqlite3_column_int64(found, 0);
    *row = (pf_known_row){true, replay != 0, sqlite3_column_int64(found, 1)};
    sqlite3_reset(found);
    return replay;
}

static bool betters(const int64_t *score, const pf_known_row *row) {
    return score && (!row->has_best || *score > row->best);
}

#define NEW_ROW(period) "(?1, ?2, " period ", 0, 0, 0, 0, ?7, ?8, ?9)"
#define NEW_ROWS NEW_ROW("?3") ", " NEW_ROW("?4") ", " NEW_ROW("?5") ", " NEW_ROW("?6")

// A best seldom changes, and is written apart so that the sums leave its index alone.
bool pf_standings_enter(pf_sql *sql, const pf_result *result, const int64_t *score,
                        pf_known_row *row) {
    if (!row->exists)
        look_up(sql, result, PF_DAY, row);
    if (row->exists && !betters(score, row))
        return false;
    pf_known_row all_time = {0};
    int64_t former = look_up(sql, result, PF_ALL_TIME, &all_time);
    if (betters(score, &all_time)) {
        keep_replay(sql, former, false);
        keep_replay(sql, result->replay, true);
    }
    *row = (pf_known_row){true, score != NULL, score ? *score : 0};
    SQL_RUN(sql,
            "INSERT OR FAIL INTO standings (score_table, player, day, episodes, total, squares,"
            " unfinished, best, best_replay, best_at_ms) VALUES " NEW_ROWS
            " ON CONFLICT DO UPDATE SET best = ?7, best_replay = ?8, best_at_ms = ?9"
            " WHERE best IS NULL OR best < ?7",
            ROWS_OF(result), SQL_INT_IF(score, row->best), SQL_INT_IF(score, result->replay),
            SQL_INT_IF(score, result->at_ms));
    return !all_time.exists;
}

#define NEXT_LOW LOW("standings.episodes + ?4", "total + ?5", "?7")

void pf_standings_add(pf_sql *sql, const char *player, const pf_sums *sums) {
    for (pf_period period = PF_ALL_TIME; period < PF_PERIODS; period++)
        SQL_RUN(sql,
                "UPDATE OR FAIL standings SET episodes = episodes + ?4, total = total + ?5,"
                " squares = squares + ?6, unfinished = ?7, low = " NEXT_LOW
                " WHERE score_table = ?1 AND player = ?2 AND day = ?3",
                SQL_INT(sums->table), SQL_TEXT(player),
                SQL_INT(pf_period_number(period, sums->day * PF_DAY_MS)), SQL_INT(sums->episodes),
                SQL_INT(sums->total), SQL_REAL(sums->squares), SQL_INT(sums->unfinished));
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
    pf_file_all(sql);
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
    pf_file_all(sql);
    SQL_RUN(sql,
            "UPDATE standings SET unfinished = 0, low = " LOW(
                "standings.episodes", "total",
                "0") " WHERE score_table IN (SELECT id FROM score_tables) AND player = ?2"
                     " AND day IN (?3, ?4, ?5, ?6) AND unfinished > 0",
            ROWS_OF(&now));
}
