// Opens a database file, once it proves to be ours, whole, and free to write.
#include "db/file.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "db/log_writes.h"
#include "db/schema.h"
#include "db/sql.h"

// The parts of SQLite's file header that say whose file it is.
enum { HEADER_BYTES = 100, USER_VERSION_AT = 60, APPLICATION_ID_AT = 68 };
static const char MAGIC[] = "SQLite format 3";

static const char WRITER_SETTINGS[] = "PRAGMA journal_mode = WAL;"
                                      "PRAGMA cache_size = -16384;"
                                      "PRAGMA temp_store = MEMORY";

static pf_status blame(const char *path, pf_status status, pf_error *error) {
    return status == PF_OK ? PF_OK : PF_FAIL(error, status, NULL, "%s: %s", path, error->message);
}

// A name that SQLite cannot take for a URI or for a database in memory.
static char *plain_name(const char *path, const char *suffix) {
    char *name;
    return asprintf(&name, "%s%s%s", path[0] == '/' ? "" : "./", path, suffix) < 0 ? NULL : name;
}

static bool has_companion(const char *path, const char *suffix) {
    char *real = realpath(path, NULL), *name = real ? plain_name(real, suffix) : NULL;
    bool found = name && access(name, F_OK) == 0;
    free(name);
    free(real);
    return found;
}

static int32_t big_endian(const uint8_t *bytes) {
    return (int32_t)((uint32_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3]);
}

// Judges a file by its header alone, as SQLite would change another's file in recovering it.
static pf_status check_header(int descriptor, pf_error *error) {
    struct stat facts;
    if (fstat(descriptor, &facts) != 0 || !S_ISREG(facts.st_mode))
        return PF_FAIL(error, PF_IO, NULL, "not a Playfield database, nor a regular file");
    uint8_t header[HEADER_BYTES] = {0};
    ssize_t size = pread(descriptor, header, sizeof header, 0);
    if (size == 0)
        return PF_OK;
    if (size < 0)
        return PF_FAIL(error, PF_IO, NULL, "%s", strerror(errno));
    if (memcmp(header, MAGIC, sizeof MAGIC) != 0)
        return PF_FAIL(error, PF_IO, NULL,
                       "not a Playfield database: this is not an SQLite file, or it is damaged");
    if (size < HEADER_BYTES)
        return PF_FAIL(error, PF_IO, NULL, "the database is damaged: it is cut short");
    int32_t application_id = big_endian(header + APPLICATION_ID_AT);
    int32_t version = big_endian(header + USER_VERSION_AT);
    return pf_schema_check_marks(&pf_schema_current, application_id, version, error);
}

// Closing a connection folds the log into the file. Only a writer that has passed every check may
// do that to a log which was there before it.
static void keep_log(pf_sql *sql, bool keep) {
    sqlite3_db_config(sql->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, (int)keep, NULL);
}

static pf_status check_pages(pf_sql *sql, pf_error *error) {
    sqlite3_stmt *rows = pf_sql_query(sql, "PRAGMA quick_check(1)", NULL, 0);
    const char *verdict = pf_sql_next(sql, rows) ? pf_sql_text(rows, 0) : NULL;
    if (verdict && strcmp(verdict, "ok") != 0) {
        const char *last_line = strrchr(verdict, '\n');
        return PF_FAIL(error, PF_IO, NULL, "the database is damaged: %s",
                       last_line ? last_line + 1 : verdict);
    }
    return pf_sql_end(sql, false, error);
}

