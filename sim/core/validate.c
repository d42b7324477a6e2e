#include "sim/core/validate.h"

#include <stdlib.h>

#include "sim/core/asset_table.h"
#include "sim/core/setup.h"
#include "sim/core/tape.h"
#include "sim/core/text.h"

enum { MAX_TICKS_PER_SECOND = 1000, MAX_ACTIONS = 4096 };

#define LETTERS "abcdefghijklmnopqrstuvwxyz"
#define PLAIN LETTERS "0123456789_-"

#define REQUIRE(condition, ...)                                                                    \
    PF_TRY((condition) ? PF_OK : PF_FAIL(error, PF_INVALID, NULL, __VA_ARGS__))

#define REQUIRE_CALLBACK(owner, name) REQUIRE((owner)->name, "the callback %s is missing", #name)

#define REQUIRE_RANGE(owner, name, low, high)                                                      \
    REQUIRE((int64_t)(owner)->name >= (low) && (int64_t)(owner)->name <= (int64_t)(high),          \
            "%s is %lld, but must be from %d to %lld", #name, (long long)(owner)->name, low,       \
            (long long)(high))

static pf_status within(pf_status status, const char *kind, const char *name, pf_error *error) {
    if (status != PF_OK && error)
        pf_error_set(error, status, NULL, "%s %s: %s", kind, name, error->message);
    return status;
}

static pf_status check_word(const char *kind, const char *word, const char *allowed,
                            pf_error *error) {
    REQUIRE(word && *word, "a name is missing: each %s needs one", kind);
    REQUIRE(strnlen(word, PF_NAME_SIZE) < PF_NAME_SIZE,
            "the %s '%.20s...' has a name of over %d bytes", kind, word, PF_NAME_SIZE - 1);
    REQUIRE(!word[strspn(word, allowed)],
            "'%s' cannot name this %s: use small letters, digits, '-' and '_'", word, kind);
    return PF_OK;
}

pf_status pf_name_validate(const char *kind, const char *name, pf_error *error) {
    PF_TRY(check_word(kind, name, PLAIN, error));
    REQUIRE(strchr(LETTERS, *name), "'%s' cannot name this %s: begin with a letter", name, kind);
    return PF_OK;
}

static pf_status check_text(const char *what, const char *text, bool lines, pf_error *error) {
    REQUIRE(text && *text, "its %s is missing", what);
    for (size_t left = strlen(text), size; left; left -= size, text += size) {
        uint32_t character = 0;
        size = pf_utf8_decode(text, left, &character);
        REQUIRE(size, "its %s is not UTF-8", what);
        REQUIRE(!pf_utf8_is_control(character) || (lines && character == '\n'),
                "its %s has a control character", what);
    }
    return PF_OK;
}

static pf_status check_choices(const pf_option *option, pf_error *error) {
    REQUIRE(option->choices && option->choices[0], "its choices are missing");
    int count = 0;
    for (; option->choices[count]; count++) {
        PF_TRY(check_word("choice", option->choices[count], PLAIN ".", error));
        for (int i = 0; i < count; i++)
            REQUIRE(strcmp(option->choices[i], option->choices[count]) != 0,
                    "the choice '%s' is there twice", option->choices[i]);
    }
    REQUIRE_RANGE(option, initial, 0, count - 1);
    return PF_OK;
}

static pf_status check_asset_type(const pf_asset_type *type, pf_error *error) {
    REQUIRE(type, "its `asset` is missing");
    REQUIRE(type->size == sizeof *type, "its asset's `size` must be sizeof(pf_asset_type)");
    PF_TRY(pf_name_validate("type of asset", type->name, error));
    PF_TRY(check_text("asset's help", type->help, false, error));
    REQUIRE_CALLBACK(type, load);
    REQUIRE_RANGE(type, max_bytes, 1, PF_MAX_ASSET_BYTES);
    const pf_asset_type *known;
    REQUIRE(pf_asset_find_type(type->name, &known, NULL) != PF_OK || known == type,
            "the name '%s' is taken by another type of asset", type->name);
    return PF_OK;
}

