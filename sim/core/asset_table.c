#include "sim/core/asset_table.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { SLOTS = 2 * PF_MAX_LOADED_ASSETS, ID_DIGITS = 8 };

typedef struct {
    pf_asset asset;
    size_t holds;
    uint64_t used_at; // by `clock`
} entry;

// An id comes from the hash, so that a state means the same in every process. Its entry lies in
// the first slot that was free, from the id on. Only `ids` is searched without the lock.
static struct {
    pthread_mutex_t lock;
    _Atomic int32_t ids[SLOTS];
    entry *entries[SLOTS];
    size_t count, bytes;
    uint64_t clock;
} table = {PTHREAD_MUTEX_INITIALIZER};

static void lock(void) {
    pthread_mutex_lock(&table.lock);
}

static void unlock(void) {
    pthread_mutex_unlock(&table.lock);
}

__attribute__((constructor)) static void survive_fork(void) {
    pthread_atfork(lock, unlock, unlock);
}

static entry *find_id(int32_t id) {
    for (uint32_t i = 0; id && i < SLOTS; i++) {
        uint32_t slot = ((uint32_t)id + i) % SLOTS;
        if (atomic_load_explicit(&table.ids[slot], memory_order_acquire) == id)
            return table.entries[slot];
    }
    return NULL;
}

static int32_t first_id(const char *digits) {
    char start[ID_DIGITS + 1] = "";
    memcpy(start, digits, ID_DIGITS);
    return (int32_t)(strtoul(start, NULL, 16) % INT32_MAX) + 1;
}

static entry *find_hash(const char *digits) {
    uint32_t first = (uint32_t)first_id(digits);
    for (uint32_t i = 0; i < SLOTS; i++) {
        entry *each = table.entries[(first + i) % SLOTS];
        if (each && memcmp(each->asset.hash, digits, PF_ASSET_HASH_DIGITS) == 0)
            return each;
    }
    return NULL;
}

static const pf_asset *hold(entry *found) {
    if (!found)
        return NULL;
    found->holds++;
    found->used_at = ++table.clock;
    return &found->asset;
}

static bool drop_oldest(void) {
    size_t oldest = SLOTS;
    for (size_t slot = 0; slot < SLOTS; slot++) {
        const entry *each = table.entries[slot];
        if (each && !each->holds &&
            (oldest == SLOTS || each->used_at < table.entries[oldest]->used_at))
            oldest = slot;
    }
    if (oldest == SLOTS)
        return false;
    entry *gone = table.entries[oldest];
    table.ids[oldest] = 0;
    table.entries[oldest] = NULL;
    table.count--;
    table.bytes -= gone->asset.content_size + gone->asset.loaded_size;
    free((void *)gone->asset.content);
    free((void *)gone->asset.loaded);
    free(gone);
    return true;
}

static pf_status add(const pf_asset *made, entry **added, pf_error *error) {
    size_t bytes = made->content_size + made->loaded_size;
    while (table.count == PF_MAX_LOADED_ASSETS || table.bytes + bytes > PF_MAX_LOADED_ASSET_BYTES)
        if (!drop_oldest())
            return PF_FAIL(error, PF_LIMIT, NULL,
                           "at most %d assets, of %d bytes in all, can be in use at once",
                           PF_MAX_LOADED_ASSETS, PF_MAX_LOADED_ASSET_BYTES);
    if (!(*added = malloc(sizeof **added)))
        return PF_FAIL_MEMORY(error);
    **added = (entry){*made};
    int32_t id = first_id(made->hash);
    while (find_id(id))
        id = id % INT32_MAX + 1;
    (*added)->asset.id = id;
    size_t slot = (size_t)id % SLOTS;
    while (table.entries[slot])
        slot = (slot + 1) % SLOTS;
    table.entries[slot] = *added;
    table.ids[slot] = id;
    table.count++;
    table.bytes += bytes;
    return PF_OK;
}

pf_status pf_asset_enter(const pf_asset_type *type, const char *hash, pf_buffer *content,
                         pf_buffer *loaded, const pf_asset **asset, pf_error *error) {
    pf_asset made = {.type = type,
                     .content = content->data,
                     .content_size = content->size,
                     .loaded = loaded->data,
                     .loaded_size = loaded->size};
    memcpy(made.hash, hash, PF_ASSET_HASH_DIGITS);
    pf_status status = PF_OK;
    lock();
    entry *found = find_hash(hash);
    if (!found && (status = add(&made, &found, error)) == PF_OK)
        *content = *loaded = (pf_buffer){0};
    *asset = hold(found);
    unlock();
    pf_buffer_free(content);
    pf_buffer_free(loaded);
    return status;
}

const pf_asset *pf_asset_hold(int32_t id) {
    lock();
    const pf_asset *asset = hold(find_id(id));
    unlock();
    return asset;
}

const pf_asset *pf_asset_hold_hash(const char *digits) {
    lock();
    const pf_asset *asset = hold(find_hash(digits));
    unlock();
    return asset;
}

void pf_asset_release(const pf_asset *asset) {
    if (!asset)
        return;
    lock();
    ((entry *)asset)->holds--;
    ((entry *)asset)->used_at = ++table.clock;
    unlock();
}

const pf_asset *pf_asset_get(int32_t id) {
    return (const pf_asset *)find_id(id);
}

const pf_asset *pf_asset_set_at(const pf_asset_set *set, size_t index) {
    const pf_asset *const *items = (const pf_asset *const *)set->items.data;
    return index < set->items.size / sizeof(void *) ? items[index] : NULL;
}

static void keep(pf_asset_set *set, const pf_asset *asset) {
    size_t size = set->items.size, index = 0;
    while (pf_asset_set_at(set, index) && pf_asset_set_at(set, index) != asset)
        index++;
    if (asset && !pf_asset_set_at(set, index))
        pf_buffer_add(&set->items, (const void *)&asset, sizeof(void *));
    if (set->items.size == size)
        pf_asset_release(asset);
}

void pf_asset_set_add(pf_asset_set *set, int32_t id) {
    if (id)
        keep(set, pf_asset_hold(id));
}

static const char DIGITS[] = "0123456789abcdef";

bool pf_asset_is_hash(const char *text) {
    return strspn(text, DIGITS) == PF_ASSET_HASH_DIGITS && !text[PF_ASSET_HASH_DIGITS];
}

void pf_asset_set_add_named(pf_asset_set *set, const char *text) {
    while (*(text += strcspn(text, DIGITS))) {
        size_t run = strspn(text, DIGITS);
        if (run == PF_ASSET_HASH_DIGITS)
            keep(set, pf_asset_hold_hash(text));
        text += run;
    }
}

void pf_asset_set_free(pf_asset_set *set) {
    for (size_t i = 0; pf_asset_set_at(set, i); i++)
        pf_asset_release(pf_asset_set_at(set, i));
    pf_buffer_free(&set->items);
}
