// The database file: one thread that writes, in groups, and connections that read beside it.
#pragma once

#include "sim/core/error.h"

// The path of a database that lives in memory and ends with its process.
#define PF_DB_IN_MEMORY ":memory:"

typedef struct pf_db pf_db;
typedef struct pf_sql pf_sql; // one connection, for one thread at a time

// Zeros are defaults.
typedef struct {
    const char *path;
    uint64_t max_bytes; // past it, the oldest jobs and replays are dropped, but for players' bests
    uint64_t max_client_bytes;   // the same for what one client has stored
    void (*wake)(void *context); // called by the writer when pf_db_deliver has something to do
    void *context;
    void (*log)(void *log_context, const char *line); // called from any thread
    void *log_context;
} pf_db_desc;

// One change. It is the first member of a struct that holds its arguments and results.
typedef struct pf_write pf_write;
struct pf_write {
    // Runs on the writer, in a transaction, and again if another write of its group fails. PF_IO
    // and PF_NO_MEMORY undo its changes; it must give any other failure before it has made one.
    pf_status (*apply)(pf_sql *sql, pf_write *write, pf_error *error);
    // Optional. Runs in pf_db_deliver, once the change is on disk or has failed. It may free
    // `write`.
    void (*done)(pf_write *write);
    pf_error error; // the outcome: `error.status` is PF_OK after a commit
    pf_write *next;
    // Optional. Runs once after a run of writes that share it have been applied, in the same
    // transaction, to do what is cheaper for many at once.
    void (*finish)(pf_sql *sql, pf_write **run, size_t count);
};

// Opens or creates the file as its only writer, and migrates it. A file that is foreign, newer,
// damaged or being written by another process is refused, and left as it is. While it is open,
// it is the source of the process's assets.
pf_status pf_db_open(pf_db **db, const pf_db_desc *desc, pf_error *error);

// Flushes and closes. No connection may still be borrowed.
void pf_db_close(pf_db *db);

// Queues a write, from any thread. Writes are applied and delivered in this order.
void pf_db_submit(pf_db *db, pf_write *write);

// Calls `done` for each write that has finished.
void pf_db_deliver(pf_db *db);

// Waits and delivers until no write is left.
void pf_db_flush(pf_db *db);

// Submits a write that has no `done`, flushes, and gives the outcome: for commands and start-up.
pf_status pf_db_run(pf_db *db, pf_write *write, pf_error *error);

// Lends any thread a connection that reads one snapshot, with every delivered write in it.
pf_status pf_db_borrow(pf_db *db, pf_sql **sql, pf_error *error);

// Takes a connection back, from the thread that borrowed it.
void pf_db_return(pf_db *db, pf_sql *sql);

// Makes 64 random bits into a seed that is cheap to store; see seeds.h. It does no I/O.
uint64_t pf_db_draw_seed(pf_db *db, uint64_t random);

// Whether the file has lost its name, and could not be rescued to that name. It does no I/O.
bool pf_db_is_astray(pf_db *db);

// Whether what cannot be dropped fills a client's `max_client_bytes`. It does no I/O.
bool pf_db_client_is_full(pf_db *db, const char *client);

// Formats a line for the desc's `log`, if it has one.
void pf_db_log(const pf_db_desc *desc, const char *format, ...) PF_PRINTF(2, 3);

// Opens an existing file only to read one snapshot of it, whether or not a daemon is writing.
pf_status pf_db_open_reader(pf_sql **sql, const char *path, pf_error *error);

// Closes such a reader.
void pf_db_close_reader(pf_sql *sql);
