// The thread that writes, in groups, and the connections that read beside it.
#include "db/db.h"

#include <inttypes.h>
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#include "db/assets.h"
#include "db/file.h"
#include "db/filing.h"
#include "db/seeds.h"
#include "db/sql.h"
#include "db/standings.h"
#include "db/upkeep.h"
#include "db/usage.h"

// A group is whatever queued up while the last one was written, so nothing waits for a timer.
enum { MAX_GROUP_WRITES = 1024, HEADROOM_SHARE = 128 }; // of `max_bytes`, for the next group

// A long log writes a busy page into the file less often, but should be small beside `max_bytes`.
enum { MIN_LOG_BYTES = 128 << 10, MAX_LOG_BYTES = 16 << 20, LOG_SHARE = 8 };

typedef struct {
    pf_write *first, *last;
} write_list;

struct pf_db {
    pf_db_desc desc;
    pf_db_file file;
    pthread_t thread;
    atomic_bool astray;
    bool diverted;  // to a rescued copy under another name
    pf_error lost;  // why it could not be rescued, until it has been
    bool over_size; // nothing more can be dropped, and that has been logged

    pf_seed_key seed_key;
    _Atomic uint64_t seeds_drawn; // about as many as the replays that were ever stored

    // A database in memory has no log to give snapshots, so its readers and writer take turns.
    bool in_memory;
    pthread_rwlock_t turn;

    pthread_mutex_t mutex; // guards all that follows
    pthread_cond_t submitted, finished;
    write_list waiting, undelivered;
    size_t unfinished;
    bool closing;
    pf_sql *idle_readers;
    unsigned generation; // `file` changes only with this
    pf_buffer full_clients;
};

