// A scratch folder for a suite's command lines: pass both functions to cmocka_run_group_tests.
#pragma once

#include "tests/records/shell.h"

static test_daemon scratch;

// Runs a line in that folder, and checks its exit status.
#define SHELL(status, ...) shell_in(scratch.folder, status, __VA_ARGS__)

static inline int make_folder(void **fixture) {
    (void)fixture;
    return launch_prepare(&scratch, &test_error) != PF_OK;
}

static inline int remove_folder(void **fixture) {
    (void)fixture;
    launch_remove(&scratch);
    return 0;
}

// The digest that a command prints with --json.
static inline test_word digest_of(const char *command) {
    SHELL(0, "%s --json", command);
    return word_at(shell_json(), "digest");
}

// The number at a path in what the last command printed.
static inline double number_at(const char *path) {
    return cJSON_GetNumberValue(json_at(shell_json(), path));
}
