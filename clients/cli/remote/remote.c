// The blocking client: a socket, a line reader, and JSON-RPC on top.
#include "clients/cli/remote/remote.h"

#include <errno.h>
#include <inttypes.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "proto/documents/assets.h"
#include "proto/rpc.h"

enum { READ_BYTES = 64 * 1024, MAX_MESSAGE_BYTES = 1 << 30, CONNECT_TIMEOUT_S = 10 };

static const char default_host[] = "127.0.0.1", default_port[] = "6510";

const pf_flag pf_remote_flags[] = {
    {"connect", "HOST:PORT", "use the daemon there; a token is taken from PLAYFIELD_TOKEN"},
    {0},
};

// Cuts a copy of an address into its host and port.
static bool split_address(char *text, const char **host, const char **port) {
    char *colon = strrchr(text, ':'), *bracket = strchr(text, ']');
    if (bracket ? colon != bracket + 1 : colon != strchr(text, ':'))
        colon = NULL; // it belongs to an IPv6 address
    if (colon)
        *colon = '\0';
    if (bracket && text[0] == '[') {
        *bracket = '\0';
        text++;
    }
    *host = text[0] ? text : default_host;
    *port = colon ? colon + 1 : default_port;
    char *end;
    long number = strtol(*port, &end, 10);
    return *end == '\0' && number >= 1 && number <= 65535;
}

// Gives a connected socket, or -1 and errno.
static int dial(const struct addrinfo *address) {
    int fd = socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (fd < 0)
        return -1;
    struct timeval patience = {.tv_sec = CONNECT_TIMEOUT_S}, for_ever = {0};
    setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    if (connect(fd, address->ai_addr, address->ai_addrlen) != 0) {
        int cause = errno == EINPROGRESS ? ETIMEDOUT : errno;
        close(fd);
        errno = cause;
        return -1;
    }
    setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &for_ever, sizeof for_ever);
    setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    setsockopt(fd, SOL_SOCKET, SO_KEEPALIVE, &(int){1}, sizeof(int));
    return fd;
}

static pf_status authenticate(pf_remote *remote, const char *token, pf_error *error) {
    pf_buffer params = {0};
    pf_json json = {.out = &params};
    pf_json_object(&json, NULL);
    pf_json_string(&json, "token", token);
    pf_json_object_end(&json);
    pf_status status = pf_remote_call(remote, "auth", pf_buffer_text(&params), NULL, error);
    pf_buffer_free(&params);
    if (status != PF_OK)
        pf_remote_close(remote);
    return status;
}

pf_status pf_remote_open(pf_remote *remote, const char *address, const char *token,
                         pf_error *error) {
    *remote = (pf_remote){.socket = -1, .timeout_ms = -1};
    char text[NI_MAXHOST];
    const char *host, *port;
    snprintf(text, sizeof text, "%s", address);
    if (!split_address(text, &host, &port))
        return PF_FAIL(error, PF_INVALID, "connect",
                       "'%s' is not HOST:PORT with a port from 1 to 65535", address);
    struct addrinfo *found = NULL;
    int failure = getaddrinfo(host, port, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &found);
    if (failure)
        return PF_FAIL(error, PF_IO, "connect", "cannot find the host '%s': %s", host,
                       gai_strerror(failure));
    for (const struct addrinfo *each = found; each && remote->socket < 0; each = each->ai_next)
        remote->socket = dial(each);
    int cause = errno;
    freeaddrinfo(found);
    if (remote->socket < 0)
        return PF_FAIL(error, PF_IO, "connect",
                       "cannot connect to %s port %s: %s; is `playfield serve` running there?",
                       host, port, strerror(cause));
    return token ? authenticate(remote, token, error) : PF_OK;
}

pf_status pf_remote_connect(pf_remote *remote, const pf_args *args, pf_error *error) {
    const char *token = getenv("PLAYFIELD_TOKEN");
    return pf_remote_open(remote, pf_args_text(args, "connect", default_host),
                          token && token[0] ? token : NULL, error);
}

