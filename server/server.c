// The daemon's life: opening, signals, housekeeping, and stopping in order.
#include "server/server.h"

#include <malloc.h>
#include <netdb.h>
#include <signal.h>
#include <sodium.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "server/access.h"
#include "server/call.h"
#include "server/core.h"
#include "server/listener.h"
#include "server/log.h"
#include "server/module.h"
#include "server/module_entries.h"
#include "server/tokens.h"

enum {
    SPARE_DESCRIPTORS = 1024, // for the database, HTTP, and turning connections away
    CHORES_MS = 1000,
    STOP_DEADLINE_S = 20,
    FAREWELL_MS = 2000,           // how long a slow reader may delay the end
    TRIM_BYTES = 8 * 1024 * 1024, // memory goes back to the system once this much has been freed
    QUIET_REQUESTS = 100,         // and fewer requests than this came since the last chores
};

#define DECLARE(name) extern const pf_module pf_module_##name;
PF_ENTRIES(DECLARE)

#define LIST(name) &pf_module_##name,
static const pf_module *const modules[] = {PF_ENTRIES(LIST)};

static const int signal_numbers[] = {SIGINT, SIGTERM, SIGHUP};

typedef struct {
    pf_server server;
    uv_signal_t signals[PF_COUNT(signal_numbers)];
    uv_prepare_t before_wait;
    uv_timer_t chores;
    pid_t parent;
    uint64_t peak_bytes; // since the last trim
    uint64_t requests_seen;
    int stopping_s;
    bool trimmed; // by the last chores
    bool settled; // the stop has nothing left to wait for but readers
} daemon_state;

void pf_server_stop(pf_server *server) {
    if (atomic_exchange(&server->stopping, true))
        return;
    pf_modules_drain(server);
    pf_listener_close(server);
}

static bool is_loopback(const struct sockaddr *address) {
    if (address->sa_family == AF_INET6)
        return IN6_IS_ADDR_LOOPBACK(&((const struct sockaddr_in6 *)address)->sin6_addr);
    return ntohl(((const struct sockaddr_in *)address)->sin_addr.s_addr) >> 24 == IN_LOOPBACKNET;
}

static pf_status find_address(pf_server *server, pf_error *error) {
    const pf_config *config = &server->config;
    struct addrinfo *found = NULL;
    int failure =
        getaddrinfo(config->host, "0", &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &found);
    if (failure)
        return PF_FAIL(error, PF_INVALID, "host", "cannot find the host '%s': %s", config->host,
                       gai_strerror(failure));
    const struct addrinfo *chosen = found; // of a name with both kinds of address, the IPv4 one
    while (chosen->ai_family != AF_INET && chosen->ai_next)
        chosen = chosen->ai_next;
    memcpy(&server->address, chosen->ai_addr, chosen->ai_addrlen);
    bool safe = config->token_file || config->is_public || is_loopback(chosen->ai_addr);
    freeaddrinfo(found);
    if (!safe)
        return PF_FAIL(error, PF_INVALID, "host",
                       "other machines can reach %s, so it needs --token-file or --public",
                       config->host);
    return PF_OK;
}

// At the descriptor limit libuv drops clients without a word, so the daemon stays below it.
static void fit_connections(pf_config *config) {
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) != 0)
        return;
    if (setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max}) == 0)
        files.rlim_cur = files.rlim_max;
    int64_t most = (int64_t)(files.rlim_cur < INT32_MAX ? files.rlim_cur : INT32_MAX);
    uint64_t *limit = &config->limits[PF_LIMIT_CONNECTIONS];
    *limit = (uint64_t)pf_min((int64_t)*limit, most - pf_min(SPARE_DESCRIPTORS, most / 2));
}

static void on_signal(uv_signal_t *handle, int number) {
    pf_server *server = handle->loop->data;
    pf_error error;
    if (number == SIGHUP) {
        if (!server->config.token_file)
            pf_log(server, "tokens", "SIGHUP changes nothing, since there is no token file");
        else if (pf_access_load(server, &error) != PF_OK)
            pf_log(server, "tokens", "the old tokens stay: %s", error.message);
    } else if (!pf_server_is_stopping(server)) {
        pf_log(server, "stop", "on %s; storing what is pending",
               number == SIGINT ? "SIGINT" : "SIGTERM");
        pf_server_stop(server);
    } else if (number == SIGINT) {
        pf_log(server, "stop", "at once, on another SIGINT");
        _exit(EXIT_FAILURE);
    }
}

// Only code that heeds no halt, as a plugin's may not, can still be running by then.
static void keep_deadline(daemon_state *self) {
    if (!pf_server_is_stopping(&self->server) || ++self->stopping_s < STOP_DEADLINE_S)
        return;
    pf_log(&self->server, "stop", "at once: some work has not ended in %d s", STOP_DEADLINE_S);
    pf_modules_abandon(&self->server);
    _exit(EXIT_FAILURE);
}

