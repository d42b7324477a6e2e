// Assets as JSON: `{"type": ..., "text": ...}`, or with `data` in base64. A replay or a shard
// carries a list of them, so that it can be read anywhere.
#pragma once

#include "proto/fields.h"
#include "sim/core/asset_table.h"

extern const pf_field pf_asset_fields[];

// Loads and holds the asset that a checked object has.
pf_status pf_asset_read(const cJSON *object, const pf_asset **asset, pf_error *error);

// Writes an asset's fields into an open object.
void pf_asset_write(const pf_asset *asset, pf_json *json);

// Loads the assets of a list, or none for NULL. They are not held.
pf_status pf_assets_read(const cJSON *list, pf_error *error);

// Writes the list `assets`, with those whose hashes are in `text`, unless there are none.
void pf_assets_write_named(pf_buffer *text, pf_json *json);
