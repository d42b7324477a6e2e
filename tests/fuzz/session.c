// Fuzzes the methods: each input is a conversation with a fresh daemon inside this process, which
// has small limits and a database in memory.
//
// A line is an admin's request, unless it starts with one of the marks below. All random bytes are
// zero, so that an input can know its handles: the first is "1-AAAAAAAAAAAAAAAAAAAAAA".
#include <sodium.h>
#include <sys/resource.h>

#include "db/db.h"
#include "proto/lines.h"
#include "proto/rpc.h"
#include "server/core.h"
#include "server/dispatch.h"
#include "server/server.h"
#include "server/session.h"
#include "tests/fuzz/fuzz.h"

enum {
    AS_GUEST = '>',     // the rest of the line comes from a client without rights
    GUEST_LEAVES = '!', // that client vanishes and connects again
    NO_WAIT = '&',      // the next line does not wait for the admin's request on this one
    MAX_LINES = 32,
};

unsigned fuzz_patience_ms = 25;

static const char *const limits[][2] = {
    {"json_values", "512"},        {"batch_requests", "8"},    {"instances", "48"},
    {"client_instances", "8"},     {"vector_instances", "32"}, {"timed_games", "4"},
    {"client_timed_games", "2"},   {"watchers", "1"},          {"memory_bytes", "8M"},
    {"client_memory_bytes", "1M"}, {"reply_bytes", "1M"},      {"client_waiting", "4"},
    {"queued_jobs", "2"},          {"client_jobs", "1"},       {"client_stored_bytes", "1K"},
};

typedef struct {
    pf_session *session;
    size_t owed; // replies
} caller;

// Stands in for the C library's. On a busy machine, a job's worker that had lowered its priority
// would starve for long enough to pass for a hang.
int setpriority(__attribute__((unused)) __priority_which_t which, __attribute__((unused)) id_t who,
                __attribute__((unused)) int prio) {
    return 0;
}

static void fill_with_zeros(void *const bytes, const size_t size) {
    memset(bytes, 0, size);
}

// Every message is a line of JSON, and every reply was asked for.
static void receive(void *context, pf_buffer *bytes) {
    caller *to = context;
    for (size_t at = 0; at < bytes->size;) {
        const char *line = bytes->data + at, *end = memchr(line, '\n', bytes->size - at);
        REQUIRE(end);
        pf_arena arena = {0};
        const cJSON *message = fuzz_read_own((pf_span){line, (size_t)(end - line)}, &arena);
        const cJSON *result = cJSON_IsObject(message) ? pf_get(message, "result") : NULL;
        if (cJSON_IsArray(message) || !pf_get(message, "method"))
            REQUIRE(to->owed-- > 0);
        at += (size_t)(end - line) + 1;
        const cJSON *carrier = pf_get(result, "arrays") ? result : pf_get(message, "params");
        at += (size_t)pf_get_int(carrier, "bytes", 0);
        REQUIRE(at <= bytes->size);
        pf_arena_free(&arena);
    }
}

static void join(pf_server *server, caller *who, bool as_guest) {
    static const pf_transport transport = {receive};
    struct sockaddr_storage address = pf_server_address(server, 0);
    who->owed = 0;
    REQUIRE(pf_session_open(server, as_guest ? (struct sockaddr *)&address : NULL, &transport, who,
                            &who->session, &(pf_error){0}) == PF_OK);
}

static bool is_notification(pf_span text) {
    pf_arena arena = {0};
    pf_request request;
    bool silent = pf_rpc_read(text, &arena, &request, &(pf_error){0}) == PF_OK && !request.id.size;
    pf_arena_free(&arena);
    return silent;
}

static bool needs_reply(pf_span line, const pf_config *config) {
    if (pf_scan(line, config->limits[PF_LIMIT_JSON_VALUES], NULL) != PF_OK)
        return true;
    if (line.data[0] != '[')
        return !is_notification(line);
    size_t count = 0;
    for (pf_span rest = pf_scan_open(line), item; (item = pf_scan_next(&rest)).size; count++)
        if (!is_notification(item))
            return true;
    return count == 0 || count > config->limits[PF_LIMIT_BATCH_REQUESTS];
}

static void send_line(pf_server *server, caller *from, pf_span line) {
    line = pf_scan_trim(line);
    from->owed += needs_reply(line, &server->config);
    pf_session_take_line(from->session, line);
}

static void stop_waiting(uv_timer_t *timer) {
    uv_stop(timer->loop);
}

static void await_replies(pf_server *server, uv_timer_t *patience, const pf_session *session) {
    uv_update_time(&server->loop);
    uv_timer_start(patience, stop_waiting, fuzz_patience_ms, 0);
    do
        uv_run(&server->loop, session->waiting ? UV_RUN_ONCE : UV_RUN_NOWAIT);
    while (session->waiting && uv_is_active((uv_handle_t *)patience));
    uv_timer_stop(patience);
}

static pf_server *open_daemon(void) {
    static randombytes_implementation zeros = {.buf = fill_with_zeros};
    randombytes_set_implementation(&zeros);
    pf_config config = pf_config_default();
    config.port = 0;
    config.http_port = -1;
    config.db = PF_DB_IN_MEMORY;
    config.is_public = config.quiet = true;
    config.threads = 1;
    pf_error error;
    for (size_t i = 0; i < PF_COUNT(limits); i++)
        REQUIRE(pf_limit_set(config.limits, limits[i][0], limits[i][1], &error) == PF_OK);
    pf_server *server = NULL;
    REQUIRE(pf_server_open(&config, &server, &error) == PF_OK);
    return server;
}

// A daemon that stops answers all that it was asked, and its accounts come back to nothing.
static void close_daemon(pf_server *server, caller *admin, caller *guest) {
    pf_server_stop(server);
    uv_run(&server->loop, UV_RUN_DEFAULT);
    REQUIRE(admin->owed == 0 && guest->owed == 0);
    pf_session_close(admin->session);
    pf_session_close(guest->session);
    for (pf_limit limit = 0; limit < PF_CLIENT_LIMITS; limit++)
        REQUIRE(server->used[limit] == 0 || limit == PF_LIMIT_CLIENT_JOBS);
    pf_server_run(server);
}

bool fuzz_session(pf_span input) {
    pf_server *server = open_daemon();
    caller admin, guest;
    join(server, &admin, false);
    join(server, &guest, true);
    uv_timer_t patience;
    uv_timer_init(&server->loop, &patience);

    pf_lines lines = {.max_size = input.size};
    REQUIRE(pf_lines_feed(&lines, input.data, input.size));
    pf_span line;
    for (int i = 0; i < MAX_LINES && pf_lines_next(&lines, &line) == PF_LINE_WHOLE; i++) {
        char mark = line.data[0];
        size_t marked = mark == AS_GUEST || mark == NO_WAIT;
        caller *from = mark == AS_GUEST ? &guest : &admin;
        if (mark == GUEST_LEAVES) {
            pf_session_close(guest.session);
            join(server, &guest, true);
        } else if (line.size > marked) {
            send_line(server, from, (pf_span){line.data + marked, line.size - marked});
        }
        if (mark != NO_WAIT)
            await_replies(server, &patience, from->session);
    }

    bool good = server->requests > 0 && server->errors == 0;
    uv_close((uv_handle_t *)&patience, NULL);
    close_daemon(server, &admin, &guest);
    return good;
}
