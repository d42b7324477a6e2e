#include "db/challenges.h"

#include "db/calendar.h"
#include "db/sql.h"

pf_status pf_db_challenge_try(pf_sql *sql, pf_write *write, pf_error *error) {
    pf_challenge_try *wanted = (pf_challenge_try *)write;
    pf_sql_value day = SQL_INT(wanted->day), game = SQL_TEXT(wanted->game);
    if (!SQL_RUN(sql, "INSERT OR IGNORE INTO challenge_tries VALUES (?, ?, ?) RETURNING 1", day,
                 game, SQL_TEXT(wanted->player))) {
        PF_TRY(pf_sql_status(sql, error));
        return PF_FAIL(error, PF_REFUSED, "daily",
                       "'%s' has had today's try at %s; the next comes at midnight, UTC",
                       wanted->player, wanted->game);
    }
    SQL_RUN(sql, "DELETE FROM challenge_tries WHERE day < ? - 1", day);
    wanted->seed = (uint64_t)SQL_RUN(sql,
                                     "INSERT INTO challenges VALUES (?, ?, ?) ON CONFLICT DO "
                                     "UPDATE SET seed = seed RETURNING seed",
                                     day, game, SQL_INT(wanted->seed));
    return pf_sql_status(sql, error);
}

void pf_challenge_write_seed(pf_sql *sql, const char *game, int64_t day, pf_json *json) {
    sqlite3_stmt *row =
        SQL_QUERY(sql, "SELECT seed FROM challenges WHERE day = ?1 AND game = ?2 AND ?1 < ?3",
                  SQL_INT(day), SQL_TEXT(game), SQL_INT(pf_time_now_ms() / PF_DAY_MS));
    if (pf_sql_next(sql, row))
        pf_json_seed(json, "seed", (uint64_t)sqlite3_column_int64(row, 0));
    else
        pf_json_null(json, "seed");
}
