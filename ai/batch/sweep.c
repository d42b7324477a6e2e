#include "ai/batch/sweep.h"

#include <stdio.h>

#include "sim/core/text.h"

pf_status pf_sweep_add_player(pf_sweep *sweep, const char *spec, pf_error *error) {
    if (sweep->player_count == PF_MAX_PLAYERS)
        return PF_FAIL(error, PF_INVALID, "policies", "at most %d policies take part",
                       PF_MAX_PLAYERS);
    PF_TRY(pf_match_player_parse(&sweep->players[sweep->player_count], sweep->game, spec, error));
    sweep->player_count++;
    return PF_OK;
}

// Whether `key` names this parameter of player `index`; the guess hears every name that would.
static bool names_parameter(const char *key, const pf_policy_kind *kind, size_t index,
                            const char *parameter, pf_guess *guess) {
    char by_kind[2 * PF_NAME_SIZE];
    char by_place[2 * PF_NAME_SIZE];
    snprintf(by_kind, sizeof by_kind, "%s.%s", kind->name, parameter);
    snprintf(by_place, sizeof by_place, "%zu.%s", index, parameter);
    pf_guess_offer(guess, by_place);
    return strcmp(key, parameter) == 0 || strcmp(key, by_kind) == 0 || strcmp(key, by_place) == 0;
}

static pf_status find_parameter(const pf_sweep *sweep, pf_axis *axis, pf_guess *guess,
                                pf_error *error) {
    for (size_t player = 0; player < sweep->player_count; player++) {
        const pf_policy_kind *kind = sweep->players[player].policy.kind;
        for (size_t i = 0; kind && i < kind->parameters.count; i++) {
            const pf_option *parameter = &kind->parameters.items[i];
            if (!names_parameter(guess->given, kind, player, parameter->name, guess))
                continue;
            if (axis->option && axis->option != parameter)
                return PF_FAIL(
                    error, PF_INVALID, "sweep",
                    "'%s' belongs to policies of different kinds; sweep one, as in %zu.%s",
                    axis->key, player, parameter->name);
            axis->option = parameter;
            axis->index = i;
            axis->players |= 1U << player;
        }
    }
    return PF_OK;
}

pf_status pf_sweep_add_axis(pf_sweep *sweep, const char *key, pf_error *error) {
    if (sweep->axis_count == PF_MAX_AXES)
        return PF_FAIL(error, PF_INVALID, "sweep", "a sweep has at most %d keys", PF_MAX_AXES);
    pf_axis *axis = &sweep->axes[sweep->axis_count];
    *axis = (pf_axis){0};
    snprintf(axis->key, sizeof axis->key, "%s", key);
    pf_option_list options = sweep->game->options;
    if (pf_options_find(options, "option", key, &axis->index, NULL) == PF_OK) {
        axis->option = &options.items[axis->index];
    } else {
        pf_guess guess = {.given = key};
        PF_TRY(find_parameter(sweep, axis, &guess, error));
        for (size_t i = 0; i < options.count; i++)
            pf_guess_offer(&guess, options.items[i].name);
        if (!axis->option)
            return pf_guess_fail(&guess, "option, or parameter of a given policy,", "sweep", error);
    }
    for (const pf_axis *other = sweep->axes; other < axis; other++)
        if (other->option == axis->option && (!axis->players || other->players & axis->players))
            return PF_FAIL(error, PF_INVALID, "sweep", "%s is swept twice", axis->option->name);
    sweep->axis_count++;
    return PF_OK;
}

static pf_status add_value(pf_sweep *sweep, int32_t value, pf_error *error) {
    pf_axis *axis = &sweep->axes[sweep->axis_count - 1];
    if (axis->count == PF_MAX_AXIS_VALUES)
        return PF_FAIL(error, PF_INVALID, "sweep", "a sweep takes at most %d values of %s",
                       PF_MAX_AXIS_VALUES, axis->key);
    axis->values[axis->count++] = value;
    if (pf_sweep_rows(sweep) > PF_MAX_ROWS)
        return PF_FAIL(error, PF_INVALID, "sweep", "a sweep has at most %d rows", PF_MAX_ROWS);
    return PF_OK;
}

static pf_status add_range(pf_sweep *sweep, const pf_option *option, const char *text,
                           pf_error *error) {
    char parts[3][PF_NAME_SIZE] = {"", "", "1"};
    const char *at = text;
    for (size_t i = 0; at && i < PF_COUNT(parts); i++) {
        const char *dots = strstr(at, "..");
        snprintf(parts[i], sizeof parts[i], "%.*s", (int)(dots ? (size_t)(dots - at) : strlen(at)),
                 at);
        at = dots ? dots + 2 : NULL;
    }
    int32_t low = 0;
    int32_t high = 0;
    uint64_t step = 0;
    PF_TRY(pf_option_parse(option, parts[0], &low, error));
    PF_TRY(pf_option_parse(option, parts[1], &high, error));
    if (at || low > high || !pf_text_to_u64(parts[2], &step) || step < 1 || step > INT32_MAX)
        return PF_FAIL(error, PF_INVALID, "sweep",
                       "a range is LOW..HIGH or LOW..HIGH..STEP, rising, not '%.64s'", text);
    for (size_t i = 0; i < option->only_count; i++)
        if (option->only[i] >= low && option->only[i] <= high &&
            (option->only[i] - low) % (int32_t)step == 0)
            PF_TRY(add_value(sweep, option->only[i], error));
    for (int64_t value = low; !option->only && value <= high; value += (int64_t)step)
        PF_TRY(add_value(sweep, (int32_t)value, error));
    return PF_OK;
}

