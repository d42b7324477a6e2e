// The playfield program: finds the command, shows help, and turns a status into an exit code.
#include <errno.h>
#include <stdio.h>

#include "clients/cli/author/headers.h"
#include "clients/cli/command_entries.h"
#include "clients/cli/records/asset.h"
#include "clients/cli/table.h"
#include "sim/core/plugin.h"
#include "sim/core/text.h"
#include "sim/simd/level.h"

#define DECLARE(name) extern const pf_command pf_command_##name;
PF_ENTRIES(DECLARE)

#define LIST(name) &pf_command_##name,
static const pf_command *const commands[] = {PF_ENTRIES(LIST)};

enum { EXIT_DONE, EXIT_FAILED, EXIT_BAD_INPUT };
enum { HELP_COLUMN = 28 };

static void print_overview(FILE *out) {
    fprintf(out, "Playfield " PF_VERSION ": deterministic games for agents and researchers.\n\n"
                 "usage: playfield COMMAND [ARGUMENT]...\n\n");
    for (size_t i = 0; i < PF_COUNT(commands); i++)
        fprintf(out, "  %-9s %s\n", commands[i]->name, commands[i]->summary);
    fprintf(out, "\n'playfield COMMAND --help' gives a command's flags and an example.\n"
                 "'playfield --include-dir' gives the folder of the C headers.\n");
}

static void print_help(const pf_command *command) {
    const char *usage = command->usage ? command->usage : "";
    printf("usage: playfield %s %s%s[FLAG]...\n\n%s\n\n", command->name, usage, *usage ? " " : "",
           command->summary);
    if (command->details)
        printf("%s\n\n", command->details);
    const pf_flag *flag = NULL;
    for (size_t i = 0; (flag = pf_command_flag(command, i)); i++) {
        int used = printf("  ");
        if (flag->letter)
            used += printf("-%c, ", flag->letter);
        used += printf("--%s %s", flag->name, flag->value ? flag->value : "");
        printf("%*s%s\n", (int)pf_max(HELP_COLUMN - used, 1), "", flag->help);
    }
    printf("\nexample:\n  %s\n", command->example);
}

static bool asks_for_help(const char *argument) {
    return strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0;
}

static pf_status find_command(const char *name, const pf_command **command, pf_error *error) {
    pf_guess guess = {.given = name};
    for (size_t i = 0; i < PF_COUNT(commands); i++) {
        *command = commands[i];
        if (strcmp((*command)->name, name) == 0)
            return PF_OK;
        pf_guess_offer(&guess, (*command)->name);
    }
    return pf_guess_fail(&guess, "command", NULL, error);
}

static pf_status run(int count, char **arguments, pf_error *error) {
    bool help = asks_for_help(arguments[0]) || strcmp(arguments[0], "help") == 0;
    if (strcmp(arguments[0], "--version") == 0) {
        puts("playfield " PF_VERSION);
        return PF_OK;
    }
    if (strcmp(arguments[0], "--include-dir") == 0)
        return pf_headers_print_folder(error);
    if (help && count == 1) {
        print_overview(stdout);
        return PF_OK;
    }
    const pf_command *command = NULL;
    PF_TRY(find_command(arguments[help ? 1 : 0], &command, error));
    for (int i = 1; i < count; i++)
        help = help || asks_for_help(arguments[i]);
    if (help) {
        print_help(command);
        return PF_OK;
    }
    PF_TRY(pf_simd_check(error));
    static pf_args args;
    PF_TRY(pf_args_parse(&args, command, count - 1, arguments + 1, error));
    PF_TRY(pf_plugin_load_environment(error));
    for (size_t i = 0; pf_args_at(&args, "plugin", i); i++)
        PF_TRY(pf_plugin_load(pf_args_at(&args, "plugin", i), error));
    pf_cli_find_assets(&args);
    return command->run(&args, error);
}

int main(int argc, char **argv) {
    if (argc < 2) {
        print_overview(stderr);
        return EXIT_BAD_INPUT;
    }
    pf_error error = {0};
    pf_status status = run(argc - 1, argv + 1, &error);
    if ((fflush(stdout) != 0 || ferror(stdout)) && status == PF_OK)
        status = PF_FAIL(&error, PF_IO, NULL, "cannot write the output: %s", strerror(errno));
    if (status == PF_OK)
        return EXIT_DONE;
    if (error.message[0])
        fprintf(stderr, "playfield: %s\n", error.message);
    if (status == PF_DENIED && strstr(error.message, "token"))
        fputs("playfield: commands take their token from PLAYFIELD_TOKEN\n", stderr);
    return status == PF_INVALID || status == PF_NOT_FOUND ? EXIT_BAD_INPUT : EXIT_FAILED;
}
