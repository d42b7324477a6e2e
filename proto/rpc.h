// The JSON-RPC 2.0 envelope, and the one mapping between statuses and error codes.
#pragma once

#include "proto/fields.h"

enum { PF_PROTOCOL_VERSION = 1 };

typedef enum {
    PF_RPC_PARSE_ERROR = -32700,
    PF_RPC_INVALID_REQUEST = -32600,
    PF_RPC_NO_SUCH_METHOD = -32601,
    PF_RPC_INVALID_PARAMS = -32602,
    PF_RPC_NOT_FOUND = 1,
    PF_RPC_REFUSED = 2,
    PF_RPC_DENIED = 3,
    PF_RPC_LIMIT = 4,
    PF_RPC_NO_MEMORY = 5,
    PF_RPC_IO = 6,
    PF_RPC_STOPPED = 7,
} pf_rpc_code;

typedef struct {
    pf_span id; // exactly as it was written, so that it is echoed without loss; empty if absent
    const char *method;
    const cJSON *params; // an object, a list or NULL
} pf_request;

// Reads one request from text that pf_scan has passed. All of it then lives in the arena. After a
// failure `id` is still set, if it could be read.
pf_status pf_rpc_read(pf_span text, pf_arena *arena, pf_request *request, pf_error *error);

// The code for a failure of a method, and the status that a client takes from a code.
pf_rpc_code pf_rpc_code_of(pf_status status);
pf_status pf_rpc_status_of(int64_t code);

// Opens a reply and its `result` object. Close both with pf_rpc_end.
pf_json pf_rpc_begin_result(pf_buffer *out, pf_span id);

// Opens a notification and its `params` object. Close both with pf_rpc_end.
pf_json pf_rpc_begin_notification(pf_buffer *out, const char *method);

// Closes a message and ends its line.
void pf_rpc_end(pf_buffer *out);

// Writes a whole error line. An empty `id` is written as null.
void pf_rpc_write_error(pf_buffer *out, pf_span id, pf_rpc_code code, const pf_error *error);
