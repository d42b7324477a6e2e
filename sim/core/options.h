// Typed settings with ranges and help: a game's options, and a policy's parameters.
#pragma once

#include "sim/core/asset.h"
#include "sim/core/error.h"
#include "sim/core/json.h"

enum { PF_MAX_OPTIONS = 32 };

typedef enum { PF_OPTION_INT, PF_OPTION_BOOL, PF_OPTION_CHOICE, PF_OPTION_ASSET } pf_option_type;

typedef struct {
    const char *name, *help;
    pf_option_type type;
    int32_t initial;     // the default; for a choice, its index
    int32_t min, max;    // of an integer
    const int32_t *only; // if not NULL, the `only_count` integers allowed in that range
    size_t only_count;
    const char *const *choices; // of a choice, ending with NULL
    const pf_asset_type *asset; // of an asset, whose value is its id, or 0 for none
} pf_option;

typedef struct {
    const pf_option *items;
    size_t count;
} pf_option_list;

// A value for each option of a list, in its order. The rest are 0.
struct pf_options {
    int32_t values[PF_MAX_OPTIONS];
};

// Every option at its default.
PF_API pf_options pf_options_default(pf_option_list list);

// Finds an option's index. `kind` is what the error calls it: "option" or "parameter".
PF_API pf_status pf_options_find(pf_option_list list, const char *kind, const char *name,
                                 size_t *index, pf_error *error);

// Reads one option's value as a person types it. An asset is its hash, or "none"; this never
// opens a file.
PF_API pf_status pf_option_parse(const pf_option *option, const char *text, int32_t *value,
                                 pf_error *error);

// The same, but an asset may also be a path. Its file is loaded, and held until the process ends.
PF_API pf_status pf_option_parse_local(const pf_option *option, const char *text, int32_t *value,
                                       pf_error *error);

// Either of the two.
typedef pf_status pf_option_parser(const pf_option *option, const char *text, int32_t *value,
                                   pf_error *error);

// Sets a game's option by name. On an error nothing changes.
PF_API pf_status pf_options_set(pf_option_list list, pf_options *options, const char *name,
                                const char *text, pf_error *error);

// Appends a value as pf_option_parse reads it.
PF_API void pf_option_print(const pf_option *option, int32_t value, pf_buffer *out);

// Appends what an option allows: "1 to 100", "true or false", "c64 or p90".
PF_API void pf_option_print_range(const pf_option *option, pf_buffer *out);

// Appends "a=1,b=left" for the options that differ from their defaults.
PF_API void pf_options_print(pf_option_list list, const pf_options *options, pf_buffer *out);

// Writes a value as a JSON number, boolean or string.
PF_API void pf_option_write(const pf_option *option, int32_t value, pf_json *json, const char *key);

// Writes an object of the options that differ from their defaults. Equal options give equal text.
PF_API void pf_options_write(pf_option_list list, const pf_options *options, pf_json *json,
                             const char *key);
