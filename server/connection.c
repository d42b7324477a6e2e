// A connection, plain or WebSocket: reading in fair slices, writing with back-pressure,
// and closing.
#include <netinet/tcp.h>
#include <stdlib.h>

#include "proto/rpc.h"
#include "server/connection.h"
#include "server/core.h"
#include "server/dispatch.h"
#include "server/session.h"

enum {
    LATE_READ_BYTES = 16 * 1024, // see LATE_MS
    PROBE_MS = 100,
    KEEPALIVE_S = 60,
    SLICE_LINES = 64,  // a connection then waits for the others to have their turn
    SLICE_NS = 500000, // and so it does after this long, checked every few lines
    LINES_A_CHECK = 4,
    // Waking a reader costs as much as several steps, so a busy loop sends its replies in bursts.
    BURST_NS = 200000,
    // However many connections have a backlog, they hold up a fresh request only so long:
    TURNS_NS = 1000000, // the loop polls again after this much of their turns,
    LATE_MS = 4,        // and this long after a poll, all but a few lines each waits for a turn
    MAX_CLOSING = 8,    // connections between two polls, since each may leave much to tidy
    // The system would otherwise hold megabytes, which no limit counts, for each client that does
    // not read. Bytes in flight come on top of these.
    SYSTEM_UNSENT_BYTES = 512 * 1024,
    WEBSOCKET_UNSENT_BYTES = 16 * 1024, // or a person on a slow line would see the past
    PARTING_MS = 1000, // for a WebSocket's peer to read the close, which a reset could overtake
};

typedef struct {
    uv_write_t request;
    pf_buffer bytes;
} pending_write;

static uv_stream_t *stream_of(pf_connection *c) {
    return (uv_stream_t *)&c->socket;
}

static int descriptor_of(pf_connection *c) {
    uv_os_fd_t descriptor = -1;
    uv_fileno((uv_handle_t *)&c->socket, &descriptor);
    return descriptor;
}

static bool is_closing(pf_connection *c) {
    return c->dropped || uv_is_closing((uv_handle_t *)&c->socket);
}

static bool is_late(const pf_connection *c, uint64_t now_ns) {
    return now_ns / 1000000 > uv_now(c->socket.loop) + LATE_MS;
}

static void take_turns(uv_idle_t *turns);

static void queue_for_turn(pf_connection *c) {
    pf_listener *listener = c->listener;
    if (pf_list_has(&listener->ready, &c->ready_link))
        return;
    pf_list_add(&listener->ready, &c->ready_link);
    uv_idle_start(&listener->turns, take_turns);
}

static void on_closed(uv_handle_t *handle) {
    pf_connection *c = (pf_connection *)handle;
    c->listener->closing--;
    pf_list_remove(&c->listener->all, &c->link);
    pf_list_remove(&c->listener->ready, &c->ready_link);
    if (c->session)
        pf_session_close(c->session);
    pf_lines_free(&c->lines);
    pf_websocket_free(c->websocket);
    free(c);
}

static void try_to_write(pf_connection *c, pf_buffer *bytes) {
    if (bytes->size)
        uv_try_write(stream_of(c), &(uv_buf_t){.base = bytes->data, .len = bytes->size}, 1);
    pf_buffer_free(bytes);
}

void pf_connection_hang_up(pf_connection *c) {
    if (uv_is_closing((uv_handle_t *)&c->socket))
        return;
    if (c->websocket) {
        pf_buffer frame = {0};
        pf_websocket_close(c->websocket, PF_CLOSE_GOING_AWAY, "", &frame);
        try_to_write(c, &frame);
    }
    c->listener->closing++;
    uv_close((uv_handle_t *)&c->socket, on_closed);
}

// Hangs up on a client that has gone. When thousands go at once, they take turns.
static void drop(pf_connection *c) {
    if (is_closing(c))
        return;
    if (c->listener->closing < MAX_CLOSING || pf_server_is_stopping(c->listener->server)) {
        pf_connection_hang_up(c);
        return;
    }
    c->dropped = true;
    uv_read_stop(stream_of(c));
    queue_for_turn(c);
}

static void on_written(uv_write_t *request, int status) {
    pf_connection *c = (pf_connection *)request->handle;
    pending_write *pending = (pending_write *)request;
    c->unsent -= pending->bytes.size;
    pf_session_set_unsent(c->session, c->unsent);
    pf_buffer_free(&pending->bytes);
    free(pending);
    if (status < 0)
        drop(c);
}

