// `playfield games`: the games, or all about one.
#include <stdio.h>

#include "clients/cli/table.h"
#include "sim/core/describe.h"
#include "sim/core/registry.h"
#include "sim/core/setup.h"

enum { PAGE_WIDTH = 96 };

static pf_status print_list_json(pf_error *error) {
    pf_buffer out = {0};
    pf_json json = {.out = &out};
    pf_json_object(&json, NULL);
    pf_json_array(&json, "games");
    for (size_t i = 0; i < pf_registry_count(); i++) {
        pf_json_object(&json, NULL);
        pf_describe_summary(pf_registry_at(i), &json);
        pf_json_object_end(&json);
    }
    pf_json_array_end(&json);
    pf_json_object_end(&json);
    return pf_print_line(&out, error);
}

static pf_status print_list(pf_format format, pf_error *error) {
    pf_table table = PF_TABLE("game", "rules", "seats", "summary");
    for (size_t i = 0; i < pf_registry_count(); i++) {
        const pf_game *game = pf_registry_at(i);
        pf_table_text(&table, "%s", game->name);
        pf_table_number(&table, "%d", game->rules);
        pf_table_number(&table, "%d", game->terms.seats);
        pf_table_text(&table, "%s", game->summary);
    }
    return pf_table_print(&table, format, error);
}

static void print_wrapped(const char *text) {
    while (*text) {
        size_t size = strcspn(text, "\n");
        if (size > PAGE_WIDTH) {
            const char *space = memrchr(text, ' ', PAGE_WIDTH + 1);
            size = space ? (size_t)(space - text) : size;
        }
        printf("%.*s\n", (int)size, text);
        text += size + (text[size] != '\0');
    }
}

// Adds a row for an option, or, with an indent, for a policy's parameter.
static void add_option(pf_table *table, const char *indent, const pf_option *option) {
    enum { MOST_LISTED = 6 };
    pf_buffer initial = {0};
    pf_buffer range = {0};
    pf_option_print(option, option->initial, &initial);
    pf_option_print_range(option, &range);
    pf_table_text(table, "%s%s", indent, option->name);
    pf_table_text(table, "%s", pf_buffer_text(&initial));
    if (option->only_count > MOST_LISTED) {
        pf_table_text(table, "one of %zu", option->only_count);
        pf_table_text(table, "%s (%s)", option->help, pf_buffer_text(&range));
    } else {
        pf_table_text(table, "%s", pf_buffer_text(&range));
        pf_table_text(table, "%s", option->help);
    }
    pf_buffer_free(&initial);
    pf_buffer_free(&range);
}

static pf_status print_options(const pf_game *game, pf_format format, pf_error *error) {
    pf_table table = PF_TABLE("option", "default", "values", "meaning");
    for (size_t i = 0; i < game->options.count; i++)
        add_option(&table, "", &game->options.items[i]);
    return pf_table_print(&table, format, error);
}

static pf_status print_actions(const pf_game *game, pf_error *error) {
    pf_table table = PF_TABLE("number", "action", "keys", "meaning");
    for (int i = 0; i < game->minimal_actions; i++) {
        const pf_action *action = &game->actions[i];
        pf_table_number(&table, "%d", i);
        pf_table_text(&table, "%s", action->name);
        pf_table_text(&table, "%s", action->keys ? action->keys : "");
        pf_table_text(&table, "%s", action->help ? action->help : "");
    }
    PF_TRY(pf_table_print(&table, PF_FORMAT_TABLE, error));
    if (game->action_count > game->minimal_actions)
        printf("The full set has %d actions; --json lists them.\n", game->action_count);
    return PF_OK;
}

static pf_status print_policies(const pf_game *game, pf_error *error) {
    pf_table table = PF_TABLE("policy", "default", "values", "meaning");
    const pf_policy_kind *kind = NULL;
    for (size_t i = 0; (kind = pf_policy_at(game, NULL, i)); i++) {
        pf_table_text(&table, "%s", kind->name);
        pf_table_text(&table, "%s", strcmp(kind->name, game->terms.policy) == 0 ? "yes" : "");
        pf_table_text(&table, "%s", "");
        pf_table_text(&table, "%s", kind->help);
        for (size_t j = 0; j < kind->parameters.count; j++)
            add_option(&table, "  :", &kind->parameters.items[j]);
    }
    return pf_table_print(&table, PF_FORMAT_TABLE, error);
}

static pf_status print_game(const pf_game *game, pf_format format, pf_error *error) {
    if (format == PF_FORMAT_CSV)
        return print_options(game, format, error);
    if (format == PF_FORMAT_JSON) {
        pf_buffer out = {0};
        pf_json json = {.out = &out};
        pf_json_object(&json, NULL);
        pf_describe_game(game, NULL, &json);
        pf_json_object_end(&json);
        return pf_print_line(&out, error);
    }
    printf("%s: %s (rules version %d)\n\n", game->name, game->title, game->rules);
    print_wrapped(game->description);
    if (game->options.count > 0) {
        putchar('\n');
        PF_TRY(print_options(game, format, error));
    }
    putchar('\n');
    PF_TRY(print_actions(game, error));
    putchar('\n');
    return print_policies(game, error);
}

static pf_status run(const pf_args *args, pf_error *error) {
    pf_format format = PF_FORMAT_TABLE;
    PF_TRY(pf_format_read(args, &format, error));
    if (args->word_count == 0)
        return format == PF_FORMAT_JSON ? print_list_json(error) : print_list(format, error);
    const pf_game *game = NULL;
    PF_TRY(pf_registry_find(args->words[0], 0, &game, error));
    return print_game(game, format, error);
}

const pf_command pf_command_games = {
    .name = "games",
    .usage = "[GAME]",
    .summary = "List the games, or one game's rules, options, actions and policies",
    .example = "playfield games transfer",
    .max_words = 1,
    .flags = {pf_format_flags},
    .run = run,
};
