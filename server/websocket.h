// WebSocket framing around the protocol's lines (RFC 6455). It does no I/O.
//
// A text message is one line. Raw bytes that follow a line go out as a binary message of their own.
#pragma once

#include "proto/scan.h"
#include "sim/core/buffer.h"

enum { PF_WEBSOCKET_ACCEPT_SIZE = 29 };

typedef enum {
    PF_CLOSE_GOING_AWAY = 1001,
    PF_CLOSE_NOT_TEXT = 1003,
    PF_CLOSE_POLICY = 1008,
    PF_CLOSE_TOO_BIG = 1009,
} pf_close_code;

typedef struct pf_websocket pf_websocket;

// Makes the handshake's Sec-WebSocket-Accept. False means that `key` is not 16 bytes in base64.
bool pf_websocket_accept(const char *key, char accept[PF_WEBSOCKET_ACCEPT_SIZE]);

// The server's end of a connection, which closes at a longer message; NULL without memory.
pf_websocket *pf_websocket_create(size_t max_message_bytes);

// NULL is harmless.
void pf_websocket_free(pf_websocket *socket);

// Takes received bytes. It appends their text to `lines`, with a newline for each message's end,
// and the frames that they call for, such as a pong or a close, to `frames`.
void pf_websocket_read(pf_websocket *socket, pf_span bytes, pf_buffer *lines, pf_buffer *frames);

// Turns one line, and any raw bytes after it, into frames; or into nothing, once closed.
void pf_websocket_wrap(pf_websocket *socket, pf_buffer *message);

// Appends a close frame, unless there has been one.
void pf_websocket_close(pf_websocket *socket, pf_close_code code, const char *reason,
                        pf_buffer *frames);

// Whether a close frame has been made.
bool pf_websocket_is_closed(const pf_websocket *socket);

// A number that names the frame or message that has begun to arrive, or 0 if there is none.
uint64_t pf_websocket_unfinished(const pf_websocket *socket);
