// The column `actions` of a replay, which is a zstd frame. Within db/ only.
#pragma once

#include "sim/core/json.h"
#include "sim/core/replay.h"

// Appends the column's bytes.
pf_status pf_db_actions_pack(const pf_replay *replay, pf_buffer *out, pf_error *error);

// Writes the column as a replay document's `actions`, just as pf_replay_pack would make them.
pf_status pf_db_actions_write(const void *column, size_t size, pf_json *json, pf_error *error);
