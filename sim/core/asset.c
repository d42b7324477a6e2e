// From content, a file or a hash to a loaded asset.
#include "sim/core/asset.h"

#include <pthread.h>
#include <sodium.h>

#include "sim/core/asset_table.h"
#include "sim/core/catalogue.h"
#include "sim/core/text.h"
#include "sim/core/text_file.h"

// What a file may have beyond its canonical form: comments, spacing, and UTF-16's second bytes.
enum { TEXT_ALLOWANCE = 8 };

static size_t max_given_bytes(const pf_asset_type *type) {
    return type->max_bytes * (type->binary ? 1 : TEXT_ALLOWANCE);
}

static pf_status check_size(const pf_asset_type *type, size_t size, size_t most, pf_error *error) {
    if (size <= most)
        return PF_OK;
    return PF_FAIL(error, PF_INVALID, NULL, "a %s has at most %zu bytes, and this has %zu",
                   type->name, most, size);
}

static pf_status run_loader(const pf_asset_type *type, pf_buffer *content, pf_buffer *loaded,
                            pf_buffer *canonical, pf_error *error) {
    const char *terminated = pf_buffer_text(content);
    if (content->failed)
        return PF_FAIL_MEMORY(error);
    loaded->size = canonical->size = 0;
    PF_TRY(type->load(terminated, content->size, loaded, canonical, error));
    return loaded->failed || canonical->failed ? PF_FAIL_MEMORY(error) : PF_OK;
}

// What is played is loaded from the canonical form, which is all that a replay will have.
static pf_status read_text(const pf_asset_type *type, pf_buffer *text, pf_buffer *canonical,
                           pf_buffer *loaded, pf_error *error) {
    PF_TRY(run_loader(type, text, loaded, canonical, error));
    PF_TRY(check_size(type, canonical->size, type->max_bytes, error));
    if (run_loader(type, canonical, loaded, text, error) == PF_OK &&
        strcmp(pf_buffer_text(text), pf_buffer_text(canonical)) == 0)
        return PF_OK;
    return PF_FAIL(error, PF_INVALID, NULL,
                   "the loader of a %s is at fault: it must read its own canonical form, and "
                   "write it again unchanged",
                   type->name);
}

static void name_content(const pf_asset_type *type, const pf_buffer *content,
                         char hash[PF_ASSET_HASH_DIGITS + 1]) {
    uint8_t digest[PF_ASSET_HASH_DIGITS / 2];
    crypto_generichash_state state;
    crypto_generichash_init(&state, NULL, 0, sizeof digest);
    crypto_generichash_update(&state, (const uint8_t *)type->name, strlen(type->name) + 1);
    crypto_generichash_update(&state, (const uint8_t *)content->data, content->size);
    crypto_generichash_final(&state, digest, sizeof digest);
    sodium_bin2hex(hash, PF_ASSET_HASH_DIGITS + 1, digest, sizeof digest);
}

pf_status pf_asset_load(const pf_asset_type *type, const void *content, size_t size,
                        const pf_asset **asset, pf_error *error) {
    pf_error unread;
    error = error ? error : &unread;
    *asset = NULL;
    PF_TRY(check_size(type, size, max_given_bytes(type), error));
    pf_buffer kept = {0}, loaded = {0}, text = {0};
    pf_status status = PF_OK;
    if (type->binary) {
        pf_buffer_add(&kept, content, size);
        status = run_loader(type, &kept, &loaded, &text, error);
    } else if ((status = pf_text_decode(content, size, &text, error)) == PF_OK) {
        status = read_text(type, &text, &kept, &loaded, error);
    }
    if (status == PF_OK) {
        char hash[PF_ASSET_HASH_DIGITS + 1];
        name_content(type, &kept, hash);
        status = pf_asset_enter(type, hash, &kept, &loaded, asset, error);
    }
    pf_buffer_free(&kept);
    pf_buffer_free(&loaded);
    pf_buffer_free(&text);
    return status;
}

