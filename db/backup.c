// Copies a database while it is being written.
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "db/sql.h"
#include "db/upkeep.h"

static pf_status fail_to_write(const char *path, pf_error *error) {
    if (errno == EEXIST)
        return PF_FAIL(error, PF_INVALID, NULL, "%s already exists; a backup replaces nothing",
                       path);
    return PF_FAIL(error, PF_IO, NULL, "cannot write %s: %s", path, strerror(errno));
}

static pf_status count_holdings(const char *path, pf_holdings *holdings, pf_error *error) {
    pf_sql *sql;
    PF_TRY(pf_db_open_reader(&sql, path, error));
    holdings->replays = pf_sql_run(sql, "SELECT count(*) FROM replays");
    holdings->scores = pf_sql_run(sql, "SELECT sum(episodes) FROM score_tables");
    holdings->jobs = pf_sql_run(sql, "SELECT count(*) FROM jobs");
    holdings->bytes = pf_sql_run(sql, "PRAGMA page_count") * pf_sql_run(sql, "PRAGMA page_size");
    pf_status status = pf_sql_status(sql, error);
    pf_db_close_reader(sql);
    return status;
}

static pf_status copy_into(const char *path, const char *empty_file, pf_error *error) {
    pf_sql *sql;
    PF_TRY(pf_db_open_reader(&sql, path, error));
    pf_sql_end(sql, false, NULL);
    SQL_RUN(sql, "VACUUM INTO ?", SQL_TEXT(empty_file));
    pf_status status = pf_sql_status(sql, error);
    pf_db_close_reader(sql);
    if (status != PF_OK)
        return PF_FAIL(error, status, NULL, "cannot copy %s: %s", path, error->message);
    return PF_OK;
}

// Gives a file its name without replacing another, on file systems with and without hard links.
static bool publish(const char *draft, const char *path) {
    return renameat2(AT_FDCWD, draft, AT_FDCWD, path, RENAME_NOREPLACE) == 0 ||
           (errno != EEXIST && link(draft, path) == 0);
}

// Makes a new name last. `path` is spoilt.
static void sync_folder_of(char *path) {
    int folder = open(dirname(path), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

// Starts a process that removes the draft once this one has closed `*pipe_end`, or has ended in any
// way. It is in a session of its own, out of the reach of Ctrl-C.
static pid_t start_sweeper(const char *draft, int *pipe_end) {
    int ends[2];
    char *journal = NULL;
    if (asprintf(&journal, "%s-journal", draft) < 0)
        return -1;
    pid_t child = pipe2(ends, O_CLOEXEC) == 0 ? fork() : -1;
    if (child == 0) {
        setsid();
        close(ends[1]);
        while (read(ends[0], &(char){0}, 1) < 0 && errno == EINTR)
            continue;
        unlink(journal);
        _exit(unlink(draft) != 0);
    }
    free(journal);
    if (child > 0) {
        close(ends[0]);
        *pipe_end = ends[1];
    }
    return child;
}

pf_status pf_db_backup(const char *path, const char *copy_path, pf_holdings *copied,
                       pf_error *error) {
    struct stat facts;
    if (lstat(copy_path, &facts) == 0) {
        errno = EEXIST;
        return fail_to_write(copy_path, error);
    }
    char *draft;
    if (asprintf(&draft, "%s%s.part-XXXXXX", copy_path[0] == '/' ? "" : "./", copy_path) < 0)
        return PF_FAIL_MEMORY(error);
    int file = mkostemp(draft, O_CLOEXEC);
    int pipe_end = -1;
    pid_t sweeper = file < 0 ? -1 : start_sweeper(draft, &pipe_end);
    pf_status status = file < 0 ? fail_to_write(copy_path, error) : copy_into(path, draft, error);
    if (status == PF_OK)
        status = count_holdings(draft, copied, error);
    if (status == PF_OK && stat(path, &facts) == 0)
        fchmod(file, facts.st_mode & ACCESSPERMS);
    if (status == PF_OK && (fsync(file) != 0 || !publish(draft, copy_path)))
        status = fail_to_write(copy_path, error);
    if (sweeper > 0) {
        close(pipe_end);
        waitpid(sweeper, NULL, 0);
    }
    if (file >= 0) {
        close(file);
        unlink(draft);
        sync_folder_of(draft);
    }
    free(draft);
    return status;
}
