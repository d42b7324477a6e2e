// `playfield serve`: reads the daemon's settings, starts it, and says how to try it.
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "clients/cli/command.h"
#include "db/calendar.h"
#include "server/server.h"
#include "sim/core/text.h"

enum { MAX_PORT = 65535, MAX_THREADS = 1024 };

static const pf_flag flags[] = {
    {"host", "ADDRESS", "listen here (127.0.0.1); beyond loopback needs tokens or --public"},
    {"port", "N", "the protocol's port (6510); 0 picks a free one"},
    {"http-port", "N", "the web page's port (6511); 0 picks a free one"},
    {"no-http", NULL, "serve no web page"},
    {"no-http-play", NULL, "keep the web page read-only, with no WebSocket"},
    {"origin", "URL", "let pages of this site use the WebSocket too", .repeats = true},
    {"public-address", "HOST:PORT", "where the page sends programmers; may start with tls://"},
    {"db", "FILE", "keep replays, scores and jobs here (playfield.db), or in :memory:"},
    {"threads", "N", "worker threads (one for each core)"},
    {"token-file", "FILE", "lines of name:token or name:token:admin; read again on SIGHUP"},
    {"public", NULL, "let clients without a token play too"},
    {"proxy", "ADDRESS[/BITS]", "believe this proxy about its clients' addresses", .repeats = true},
    {"max-memory", "SIZE", "memory for instances, recordings, input and replies (4G)"},
    {"max-db", "SIZE", "beyond this size, drop the oldest jobs and replays but for bests"},
    {"limit", "NAME=VALUE", "change one of the limits that server.info reports", .repeats = true},
    {"json", NULL, "when ready, print only {\"port\":N,\"http_port\":N}"},
    {"quiet", NULL, "write no log"},
    {"exit-with-parent", NULL, "stop when the process that started the daemon ends"},
    {0},
};

static pf_status read_limits(const pf_args *args, uint64_t *limits, pf_error *error) {
    static const char *const shorthands[][2] = {{"max-memory", "memory_bytes"},
                                                {"max-db", "database_bytes"}};
    for (size_t i = 0; i < PF_COUNT(shorthands); i++) {
        const char *size = pf_args_text(args, shorthands[i][0], NULL);
        if (size && pf_limit_set(limits, shorthands[i][1], size, error) != PF_OK)
            return PF_FAIL(error, PF_INVALID, NULL, "--%s: %s", shorthands[i][0], error->message);
    }
    const char *pair;
    for (size_t i = 0; (pair = pf_args_at(args, "limit", i)); i++) {
        const char *equals = strchr(pair, '=');
        if (!equals)
            return PF_FAIL(error, PF_INVALID, NULL, "--limit takes NAME=VALUE, not '%s'", pair);
        char name[PF_NAME_SIZE];
        snprintf(name, sizeof name, "%.*s", (int)(equals - pair), pair);
        PF_TRY(pf_limit_set(limits, name, equals + 1, error));
    }
    return PF_OK;
}

static pf_status read_int(const pf_args *args, const char *name, int min, int max, int *value,
                          pf_error *error) {
    uint64_t number = (uint64_t)*value;
    PF_TRY(pf_args_number(args, name, (uint64_t)min, (uint64_t)max, &number, error));
    *value = (int)number;
    return PF_OK;
}

// As a browser sends it: a scheme and a host, with no path.
static bool is_origin(const char *text) {
    const char *host = strstr(text, "://");
    return host && host > text && host[3] && !strpbrk(host + 3, "/*?# ");
}

static bool is_host_and_port(const char *text) {
    text += strncmp(text, "tls://", strlen("tls://")) == 0 ? strlen("tls://") : 0;
    const char *colon = strrchr(text, ':');
    uint64_t port = 0;
    return colon && colon > text && !strpbrk(text, "/ ") && pf_text_to_u64(colon + 1, &port) &&
           port > 0 && port <= MAX_PORT;
}

static pf_status read_origins(const pf_args *args, pf_config *config, pf_error *error) {
    const char *origin;
    for (size_t i = 0; (origin = pf_args_at(args, "origin", i)); i++) {
        if (!is_origin(origin))
            return PF_FAIL(
                error, PF_INVALID, NULL,
                "--origin takes a site with no path, such as https://example.org, not '%s'",
                origin);
        if (i == PF_MAX_ORIGINS)
            return PF_FAIL(error, PF_INVALID, NULL, "--origin may be given %d times",
                           PF_MAX_ORIGINS);
        if (!config->token_file && !config->is_public)
            return PF_FAIL(
                error, PF_INVALID, NULL,
                "--origin needs --token-file or --public, or else that site would be an admin");
        config->origins[i] = origin;
    }
    return PF_OK;
}

