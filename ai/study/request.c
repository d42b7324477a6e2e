// Reads a request, and spells it out again as JSON or as a command line.
#include <inttypes.h>
#include <stdio.h>

#include "ai/study/kind.h"
#include "proto/game.h"

#define MAX_EPISODES INT64_C(1000000000000000)
#define MOST_FOR_A_PRECISION INT64_C(100000000000)

enum { DEFAULT_SEED = 1, MAX_HORIZON = 1000000000 };

static const char *const kind_names[] = {"odds", "solve", "arena", "exploit", NULL};
static const char *const method_names[] = {"best", "exact", "search", NULL};
static const pf_study_kind *const kinds[] = {&pf_study_odds, &pf_study_solve, &pf_study_arena,
                                             &pf_study_exploit};

const pf_field pf_study_fields[] = {
    {"kind", PF_FIELD_CHOICE, "The study to run.", .required = true, .choices = kind_names},
    {"policies", PF_FIELD_ARRAY, "A policy for each seat in order, or an arena's entrants."},
    {"sweep", PF_FIELD_OBJECT, "Lists of values, or \"LOW..HIGH\", by option or policy parameter."},
    {"episodes", PF_FIELD_INT, "How many to play; in an arena, how many seeds.", .min = 1,
     .max = MAX_EPISODES},
    {"seed", PF_FIELD_SEED, "The batch's seed; 1 by default."},
    {"max_steps", PF_FIELD_INT, "The cap on an episode's ticks.", .min = 1, .max = UINT32_MAX},
    {"repeat", PF_FIELD_INT, "The steps that each action is held for.", .min = 1,
     .max = PF_MAX_REPEAT},
    {"sticky", PF_FIELD_NUMBER, "The chance, on each tick, that a seat repeats its last action.",
     .min = 0, .max = 1},
    {"seats", PF_FIELD_CHOICE,
     "Those that `repeat` and `sticky` bind: by default \"0\", or in an arena both.",
     .choices = pf_seat_choices},
    {"replay", PF_FIELD_STRING,
     "With `step`, a position to start from: the hash of an asset of the type replay."},
    {"step", PF_FIELD_INT, "The step of that replay.", .max = PF_MAX_RECORDED_TICKS},
    {"precision", PF_FIELD_NUMBER, "odds: stop once the interval's half-width is this small."},
    {"metric", PF_FIELD_STRING, "odds: the metric that `precision` is about.",
     .max = PF_NAME_SIZE - 1},
    {"shard", PF_FIELD_STRING, "\"I/N\": play only that part of the episodes, for `merge`."},
    {"target", PF_FIELD_STRING,
     "solve: the figures to search for, as in \"rtp=0.94+-0.001,hit_rate=0.2\".",
     .max = PF_SEARCH_TEXT_SIZE - 1},
    {"vary", PF_FIELD_ARRAY, "solve: the options to search over, each \"KEY=LOW..HIGH\"."},
    {"horizons", PF_FIELD_ARRAY, "solve: the numbers of pulls after which to give a bankroll."},
    {"method", PF_FIELD_CHOICE,
     "exploit: how to find the response; by default exactly, if that can be done.",
     .choices = method_names},
    {"effort", PF_FIELD_INT, "exploit: how many times the usual work a search does.", .min = 1,
     .max = PF_MAX_EFFORT},
    {"threads", PF_FIELD_INT, "The most threads to use.", .min = 1, .max = PF_MAX_THREADS},
    {"detail", PF_FIELD_BOOL, "Add the convergence that a report draws."},
    {0},
};

static pf_status read_players(const cJSON *list, pf_sweep *sweep, pf_error *error) {
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, list) {
        const char *spec = NULL;
        PF_TRY(pf_read_string(item, "policies", &spec, error));
        PF_TRY(pf_blame(pf_sweep_add_player(sweep, spec, error), "policies", error));
    }
    return PF_OK;
}

static pf_status read_swept_value(const cJSON *value, pf_sweep *sweep, pf_error *error) {
    char text[PF_NAME_SIZE];
    if (cJSON_IsString(value))
        return pf_sweep_add_values(sweep, value->valuestring, error);
    if (cJSON_IsBool(value))
        return pf_sweep_add_values(sweep, cJSON_IsTrue(value) ? "true" : "false", error);
    if (!cJSON_IsNumber(value))
        return pf_field_fail(value, "sweep", "made of numbers, strings and booleans", error);
    snprintf(text, sizeof text, "%.17g", value->valuedouble);
    return pf_sweep_add_values(sweep, text, error);
}

static pf_status read_sweep(const cJSON *axes, pf_sweep *sweep, pf_error *error) {
    const cJSON *axis = NULL;
    cJSON_ArrayForEach (axis, axes) {
        PF_TRY(pf_sweep_add_axis(sweep, axis->string, error));
        if (!cJSON_IsArray(axis))
            PF_TRY(read_swept_value(axis, sweep, error));
        else if (!axis->child)
            return PF_FAIL(error, PF_INVALID, NULL, "the sweep has no values of %s", axis->string);
        for (const cJSON *value = axis->child; value; value = value->next)
            PF_TRY(read_swept_value(value, sweep, error));
    }
    return PF_OK;
}

