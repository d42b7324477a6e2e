// What `odds`, `solve`, `arena` and `merge` share. A command line becomes a JSON request, which is
// run here or on a daemon; either way its JSON result is what gets printed.
#pragma once

#include <signal.h>

#include "ai/study/study.h"
#include "clients/cli/progress.h"
#include "clients/cli/table.h"

// Runs the kind of study that a command line asks for, and prints the result.
pf_status pf_cli_study_command(const pf_args *args, const char *kind, pf_error *error);

// Appends the request that the flags stand for.
pf_status pf_cli_study_request(const pf_args *args, const char *kind, pf_buffer *request,
                               pf_error *error);

// Whether the flags ask for what only a detailed result has.
bool pf_cli_study_wants_detail(const pf_args *args);

// Runs a request as a job on the daemon of --connect, and appends its result. Setting `*stop`
// cancels the job; there may then be a partial result.
pf_status pf_cli_study_job(const pf_args *args, const char *request,
                           const volatile sig_atomic_t *stop, pf_buffer *result, pf_error *error);

// A runner that shows its progress, and stops at Ctrl-C or when nobody is left to read the result.
// With `threads` 0 it has one for each processor.
pf_runner pf_cli_study_runner(int threads, pf_progress *progress);

// --report and --report-csv.
extern const pf_flag pf_report_flags[];

// Checks the output flags, so that a long run does not fail at its end.
pf_status pf_cli_study_check_output(const pf_args *args, pf_error *error);

// Prints a result, and writes its --report.
pf_status pf_cli_study_output(const pf_args *args, const pf_buffer *result, pf_error *error);