static pf_status check_option(const pf_option *option, pf_error *error) {
    REQUIRE(!option->asset || option->type == PF_OPTION_ASSET,
            "it has an `asset`, so its type must be PF_OPTION_ASSET");
    PF_TRY(check_text("help", option->help, false, error));
    switch (option->type) {
    case PF_OPTION_BOOL:
        REQUIRE_RANGE(option, initial, 0, 1);
        return PF_OK;
    case PF_OPTION_ASSET:
        REQUIRE(!option->initial, "an asset's default must be 0, for none");
        return check_asset_type(option->asset, error);
    case PF_OPTION_CHOICE:
        return check_choices(option, error);
    case PF_OPTION_INT:
        REQUIRE_RANGE(option, initial, option->min, option->max);
        for (size_t i = 0; option->only && i < option->only_count; i++)
            if (option->only[i] == option->initial)
                return PF_OK;
        REQUIRE(!option->only, "its default is not among those of `only`");
        return PF_OK;
    }
    return PF_FAIL(error, PF_INVALID, NULL, "its type is unknown");
}

static pf_status check_options(const char *kind, pf_option_list list, pf_error *error) {
    REQUIRE(list.count <= PF_MAX_OPTIONS, "it has %zu %ss, but the most is %d", list.count, kind,
            PF_MAX_OPTIONS);
    REQUIRE(list.items || !list.count, "its %ss are counted, but missing", kind);
    for (size_t i = 0; i < list.count; i++) {
        const pf_option *option = &list.items[i];
        PF_TRY(pf_name_validate(kind, option->name, error));
        PF_TRY(within(check_option(option, error), kind, option->name, error));
        for (size_t j = 0; j < i; j++)
            REQUIRE(strcmp(list.items[j].name, option->name) != 0, "two %ss are named '%s'", kind,
                    option->name);
    }
    return PF_OK;
}

static pf_status check_policy(const pf_policy_kind *kind, pf_error *error) {
    static const char *const reserved[] = {"me", "open", "unverified"};
    for (size_t i = 0; i < PF_COUNT(reserved); i++)
        REQUIRE(strcmp(kind->name, reserved[i]) != 0,
                "its name is taken: it stands for a kind of seat");
    PF_TRY(check_text("help", kind->help, false, error));
    REQUIRE_CALLBACK(kind, act);
    REQUIRE_RANGE(kind, version, 1, INT32_MAX);
    REQUIRE_RANGE(kind, memory_size, 0, PF_MAX_POLICY_MEMORY);
    return check_options("parameter", kind->parameters, error);
}

pf_status pf_policy_validate(const pf_policy_kind *kind, pf_error *error) {
    PF_TRY(pf_name_validate("policy", kind->name, error));
    return within(check_policy(kind, error), "policy", kind->name, error);
}

static pf_status check_callbacks(const pf_game *game, pf_error *error) {
    REQUIRE_CALLBACK(game, reset);
    REQUIRE_CALLBACK(game, step);
    REQUIRE_CALLBACK(game, hash);
    REQUIRE_CALLBACK(game, redraw_secrets);
    REQUIRE_CALLBACK(game, score);
    REQUIRE_CALLBACK(game, write_state);
    REQUIRE_CALLBACK(game, write_vector);
    REQUIRE_CALLBACK(game, name_vector);
    REQUIRE_CALLBACK(game, write_text);
    REQUIRE_CALLBACK(game, draw);
    REQUIRE(game->measure || !game->metric_count,
            "the callback measure is missing, which its metrics need");
    REQUIRE(game->name_action || game->action_count == game->minimal_actions,
            "the callback name_action is missing, which the actions beyond the minimal set need");
    return PF_OK;
}

