#include "db/parked.h"

#include "db/sql.h"
#include "db/standings.h"

pf_status pf_db_park(pf_sql *sql, pf_write *write, pf_error *error) {
    const pf_parking *parking = (pf_parking *)write;
    const pf_parked_game *game = &parking->game;
    SQL_RUN(sql, "INSERT OR REPLACE INTO parked_games VALUES (?, ?, ?, ?)", SQL_INT(game->id),
            SQL_TEXT(game->facts), SQL_BLOB(game->episode.data, game->episode.size),
            SQL_BLOB(game->tape.data, game->tape.size));
    if (parking->ranked_player)
        pf_standings_forgive(sql, parking->ranked_player);
    return pf_sql_status(sql, error);
}

static pf_span blob_at(sqlite3_stmt *row, int column) {
    const char *bytes = sqlite3_column_blob(row, column);
    return (pf_span){bytes, (size_t)sqlite3_column_bytes(row, column)};
}

pf_status pf_db_parked_load(pf_sql *sql, void (*take)(void *context, const pf_parked_game *game),
                            void *context, pf_error *error) {
    sqlite3_stmt *rows =
        pf_sql_query(sql, "SELECT id, facts, episode, tape FROM parked_games ORDER BY id", NULL, 0);
    while (pf_sql_next(sql, rows))
        take(context, &(pf_parked_game){sqlite3_column_int64(rows, 0), pf_sql_text(rows, 1),
                                        blob_at(rows, 2), blob_at(rows, 3)});
    return pf_sql_status(sql, error);
}

pf_status pf_db_parked_clear(pf_sql *sql, __attribute__((unused)) pf_write *write,
                             pf_error *error) {
    pf_sql_run(sql, "DELETE FROM parked_games");
    return pf_sql_status(sql, error);
}
