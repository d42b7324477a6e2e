// Saves what a command has made.
#pragma once

#include "sim/core/error.h"

// Says whether a file could be written, without touching it.
pf_status pf_file_check_writable(const char *path, pf_error *error);

// Writes a whole file; "-" is standard output.
pf_status pf_file_write(const char *path, const void *bytes, size_t size, pf_error *error);