// Most writes go out whole at once, and then cost no allocation.
static void write_bytes(void *context, pf_buffer *bytes) {
    pf_connection *c = context;
    if (is_closing(c))
        return;
    uv_buf_t rest = {.base = bytes->data, .len = bytes->size};
    int sent = uv_try_write(stream_of(c), &rest, 1);
    if (sent > 0)
        rest = (uv_buf_t){.base = rest.base + sent, .len = rest.len - (size_t)sent};
    if (rest.len == 0)
        return;
    pending_write *pending = sent >= 0 || sent == UV_EAGAIN ? malloc(sizeof *pending) : NULL;
    if (!pending || uv_write(&pending->request, stream_of(c), &rest, 1, on_written) != 0) {
        free(pending);
        pf_connection_hang_up(c);
        return;
    }
    pending->bytes = *bytes;
    *bytes = (pf_buffer){0};
    c->unsent += pending->bytes.size;
    pf_session_set_unsent(c->session, c->unsent);
}

static bool must_wait(const pf_connection *c) {
    return c->session->waiting >= c->listener->server->config.limits[PF_LIMIT_CONNECTION_WAITING] ||
           pf_session_is_backed_up(c->session);
}

static void refuse_line(pf_connection *c, pf_limit limit) {
    pf_server *server = c->listener->server;
    pf_error error;
    pf_server_refuse(server, limit, NULL, &error);
    pf_error_set(&error, PF_LIMIT, NULL, "the line is too long: %s", error.message);
    pf_log(server, "limit", "%s: %s", pf_client_key(c->session->client), error.message);
    pf_session_send_error(c->session, PF_RPC_LIMIT, &error);
}

// Starts the requests of one slice, and says whether lines may be left.
static bool take_lines(pf_connection *c) {
    uint64_t started_ns = 0;
    for (unsigned taken = 0; taken < SLICE_LINES && !is_closing(c); taken++) {
        if (c->lines.unread.size == 0)
            return false;
        if (taken % LINES_A_CHECK == 1) {
            uint64_t now_ns = uv_hrtime();
            started_ns = started_ns ? started_ns : now_ns;
            if (now_ns - started_ns > SLICE_NS || (taken > LINES_A_CHECK && is_late(c, now_ns)))
                break;
        }
        if (must_wait(c))
            break;
        pf_span line;
        pf_line_kind kind = pf_lines_next(&c->lines, &line);
        if (kind == PF_LINE_NONE)
            return false;
        if (pf_line_is_http(line)) {
            pf_log(c->listener->server, "http", "closed a connection from %s that spoke HTTP",
                   c->session->address);
            pf_session_flush(c->session);
            pf_connection_hang_up(c);
        } else if (kind == PF_LINE_TOO_LONG) {
            refuse_line(c, PF_LIMIT_LINE_BYTES);
        } else {
            pf_session_take_line(c->session, line);
        }
    }
    return true;
}

// Keeps what is unread, unless that is a long unfinished line for which there is no memory.
static void keep_input(pf_connection *c) {
    bool kept = pf_lines_keep(&c->lines);
    pf_session_set_input(c->session, c->lines.kept.capacity);
    if (kept && !c->paused && c->lines.unread.size > PF_READ_BYTES &&
        pf_client_is_short_of_memory(c->session->client)) {
        kept = !pf_line_is_http(c->lines.unread);
        pf_lines_skip(&c->lines);
        pf_lines_free(&c->lines);
        pf_session_set_input(c->session, 0);
        const pf_server *server = c->listener->server;
        bool all_full = server->used[PF_LIMIT_CLIENT_MEMORY_BYTES] + PF_READ_BYTES >
                        server->config.limits[PF_LIMIT_MEMORY_BYTES];
        refuse_line(c, all_full || pf_client_is_admin(c->session->client)
                           ? PF_LIMIT_MEMORY_BYTES
                           : PF_LIMIT_CLIENT_MEMORY_BYTES);
    }
    if (!kept)
        pf_connection_hang_up(c);
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer);

static void lend_buffer(uv_handle_t *handle, __attribute__((unused)) size_t wanted,
                        uv_buf_t *buffer) {
    pf_connection *c = (pf_connection *)handle;
    *buffer =
        uv_buf_init(c->listener->input, is_late(c, uv_hrtime()) ? LATE_READ_BYTES : PF_READ_BYTES);
}

