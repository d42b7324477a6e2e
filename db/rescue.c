// Notices that a database has been deleted, moved or replaced while it is open, and saves it.
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "db/calendar.h"
#include "db/file.h"
#include "db/sql.h"

static bool is_file(const char *path, const struct stat *wanted) {
    struct stat found;
    return stat(path, &found) == 0 && found.st_ino == wanted->st_ino &&
           found.st_dev == wanted->st_dev;
}

static const char *real_name(const pf_db_file *file) {
    return sqlite3_db_filename(file->writer->handle, "main");
}

bool pf_db_file_is_in_place(const pf_db_file *file) {
    return file->lock < 0 ||
           (is_file(real_name(file), &file->main) &&
            (!file->log.st_ino || is_file(sqlite3_filename_wal(real_name(file)), &file->log)));
}

// SQLite would fold this log into whichever file has the name next, and so damage it.
static void remove_log(const pf_db_file *file) {
    const char *log = sqlite3_filename_wal(real_name(file));
    char *index = NULL;
    if ((is_file(log, &file->log) || access(log, F_OK) != 0) &&
        asprintf(&index, "%s-shm", real_name(file)) >= 0) {
        unlink(log);
        unlink(index);
        free(index);
    }
    sqlite3_db_config(file->writer->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
}

static pf_status copy(pf_db_file *file, const char *name, pf_error *error) {
    int descriptor =
        open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, file->main.st_mode & ACCESSPERMS);
    if (descriptor < 0)
        return PF_FAIL(error, PF_IO, NULL, "cannot write %s: %s", name, strerror(errno));
    SQL_RUN(file->writer, "VACUUM INTO ?", SQL_TEXT(name));
    pf_status status = pf_sql_end(file->writer, false, error);
    if (status == PF_OK && fsync(descriptor) != 0)
        status = PF_FAIL(error, PF_IO, NULL, "cannot write %s: %s", name, strerror(errno));
    close(descriptor);
    if (status != PF_OK)
        unlink(name);
    return status;
}

pf_status pf_db_file_rescue(pf_db_file *file, pf_db_file *rescued, pf_error *error) {
    const char *real = real_name(file);
    char *name = NULL;
    if (asprintf(&name, "%s.rescued-%" PRId64, real, pf_time_now_ms() / 1000) < 0)
        return PF_FAIL_MEMORY(error);
    pf_status status = copy(file, name, error);
    if (status == PF_OK) {
        remove_log(file);
        bool vacant = is_file(real, &file->main) || (access(real, F_OK) != 0 && errno == ENOENT);
        status = pf_db_file_open(rescued, vacant && rename(name, real) == 0 ? real : name, error);
    }
    free(name);
    return status;
}
