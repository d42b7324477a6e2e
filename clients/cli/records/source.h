// Where a command finds replays and scores: in a database file, or at a daemon.
#pragma once

#include "clients/cli/remote/remote.h"
#include "db/queries/queries.h"
#include "sim/core/replay.h"

// --db FILE, as an entry in a list of flags.
#define PF_DB_FLAG                                                                                 \
    { "db", "FILE", "the database (default: playfield.db)" }

// One question and its answer. Start with pf_inquiry_start, and write the parameters to `params`.
typedef struct {
    pf_json params;
    const cJSON *result;
    pf_buffer params_text, result_text;
    pf_arena arena;
} pf_inquiry;

// The file that --db names, or the one that `serve` uses by default.
const char *pf_source_db(const pf_args *args);

// Opens the parameters' object.
void pf_inquiry_start(pf_inquiry *inquiry);

// Passes a flag on as a parameter, if it was given.
void pf_inquiry_pass_text(pf_inquiry *inquiry, const pf_args *args, const char *flag,
                          const char *parameter);
pf_status pf_inquiry_pass_number(pf_inquiry *inquiry, const pf_args *args, const char *flag,
                                 const char *parameter, pf_error *error);

// Passes on a file's document as the parameter `replay`.
pf_status pf_inquiry_pass_replay(pf_inquiry *inquiry, const char *path, pf_error *error);

// Asks the daemon at --connect for `method`, or else answers with `query` from --db.
pf_status pf_inquiry_ask(pf_inquiry *inquiry, const pf_args *args, const char *method,
                         pf_query *query, pf_error *error);

// The same, where `query` needs no connection.
pf_status pf_inquiry_ask_without_db(pf_inquiry *inquiry, const pf_args *args, const char *method,
                                    pf_query *query, pf_error *error);

// Parses a `result_text` that the caller has written.
pf_status pf_inquiry_read_result(pf_inquiry *inquiry, pf_error *error);

// Prints the result as JSON.
pf_status pf_inquiry_print(pf_inquiry *inquiry, pf_error *error);

// Releases the question and the answer.
void pf_inquiry_free(pf_inquiry *inquiry);

// Runs a command that makes one inquiry, which is started and freed for it.
pf_status pf_inquiry_run(const pf_args *args,
                         pf_status (*show)(const pf_args *args, pf_inquiry *inquiry,
                                           pf_error *error),
                         pf_error *error);
