// Turns flags into the request that job.submit takes.
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "clients/cli/settings.h"
#include "clients/cli/study/study.h"
#include "proto/documents/replay.h"
#include "sim/core/text.h"

static void write_list(const pf_args *args, const char *flag, pf_json *json, const char *key) {
    if (!pf_args_has(args, flag))
        return;
    pf_json_array(json, key);
    for (size_t i = 0; pf_args_at(args, flag, i); i++)
        pf_json_string(json, NULL, pf_args_at(args, flag, i));
    pf_json_array_end(json);
}

static pf_status write_policies(const pf_args *args, const pf_game *game, pf_json *json,
                                pf_error *error) {
    if (!pf_args_has(args, "policy"))
        return PF_OK;
    pf_status status = PF_OK;
    pf_json_array(json, "policies");
    for (size_t i = 0; status == PF_OK && pf_args_at(args, "policy", i); i++) {
        pf_buffer spec = {0};
        status = pf_settings_policy(game, pf_args_at(args, "policy", i), &spec, error);
        pf_json_string(json, NULL, pf_buffer_text(&spec));
        pf_buffer_free(&spec);
    }
    pf_json_array_end(json);
    return status;
}

// `asset` is the axis's option, if that takes files.
static pf_status write_swept(const pf_option *asset, const char *text, size_t size, pf_json *json,
                             pf_error *error) {
    if (!asset) {
        pf_json_text(json, NULL, text, size);
        return PF_OK;
    }
    char path[PATH_MAX];
    int32_t id = 0;
    snprintf(path, sizeof path, "%.*s", (int)size, text);
    PF_TRY(pf_option_parse_local(asset, path, &id, error));
    pf_option_write(asset, id, json, NULL);
    return PF_OK;
}

static pf_status write_sweep(const pf_args *args, const pf_game *game, pf_json *json,
                             pf_error *error) {
    pf_json_object(json, "sweep");
    const char *axis = NULL;
    for (size_t i = 0; (axis = pf_args_at(args, "sweep", i)); i++) {
        const char *at = strchr(axis, '=');
        if (!at)
            return PF_FAIL(error, PF_INVALID, "sweep",
                           "--sweep takes KEY=A,B,C or KEY=LOW..HIGH, not '%.64s'", axis);
        char key[2 * PF_NAME_SIZE];
        snprintf(key, sizeof key, "%.*s", (int)(at - axis), axis);
        pf_json_key(json, key);
        pf_json_array(json, NULL);
        do {
            at += 1 + strspn(at + 1, " ");
            PF_TRY(write_swept(pf_settings_asset(game, key), at, strcspn(at, ","), json, error));
        } while ((at = strchr(at, ',')));
        pf_json_array_end(json);
    }
    pf_json_object_end(json);
    return PF_OK;
}

static pf_status write_count(const pf_args *args, const char *flag, pf_json *json, const char *key,
                             pf_error *error) {
    const pf_field *field = pf_study_fields;
    while (strcmp(field->name, key) != 0)
        field++;
    uint64_t count = 0;
    PF_TRY(pf_args_number(args, flag, (uint64_t)field->min, (uint64_t)field->max, &count, error));
    if (pf_args_has(args, flag))
        pf_json_int(json, key, (int64_t)count);
    return PF_OK;
}

static pf_status write_numbers(const pf_args *args, pf_json *json, pf_error *error) {
    PF_TRY(write_count(args, "episodes", json, "episodes", error));
    PF_TRY(write_count(args, "max-steps", json, "max_steps", error));
    PF_TRY(write_count(args, "effort", json, "effort", error));
    PF_TRY(write_count(args, "threads", json, "threads", error));
    uint64_t seed = 0;
    PF_TRY(pf_args_number(args, "seed", 0, UINT64_MAX, &seed, error));
    if (pf_args_has(args, "seed"))
        pf_json_seed(json, "seed", seed);
    const char *text = pf_args_text(args, "precision", NULL);
    if (!text)
        return PF_OK;
    char *end = NULL;
    double precision = strtod(text, &end);
    if (*end || !isfinite(precision) || precision <= 0)
        return PF_FAIL(error, PF_INVALID, "precision",
                       "--precision must be a number above 0, such as 0.001, not '%.64s'", text);
    pf_json_double(json, "precision", precision);
    return PF_OK;
}

