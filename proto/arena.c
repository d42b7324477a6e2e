// A bump allocator over a list of heap blocks.
#include "proto/arena.h"

#include <stdalign.h>
#include <stdlib.h>

enum { ALIGNMENT = 16, SMALLEST_BLOCK = 4096, LARGEST_SPARE = 256 * 1024 };

struct pf_arena_block {
    pf_arena_block *next;
    alignas(ALIGNMENT) char bytes[];
};

// Each block has as much to spare as all before it, up to a point, so blocks stay few.
static bool add_block(pf_arena *arena, size_t needed) {
    size_t size = needed + (size_t)pf_clamp((int64_t)arena->size, SMALLEST_BLOCK, LARGEST_SPARE);
    pf_arena_block *block = malloc(sizeof *block + size);
    if (!block)
        return false;
    block->next = arena->blocks;
    *arena = (pf_arena){block->bytes, size, block, arena->size + size};
    return true;
}

void *pf_arena_alloc(pf_arena *arena, size_t size) {
    if (size > SIZE_MAX / 2)
        return NULL;
    size = (size + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
    if (size >= arena->left && !add_block(arena, size))
        return NULL;
    void *piece = arena->next;
    arena->next += size;
    arena->left -= size;
    return piece;
}

void pf_arena_free(pf_arena *arena) {
    for (pf_arena_block *block = arena->blocks, *next; block; block = next) {
        next = block->next;
        free(block);
    }
    *arena = (pf_arena){0};
}
