// The checks and getters for parsed JSON.
#include "proto/fields.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "sim/core/text.h"

// Names are short and mostly differ at once, so this is quicker than a call to strcmp.
static bool same_name(const char *a, const char *b) {
    for (; *a == *b; a++, b++)
        if (*a == '\0')
            return true;
    return false;
}

void pf_field_explain(const cJSON *value, const char *name, const char *wanted, pf_error *error) {
    char found[80];
    if (cJSON_IsNumber(value))
        snprintf(found, sizeof found, "%.16g", value->valuedouble);
    else if (cJSON_IsString(value))
        snprintf(found, sizeof found, "the string \"%.40s%s\"", value->valuestring,
                 strlen(value->valuestring) > 40 ? "..." : "");
    else
        snprintf(found, sizeof found, "%s",
                 cJSON_IsObject(value)  ? "an object"
                 : cJSON_IsArray(value) ? "a list"
                 : cJSON_IsTrue(value)  ? "true"
                 : cJSON_IsFalse(value) ? "false"
                                        : "null");
    pf_error_set(error, PF_INVALID, name, "'%s' must be %s, not %s", name, wanted, found);
}

static pf_status check_range(const cJSON *value, const char *name, bool whole, int64_t min,
                             int64_t max, pf_error *error) {
    min = pf_max(min, -PF_MAX_JSON_INT);
    max = pf_min(max, PF_MAX_JSON_INT);
    double number = cJSON_IsNumber(value) ? value->valuedouble : NAN;
    if (number >= (double)min && number <= (double)max &&
        (!whole || number == (double)(int64_t)number))
        return PF_OK;
    char wanted[96];
    int size = snprintf(wanted, sizeof wanted, whole ? "a whole number" : "a number");
    if (min > -PF_MAX_JSON_INT || max < PF_MAX_JSON_INT || fabs(number) > (double)PF_MAX_JSON_INT)
        snprintf(wanted + size, sizeof wanted - (size_t)size, " from %" PRId64 " to %" PRId64, min,
                 max);
    return pf_field_fail(value, name, wanted, error);
}

pf_status pf_read_int(const cJSON *value, const char *name, int64_t min, int64_t max,
                      int64_t *number, pf_error *error) {
    PF_TRY(check_range(value, name, true, min, max, error));
    *number = (int64_t)value->valuedouble;
    return PF_OK;
}

pf_status pf_read_string(const cJSON *value, const char *name, const char **text, pf_error *error) {
    if (!value || !cJSON_IsString(value))
        return pf_field_fail(value, name, "a string", error);
    *text = value->valuestring;
    return PF_OK;
}

pf_status pf_read_seed(const cJSON *value, const char *name, uint64_t *seed, pf_error *error) {
    const char *text = cJSON_GetStringValue(value);
    if (text && text[strspn(text, "0123456789")] == '\0' && pf_text_to_u64(text, seed))
        return PF_OK;
    int64_t number = 0;
    if (pf_read_int(value, name, 0, PF_MAX_JSON_INT, &number, NULL) != PF_OK)
        return pf_field_fail(value, name,
                             "a whole number from 0 to 2^53-1, or a decimal string up to 2^64-1",
                             error);
    *seed = (uint64_t)number;
    return PF_OK;
}

static int find_choice(const char *text, const char *const *choices) {
    for (int i = 0; choices[i]; i++)
        if (same_name(text, choices[i]))
            return i;
    return -1;
}

static pf_status check_text(const pf_field *field, const cJSON *value, pf_error *error) {
    const char *text = NULL;
    PF_TRY(pf_read_string(value, field->name, &text, error));
    if (field->max && strlen(text) > (size_t)field->max)
        return PF_FAIL(error, PF_INVALID, field->name, "'%s' is longer than %" PRId64 " bytes",
                       field->name, field->max);
    if (field->type != PF_FIELD_CHOICE || find_choice(text, field->choices) >= 0)
        return PF_OK;
    pf_guess guess = {.given = text};
    for (const char *const *choice = field->choices; *choice; choice++)
        pf_guess_offer(&guess, *choice);
    return pf_guess_fail(&guess, field->name, field->name, error);
}

