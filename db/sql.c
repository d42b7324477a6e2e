// One SQLite connection, with its prepared statements.
#include "db/sql.h"

#include <assert.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "db/seeds.h"
#include "db/standings.h"

enum { BUSY_TIMEOUT_MS = 5000 };

static const char DISK_FULL[] = "the database's disk is full";

static bool has_failed(const pf_sql *sql) {
    return sql->failure.status != PF_OK;
}

static void note_failure(pf_sql *sql) {
    pf_error *failure = &sql->failure;
    const char *message = sqlite3_errmsg(sql->handle);
    int cause = sqlite3_system_errno(sql->handle);
    switch (sqlite3_errcode(sql->handle)) {
    case SQLITE_NOMEM:
        pf_sql_fail_memory(sql);
        break;
    case SQLITE_FULL:
        pf_error_set(failure, PF_IO, NULL, DISK_FULL);
        break;
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
        pf_error_set(failure, PF_IO, NULL, "the database is damaged: %s", message);
        break;
    case SQLITE_IOERR:
    case SQLITE_CANTOPEN:
        cause = cause ? cause : errno; // SQLite does not keep it after a commit
        pf_error_set(failure, PF_IO, NULL, "%s (%s)",
                     cause == ENOSPC || cause == EDQUOT || cause == EFBIG ? DISK_FULL : message,
                     strerror(cause ? cause : EIO));
        break;
    default:
        pf_error_set(failure, PF_IO, NULL, "the database failed: %s", message);
    }
}

static void cautious_mean(sqlite3_context *call, __attribute__((unused)) int count,
                          sqlite3_value **given) {
    sqlite3_result_double( // which makes NaN into NULL
        call, pf_cautious_mean(sqlite3_value_int64(given[0]), sqlite3_value_int64(given[1]),
                               sqlite3_value_int64(given[2]), sqlite3_value_int64(given[3]),
                               sqlite3_value_int(given[4])));
}

static void seed_bucket(sqlite3_context *call, __attribute__((unused)) int count,
                        sqlite3_value **given) {
    const pf_seed_key *key = sqlite3_value_blob(given[0]);
    if (key && sqlite3_value_bytes(given[0]) == sizeof *key)
        sqlite3_result_int(call, (int)pf_seed_bucket(key, (uint64_t)sqlite3_value_int64(given[1])));
    else
        sqlite3_result_error(call, "its key for seeds is damaged", -1);
}

// SQLite otherwise takes a lock at each allocation, to keep counts that nothing here reads.
__attribute__((constructor)) static void skip_memory_counts(void) {
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
}

