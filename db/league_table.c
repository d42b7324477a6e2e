#include "db/league_table.h"

#include <math.h>
#include <stdlib.h>

#include "db/sql.h"

_Static_assert(PF_LEAGUE_ENTRIES + 2 <= PF_MAX_RATED, "a league has two built-in entries");

enum { ENTRY, OTHER, SEEDS, TOTAL, SQUARES, DUE };

int64_t pf_league_find(pf_sql *sql, const pf_game *game, const char *options) {
    return SQL_RUN(sql, "SELECT id FROM leagues WHERE game = ? AND rules = ? AND options = ?",
                   SQL_TEXT(game->name), SQL_INT(game->rules), SQL_TEXT(options));
}

static size_t place_of(const pf_league_table *table, int64_t entry) {
    size_t place = 0;
    while (place + 1 < table->count && table->rows[place].entry != entry)
        place++;
    return place;
}

static void add_meeting(pf_league_table *table, pf_games_won *record, sqlite3_stmt *row) {
    size_t a = place_of(table, sqlite3_column_int64(row, ENTRY)),
           b = place_of(table, sqlite3_column_int64(row, OTHER));
    int64_t seeds = sqlite3_column_int64(row, SEEDS);
    double n = (double)seeds, total = sqlite3_column_double(row, TOTAL);
    double variance =
        seeds > 1 ? fmax(sqlite3_column_double(row, SQUARES) - total * total / n, 0) * n / (n - 1)
                  : 4 * n; // of the total
    table->rows[a].settled &= !sqlite3_column_int(row, DUE);
    if (sqlite3_column_type(row, OTHER) == SQLITE_NULL) {
        table->rows[a].episodes = seeds;
        table->rows[a].figure =
            pf_estimate_around(total / n, seeds > 1 ? sqrt(variance) / n : NAN, (uint64_t)seeds);
        return;
    }
    table->rows[a].episodes += 2 * seeds;
    table->rows[b].episodes += 2 * seeds;
    record->seeds += (uint64_t)seeds;
    record->games.at[a][b] = record->games.at[b][a] = 2 * n;
    record->wins[a] += total / 2;
    record->wins[b] += 2 * n - total / 2;
    record->covariance.at[a][a] += variance / 4;
    record->covariance.at[b][b] += variance / 4;
    record->covariance.at[a][b] = record->covariance.at[b][a] = -variance / 4;
}

// Ratings count from that of the first entry, `random`, so that they hold still as others come.
static void rate(pf_league_table *table, const pf_games_won *record) {
    pf_estimate ratings[PF_MAX_RATED];
    pf_ratings_of(record, ratings);
    for (size_t i = 0; i < table->count; i++) {
        pf_league_row *row = &table->rows[i];
        row->share = record->wins[i] / (double)row->episodes;
        row->figure = pf_estimate_around(row->episodes ? ratings[i].mean - ratings[0].mean : NAN,
                                         ratings[i].standard_error, record->seeds);
    }
}

// Part of its seeds would not compare with all of another's.
static bool is_ranked(const pf_league_row *row) {
    return !isnan(row->figure.mean) && (row->settled || !isnan(row->share));
}

static int best_first(const void *left, const void *right) {
    const pf_league_row *a = left, *b = right;
    if (is_ranked(a) != is_ranked(b))
        return is_ranked(b) - is_ranked(a);
    if (is_ranked(a) && a->figure.mean != b->figure.mean)
        return a->figure.mean > b->figure.mean ? -1 : 1;
    return pf_sign(a->entry - b->entry);
}

pf_status pf_league_table_read(pf_sql *sql, int64_t league, bool contest, pf_league_table *table,
                               pf_error *error) {
    table->count = table->ranked = 0;
    if (!league)
        return pf_sql_status(sql, error);
    sqlite3_stmt *rows = SQL_QUERY(
        sql,
        "SELECT id, player IS NOT NULL FROM league_entries WHERE league = ? ORDER BY id LIMIT ?",
        SQL_INT(league), SQL_INT(PF_MAX_RATED));
    while (pf_sql_next(sql, rows))
        table->rows[table->count++] =
            (pf_league_row){sqlite3_column_int64(rows, 0), sqlite3_column_int(rows, 1), true,
                            .figure = {NAN, NAN, NAN, NAN}, .share = NAN};
    pf_games_won record = {table->count};
    rows = SQL_QUERY(sql,
                     "SELECT entry, other, seeds, total, squares, due FROM league_meetings"
                     " JOIN league_entries e ON e.id = entry WHERE league = ?",
                     SQL_INT(league));
    while (table->count && pf_sql_next(sql, rows))
        add_meeting(table, &record, rows);
    if (contest && table->count)
        rate(table, &record);
    qsort(table->rows, table->count, sizeof *table->rows, best_first);
    while (table->ranked < table->count && is_ranked(&table->rows[table->ranked]))
        table->ranked++;
    return pf_sql_status(sql, error);
}
