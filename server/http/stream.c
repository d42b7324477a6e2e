// A live game as server-sent events: `game`, a `frame` for each change, and `closed`; or as
// one picture.
//
// The request's body is the queue of unsent events. The session is told its size, so env.watch
// drops frames for a slow reader and the queue stays short.
#include <netinet/tcp.h>

#include "proto/base64.h"
#include "server/http/http.h"

enum {
    MAX_STREAMS = 128,
    MAX_ADDRESS_STREAMS =
        16, // but for loopback, which may be a proxy that has not said who is behind it
    HEARTBEAT_MS = 2000, // only a write shows that a paused connection's reader has gone
    BLOCK_BYTES = 32 * 1024,
    KERNEL_UNSENT_BYTES = 32 * 1024, // else a slow reader would fall megabytes behind
};

typedef struct {
    pf_http_request *request;
    pf_link link;
    pf_alarm *heartbeat;
    size_t sent; // of the body
    bool closed;
} stream;

static ssize_t read_events(void *context, __attribute__((unused)) uint64_t position, char *block,
                           size_t room) {
    stream *s = context;
    pf_http_request *request = s->request;
    pf_buffer *queue = &request->body;
    if (queue->failed)
        return MHD_CONTENT_READER_END_WITH_ERROR;
    size_t size = (size_t)pf_min((int64_t)room, (int64_t)(queue->size - s->sent));
    if (!size && (s->closed || pf_server_is_stopping(request->http->server)))
        return MHD_CONTENT_READER_END_OF_STREAM;
    if (!size) {
        pf_http_pause(request);
        return 0;
    }
    memcpy(block, queue->data + s->sent, size);
    s->sent += size;
    pf_session_set_unsent(request->session, queue->size - s->sent);
    return (ssize_t)size;
}

static void add_event(stream *s, const char *name, pf_span data) {
    pf_buffer *queue = &s->request->body;
    if (s->sent) {
        queue->size -= s->sent;
        memmove(queue->data, queue->data + s->sent, queue->size);
        s->sent = 0;
    }
    pf_buffer_printf(queue, "event: %s\ndata: ", name);
    pf_buffer_add(queue, data.data, data.size);
    pf_buffer_puts(queue, "\n\n");
    pf_session_set_unsent(s->request->session, queue->size);
    pf_http_resume(s->request);
}

static void beat(void *context) {
    stream *s = context;
    pf_http_request *request = s->request;
    if (request->paused && request->status) {
        request->body.size = s->sent = 0;
        pf_buffer_puts(&request->body, ":\n\n");
        pf_http_resume(request);
    }
    pf_alarm_set(&s->heartbeat, request->http->server, HEARTBEAT_MS, beat, s);
}

static void take_reply(stream *s, pf_span line) {
    pf_http_request *request = s->request;
    pf_span game;
    if (pf_http_read_reply(request, line, &game) != PF_OK) {
        pf_http_fail(request);
        return;
    }
    if (request->head_only) { // libmicrohttpd would send a body of unknown size even so
        pf_http_reply(request, "text/event-stream");
        return;
    }
    add_event(s, "game", game);
    pf_http_respond(
        request, MHD_HTTP_OK, "text/event-stream",
        MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, BLOCK_BYTES, read_events, s, NULL));
    pf_http_header(request, "X-Accel-Buffering", "no");
}

// The first of some whole lines; empty if there are none.
static pf_span take_line(pf_span *lines) {
    const char *end = memchr(lines->data, '\n', lines->size);
    if (!end)
        return (pf_span){0};
    pf_span line = {lines->data, (size_t)(end - lines->data)};
    *lines = (pf_span){end + 1, lines->size - line.size - 1};
    return line;
}

static void take_messages(void *context, pf_buffer *lines) {
    static const char closed[] = "\"env.closed\"";
    pf_http_request *request = context;
    stream *s = request->context;
    pf_span rest = {lines->data, lines->size};
    for (pf_span line; (line = take_line(&rest)).size;) {
        if (!request->status) {
            take_reply(s, line);
            continue;
        }
        if (request->head_only)
            return;
        pf_span method = pf_http_member(line, "method");
        s->closed = method.size == strlen(closed) && memcmp(method.data, closed, method.size) == 0;
        add_event(s, s->closed ? "closed" : "frame", pf_http_member(line, "params"));
    }
}

