#include "server/websocket.h"

#include <sha1.h>
#include <stdlib.h>
#include <wslay/wslay.h>

#include "proto/base64.h"

enum { KEY_BYTES = 16, MAX_REASON_BYTES = 123 };

struct pf_websocket {
    wslay_event_context_ptr framer;
    pf_span input;
    pf_buffer *lines, *frames; // of the call in hand
    uint64_t finished;         // messages; a control frame amid one is not counted
    size_t max_bytes, room;    // for a message, and for the rest of this one
    bool midway;               // bytes have come since the last of them
    bool in_message, in_control;
};

bool pf_websocket_accept(const char *key, char accept[PF_WEBSOCKET_ACCEPT_SIZE]) {
    static const char suffix[] = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
    pf_buffer nonce = {0};
    bool good = pf_base64_read(key, "key", &nonce, NULL) == PF_OK && nonce.size == KEY_BYTES;
    pf_buffer_free(&nonce);
    SHA1_CTX hash;
    uint8_t digest[SHA1_DIGEST_LENGTH];
    SHA1Init(&hash);
    SHA1Update(&hash, (const uint8_t *)key, strlen(key));
    SHA1Update(&hash, (const uint8_t *)suffix, strlen(suffix));
    SHA1Final(digest, &hash);
    pf_base64_encode(digest, sizeof digest, accept);
    accept[PF_WEBSOCKET_ACCEPT_SIZE - 1] = '\0';
    return good;
}

static ssize_t receive(wslay_event_context_ptr framer, uint8_t *room, size_t size,
                       __attribute__((unused)) int flags, void *context) {
    pf_websocket *socket = context;
    size = size < socket->input.size ? size : socket->input.size;
    if (size == 0) {
        wslay_event_set_error(framer, WSLAY_ERR_WOULDBLOCK);
        return -1;
    }
    memcpy(room, socket->input.data, size);
    socket->input = (pf_span){socket->input.data + size, socket->input.size - size};
    socket->midway = true;
    return (ssize_t)size;
}

static ssize_t transmit(__attribute__((unused)) wslay_event_context_ptr framer,
                        const uint8_t *bytes, size_t size, __attribute__((unused)) int flags,
                        void *context) {
    pf_buffer_add(((pf_websocket *)context)->frames, bytes, size);
    return (ssize_t)size;
}

static void queue_close(pf_websocket *socket, pf_close_code code, const char *reason) {
    wslay_event_queue_close(socket->framer, code, (const uint8_t *)reason,
                            strnlen(reason, MAX_REASON_BYTES));
    wslay_event_shutdown_read(socket->framer);
}

static void on_frame(__attribute__((unused)) wslay_event_context_ptr framer,
                     const struct wslay_event_on_frame_recv_start_arg *frame, void *context) {
    pf_websocket *socket = context;
    socket->midway = true;
    socket->in_control = wslay_is_ctrl_frame(frame->opcode);
    if (socket->in_control)
        return;
    socket->room = socket->in_message ? socket->room : socket->max_bytes;
    socket->in_message = true;
    if (frame->opcode == WSLAY_BINARY_FRAME)
        queue_close(socket, PF_CLOSE_NOT_TEXT, "requests are text messages");
    else if (frame->payload_length > socket->room)
        queue_close(socket, PF_CLOSE_TOO_BIG, "the message is over the limit line_bytes");
    else
        socket->room -= frame->payload_length;
}

// A newline within a message becomes a carriage return, which JSON takes in just the same places.
static void on_chunk(wslay_event_context_ptr framer,
                     const struct wslay_event_on_frame_recv_chunk_arg *chunk, void *context) {
    pf_websocket *socket = context;
    if (socket->in_control || !wslay_event_get_read_enabled(framer))
        return;
    size_t from = socket->lines->size;
    pf_buffer_add(socket->lines, chunk->data, chunk->data_length);
    for (size_t at = from; at < socket->lines->size; at++)
        if (socket->lines->data[at] == '\n')
            socket->lines->data[at] = '\r';
}

static void on_message(wslay_event_context_ptr framer,
                       const struct wslay_event_on_msg_recv_arg *message, void *context) {
    pf_websocket *socket = context;
    if (message->opcode == WSLAY_TEXT_FRAME && wslay_event_get_read_enabled(framer))
        pf_buffer_putc(socket->lines, '\n');
    socket->in_message &= wslay_is_ctrl_frame(message->opcode);
    socket->finished += !socket->in_message;
    socket->midway = socket->in_message;
}

pf_websocket *pf_websocket_create(size_t max_message_bytes) {
    static const struct wslay_event_callbacks callbacks = {
        .recv_callback = receive,
        .send_callback = transmit,
        .on_frame_recv_start_callback = on_frame,
        .on_frame_recv_chunk_callback = on_chunk,
        .on_msg_recv_callback = on_message,
    };
    pf_websocket *socket = calloc(1, sizeof *socket);
    if (!socket || wslay_event_context_server_init(&socket->framer, &callbacks, socket) != 0) {
        free(socket);
        return NULL;
    }
    wslay_event_config_set_no_buffering(socket->framer, 1);
    socket->max_bytes = max_message_bytes; // wslay's own limit misses unbuffered pieces
    return socket;
}

void pf_websocket_free(pf_websocket *socket) {
    if (socket)
        wslay_event_context_free(socket->framer);
    free(socket);
}

static void flush(pf_websocket *socket, pf_buffer *frames) {
    socket->frames = frames;
    frames->failed |= wslay_event_send(socket->framer) != 0;
}

void pf_websocket_read(pf_websocket *socket, pf_span bytes, pf_buffer *lines, pf_buffer *frames) {
    socket->input = bytes;
    socket->lines = lines;
    int fault = wslay_event_recv(socket->framer);
    lines->failed |= fault == WSLAY_ERR_NOMEM;
    flush(socket, frames);
    // wslay answers a malformed header with an empty close, which would not say what is wrong.
    if (fault == WSLAY_ERR_CALLBACK_FAILURE && !frames->failed) {
        frames->size--;
        pf_buffer_add(
            frames,
            (uint8_t[]){2, WSLAY_CODE_PROTOCOL_ERROR >> 8, WSLAY_CODE_PROTOCOL_ERROR & 0xFF}, 3);
    }
}

static bool queue(pf_websocket *socket, uint8_t opcode, const char *bytes, size_t size) {
    struct wslay_event_msg message = {opcode, (const uint8_t *)bytes, size};
    return wslay_event_queue_msg(socket->framer, &message) != WSLAY_ERR_NOMEM;
}

void pf_websocket_wrap(pf_websocket *socket, pf_buffer *message) {
    size_t line = (size_t)((char *)memchr(message->data, '\n', message->size) - message->data);
    size_t raw = message->size - line - 1;
    bool queued = queue(socket, WSLAY_TEXT_FRAME, message->data, line) &&
                  (!raw || queue(socket, WSLAY_BINARY_FRAME, message->data + line + 1, raw));
    message->size = 0;
    message->failed |= !queued;
    flush(socket, message);
}

void pf_websocket_close(pf_websocket *socket, pf_close_code code, const char *reason,
                        pf_buffer *frames) {
    queue_close(socket, code, reason);
    flush(socket, frames);
}

bool pf_websocket_is_closed(const pf_websocket *socket) {
    return wslay_event_get_close_sent(socket->framer);
}

uint64_t pf_websocket_unfinished(const pf_websocket *socket) {
    return socket->midway ? socket->finished + 1 : 0;
}
