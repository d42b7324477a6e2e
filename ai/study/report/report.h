// Shows the result of a study to people and to spreadsheets.
#pragma once

#include "ai/study/report/table.h"
#include "proto/fields.h"

// Appends a result as text for a terminal, as CSV, or as a report in HTML.
void pf_report_write(const cJSON *result, pf_style style, pf_buffer *out);

// The same, from the result's text.
// With `whole`, CSV has every table of the page, and not one line for each row.
pf_status pf_report_text(const pf_buffer *result, pf_style style, bool whole, pf_buffer *out,
                         pf_error *error);
