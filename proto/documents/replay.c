// A replay as a JSON document.
#include "proto/documents/replay.h"

#include <inttypes.h>
#include <stdlib.h>

#include "proto/base64.h"
#include "proto/documents/assets.h"
#include "proto/documents/json_file.h"
#include "proto/game.h"
#include "sim/core/registry.h"
#include "sim/core/text_file.h"

enum { HASH_DIGITS = 16 };

static const pf_field fields[] = {
    {"format", PF_FIELD_INT, .required = true},
    {"game", PF_FIELD_STRING, .required = true},
    {"rules", PF_FIELD_INT, .required = true, .min = 1, .max = INT32_MAX},
    {"options", PF_FIELD_OBJECT},
    {"seed", PF_FIELD_SEED, .required = true},
    {"ticks", PF_FIELD_INT, .required = true, .max = PF_MAX_RECORDED_TICKS},
    {"terminated", PF_FIELD_BOOL, .required = true},
    {"truncated", PF_FIELD_BOOL, .required = true},
    {"scores", PF_FIELD_ARRAY, .required = true},
    {"hash", PF_FIELD_STRING, .required = true},
    {"checksum", PF_FIELD_STRING},
    {"actions", PF_FIELD_STRING, .required = true},
    {"assets", PF_FIELD_ARRAY},
    {0},
};

static void write_assets(const pf_replay *replay, pf_json *json) {
    pf_buffer options = {0};
    pf_options_print(replay->game->options, &replay->options, &options);
    pf_assets_write_named(&options, json);
    pf_buffer_free(&options);
}

pf_status pf_replay_write(const pf_replay *replay, pf_json *json, const char *key,
                          pf_error *error) {
    pf_buffer packed = {0};
    pf_status status = pf_replay_pack(replay, &packed, error);
    if (status == PF_OK) {
        pf_json_object(json, key);
        pf_json_int(json, "format", PF_REPLAY_FORMAT);
        pf_json_string(json, "game", replay->game->name);
        pf_json_int(json, "rules", replay->game->rules);
        pf_options_write(replay->game->options, &replay->options, json, "options");
        pf_json_seed(json, "seed", replay->seed);
        pf_json_int(json, "ticks", replay->ticks);
        pf_json_bool(json, "terminated", replay->terminated);
        pf_json_bool(json, "truncated", replay->truncated);
        pf_json_array(json, "scores");
        for (int seat = 0; seat < replay->seats; seat++)
            pf_json_int(json, NULL, replay->scores[seat]);
        pf_json_array_end(json);
        pf_json_hash(json, "hash", replay->hash);
        if (replay->checksum)
            pf_json_hash(json, "checksum", replay->checksum);
        pf_base64_write(json, "actions", packed.data, packed.size);
        write_assets(replay, json);
        pf_json_object_end(json);
    }
    pf_buffer_free(&packed);
    return status;
}

// The format comes first, as a later one may have other fields.
static pf_status check_form(const cJSON *document, pf_error *error) {
    if (!cJSON_IsObject(document))
        return pf_field_fail(document, "replay", "a JSON object", error);
    if (!pf_get(document, "format"))
        return PF_FAIL(error, PF_INVALID, "format", "this is not a replay: it has no 'format'");
    int64_t format = 0;
    PF_TRY(pf_read_int(pf_get(document, "format"), "format", 1, PF_MAX_JSON_INT, &format, error));
    if (format > PF_REPLAY_FORMAT)
        return PF_FAIL(error, PF_INVALID, "format",
                       "the replay is in format %" PRId64 ", and needs a newer Playfield: this "
                       "release reads up to format %d",
                       format, PF_REPLAY_FORMAT);
    return pf_fields_check(document, fields, "replay field", error);
}

static pf_status read_hash(const cJSON *document, const char *name, uint64_t *hash,
                           pf_error *error) {
    const char *text = pf_get_string(document, name, NULL);
    if (!text)
        return PF_OK;
    if (strspn(text, "0123456789abcdefABCDEF") != HASH_DIGITS || text[HASH_DIGITS])
        return pf_field_fail(pf_get(document, name), name, "16 hexadecimal digits", error);
    *hash = strtoull(text, NULL, 16);
    return PF_OK;
}

