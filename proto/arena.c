// A bump allocator over a list of heap blocks.
#include "proto/arena.h"

#include <stdalign.h>
#include <stdlib.h>

enum { LEAST_SPARE = 4096, MOST_SPARE = 256 * 1024 };

struct pf_arena_block {
    pf_arena_block *next;
    alignas(PF_ARENA_ALIGNMENT) char bytes[];
};

// Each block has as much to spare as all before it, up to a point, so blocks stay few.
void *pf_arena_grow(pf_arena *arena, size_t size) {
    if (size > SIZE_MAX / 2)
        return NULL;
    size = (size + PF_ARENA_ALIGNMENT - 1) & ~(size_t)(PF_ARENA_ALIGNMENT - 1);
    size_t spare = (size_t)pf_clamp((int64_t)arena->size, LEAST_SPARE, MOST_SPARE);
    pf_arena_block *block = malloc(sizeof *block + size + spare);
    if (!block)
        return NULL;
    block->next = arena->blocks;
    *arena = (pf_arena){block->bytes + size, spare, block, arena->size + size + spare};
    return block->bytes;
}

void pf_arena_free(pf_arena *arena) {
    for (pf_arena_block *block = arena->blocks, *next; block; block = next) {
        next = block->next;
        free(block);
    }
    *arena = (pf_arena){0};
}