void pf_remote_close(pf_remote *remote) {
    if (remote->socket >= 0)
        close(remote->socket);
    pf_buffer_free(&remote->input);
    pf_arena_free(&remote->arena);
    *remote = (pf_remote){.socket = -1};
}

static bool wait_for(const pf_remote *remote, short events, int wait_ms) {
    struct pollfd entry = {.fd = remote->socket, .events = events};
    int count;
    do
        count = poll(&entry, 1, wait_ms);
    while (count < 0 && errno == EINTR);
    return count != 0;
}

static pf_status fail_lost(pf_error *error) {
    return PF_FAIL(error, PF_IO, NULL, "the connection to the daemon is closed: %s",
                   strerror(errno));
}

pf_status pf_remote_send(pf_remote *remote, const void *bytes, size_t size, pf_error *error) {
    for (const char *next = bytes; size;) {
        ssize_t sent = send(remote->socket, next, size, MSG_NOSIGNAL | MSG_DONTWAIT);
        if (sent >= 0) {
            next += sent;
            size -= (size_t)sent;
        } else if (errno != EAGAIN && errno != EINTR) {
            return fail_lost(error);
        } else if (!wait_for(remote, POLLOUT, remote->timeout_ms)) {
            return PF_FAIL(error, PF_IO, NULL, "the daemon did not read in time");
        }
    }
    return PF_OK;
}

static pf_status read_more(pf_remote *remote, pf_error *error) {
    pf_buffer *input = &remote->input;
    if (input->size > MAX_MESSAGE_BYTES)
        return PF_FAIL(error, PF_IO, NULL, "the daemon's message is over 1 GiB");
    char *room = pf_buffer_reserve(input, READ_BYTES);
    if (!room)
        return PF_FAIL_MEMORY(error);
    if (remote->timeout_ms >= 0 && !wait_for(remote, POLLIN, remote->timeout_ms))
        return PF_FAIL(error, PF_IO, NULL, "the daemon did not answer in time");
    ssize_t got = recv(remote->socket, room, input->capacity - input->size - 1, 0);
    if (got == 0)
        return PF_FAIL(error, PF_IO, NULL, "the daemon closed the connection");
    if (got < 0)
        return errno == EINTR ? PF_OK : fail_lost(error);
    input->size += (size_t)got;
    return PF_OK;
}

// Reads until a line is whole, moving it to the front only when more must be read.
static pf_status read_line(pf_remote *remote, size_t *size, pf_error *error) {
    pf_buffer *input = &remote->input;
    for (size_t searched = 0;;) {
        size_t left = input->size - remote->taken;
        if (left > searched) {
            char *start = input->data + remote->taken;
            const char *end = memchr(start + searched, '\n', left - searched);
            if (end) {
                *size = (size_t)(end - start);
                return PF_OK;
            }
            memmove(input->data, start, left);
        }
        input->size = searched = left;
        remote->taken = 0;
        PF_TRY(read_more(remote, error));
    }
}

pf_status pf_remote_receive(pf_remote *remote, pf_error *error) {
    pf_arena_free(&remote->arena);
    remote->message = NULL;
    size_t size = 0;
    PF_TRY(read_line(remote, &size, error));
    size_t start = remote->taken;
    pf_span line = {remote->input.data + start, size};
    remote->taken += size + 1;
    if (pf_scan(line, MAX_MESSAGE_BYTES, NULL) != PF_OK)
        return PF_FAIL(error, PF_IO, NULL,
                       "the answer is not JSON; is that the port of a Playfield daemon?");
    PF_TRY(pf_parse_checked(line, &remote->arena, &remote->message, error));
    const cJSON *result = pf_get(remote->message, "result");
    const cJSON *carrier = pf_get(result, "arrays") ? result : pf_get(remote->message, "params");
    size_t raw = (size_t)pf_get_int(carrier, "bytes", 0);
    while (remote->input.size - remote->taken < raw)
        PF_TRY(read_more(remote, error));
    remote->line = (pf_span){remote->input.data + start, size};
    remote->raw = (pf_span){remote->input.data + remote->taken, raw};
    remote->taken += raw;
    if (remote->on_notice && pf_get(remote->message, "method"))
        remote->on_notice(remote->context, pf_get_string(remote->message, "method", ""),
                          pf_get(remote->message, "params"));
    return PF_OK;
}

