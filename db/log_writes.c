#include "db/log_writes.h"

#include <pthread.h>
#include <sqlite3.h>
#include <stdbool.h>
#include <string.h>

enum { GATHER_BYTES = 120 << 10 }; // SQLite's own VFS takes less than 128 KiB at once

// What follows the system VFS's part of an open log.
typedef struct {
    sqlite3_io_methods methods; // the file's
    const sqlite3_io_methods *system;
    char *bytes;
    sqlite3_int64 offset;
    int size;
} gathered;

static sqlite3_vfs *system_vfs, gathering_vfs;

static gathered *gathered_of(sqlite3_file *file) {
    return (gathered *)((char *)file + system_vfs->szOsFile);
}

static int flush(sqlite3_file *file) {
    gathered *log = gathered_of(file);
    int size = log->size;
    log->size = 0;
    return size ? log->system->xWrite(file, log->bytes, size, log->offset) : SQLITE_OK;
}

static int write_log(sqlite3_file *file, const void *bytes, int size, sqlite3_int64 offset) {
    gathered *log = gathered_of(file);
    bool follows = offset == log->offset + log->size && log->size + size <= GATHER_BYTES;
    int result = follows ? SQLITE_OK : flush(file);
    if (result != SQLITE_OK)
        return result;
    log->offset = offset - log->size;
    memcpy(log->bytes + log->size, bytes, (size_t)size); // at most a page, of at most 64 KiB
    log->size += size;
    return SQLITE_OK;
}

static int read_log(sqlite3_file *file, void *bytes, int size, sqlite3_int64 offset) {
    int result = flush(file);
    return result ? result : gathered_of(file)->system->xRead(file, bytes, size, offset);
}

static int sync_log(sqlite3_file *file, int flags) {
    int result = flush(file);
    return result ? result : gathered_of(file)->system->xSync(file, flags);
}

static int measure_log(sqlite3_file *file, sqlite3_int64 *size) {
    int result = flush(file);
    return result ? result : gathered_of(file)->system->xFileSize(file, size);
}

static int truncate_log(sqlite3_file *file, sqlite3_int64 size) {
    int result = flush(file);
    return result ? result : gathered_of(file)->system->xTruncate(file, size);
}

// What is still gathered was never committed.
static int close_log(sqlite3_file *file) {
    sqlite3_free(gathered_of(file)->bytes);
    return gathered_of(file)->system->xClose(file);
}

// Such padding is written after the sync, and may be read.
static bool pads_commits(sqlite3_file *file) {
    return !(file->pMethods->xDeviceCharacteristics(file) & SQLITE_IOCAP_POWERSAFE_OVERWRITE);
}

static int open_file(__attribute__((unused)) sqlite3_vfs *vfs, const char *name, sqlite3_file *file,
                     int flags, int *given_flags) {
    int result = system_vfs->xOpen(system_vfs, name, file, flags, given_flags);
    if (result != SQLITE_OK || !(flags & SQLITE_OPEN_WAL) || pads_commits(file))
        return result;
    char *bytes = sqlite3_malloc(GATHER_BYTES);
    if (!bytes)
        return SQLITE_OK;
    gathered *log = gathered_of(file);
    *log = (gathered){*file->pMethods, file->pMethods, bytes};
    log->methods.xWrite = write_log;
    log->methods.xRead = read_log;
    log->methods.xSync = sync_log;
    log->methods.xFileSize = measure_log;
    log->methods.xTruncate = truncate_log;
    log->methods.xClose = close_log;
    file->pMethods = &log->methods;
    return SQLITE_OK;
}

static void install(void) {
    system_vfs = sqlite3_vfs_find(NULL);
    gathering_vfs = *system_vfs;
    gathering_vfs.zName = "playfield";
    gathering_vfs.szOsFile += (int)sizeof(gathered);
    gathering_vfs.xOpen = open_file;
    sqlite3_vfs_register(&gathering_vfs, 0);
}

const char *pf_log_writes_vfs(void) {
    static pthread_once_t installed = PTHREAD_ONCE_INIT;
    pthread_once(&installed, install);
    return gathering_vfs.zName;
}
