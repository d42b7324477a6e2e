#include "bench/load/peer.h"

#include <stdio.h>
#include <sys/socket.h>

#include "bench/support/bench.h"
#include "sim/core/registry.h"

enum { PATIENCE_MS = 60000, IDLE_MS = 1000 };

const char *peer_write_tokens(test_daemon *daemon) {
    static char path[128];
    pf_error error;
    bench_check(launch_prepare(daemon, &error), &error);
    snprintf(path, sizeof path, "%s/tokens", daemon->folder);
    FILE *file = fopen(path, "w");
    bench_require(file, "the token file cannot be made");
    for (int token = 0; token < PLAYER_TOKENS + PEST_TOKENS; token++)
        fprintf(file, "client %d:token-%d\n", token, token);
    bench_require(fclose(file) == 0, "the token file cannot be written");
    return path;
}

pf_remote peer_open(const test_daemon *daemon, size_t token, size_t first_game, handle *handles,
                    size_t count) {
    pf_remote remote;
    pf_error error;
    char text[REQUEST_SIZE];
    snprintf(text, sizeof text, "token-%zu", token);
    bench_check(pf_remote_open(&remote, daemon->address, text, &error), &error);
    remote.timeout_ms = PATIENCE_MS;
    int64_t first_id = remote.last_id + 1;
    for (size_t i = 0; i < count; i++) {
        snprintf(text, sizeof text, "{\"game\":\"%s\",\"idle_ms\":%d}",
                 pf_registry_at((first_game + i) % pf_registry_count())->name, IDLE_MS);
        bench_check(pf_remote_request(&remote, "env.create", text, &error), &error);
    }
    for (size_t i = 0; i < count; i++) {
        bench_check(pf_remote_receive(&remote, &error), &error);
        const char *env = pf_get_string(pf_get(remote.message, "result"), "env", NULL);
        bench_require(env, pf_get_string(pf_get(remote.message, "error"), "message", "no handle"));
        snprintf(handles[pf_get_int(remote.message, "id", 0) - first_id].text, HANDLE_SIZE, "%s",
                 env);
    }
    return remote;
}

void peer_vanish(pf_remote *remote) {
    setsockopt(remote->socket, SOL_SOCKET, SO_LINGER, &(struct linger){1, 0},
               sizeof(struct linger));
    pf_remote_close(remote);
}

size_t peer_request(char line[REQUEST_SIZE], const char *method, const handle *env,
                    const char *more) {
    return (size_t)snprintf(
        line, REQUEST_SIZE,
        "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"%s\",\"params\":{\"env\":\"%s\"%s}}\n", method,
        env->text, more);
}
