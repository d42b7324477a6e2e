// The table of routes, and who may reach them.
#include <stdio.h>
#include <strings.h>

#include "server/http/http.h"
#include "server/http/replay_cursor.h"

enum { MAX_HOST_BYTES = 256 };

// clang-format off
#define ID(name, help) {name, PF_FIELD_INT, help, .required = true, .max = PF_MAX_JSON_INT}
#define STEP(name, help) {name, PF_FIELD_INT, help, .max = PF_MAX_RECORDED_TICKS}
#define REPLAY ID("id", "The replay's id.")
#define LIVE ID("id", "A game's public id.")
#define DEMO {"game", PF_FIELD_STRING, "The game.", .required = true}, \
             {"seed", PF_FIELD_SEED, "Decides all luck; 1 by default."}
#define PICTURE STEP("step", "The step to show.")
#define FRAMES STEP("from", "The first step; 0 by default."), \
    {"count", PF_FIELD_INT, "The most frames; 1 by default.", .min = 1, .max = PF_REPLAY_CURSOR_MAX_FRAMES}, \
    {"stride", PF_FIELD_INT, "Steps between them; 1 by default.", .min = 1, .max = PF_REPLAY_CURSOR_MAX_STRIDE}
#define FIELDS(...) ((const pf_field[]){__VA_ARGS__, {0}})

// A route has fields of its own where its method's would let a visitor wait, or ask for too much.
static const pf_http_route routes[] = {
    {"/rpc", pf_http_upgrade},
    {"/healthz", pf_http_health},
    {"/metrics", pf_http_metrics},
    {"/api/info", pf_http_relay, "server.info"},
    {"/api/games", pf_http_relay, "game.list"},
    {"/api/games/{game}", pf_http_relay, "game.describe"},
    {"/api/tables", pf_http_relay, "score.tables"},
    {"/api/scores/{game}", pf_http_relay, "score.top"},
    {"/api/leagues", pf_http_relay, "league.list"},
    {"/api/leagues/{game}", pf_http_relay, "league.top"},
    {"/api/replays", pf_http_relay, "replay.list"},
    {"/api/replays/{id}", pf_http_relay, "replay.get"},
    {"/api/replays/{id}/file", pf_http_replay_file, "replay.get"},
    {"/api/replays/{id}/frames", pf_http_frames, NULL, FIELDS(REPLAY, FRAMES)},
    {"/api/replays/{id}/picture", pf_http_picture, NULL, FIELDS(REPLAY, PICTURE)},
    {"/api/demos/{game}", pf_http_demo, NULL, FIELDS(DEMO)},
    {"/api/demos/{game}/frames", pf_http_frames, NULL, FIELDS(DEMO, FRAMES)},
    {"/api/demos/{game}/picture", pf_http_picture, NULL, FIELDS(DEMO, PICTURE)},
    {"/api/live", pf_http_relay, "env.list"},
    {"/api/live/{id}", pf_http_stream, "env.watch", FIELDS(LIVE,
        {"max_fps", PF_FIELD_INT, "The most frames in a second.", .min = 1, .max = 60})},
    {"/api/live/{id}/picture", pf_http_glance, "env.watch", FIELDS(LIVE)},
    {"/api/jobs", pf_http_jobs, "job.list"},
    {"/api/jobs/{job}", pf_http_jobs, "job.get", FIELDS(ID("job", "The job's id."))},
    {"/api/jobs/{job}/report", pf_http_report, "job.get", FIELDS(ID("job", "The job's id."))},
};
// clang-format on

static bool matches(const char *pattern, const char *path, pf_span *name, pf_span *value) {
    size_t before = strcspn(pattern, "{");
    *name = *value = (pf_span){0};
    if (strncmp(pattern, path, before) != 0)
        return false;
    if (!pattern[before])
        return !path[before];
    *name = (pf_span){pattern + before + 1, strcspn(pattern + before + 1, "}")};
    *value = (pf_span){path + before, strcspn(path + before, "/")};
    return value->size && strcmp(name->data + name->size + 1, value->data + value->size) == 0;
}

// An open daemon trusts all who reach loopback. So does a browser, for a site whose name has been
// pointed there (DNS rebinding); but that name then stands in the Host header.
static pf_status check_host(pf_http_request *request) {
    const pf_config *config = pf_server_config(request->http->server);
    const char *host = pf_http_asked(request, "Host");
    if (!*host || config->token_file || config->is_public)
        return PF_OK;
    bool bracketed = host[0] == '[';
    char name[MAX_HOST_BYTES];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(host + bracketed, bracketed ? "]" : ":"),
             host + bracketed);
    struct in6_addr number;
    if (uv_inet_pton(bracketed ? AF_INET6 : AF_INET, name, &number) == 0 ||
        strcasecmp(name, "localhost") == 0 || strcasecmp(name, config->host) == 0)
        return PF_OK;
    return PF_FAIL(&request->error, PF_DENIED, NULL,
                   "without --token-file or --public the daemon answers to localhost and to "
                   "addresses, not to the host '%s'",
                   name);
}

// Another site could not read the replies, but it could keep the daemon busy making them.
static pf_status check_site(pf_http_request *request) {
    const char *site = pf_http_asked(request, "Sec-Fetch-Site");
    const char *use = pf_http_asked(request, "Sec-Fetch-Dest");
    if (!*site || strcmp(site, "same-origin") == 0 || strcmp(site, "none") == 0 ||
        strcmp(use, "document") == 0)
        return PF_OK;
    return PF_FAIL(&request->error, PF_DENIED, NULL,
                   "another site may link to the daemon's pages, but not load them");
}

pf_status pf_http_dispatch(pf_http_request *request) {
    PF_TRY(check_host(request));
    if (strcmp(request->path, "/rpc") != 0) // which checks the page's origin itself
        PF_TRY(check_site(request));
    PF_TRY(pf_http_check_running(request));
    for (const pf_http_route *route = routes; route < routes + PF_COUNT(routes); route++) {
        pf_span name, value;
        if (!matches(route->path, request->path, &name, &value))
            continue;
        request->route = route;
        if (route->method || route->fields)
            PF_TRY(pf_http_read_params(request, name, value));
        return route->handle(request);
    }
    return pf_http_page(request);
}