static pf_status write_conditions(const pf_args *args, pf_json *json, pf_error *error) {
    PF_TRY(write_count(args, "repeat", json, "repeat", error));
    PF_TRY(write_count(args, "step", json, "step", error));
    if (pf_args_has(args, "replay")) {
        int32_t id = 0;
        PF_TRY(
            pf_option_parse_local(&pf_replay_option, pf_args_text(args, "replay", ""), &id, error));
        pf_option_write(&pf_replay_option, id, json, "replay");
    }
    const char *text = pf_args_text(args, "sticky", NULL);
    if (!text)
        return PF_OK;
    char *end = NULL;
    double chance = strtod(text, &end);
    if (*end || end == text || !(chance >= 0 && chance <= 1))
        return PF_FAIL(error, PF_INVALID, "sticky",
                       "--sticky must be a number from 0 to 1, such as 0.25, not '%.64s'", text);
    pf_json_double(json, "sticky", chance);
    return PF_OK;
}

static pf_status write_solving(const pf_args *args, pf_json *json, pf_error *error) {
    pf_buffer targets = {0};
    for (size_t i = 0; pf_args_at(args, "target", i); i++)
        pf_buffer_printf(&targets, "%s%s", i ? "," : "", pf_args_at(args, "target", i));
    if (pf_args_has(args, "target"))
        pf_json_string(json, "target", pf_buffer_text(&targets));
    pf_buffer_free(&targets);
    write_list(args, "vary", json, "vary");
    if (!pf_args_has(args, "horizon"))
        return PF_OK;
    pf_json_array(json, "horizons");
    const char *text = NULL;
    for (size_t i = 0; (text = pf_args_at(args, "horizon", i)); i++) {
        int64_t pulls = 0;
        if (!pf_text_to_i64(text, &pulls))
            return PF_FAIL(error, PF_INVALID, "horizon",
                           "--horizon takes a number of pulls, not '%.64s'", text);
        pf_json_int(json, NULL, pulls);
    }
    pf_json_array_end(json);
    return PF_OK;
}

bool pf_cli_study_wants_detail(const pf_args *args) {
    return pf_args_has(args, "report") || pf_args_has(args, "report-csv") ||
           pf_args_has(args, "histogram");
}

pf_status pf_cli_study_request(const pf_args *args, const char *kind, pf_buffer *request,
                               pf_error *error) {
    static const char *const texts[] = {"metric", "shard", "seats", "method"};
    const pf_game *game = NULL;
    pf_options options;
    PF_TRY(pf_settings_read(args, args->words[0], &game, &options, error));
    pf_json json = {.out = request};
    pf_json_object(&json, NULL);
    pf_json_string(&json, "kind", kind);
    pf_json_string(&json, "game", game->name);
    pf_json_int(&json, "rules", game->rules);
    pf_options_write(game->options, &options, &json, "options");
    PF_TRY(write_policies(args, game, &json, error));
    PF_TRY(write_solving(args, &json, error));
    PF_TRY(write_sweep(args, game, &json, error));
    PF_TRY(write_numbers(args, &json, error));
    PF_TRY(write_conditions(args, &json, error));
    for (size_t i = 0; i < PF_COUNT(texts); i++)
        if (pf_args_has(args, texts[i]))
            pf_json_string(&json, texts[i], pf_args_text(args, texts[i], ""));
    pf_json_bool(&json, "detail", pf_cli_study_wants_detail(args));
    pf_json_object_end(&json);
    return request->failed ? PF_FAIL_MEMORY(error) : PF_OK;
}
