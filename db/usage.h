// How many bytes each client has stored. Within db/ only.
#pragma once

#include "db/db.h"
#include "sim/core/buffer.h"

// What a row and its index entries are counted as, beyond their contents.
enum { PF_ROW_BYTES = 256 };

// Adds to a client's bytes, or takes from them. A NULL client is not counted.
void pf_usage_add(pf_sql *sql, const char *client, int64_t bytes);

// Lists the clients that have stored `max_bytes` or more.
void pf_usage_list_full(pf_sql *sql, uint64_t max_bytes, pf_buffer *list);

// Whether a client is in such a list.
bool pf_usage_is_listed(const pf_buffer *list, const char *client);
