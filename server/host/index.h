// Things in the order of their ever-rising ids. A zeroed index is empty and ready.
#pragma once

#include "sim/core/base.h"

typedef struct {
    uint64_t id;
    void *item; // NULL once it has been removed
} pf_index_entry;

typedef struct {
    pf_index_entry *entries;
    size_t size, capacity, live;
} pf_index;

// Adds an item whose id is above all before it. False means no memory.
bool pf_index_add(pf_index *index, uint64_t id, void *item);

// How many entries have lower ids.
size_t pf_index_position(const pf_index *index, uint64_t id);

// The item with an id, or NULL.
void *pf_index_find(const pf_index *index, uint64_t id);

// Removes an item, if it is there. An index without items holds no memory.
void pf_index_remove(pf_index *index, uint64_t id);
