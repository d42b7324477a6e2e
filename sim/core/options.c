#include "sim/core/options.h"

#include <strings.h>

#include "sim/core/asset_table.h"
#include "sim/core/text.h"

pf_options pf_options_default(pf_option_list list) {
    pf_options options = {{0}};
    for (size_t i = 0; i < list.count; i++)
        options.values[i] = list.items[i].initial;
    return options;
}

pf_status pf_options_find(pf_option_list list, const char *kind, const char *name, size_t *index,
                          pf_error *error) {
    for (*index = 0; *index < list.count; ++*index)
        if (strcmp(list.items[*index].name, name) == 0)
            return PF_OK;
    pf_guess guess = {.given = name};
    for (size_t i = 0; i < list.count; i++)
        pf_guess_offer(&guess, list.items[i].name);
    return pf_guess_fail(&guess, kind, name, error);
}

static bool read_int(const pf_option *option, const char *text, int32_t *value) {
    int64_t number = 0;
    if (!pf_text_to_i64(text, &number) || number < option->min || number > option->max)
        return false;
    bool allowed = !option->only;
    for (size_t i = 0; !allowed && i < option->only_count; i++)
        allowed = option->only[i] == number;
    if (allowed)
        *value = (int32_t)number;
    return allowed;
}

static bool read_choice(const char *const *choices, const char *text, int32_t *value) {
    for (int32_t i = 0; choices[i]; i++) {
        if (strcasecmp(choices[i], text) == 0) {
            *value = i;
            return true;
        }
    }
    return false;
}

static const char *const truths[] = {"false", "true", NULL};

static const char NO_ASSET[] = "none";

static pf_status blame(const pf_option *option, pf_status status, pf_error *error) {
    if (status != PF_OK && error)
        pf_error_set(error, status, option->name, "%s: %s", option->name, error->message);
    return status;
}

static pf_status read_asset(const pf_option *option, const char *text, int32_t *value,
                            pf_error *error) {
    const pf_asset *asset = NULL;
    if (pf_asset_is_hash(text))
        PF_TRY(blame(option, pf_asset_find(option->asset, text, &asset, error), error));
    else if (strcmp(text, NO_ASSET) != 0)
        return PF_FAIL(error, PF_INVALID, option->name,
                       "%s must be the hash that asset.put gives, or %s, not '%.64s'", option->name,
                       NO_ASSET, text);
    *value = asset ? asset->id : 0;
    pf_asset_release(asset);
    return PF_OK;
}

pf_status pf_option_parse_local(const pf_option *option, const char *text, int32_t *value,
                                pf_error *error) {
    if (option->type != PF_OPTION_ASSET || pf_asset_is_hash(text) || strcmp(text, NO_ASSET) == 0)
        return pf_option_parse(option, text, value, error);
    const pf_asset *asset;
    PF_TRY(blame(option, pf_asset_load_file(option->asset, text, &asset, error), error));
    *value = asset->id;
    return PF_OK;
}

pf_status pf_option_parse(const pf_option *option, const char *text, int32_t *value,
                          pf_error *error) {
    if (option->type == PF_OPTION_ASSET)
        return read_asset(option, text, value, error);
    if (option->type == PF_OPTION_INT
            ? read_int(option, text, value)
            : read_choice(option->type == PF_OPTION_BOOL ? truths : option->choices, text, value))
        return PF_OK;
    pf_buffer range = {0};
    if (option->type == PF_OPTION_INT && !option->only)
        pf_buffer_puts(&range, "a whole number from ");
    pf_option_print_range(option, &range);
    pf_error_set(error, PF_INVALID, option->name, "%s must be %s, not '%.64s'", option->name,
                 pf_buffer_text(&range), text);
    pf_buffer_free(&range);
    return PF_INVALID;
}

pf_status pf_options_set(pf_option_list list, pf_options *options, const char *name,
                         const char *text, pf_error *error) {
    size_t index = 0;
    PF_TRY(pf_options_find(list, "option", name, &index, error));
    return pf_option_parse(&list.items[index], text, &options->values[index], error);
}

// The word for a value that is not a number. It is either constant or written to `room`.
static const char *word_for(const pf_option *option, int32_t value,
                            char room[PF_ASSET_HASH_DIGITS + 1]) {
    if (option->type != PF_OPTION_ASSET)
        return option->type == PF_OPTION_BOOL ? truths[value] : option->choices[value];
    const pf_asset *asset = pf_asset_hold(value);
    if (!asset)
        return value ? "unloaded" : NO_ASSET;
    memcpy(room, asset->hash, sizeof asset->hash);
    pf_asset_release(asset);
    return room;
}

void pf_option_print(const pf_option *option, int32_t value, pf_buffer *out) {
    char room[PF_ASSET_HASH_DIGITS + 1];
    if (option->type == PF_OPTION_INT)
        pf_buffer_printf(out, "%d", value);
    else
        pf_buffer_puts(out, word_for(option, value, room));
}

static const char *list_separator(size_t index, bool last) {
    return index == 0 ? "" : last ? " or " : ", ";
}

void pf_option_print_range(const pf_option *option, pf_buffer *out) {
    if (option->type == PF_OPTION_BOOL) {
        pf_buffer_puts(out, "true or false");
    } else if (option->type == PF_OPTION_ASSET) {
        pf_buffer_puts(out, "a file");
    } else if (option->type == PF_OPTION_CHOICE) {
        for (size_t i = 0; option->choices[i]; i++)
            pf_buffer_printf(out, "%s%s", list_separator(i, !option->choices[i + 1]),
                             option->choices[i]);
    } else if (option->only) {
        for (size_t i = 0; i < option->only_count; i++)
            pf_buffer_printf(out, "%s%d", list_separator(i, i + 1 == option->only_count),
                             option->only[i]);
    } else {
        pf_buffer_printf(out, "%d to %d", option->min, option->max);
    }
}

void pf_options_print(pf_option_list list, const pf_options *options, pf_buffer *out) {
    const char *separator = "";
    for (size_t i = 0; i < list.count; i++) {
        if (options->values[i] == list.items[i].initial)
            continue;
        pf_buffer_printf(out, "%s%s=", separator, list.items[i].name);
        pf_option_print(&list.items[i], options->values[i], out);
        separator = ",";
    }
}

void pf_option_write(const pf_option *option, int32_t value, pf_json *json, const char *key) {
    char room[PF_ASSET_HASH_DIGITS + 1];
    if (option->type == PF_OPTION_INT)
        pf_json_int(json, key, value);
    else if (option->type == PF_OPTION_BOOL)
        pf_json_bool(json, key, value);
    else
        pf_json_string(json, key, word_for(option, value, room));
}

void pf_options_write(pf_option_list list, const pf_options *options, pf_json *json,
                      const char *key) {
    pf_json_object(json, key);
    for (size_t i = 0; i < list.count; i++)
        if (options->values[i] != list.items[i].initial)
            pf_option_write(&list.items[i], options->values[i], json, list.items[i].name);
    pf_json_object_end(json);
}