pf_status pf_field_check(const pf_field *field, const cJSON *value, pf_error *error) {
    const char *name = field->name;
    bool bounded = field->min || field->max;
    uint64_t seed;
    switch (field->type) {
    case PF_FIELD_BOOL:
        return cJSON_IsBool(value) ? PF_OK : pf_field_fail(value, name, "true or false", error);
    case PF_FIELD_INT:
    case PF_FIELD_NUMBER:
        return check_range(value, name, field->type == PF_FIELD_INT,
                           bounded ? field->min : INT64_MIN, bounded ? field->max : INT64_MAX,
                           error);
    case PF_FIELD_STRING:
    case PF_FIELD_CHOICE:
        return check_text(field, value, error);
    case PF_FIELD_SEED:
        return pf_read_seed(value, name, &seed, error);
    case PF_FIELD_OBJECT:
        return cJSON_IsObject(value) ? PF_OK : pf_field_fail(value, name, "an object", error);
    case PF_FIELD_ARRAY:
        return cJSON_IsArray(value) ? PF_OK : pf_field_fail(value, name, "a list", error);
    default:
        return PF_OK;
    }
}

static pf_status refuse_unknown(const char *name, const pf_field *const *fields, size_t count,
                                const char *kind, pf_error *error) {
    if (count == 0)
        return PF_FAIL(error, PF_INVALID, name, "unknown %s '%.60s'; there are none", kind, name);
    pf_guess guess = {.given = name};
    for (size_t i = 0; i < count; i++)
        pf_guess_offer(&guess, fields[i]->name);
    return pf_guess_fail(&guess, kind, name, error);
}

pf_status pf_fields_check_lists(const cJSON *object,
                                const pf_field *const lists[PF_MAX_FIELD_LISTS], const char *kind,
                                pf_error *error) {
    const pf_field *fields[PF_MAX_FIELDS];
    size_t count = 0;
    uint64_t missing = 0, seen = 0;
    for (size_t list = 0; list < PF_MAX_FIELD_LISTS && lists[list]; list++)
        for (const pf_field *field = lists[list]; field->name && count < PF_MAX_FIELDS; field++) {
            missing |= (uint64_t)field->required << count;
            fields[count++] = field;
        }
    const cJSON *member;
    cJSON_ArrayForEach (member, object) {
        size_t i = 0;
        while (i < count && !same_name(member->string, fields[i]->name))
            i++;
        if (i == count)
            return refuse_unknown(member->string, fields, count, kind, error);
        if (seen >> i & 1)
            return PF_FAIL(error, PF_INVALID, member->string, "the %s '%s' is repeated", kind,
                           member->string);
        seen |= UINT64_C(1) << i;
        if (member->type == cJSON_NULL)
            continue;
        missing &= ~(UINT64_C(1) << i);
        PF_TRY(pf_field_check(fields[i], member, error));
    }
    for (size_t i = 0; missing && i < count; i++)
        if (missing >> i & 1)
            return PF_FAIL(error, PF_INVALID, fields[i]->name, "the %s '%s' is missing", kind,
                           fields[i]->name);
    return PF_OK;
}

pf_status pf_fields_check(const cJSON *object, const pf_field *fields, const char *kind,
                          pf_error *error) {
    if (object && !cJSON_IsObject(object)) {
        if (object->string)
            return pf_field_fail(object, object->string, "an object", error);
        return PF_FAIL(error, PF_INVALID, NULL, "expected an object of named %ss", kind);
    }
    return pf_fields_check_lists(object, (const pf_field *[PF_MAX_FIELD_LISTS]){fields}, kind,
                                 error);
}

const cJSON *pf_get(const cJSON *object, const char *name) {
    const cJSON *member;
    cJSON_ArrayForEach (member, object)
        if (member->string && same_name(member->string, name))
            return member->type == cJSON_NULL ? NULL : member;
    return NULL;
}

bool pf_get_bool(const cJSON *object, const char *name, bool otherwise) {
    const cJSON *value = pf_get(object, name);
    return value ? cJSON_IsTrue(value) : otherwise;
}

int64_t pf_get_int(const cJSON *object, const char *name, int64_t otherwise) {
    const cJSON *value = pf_get(object, name);
    return value && fabs(value->valuedouble) < 0x1p63 ? (int64_t)value->valuedouble : otherwise;
}

double pf_get_number(const cJSON *object, const char *name, double otherwise) {
    const cJSON *value = pf_get(object, name);
    return value ? value->valuedouble : otherwise;
}

const char *pf_get_string(const cJSON *object, const char *name, const char *otherwise) {
    const cJSON *value = pf_get(object, name);
    return value && value->valuestring ? value->valuestring : otherwise;
}

uint64_t pf_get_seed(const cJSON *object, const char *name, uint64_t otherwise) {
    const cJSON *value = pf_get(object, name);
    uint64_t seed = 0;
    return value && pf_read_seed(value, name, &seed, NULL) == PF_OK ? seed : otherwise;
}

int pf_get_choice(const cJSON *object, const char *name, const char *const *choices,
                  int otherwise) {
    int index = find_choice(pf_get_string(object, name, ""), choices);
    return index < 0 ? otherwise : index;
}
