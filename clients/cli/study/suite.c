// `playfield suite`: lists the standard suites, or evaluates agents on one.
#include <stdio.h>

#include "ai/suite/suite.h"
#include "clients/cli/settings.h"
#include "clients/cli/study/agent.h"
#include "clients/cli/study/study.h"
#include "sim/core/registry.h"
#include "sim/core/text_file.h"

static const pf_flag flags[] = {
    {"policy", "[NAME[/TASK]=]SPEC", "a run of the agent NAME; may be repeated", .repeats = true},
    {"result", "FILE", "also compare the agents of an earlier --json; may be repeated",
     .repeats = true},
    {"task", "TASK", "play only this task; may be repeated", .repeats = true},
    {"episodes", "N", "play so many of each task, in place of its own number"},
    {"threads", "N", "default: one for each usable processor; results do not depend on it"},
    {0},
};

static pf_status list_suites(const pf_args *args, pf_error *error) {
    pf_format format;
    PF_TRY(pf_format_read(args, &format, error));
    if (pf_args_has(args, "policy") || pf_args_has(args, "result"))
        return PF_FAIL(error, PF_INVALID, NULL, "name a suite, as in: playfield suite %s",
                       pf_suite_at(0)->name);
    pf_buffer text = {0};
    pf_json json = {.out = &text};
    pf_table table = PF_TABLE("suite", "tasks", "summary");
    pf_json_object(&json, NULL);
    pf_json_array(&json, "suites");
    const pf_suite *suite = NULL;
    for (size_t i = 0; (suite = pf_suite_at(i)); i++) {
        pf_table_text(&table, "%s", suite->name);
        pf_table_number(&table, "%zu", suite->task_count);
        pf_table_text(&table, "%s", suite->summary);
        pf_json_string(&json, NULL, suite->name);
    }
    pf_json_array_end(&json);
    pf_json_object_end(&json);
    pf_buffer_free(format == PF_FORMAT_JSON ? &table.contents : &text);
    return format == PF_FORMAT_JSON ? pf_print_line(&text, error)
                                    : pf_table_print(&table, format, error);
}

// Appends the policy that a spec stands for in a task, with its file loaded.
static pf_status spell_for(const pf_task_protocol *task, const char *spec, pf_buffer *out,
                           pf_error *error) {
    static const char place[] = "{task}";
    spec = strcmp(spec, "trivial") == 0    ? task->trivial.policy
           : strcmp(spec, "built-in") == 0 ? task->built_in.policy
                                           : spec;
    const pf_game *game = NULL;
    PF_TRY(pf_registry_find(task->game, 1, &game, error));
    pf_buffer filled = {0};
    for (const char *at; (at = strstr(spec, place)); spec = at + strlen(place))
        pf_buffer_printf(&filled, "%.*s%s", (int)(at - spec), spec, task->name);
    pf_buffer_puts(&filled, spec);
    pf_status status = pf_settings_policy(game, pf_buffer_text(&filled), out, error);
    pf_buffer_free(&filled);
    return status;
}

static pf_status add_policy(pf_evaluation *evaluation, const char *given, pf_error *error) {
    size_t stop = strcspn(given, ":=");
    bool named = given[stop] == '=';
    char name[4 * PF_NAME_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)(named ? stop : strlen(given)), given);
    unsigned tasks = evaluation->tasks;
    char *slash = named ? strrchr(name, '/') : NULL;
    if (slash) {
        size_t only = 0;
        PF_TRY(pf_suite_find_task(evaluation->suite, slash + 1, &only, error));
        *slash = '\0';
        tasks &= 1U << only;
    }
    pf_status status = PF_OK;
    for (; tasks && status == PF_OK; tasks &= tasks - 1) {
        size_t task = (size_t)__builtin_ctz(tasks);
        pf_buffer spec = {0};
        pf_suite_run *run = NULL;
        status = spell_for(evaluation->suite->tasks[task].protocol,
                           named ? given + stop + 1 : given, &spec, error);
        if (status == PF_OK)
            status = pf_evaluation_add(evaluation, name, task, pf_buffer_text(&spec), &run, error);
        pf_buffer_free(&spec);
    }
    return status;
}

