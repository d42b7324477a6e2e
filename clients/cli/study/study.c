#include "clients/cli/study/study.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

#include "ai/study/episode_log.h"
#include "clients/cli/output_file.h"
#include "clients/cli/progress.h"
#include "clients/cli/study/agent.h"
#include "proto/documents/replay.h"
#include "sim/machine/machine.h"

static volatile sig_atomic_t interrupted;

static void note_interrupt(int signal) {
    (void)signal;
    interrupted = 1;
}

// The first Ctrl-C asks for the result so far; a second ends the program.
static void catch_interrupts(void) {
    struct sigaction action = {.sa_handler = note_interrupt, .sa_flags = SA_RESETHAND | SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

// Whether whoever was to read the result has gone, as a cluster's worker may.
static bool is_unheard(void) {
    struct pollfd output = {.fd = STDOUT_FILENO};
    return poll(&output, 1, 0) > 0 && output.revents & POLLERR;
}

static bool show_progress(void *context, double done) {
    pf_progress_show(context, done);
    return !interrupted && !is_unheard();
}

pf_runner pf_cli_study_runner(int threads, pf_progress *progress) {
    catch_interrupts();
    return (pf_runner){threads ? threads : pf_processors(), show_progress, progress};
}

static pf_status run_here(const pf_study *study, pf_agent *agent, const char *rows,
                          pf_buffer *result, pf_error *error) {
    pf_episode_log log = {0};
    if (rows)
        PF_TRY(pf_file_create(rows, &log.file, error));
    pf_progress progress = pf_progress_start(pf_study_name(study));
    pf_study_host host = {.runner = pf_cli_study_runner(study->threads, &progress),
                          .agent = agent,
                          .log = rows ? &log : NULL};
    pf_status status = pf_study_run(study, &host, result, error);
    pf_progress_end(&progress);
    pf_episode_log_free(&log);
    if (rows && fclose(log.file) != 0 && status == PF_OK)
        status = PF_FAIL(error, PF_IO, "rows", "cannot write %s: %s", rows, strerror(errno));
    return status;
}

static pf_status save_episode(const pf_args *args, const pf_study *study, pf_agent *agent,
                              pf_error *error) {
    static const char *const unused[] = {"report", "report-csv", "rows",  "histogram",
                                         "csv",    "precision",  "shard", "connect"};
    for (size_t i = 0; i < PF_COUNT(unused); i++)
        if (pf_args_has(args, unused[i]))
            return PF_FAIL(error, PF_INVALID, unused[i],
                           "--save-episode plays one episode here, so it takes no --%s", unused[i]);
    uint64_t index = 0;
    pf_replay replay;
    PF_TRY(pf_args_number(args, "save-episode", 0, INT64_MAX, &index, error));
    PF_TRY(pf_study_record(study, agent, index, &replay, error));
    pf_buffer text = {0};
    pf_status status = pf_replay_write(&replay, &(pf_json){.out = &text}, NULL, error);
    pf_buffer_putc(&text, '\n');
    if (status == PF_OK)
        status = text.failed ? PF_FAIL_MEMORY(error)
                             : pf_file_write(pf_args_text(args, "output", "-"), text.data,
                                             text.size, error);
    pf_buffer_free(&text);
    pf_replay_free(&replay);
    return status;
}

static pf_status run_request(const pf_args *args, pf_buffer *request, pf_buffer *result,
                             pf_error *error) {
    static pf_study study;
    pf_arena arena = {0};
    const cJSON *root = NULL;
    pf_status status = pf_parse(request->data, request->size, &arena, &root, error);
    if (status != PF_OK)
        status = PF_FAIL(error, PF_INVALID, NULL, "an argument is not UTF-8 text");
    if (status == PF_OK)
        status = pf_study_read(root, &study, error);
    pf_arena_free(&arena);
    if (status != PF_OK)
        return status == PF_LIMIT ? PF_INVALID : status;

    pf_socket_agent room;
    pf_agent *agent = NULL;
    PF_TRY(pf_socket_agent_open(args, &room, &agent, error));
    if (pf_args_has(args, "save-episode"))
        return save_episode(args, &study, agent, error);
    bool solves = strcmp(pf_study_name(&study), "solve") == 0;
    if (pf_args_has(args, "output") && !solves)
        return PF_FAIL(error, PF_INVALID, "output",
                       "--output goes with --save-episode; redirect other output with >");
    if (pf_args_has(args, "output") &&
        (study.sweep.game != &pf_game_machine || study.sweep.axis_count || study.shard.count))
        return PF_FAIL(error, PF_INVALID, "output",
                       "--output writes one design of the game machine, so it takes no other game, "
                       "sweep or shard");
    const char *rows = pf_args_text(args, "rows", NULL);
    if (rows && (pf_args_has(args, "connect") || strcmp(rows, "-") == 0))
        return PF_FAIL(error, PF_INVALID, "rows",
                       "--rows writes a file or a named pipe as episodes are played here, so it "
                       "takes no --connect, and not -");
    if (!pf_args_has(args, "connect"))
        return run_here(&study, agent, rows, result, error);
    catch_interrupts();
    return pf_cli_study_job(args, pf_buffer_text(request), &interrupted, result, error);
}

pf_status pf_cli_study_command(const pf_args *args, const char *kind, pf_error *error) {
    PF_TRY(pf_cli_study_check_output(args, error));
    pf_buffer request = {0};
    pf_buffer result = {0};
    pf_status status = pf_cli_study_request(args, kind, &request, error);
    if (status == PF_OK)
        status = run_request(args, &request, &result, error);
    if (result.size > 0 && pf_cli_study_output(args, &result, error) != PF_OK)
        status = error->status;
    pf_buffer_free(&request);
    pf_buffer_free(&result);
    return status;
}