pf_status pf_sweep_add_values(pf_sweep *sweep, const char *text, pf_error *error) {
    const pf_option *option = sweep->axes[sweep->axis_count - 1].option;
    if (option->type == PF_OPTION_INT && strstr(text, ".."))
        return add_range(sweep, option, text, error);
    int32_t value = 0;
    PF_TRY(pf_option_parse(option, text, &value, error));
    return add_value(sweep, value, error);
}

size_t pf_sweep_rows(const pf_sweep *sweep) {
    size_t rows = 1;
    for (size_t i = 0; i < sweep->axis_count; i++)
        rows *= sweep->axes[i].count;
    return rows;
}

int32_t pf_sweep_value(const pf_sweep *sweep, size_t row, size_t axis) {
    for (size_t i = axis + 1; i < sweep->axis_count; i++)
        row /= sweep->axes[i].count;
    return sweep->axes[axis].values[row % sweep->axes[axis].count];
}

pf_status pf_sweep_make_row(const pf_sweep *sweep, size_t index, pf_sweep_row *row,
                            pf_error *error) {
    pf_options options = sweep->options;
    row->conditions = &sweep->conditions;
    row->player_count = sweep->player_count;
    memcpy(row->players, sweep->players, sizeof row->players);
    for (size_t i = 0; i < sweep->axis_count; i++) {
        const pf_axis *axis = &sweep->axes[i];
        int32_t value = pf_sweep_value(sweep, index, i);
        if (!axis->players)
            options.values[axis->index] = value;
        for (size_t player = 0; player < sweep->player_count; player++)
            if (axis->players >> player & 1)
                row->players[player].policy.parameters.values[axis->index] = value;
    }
    PF_TRY(pf_setup_init(&row->setup, sweep->game, &options, error));
    if (sweep->max_steps)
        row->setup.max_steps = sweep->max_steps;
    const pf_episode *position = pf_conditions_position(row->conditions);
    if (position && memcmp(&options, &sweep->options, sizeof options) != 0)
        return PF_FAIL(error, PF_INVALID, "sweep",
                       "a position keeps its replay's options, so sweep only policies' parameters");
    if (position && position->ticks >= row->setup.max_steps)
        return PF_FAIL(error, PF_INVALID, "max_steps",
                       "max_steps counts from the replay's start, so it must be above %u",
                       position->ticks);
    if (pf_conditions_bind(row->conditions) && row->conditions->seats == 2 &&
        row->setup.terms.seats < 2)
        return PF_FAIL(error, PF_INVALID, "seats", "%s has no seat 1 here", sweep->game->name);
    return PF_OK;
}

pf_status pf_sweep_row_fill_seats(pf_sweep_row *row, pf_error *error) {
    const pf_setup *setup = &row->setup;
    size_t seats = (size_t)setup->terms.seats;
    if (row->player_count > seats)
        return PF_FAIL(error, PF_INVALID, "policies",
                       "%s has %zu seat%s here, but %zu policies were given", setup->game->name,
                       seats, seats == 1 ? "" : "s", row->player_count);
    for (; row->player_count < seats; row->player_count++)
        PF_TRY(pf_match_player_parse(&row->players[row->player_count], setup->game,
                                     setup->terms.policy, error));
    return PF_OK;
}

pf_setup pf_sweep_row_seated(const pf_sweep_row *row) {
    pf_setup setup = row->setup;
    for (size_t seat = 0; seat < row->player_count && seat < (size_t)setup.terms.seats; seat++)
        setup.policies[seat] = row->players[seat].policy;
    return setup;
}

void pf_sweep_write(const pf_sweep *sweep, pf_json *json) {
    pf_json_object(json, "sweep");
    for (const pf_axis *axis = sweep->axes; axis < sweep->axes + sweep->axis_count; axis++) {
        pf_json_array(json, axis->key);
        for (size_t i = 0; i < axis->count; i++)
            pf_option_write(axis->option, axis->values[i], json, NULL);
        pf_json_array_end(json);
    }
    pf_json_object_end(json);
}

void pf_sweep_row_write_versions(const pf_sweep_row *row, pf_json *json) {
    pf_json_array(json, "policy_versions");
    for (const pf_match_player *player = row->players; player < row->players + row->player_count;
         player++)
        pf_json_int(json, NULL, player->policy.kind ? player->policy.kind->version : 0);
    pf_json_array_end(json);
}

void pf_sweep_row_write(const pf_sweep_row *row, pf_json *json) {
    const pf_game *game = row->setup.game;
    pf_json_string(json, "game", game->name);
    pf_json_int(json, "rules", game->rules);
    pf_options_write(game->options, &row->setup.options, json, "options");
    pf_match_players_write(row->players, row->player_count, json);
    pf_json_int(json, "max_steps", row->setup.max_steps);
    pf_conditions_write(row->conditions, json);
}

static void mark_assets(pf_option_list list, const pf_options *options, uint64_t *digest) {
    for (size_t i = 0; i < list.count; i++) {
        if (list.items[i].type == PF_OPTION_ASSET && options->values[i]) {
            pf_hasher hasher;
            pf_hasher_start(&hasher);
            PF_HASH(&hasher, *digest);
            pf_asset_add_hash(&hasher, options->values[i]);
            *digest = pf_hasher_finish(&hasher);
        }
    }
}

void pf_sweep_row_write_digest(const pf_sweep_row *row, uint64_t digest, pf_json *json) {
    mark_assets(row->setup.game->options, &row->setup.options, &digest);
    for (size_t i = 0; i < row->player_count; i++) {
        const pf_policy *policy = &row->players[i].policy;
        if (policy->kind)
            mark_assets(policy->kind->parameters, &policy->parameters, &digest);
    }
    pf_json_hash(json, "digest", digest);
}
