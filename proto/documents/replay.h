// A replay as a JSON document.
#pragma once

#include <cJSON.h>

#include "sim/core/replay.h"

// Writes the document.
pf_status pf_replay_write(const pf_replay *replay, pf_json *json, const char *key, pf_error *error);

// Reads a document into a replay, for the caller to pf_replay_free; a failure leaves nothing to
// free. It checks the form alone: pf_replay_verify says whether the replay is true.
pf_status pf_replay_read(const cJSON *document, pf_replay *replay, pf_error *error);

// Reads a file that holds a document, or a whole result of replay.get or env.export.
pf_status pf_replay_file_read(const char *path, pf_replay *replay, pf_error *error);

// Passes a status on. A fault inside a replay becomes one of the parameter `replay`.
pf_status pf_replay_blame(pf_status status, pf_error *error);

// A replay that is true, as an asset: how a study is given a position. Its option takes one.
extern const pf_asset_type pf_replay_file;
extern const pf_option pf_replay_option;

// pf_replay_read for such an asset.
pf_status pf_replay_asset_read(const pf_asset *asset, pf_replay *replay, pf_error *error);
