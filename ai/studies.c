// Turns a desc into the request that the commands make, and reads its result back.
#include "ai/studies.h"

#include <math.h>
#include <stdlib.h>

#include "ai/study/study.h"
#include "sim/core/registry.h"

struct pf_findings {
    pf_buffer text;
    pf_arena arena;
    const cJSON *root;
};

static pf_status write_request(const char *kind, const pf_study_desc *desc, pf_json *json,
                               pf_error *error) {
    if (desc->size != sizeof *desc)
        return PF_FAIL(error, PF_INVALID, "size", "a pf_study_desc's size must be %zu, not %zu",
                       sizeof *desc, desc->size);
    const pf_game *game = NULL;
    PF_TRY(pf_registry_find(desc->game ? desc->game : "", desc->rules, &game, error));
    pf_json_object(json, NULL);
    pf_json_string(json, "kind", kind);
    pf_json_string(json, "game", game->name);
    pf_json_int(json, "rules", game->rules);
    if (desc->options)
        pf_options_write(game->options, desc->options, json, "options");
    pf_json_array(json, "policies");
    for (const char *const *spec = desc->policies; spec && *spec; spec++)
        pf_json_string(json, NULL, *spec);
    pf_json_array_end(json);
    if (desc->seed || strcmp(kind, "solve") != 0)
        pf_json_seed(json, "seed", desc->seed);
    if (desc->episodes)
        pf_json_double(json, "episodes", (double)desc->episodes);
    if (desc->max_steps)
        pf_json_int(json, "max_steps", desc->max_steps);
    if (desc->precision != 0)
        pf_json_double(json, "precision", desc->precision);
    if (desc->threads)
        pf_json_int(json, "threads", desc->threads);
    pf_json_string(json, "metric", desc->metric);
    pf_json_object_end(json);
    return json->out->failed ? PF_FAIL_MEMORY(error) : PF_OK;
}

static pf_status answer(const pf_buffer *text, const pf_study_desc *desc, pf_study *study,
                        pf_findings *findings, pf_error *error) {
    const cJSON *request = NULL;
    PF_TRY(pf_parse(text->data, text->size, &findings->arena, &request, error));
    PF_TRY(pf_study_read(request, study, error));
    int threads = study->threads ? study->threads : pf_processors();
    pf_study_host host = {.runner = {threads, desc->progress, desc->context}};
    pf_status status = pf_study_run(study, &host, &findings->text, error);
    if (findings->text.size && (status == PF_OK || status == PF_STOPPED))
        PF_TRY(pf_parse_checked((pf_span){pf_buffer_text(&findings->text), findings->text.size},
                                &findings->arena, &findings->root, error));
    return status;
}

static pf_status run(const char *kind, const pf_study_desc *desc, pf_findings **findings,
                     pf_error *error) {
    pf_error unread;
    error = error ? error : &unread;
    pf_buffer request = {0};
    pf_study *study = malloc(sizeof *study);
    pf_findings *made = calloc(1, sizeof *made);
    pf_status status = study && made ? write_request(kind, desc, &(pf_json){.out = &request}, error)
                                     : PF_FAIL_MEMORY(error);
    if (status == PF_OK)
        status = answer(&request, desc, study, made, error);
    *findings = made && made->root ? made : NULL;
    if (!*findings)
        pf_findings_free(made);
    pf_buffer_free(&request);
    free(study);
    return status;
}

pf_status pf_run_odds(const pf_study_desc *desc, pf_findings **findings, pf_error *error) {
    return run("odds", desc, findings, error);
}

pf_status pf_run_arena(const pf_study_desc *desc, pf_findings **findings, pf_error *error) {
    return run("arena", desc, findings, error);
}

pf_status pf_run_solve(const pf_study_desc *desc, pf_findings **findings, pf_error *error) {
    return run("solve", desc, findings, error);
}

static const cJSON *find(const cJSON *value, const char *path) {
    while (value && *path) {
        size_t size = strcspn(path, ".");
        char *end = NULL;
        unsigned long index = strtoul(path, &end, 10);
        bool indexed = cJSON_IsArray(value) && end == path + size;
        value = value->child;
        while (value && (indexed ? index-- > 0
                                 : !value->string || strncmp(value->string, path, size) != 0 ||
                                       value->string[size]))
            value = value->next;
        path += size + (path[size] == '.');
    }
    return value;
}

double pf_findings_number(const pf_findings *findings, const char *path) {
    const cJSON *value = find(findings->root, path);
    return cJSON_IsNumber(value) ? value->valuedouble
           : cJSON_IsBool(value) ? cJSON_IsTrue(value) * 1.0
                                 : NAN;
}

const char *pf_findings_text(const pf_findings *findings, const char *path) {
    return cJSON_GetStringValue(find(findings->root, path));
}

const char *pf_findings_json(const pf_findings *findings) {
    return findings->text.data;
}

void pf_findings_free(pf_findings *findings) {
    if (!findings)
        return;
    pf_buffer_free(&findings->text);
    pf_arena_free(&findings->arena);
    free(findings);
}