static void finish(pf_http_request *request) {
    stream *s = request->context;
    pf_alarm_clear(&s->heartbeat);
    pf_list_remove(&request->http->streams, &s->link);
    request->http->stream_count--;
}

static pf_status admit(pf_http_request *request) {
    const pf_http *http = request->http;
    const char *address = request->session->address;
    if (http->stream_count >= MAX_STREAMS)
        return PF_FAIL(&request->error, PF_LIMIT, NULL, "all %d live streams are in use",
                       MAX_STREAMS);
    if (strcmp(address, "127.0.0.1") == 0 || strcmp(address, "::1") == 0)
        return PF_OK;
    int own = 0;
    for (pf_link *link = http->streams.first; link; link = link->next)
        own += PF_OWNER(link, stream, link)->request->session->client == request->session->client;
    if (own >= MAX_ADDRESS_STREAMS)
        return PF_FAIL(&request->error, PF_LIMIT, NULL, "one address may have %d live streams",
                       MAX_ADDRESS_STREAMS);
    return PF_OK;
}

pf_status pf_http_stream(pf_http_request *request) {
    static const pf_transport transport = {take_messages};
    pf_http *http = request->http;
    PF_TRY(pf_http_open_session(request, &transport));
    PF_TRY(admit(request));
    stream *s = request->context = pf_arena_alloc(&request->arena, sizeof *s);
    if (!s)
        return PF_FAIL_MEMORY(&request->error);
    *s = (stream){request};
    pf_list_add(&http->streams, &s->link);
    http->stream_count++;
    request->finish = finish;
    request->streams = true;
    if (!pf_alarm_set(&s->heartbeat, http->server, HEARTBEAT_MS, beat, s))
        return PF_FAIL_MEMORY(&request->error);
    setsockopt(pf_http_socket(request->connection), IPPROTO_TCP, TCP_NOTSENT_LOWAT,
               &(int){KERNEL_UNSENT_BYTES}, sizeof(int));
    return pf_http_call(request, pf_get(request->params, "max_fps")
                                     ? "\"png\":true,\"observe\":\"text\""
                                     : "\"png\":true,\"observe\":\"text\",\"max_fps\":60");
}

static pf_status take_picture(pf_http_request *request, pf_span frame) {
    pf_span text = pf_http_member(frame, "png");
    if (!text.size)
        return PF_FAIL(&request->error, PF_NOT_FOUND, "id", "the game has closed");
    const cJSON *png = NULL;
    PF_TRY(pf_parse_checked(text, &request->arena, &png, &request->error));
    PF_TRY(pf_base64_read(png->valuestring, "png", &request->body, &request->error));
    pf_http_reply(request, "image/png");
    return PF_OK;
}

static void take_first_frame(void *context, pf_buffer *lines) {
    pf_http_request *request = context;
    pf_span rest = {lines->data, lines->size};
    for (pf_span line, game; !request->status && (line = take_line(&rest)).size;) {
        pf_span frame = pf_http_member(line, "params");
        if ((frame.size ? take_picture(request, frame)
                        : pf_http_read_reply(request, line, &game)) != PF_OK)
            pf_http_fail(request);
    }
}

pf_status pf_http_glance(pf_http_request *request) {
    static const pf_transport transport = {take_first_frame};
    PF_TRY(pf_http_open_session(request, &transport));
    return pf_http_call(request, "\"png\":true,\"observe\":[],\"max_fps\":1");
}

// One that still waits for env.watch's reply is resumed by that.
void pf_http_end_streams(pf_http *http) {
    for (pf_link *link = http->streams.first; link; link = link->next) {
        pf_http_request *request = PF_OWNER(link, stream, link)->request;
        if (request->status)
            pf_http_resume(request);
    }
}
