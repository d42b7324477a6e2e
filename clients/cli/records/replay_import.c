// `playfield replay import`: through a daemon, or as the database's one writer.
#include "clients/cli/records/actions.h"
#include "clients/cli/records/rows.h"
#include "db/entry.h"
#include "proto/documents/replay.h"

static pf_status store(const char *path, pf_entry *entry, pf_error *error) {
    pf_db *db;
    PF_TRY(pf_db_open(&db, &(pf_db_desc){.path = path}, error));
    pf_status status = pf_db_run(db, &entry->write, error);
    pf_db_close(db);
    return status;
}

// The replay is played through first, so that a false one does not even create the database.
static pf_status import_here(const pf_args *args, pf_inquiry *inquiry, pf_error *error) {
    uint64_t seat = 0;
    PF_TRY(pf_args_number(args, "seat", 0, PF_MAX_SEATS - 1, &seat, error));
    pf_replay replay;
    PF_TRY(pf_replay_file_read(args->words[1], &replay, error));
    pf_entry entry;
    PF_TRY(pf_entry_import(&entry, &replay, (int)seat, pf_args_text(args, "player", NULL), NULL,
                           error));
    pf_status status = store(pf_source_db(args), &entry, error);
    pf_entry_free(&entry);
    PF_TRY(status);
    pf_json result = {.out = &inquiry->result_text};
    pf_json_object(&result, NULL);
    pf_json_int(&result, "id", entry.stored.replay);
    pf_stored_write_entry(&entry.stored, &result);
    pf_json_object_end(&result);
    return pf_inquiry_read_result(inquiry, error);
}

static pf_status import_at_daemon(const pf_args *args, pf_inquiry *inquiry, pf_error *error) {
    PF_TRY(pf_inquiry_pass_replay(inquiry, args->words[1], error));
    pf_inquiry_pass_text(inquiry, args, "player", "player");
    PF_TRY(pf_inquiry_pass_number(inquiry, args, "seat", "seat", error));
    return pf_inquiry_ask(inquiry, args, "replay.import", NULL, error);
}

pf_status pf_action_import(const pf_args *args, pf_format format, pf_inquiry *inquiry,
                           pf_error *error) {
    static const char *const fields[] = {"id", "entered", "board", "reason", NULL};
    PF_TRY(pf_args_has(args, "connect") ? import_at_daemon(args, inquiry, error)
                                        : import_here(args, inquiry, error));
    if (format == PF_FORMAT_JSON)
        return pf_inquiry_print(inquiry, error);
    return pf_rows_print_one(inquiry->result, fields, format, error);
}
