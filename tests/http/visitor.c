// HTTP over a blocking socket.
#include "tests/http/visitor.h"

#include <netinet/in.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 60, BLOCK_BYTES = 65536 };

visitor got = {.socket = -1};
uint32_t visitor_address = INADDR_LOOPBACK;

int visitor_start(__attribute__((unused)) void **state) {
    serve(FLAGS("--db", ":memory:", "--threads", "4"));
    return 0;
}

int visitor_finish(void **state) {
    visitor_close(&got);
    visitor_address = INADDR_LOOPBACK;
    return fixture_finish(state);
}

visitor visitor_open(void) {
    visitor v = {socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)};
    struct sockaddr_in address = {AF_INET, htons(served.http_port), {htonl(INADDR_LOOPBACK)}};
    struct timeval patience = {PATIENCE_SECONDS};
    assert_that(v.socket >= 0, "cannot make a socket");
    assert_int_equal(setsockopt(v.socket, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience), 0);
    struct sockaddr_in own = {AF_INET, 0, {htonl(visitor_address)}};
    assert_int_equal(bind(v.socket, (struct sockaddr *)&own, sizeof own), 0);
    assert_int_equal(connect(v.socket, (struct sockaddr *)&address, sizeof address), 0);
    return v;
}

void visitor_close(visitor *v) {
    if (v->socket >= 0)
        close(v->socket);
    pf_buffer_free(&v->input);
    pf_buffer_free(&v->head);
    pf_buffer_free(&v->body);
    pf_arena_free(&v->arena);
    *v = (visitor){.socket = -1};
}

void visitor_send(visitor *v, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = NULL;
    int size = vasprintf(&text, format, arguments);
    va_end(arguments);
    assert_that(size >= 0, "out of memory");
    ssize_t sent = send(v->socket, text, (size_t)size, MSG_NOSIGNAL);
    free(text);
    assert_int_equal(sent, size);
}

static void receive(visitor *v) {
    char block[BLOCK_BYTES];
    ssize_t size = recv(v->socket, block, sizeof block, 0);
    assert_that(size > 0, "the daemon %s", size ? "is silent" : "closed the connection");
    pf_buffer_add(&v->input, block, (size_t)size);
}

static void drop(pf_buffer *from, size_t size) {
    if (size)
        memmove(from->data, from->data + size, from->size -= size);
}

static void take_bytes(visitor *v, size_t size, pf_buffer *to) {
    while (v->input.size < size)
        receive(v);
    pf_buffer_add(to, v->input.data, size);
    drop(&v->input, size);
}

// Takes all up to and including `mark`, in place of what `to` holds.
static void take_through(visitor *v, const char *mark, pf_buffer *to) {
    const char *end = NULL;
    while (!(end = strstr(pf_buffer_text(&v->input), mark)))
        receive(v);
    to->size = 0;
    take_bytes(v, (size_t)(end - v->input.data) + strlen(mark), to);
}

static void parse(visitor *v, const char *text, size_t size) {
    pf_arena_free(&v->arena);
    assert_ok(pf_parse(text, size, &v->arena, &v->json, &test_error));
}

int visitor_read(visitor *v, bool head_only) {
    static const char length_name[] = "Content-Length: ";
    take_through(v, "\r\n\r\n", &v->head);
    const char *head = pf_buffer_text(&v->head), *length = strstr(head, length_name);
    v->status = (int)strtol(head + strlen("HTTP/1.1 "), NULL, 10);
    v->body.size = 0;
    v->json = NULL;
    if (head_only || !length || v->status == 304)
        return v->status;
    take_bytes(v, strtoul(length + strlen(length_name), NULL, 10), &v->body);
    if (strstr(head, "Content-Type: application/json"))
        parse(v, v->body.data, v->body.size);
    return v->status;
}

// Adds the next chunk to the body. False means that it was the last.
static bool take_chunk(visitor *v) {
    pf_buffer line = {0};
    take_through(v, "\r\n", &line);
    size_t size = strtoul(pf_buffer_text(&line), NULL, 16);
    take_bytes(v, size, &v->body);
    take_through(v, "\r\n", &line);
    pf_buffer_free(&line);
    return size > 0;
}

test_word visitor_event(visitor *v) {
    test_word name = {""};
    while (!name.text[0]) {
        const char *end = NULL;
        while (!(end = strstr(pf_buffer_text(&v->body), "\n\n")))
            if (!take_chunk(v))
                return name;
        if (sscanf(v->body.data, "event: %20s", name.text) == 1) {
            const char *data = v->body.data + strlen("event: \ndata: ") + strlen(name.text);
            parse(v, data, (size_t)(end - data));
        }
        drop(&v->body, (size_t)(end - v->body.data) + 2);
    }
    return name;
}

visitor visitor_watch(const char *path) {
    visitor v = visitor_open();
    visitor_send(&v, "GET %s HTTP/1.1\r\nHost: localhost\r\n\r\n", path);
    assert_that(visitor_read(&v, false) == 200, "%s: %s", path, pf_buffer_text(&v.body));
    assert_contains(v.head.data, "text/event-stream");
    return v;
}

int get_with(const char *headers, const char *path) {
    visitor_close(&got);
    got = visitor_open();
    visitor_send(&got, "GET %s HTTP/1.1\r\n%s%s\r\n", path,
                 strstr(headers, "Host:") ? "" : "Host: localhost\r\n", headers);
    visitor_read(&got, false);
    close(got.socket);
    got.socket = -1;
    return got.status;
}

const cJSON *get(const char *path, ...) {
    char text[512];
    va_list arguments;
    va_start(arguments, path);
    vsnprintf(text, sizeof text, path, arguments);
    va_end(arguments);
    assert_that(get_with("", text) == 200, "%s: %d %s", text, got.status,
                pf_buffer_text(&got.body));
    return got.json;
}

void get_refused(int status, const char *words, const char *path) {
    assert_that(get_with("", path) == status, "%s: %d, not %d: %s", path, got.status, status,
                pf_buffer_text(&got.body));
    assert_contains(text_at(got.json, "error.message"), words);
}

int64_t play_out(const char *params, ...) {
    char text[512];
    va_list arguments;
    va_start(arguments, params);
    vsnprintf(text, sizeof text, params, arguments);
    va_end(arguments);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    const cJSON *view = ask(&client, "env.create", "{%s}", text);
    test_word env = word_at(view, "env");
    while (!view_is_over(view))
        view = ask(&client, "env.run", "{'env':'%s','actions':[0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0]}",
                   env.text);
    int64_t replay = int_at(view, "replay");
    ask(&client, "env.close", "{'env':'%s'}", env.text);
    return replay;
}
