// `playfield new`: writes a folder with a working plugin, from the files of templates/.
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "clients/cli/author/headers.h"
#include "clients/cli/command.h"
#include "clients/cli/output_file.h"
#include "proto/documents/embedded.h"
#include "sim/core/registry.h"
#include "sim/core/validate.h"

extern const pf_embedded_file pf_templates[];

// A word of the templates, and what takes its place. A list ends with `{0}`.
typedef struct {
    const char *word, *text;
} blank;

// The installed header and the type of each built-in game's view.
static const struct {
    const char *game, *header, *type;
} views[] = {
    {"transfer", "transfer", "pf_duel"},          {"ladder", "ladder", "pf_ladder_view"},
    {"slots", "slots", "pf_slots_view"},          {"double-dare", "double_dare", "pf_dare_view"},
    {"take-it", "take_it", "pf_take_view"},       {"pong", "pong", "pf_pong_view"},
    {"breakout", "breakout", "pf_breakout_view"}, {"paddle-demo", "paddle_demo", "pf_demo"},
    {"defender", "defender", "pf_defender_view"}, {"uridium", "uridium", "ur_view"},
    {"machine", "machine", "pf_machine_view"},
};

static pf_status write_file(const char *folder, const char *name, const char *template,
                            const blank *blanks, pf_error *error) {
    const pf_embedded_file *file = pf_templates;
    while (strcmp(file->name, template) != 0)
        file++;
    pf_buffer text = {0};
    for (const char *at = (const char *)file->bytes; *at;) {
        const blank *found = blanks;
        while (found->word && strncmp(at, found->word, strlen(found->word)) != 0)
            found++;
        pf_buffer_add(&text, found->word ? found->text : at, found->word ? strlen(found->text) : 1);
        at += found->word ? strlen(found->word) : 1;
    }
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    pf_status status =
        text.failed ? PF_FAIL_MEMORY(error) : pf_file_write(path, text.data, text.size, error);
    pf_buffer_free(&text);
    return status;
}

static bool is_on_path(const char *program) {
    char guess[PATH_MAX], real[PATH_MAX];
    for (const char *at = getenv("PATH"); at; at = strchr(at, ':'), at += at != NULL) {
        snprintf(guess, sizeof guess, "%.*s/playfield", (int)strcspn(at, ":"), at);
        if (access(guess, X_OK) == 0)
            return realpath(guess, real) && strcmp(real, program) == 0;
    }
    return false;
}

// The Makefile asks this program for its headers.
static pf_status write_folder(const char *name, const char *template, blank *blanks,
                              pf_error *error) {
    static char program[PATH_MAX]; // the caller's blanks point to it
    char source[2 * PF_NAME_SIZE];
    PF_TRY(pf_program_path(program, error));
    if (mkdir(name, 0777) != 0) {
        pf_status status = errno == EEXIST ? PF_INVALID : PF_IO;
        return PF_FAIL(error, status, NULL, "cannot make the folder %s: %s", name, strerror(errno));
    }
    blanks[0] = (blank){"NEW_NAME", name};
    blanks[1] = (blank){"NEW_PROGRAM", is_on_path(program) ? "playfield" : program};
    snprintf(source, sizeof source, "%s.c", name);
    PF_TRY(write_file(name, source, template, blanks, error));
    PF_TRY(write_file(name, "Makefile", "Makefile", blanks, error));
    printf("Wrote %s/%s and %s/Makefile. Next:\n\n  cd %s\n  make\n", name, source, name, name);
    return PF_OK;
}

static pf_status new_game(const char *name, pf_error *error) {
    const pf_game *taken = NULL;
    PF_TRY(pf_name_validate("game", name, error));
    if (pf_registry_find(name, 0, &taken, NULL) == PF_OK)
        return PF_FAIL(error, PF_INVALID, NULL, "the name '%s' is taken by another game", name);
    blank blanks[3] = {0};
    PF_TRY(write_folder(name, "game.c", blanks, error));
    printf("  playfield check %s --plugin %s.so\n  playfield play %s --plugin %s.so\n", name, name,
           name, name);
    return PF_OK;
}

static pf_status new_policy(const char *game_name, const char *name, pf_error *error) {
    const pf_game *game = NULL;
    PF_TRY(pf_registry_find(game_name, 0, &game, error));
    pf_policy_kind kind = pf_policy_idle;
    kind.name = name;
    PF_TRY(pf_policy_validate(&kind, error));
    if (pf_policy_parse(&(pf_policy){0}, game, NULL, name, NULL) == PF_OK)
        return PF_FAIL(error, PF_INVALID, NULL, "the name '%s' is taken by another policy of %s",
                       name, game->name);
    char rules[PF_NAME_SIZE], include[2 * PF_NAME_SIZE] = "",
                                          view[2 * PF_NAME_SIZE] = "const void *view";
    snprintf(rules, sizeof rules, "PF_RULES(%d)", game->rules);
    for (size_t i = 0; i < PF_COUNT(views); i++) {
        if (strcmp(views[i].game, game->name) == 0) {
            snprintf(include, sizeof include, "#include <sim/views/%s.h>\n", views[i].header);
            snprintf(view, sizeof view, "const %s *view", views[i].type);
        }
    }
    blank blanks[] = {[2] = {"NEW_GAME", game->name},
                      {"PF_RULES(1)", rules},
                      {"#include <sim/views/pong.h>\n", include},
                      {"const pf_pong_view *view", view},
                      {0}};
    PF_TRY(write_folder(name, "policy.c", blanks, error));
    printf("  playfield odds %s --policy %s --plugin %s.so\n", game->name, name, name);
    return PF_OK;
}

static pf_status run(const pf_args *args, pf_error *error) {
    if (strcmp(args->words[0], "game") == 0 && args->word_count == 2)
        return new_game(args->words[1], error);
    if (strcmp(args->words[0], "policy") == 0 && args->word_count == 3)
        return new_policy(args->words[1], args->words[2], error);
    return PF_FAIL(error, PF_INVALID, NULL,
                   "usage: playfield new game NAME, or playfield new policy GAME NAME");
}

const pf_command pf_command_new = {
    .name = "new",
    .usage = "game NAME | policy GAME NAME",
    .summary = "Start a game or a policy of your own, as a plugin in C",
    .details = "It writes the folder NAME, with one source file that works as it is. `make` there\n"
               "builds NAME.so, which any command loads with --plugin.",
    .example = "playfield new game starfall",
    .min_words = 2,
    .max_words = 3,
    .run = run,
};
