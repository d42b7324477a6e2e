// A method's one description, which drives dispatch, checking and rpc.discover.
#pragma once

#include "proto/fields.h"

typedef struct pf_call pf_call; // server/method.h

// Who may call a method when the daemon has a token file. Without one, see server/client.h.
typedef enum {
    PF_ACCESS_PLAYER, // it creates or stores: it needs a token, unless the daemon is --public
    PF_ACCESS_ANYONE, // it only reads what is public, or is guarded by a handle
    PF_ACCESS_ADMIN,
} pf_access;

// A list of methods ends with `{0}`.
typedef struct {
    const char *name;
    pf_status (*run)(pf_call *call);
    const char *summary;
    const pf_field *params[PF_MAX_FIELD_LISTS]; // lists, so that methods can share some
    const char *result;                         // what the result object holds, in words
    pf_access access;
    pf_status (*gate)(pf_call *call); // optional: called in place of `run`, to run it in its turn
} pf_method;

// Writes a method as an OpenRPC method object.
void pf_spec_write(const pf_method *method, pf_json *json);
