// Methods in the words of OpenRPC and JSON Schema.
#include "proto/spec.h"

static void write_schema(const pf_field *field, pf_json *json) {
    static const char *const types[] = {
        [PF_FIELD_BOOL] = "\"boolean\"",  [PF_FIELD_INT] = "\"integer\"",
        [PF_FIELD_NUMBER] = "\"number\"", [PF_FIELD_STRING] = "\"string\"",
        [PF_FIELD_CHOICE] = "\"string\"", [PF_FIELD_SEED] = "[\"string\",\"integer\"]",
        [PF_FIELD_OBJECT] = "\"object\"", [PF_FIELD_ARRAY] = "\"array\"",
    };
    pf_json_object(json, "schema");
    if (types[field->type])
        pf_json_raw(json, "type", types[field->type], strlen(types[field->type]));
    if (field->type == PF_FIELD_STRING && field->max) {
        pf_json_int(json, "maxLength", field->max);
    } else if (field->min || field->max) {
        pf_json_int(json, "minimum", pf_max(field->min, -PF_MAX_JSON_INT));
        pf_json_int(json, "maximum", pf_min(field->max, PF_MAX_JSON_INT));
    }
    if (field->choices) {
        pf_json_array(json, "enum");
        for (const char *const *choice = field->choices; *choice; choice++)
            pf_json_string(json, NULL, *choice);
        pf_json_array_end(json);
    }
    pf_json_object_end(json);
}

static void write_param(const pf_field *field, pf_json *json) {
    pf_json_object(json, NULL);
    pf_json_string(json, "name", field->name);
    if (field->help)
        pf_json_string(json, "description", field->help);
    pf_json_bool(json, "required", field->required);
    write_schema(field, json);
    pf_json_object_end(json);
}

// OpenRPC wants the required parameters before the others.
static void write_params(const pf_method *method, bool required, pf_json *json) {
    for (size_t list = 0; list < PF_MAX_FIELD_LISTS && method->params[list]; list++)
        for (const pf_field *field = method->params[list]; field->name; field++)
            if (field->required == required)
                write_param(field, json);
}

void pf_spec_write(const pf_method *method, pf_json *json) {
    static const char *const rights[] = {
        [PF_ACCESS_PLAYER] = "player", [PF_ACCESS_ANYONE] = "anyone", [PF_ACCESS_ADMIN] = "admin"};
    pf_json_object(json, NULL);
    pf_json_string(json, "name", method->name);
    pf_json_string(json, "summary", method->summary);
    pf_json_string(json, "paramStructure", "by-name");
    pf_json_array(json, "params");
    write_params(method, true, json);
    write_params(method, false, json);
    pf_json_array_end(json);
    pf_json_object(json, "result");
    pf_json_string(json, "name", "result");
    pf_json_string(json, "description", method->result ? method->result : "An empty object.");
    write_schema(&(pf_field){.type = PF_FIELD_OBJECT}, json);
    pf_json_object_end(json);
    pf_json_string(json, "x-access", rights[method->access]);
    pf_json_object_end(json);
}
