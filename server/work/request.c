// Reads a request, and spells it out again as JSON or as a command line.
#include <inttypes.h>
#include <stdio.h>

#include "proto/game.h"
#include "server/work/kind.h"

#define MAX_EPISODES INT64_C(1000000000000000)
#define MOST_FOR_A_PRECISION INT64_C(100000000000)

enum { DEFAULT_SEED = 1 };

static const char *const kind_names[] = {"odds", "solve", "arena", NULL};
static const pf_work_kind *const kinds[] = {&pf_work_odds, &pf_work_solve, &pf_work_arena};

const pf_field pf_work_fields[] = {
    {"kind", PF_FIELD_CHOICE, "The work to do.", .required = true, .choices = kind_names},
    {"policies", PF_FIELD_ARRAY, "A policy for each seat in order, or an arena's entrants."},
    {"sweep", PF_FIELD_OBJECT, "Lists of values, or \"LOW..HIGH\", by option or policy parameter."},
    {"episodes", PF_FIELD_INT, "How many to play; in an arena, how many seeds.", .min = 1,
     .max = MAX_EPISODES},
    {"seed", PF_FIELD_SEED, "The batch's seed; 1 by default."},
    {"max_steps", PF_FIELD_INT, "The cap on an episode's ticks.", .min = 1, .max = UINT32_MAX},
    {"precision", PF_FIELD_NUMBER, "odds: stop once the interval's half-width is this small."},
    {"metric", PF_FIELD_STRING, "odds: the metric that `precision` is about.",
     .max = PF_NAME_SIZE - 1},
    {"shard", PF_FIELD_STRING, "\"I/N\": play only that part of the episodes, for `merge`."},
    {"target", PF_FIELD_STRING, "solve: \"NAME=VALUE\" to search for.",
     .max = PF_SEARCH_TEXT_SIZE - 1},
    {"vary", PF_FIELD_ARRAY, "solve: the options to search over, each \"KEY=LOW..HIGH\"."},
    {"threads", PF_FIELD_INT, "The most threads to use.", .min = 1, .max = PF_MAX_THREADS},
    {"detail", PF_FIELD_BOOL, "Add the histogram and convergence that a report draws."},
    {0},
};

static pf_status read_players(const cJSON *list, pf_study *study, pf_error *error) {
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, list) {
        const char *spec = NULL;
        PF_TRY(pf_read_string(item, "policies", &spec, error));
        PF_TRY(pf_blame(pf_study_add_player(study, spec, error), "policies", error));
    }
    return PF_OK;
}

static pf_status read_swept_value(const cJSON *value, pf_study *study, pf_error *error) {
    char text[PF_NAME_SIZE];
    if (cJSON_IsString(value))
        return pf_study_add_values(study, value->valuestring, error);
    if (cJSON_IsBool(value))
        return pf_study_add_values(study, cJSON_IsTrue(value) ? "true" : "false", error);
    if (!cJSON_IsNumber(value))
        return pf_field_fail(value, "sweep", "made of numbers, strings and booleans", error);
    snprintf(text, sizeof text, "%.17g", value->valuedouble);
    return pf_study_add_values(study, text, error);
}

static pf_status read_sweep(const cJSON *sweep, pf_study *study, pf_error *error) {
    const cJSON *axis = NULL;
    cJSON_ArrayForEach (axis, sweep) {
        PF_TRY(pf_study_add_axis(study, axis->string, error));
        if (!cJSON_IsArray(axis))
            PF_TRY(read_swept_value(axis, study, error));
        else if (!axis->child)
            return PF_FAIL(error, PF_INVALID, NULL, "the sweep has no values of %s", axis->string);
        for (const cJSON *value = axis->child; value; value = value->next)
            PF_TRY(read_swept_value(value, study, error));
    }
    return PF_OK;
}

static pf_status read_search(const cJSON *request, pf_work *work, pf_error *error) {
    snprintf(work->target, sizeof work->target, "%s", pf_get_string(request, "target", ""));
    const cJSON *list = pf_get(request, "vary");
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, list) {
        const char *text = NULL;
        PF_TRY(pf_read_string(item, "vary", &text, error));
        if (work->vary_count == PF_MAX_VARIED || strlen(text) >= PF_SEARCH_TEXT_SIZE)
            return PF_FAIL(error, PF_INVALID, "vary",
                           "a search varies at most %d options, each in under %d bytes",
                           PF_MAX_VARIED, PF_SEARCH_TEXT_SIZE);
        snprintf(work->vary[work->vary_count++], PF_SEARCH_TEXT_SIZE, "%s", text);
    }
    return PF_OK;
}

static pf_status read_extent(const cJSON *request, pf_work *work, pf_error *error) {
    bool precise = pf_get(request, "precision");
    const char *shard = pf_get_string(request, "shard", NULL);
    work->seed = pf_get_seed(request, "seed", DEFAULT_SEED);
    work->precision = pf_get_number(request, "precision", 0);
    work->episodes = (uint64_t)pf_get_int(request, "episodes",
                                          precise ? MOST_FOR_A_PRECISION
                                                  : (int64_t)work->kind->default_episodes);
    snprintf(work->metric, sizeof work->metric, "%s", pf_get_string(request, "metric", ""));
    if (precise && work->precision <= 0)
        return PF_FAIL(error, PF_INVALID, "precision", "the precision must be above 0, not %g",
                       work->precision);
    if (precise && shard)
        return PF_FAIL(error, PF_INVALID, "precision",
                       "a precision cannot go with a shard, which does not see the whole run; give "
                       "the episodes");
    if (shard)
        PF_TRY(pf_shard_parse(shard, &work->shard, error));
    if (work->shard.count > work->episodes)
        return PF_FAIL(error, PF_INVALID, "shard",
                       "%" PRIu64 " episodes are too few for %" PRIu64 " shards", work->episodes,
                       work->shard.count);
    return PF_OK;
}

