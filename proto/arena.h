// Memory that is handed out in pieces and released all at once. A zeroed arena is empty and ready.
#pragma once

#include "sim/core/base.h"

typedef struct pf_arena_block pf_arena_block;

typedef struct {
    char *next;
    size_t left;
    pf_arena_block *blocks;
    size_t size; // the bytes taken from the heap
} pf_arena;

// An arena that uses up `room`, which is aligned to 16 bytes, before it turns to the heap.
static inline pf_arena pf_arena_over(void *room, size_t size) {
    return (pf_arena){.next = room, .left = size};
}

// Uninitialised memory, aligned to 16 bytes, or NULL.
void *pf_arena_alloc(pf_arena *arena, size_t size);

// Releases every piece, and leaves the arena empty and ready.
void pf_arena_free(pf_arena *arena);
