// Shows the result of some work to people and to spreadsheets.
#pragma once

#include "ai/report/table.h"
#include "proto/fields.h"

// Appends a result as text for a terminal, as CSV, or as a report in HTML.
void pf_present(const cJSON *result, pf_style style, pf_buffer *out);

// The same, from the result's text.
pf_status pf_present_text(const pf_buffer *result, pf_style style, pf_buffer *out, pf_error *error);
