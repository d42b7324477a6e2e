// Shows the rows of a JSON result as a table.
#pragma once

#include "clients/cli/table.h"
#include "proto/fields.h"

// Prints an array of objects, with a column for each of `fields`, which end with NULL. The field
// "ending" stands for whichever of terminated, truncated and abandoned is true.
pf_status pf_rows_print(const cJSON *rows, const char *const *fields, pf_format format,
                        pf_error *error);

// The same for a whole result, as one row.
pf_status pf_rows_print_one(const cJSON *result, const char *const *fields, pf_format format,
                            pf_error *error);
