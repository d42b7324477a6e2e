// Keeps each player's row on each table, for the day and for all time.
#include "db/standings.h"

#include <math.h>

#include "db/calendar.h"
#include "db/scores.h"
#include "db/sql.h"

static const double Z_95 = 1.959963984540054; // a normal 95% interval, in standard errors each way

// One row, with what its table says about ranking it.
typedef struct {
    int64_t table, day;
    const char *player;
    bool ranked, win_or_lose;
    int64_t worst_return;

    int64_t episodes, total, unfinished;
    double squares;
    int64_t best, best_replay, best_at_ms; // there is no best while `best_replay` is 0
    int64_t stored_best_replay;
} standing;

static void add_returns(standing *row, int64_t count, int64_t earned) {
    row->episodes += count;
    row->total += count * earned;
    row->squares += (double)count * (double)earned * (double)earned;
}

// Wilson's bound, so that 30 wins in 30 are not taken as proof of never losing.
static double wilson_low(double mean, double count) {
    double rate = (mean + 1) / 2, share = Z_95 * Z_95 / count;
    double margin = sqrt(share * rate * (1 - rate) + share * share / 4);
    return 2 * (rate + share / 2 - margin) / (1 + share) - 1;
}

// Student's bound. Two terms of the Cornish-Fisher series give t to four places from 30 episodes.
static double student_low(double mean, double squares, double count) {
    double z = Z_95, freedom = count - 1;
    double t = z + (pow(z, 3) + z) / (4 * freedom) +
               (5 * pow(z, 5) + 16 * pow(z, 3) + 3 * z) / (96 * freedom * freedom);
    double variance = fmax(0, squares - count * mean * mean) / freedom;
    return mean - t * sqrt(variance / count);
}

// The lower 95% bound of the mean return, or NaN if the row is not ranked by it. Open episodes
// weigh as losses, or a player could finish the good ones and keep the bad ones waiting.
static double lower_bound(standing row) {
    if (!row.ranked || row.episodes < PF_MIN_MEAN_EPISODES)
        return NAN;
    add_returns(&row, row.unfinished, row.worst_return);
    double count = (double)row.episodes, mean = (double)row.total / count;
    return row.win_or_lose ? wilson_low(mean, count) : student_low(mean, row.squares, count);
}

static standing load(pf_sql *sql, int64_t table, int64_t day, const char *player) {
    standing row = {table, day, player};
    sqlite3_stmt *found = SQL_QUERY(
        sql,
        "SELECT board = 'ranked', win_or_lose, worst_return, s.episodes, total, unfinished,"
        " squares, best, best_replay, best_at_ms FROM score_tables"
        " LEFT JOIN standings s ON score_table = id AND day = ?2 AND player = ?3 WHERE id = ?1",
        SQL_INT(table), SQL_INT(day), SQL_TEXT(player));
    if (!pf_sql_next(sql, found))
        return row;
    row.ranked = sqlite3_column_int(found, 0);
    row.win_or_lose = sqlite3_column_int(found, 1);
    row.worst_return = sqlite3_column_int64(found, 2);
    row.episodes = sqlite3_column_int64(found, 3);
    row.total = sqlite3_column_int64(found, 4);
    row.unfinished = sqlite3_column_int64(found, 5);
    row.squares = sqlite3_column_double(found, 6);
    row.best = sqlite3_column_int64(found, 7);
    row.best_replay = row.stored_best_replay = sqlite3_column_int64(found, 8);
    row.best_at_ms = sqlite3_column_int64(found, 9);
    sqlite3_reset(found);
    return row;
}

#define THIS_ROW " WHERE score_table = ?1 AND day = ?2 AND player = ?3"