static pf_status read_scores(const cJSON *scores, pf_replay *replay, pf_error *error) {
    if (cJSON_GetArraySize(scores) != replay->seats)
        return PF_FAIL(error, PF_INVALID, "scores",
                       "'scores' must have one number for each seat, which is %d, not %d",
                       replay->seats, cJSON_GetArraySize(scores));
    int64_t *next = replay->scores;
    const cJSON *score;
    cJSON_ArrayForEach (score, scores)
        PF_TRY(pf_read_int(score, "scores", -PF_MAX_JSON_INT, PF_MAX_JSON_INT, next++, error));
    return PF_OK;
}

static pf_status read_actions(const char *text, pf_replay *replay, pf_error *error) {
    pf_buffer packed = {0};
    pf_status status = pf_base64_read(text, "actions", &packed, error);
    if (status == PF_OK)
        status = pf_replay_unpack(replay, packed.data, packed.size, error);
    pf_buffer_free(&packed);
    return status;
}

pf_status pf_replay_read(const cJSON *document, pf_replay *replay, pf_error *error) {
    *replay = (pf_replay){0};
    PF_TRY(check_form(document, error));
    if (pf_registry_find(pf_get_string(document, "game", ""), 0, &replay->game, error) != PF_OK)
        return PF_FAIL(error, PF_INVALID, "game",
                       "the replay needs a game that is not loaded; if a plugin has it, name that "
                       "with --plugin: %s",
                       error ? error->message : "");
    PF_TRY(pf_assets_read(pf_get(document, "assets"), error));
    PF_TRY(pf_read_game(document, &replay->game, &replay->options, error));
    pf_setup setup;
    PF_TRY(pf_setup_init(&setup, replay->game, &replay->options, error));
    replay->seats = setup.terms.seats;
    replay->seed = pf_get_seed(document, "seed", 0);
    replay->ticks = (uint32_t)pf_get_int(document, "ticks", 0);
    replay->terminated = pf_get_bool(document, "terminated", false);
    replay->truncated = pf_get_bool(document, "truncated", false);
    PF_TRY(read_scores(pf_get(document, "scores"), replay, error));
    PF_TRY(read_hash(document, "hash", &replay->hash, error));
    PF_TRY(read_hash(document, "checksum", &replay->checksum, error));
    return read_actions(pf_get_string(document, "actions", ""), replay, error);
}

// A whole result of replay.get or env.export has the document inside it.
static const cJSON *document_in(const cJSON *root) {
    const cJSON *inner = cJSON_IsObject(root) ? pf_get(root, "replay") : NULL;
    return cJSON_IsObject(inner) ? inner : root;
}

pf_status pf_replay_file_read(const char *path, pf_replay *replay, pf_error *error) {
    pf_arena arena = {0};
    const cJSON *root;
    pf_status status = pf_json_file_read(path, &arena, &root, error);
    if (status == PF_OK && pf_replay_read(document_in(root), replay, error) != PF_OK)
        status = pf_file_blame(path, error);
    pf_arena_free(&arena);
    return status;
}

pf_status pf_replay_blame(pf_status status, pf_error *error) {
    if (status != PF_INVALID)
        return status;
    return PF_FAIL(error, status, "replay", "%s", error->message);
}

// `canonical` is optional.
static pf_status read_text(const char *text, size_t size, pf_replay *replay, pf_buffer *canonical,
                           pf_error *error) {
    pf_arena arena = {0};
    const cJSON *root = NULL;
    pf_status status = pf_parse(text, size, &arena, &root, error);
    if (status == PF_OK)
        status = pf_replay_read(document_in(root), replay, error);
    if (status == PF_OK && canonical)
        pf_parse_write(document_in(root), &(pf_json){.out = canonical}, NULL);
    pf_arena_free(&arena);
    return status;
}

static pf_status load(const char *content, size_t size, pf_buffer *loaded, pf_buffer *canonical,
                      pf_error *error) {
    (void)loaded;
    pf_replay replay;
    PF_TRY(read_text(content, size, &replay, canonical, error));
    pf_status status = pf_replay_verify(&replay, NULL, error);
    pf_replay_free(&replay);
    return status;
}

const pf_asset_type pf_replay_file = {
    .size = sizeof(pf_asset_type),
    .name = "replay",
    .help = "A replay document.",
    .max_bytes = 4 << 20,
    .load = load,
};

const pf_option pf_replay_option = {"replay", "a replay", PF_OPTION_ASSET,
                                    .asset = &pf_replay_file};

pf_status pf_replay_asset_read(const pf_asset *asset, pf_replay *replay, pf_error *error) {
    return read_text(asset->content, asset->content_size, replay, NULL, error);
}