pf_status pf_sql_open(pf_sql **sql, const char *name, int flags, const char *vfs, pf_error *error) {
    pf_sql *made = calloc(1, sizeof *made);
    if (!made)
        return PF_FAIL_MEMORY(error);
    if (sqlite3_open_v2(name, &made->handle, flags | SQLITE_OPEN_NOMUTEX, vfs) == SQLITE_OK) {
        sqlite3_busy_timeout(made->handle, BUSY_TIMEOUT_MS);
        sqlite3_db_config(made->handle, SQLITE_DBCONFIG_ENABLE_FKEY, 1, NULL);
        sqlite3_db_config(made->handle, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
        sqlite3_create_function(made->handle, "cautious_mean", 5,
                                SQLITE_UTF8 | SQLITE_DETERMINISTIC, NULL, cautious_mean, NULL,
                                NULL);
        sqlite3_create_function(made->handle, "seed_bucket", 2, SQLITE_UTF8 | SQLITE_DETERMINISTIC,
                                NULL, seed_bucket, NULL, NULL);
        *sql = made;
        return PF_OK;
    }
    note_failure(made);
    pf_sql_status(made, error);
    pf_sql_close(made);
    return PF_IO;
}

void pf_sql_close(pf_sql *sql) {
    if (!sql)
        return;
    for (size_t i = 0; i < sql->statement_count; i++)
        sqlite3_finalize(sql->statements[i].prepared);
    sqlite3_close(sql->handle);
    pf_backlog_forget(&sql->backlog);
    free(sql);
}

void pf_sql_script(pf_sql *sql, const char *script) {
    if (!has_failed(sql) && sqlite3_exec(sql->handle, script, NULL, NULL, NULL) != SQLITE_OK)
        note_failure(sql);
}

static sqlite3_stmt *prepare(pf_sql *sql, const char *text) {
    size_t at = 0;
    while (at < sql->statement_count && sql->statements[at].text != text)
        at++;
    assert(at < PF_SQL_MAX_STATEMENTS);
    sqlite3_stmt **prepared = &sql->statements[at].prepared;
    if (at < sql->statement_count) {
        sqlite3_reset(*prepared);
    } else if (sqlite3_prepare_v3(sql->handle, text, -1, SQLITE_PREPARE_PERSISTENT, prepared,
                                  NULL) == SQLITE_OK) {
        sql->statements[sql->statement_count++].text = text;
    }
    return *prepared;
}

static int bind(sqlite3_stmt *statement, int place, const pf_sql_value *value) {
    switch (value->type) {
    case SQLITE_INTEGER:
        return sqlite3_bind_int64(statement, place, value->integer);
    case SQLITE_FLOAT:
        return sqlite3_bind_double(statement, place, value->real);
    case SQLITE_TEXT:
        return sqlite3_bind_text(statement, place, value->bytes, -1, SQLITE_STATIC);
    case SQLITE_BLOB:
        return sqlite3_bind_blob64(statement, place, value->bytes, value->size, SQLITE_STATIC);
    default:
        return sqlite3_bind_null(statement, place);
    }
}

void pf_sql_bind(pf_sql *sql, sqlite3_stmt *statement, size_t skipped, const pf_sql_value *values,
                 size_t count) {
    for (size_t i = 0; i < count && !has_failed(sql); i++)
        if (bind(statement, (int)(skipped + i + 1), &values[i]) != SQLITE_OK)
            note_failure(sql);
}

sqlite3_stmt *pf_sql_query(pf_sql *sql, const char *text, const pf_sql_value *values,
                           size_t count) {
    if (has_failed(sql))
        return NULL;
    sqlite3_stmt *statement = prepare(sql, text);
    if (!statement)
        note_failure(sql);
    pf_sql_bind(sql, statement, 0, values, count);
    return has_failed(sql) ? NULL : statement;
}

bool pf_sql_next(pf_sql *sql, sqlite3_stmt *rows) {
    if (has_failed(sql))
        return false;
    int result = sqlite3_step(rows);
    if (result != SQLITE_ROW && result != SQLITE_DONE)
        note_failure(sql);
    return result == SQLITE_ROW;
}

int64_t pf_sql_finish(pf_sql *sql, sqlite3_stmt *rows) {
    if (!pf_sql_next(sql, rows))
        return 0;
    int64_t first = sqlite3_column_int64(rows, 0);
    while (pf_sql_next(sql, rows))
        continue;
    return first;
}

int64_t pf_sql_run(pf_sql *sql, const char *text) {
    return pf_sql_finish(sql, pf_sql_query(sql, text, NULL, 0));
}

const char *pf_sql_text(sqlite3_stmt *row, int column) {
    return (const char *)sqlite3_column_text(row, column);
}

void pf_sql_fail_memory(pf_sql *sql) {
    pf_error_set(&sql->failure, PF_NO_MEMORY, NULL, "out of memory");
}

pf_status pf_sql_status(const pf_sql *sql, pf_error *error) {
    if (error && has_failed(sql))
        *error = sql->failure;
    return sql->failure.status;
}

pf_status pf_sql_end(pf_sql *sql, bool commit, pf_error *error) {
    // A statement that is left on a row holds its snapshot, and the log then grows without end.
    for (size_t i = 0; i < sql->statement_count; i++)
        sqlite3_reset(sql->statements[i].prepared);
    if (commit && !sqlite3_get_autocommit(sql->handle))
        pf_sql_run(sql, "COMMIT");
    bool uncommitted = !sqlite3_get_autocommit(sql->handle);
    if (uncommitted || has_failed(sql))
        pf_backlog_forget(&sql->backlog);
    if (uncommitted)
        sqlite3_exec(sql->handle, "ROLLBACK", NULL, NULL, NULL);
    pf_status status = pf_sql_status(sql, error);
    sql->failure.status = PF_OK;
    return status;
}

void pf_sql_write(sqlite3_stmt *row, int column, pf_json *json, const char *key) {
    int type = sqlite3_column_type(row, column);
    if (type == SQLITE_INTEGER)
        pf_json_int(json, key, sqlite3_column_int64(row, column));
    else if (type == SQLITE_FLOAT)
        pf_json_double(json, key, sqlite3_column_double(row, column));
    else
        pf_json_string(json, key, pf_sql_text(row, column));
}

void pf_sql_write_json(sqlite3_stmt *row, int column, pf_json *json, const char *key) {
    const char *text = pf_sql_text(row, column);
    if (text)
        pf_json_raw(json, key, text, strlen(text));
    else
        pf_json_null(json, key);
}

pf_status pf_sql_write_page(pf_sql *sql, sqlite3_stmt *rows, int limit,
                            void (*write_fields)(sqlite3_stmt *row, pf_json *json), pf_json *json,
                            const char *key, pf_error *error) {
    int64_t last = 0;
    bool more;
    pf_json_array(json, key);
    for (int count = 0; (more = pf_sql_next(sql, rows)) && count < limit; count++) {
        last = sqlite3_column_int64(rows, 0);
        pf_json_object(json, NULL);
        write_fields(rows, json);
        pf_json_object_end(json);
    }
    pf_json_array_end(json);
    if (more)
        pf_json_int(json, "next", last);
    else
        pf_json_null(json, "next");
    return pf_sql_status(sql, error);
}
