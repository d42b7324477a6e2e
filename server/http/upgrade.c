// The WebSocket handshake at /rpc. The socket then leaves HTTP, to be a connection like any other.
#include <fcntl.h>
#include <strings.h>

#include "server/http/http.h"
#include "server/listener.h"
#include "server/websocket.h"

// Browsers let any page open a WebSocket to anywhere, and only say whose page it is. A program
// sends no Origin.
static pf_status check_origin(pf_http_request *request) {
    const pf_config *config = pf_server_config(request->http->server);
    const char *origin = pf_http_asked(request, "Origin"), *site = strstr(origin, "://");
    if (!*origin || (site && strcasecmp(site + 3, pf_http_asked(request, "Host")) == 0))
        return PF_OK;
    for (size_t i = 0; i < PF_MAX_ORIGINS && config->origins[i]; i++)
        if (strcasecmp(origin, config->origins[i]) == 0)
            return PF_OK;
    return PF_FAIL(
        &request->error, PF_DENIED, NULL,
        "pages of '%.100s' may not play here, unless the operator names it with --origin", origin);
}

static void hand_over(void *context, __attribute__((unused)) struct MHD_Connection *connection,
                      __attribute__((unused)) void *own, const char *received, size_t size,
                      MHD_socket socket, struct MHD_UpgradeResponseHandle *upgrade) {
    pf_http_request *request = context;
    struct sockaddr_storage visitor = pf_http_visitor(request);
    int descriptor = fcntl(socket, F_DUPFD_CLOEXEC, 0);
    if (descriptor >= 0)
        pf_listener_adopt(request->http->server, descriptor, (struct sockaddr *)&visitor,
                          (pf_span){received, size});
    MHD_upgrade_action(upgrade, MHD_UPGRADE_ACTION_CLOSE);
    pf_http_wake(request->http);
}

pf_status pf_http_upgrade(pf_http_request *request) {
    char accept[PF_WEBSOCKET_ACCEPT_SIZE];
    if (pf_server_config(request->http->server)->no_http_play)
        return PF_FAIL(&request->error, PF_DENIED, NULL,
                       "this daemon's page is read-only (--no-http-play)");
    PF_TRY(check_origin(request));
    if (request->head_only || strcasecmp(pf_http_asked(request, "Upgrade"), "websocket") != 0 ||
        strcmp(pf_http_asked(request, "Sec-WebSocket-Version"), "13") != 0 ||
        !pf_websocket_accept(pf_http_asked(request, "Sec-WebSocket-Key"), accept))
        return PF_FAIL(&request->error, PF_INVALID, NULL,
                       "/rpc takes a WebSocket handshake, of version 13");
    request->streams = true;
    request->status = MHD_HTTP_SWITCHING_PROTOCOLS;
    request->response = MHD_create_response_for_upgrade(hand_over, request);
    pf_http_header(request, "Upgrade", "websocket");
    pf_http_header(request, "Sec-WebSocket-Accept", accept);
    return PF_OK;
}
