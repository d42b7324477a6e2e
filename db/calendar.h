// Stored times: milliseconds since 1970, shown as ISO 8601 in UTC.
#pragma once

#include "sim/core/json.h"

enum { PF_DAY_MS = 24 * 60 * 60 * 1000 };

// The time now.
int64_t pf_time_now_ms(void);

// Puts that clock forward or back, for tests and simulations.
void pf_time_shift(int64_t by_ms);

// The spans that standings are kept for. Days are UTC's, and weeks begin on Monday.
typedef enum { PF_ALL_TIME, PF_DAY, PF_WEEK, PF_MONTH, PF_PERIODS } pf_period;

// The number under which the period around a time is stored: -1 for all time, the day since 1970,
// or the week or month since then above these.
enum { PF_FIRST_WEEK = 1000000, PF_FIRST_MONTH = 2000000 };
int64_t pf_period_number(pf_period period, int64_t at_ms);

// When the period with a number starts and ends.
void pf_period_span(int64_t number, int64_t *from_ms, int64_t *until_ms);

// Writes a time as "2026-03-01T09:30:00.000Z", or 0 as null.
void pf_time_write(pf_json *json, const char *key, int64_t at_ms);

// Reads "2026-03-01" or "2026-03-01T09:30:00", with any fraction and any "Z" or "+01:00".
bool pf_time_parse(const char *text, int64_t *at_ms);