static pf_status add_result(pf_evaluation *evaluation, const char *path, pf_error *error) {
    enum { MAX_RESULT_BYTES = 256 << 20 };
    pf_buffer text = {0};
    pf_arena arena = {0};
    const cJSON *result = NULL;
    pf_status status = pf_text_file_read(path, MAX_RESULT_BYTES, &text, error);
    pf_span span = {pf_buffer_text(&text), text.size};
    if (status == PF_OK && (pf_scan(span, MAX_RESULT_BYTES, error) != PF_OK ||
                            pf_parse_checked(span, &arena, &result, error) != PF_OK ||
                            pf_evaluation_read(evaluation, result, error) != PF_OK))
        status = pf_file_blame(path, error);
    pf_arena_free(&arena);
    pf_buffer_free(&text);
    return status;
}

static pf_status read_flags(const pf_args *args, pf_evaluation *evaluation, pf_error *error) {
    uint64_t episodes = 0;
    PF_TRY(pf_suite_find(args->words[0], &evaluation->suite, error));
    PF_TRY(pf_args_number(args, "episodes", 1, PF_MAX_TASK_EPISODES, &episodes, error));
    evaluation->episodes = (uint32_t)episodes;
    evaluation->tasks = pf_args_has(args, "task") ? 0 : (1U << evaluation->suite->task_count) - 1;
    for (size_t i = 0, task = 0; pf_args_at(args, "task", i); i++) {
        PF_TRY(pf_suite_find_task(evaluation->suite, pf_args_at(args, "task", i), &task, error));
        evaluation->tasks |= 1U << task;
    }
    if (pf_args_has(args, "agent-observe"))
        return PF_FAIL(error, PF_INVALID, "agent-observe", "each task fixes what its agent sees");
    for (size_t i = 0; i < args->flag_count; i++) {
        if (strcmp(args->flags[i].name, "policy") == 0)
            PF_TRY(add_policy(evaluation, args->flags[i].value, error));
        if (strcmp(args->flags[i].name, "result") == 0)
            PF_TRY(add_result(evaluation, args->flags[i].value, error));
    }
    return PF_OK;
}

static void write_command(const pf_args *args, pf_json *json) {
    pf_buffer command = {0};
    pf_buffer_printf(&command, "playfield suite %s", args->words[0]);
    for (const pf_flag *flag = flags; strcmp(flag->name, "threads") != 0; flag++) {
        for (size_t i = 0; pf_args_at(args, flag->name, i); i++) {
            pf_buffer_printf(&command, " --%s", flag->name);
            pf_study_print_word(pf_args_at(args, flag->name, i), &command);
        }
    }
    pf_json_string(json, "command", pf_buffer_text(&command));
    pf_buffer_free(&command);
}

static pf_status evaluate(const pf_args *args, pf_evaluation *evaluation, pf_buffer *result,
                          pf_error *error) {
    uint64_t threads = 0;
    pf_socket_agent room;
    pf_agent *agent = NULL;
    PF_TRY(pf_cli_study_check_output(args, error));
    PF_TRY(pf_args_number(args, "threads", 1, PF_MAX_THREADS, &threads, error));
    PF_TRY(read_flags(args, evaluation, error));
    PF_TRY(pf_socket_agent_open(args, &room, &agent, error));
    pf_progress progress = pf_progress_start("suite");
    pf_runner runner = pf_cli_study_runner((int)threads, &progress);
    pf_status status = pf_evaluation_play(evaluation, agent, &runner, error);
    pf_progress_end(&progress);
    PF_TRY(status);
    pf_json json = {.out = result};
    pf_json_object(&json, NULL);
    pf_evaluation_write(evaluation, &json);
    write_command(args, &json);
    pf_json_object_end(&json);
    return result->failed ? PF_FAIL_MEMORY(error) : pf_cli_study_output(args, result, error);
}

static pf_status run(const pf_args *args, pf_error *error) {
    if (!args->word_count)
        return list_suites(args, error);
    pf_evaluation evaluation = {0};
    pf_buffer result = {0};
    pf_status status = evaluate(args, &evaluation, &result, error);
    pf_buffer_free(&result);
    pf_arena_free(&evaluation.arena);
    return status;
}

const pf_command pf_command_suite = {
    .name = "suite",
    .usage = "[SUITE]",
    .summary = "Evaluate agents on a standard set of tasks, and compare them",
    .details =
        "Without SUITE, this lists the suites; without agents, it gives the suite's tasks.\n"
        "In a SPEC, {task} stands for each task's name, and `trivial` and `built-in` for the\n"
        "policies that score 0 and 1. Give one NAME again for each further run of training.",
    .example =
        "playfield suite vector-1 --policy trivial --policy 'ppo=net:file=nets/{task}.safetensors'",
    .max_words = 1,
    .flags = {flags, pf_format_flags, pf_report_flags, pf_agent_flags},
    .run = run,
};