void pf_db_log(const pf_db_desc *desc, const char *format, ...) {
    char line[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    if (desc->log)
        desc->log(desc->log_context, line);
}

static void append(write_list *list, pf_write *write) {
    write->next = NULL;
    *(list->first ? &list->last->next : &list->first) = write;
    list->last = write;
}

static bool spoils_group(pf_status status) {
    return status == PF_IO || status == PF_NO_MEMORY;
}

// Applies writes in one transaction. If that fails, the first write's error says why.
static bool commit(pf_sql *sql, pf_write **writes, size_t count) {
    pf_error failure = {0};
    pf_write *run[MAX_GROUP_WRITES];
    size_t run_size = 0;
    pf_sql_run(sql, "BEGIN IMMEDIATE");
    for (size_t i = 0; i < count && failure.status == PF_OK; i++) {
        pf_write *write = writes[i];
        write->error.status = write->apply(sql, write, &write->error);
        if (spoils_group(write->error.status))
            failure = write->error;
        if (write->finish && write->error.status == PF_OK)
            run[run_size++] = write;
        if (run_size && (i + 1 == count || writes[i + 1]->finish != write->finish)) {
            write->finish(sql, run, run_size);
            run_size = 0;
        }
        pf_sql_status(sql, &failure);
    }
    pf_sql_end(sql, failure.status == PF_OK, &failure);
    if (failure.status != PF_OK)
        writes[0]->error = failure;
    return failure.status == PF_OK;
}

// A failed group is tried again singly, so that one write which cannot fit fails no other.
static void write_group(pf_sql *sql, pf_write **writes, size_t count) {
    if (!commit(sql, writes, count) && count > 1)
        for (size_t i = 0; i < count; i++)
            commit(sql, &writes[i], 1);
}

// Runs before a group, so that no replay is dropped before its id has been told.
static void keep_within_size(pf_db *db) {
    if (!db->desc.max_bytes)
        return;
    pf_holdings removed = {0};
    bool fits = pf_db_trim(db->file.writer,
                           db->desc.max_bytes - db->desc.max_bytes / HEADROOM_SHARE, &removed);
    if (removed.replays || removed.jobs || removed.standings)
        pf_db_log(&db->desc,
                  "dropped the %" PRId64 " oldest replays, %" PRId64 " jobs and %" PRId64
                  " rows of past tables, to keep the database within --max-db",
                  removed.replays, removed.jobs, removed.standings);
    if (!fits && !db->over_size)
        pf_db_log(&db->desc, "the database is over --max-db, and no more replays can be dropped");
    db->over_size = !fits;
}

static pf_status limit_log(pf_db *db, pf_error *error) {
    uint64_t max_bytes = db->desc.max_bytes ? db->desc.max_bytes : UINT64_MAX;
    int64_t log_bytes = pf_clamp((int64_t)(max_bytes / LOG_SHARE), MIN_LOG_BYTES, MAX_LOG_BYTES);
    return pf_db_file_limit_log(&db->file, log_bytes, error);
}

static void close_readers(pf_db *db) {
    while (db->idle_readers) {
        pf_sql *reader = db->idle_readers;
        db->idle_readers = reader->next;
        pf_sql_close(reader);
    }
}

// Says whether what is written will be found again.
static bool keep_in_place(pf_db *db) {
    if (pf_db_file_is_in_place(&db->file))
        return true;
    pf_db_file rescued;
    pf_error cause;
    if (pf_db_file_rescue(&db->file, &rescued, &cause) != PF_OK) {
        if (db->lost.status == PF_OK)
            pf_db_log(
                &db->desc,
                "the database has lost its name; its rescue failed, and will be tried again: %s",
                cause.message);
        pf_error_set(&db->lost, PF_IO, NULL, "the database has been deleted or moved: %s",
                     cause.message);
        db->astray = true;
        return false;
    }
    db->diverted |= strcmp(sqlite3_db_filename(rescued.writer->handle, "main"),
                           sqlite3_db_filename(db->file.writer->handle, "main")) != 0;
    db->astray = db->diverted;
    db->lost.status = PF_OK;
    pf_db_log(&db->desc,
              "the database was deleted, moved or replaced; all of it is rescued to %s, which is "
              "served now%s",
              rescued.name, db->diverted ? ": name that with --db at the next start" : "");
    pthread_mutex_lock(&db->mutex);
    close_readers(db);
    pf_db_file_close(&db->file);
    db->file = rescued;
    db->generation++;
    pthread_mutex_unlock(&db->mutex);
    limit_log(db, NULL);
    return true;
}

static void trim_full_clients(pf_db *db) {
    pf_buffer full = {0};
    pf_usage_list_full(db->file.writer, db->desc.max_client_bytes, &full);
    pf_sql_end(db->file.writer, false, NULL);
    for (size_t at = 0; !full.failed && at < full.size; at += strlen(full.data + at) + 1)
        pf_db_trim_client(db->file.writer, full.data + at, db->desc.max_client_bytes);
    pf_buffer_free(&full);
}

static void find_full_clients(pf_db *db) {
    if (!db->desc.max_client_bytes)
        return;
    trim_full_clients(db);
    pf_buffer found = {0};
    pf_usage_list_full(db->file.writer, db->desc.max_client_bytes, &found);
    if (pf_sql_end(db->file.writer, false, NULL) == PF_OK && !found.failed) {
        pthread_mutex_lock(&db->mutex);
        pf_buffer former = db->full_clients;
        db->full_clients = found;
        found = former;
        pthread_mutex_unlock(&db->mutex);
    }
    pf_buffer_free(&found);
}

// Other programs then find whole standings.
static void file_if_due(pf_sql *sql) {
    if (pf_filing_is_due(sql))
        pf_file_apart(sql);
    pf_sql_end(sql, false, NULL);
}

// Waits a second at most for writes. It gives false when the database is closing, and none is left.
static bool take_group(pf_db *db, pf_write **group, size_t *taken) {
    size_t count = 0;
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_sec++;
    pthread_mutex_lock(&db->mutex);
    if (!db->waiting.first && !db->closing)
        pthread_cond_timedwait(&db->submitted, &db->mutex, &until);
    for (; db->waiting.first && count < MAX_GROUP_WRITES; db->waiting.first = group[count++]->next)
        group[count] = db->waiting.first;
    bool going = count || !db->closing;
    pthread_mutex_unlock(&db->mutex);
    *taken = count;
    return going;
}

static void finish_group(pf_db *db, pf_write **group, size_t count) {
    pthread_mutex_lock(&db->mutex);
    for (size_t i = 0; i < count; i++)
        append(&db->undelivered, group[i]);
    db->unfinished -= count;
    pthread_cond_broadcast(&db->finished);
    pthread_mutex_unlock(&db->mutex);
    if (db->desc.wake)
        db->desc.wake(db->desc.context);
}

static void *run_writer(void *argument) {
    pf_db *db = argument;
    // A limit on file size is then one more way for a write to fail, and does not end the process.
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGXFSZ);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);

    pf_write *group[MAX_GROUP_WRITES];
    for (size_t count = 0; take_group(db, group, &count);) {
        if (db->in_memory)
            pthread_rwlock_wrlock(&db->turn);
        bool in_place = keep_in_place(db);
        for (size_t i = 0; !in_place && i < count; i++)
            group[i]->error = db->lost;
        if (in_place && count) {
            keep_within_size(db);
            write_group(db->file.writer, group, count);
            keep_in_place(db);
        }
        if (in_place && !(count && group[0]->finish)) // entries see to that themselves
            file_if_due(db->file.writer);
        if (in_place)
            find_full_clients(db);
        if (db->in_memory)
            pthread_rwlock_unlock(&db->turn);
        if (count)
            finish_group(db, group, count);
    }
    if (keep_in_place(db))
        pf_file_apart(db->file.writer);
    return NULL;
}