// Decides what the connection does next: read, queue for a turn, wait or close.
static void review(void *context) {
    pf_connection *c = context;
    if (is_closing(c))
        return;
    // Pings are answered as they are read, so they too must wait for a reader that is behind.
    bool should_read =
        !c->paused && !c->ended && !(c->websocket && pf_session_is_backed_up(c->session));
    if (should_read && !c->reading)
        uv_read_start(stream_of(c), lend_buffer, on_read);
    else if (!should_read && c->reading)
        uv_read_stop(stream_of(c));
    c->reading = should_read;
    if (c->paused && !must_wait(c))
        queue_for_turn(c);
    if (c->ended && !c->paused && !c->session->waiting && !pf_session_backlog(c->session))
        drop(c);
}

static void take_turn(pf_connection *c, bool yield) {
    c->paused = (yield && is_late(c, uv_hrtime())) || take_lines(c);
    keep_input(c);
    c->paused |= yield;
    review(c);
    if (uv_hrtime() - c->listener->flushed_ns > BURST_NS) {
        pf_sessions_flush(c->listener->server);
        c->listener->flushed_ns = uv_hrtime();
    }
}

static void take_turns(uv_idle_t *turns) {
    pf_listener *listener = turns->data;
    const pf_link *last = listener->ready.last;
    uint64_t until_ns = uv_hrtime() + TURNS_NS;
    for (pf_link *link = NULL;
         link != last && listener->closing < MAX_CLOSING && uv_hrtime() < until_ns;) {
        link = pf_list_take(&listener->ready);
        pf_connection *c = PF_OWNER(link, pf_connection, ready_link);
        if (c->dropped)
            pf_connection_hang_up(c);
        else
            take_turn(c, false);
    }
    if (!listener->ready.first)
        uv_idle_stop(turns);
}

static void turn_away(pf_connection *c, const pf_error *error) {
    pf_buffer line = {0};
    pf_rpc_write_error(&line, (pf_span){0}, pf_rpc_code_of(error->status), error);
    if (c->websocket && !line.failed)
        pf_websocket_wrap(c->websocket, &line);
    try_to_write(c, &line);
    pf_connection_hang_up(c);
}

// Gives the length of the proxy's header, if it sent one.
static size_t meet_proxy(pf_connection *c, pf_span input) {
    struct sockaddr_storage source;
    pf_error error;
    size_t size = 0;
    c->proxied = false;
    if (pf_proxy_read_header(input, &size, &source, &error) != PF_OK ||
        (source.ss_family &&
         pf_session_set_address(c->session, (struct sockaddr *)&source, &error) != PF_OK))
        turn_away(c, &error);
    return size;
}

// A sender that uses Nagle's algorithm holds the rest of a line back until this part has been
// acknowledged, which the system would put off for 40 ms in the hope of a reply to go with it.
static void acknowledge(pf_connection *c) {
    setsockopt(descriptor_of(c), IPPROTO_TCP, TCP_QUICKACK, &(int){1}, sizeof(int));
}

// A client that has gone looks just like one that has only finished sending, until it is written
// to. A space before the next message does no harm.
static void probe_half_closed(uv_timer_t *timer) {
    const pf_listener *listener = timer->data;
    bool any = false;
    for (pf_link *link = listener->all.first; link; link = link->next) {
        pf_connection *c = PF_OWNER(link, pf_connection, link);
        if (c->lingering && !is_closing(c) && !c->unsent) {
            int sent = uv_try_write(stream_of(c), &(uv_buf_t){.base = (char[]){' '}, .len = 1}, 1);
            if (sent < 0 && sent != UV_EAGAIN)
                pf_connection_hang_up(c);
        }
        any |= c->lingering = c->ended;
    }
    if (!any)
        uv_timer_stop(timer);
}

// Sends a WebSocket's own frames, behind the replies so far. After a close, input is passed over.
static void send_frames(pf_connection *c, pf_buffer *frames) {
    if (frames->size) {
        pf_session_flush(c->session);
        write_bytes(c, frames);
        if (pf_websocket_is_closed(c->websocket)) {
            c->deadline_ms = uv_now(c->socket.loop) + PARTING_MS;
            if (!c->unsent && !is_closing(c))
                shutdown(descriptor_of(c), SHUT_WR);
        }
    }
    pf_buffer_free(frames);
}

