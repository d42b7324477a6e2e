// `playfield call`: one request to a daemon.
#include "clients/cli/remote/remote.h"
#include "clients/cli/table.h"

// Checked here, so that a stray brace cannot reshape the request around it.
static pf_status check_params(const char *params, pf_error *error) {
    pf_span text = {params, strlen(params)};
    if (pf_scan(text, PF_MAX_JSON_VALUES, error) != PF_OK)
        return PF_FAIL(error, PF_INVALID, NULL, "the parameters: %s", error->message);
    if (pf_scan_trim(text).data[0] != '{')
        return PF_FAIL(error, PF_INVALID, NULL,
                       "the parameters must be a JSON object, such as '{\"game\": \"slots\"}'");
    return PF_OK;
}

static pf_status run(const pf_args *args, pf_error *error) {
    const char *params = args->word_count > 1 ? args->words[1] : NULL;
    if (params)
        PF_TRY(check_params(params, error));
    pf_remote remote;
    PF_TRY(pf_remote_connect(&remote, args, error));
    pf_status status = pf_remote_call(&remote, args->words[0], params, NULL, error);
    if (status == PF_OK) {
        pf_span result = pf_remote_result_text(&remote);
        pf_buffer line = {0};
        pf_buffer_add(&line, result.data, result.size);
        status = pf_print_line(&line, error);
    }
    pf_remote_close(&remote);
    return status;
}

const pf_command pf_command_call = {
    .name = "call",
    .usage = "METHOD [PARAMS_JSON]",
    .summary = "Send one request to a daemon, and print the result as JSON",
    .details = "Without --connect, it calls 127.0.0.1:6510. `playfield call rpc.discover` lists "
               "every method.",
    .example = "playfield call env.create '{\"game\": \"transfer\", \"seed\": 7}'",
    .min_words = 1,
    .max_words = 2,
    .flags = {pf_remote_flags},
    .run = run,
};
