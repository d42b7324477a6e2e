// A doubly linked list of links that are embedded in their owners. Zeroed, both are ready.
#pragma once

#include "sim/core/base.h"

typedef struct pf_link pf_link;
struct pf_link {
    pf_link *next, *previous;
};

typedef struct {
    pf_link *first, *last;
} pf_list;

// The struct of which `pointer` is the `member`.
#define PF_OWNER(pointer, type, member) ((type *)((char *)(pointer)-offsetof(type, member)))

// Adds a link at the end.
void pf_list_add(pf_list *list, pf_link *link);

// Whether a link, which is in no other list, is in this one.
static inline bool pf_list_has(const pf_list *list, const pf_link *link) {
    return link->previous || list->first == link;
}

// Removes a link, if it is there.
void pf_list_remove(pf_list *list, pf_link *link);

// Removes the first link and gives it, or NULL.
pf_link *pf_list_take(pf_list *list);