static void take_frames(pf_connection *c, pf_span bytes, bool yield) {
    pf_buffer text = {0}, frames = {0};
    pf_websocket_read(c->websocket, bytes, &text, &frames);
    if (text.failed || frames.failed ||
        (text.size && !pf_lines_feed(&c->lines, text.data, text.size)))
        drop(c);
    else
        take_turn(c, yield);
    send_frames(c, &frames);
    pf_buffer_free(&text);
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer) {
    pf_connection *c = (pf_connection *)stream;
    if (size == 0)
        return;
    if (c->websocket) {
        if (size > 0)
            take_frames(c, (pf_span){buffer->base, (size_t)size}, (size_t)size == buffer->len);
        else
            drop(c);
        return;
    }
    c->ended = size < 0;
    if (c->ended && !uv_is_active((uv_handle_t *)&c->listener->probes))
        uv_timer_start(&c->listener->probes, probe_half_closed, PROBE_MS, PROBE_MS);
    if (size > 0 && buffer->base[size - 1] != '\n')
        acknowledge(c);
    size_t header =
        c->proxied && size > 0 ? meet_proxy(c, (pf_span){buffer->base, (size_t)size}) : 0;
    if (is_closing(c) || (ssize_t)header == size)
        return;
    bool fed = size > 0 ? pf_lines_feed(&c->lines, buffer->base + header, (size_t)size - header)
                        : size == UV_EOF && pf_lines_feed(&c->lines, "\n", 1);
    if (fed) // after a read that fills the buffer, libuv reads on at once unless it is stopped
        take_turn(c, (size_t)size == buffer->len);
    else
        drop(c);
}

static void dismiss(void *c) {
    pf_connection_hang_up(c);
}

static void wrap(void *context, pf_buffer *message) {
    pf_connection *c = context;
    pf_websocket_wrap(c->websocket, message);
    if (message->failed)
        pf_connection_hang_up(c);
}

pf_connection *pf_connection_add(pf_listener *listener) {
    pf_connection *c = calloc(1, sizeof *c);
    if (!c)
        return NULL;
    c->listener = listener;
    c->lines.max_size = listener->server->config.limits[PF_LIMIT_LINE_BYTES];
    pf_list_add(&listener->all, &c->link);
    uv_tcp_init(&listener->server->loop, &c->socket);
    return c;
}

void pf_connection_welcome(pf_connection *c, const struct sockaddr *peer, pf_span received) {
    static const pf_transport plain = {write_bytes, review, dismiss};
    static const pf_transport framed = {write_bytes, review, dismiss, wrap};
    pf_error error;
    if (pf_session_open(c->listener->server, peer, c->websocket ? &framed : &plain, c, &c->session,
                        &error) != PF_OK) {
        turn_away(c, &error);
        return;
    }
    uv_tcp_nodelay(&c->socket, 1);
    uv_tcp_keepalive(&c->socket, 1, KEEPALIVE_S);
    setsockopt(descriptor_of(c), IPPROTO_TCP, TCP_NOTSENT_LOWAT,
               &(int){c->websocket ? WEBSOCKET_UNSENT_BYTES : SYSTEM_UNSENT_BYTES}, sizeof(int));
    review(c);
    if (received.size)
        take_frames(c, received, false);
}

void pf_connection_end(pf_connection *c) {
    c->ended = true;
    c->paused = false;
    if (c->dropped)
        pf_connection_hang_up(c);
    review(c);
}

void pf_connection_keep_deadlines(pf_connection *c) {
    if (!c->websocket || is_closing(c))
        return;
    pf_server *server = c->listener->server;
    uint64_t now_ms = uv_now(&server->loop);
    uint64_t awaited = c->reading ? pf_websocket_unfinished(c->websocket) : 0;
    if (pf_websocket_is_closed(c->websocket)) {
        if (now_ms >= c->deadline_ms)
            pf_connection_hang_up(c);
    } else if (awaited != c->awaited) {
        c->awaited = awaited;
        c->deadline_ms = now_ms + server->config.limits[PF_LIMIT_MESSAGE_MS];
    } else if (awaited && now_ms >= c->deadline_ms) {
        pf_error error;
        pf_buffer frame = {0};
        pf_server_refuse(server, PF_LIMIT_MESSAGE_MS, NULL, &error);
        pf_websocket_close(c->websocket, PF_CLOSE_POLICY, error.message, &frame);
        send_frames(c, &frame);
    }
}
