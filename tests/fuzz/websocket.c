// Fuzzes WebSocket framing: an input is all that a client sends after its handshake.
#include "server/websocket.h"
#include "tests/fuzz/fuzz.h"

enum { MAX_MESSAGE_BYTES = 1024, FINAL = 0x80, CLOSE = 8, PONG = 10, MAX_CONTROL_BYTES = 125 };

typedef struct {
    pf_buffer lines, frames;
    bool closed, unfinished;
} outcome;

// The daemon answers with pongs alone, and at most one close, which comes last.
static void check_frames(const outcome *made) {
    const uint8_t *bytes = (const uint8_t *)made->frames.data;
    bool closed = false;
    size_t at = 0;
    for (; at < made->frames.size; at += 2 + (size_t)bytes[at + 1]) {
        REQUIRE(!closed && at + 1 < made->frames.size && bytes[at + 1] <= MAX_CONTROL_BYTES);
        closed = bytes[at] == (FINAL | CLOSE);
        REQUIRE(closed || bytes[at] == (FINAL | PONG));
    }
    REQUIRE(at == made->frames.size && closed == made->closed);
}

// It keeps only the whole lines.
static outcome read_in_pieces(pf_span input, size_t piece) {
    outcome made = {0};
    pf_websocket *socket = pf_websocket_create(MAX_MESSAGE_BYTES);
    REQUIRE(socket);
    for (size_t at = 0; at < input.size; at += piece) {
        pf_span bytes = {input.data + at, piece < input.size - at ? piece : input.size - at};
        pf_websocket_read(socket, bytes, &made.lines, &made.frames);
    }
    made.closed = pf_websocket_is_closed(socket);
    made.unfinished = pf_websocket_unfinished(socket);
    pf_websocket_free(socket);
    REQUIRE(!made.lines.failed && !made.frames.failed);
    check_frames(&made);
    size_t whole = 0;
    for (size_t at = 0; at < made.lines.size; at++) {
        REQUIRE(at - whole <= MAX_MESSAGE_BYTES);
        whole = made.lines.data[at] == '\n' ? at + 1 : whole;
    }
    made.lines.size = whole;
    pf_buffer_free(&made.frames);
    return made;
}

bool fuzz_websocket(pf_span input) {
    outcome at_once = read_in_pieces(input, input.size), slowly = read_in_pieces(input, 1);
    // A fault within a frame may be found only at its end.
    REQUIRE(at_once.closed == slowly.closed || at_once.unfinished || slowly.unfinished);
    REQUIRE(fuzz_same(&at_once.lines, &slowly.lines));
    pf_buffer_free(&at_once.lines);
    pf_buffer_free(&slowly.lines);
    return !slowly.closed && !slowly.unfinished;
}
