// One spec for each command drives parsing, checking and --help. A folder enters a command with
// `commands += 'name'` in its meson.build, which stands for `pf_command_name`.
#pragma once

#include "sim/core/error.h"

enum { PF_MAX_ARGUMENTS = 4096 };

typedef struct {
    const char *name;  // without the dashes; a list of flags ends with a NULL name
    const char *value; // what --help calls its value, or NULL for a switch
    const char *help;
    char letter; // a short form, or 0
    bool repeats;
} pf_flag;

// A checked command line.
typedef struct {
    const char *words[PF_MAX_ARGUMENTS]; // what is not a flag
    size_t word_count;
    struct {
        const char *name, *value;
    } flags[PF_MAX_ARGUMENTS];
    size_t flag_count;
} pf_args;

typedef struct {
    const char *name;
    const char *usage; // its words, as in "GAME"
    const char *summary;
    const char *details; // optional paragraphs for --help
    const char *example;
    size_t min_words, max_words;
    const pf_flag *flags[10]; // lists of flags, so that commands can share some
    // The program prints the error. PF_INVALID and PF_NOT_FOUND exit with 2, other failures with 1.
    pf_status (*run)(const pf_args *args, pf_error *error);
} pf_command;

// Flag `index` of a command, counting through all its lists; NULL past the last.
const pf_flag *pf_command_flag(const pf_command *command, size_t index);

// Checks the arguments that follow the command's name. A value may follow its flag or an `=`.
pf_status pf_args_parse(pf_args *args, const pf_command *command, int count, char **arguments,
                        pf_error *error);

// The value of a flag's use number `index`, from 0; "" for a switch; NULL if there is none.
const char *pf_args_at(const pf_args *args, const char *name, size_t index);

// A flag's value, or `otherwise`.
const char *pf_args_text(const pf_args *args, const char *name, const char *otherwise);

// Whether a flag was given.
bool pf_args_has(const pf_args *args, const char *name);

// Reads a whole number in min..max. `*value` stays as it is if the flag is absent.
pf_status pf_args_number(const pf_args *args, const char *name, uint64_t min, uint64_t max,
                         uint64_t *value, pf_error *error);
