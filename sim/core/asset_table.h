// The assets that this process has loaded, and how the rest of Playfield finds them.
#pragma once

#include "sim/core/asset.h"

// Past either, the assets that nobody holds are dropped, the longest unused first.
enum { PF_MAX_LOADED_ASSETS = 4096, PF_MAX_LOADED_ASSET_BYTES = 512 << 20 };

// Enters an asset and holds it, or holds the equal one that is there. It takes over both buffers.
pf_status pf_asset_enter(const pf_asset_type *type, const char *hash, pf_buffer *content,
                         pf_buffer *loaded, const pf_asset **asset, pf_error *error);

// Holds the loaded asset whose hash `digits` begin with, or gives NULL.
const pf_asset *pf_asset_hold_hash(const char *digits);

// Whether text is spelt as a hash.
bool pf_asset_is_hash(const char *text);

// Holds the asset with this hash, fetching it from the source if it is not loaded.
pf_status pf_asset_find(const pf_asset_type *type, const char *hash, const pf_asset **asset,
                        pf_error *error);

// Appends the content that has this hash, or gives PF_NOT_FOUND. Any thread may call it.
typedef pf_status pf_asset_source(void *context, const char *hash, pf_buffer *content,
                                  pf_error *error);

// Sets where the process fetches assets from. A NULL `fetch` withdraws the one with this context.
void pf_asset_use_source(pf_asset_source *fetch, void *context);

// The type of this name, among the options of all games and the parameters of all policies.
pf_status pf_asset_find_type(const char *name, const pf_asset_type **type, pf_error *error);

// Some held assets, each once. A zeroed set is empty.
typedef struct {
    pf_buffer items;
} pf_asset_set;

// Adds each loaded asset whose hash stands anywhere in `text`, such as a request or some options.
void pf_asset_set_add_named(pf_asset_set *set, const char *text);

// Adds the loaded asset with this id, if there is one.
void pf_asset_set_add(pf_asset_set *set, int32_t id);

// Asset `index`, or NULL past the last.
const pf_asset *pf_asset_set_at(const pf_asset_set *set, size_t index);

// Releases them all.
void pf_asset_set_free(pf_asset_set *set);
