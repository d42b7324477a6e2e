// Stored times: milliseconds since 1970, shown as ISO 8601 in UTC.
#pragma once

#include "sim/core/json.h"

enum { PF_DAY_MS = 24 * 60 * 60 * 1000 };

// The time now.
int64_t pf_time_now_ms(void);

// Writes a time as "2026-03-01T09:30:00.000Z", or 0 as null.
void pf_time_write(pf_json *json, const char *key, int64_t at_ms);

// Reads "2026-03-01" or "2026-03-01T09:30:00", with any fraction and any "Z" or "+01:00".
bool pf_time_parse(const char *text, int64_t *at_ms);