static pf_status read_search(const cJSON *request, pf_study *study, pf_error *error) {
    snprintf(study->target, sizeof study->target, "%s", pf_get_string(request, "target", ""));
    const cJSON *list = pf_get(request, "vary");
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, list) {
        const char *text = NULL;
        PF_TRY(pf_read_string(item, "vary", &text, error));
        if (study->vary_count == PF_MAX_VARIED || strlen(text) >= PF_SEARCH_TEXT_SIZE)
            return PF_FAIL(error, PF_INVALID, "vary",
                           "a search varies at most %d options, each in under %d bytes",
                           PF_MAX_VARIED, PF_SEARCH_TEXT_SIZE);
        snprintf(study->vary[study->vary_count++], PF_SEARCH_TEXT_SIZE, "%s", text);
    }
    return PF_OK;
}

static pf_status read_horizons(const cJSON *list, pf_study *study, pf_error *error) {
    if (cJSON_GetArraySize(list) > PF_MAX_HORIZONS)
        return PF_FAIL(error, PF_INVALID, "horizons", "there may be %d horizons", PF_MAX_HORIZONS);
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, list) {
        int64_t pulls = 0;
        PF_TRY(pf_read_int(item, "horizons", 1, MAX_HORIZON, &pulls, error));
        study->horizons[study->horizon_count++] = (uint32_t)pulls;
    }
    return PF_OK;
}

static pf_status read_extent(const cJSON *request, pf_study *study, pf_error *error) {
    bool precise = pf_get(request, "precision");
    const char *shard = pf_get_string(request, "shard", NULL);
    study->seed = pf_get_seed(request, "seed", DEFAULT_SEED);
    study->precision = pf_get_number(request, "precision", 0);
    study->episodes = (uint64_t)pf_get_int(request, "episodes",
                                           precise ? MOST_FOR_A_PRECISION
                                                   : (int64_t)study->kind->default_episodes);
    snprintf(study->metric, sizeof study->metric, "%s", pf_get_string(request, "metric", ""));
    if (precise && study->precision <= 0)
        return PF_FAIL(error, PF_INVALID, "precision", "the precision must be above 0, not %g",
                       study->precision);
    if (precise && shard)
        return PF_FAIL(error, PF_INVALID, "precision",
                       "a precision cannot go with a shard, which does not see the whole run; give "
                       "the episodes");
    if (shard)
        PF_TRY(pf_shard_parse(shard, &study->shard, error));
    if (study->shard.count > study->episodes && !study->kind->answer)
        return PF_FAIL(error, PF_INVALID, "shard",
                       "%" PRIu64 " episodes are too few for %" PRIu64 " shards", study->episodes,
                       study->shard.count);
    return PF_OK;
}

// As in an environment, the seats that are being measured are bound, and their opponents are not.
static unsigned usual_seats(const pf_study *study) {
    const pf_sweep *sweep = &study->sweep;
    unsigned outsiders = 0;
    for (size_t seat = 0; seat < sweep->player_count && seat < PF_MAX_SEATS; seat++)
        outsiders |= (unsigned)!sweep->players[seat].policy.kind << seat;
    return study->kind == &pf_study_arena ? (1U << PF_MAX_SEATS) - 1 : outsiders ? outsiders : 1;
}

pf_status pf_study_row(const pf_study *study, size_t index, pf_sweep_row *row, pf_error *error) {
    PF_TRY(pf_sweep_make_row(&study->sweep, index, row, error));
    return study->kind->check(study, row, error);
}

pf_status pf_study_read(const cJSON *request, pf_study *study, pf_error *error) {
    const pf_field *const lists[PF_MAX_FIELD_LISTS] = {pf_game_fields, pf_study_fields};
    PF_TRY(pf_fields_check_lists(request, lists, "parameter", error));
    *study = (pf_study){
        .kind = kinds[pf_get_choice(request, "kind", kind_names, 0)],
        .sweep.max_steps = (uint32_t)pf_get_int(request, "max_steps", 0),
        .method = pf_get_choice(request, "method", method_names, PF_EXPLOIT_BEST),
        .effort = (int)pf_get_int(request, "effort", 1),
        .detail = pf_get_bool(request, "detail", false),
        .threads = (int)pf_get_int(request, "threads", 0),
    };
    for (const char *const *name = study->kind->refuses; *name; name++)
        if (pf_get(request, *name))
            return PF_FAIL(error, PF_INVALID, *name, "%s takes no '%s'", study->kind->name, *name);
    PF_TRY(pf_read_game(request, &study->sweep.game, &study->sweep.options, error));
    PF_TRY(read_players(pf_get(request, "policies"), &study->sweep, error));
    PF_TRY(pf_conditions_read(&study->sweep.conditions, request, usual_seats(study),
                              study->sweep.game, &study->sweep.options, error));
    PF_TRY(pf_blame(read_sweep(pf_get(request, "sweep"), &study->sweep, error), "sweep", error));
    PF_TRY(read_search(request, study, error));
    PF_TRY(read_horizons(pf_get(request, "horizons"), study, error));
    PF_TRY(read_extent(request, study, error));
    pf_sweep_row row;
    for (size_t i = 0; i < pf_sweep_rows(&study->sweep); i++)
        PF_TRY(pf_study_row(study, i, &row, error));
    return PF_OK;
}

