// One SQLite connection, with its prepared statements. For use within db/ only.
//
// A failure sticks: later statements do nothing and give no rows, so a function runs its statements
// and asks pf_sql_status once, at the end.
#pragma once

#include <sqlite3.h>

#include "db/backlog.h"
#include "sim/core/json.h"

enum { PF_SQL_MAX_STATEMENTS = 160 };

struct pf_sql {
    sqlite3 *handle;
    pf_error failure;
    size_t statement_count;
    struct {
        const char *text;
        sqlite3_stmt *prepared;
    } statements[PF_SQL_MAX_STATEMENTS];
    pf_backlog backlog;  // the writer's
    unsigned generation; // of the file that a reader reads
    pf_sql *next;        // among the idle readers
};

// A parameter. Text and blobs are not copied, and must last while its rows are read.
typedef struct {
    int type; // SQLITE_INTEGER and the like; any other is NULL
    int64_t integer;
    double real;
    const void *bytes;
    size_t size;
} pf_sql_value;

#define SQL_INT(value) ((pf_sql_value){SQLITE_INTEGER, .integer = (int64_t)(value)})
#define SQL_INT_IF(known, value)                                                                   \
    ((pf_sql_value){(known) ? SQLITE_INTEGER : SQLITE_NULL, .integer = (int64_t)(value)})
#define SQL_REAL(value) ((pf_sql_value){SQLITE_FLOAT, .real = (value)}) // NaN is NULL
#define SQL_TEXT(text) ((pf_sql_value){SQLITE_TEXT, .bytes = (text)})   // and NULL is NULL
#define SQL_BLOB(data, length) ((pf_sql_value){SQLITE_BLOB, .bytes = (data), .size = (length)})

// A statement with its parameters, ready for pf_sql_next. `text` is a string constant.
#define SQL_QUERY(sql, text, ...)                                                                  \
    pf_sql_query(sql, text, (pf_sql_value[]){__VA_ARGS__},                                         \
                 sizeof((pf_sql_value[]){__VA_ARGS__}) / sizeof(pf_sql_value))

// Runs a statement to its end, and gives the first column of its first row, or 0.
#define SQL_RUN(sql, text, ...) pf_sql_finish(sql, SQL_QUERY(sql, text, __VA_ARGS__))

// Connects to a file, or to a URI if `flags` say so. `vfs` is NULL for the system's.
pf_status pf_sql_open(pf_sql **sql, const char *name, int flags, const char *vfs, pf_error *error);

// Disconnects. NULL is harmless.
void pf_sql_close(pf_sql *sql);

// Runs any number of statements that have no parameters, and keeps none of them prepared.
void pf_sql_script(pf_sql *sql, const char *script);

// The function behind SQL_QUERY. After a failure it gives NULL, which has no rows.
sqlite3_stmt *pf_sql_query(pf_sql *sql, const char *text, const pf_sql_value *values, size_t count);

// Sets more of a statement's parameters, after the first `skipped`.
void pf_sql_bind(pf_sql *sql, sqlite3_stmt *statement, size_t skipped, const pf_sql_value *values,
                 size_t count);

// Moves to the next row, if there is one.
bool pf_sql_next(pf_sql *sql, sqlite3_stmt *rows);

// The function behind SQL_RUN.
int64_t pf_sql_finish(pf_sql *sql, sqlite3_stmt *rows);

// SQL_RUN for a statement without parameters.
int64_t pf_sql_run(pf_sql *sql, const char *text);

// A column's text, or NULL; good until the next row.
const char *pf_sql_text(sqlite3_stmt *row, int column);

// Fails the connection for want of memory.
void pf_sql_fail_memory(pf_sql *sql);

// Gives the first failure since the last pf_sql_end.
pf_status pf_sql_status(const pf_sql *sql, pf_error *error);

// Ends any transaction, and forgets any failure. It commits if `commit` and nothing has failed.
pf_status pf_sql_end(pf_sql *sql, bool commit, pf_error *error);

// Writes a column as the number, string or null that it is.
void pf_sql_write(sqlite3_stmt *row, int column, pf_json *json, const char *key);

// Writes a column that holds JSON.
void pf_sql_write_json(sqlite3_stmt *row, int column, pf_json *json, const char *key);

// Writes an array of at most `limit` objects, one a row, and `next`: if there are more rows, the id
// in the first column of the last one written.
pf_status pf_sql_write_page(pf_sql *sql, sqlite3_stmt *rows, int limit,
                            void (*write_fields)(sqlite3_stmt *row, pf_json *json), pf_json *json,
                            const char *key, pf_error *error);
