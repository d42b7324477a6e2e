// The usual request, read in one pass: its parameters are a few plain strings, small whole numbers
// and booleans, or short lists of those. Anything else, right or wrong, is left to pf_scan and
// pf_rpc_read.
#pragma once

#include "proto/rpc.h"

// Such a request has fewer values than the least `json_values` allows.
enum { PF_FLAT_PARAMS = 8, PF_FLAT_ITEMS = 40, PF_FLAT_BYTES = 512 };

// Places in the line. A string's span has its quotes.
typedef struct {
    pf_span line, id, method;
    bool has_params;
    size_t count, item_count;
    pf_span names[PF_FLAT_PARAMS], values[PF_FLAT_PARAMS]; // a list has its length as its size
    pf_span items[PF_FLAT_ITEMS];                          // of all lists
} pf_flat_request;

// Whether a line is such a request, and so also valid JSON.
bool pf_flat_match(pf_span line, pf_flat_request *flat);

// Gives what pf_rpc_read would.
pf_status pf_flat_read(const pf_flat_request *flat, pf_arena *arena, pf_request *request,
                       pf_error *error);
