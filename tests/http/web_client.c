#include "tests/http/web_client.h"

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "proto/parse.h"

enum { MASKED = 0x80, SIZE_IN_2 = 126, SIZE_IN_8 = 127, PATIENCE_S = 60 };

static bool read_exactly(web_client *web, void *bytes, size_t size) {
    web->received_bytes += size;
    return size == 0 || recv(web->socket, bytes, size, MSG_WAITALL) == (ssize_t)size;
}

int web_open(web_client *web, int port, const char *host, const char *headers) {
    *web = (web_client){socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)};
    struct sockaddr_in address = {AF_INET, htons((uint16_t)port), {htonl(INADDR_LOOPBACK)}};
    setsockopt(web->socket, SOL_SOCKET, SO_RCVTIMEO, &(struct timeval){PATIENCE_S},
               sizeof(struct timeval));
    setsockopt(web->socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    if (connect(web->socket, (struct sockaddr *)&address, sizeof address) != 0)
        return 0;
    dprintf(web->socket,
            "GET /rpc HTTP/1.1\r\nHost: %s:%d\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
            "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: UGxheWZpZWxkJ3MgdGVzdA==\r\n%s\r\n",
            host ? host : "127.0.0.1", port, headers);
    for (char next = 0; !strstr(pf_buffer_text(&web->payload), "\r\n\r\n");) {
        if (!read_exactly(web, &next, 1))
            return 0;
        pf_buffer_putc(&web->payload, next);
    }
    return (int)strtol(web->payload.data + strlen("HTTP/1.1"), NULL, 10);
}

void web_close(web_client *web) {
    close(web->socket);
    pf_buffer_free(&web->payload);
    pf_arena_free(&web->arena);
}

void web_frame(pf_buffer *out, int first_byte, const void *payload, size_t size) {
    static const char mask[] = "mask";
    int size_bytes = size < SIZE_IN_2 ? 0 : size <= UINT16_MAX ? 2 : 8;
    pf_buffer_putc(out, (char)first_byte);
    pf_buffer_putc(out, (char)(MASKED | (size_bytes == 8 ? SIZE_IN_8
                                         : size_bytes    ? SIZE_IN_2
                                                         : size)));
    while (size_bytes--)
        pf_buffer_putc(out, (char)(size >> 8 * size_bytes));
    pf_buffer_puts(out, mask);
    for (size_t i = 0; i < size; i++)
        pf_buffer_putc(out, (char)(((const char *)payload)[i] ^ mask[i % 4]));
}

void web_send(web_client *web, pf_buffer *bytes) {
    send(web->socket, bytes->data, bytes->size, MSG_NOSIGNAL);
    pf_buffer_free(bytes);
}

void web_request(web_client *web, const char *method, const char *params, ...) {
    char members[512];
    va_list arguments;
    va_start(arguments, params);
    vsnprintf(members, sizeof members, params, arguments);
    va_end(arguments);
    for (char *quote = members; (quote = strchr(quote, '\''));)
        *quote = '"';
    pf_buffer text = {0}, frame = {0};
    pf_buffer_printf(&text, "{\"jsonrpc\":\"2.0\",\"id\":%d,\"method\":\"%s\",\"params\":%s}",
                     (int)++web->last_id, method, members);
    web_frame(&frame, WEB_FINAL | WEB_TEXT, text.data, text.size);
    web_send(web, &frame);
    pf_buffer_free(&text);
}

int web_receive(web_client *web) {
    uint8_t head[2], long_size[8];
    if (!read_exactly(web, head, sizeof head))
        return -1;
    size_t size_bytes = head[1] == SIZE_IN_8 ? 8 : head[1] == SIZE_IN_2 ? 2 : 0;
    size_t size = size_bytes ? 0 : head[1];
    if (!read_exactly(web, long_size, size_bytes))
        return -1;
    for (size_t i = 0; i < size_bytes; i++)
        size = size << 8 | long_size[i];
    web->payload.size = 0;
    char *room = pf_buffer_reserve(&web->payload, size);
    if (!room || !read_exactly(web, room, size))
        return -1;
    web->payload.size = size;
    int opcode = head[0] & ~WEB_FINAL;
    if (opcode == WEB_TEXT) {
        pf_arena_free(&web->arena);
        web->message = NULL;
        pf_parse(room, size, &web->arena, &web->message, NULL);
    }
    return opcode;
}

const cJSON *web_reply(web_client *web) {
    for (int opcode; (opcode = web_receive(web)) >= 0;)
        if (opcode == WEB_TEXT && pf_get_int(web->message, "id", 0) == web->last_id)
            return web->message;
    return NULL;
}
