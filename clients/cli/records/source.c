// Where a command finds replays and scores: in a database file, or at a daemon.
#include "clients/cli/records/source.h"

#include "clients/cli/table.h"
#include "proto/documents/replay.h"

const char *pf_source_db(const pf_args *args) {
    return pf_args_text(args, "db", "playfield.db");
}

void pf_inquiry_start(pf_inquiry *inquiry) {
    *inquiry = (pf_inquiry){.params = {.out = &inquiry->params_text}};
    pf_json_object(&inquiry->params, NULL);
}

void pf_inquiry_pass_text(pf_inquiry *inquiry, const pf_args *args, const char *flag,
                          const char *parameter) {
    if (pf_args_has(args, flag))
        pf_json_string(&inquiry->params, parameter, pf_args_text(args, flag, NULL));
}

pf_status pf_inquiry_pass_number(pf_inquiry *inquiry, const pf_args *args, const char *flag,
                                 const char *parameter, pf_error *error) {
    uint64_t number = 0;
    PF_TRY(pf_args_number(args, flag, 0, PF_MAX_JSON_INT, &number, error));
    if (pf_args_has(args, flag))
        pf_json_int(&inquiry->params, parameter, (int64_t)number);
    return PF_OK;
}

pf_status pf_inquiry_pass_replay(pf_inquiry *inquiry, const char *path, pf_error *error) {
    pf_replay replay;
    PF_TRY(pf_replay_file_read(path, &replay, error));
    pf_status status = pf_replay_write(&replay, &inquiry->params, "replay", error);
    pf_replay_free(&replay);
    return status;
}

static pf_status ask_daemon(pf_inquiry *inquiry, const pf_args *args, const char *method,
                            pf_error *error) {
    if (pf_args_has(args, "db"))
        return PF_FAIL(error, PF_INVALID, NULL, "give --db or --connect, not both");
    pf_remote remote;
    PF_TRY(pf_remote_connect(&remote, args, error));
    pf_status status =
        pf_remote_call(&remote, method, pf_buffer_text(&inquiry->params_text), NULL, error);
    if (status == PF_OK) {
        pf_span text = pf_remote_result_text(&remote);
        pf_buffer_add(&inquiry->result_text, text.data, text.size);
    }
    pf_remote_close(&remote);
    return status;
}

static pf_status answer_here(pf_inquiry *inquiry, const cJSON *params, const char *db,
                             pf_query *query, pf_error *error) {
    pf_sql *sql = NULL;
    if (db)
        PF_TRY(pf_db_open_reader(&sql, db, error));
    pf_json result = {.out = &inquiry->result_text};
    pf_json_object(&result, NULL);
    pf_status status = query(sql, params, &result, error);
    pf_json_object_end(&result);
    pf_db_close_reader(sql);
    return status;
}

static pf_status parse(pf_inquiry *inquiry, const pf_buffer *text, const cJSON **root,
                       pf_error *error) {
    if (text->failed)
        return PF_FAIL_MEMORY(error);
    return pf_parse(text->data, text->size, &inquiry->arena, root, error);
}

pf_status pf_inquiry_read_result(pf_inquiry *inquiry, pf_error *error) {
    return parse(inquiry, &inquiry->result_text, &inquiry->result, error);
}

static pf_status ask(pf_inquiry *inquiry, const pf_args *args, const char *db, const char *method,
                     pf_query *query, pf_error *error) {
    pf_json_object_end(&inquiry->params);
    const cJSON *params;
    pf_status status = parse(inquiry, &inquiry->params_text, &params, error);
    if (status == PF_INVALID)
        return PF_FAIL(error, PF_INVALID, NULL, "the arguments must be text in UTF-8");
    PF_TRY(status);
    PF_TRY(pf_args_has(args, "connect") ? ask_daemon(inquiry, args, method, error)
                                        : answer_here(inquiry, params, db, query, error));
    return pf_inquiry_read_result(inquiry, error);
}

pf_status pf_inquiry_ask(pf_inquiry *inquiry, const pf_args *args, const char *method,
                         pf_query *query, pf_error *error) {
    return ask(inquiry, args, pf_source_db(args), method, query, error);
}

pf_status pf_inquiry_ask_without_db(pf_inquiry *inquiry, const pf_args *args, const char *method,
                                    pf_query *query, pf_error *error) {
    return ask(inquiry, args, NULL, method, query, error);
}

pf_status pf_inquiry_print(pf_inquiry *inquiry, pf_error *error) {
    return pf_print_line(&inquiry->result_text, error);
}

void pf_inquiry_free(pf_inquiry *inquiry) {
    pf_buffer_free(&inquiry->params_text);
    pf_buffer_free(&inquiry->result_text);
    pf_arena_free(&inquiry->arena);
}

pf_status pf_inquiry_run(const pf_args *args,
                         pf_status (*show)(const pf_args *args, pf_inquiry *inquiry,
                                           pf_error *error),
                         pf_error *error) {
    pf_inquiry inquiry;
    pf_inquiry_start(&inquiry);
    pf_status status = show(args, &inquiry, error);
    pf_inquiry_free(&inquiry);
    return status;
}
