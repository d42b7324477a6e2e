// Finds this program, and the C headers that came with it.
#pragma once

#include <limits.h>

#include "sim/core/error.h"

// The absolute path of the running program.
pf_status pf_program_path(char path[PATH_MAX], pf_error *error);

// Prints the folder that holds playfield.h.
pf_status pf_headers_print_folder(pf_error *error);
