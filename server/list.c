// The embedded list.
#include "server/list.h"

void pf_list_add(pf_list *list, pf_link *link) {
    *link = (pf_link){.previous = list->last};
    *(list->last ? &list->last->next : &list->first) = link;
    list->last = link;
}

void pf_list_remove(pf_list *list, pf_link *link) {
    if (!pf_list_has(list, link))
        return;
    *(link->previous ? &link->previous->next : &list->first) = link->next;
    *(link->next ? &link->next->previous : &list->last) = link->previous;
    *link = (pf_link){0};
}

pf_link *pf_list_take(pf_list *list) {
    pf_link *link = list->first;
    if (link)
        pf_list_remove(list, link);
    return link;
}
