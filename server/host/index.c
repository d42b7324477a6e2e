// A sorted array with gaps, closed up when they are half of it.
#include "server/host/index.h"

#include <stdlib.h>

enum { FIRST_CAPACITY = 8 };

static bool resize(pf_index *index, size_t capacity) {
    pf_index_entry *entries = realloc(index->entries, capacity * sizeof *entries);
    if (!entries)
        return false;
    index->entries = entries;
    index->capacity = capacity;
    return true;
}

bool pf_index_add(pf_index *index, uint64_t id, void *item) {
    if (index->size == index->capacity && !resize(index, 2 * index->size + FIRST_CAPACITY))
        return false;
    index->entries[index->size++] = (pf_index_entry){id, item};
    index->live++;
    return true;
}

// Ids rise by at least 1, which bounds the search from both ends: where none are missing, there is
// nothing left to search.
size_t pf_index_position(const pf_index *index, uint64_t id) {
    if (index->size == 0 || id <= index->entries[0].id)
        return 0;
    uint64_t first = index->entries[0].id, last = index->entries[index->size - 1].id;
    if (id > last)
        return index->size;
    size_t high = index->size - 1, low = last - id < high ? high - (last - id) : 0;
    high = id - first < high ? id - first : high;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (index->entries[middle].id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void *pf_index_find(const pf_index *index, uint64_t id) {
    size_t at = pf_index_position(index, id);
    return at < index->size && index->entries[at].id == id ? index->entries[at].item : NULL;
}

void pf_index_remove(pf_index *index, uint64_t id) {
    size_t at = pf_index_position(index, id);
    if (at == index->size || index->entries[at].id != id || !index->entries[at].item)
        return;
    index->entries[at].item = NULL;
    if (--index->live == 0) {
        free(index->entries);
        *index = (pf_index){0};
    } else if (index->live < index->size / 2) {
        size_t kept = 0;
        for (size_t i = 0; i < index->size; i++)
            if (index->entries[i].item)
                index->entries[kept++] = index->entries[i];
        index->size = kept;
        resize(index, 2 * kept + FIRST_CAPACITY);
    }
}
