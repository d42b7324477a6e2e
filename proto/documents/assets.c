#include "proto/documents/assets.h"

#include "proto/base64.h"
#include "proto/documents/replay.h"

const pf_field pf_asset_fields[] = {
    {"type", PF_FIELD_STRING, "The type, as game.describe gives it for the option.",
     .required = true},
    {"text", PF_FIELD_STRING, "The file, if it is text."},
    {"data", PF_FIELD_STRING, "The file's bytes in base64, in place of `text`."},
    {0},
};

pf_status pf_asset_read(const cJSON *object, const pf_asset **asset, pf_error *error) {
    const pf_asset_type *type = &pf_replay_file; // the one that no game or policy takes
    const char *name = pf_get_string(object, "type", "");
    if (strcmp(name, type->name) != 0)
        PF_TRY(pf_asset_find_type(name, &type, error));
    const char *text = pf_get_string(object, "text", NULL);
    const char *data = pf_get_string(object, "data", NULL);
    if (!text == !data)
        return PF_FAIL(error, PF_INVALID, "text", "give either 'text' or 'data'");
    if (text)
        return pf_asset_load(type, text, strlen(text), asset, error);
    pf_buffer bytes = {0};
    pf_status status = pf_base64_read(data, "data", &bytes, error);
    if (status == PF_OK)
        status = pf_asset_load(type, bytes.data, bytes.size, asset, error);
    pf_buffer_free(&bytes);
    return status;
}

void pf_asset_write(const pf_asset *asset, pf_json *json) {
    pf_json_string(json, "type", asset->type->name);
    if (asset->type->binary)
        pf_base64_write(json, "data", asset->content, asset->content_size);
    else
        pf_json_text(json, "text", asset->content, asset->content_size);
}

pf_status pf_assets_read(const cJSON *list, pf_error *error) {
    enum { MOST_CARRIED = PF_MAX_LOADED_ASSETS / 4 };
    if (cJSON_GetArraySize(list) > MOST_CARRIED)
        return PF_FAIL(error, PF_INVALID, "assets", "'assets' has at most %d", MOST_CARRIED);
    const cJSON *item;
    cJSON_ArrayForEach (item, list) {
        const pf_asset *asset = NULL;
        pf_error cause;
        if (!cJSON_IsObject(item))
            return pf_field_fail(item, "assets", "a list of objects", error);
        if (pf_fields_check(item, pf_asset_fields, "field", &cause) != PF_OK ||
            pf_asset_read(item, &asset, &cause) != PF_OK)
            return PF_FAIL(error, cause.status, "assets", "an asset that it carries: %s",
                           cause.message);
        pf_asset_release(asset);
    }
    return PF_OK;
}

void pf_assets_write_named(pf_buffer *text, pf_json *json) {
    pf_asset_set named = {0};
    pf_asset_set_add_named(&named, pf_buffer_text(text));
    json->out->failed |= text->failed || named.items.failed;
    if (pf_asset_set_at(&named, 0)) {
        pf_json_array(json, "assets");
        for (size_t i = 0; pf_asset_set_at(&named, i); i++) {
            pf_json_object(json, NULL);
            pf_asset_write(pf_asset_set_at(&named, i), json);
            pf_json_object_end(json);
        }
        pf_json_array_end(json);
    }
    pf_asset_set_free(&named);
}