static pf_status check_sizes(const pf_game *game, pf_error *error) {
    REQUIRE_RANGE(game, state_size, 1, PF_MAX_STATE_SIZE);
    REQUIRE_RANGE(game, view_size, 1, game->state_size);
    REQUIRE_RANGE(game, vector_size, 1, PF_MAX_VECTOR_SIZE);
    REQUIRE_RANGE(game, minimal_actions, 1, PF_MAX_MINIMAL_ACTIONS);
    REQUIRE_RANGE(game, action_count, game->minimal_actions, MAX_ACTIONS);
    REQUIRE_RANGE(game, metric_count, 0, PF_MAX_METRICS);
    REQUIRE_RANGE(game, ticks_per_second, 0, MAX_TICKS_PER_SECOND);
    REQUIRE_RANGE(game, rules, 1, PF_MAX_RULES);
    REQUIRE_RANGE(game, terms.seats, 1, PF_MAX_SEATS);
    REQUIRE_RANGE(game, terms.max_steps, 1, PF_MAX_RECORDED_TICKS);
    REQUIRE(!game->contest || game->terms.seats == 2, "a contest has 2 seats");
    return PF_OK;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(a, b);
}

typedef void namer(const pf_game *game, size_t index, char name[PF_NAME_SIZE]);

static pf_status check_names(const char *kind, const pf_game *game, namer *name, size_t count,
                             pf_error *error) {
    char(*names)[PF_NAME_SIZE] = calloc(count, sizeof *names);
    pf_status status = names ? PF_OK : PF_FAIL_MEMORY(error);
    for (size_t i = 0; status == PF_OK && i < count; i++) {
        name(game, i, names[i]);
        status = check_word(kind, names[i], PLAIN ".", error);
    }
    if (status == PF_OK)
        qsort(names, count, sizeof *names, compare_names);
    for (size_t i = 1; status == PF_OK && i < count; i++)
        if (strcmp(names[i - 1], names[i]) == 0)
            status = PF_FAIL(error, PF_INVALID, NULL, "the %s '%s' is there twice", kind, names[i]);
    free(names);
    return status;
}

static void name_action(const pf_game *game, size_t index, char name[PF_NAME_SIZE]) {
    const char *given = pf_game_action_name(game, (uint16_t)index, name);
    if (given && given != name)
        memcpy(name, given, strnlen(given, PF_NAME_SIZE));
}

static void name_entry(const pf_game *game, size_t index, char name[PF_NAME_SIZE]) {
    game->name_vector(index, name);
}

static pf_status check_actions(const pf_game *game, pf_error *error) {
    REQUIRE(game->actions, "its actions are missing");
    PF_TRY(check_names("action", game, name_action, game->action_count, error));
    for (const pf_action *each = game->actions; each < game->actions + game->minimal_actions;
         each++)
        PF_TRY(within(check_text("help", each->help, false, error), "action", each->name, error));
    return PF_OK;
}

static pf_status check_metrics(const pf_game *game, pf_error *error) {
    REQUIRE(game->metrics || !game->metric_count, "its metrics are counted, but missing");
    for (size_t i = 0; i < game->metric_count; i++) {
        const pf_metric *metric = &game->metrics[i];
        PF_TRY(pf_name_validate("metric", metric->name, error));
        PF_TRY(
            within(check_text("help", metric->help, false, error), "metric", metric->name, error));
        REQUIRE(!metric->applies || metric->otherwise,
                "the metric %s has `applies`, but no `otherwise`", metric->name);
        bool taken = strcmp(metric->name, "return") == 0 || strcmp(metric->name, "win_rate") == 0;
        for (size_t j = 0; j < i; j++)
            taken |= strcmp(game->metrics[j].name, metric->name) == 0;
        REQUIRE(!taken, "the name '%s' is taken by another metric", metric->name);
    }
    return PF_OK;
}

static void name_cue(const pf_game *game, size_t index, char name[PF_NAME_SIZE]) {
    const char *given = game->cues[index].name;
    if (given)
        memcpy(name, given, strnlen(given, PF_NAME_SIZE));
}

static pf_status check_cues(const pf_game *game, pf_error *error) {
    REQUIRE_RANGE(game, cue_count, 0, PF_MAX_CUES);
    REQUIRE(game->cue_count || !game->hear, "it has the callback hear, but its cue_count is 0");
    if (!game->cue_count)
        return PF_OK;
    REQUIRE(game->cues, "its cues are counted, but missing");
    REQUIRE(game->hear, "the callback hear is missing, which its cues need");
    PF_TRY(check_names("cue", game, name_cue, game->cue_count, error));
    for (const pf_cue *cue = game->cues; cue < game->cues + game->cue_count; cue++)
        REQUIRE((unsigned)cue->kind < PF_CUE_KINDS, "the cue %s is of no known kind", cue->name);
    return PF_OK;
}

