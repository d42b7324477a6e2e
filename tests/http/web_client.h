// A small blocking WebSocket client, for tests and benchmarks. It sends whatever frames it is
// given, as no library would.
#pragma once

#include "proto/fields.h"

// First bytes of frames.
enum { WEB_MORE = 0, WEB_TEXT = 1, WEB_BINARY = 2, WEB_CLOSE = 8, WEB_PING = 9, WEB_PONG = 10 };
enum { WEB_FINAL = 0x80 };

typedef struct {
    int socket;
    int64_t last_id;
    size_t received_bytes;
    // The last frame, good until the next.
    pf_buffer payload;
    const cJSON *message; // if it is text
    pf_arena arena;
} web_client;

// Connects to /rpc on loopback with some further header lines, each ending in CRLF, and gives the
// HTTP status. With `host` NULL it names the address.
int web_open(web_client *web, int port, const char *host, const char *headers);
void web_close(web_client *web);

// Appends a frame, masked as a client's must be.
void web_frame(pf_buffer *out, int first_byte, const void *payload, size_t size);

// Sends bytes as they are, and empties the buffer.
void web_send(web_client *web, pf_buffer *bytes);

// Sends a request, whose id is left in `last_id`. In `params`, single quotes stand for double ones.
void web_request(web_client *web, const char *method, const char *params, ...) PF_PRINTF(3, 4);

// Waits for the next frame, and gives its opcode; or -1 at the end, or after a minute of silence.
int web_receive(web_client *web);

// Waits for the reply to the last request, passing over all else. NULL means that none came.
const cJSON *web_reply(web_client *web);
