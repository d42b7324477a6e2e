// Reads a command line against a command's spec.
#include <inttypes.h>
#include <stdio.h>

#include "clients/cli/command.h"
#include "sim/core/text.h"

// Every command takes it.
static const pf_flag plugin_flag = {"plugin", "FILE",
                                    "load games and policies from a shared object; may be repeated",
                                    .repeats = true};

const pf_flag *pf_command_flag(const pf_command *command, size_t index) {
    for (size_t list = 0; list < PF_COUNT(command->flags); list++)
        for (const pf_flag *flag = command->flags[list]; flag && flag->name; flag++)
            if (index-- == 0)
                return flag;
    return index == 0 ? &plugin_flag : NULL;
}

// Finds the flag that "--name", "--name=value" or "-n" stands for.
static pf_status find_flag(const pf_command *command, const char *argument, const pf_flag **flag,
                           pf_error *error) {
    char given[PF_NAME_SIZE];
    snprintf(given, sizeof given, "%.*s", (int)strcspn(argument, "="), argument);
    pf_guess guess = {.given = given};
    for (size_t i = 0; (*flag = pf_command_flag(command, i)); i++) {
        char name[PF_NAME_SIZE];
        snprintf(name, sizeof name, "--%s", (*flag)->name);
        if (strcmp(given, name) == 0 || (given[1] && given[1] == (*flag)->letter && !given[2]))
            return PF_OK;
        pf_guess_offer(&guess, name);
    }
    return pf_guess_fail(&guess, "flag", NULL, error);
}

// Reads the flag at `*at`, and moves on to its value if that is the next argument.
static pf_status read_flag(pf_args *args, const pf_command *command, int count, char **arguments,
                           int *at, pf_error *error) {
    const pf_flag *flag = NULL;
    PF_TRY(find_flag(command, arguments[*at], &flag, error));
    const char *equals = strchr(arguments[*at], '=');
    const char *value = equals ? equals + 1 : "";
    if (!flag->value && equals)
        return PF_FAIL(error, PF_INVALID, NULL, "--%s takes no value", flag->name);
    if (flag->value && !equals) {
        if (*at + 1 == count || strncmp(arguments[*at + 1], "--", 2) == 0)
            return PF_FAIL(error, PF_INVALID, NULL, "--%s needs a value: %s", flag->name,
                           flag->value);
        value = arguments[++*at];
    }
    if (!flag->repeats && pf_args_has(args, flag->name))
        return PF_FAIL(error, PF_INVALID, NULL, "--%s is given twice", flag->name);
    args->flags[args->flag_count].name = flag->name;
    args->flags[args->flag_count++].value = value;
    return PF_OK;
}

pf_status pf_args_parse(pf_args *args, const pf_command *command, int count, char **arguments,
                        pf_error *error) {
    args->word_count = args->flag_count = 0;
    if (count > PF_MAX_ARGUMENTS)
        return PF_FAIL(error, PF_INVALID, NULL, "a command takes at most %d arguments",
                       PF_MAX_ARGUMENTS);
    bool only_words = false;
    for (int at = 0; at < count; at++) {
        const char *argument = arguments[at];
        if (only_words || argument[0] != '-' || !argument[1])
            args->words[args->word_count++] = argument;
        else if (strcmp(argument, "--") == 0)
            only_words = true;
        else
            PF_TRY(read_flag(args, command, count, arguments, &at, error));
    }
    if (args->word_count < command->min_words)
        return PF_FAIL(error, PF_INVALID, NULL, "usage: playfield %s %s (see --help)",
                       command->name, command->usage);
    if (args->word_count > command->max_words)
        return PF_FAIL(
            error, PF_INVALID, NULL, "unexpected '%s'; usage: playfield %s %s (see --help)",
            args->words[command->max_words], command->name, command->usage ? command->usage : "");
    return PF_OK;
}

const char *pf_args_at(const pf_args *args, const char *name, size_t index) {
    for (size_t i = 0; i < args->flag_count; i++)
        if (strcmp(args->flags[i].name, name) == 0 && index-- == 0)
            return args->flags[i].value;
    return NULL;
}

const char *pf_args_text(const pf_args *args, const char *name, const char *otherwise) {
    const char *value = pf_args_at(args, name, 0);
    return value ? value : otherwise;
}

bool pf_args_has(const pf_args *args, const char *name) {
    return pf_args_at(args, name, 0) != NULL;
}

pf_status pf_args_number(const pf_args *args, const char *name, uint64_t min, uint64_t max,
                         uint64_t *value, pf_error *error) {
    const char *text = pf_args_at(args, name, 0);
    uint64_t number = 0;
    if (!text)
        return PF_OK;
    if (!pf_text_to_u64(text, &number) || number < min || number > max)
        return PF_FAIL(error, PF_INVALID, name,
                       "--%s must be a whole number from %" PRIu64 " to %" PRIu64 ", not '%.64s'",
                       name, min, max, text);
    *value = number;
    return PF_OK;
}
