// Saves what a command has made.
#pragma once

#include <stdio.h>

#include "sim/core/error.h"

// Says whether a file could be written, without changing it. A database never can.
pf_status pf_file_check_writable(const char *path, pf_error *error);

// Opens such a file, empty, for the caller to close; "-" is standard output.
pf_status pf_file_create(const char *path, FILE **file, pf_error *error);

// The same, writing all of it.
pf_status pf_file_write(const char *path, const void *bytes, size_t size, pf_error *error);