pf_status pf_work_row(const pf_work *work, size_t index, pf_row *row, pf_error *error) {
    PF_TRY(pf_study_row(&work->study, index, row, error));
    return work->kind->check(work, row, error);
}

pf_status pf_work_read(const cJSON *request, pf_work *work, pf_error *error) {
    const pf_field *const lists[PF_MAX_FIELD_LISTS] = {pf_game_fields, pf_work_fields};
    PF_TRY(pf_fields_check_lists(request, lists, "parameter", error));
    *work = (pf_work){
        .kind = kinds[pf_get_choice(request, "kind", kind_names, 0)],
        .study.max_steps = (uint32_t)pf_get_int(request, "max_steps", 0),
        .detail = pf_get_bool(request, "detail", false),
        .threads = (int)pf_get_int(request, "threads", 0),
    };
    for (const char *const *name = work->kind->refuses; *name; name++)
        if (pf_get(request, *name))
            return PF_FAIL(error, PF_INVALID, *name, "%s takes no '%s'", work->kind->name, *name);
    PF_TRY(pf_read_game(request, &work->study.game, &work->study.options, error));
    PF_TRY(read_players(pf_get(request, "policies"), &work->study, error));
    PF_TRY(pf_blame(read_sweep(pf_get(request, "sweep"), &work->study, error), "sweep", error));
    PF_TRY(read_search(request, work, error));
    PF_TRY(read_extent(request, work, error));
    pf_row row;
    for (size_t i = 0; i < pf_study_rows(&work->study); i++)
        PF_TRY(pf_work_row(work, i, &row, error));
    return PF_OK;
}

const char *pf_work_name(const pf_work *work) {
    return work->kind->name;
}

bool pf_work_needs_agent(const pf_work *work) {
    for (size_t i = 0; i < work->study.player_count; i++)
        if (!work->study.players[i].policy.kind)
            return true;
    return false;
}

void pf_work_write_request(const pf_work *work, pf_json *json, const char *key) {
    const pf_study *study = &work->study;
    pf_json_object(json, key);
    pf_json_string(json, "kind", work->kind->name);
    pf_json_string(json, "game", study->game->name);
    pf_json_int(json, "rules", study->game->rules);
    pf_options_write(study->game->options, &study->options, json, "options");
    pf_players_write(study->players, study->player_count, json);
    pf_study_write_sweep(study, json);
    pf_json_int(json, "episodes", (int64_t)work->episodes);
    pf_json_seed(json, "seed", work->seed);
    if (study->max_steps)
        pf_json_int(json, "max_steps", study->max_steps);
    if (work->metric[0])
        pf_json_string(json, "metric", work->metric);
    pf_json_object_end(json);
}

static void print_study(const pf_study *study, pf_buffer *out) {
    pf_option_list options = study->game->options;

    pf_buffer_printf(out, " --rules %d", study->game->rules);
    for (size_t i = 0; i < options.count; i++) {
        if (study->options.values[i] != options.items[i].initial) {
            pf_buffer_printf(out, " --set %s=", options.items[i].name);
            pf_option_print(&options.items[i], study->options.values[i], out);
        }
    }
    for (size_t i = 0; i < study->player_count; i++) {
        pf_buffer_puts(out, " --policy ");
        pf_player_print(&study->players[i], out);
    }
    for (const pf_axis *axis = study->axes; axis < study->axes + study->axis_count; axis++) {
        pf_buffer_printf(out, " --sweep %s", axis->key);
        for (size_t i = 0; i < axis->count; i++) {
            pf_buffer_putc(out, i ? ',' : '=');
            pf_option_print(axis->option, axis->values[i], out);
        }
    }
    if (study->max_steps)
        pf_buffer_printf(out, " --max-steps %" PRIu32, study->max_steps);
}

// Every part was checked to be a name or a number, so none needs quoting.
void pf_work_print_command(const pf_work *work, pf_buffer *out) {
    pf_buffer_printf(out, "playfield %s %s", work->kind->name, work->study.game->name);
    print_study(&work->study, out);
    if (work->target[0])
        pf_buffer_printf(out, " --target %s", work->target);
    for (size_t i = 0; i < work->vary_count; i++)
        pf_buffer_printf(out, " --vary %s", work->vary[i]);
    if (work->precision > 0) {
        pf_buffer_puts(out, " --precision ");
        pf_json_double(&(pf_json){.out = out}, NULL, work->precision);
    }
    if (work->metric[0])
        pf_buffer_printf(out, " --metric %s", work->metric);
    if (!work->kind->answer)
        pf_buffer_printf(out, " --episodes %" PRIu64 " --seed %" PRIu64, work->episodes,
                         work->seed);
    if (work->shard.count)
        pf_buffer_printf(out, " --shard %" PRIu64 "/%" PRIu64, work->shard.index,
                         work->shard.count);
}