static void release(pf_db *db) {
    close_readers(db);
    pf_db_file_close(&db->file);
    pf_buffer_free(&db->full_clients);
    pthread_cond_destroy(&db->submitted);
    pthread_cond_destroy(&db->finished);
    pthread_mutex_destroy(&db->mutex);
    pthread_rwlock_destroy(&db->turn);
    free(db);
}

static pf_status read_seed_key(pf_db *db, pf_error *error) {
    pf_sql *sql = db->file.writer;
    sqlite3_stmt *row = pf_sql_query(sql, "SELECT seed_key, last_replay FROM filing", NULL, 0);
    if (pf_sql_next(sql, row) && sqlite3_column_bytes(row, 0) == sizeof db->seed_key) {
        db->seed_key = *(const pf_seed_key *)sqlite3_column_blob(row, 0);
        db->seeds_drawn = (uint64_t)sqlite3_column_int64(row, 1);
        return pf_sql_end(sql, false, error);
    }
    PF_TRY(pf_sql_end(sql, false, error));
    return PF_FAIL(error, PF_IO, NULL, "%s: the database is damaged: it lacks its key for seeds",
                   db->desc.path);
}

static pf_status start(pf_db *db, pf_error *error) {
    PF_TRY(pf_db_file_open(&db->file, db->desc.path, error));
    PF_TRY(limit_log(db, error));
    PF_TRY(read_seed_key(db, error));
    PF_TRY(pf_standings_settle(db->file.writer, error));
    keep_within_size(db);
    find_full_clients(db);
    int cause = pthread_create(&db->thread, NULL, run_writer, db);
    if (cause)
        return PF_FAIL(error, PF_IO, NULL, "cannot start the writer: %s", strerror(cause));
    return PF_OK;
}

static pf_status fetch_asset(void *db, const char *hash, pf_buffer *content, pf_error *error) {
    pf_sql *sql;
    PF_TRY(pf_db_borrow(db, &sql, error));
    pf_status status = pf_db_asset_fetch(sql, hash, content, error);
    pf_db_return(db, sql);
    return status;
}