const char *pf_study_name(const pf_study *study) {
    return study->kind->name;
}

bool pf_study_needs_agent(const pf_study *study) {
    for (size_t i = 0; i < study->sweep.player_count; i++)
        if (!study->sweep.players[i].policy.kind)
            return true;
    return false;
}

void pf_study_write_request(const pf_study *study, pf_json *json, const char *key) {
    const pf_sweep *sweep = &study->sweep;
    pf_json_object(json, key);
    pf_json_string(json, "kind", study->kind->name);
    pf_json_string(json, "game", sweep->game->name);
    pf_json_int(json, "rules", sweep->game->rules);
    pf_options_write(sweep->game->options, &sweep->options, json, "options");
    pf_match_players_write(sweep->players, sweep->player_count, json);
    pf_sweep_write(sweep, json);
    if (!study->kind->answer) {
        pf_json_int(json, "episodes", (int64_t)study->episodes);
        pf_json_seed(json, "seed", study->seed);
    } else {
        pf_json_array(json, "horizons");
        for (size_t i = 0; i < study->horizon_count; i++)
            pf_json_int(json, NULL, study->horizons[i]);
        pf_json_array_end(json);
    }
    if (sweep->max_steps)
        pf_json_int(json, "max_steps", sweep->max_steps);
    pf_conditions_write(&sweep->conditions, json);
    if (study->kind == &pf_study_exploit) {
        pf_json_string(json, "method", method_names[study->method]);
        pf_json_int(json, "effort", study->effort);
    }
    if (study->metric[0])
        pf_json_string(json, "metric", study->metric);
    pf_json_object_end(json);
}

static void print_study(const pf_sweep *sweep, pf_buffer *out) {
    pf_option_list options = sweep->game->options;

    pf_buffer_printf(out, " --rules %d", sweep->game->rules);
    for (size_t i = 0; i < options.count; i++) {
        if (sweep->options.values[i] != options.items[i].initial) {
            pf_buffer_printf(out, " --set %s=", options.items[i].name);
            pf_option_print(&options.items[i], sweep->options.values[i], out);
        }
    }
    for (size_t i = 0; i < sweep->player_count; i++) {
        pf_buffer_puts(out, " --policy ");
        pf_match_player_print(&sweep->players[i], out);
    }
    for (const pf_axis *axis = sweep->axes; axis < sweep->axes + sweep->axis_count; axis++) {
        pf_buffer_printf(out, " --sweep %s", axis->key);
        for (size_t i = 0; i < axis->count; i++) {
            pf_buffer_putc(out, i ? ',' : '=');
            pf_option_print(axis->option, axis->values[i], out);
        }
    }
    if (sweep->max_steps)
        pf_buffer_printf(out, " --max-steps %" PRIu32, sweep->max_steps);
    pf_conditions_print(&sweep->conditions, out);
}

void pf_study_print_word(const char *word, pf_buffer *out) {
    bool plain = !word[strspn(
        word, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.,=%+-:/@")];
    pf_buffer_puts(out, plain ? " " : " '");
    for (; *word; word++)
        pf_buffer_add(out, *word == '\'' ? "'\\''" : word, *word == '\'' ? 4 : 1);
    pf_buffer_puts(out, plain ? "" : "'");
}

// Every other part was checked to be a name or a number, and needs no quoting.
void pf_study_print_command(const pf_study *study, pf_buffer *out) {
    pf_buffer_printf(out, "playfield %s %s", study->kind->name, study->sweep.game->name);
    print_study(&study->sweep, out);
    if (study->target[0]) {
        pf_buffer_puts(out, " --target");
        pf_study_print_word(study->target, out);
    }
    for (size_t i = 0; i < study->vary_count; i++) {
        pf_buffer_puts(out, " --vary");
        pf_study_print_word(study->vary[i], out);
    }
    for (size_t i = 0; i < study->horizon_count; i++)
        pf_buffer_printf(out, " --horizon %" PRIu32, study->horizons[i]);
    if (study->kind == &pf_study_exploit)
        pf_buffer_printf(out, " --method %s --effort %d", method_names[study->method],
                         study->effort);
    if (study->precision > 0) {
        pf_buffer_puts(out, " --precision ");
        pf_json_double(&(pf_json){.out = out}, NULL, study->precision);
    }
    if (study->metric[0])
        pf_buffer_printf(out, " --metric %s", study->metric);
    if (!study->kind->answer)
        pf_buffer_printf(out, " --episodes %" PRIu64 " --seed %" PRIu64, study->episodes,
                         study->seed);
    if (study->shard.count)
        pf_buffer_printf(out, " --shard %" PRIu64 "/%" PRIu64, study->shard.index,
                         study->shard.count);
}