// Stores a row that has gained `added` episodes, or lost some. Its best seldom changes, and is
// written apart so that the other changes leave that index alone.
static void save(pf_sql *sql, const standing *row, int64_t added) {
    pf_sql_value table = SQL_INT(row->table), day = SQL_INT(row->day),
                 player = SQL_TEXT(row->player);
    if (row->episodes <= 0)
        SQL_RUN(sql, "DELETE FROM standings" THIS_ROW, table, day, player);
    else
        SQL_RUN(
            sql,
            row->episodes == added
                ? "INSERT INTO standings (score_table, day, player, episodes, total, squares,"
                  " unfinished, low) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)"
                : "UPDATE standings SET episodes = ?4, total = ?5, squares = ?6, unfinished = ?7,"
                  " low = ?8" THIS_ROW,
            table, day, player, SQL_INT(row->episodes), SQL_INT(row->total), SQL_REAL(row->squares),
            SQL_INT(row->unfinished), SQL_REAL(lower_bound(*row)));
    bool has_best = row->best_replay != 0;
    if (row->best_replay != row->stored_best_replay)
        SQL_RUN(sql, "UPDATE standings SET best = ?4, best_replay = ?5, best_at_ms = ?6" THIS_ROW,
                table, day, player, SQL_INT_IF(has_best, row->best),
                SQL_INT_IF(has_best, row->best_replay), SQL_INT_IF(has_best, row->best_at_ms));
    if (row->day == PF_ALL_TIME)
        SQL_RUN(sql,
                "UPDATE score_tables SET players = players + ?, episodes = episodes + ?"
                " WHERE id = ?",
                SQL_INT((row->episodes > 0) - (row->episodes - added > 0)), SQL_INT(added),
                SQL_INT(row->table));
}

void pf_standings_add(pf_sql *sql, const pf_result *result, int64_t unfinished) {
    const int64_t days[] = {PF_ALL_TIME, result->at_ms / PF_DAY_MS};
    for (size_t i = 0; i < PF_COUNT(days); i++) {
        standing row = load(sql, result->table, days[i], result->player);
        add_returns(&row, 1, result->earned);
        row.unfinished = unfinished;
        if (result->has_score && (!row.best_replay || result->score > row.best)) {
            row.best = result->score;
            row.best_replay = result->replay;
            row.best_at_ms = result->at_ms;
        }
        save(sql, &row, 1);
    }
}

static void find_next_best(pf_sql *sql, standing *row) {
    sqlite3_stmt *found = SQL_QUERY(
        sql,
        "SELECT entered_score, id, at_ms FROM replays WHERE player = ? AND score_table = ?"
        " AND ? IN (?, at_ms / ?) AND entered_score NOTNULL ORDER BY entered_score DESC, id LIMIT "
        "1",
        SQL_TEXT(row->player), SQL_INT(row->table), SQL_INT(row->day), SQL_INT(PF_ALL_TIME),
        SQL_INT(PF_DAY_MS));
    row->best_replay = 0;
    if (pf_sql_next(sql, found)) {
        row->best = sqlite3_column_int64(found, 0);
        row->best_replay = sqlite3_column_int64(found, 1);
        row->best_at_ms = sqlite3_column_int64(found, 2);
    }
}

void pf_standings_remove(pf_sql *sql, const pf_result *result) {
    const int64_t days[] = {PF_ALL_TIME, result->at_ms / PF_DAY_MS};
    for (size_t i = 0; i < PF_COUNT(days); i++) {
        standing row = load(sql, result->table, days[i], result->player);
        add_returns(&row, -1, result->earned);
        if (row.best_replay == result->replay)
            find_next_best(sql, &row);
        save(sql, &row, -1);
    }
}

pf_status pf_standings_settle(pf_sql *sql, pf_error *error) {
    pf_sql_run(sql, "BEGIN IMMEDIATE");
    sqlite3_stmt *rows =
        SQL_QUERY(sql,
                  "SELECT score_table, day, player FROM standings"
                  " WHERE unfinished > 0 AND day IN (?, ?) ORDER BY unfinished + 0", // sorts a copy
                  SQL_INT(PF_ALL_TIME), SQL_INT(pf_time_now_ms() / PF_DAY_MS));
    while (pf_sql_next(sql, rows)) {
        standing row = load(sql, sqlite3_column_int64(rows, 0), sqlite3_column_int64(rows, 1),
                            pf_sql_text(rows, 2));
        int64_t lost = row.unfinished;
        add_returns(&row, lost, row.worst_return);
        row.unfinished = 0;
        save(sql, &row, lost);
    }
    return pf_sql_end(sql, true, error);
}
