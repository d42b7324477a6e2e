// Reads parsed JSON with every check made: type, range, wholeness, and unknown, repeated or
// missing names. Check an object against its list of fields, and then use the pf_get_ functions,
// which cannot fail. A member whose value is null counts as absent.
#pragma once

#include "proto/parse.h"

// The largest whole number that JSON carries exactly everywhere.
#define PF_MAX_JSON_INT INT64_C(9007199254740991)

enum { PF_MAX_FIELD_LISTS = 3, PF_MAX_FIELDS = 64 };

typedef enum {
    PF_FIELD_ANY, // its reader checks it
    PF_FIELD_BOOL,
    PF_FIELD_INT,    // a whole number in min..max
    PF_FIELD_NUMBER, // a finite number in min..max
    PF_FIELD_STRING, // of at most `max` bytes, if that is not 0
    PF_FIELD_CHOICE, // one of `choices`
    PF_FIELD_SEED,   // 64 bits, as a decimal string or a whole number below 2^53
    PF_FIELD_OBJECT,
    PF_FIELD_ARRAY,
} pf_field_type;

// As in `{"limit", PF_FIELD_INT, "The most rows to give.", .min = 1, .max = 1000}`. A list of
// fields ends with `{0}`. A number with neither `min` nor `max` may be any that JSON carries.
typedef struct { // NOLINT(clang-analyzer-optin.performance.Padding): ordered for those who write it
    const char *name;
    pf_field_type type;
    const char *help;
    bool required;
    int64_t min, max;
    const char *const *choices; // ends with NULL
} pf_field;

// Checks an object; NULL is an empty one. `kind` is what errors call a member: "parameter" or
// "field".
pf_status pf_fields_check(const cJSON *object, const pf_field *fields, const char *kind,
                          pf_error *error);

// The same for an object, or NULL for an empty one, whose fields are in several lists. The lists
// that are not used come last, and are NULL.
pf_status pf_fields_check_lists(const cJSON *object,
                                const pf_field *const lists[PF_MAX_FIELD_LISTS], const char *kind,
                                pf_error *error);

// A member of an object, or NULL. The object may be NULL too.
const cJSON *pf_get(const cJSON *object, const char *name);

// A member of a checked object, or `otherwise` if it is absent.
bool pf_get_bool(const cJSON *object, const char *name, bool otherwise);
int64_t pf_get_int(const cJSON *object, const char *name, int64_t otherwise);
double pf_get_number(const cJSON *object, const char *name, double otherwise);
const char *pf_get_string(const cJSON *object, const char *name, const char *otherwise);
uint64_t pf_get_seed(const cJSON *object, const char *name, uint64_t otherwise);

// The same for a choice, as an index into `choices`.
int pf_get_choice(const cJSON *object, const char *name, const char *const *choices, int otherwise);

// Check and read one value, such as an item of an array. Errors call it `name`.
pf_status pf_read_int(const cJSON *value, const char *name, int64_t min, int64_t max,
                      int64_t *number, pf_error *error);
pf_status pf_read_string(const cJSON *value, const char *name, const char **text, pf_error *error);
pf_status pf_read_seed(const cJSON *value, const char *name, uint64_t *seed, pf_error *error);

// Checks one value, which may not be absent, against a field.
pf_status pf_field_check(const pf_field *field, const cJSON *value, pf_error *error);

// Sets the error "'NAME' must be WANTED, not ...", with what the value is instead.
void pf_field_explain(const cJSON *value, const char *name, const char *wanted, pf_error *error);

// pf_field_explain, giving PF_INVALID.
static inline pf_status pf_field_fail(const cJSON *value, const char *name, const char *wanted,
                                      pf_error *error) {
    pf_field_explain(value, name, wanted, error);
    return PF_INVALID;
}
