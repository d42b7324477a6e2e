// /healthz and /metrics. They take no session, so they answer while the protocol's limits are full.
#include <inttypes.h>

#include "server/http/http.h"
#include "server/module.h"
#include "server/records/recorder.h"

pf_status pf_http_health(pf_http_request *request) {
    pf_recorder *recorder = pf_recorder_of(request->http->server);
    bool storing =
        !pf_recorder_count(recorder).retrying && !pf_db_is_astray(pf_recorder_db(recorder));
    pf_buffer_printf(&request->body, "{\"status\":\"%s\",\"storing\":%s}\n",
                     storing ? "ok" : "failing", storing ? "true" : "false");
    pf_http_reply(request, PF_HTTP_JSON);
    request->status = storing ? MHD_HTTP_OK : MHD_HTTP_SERVICE_UNAVAILABLE;
    return PF_OK;
}

static void write_measure(void *out, pf_measure measure) {
    const char *name = measure.name, *last_word = strrchr(name, '_');
    bool rises = last_word && strcmp(last_word, "_total") == 0;
    pf_buffer_printf(out, "# HELP playfield_%s %s\n# TYPE playfield_%s %s\n", name, measure.help,
                     name, rises ? "counter" : "gauge");
    pf_buffer_printf(out, "playfield_%s %" PRIu64 "\n", name, measure.value);
}

pf_status pf_http_metrics(pf_http_request *request) {
    pf_server_measure(request->http->server, &(pf_meter){write_measure, &request->body});
    pf_http_reply(request, "text/plain; version=0.0.4; charset=utf-8");
    return PF_OK;
}
