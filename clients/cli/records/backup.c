// `playfield backup`: a copy of the database, made while it is being served or not.
#include <inttypes.h>
#include <stdio.h>

#include "clients/cli/records/source.h"
#include "clients/cli/table.h"
#include "db/upkeep.h"

static const pf_flag flags[] = {
    PF_DB_FLAG,
    {"json", NULL, "print JSON, for programs"},
    {0},
};

static pf_status run(const pf_args *args, pf_error *error) {
    pf_holdings copied;
    PF_TRY(pf_db_backup(pf_source_db(args), args->words[0], &copied, error));
    pf_buffer line = {0};
    if (pf_args_has(args, "json")) {
        pf_json json = {.out = &line};
        pf_json_object(&json, NULL);
        pf_json_int(&json, "replays", copied.replays);
        pf_json_int(&json, "scores", copied.scores);
        pf_json_int(&json, "jobs", copied.jobs);
        pf_json_int(&json, "bytes", copied.bytes);
        pf_json_object_end(&json);
    } else {
        pf_buffer_printf(&line,
                         "Backed up: replays %" PRId64 ", scores %" PRId64 ", jobs %" PRId64
                         ", bytes %" PRId64 ".",
                         copied.replays, copied.scores, copied.jobs, copied.bytes);
    }
    return pf_print_line(&line, error);
}

const pf_command pf_command_backup = {
    .name = "backup",
    .usage = "OUT.db",
    .summary = "Copy the database, even while a daemon is serving it",
    .details = "The copy is one file that holds one moment. It never replaces an existing file.\n"
               "To restore, serve the copy with --db.",
    .example = "playfield backup --db playfield.db monday.db",
    .min_words = 1,
    .max_words = 1,
    .flags = {flags},
    .run = run,
};