// The lock is on one byte far past SQLite's data and its own locks, since NFS and SMB make flock a
// lock on them all. It belongs to the descriptor, so SQLite's closing of another does not drop it.
// The first release took an flock, which is only tried, before SQLite has any lock.
static bool take_lock(int descriptor) {
    struct flock byte = {.l_type = F_WRLCK, .l_start = (off_t)1 << 60, .l_len = 1};
    if (flock(descriptor, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return false;
    flock(descriptor, LOCK_UN);
    return fcntl(descriptor, F_OFD_SETLK, &byte) == 0;
}

static pf_status lock_file(pf_db_file *file, const char *path, pf_error *error) {
    file->lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC | O_NONBLOCK, 0666);
    if (file->lock < 0)
        return PF_FAIL(error, PF_IO, NULL, "cannot open the database: %s", strerror(errno));
    if (take_lock(file->lock))
        return check_header(file->lock, error);
    if (errno != EWOULDBLOCK && errno != EACCES)
        return PF_FAIL(error, PF_IO, NULL, "cannot lock the database: %s", strerror(errno));
    return PF_FAIL(error, PF_REFUSED, NULL,
                   "the database is in use by another Playfield process; reach that daemon with "
                   "--connect HOST:PORT, or choose another --db");
}

static pf_status open_writer(pf_db_file *file, const char *path, pf_error *error) {
    if (strcmp(path, PF_DB_IN_MEMORY) == 0) {
        file->flags |= SQLITE_OPEN_URI | SQLITE_OPEN_CREATE;
        if (asprintf(&file->name, "file:/playfield-%p?vfs=memdb", (void *)file) < 0)
            file->name = NULL;
    } else {
        PF_TRY(lock_file(file, path, error));
        file->name = plain_name(path, "");
    }
    if (!file->name)
        return PF_FAIL_MEMORY(error);
    bool had_log = has_companion(path, "-wal");
    PF_TRY(pf_sql_open(&file->writer, file->name, file->flags, pf_log_writes_vfs(), error));
    keep_log(file->writer, had_log);
    int version;
    PF_TRY(pf_schema_check(&pf_schema_current, file->writer, &version, error));
    PF_TRY(check_pages(file->writer, error));
    pf_sql_script(file->writer, "PRAGMA synchronous = FULL");
    // A new file gets its marks before it gets a log, so that its header always has them.
    PF_TRY(pf_schema_migrate(&pf_schema_current, file->writer, version, error));
    keep_log(file->writer, false);
    pf_sql_script(file->writer, WRITER_SETTINGS);
    pf_sql_run(file->writer, "SELECT count(*) FROM sqlite_schema"); // which makes the log
    const char *real = sqlite3_db_filename(file->writer->handle, "main");
    if (file->lock >= 0 && fstat(file->lock, &file->main) == 0)
        stat(sqlite3_filename_wal(real), &file->log);
    return pf_sql_end(file->writer, false, error);
}

pf_status pf_db_file_open(pf_db_file *file, const char *path, pf_error *error) {
    *file = (pf_db_file){.flags = SQLITE_OPEN_READWRITE, .lock = -1};
    pf_status status = open_writer(file, path, error);
    if (status != PF_OK)
        pf_db_file_close(file);
    return blame(path, status, error);
}

pf_status pf_db_file_limit_log(pf_db_file *file, int64_t bytes, pf_error *error) {
    int64_t pages = bytes / pf_max(1, pf_sql_run(file->writer, "PRAGMA page_size"));
    char settings[128];
    snprintf(settings, sizeof settings,
             "PRAGMA wal_autocheckpoint = %" PRId64 "; PRAGMA journal_size_limit = %" PRId64, pages,
             2 * bytes);
    pf_sql_script(file->writer, settings);
    return pf_sql_end(file->writer, false, error);
}

pf_status pf_db_file_connect(const pf_db_file *file, pf_sql **sql, pf_error *error) {
    return pf_sql_open(sql, file->name, SQLITE_OPEN_READONLY | (file->flags & SQLITE_OPEN_URI),
                       NULL, error);
}

void pf_db_file_close(pf_db_file *file) {
    pf_sql_close(file->writer);
    if (file->lock >= 0)
        close(file->lock);
    free(file->name);
    *file = (pf_db_file){.lock = -1};
}

static pf_status check_existing(const char *path, pf_error *error) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0 && errno == ENOENT)
        return PF_FAIL(error, PF_NOT_FOUND, NULL,
                       "there is no such database; name one with --db, or a daemon with --connect");
    if (descriptor < 0)
        return PF_FAIL(error, PF_IO, NULL, "cannot open the database: %s", strerror(errno));
    pf_status status = check_header(descriptor, error);
    close(descriptor);
    return status;
}

static bool may_make_log(const char *path) {
    char *real = realpath(path, NULL);
    bool may = real && access(real, W_OK) == 0 && access(dirname(real), W_OK) == 0;
    free(real);
    return may;
}

// Reading makes a log if there is none, and only a connection that may write removes it again.
// Where no log can be made, the file is read as one that cannot change.
static pf_status connect_reader(pf_sql **sql, const char *path, pf_error *error) {
    bool had_log = has_companion(path, "-wal"), frozen = !had_log && !may_make_log(path);
    pf_buffer uri = {0};
    pf_buffer_puts(&uri, path[0] == '/' ? "file://" : "file:./");
    for (const char *next = path; *next; next++)
        pf_buffer_printf(&uri, *next == '/' ? "%c" : "%%%02X", (unsigned char)*next);
    pf_buffer_puts(&uri, frozen ? "?immutable=1" : "");
    const char *name = pf_buffer_text(&uri);
    int flags = had_log || frozen ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE;
    pf_status status = uri.failed ? PF_FAIL_MEMORY(error)
                                  : pf_sql_open(sql, name, flags | SQLITE_OPEN_URI, NULL, error);
    pf_buffer_free(&uri);
    return status;
}

static pf_status open_reader(pf_sql **sql, const char *path, pf_error *error) {
    PF_TRY(check_existing(path, error));
    PF_TRY(connect_reader(sql, path, error));
    pf_sql_script(*sql, "BEGIN");
    int version;
    PF_TRY(pf_schema_check(&pf_schema_current, *sql, &version, error));
    if (!version)
        return PF_FAIL(error, PF_IO, NULL,
                       "the database is empty; `playfield serve` will set it up");
    pf_schema_adapt(*sql, version);
    return pf_sql_status(*sql, error);
}

pf_status pf_db_open_reader(pf_sql **sql, const char *path, pf_error *error) {
    *sql = NULL;
    pf_status status = open_reader(sql, path, error);
    if (status != PF_OK) {
        pf_sql_close(*sql);
        *sql = NULL;
    }
    return blame(path, status, error);
}

void pf_db_close_reader(pf_sql *sql) {
    pf_sql_close(sql);
}
