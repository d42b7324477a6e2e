// Turns a query into a method's parameters, so that both are checked by the same rules.
#include "server/http/http.h"
#include "server/module.h"
#include "sim/core/text.h"

typedef struct {
    const pf_field *const *lists;
    pf_json json;
    pf_error *error;
} reader;

static bool is_text(pf_span text) {
    uint32_t character = 0;
    for (size_t at = 0, size = 0; at < text.size; at += size) {
        size = pf_utf8_decode(text.data + at, text.size - at, &character);
        if (!size || !character)
            return false;
    }
    return true;
}

static bool takes_json(const reader *r, const char *name) {
    for (int i = 0; i < PF_MAX_FIELD_LISTS && r->lists[i]; i++)
        for (const pf_field *field = r->lists[i]; field->name; field++)
            if (strcmp(field->name, name) == 0)
                return field->type != PF_FIELD_STRING && field->type != PF_FIELD_CHOICE &&
                       field->type != PF_FIELD_SEED;
    return false;
}

// What is not the JSON that its field takes goes in as a string, for the check to refuse by name.
static pf_status add(reader *r, const char *name, pf_span value) {
    if (!is_text(value))
        return PF_FAIL(r->error, PF_INVALID, name, "'%s' must be text in UTF-8, without NUL", name);
    pf_error ignored;
    pf_json_key(&r->json, name);
    if (takes_json(r, name) && pf_scan(value, PF_MAX_JSON_VALUES, &ignored) == PF_OK)
        pf_json_raw(&r->json, NULL, value.data, value.size);
    else
        pf_json_text(&r->json, NULL, value.data, value.size);
    return PF_OK;
}

static enum MHD_Result add_argument(void *context, __attribute__((unused)) enum MHD_ValueKind kind,
                                    const char *name, size_t name_size, const char *value,
                                    size_t size) {
    reader *r = context;
    if (!name_size && !size) // as in "a=1&&b=2"
        return MHD_YES;
    if (!is_text((pf_span){name, name_size})) {
        pf_error_set(r->error, PF_INVALID, NULL, "a parameter's name must be UTF-8, without NUL");
        return MHD_NO;
    }
    return add(r, name, (pf_span){value ? value : "", size}) == PF_OK ? MHD_YES : MHD_NO;
}

static pf_status read_params(pf_http_request *request, reader *r, pf_span name, pf_span value) {
    pf_buffer *text = r->json.out;
    pf_json_object(&r->json, NULL);
    if (name.size) {
        char key[PF_NAME_SIZE] = "";
        memcpy(key, name.data, name.size);
        PF_TRY(add(r, key, value));
    }
    MHD_get_connection_values_n(request->connection, MHD_GET_ARGUMENT_KIND, add_argument, r);
    PF_TRY(r->error->status);
    pf_json_object_end(&r->json);
    if (text->failed)
        return PF_FAIL_MEMORY(r->error);
    PF_TRY(pf_parse(text->data, text->size, &request->arena, &request->params, r->error));
    return pf_fields_check_lists(request->params, r->lists, "parameter", r->error);
}

pf_status pf_http_read_params(pf_http_request *request, pf_span name, pf_span value) {
    const pf_http_route *route = request->route;
    const pf_field *const own[PF_MAX_FIELD_LISTS] = {route->fields};
    pf_buffer text = {0};
    reader r = {own, {.out = &text}, &request->error};
    if (!route->fields) {
        pf_route found;
        PF_TRY(pf_modules_find(request->http->server, route->method, &found, r.error));
        r.lists = found.method->params;
    }
    pf_status status = read_params(request, &r, name, value);
    pf_buffer_free(&text);
    return status;
}