pf_status pf_db_open(pf_db **db, const pf_db_desc *desc, pf_error *error) {
    pf_db *made = calloc(1, sizeof *made);
    if (!made)
        return PF_FAIL_MEMORY(error);
    made->desc = *desc;
    made->in_memory = strcmp(desc->path, PF_DB_IN_MEMORY) == 0;
    pthread_rwlock_init(&made->turn, NULL);
    pthread_mutex_init(&made->mutex, NULL);
    pthread_cond_init(&made->submitted, NULL);
    pthread_cond_init(&made->finished, NULL);
    pf_status status = start(made, error);
    if (status != PF_OK) {
        release(made);
        return status;
    }
    pf_asset_use_source(fetch_asset, made);
    *db = made;
    return PF_OK;
}

void pf_db_close(pf_db *db) {
    pf_db_flush(db);
    pf_asset_use_source(NULL, db);
    pthread_mutex_lock(&db->mutex);
    db->closing = true;
    pthread_cond_signal(&db->submitted);
    pthread_mutex_unlock(&db->mutex);
    pthread_join(db->thread, NULL);
    release(db);
}

void pf_db_submit(pf_db *db, pf_write *write) {
    pthread_mutex_lock(&db->mutex);
    append(&db->waiting, write);
    db->unfinished++;
    pthread_mutex_unlock(&db->mutex);
    pthread_cond_signal(&db->submitted);
}

void pf_db_deliver(pf_db *db) {
    pthread_mutex_lock(&db->mutex);
    pf_write *next = db->undelivered.first;
    db->undelivered.first = NULL;
    pthread_mutex_unlock(&db->mutex);
    while (next) {
        pf_write *write = next;
        next = write->next;
        if (write->done)
            write->done(write);
    }
}

void pf_db_flush(pf_db *db) {
    for (bool more = true; more;) {
        pthread_mutex_lock(&db->mutex);
        while (db->unfinished)
            pthread_cond_wait(&db->finished, &db->mutex);
        more = db->undelivered.first != NULL;
        pthread_mutex_unlock(&db->mutex);
        pf_db_deliver(db);
    }
}

pf_status pf_db_run(pf_db *db, pf_write *write, pf_error *error) {
    pf_db_submit(db, write);
    pf_db_flush(db);
    if (write->error.status != PF_OK)
        *error = write->error;
    return write->error.status;
}

pf_status pf_db_borrow(pf_db *db, pf_sql **sql, pf_error *error) {
    pthread_mutex_lock(&db->mutex);
    *sql = db->idle_readers;
    if (*sql)
        db->idle_readers = (*sql)->next;
    pf_status status = *sql ? PF_OK : pf_db_file_connect(&db->file, sql, error);
    if (status == PF_OK)
        (*sql)->generation = db->generation;
    pthread_mutex_unlock(&db->mutex);
    PF_TRY(status);
    if (db->in_memory)
        pthread_rwlock_rdlock(&db->turn);
    pf_sql_run(*sql, "BEGIN");
    return PF_OK;
}

void pf_db_return(pf_db *db, pf_sql *sql) {
    pf_sql_end(sql, true, NULL);
    if (db->in_memory)
        pthread_rwlock_unlock(&db->turn);
    pthread_mutex_lock(&db->mutex);
    if (sql->generation == db->generation) {
        sql->next = db->idle_readers;
        db->idle_readers = sql;
    } else {
        pf_sql_close(sql);
    }
    pthread_mutex_unlock(&db->mutex);
}

uint64_t pf_db_draw_seed(pf_db *db, uint64_t random) {
    return pf_seed_place(&db->seed_key, db->seeds_drawn++, random);
}

bool pf_db_is_astray(pf_db *db) {
    return db->astray;
}

bool pf_db_client_is_full(pf_db *db, const char *client) {
    if (!client || !db->desc.max_client_bytes)
        return false;
    pthread_mutex_lock(&db->mutex);
    bool full = pf_usage_is_listed(&db->full_clients, client);
    pthread_mutex_unlock(&db->mutex);
    return full;
}
