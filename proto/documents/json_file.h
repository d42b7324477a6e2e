// Reads JSON files that people edit: see text_file.h for the encodings.
#pragma once

#include "proto/parse.h"

// Parses a file strictly into an arena, for the caller to pf_arena_free whatever the status. "-" is
// standard input. Errors begin with the path, and name the line.
pf_status pf_json_file_read(const char *path, pf_arena *arena, const cJSON **root, pf_error *error);
