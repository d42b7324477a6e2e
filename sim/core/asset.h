// An asset is a file that a game or a policy is given, such as a map. It is checked when it is
// loaded, never changes, and is known by a hash of its meaning.
//
// An option of the type PF_OPTION_ASSET holds a loaded asset's `id`, or 0 for none. A state keeps
// that id, finds the asset with pf_asset_get, and hashes it with pf_asset_add_hash.
#pragma once

#include "sim/core/buffer.h"
#include "sim/core/error.h"
#include "sim/core/hash.h"

enum { PF_ASSET_HASH_DIGITS = 64, PF_MAX_ASSET_BYTES = 16 << 20 };

typedef struct pf_options pf_options; // sim/core/options.h

// A kind of file, and how to read it.
typedef struct {
    size_t size; // sizeof(pf_asset_type)
    const char *name, *help;
    size_t max_bytes;
    bool binary;

    // Checks `content`, and appends to `loaded` whatever its user will read. Text comes as UTF-8
    // with LF line ends and a terminator. For text it also appends to `canonical` the one spelling
    // of that meaning, which is what gets hashed and stored. An error should name the line.
    pf_status (*load)(const char *content, size_t size, pf_buffer *loaded, pf_buffer *canonical,
                      pf_error *error);
    // Optional. Appends, as a file to start from, what is played when no asset is given.
    void (*write_default)(const pf_options *options, uint64_t seed, pf_buffer *out);
} pf_asset_type;

typedef struct {
    int32_t id;
    const pf_asset_type *type;
    char hash[PF_ASSET_HASH_DIGITS + 1]; // BLAKE2b-256 of the type's name, a NUL and the content
    const char *content;                 // for text, in its canonical form and terminated
    size_t content_size;
    const void *loaded; // aligned as malloc aligns
    size_t loaded_size;
} pf_asset;

// Loads an asset from memory, or finds it if it is loaded. Text may be UTF-8 or UTF-16, with any
// line ends. The caller holds it until pf_asset_release. Any thread may call these functions.
PF_API pf_status pf_asset_load(const pf_asset_type *type, const void *content, size_t size,
                               const pf_asset **asset, pf_error *error);

// The same for a file. Errors begin with the path.
PF_API pf_status pf_asset_load_file(const pf_asset_type *type, const char *path,
                                    const pf_asset **asset, pf_error *error);

// Holds the loaded asset with this id, or gives NULL. A prepared setup holds its own.
PF_API const pf_asset *pf_asset_hold(int32_t id);

// Ends a hold; NULL is harmless. An asset that nobody holds stays until its room is needed.
PF_API void pf_asset_release(const pf_asset *asset);

// An asset that is being held, without a lock; or NULL for id 0.
PF_API const pf_asset *pf_asset_get(int32_t id);

// Adds a held asset's hash to a state's, or nothing for id 0.
PF_API void pf_asset_add_hash(pf_hasher *hasher, int32_t id);