static pf_status read_config(const pf_args *args, pf_config *config, pf_error *error) {
    *config = pf_config_default();
    config->host = pf_args_text(args, "host", config->host);
    config->db = pf_args_text(args, "db", config->db);
    config->token_file = pf_args_text(args, "token-file", NULL);
    config->is_public = pf_args_has(args, "public");
    config->quiet = pf_args_has(args, "quiet");
    config->exit_with_parent = pf_args_has(args, "exit-with-parent");
    PF_TRY(read_int(args, "port", 0, MAX_PORT, &config->port, error));
    if (config->port == 0) // who wants one free port does not want a fixed one beside it
        config->http_port = 0;
    PF_TRY(read_int(args, "http-port", 0, MAX_PORT, &config->http_port, error));
    if (pf_args_has(args, "no-http"))
        config->http_port = -1;
    config->no_http_play = pf_args_has(args, "no-http-play");
    config->public_address = pf_args_text(args, "public-address", NULL);
    if (config->public_address && !is_host_and_port(config->public_address))
        return PF_FAIL(error, PF_INVALID, NULL, "--public-address takes HOST:PORT, not '%s'",
                       config->public_address);
    PF_TRY(read_origins(args, config, error));
    PF_TRY(read_int(args, "threads", 1, MAX_THREADS, &config->threads, error));
    const char *proxy;
    for (size_t i = 0; (proxy = pf_args_at(args, "proxy", i)); i++)
        PF_TRY(pf_proxies_add(&config->proxies, proxy, error));
    if (config->proxies.count && !config->token_file && !config->is_public)
        return PF_FAIL(
            error, PF_INVALID, NULL,
            "--proxy needs --token-file or --public, or else every client would be an admin");
    return read_limits(args, config->limits, error);
}

static void print_ports(const pf_config *config) {
    if (config->http_port < 0)
        printf("{\"port\":%d,\"http_port\":null}\n", config->port);
    else
        printf("{\"port\":%d,\"http_port\":%d}\n", config->port, config->http_port);
}

static void print_welcome(const pf_config *config) {
    const pf_config usual = pf_config_default();
    bool everywhere = strcmp(config->host, "0.0.0.0") == 0 || strcmp(config->host, "::") == 0;
    char host[300], connect[340] = "";
    snprintf(host, sizeof host, !everywhere && strchr(config->host, ':') ? "[%s]" : "%s",
             everywhere ? usual.host : config->host);
    if (strcmp(host, usual.host) != 0 || config->port != usual.port)
        snprintf(connect, sizeof connect, " --connect %s:%d", host, config->port);
    const char *program = program_invocation_name;
    printf("Playfield is serving on %s port %d. Ctrl-C stops it. In another terminal, try:\n\n",
           config->host, config->port);
    if (config->token_file && !config->is_public)
        printf("  export PLAYFIELD_TOKEN=...    # one from %s\n", config->token_file);
    printf("  %s call game.list%s\n", program, connect);
    printf("  %s call env.create '{\"game\":\"transfer\",\"seats\":[\"me\",\"c64\"]}'%s\n", program,
           connect);
    printf("  %s play transfer --connect %s:%d\n\n", program, host, config->port);
    if (config->http_port > 0)
        printf("%s: http://%s:%d/\n\n",
               config->no_http_play ? "Scores, replays and live games" : "Play, scores and replays",
               host, config->http_port);
}

static pf_status run(const pf_args *args, pf_error *error) {
    pf_config config;
    pf_server *server = NULL;
    PF_TRY(read_config(args, &config, error));
    const char *shift_s = getenv("PLAYFIELD_CLOCK_SHIFT_S"); // for tests of the calendar
    pf_time_shift(shift_s ? strtoll(shift_s, NULL, 10) * 1000 : 0);
    PF_TRY(pf_server_open(&config, &server, error));
    if (pf_args_has(args, "json"))
        print_ports(pf_server_config(server));
    else
        print_welcome(pf_server_config(server));
    if (fflush(stdout) != 0 && config.exit_with_parent) // it has gone already
        pf_server_stop(server);
    if (!pf_server_run(server))
        return PF_FAIL(error, PF_IO, NULL, "not everything was stored in %s; the log says more",
                       config.db);
    return PF_OK;
}

const pf_command pf_command_serve = {
    .name = "serve",
    .summary = "Run the daemon",
    .details = "It speaks JSON-RPC 2.0 over TCP, one request a line. SIGINT and SIGTERM store what "
               "is\npending and stop it. The log goes to standard error.",
    .example = "playfield serve --host 0.0.0.0 --token-file tokens.txt --max-memory 1G",
    .flags = {flags},
    .run = run,
};
