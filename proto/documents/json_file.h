// Reads JSON files that people edit: see text_file.h for the encodings.
#pragma once

#include <cJSON.h>

#include "sim/core/error.h"

// Parses a file strictly into `*root`, for the caller to cJSON_Delete. "-" is standard input.
// Errors begin with the path, and name the line.
pf_status pf_json_file_read(const char *path, cJSON **root, pf_error *error);
