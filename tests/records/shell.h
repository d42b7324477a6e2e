// Runs a command line as a person would type it, with `playfield` on the path.
#pragma once

#include "tests/server/daemon.h"

// What a command line did. All of it is good until the next one runs.
typedef struct {
    int status;
    const char *out, *err;
} test_output;

// Runs a line in a folder, and checks its exit status.
test_output shell_in(const char *folder, int status, const char *format, ...) PF_PRINTF(3, 4);

// The last line's standard output, as JSON.
const cJSON *shell_json(void);
