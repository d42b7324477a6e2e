// Reads JSON into a cJSON tree that lives in an arena: release it with pf_arena_free, never with
// cJSON_Delete. Any thread may parse. See proto/fields.h for reading the tree.
#pragma once

#include <cJSON.h>

#include "proto/arena.h"
#include "proto/scan.h"
#include "sim/core/json.h"

// Checks the text with pf_scan, allowing PF_MAX_JSON_VALUES values, and parses it.
pf_status pf_parse(const char *text, size_t size, pf_arena *arena, const cJSON **root,
                   pf_error *error);

// Parses text that pf_scan has passed, or that this program wrote.
pf_status pf_parse_checked(pf_span text, pf_arena *arena, const cJSON **root, pf_error *error);

// Writes a tree as compact JSON. Unlike cJSON's printer, it keeps every number's value.
void pf_parse_write(const cJSON *value, pf_json *json, const char *key);