bool pf_remote_ready(pf_remote *remote, int wait_ms) {
    return remote->input.size > remote->taken || wait_for(remote, POLLIN, wait_ms);
}

pf_status pf_remote_request(pf_remote *remote, const char *method, const char *params,
                            pf_error *error) {
    pf_buffer line = {0};
    pf_json json = {.out = &line};
    pf_json_object(&json, NULL);
    pf_json_string(&json, "jsonrpc", "2.0");
    pf_json_int(&json, "id", ++remote->last_id);
    pf_json_string(&json, "method", method);
    if (params)
        pf_json_raw(&json, "params", params, strlen(params));
    pf_json_object_end(&json);
    for (size_t i = 0; i < line.size; i++)
        if (line.data[i] == '\n')
            line.data[i] = '\r'; // white space just the same, and no end to the line
    pf_buffer_putc(&line, '\n');
    pf_status status =
        line.failed ? PF_FAIL_MEMORY(error) : pf_remote_send(remote, line.data, line.size, error);
    pf_buffer_free(&line);
    return status;
}

pf_status pf_remote_status(pf_remote *remote, pf_error *error) {
    const cJSON *failure = pf_get(remote->message, "error");
    if (!failure)
        return PF_OK;
    remote->code = pf_get_int(failure, "code", 0);
    pf_status status = pf_rpc_status_of(remote->code);
    pf_error_set(error, status, pf_get_string(pf_get(failure, "data"), "field", NULL), "%s",
                 pf_get_string(failure, "message", "the daemon gave no reason"));
    return status;
}

pf_status pf_remote_await(pf_remote *remote, int64_t id, const cJSON **result, pf_error *error) {
    // An error without an id is about a line that the daemon could not read.
    do
        PF_TRY(pf_remote_receive(remote, error));
    while (pf_get_int(remote->message, "id", pf_get(remote->message, "error") ? id : id - 1) != id);
    PF_TRY(pf_remote_status(remote, error));
    if (result)
        *result = pf_get(remote->message, "result");
    return PF_OK;
}

static pf_status call_once(pf_remote *remote, const char *method, const char *params,
                           const cJSON **result, pf_error *error) {
    PF_TRY(pf_remote_request(remote, method, params, error));
    return pf_remote_await(remote, remote->last_id, result, error);
}

static pf_status upload(pf_remote *remote, const pf_asset *asset, pf_error *error) {
    pf_json params = {.out = &(pf_buffer){0}};
    pf_json_object(&params, NULL);
    pf_asset_write(asset, &params);
    pf_json_object_end(&params);
    const char *text = pf_buffer_text(params.out);
    pf_status status = params.out->failed ? PF_FAIL_MEMORY(error)
                                          : call_once(remote, "asset.put", text, NULL, error);
    pf_buffer_free(params.out);
    return status;
}

pf_status pf_remote_call(pf_remote *remote, const char *method, const char *params,
                         const cJSON **result, pf_error *error) {
    pf_status status = call_once(remote, method, params, result, error);
    if (status != PF_NOT_FOUND || !params)
        return status;
    pf_asset_set named = {0};
    pf_asset_set_add_named(&named, params);
    for (size_t i = 0; pf_asset_set_at(&named, i) && (i == 0 || status == PF_OK); i++)
        status = upload(remote, pf_asset_set_at(&named, i), error);
    pf_asset_set_free(&named);
    return status == PF_OK ? call_once(remote, method, params, result, error) : status;
}

pf_span pf_remote_result_text(const pf_remote *remote) {
    if (!cJSON_IsObject(remote->message))
        return (pf_span){"null", 4};
    pf_span rest = pf_scan_open(remote->line);
    const cJSON *member;
    cJSON_ArrayForEach (member, remote->message) {
        pf_scan_next(&rest);
        pf_span value = pf_scan_next(&rest);
        if (strcmp(member->string, "result") == 0)
            return value;
    }
    return (pf_span){"null", 4};
}
