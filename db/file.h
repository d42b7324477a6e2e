// Opens a database file, once it proves to be ours, whole, and free to write. Within db/ only.
#pragma once

#include <sys/stat.h>

#include "db/db.h"

// A database that this process alone writes.
typedef struct {
    char *name; // as SQLite knows it
    int flags;  // with which to connect to it
    int lock;   // a descriptor that holds the writer's lock, or -1
    pf_sql *writer;
    struct stat main, log; // which files they are; zeros in memory
} pf_db_file;

// Locks, checks and migrates a file, or creates it. Errors begin with the path.
pf_status pf_db_file_open(pf_db_file *file, const char *path, pf_error *error);

// Sets the size at which the log is folded into the file.
pf_status pf_db_file_limit_log(pf_db_file *file, int64_t bytes, pf_error *error);

// Opens a further connection, which can only read.
pf_status pf_db_file_connect(const pf_db_file *file, pf_sql **sql, pf_error *error);

// Closes the writer, after all other connections, and unlocks the file.
void pf_db_file_close(pf_db_file *file);

// rescue.c

// Whether the file and its log still have their names, and so will be found again.
bool pf_db_file_is_in_place(const pf_db_file *file);

// Copies all of a file that is not in place, and opens the copy as `rescued`. It has the old name,
// unless another file has taken that.
pf_status pf_db_file_rescue(pf_db_file *file, pf_db_file *rescued, pf_error *error);