static void do_chores(uv_timer_t *timer) {
    daemon_state *self = timer->loop->data;
    pf_server *server = &self->server;
    pf_logger_tally(server);
    pf_listener_keep_deadlines(server);
    pf_shares_tidy(server);
    keep_deadline(self);
    if (server->config.exit_with_parent && getppid() != self->parent)
        pf_server_stop(server);
    // The last few things to go after a trim were scattered, and held far more than their size.
    uint64_t worth_bytes = self->trimmed ? 0 : TRIM_BYTES;
    self->trimmed = server->used[PF_LIMIT_CLIENT_MEMORY_BYTES] + worth_bytes < self->peak_bytes &&
                    server->requests - self->requests_seen < QUIET_REQUESTS;
    if (self->trimmed) {
        malloc_trim(0);
        self->peak_bytes = 0;
    }
    self->requests_seen = server->requests;
}

static void end_farewell(uv_timer_t *timer) {
    pf_listener_hang_up(timer->loop->data, true);
}

static void before_wait(uv_prepare_t *handle) {
    daemon_state *self = handle->loop->data;
    pf_server *server = &self->server;
    pf_sessions_flush(server);
    if (server->used[PF_LIMIT_CLIENT_MEMORY_BYTES] > self->peak_bytes)
        self->peak_bytes = server->used[PF_LIMIT_CLIENT_MEMORY_BYTES];
    if (!pf_server_is_stopping(server) || server->holds)
        return;
    if (pf_listener_hang_up(server, false))
        uv_stop(&server->loop);
    else if (!self->settled)
        uv_timer_start(&self->chores, end_farewell, FAREWELL_MS, 0);
    self->settled = true;
}

static void start_loop(daemon_state *self) {
    uv_loop_t *loop = &self->server.loop;
    loop->data = self;
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN); // a file at its size limit is then a failed write, like a full disk
    for (size_t i = 0; i < PF_COUNT(signal_numbers); i++) {
        uv_signal_init(loop, &self->signals[i]);
        uv_signal_start(&self->signals[i], on_signal, signal_numbers[i]);
    }
    uv_prepare_init(loop, &self->before_wait);
    uv_prepare_start(&self->before_wait, before_wait);
    uv_timer_init(loop, &self->chores);
    uv_timer_start(&self->chores, do_chores, CHORES_MS, CHORES_MS);
}

static pf_status start_parts(pf_server *server, pf_error *error) {
    PF_TRY(find_address(server, error));
    if (server->config.token_file)
        PF_TRY(pf_access_load(server, error));
    fit_connections(&server->config);
    PF_TRY(pf_listener_bind(server, error));
    PF_TRY(pf_workers_start(server, error));
    return pf_modules_start(server, modules, PF_COUNT(modules), error);
}

pf_status pf_server_open(const pf_config *config, pf_server **server, pf_error *error) {
    daemon_state *self = calloc(1, sizeof *self);
    pf_logger *logger = pf_logger_create();
    if (!self || !logger || sodium_init() < 0 || uv_loop_init(&self->server.loop) != 0) {
        pf_logger_free(logger);
        free(self);
        return PF_FAIL(error, PF_NO_MEMORY, NULL, "cannot start: out of memory or descriptors");
    }
    *server = &self->server;
    self->server.config = *config;
    self->server.logger = logger;
    self->parent = getppid();
    start_loop(self);
    pf_status status = start_parts(*server, error);
    if (status != PF_OK) {
        self->server.config.quiet = true;
        pf_server_stop(*server);
        pf_server_run(*server);
        return status;
    }
    pf_log(*server, "start", "Playfield " PF_VERSION " on %s port %d, with the database %s",
           config->host, self->server.config.port, config->db);
    return PF_OK;
}

bool pf_server_run(pf_server *server) {
    daemon_state *self = (daemon_state *)server;
    uv_run(&server->loop, UV_RUN_DEFAULT);

    uv_close((uv_handle_t *)&self->before_wait, NULL);
    uv_close((uv_handle_t *)&self->chores, NULL);
    pf_modules_stop(server);
    pf_shares_stop(server);
    pf_workers_stop(server);
    for (size_t i = 0; i < PF_COUNT(signal_numbers); i++)
        uv_close((uv_handle_t *)&self->signals[i], NULL);
    uv_run(&server->loop, UV_RUN_DEFAULT);
    uv_loop_close(&server->loop);

    pf_logger_tally(server);
    pf_log(server, "stop", "done");
    pf_modules_free(server->modules);
    pf_workers_free(server->workers);
    pf_listener_free(server->listener);
    pf_tokens_free(server->tokens);
    pf_roster_free(&server->roster);
    pf_calls_free_spares(server);
    pf_logger_free(server->logger);
    bool whole = !server->lost;
    free(self);
    return whole;
}
