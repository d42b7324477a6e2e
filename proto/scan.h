// Checks that text is exactly one JSON value, before cJSON reads it. cJSON alone accepts bad
// UTF-8, control bytes, `01` and trailing text, cuts strings at \u0000, and has no useful bounds.
#pragma once

#include "sim/core/error.h"

enum { PF_MAX_JSON_VALUES = 131072, PF_MAX_JSON_DEPTH = 32 };

// A stretch of someone else's text, not terminated.
typedef struct {
    const char *data;
    size_t size;
} pf_span;

// PF_INVALID names the fault with its line and column; PF_LIMIT means that the text nests deeper
// than PF_MAX_JSON_DEPTH or holds more than `max_values` values.
pf_status pf_scan(pf_span text, size_t max_values, pf_error *error);

// The text without the white space around it.
pf_span pf_scan_trim(pf_span text);

// The inside of a checked array or object, for pf_scan_next.
pf_span pf_scan_open(pf_span container);

// Takes the next value off `rest`, exactly as it was written; its size is 0 after the last. The
// names and values of an object come by turns.
pf_span pf_scan_next(pf_span *rest);