static pf_status check_knob(const pf_game *game, const pf_knob_control *knob, pf_error *error) {
    REQUIRE_RANGE(knob, positions, 2, game->action_count);
    REQUIRE_RANGE(knob, action, 0, game->action_count - knob->positions);
    REQUIRE_RANGE(knob, fire_action, 0, game->action_count - knob->positions);
    REQUIRE(knob->from_px != knob->to_px, "from_px and to_px must differ");
    return PF_OK;
}

static pf_status check_animation(const pf_animation *animation, pf_error *error) {
    REQUIRE_RANGE(animation, pose_size, 1, PF_MAX_STATE_SIZE);
    REQUIRE_CALLBACK(animation, pose);
    REQUIRE_CALLBACK(animation, draw);
    REQUIRE_CALLBACK(animation, write_text);
    return PF_OK;
}

static pf_status check_show(const pf_game *game, pf_error *error) {
    if (game->instructions)
        PF_TRY(check_text("text of instructions", game->instructions, true, error));
    PF_TRY(check_cues(game, error));
    REQUIRE_RANGE(game, knob_count, 0, PF_MAX_KNOBS);
    REQUIRE(game->knobs || !game->knob_count, "its knobs are counted, but missing");
    for (size_t i = 0; i < game->knob_count; i++) {
        const pf_knob_control *knob = &game->knobs[i];
        PF_TRY(pf_name_validate("knob", knob->name, error));
        PF_TRY(within(check_knob(game, knob, error), "knob", knob->name, error));
    }
    return game->animation
               ? within(check_animation(game->animation, error), "its", "animation", error)
               : PF_OK;
}

static pf_status check_players(const pf_game *game, const pf_policy_kind *const *more,
                               pf_error *error) {
    for (const pf_policy_kind *const *kind = game->opponents; kind && *kind; kind++) {
        PF_TRY(pf_policy_validate(*kind, error));
        pf_policy found;
        REQUIRE(pf_policy_parse(&found, game, NULL, (*kind)->name, NULL) == PF_OK &&
                    found.kind == *kind,
                "its opponent %s plays another game, or has a name that is taken", (*kind)->name);
    }
    pf_setup setup;
    PF_TRY(within(pf_setup_init(&setup, game, NULL, error), "its default", "options", error));
    REQUIRE(setup.terms.policy, "terms.policy is missing; \"random\" plays any game");
    return within(pf_policy_parse(&setup.policies[0], game, more, setup.terms.policy, error),
                  "its default", "policy", error);
}

static pf_status check_version(const pf_game *game, const pf_policy_kind *const *more,
                               pf_error *error) {
    PF_TRY(check_text("title", game->title, false, error));
    PF_TRY(check_text("summary", game->summary, false, error));
    PF_TRY(check_text("description", game->description, true, error));
    PF_TRY(check_sizes(game, error));
    PF_TRY(check_callbacks(game, error));
    PF_TRY(check_options("option", game->options, error));
    PF_TRY(check_actions(game, error));
    PF_TRY(check_names("vector entry", game, name_entry, game->vector_size, error));
    PF_TRY(check_metrics(game, error));
    PF_TRY(check_show(game, error));
    const pf_game *previous = game->previous;
    REQUIRE(!previous || (previous->name && strcmp(previous->name, game->name) == 0 &&
                          previous->rules < game->rules),
            "`previous` must be a game of the same name with a lower rules version");
    return check_players(game, more, error);
}

pf_status pf_game_validate(const pf_game *game, const pf_policy_kind *const *more,
                           pf_error *error) {
    PF_TRY(pf_name_validate("game", game->name, error));
    for (const pf_game *version = game; version; version = version->previous)
        PF_TRY(within(check_version(version, more, error),
                      version == game ? "game" : "an earlier version of", game->name, error));
    return PF_OK;
}