pf_status pf_asset_load_file(const pf_asset_type *type, const char *path, const pf_asset **asset,
                             pf_error *error) {
    pf_error unread;
    error = error ? error : &unread;
    *asset = NULL;
    pf_buffer bytes = {0};
    pf_status status = pf_file_read(path, max_given_bytes(type), &bytes, error);
    if (status == PF_OK && pf_asset_load(type, bytes.data, bytes.size, asset, error) != PF_OK)
        status = pf_file_blame(path, error);
    pf_buffer_free(&bytes);
    return status;
}

void pf_asset_add_hash(pf_hasher *hasher, int32_t id) {
    const pf_asset *asset = pf_asset_get(id);
    if (asset)
        pf_hasher_add_text(hasher, asset->hash);
}

static struct {
    pthread_rwlock_t lock;
    pf_asset_source *fetch;
    void *context;
} source = {PTHREAD_RWLOCK_INITIALIZER};

void pf_asset_use_source(pf_asset_source *fetch, void *context) {
    pthread_rwlock_wrlock(&source.lock);
    if (fetch || source.context == context) {
        source.fetch = fetch;
        source.context = context;
    }
    pthread_rwlock_unlock(&source.lock);
}

static pf_status fetch(const pf_asset_type *type, const char *hash, const pf_asset **asset,
                       pf_error *error) {
    pf_buffer content = {0};
    pthread_rwlock_rdlock(&source.lock);
    pf_status status =
        source.fetch ? source.fetch(source.context, hash, &content, error) : PF_NOT_FOUND;
    pthread_rwlock_unlock(&source.lock);
    if (status == PF_OK)
        status = pf_asset_load(type, content.data, content.size, asset, error);
    pf_buffer_free(&content);
    if (status == PF_NOT_FOUND)
        return PF_FAIL(error, status, NULL,
                       "no %s with the hash %s is known here; give its file, or send it to the "
                       "daemon with asset.put",
                       type->name, hash);
    return status;
}

pf_status pf_asset_find(const pf_asset_type *type, const char *hash, const pf_asset **asset,
                        pf_error *error) {
    pf_error cause;
    pf_status status =
        (*asset = pf_asset_hold_hash(hash)) ? PF_OK : fetch(type, hash, asset, &cause);
    if (status == PF_OK && (*asset)->type == type && strcmp((*asset)->hash, hash) == 0)
        return PF_OK;
    pf_asset_release(*asset);
    *asset = NULL;
    if (status == PF_OK || status == PF_INVALID)
        return PF_FAIL(error, PF_INVALID, NULL, "the asset %s is not a %s", hash, type->name);
    return PF_FAIL(error, status, NULL, "%s", cause.message);
}

static const pf_asset_type *type_among(pf_option_list list, pf_guess *guess) {
    for (size_t i = 0; i < list.count; i++) {
        const pf_asset_type *type = list.items[i].asset;
        if (type && strcmp(type->name, guess->given) == 0)
            return type;
        if (type)
            pf_guess_offer(guess, type->name);
    }
    return NULL;
}

pf_status pf_asset_find_type(const char *name, const pf_asset_type **type, pf_error *error) {
    pf_guess guess = {.given = name};
    *type = NULL;
    for (size_t i = 0; pf_catalogue_game(i); i++) {
        for (const pf_game *game = pf_catalogue_game(i); game && !*type; game = game->previous) {
            *type = type_among(game->options, &guess);
            for (size_t j = 0; !*type && game->opponents && game->opponents[j]; j++)
                *type = type_among(game->opponents[j]->parameters, &guess);
        }
    }
    for (size_t i = 0; !*type && pf_catalogue_policy(i); i++)
        *type = type_among(pf_catalogue_policy(i)->parameters, &guess);
    return *type ? PF_OK : pf_guess_fail(&guess, "type of asset", "type", error);
}
