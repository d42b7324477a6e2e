// The unguessable strings by which clients hold what is hosted, and the order of their requests:
// on one handle, each starts when the one before it has been answered.
#pragma once

#include "server/host/hosted.h"

enum { PF_HANDLE_SIZE = 40 };

typedef enum { PF_HANDLE_ENV, PF_HANDLE_INVITE, PF_HANDLE_VEC } pf_handle_kind;

typedef struct pf_handle pf_handle;
struct pf_handle {
    char text[PF_HANDLE_SIZE];
    uint64_t id; // 0 while the text opens nothing
    pf_handle_kind kind;
    bool pumping;
    pf_hosted *hosted;
    pf_call *current;
    pf_handle *earlier; // another that `current` has: the original of a clone
    pf_list queue;
    pf_hook on_drain;       // while the next request waits for its client to read
    pf_session *stalled_on; // that client's session
};

// Gives a handle a new text, by which it is found from now on. Any old text must be revoked.
pf_status pf_handle_issue(pf_handle *handle, pf_hosted *hosted, pf_handle_kind kind,
                          pf_error *error);

// Makes its text open nothing, and fails the requests that are queued on it.
void pf_handle_revoke(pf_handle *handle);

// Finds the handle that a call's parameter names.
pf_status pf_handle_find(pf_call *call, const char *parameter, pf_handle_kind kind,
                         pf_handle **handle);

// A method's gate: runs the method when it has the handle that a parameter names to itself.
pf_status pf_handle_enter(pf_call *call, const char *parameter, pf_handle_kind kind);

// Gives an idle handle to a call, until that is answered.
void pf_handle_take(pf_handle *handle, pf_call *call);

// The handle that a call took last, or NULL.
pf_handle *pf_handle_of(pf_call *call);

// Starts the queued requests that can start. Call it when what is hosted stops being busy.
void pf_handle_pump(pf_handle *handle);
