// Memory that is handed out in pieces and released all at once. A zeroed arena is empty and ready.
#pragma once

#include "sim/core/base.h"

enum { PF_ARENA_ALIGNMENT = 16 };

typedef struct pf_arena_block pf_arena_block;

typedef struct {
    char *next;
    size_t left; // a multiple of the alignment
    pf_arena_block *blocks;
    size_t size; // the bytes taken from the heap
} pf_arena;

// Has an empty arena use up `room`, which is aligned to 16 bytes, before it turns to the heap.
static inline void pf_arena_lend(pf_arena *arena, void *room, size_t size) {
    arena->next = room;
    arena->left = size - size % PF_ARENA_ALIGNMENT;
}

// The slow path of pf_arena_alloc.
void *pf_arena_grow(pf_arena *arena, size_t size);

// Uninitialised memory, aligned to 16 bytes, or NULL.
static inline void *pf_arena_alloc(pf_arena *arena, size_t size) {
    if (size >= arena->left)
        return pf_arena_grow(arena, size);
    size = (size + PF_ARENA_ALIGNMENT - 1) & ~(size_t)(PF_ARENA_ALIGNMENT - 1);
    arena->left -= size;
    arena->next += size;
    return arena->next - size;
}

// Releases every piece, and leaves the arena empty and ready.
void pf_arena_free(pf_arena *arena);
