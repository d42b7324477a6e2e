// A slot machine's design as a file: docs/machine-files.md.
#pragma once

#include "proto/fields.h"
#include "sim/machine/design.h"

enum { PF_DESIGN_FORMAT = 1 };

// Reads a document into a zeroed draft.
pf_status pf_design_read(const cJSON *root, pf_design *design, pf_error *error);

// Appends the JSON that a spreadsheet's CSV stands for.
pf_status pf_design_from_csv(const char *text, pf_buffer *json, pf_error *error);

// Appends a design's one spelling, laid out for people.
void pf_design_write(const pf_design *design, pf_buffer *out);

// Puts a place, such as "reel 2", before the message of a failure. It gives the status.
pf_status pf_design_blame(pf_status status, pf_error *error, const char *format, ...)
    PF_PRINTF(3, 4);
