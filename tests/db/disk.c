// Makes SQLite's writes in this process fail, as on a full disk.
#include "tests/db/disk.h"

#include <errno.h>
#include <pthread.h>
#include <sqlite3.h>
#include <stdatomic.h>
#include <unistd.h>

static _Atomic int64_t good_left, bad_left, failures;

static ssize_t write_or_fail(int file, const void *bytes, size_t size, off_t offset) {
    if (good_left-- > 0 || bad_left-- <= 0)
        return pwrite(file, bytes, size, offset);
    failures++;
    errno = ENOSPC;
    return -1;
}

static void install(void) {
    sqlite3_vfs *vfs = sqlite3_vfs_find(NULL);
    vfs->xSetSystemCall(vfs, "pwrite", (sqlite3_syscall_ptr)write_or_fail);
    vfs->xSetSystemCall(vfs, "pwrite64", (sqlite3_syscall_ptr)write_or_fail);
}

void disk_fail(int64_t good, int64_t bad) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, install);
    failures = 0;
    good_left = good;
    bad_left = bad;
}

int64_t disk_failures(void) {
    return failures;
}
