// What the daemon offers to every one of its parts: its settings, its loop and its log. Unless a
// comment says otherwise, everything in server/ is for the loop's thread alone.
#pragma once

#include <uv.h>

#include "server/limits.h"
#include "server/proxy.h"
#include "sim/core/json.h"

typedef struct pf_server pf_server;

enum { PF_MAX_ORIGINS = 16 };

// What `playfield serve` was told. The strings outlive the daemon.
typedef struct {
    const char *host;
    int port, http_port;    // 0 picks a free one; an `http_port` of -1 means no HTTP
    const char *db;         // a path
    const char *token_file; // or NULL
    pf_proxies proxies;
    const char *origins[PF_MAX_ORIGINS]; // of other sites' pages that may play; NULL after the last
    const char *public_address;          // where agents reach the protocol's port, or NULL
    bool no_http_play;
    bool is_public;
    bool quiet;            // no log
    bool exit_with_parent; // stop when the process that started the daemon has gone
    int threads;
    uint64_t limits[PF_LIMITS];
} pf_config;

// The defaults.
pf_config pf_config_default(void);

// Whether the daemon has begun to stop. Any thread may ask.
bool pf_server_is_stopping(const pf_server *server);

// The settings. Whoever binds a port writes its real number here; all else is constant.
pf_config *pf_server_config(pf_server *server);

// The loop.
uv_loop_t *pf_server_loop(pf_server *server);

// The address that `host` stands for, with a port.
struct sockaddr_storage pf_server_address(const pf_server *server, int port);

// Has the daemon end with a failure, since something was not stored.
void pf_server_note_loss(pf_server *server);

// Keep the daemon from stopping while something is under way that is neither a call nor a task.
void pf_server_hold(pf_server *server);
void pf_server_release(pf_server *server);

// Sets a PF_LIMIT error that names the limit, and gives that status.
static inline pf_status pf_server_refuse(pf_server *server, pf_limit limit, const char *field,
                                         pf_error *error) {
    pf_limit_explain(pf_server_config(server)->limits, limit, field, error);
    return PF_LIMIT;
}

// Writes "TIME EVENT MESSAGE" to standard error, as one line whatever the message quotes. An
// event that floods is counted instead. Any thread may log; never a token, handle or hidden seed.
void pf_log(pf_server *server, const char *event, const char *format, ...) PF_PRINTF(3, 4);
