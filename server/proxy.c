#include "server/proxy.h"

#include <arpa/inet.h>
#include <stdio.h>

#include "sim/core/text.h"

enum { MAX_LINE_BYTES = 107, BINARY_HEAD_BYTES = 16, IPV4_AT = 12 };

static const char binary_signature[12] = "\r\n\r\n\0\r\nQUIT\n";

static struct sockaddr_storage address_of(const void *bytes, bool is_ipv4) {
    struct sockaddr_in6 address = {.sin6_family = AF_INET6};
    uint8_t *all = address.sin6_addr.s6_addr;
    all[IPV4_AT - 2] = all[IPV4_AT - 1] = 0xFF;
    memcpy(all + (is_ipv4 ? IPV4_AT : 0), bytes, is_ipv4 ? 4 : 16);
    struct sockaddr_storage stored = {0};
    memcpy(&stored, &address, sizeof address);
    return stored;
}

static bool read_address(const char *text, size_t size, struct sockaddr_storage *address) {
    char copy[INET6_ADDRSTRLEN];
    uint8_t bytes[16];
    snprintf(copy, sizeof copy, "%.*s", (int)size, text);
    bool is_ipv4 = !strchr(copy, ':');
    if (size >= sizeof copy || inet_pton(is_ipv4 ? AF_INET : AF_INET6, copy, bytes) != 1)
        return false;
    *address = address_of(bytes, is_ipv4);
    return true;
}

static void copy_bytes(const struct sockaddr *address, uint8_t bytes[16]) {
    struct sockaddr_storage mapped;
    if (address->sa_family == AF_INET) {
        mapped = address_of(&((const struct sockaddr_in *)address)->sin_addr, true);
        address = (const struct sockaddr *)&mapped;
    }
    memcpy(bytes, (const char *)address + offsetof(struct sockaddr_in6, sin6_addr), 16);
}

pf_status pf_proxies_add(pf_proxies *proxies, const char *text, pf_error *error) {
    size_t size = strcspn(text, "/");
    uint64_t most = memchr(text, ':', size) ? 128 : 32, bits = most;
    struct sockaddr_storage address;
    if (!read_address(text, size, &address) ||
        (text[size] && !pf_text_to_u64(text + size + 1, &bits)) || bits > most)
        return PF_FAIL(
            error, PF_INVALID, "proxy",
            "a proxy is an address or a network, as in 127.0.0.1 or 10.0.0.0/8, not '%.64s'", text);
    if (proxies->count == PF_MAX_PROXIES)
        return PF_FAIL(error, PF_INVALID, "proxy", "there may be %d proxies", PF_MAX_PROXIES);
    copy_bytes((struct sockaddr *)&address, proxies->networks[proxies->count].address);
    proxies->networks[proxies->count++].bits = (int)(bits + 128 - most);
    return PF_OK;
}

bool pf_proxies_trust(const pf_proxies *proxies, const struct sockaddr *peer) {
    uint8_t bytes[16];
    copy_bytes(peer, bytes);
    for (size_t i = 0; i < proxies->count; i++) {
        const uint8_t *network = proxies->networks[i].address;
        int whole = proxies->networks[i].bits / 8, rest = proxies->networks[i].bits % 8;
        if (memcmp(bytes, network, (size_t)whole) == 0 &&
            (!rest || (bytes[whole] ^ network[whole]) >> (8 - rest) == 0))
            return true;
    }
    return false;
}

// "PROXY TCP4 SOURCE DESTINATION PORT PORT", or "PROXY UNKNOWN".
static bool read_line(pf_span input, size_t *size, struct sockaddr_storage *source) {
    static const char known[] = "PROXY TCP4 ";
    const char *end = memchr(input.data, '\n', (size_t)pf_min((int64_t)input.size, MAX_LINE_BYTES));
    *size = end ? (size_t)(end + 1 - input.data) : 0;
    if (*size < sizeof known)
        return false;
    const char *start = input.data + strlen(known),
               *space = memchr(start, ' ', (size_t)(end - start));
    return strncmp(input.data, "PROXY UNKNOWN", strlen("PROXY UNKNOWN")) == 0 ||
           (space && read_address(start, (size_t)(space - start), source));
}

// The signature, a version and a command, a family, the length of the rest, and then the source.
static bool read_binary(pf_span input, size_t *size, struct sockaddr_storage *source) {
    enum { LOCAL = 0x20, PROXY = 0x21, TCP4 = 0x11, TCP6 = 0x21 };
    const uint8_t *head = (const uint8_t *)input.data + sizeof binary_signature;
    if (input.size < BINARY_HEAD_BYTES || (head[0] != LOCAL && head[0] != PROXY))
        return false;
    *size = BINARY_HEAD_BYTES + (size_t)(head[2] << 8 | head[3]);
    bool names_client = head[0] == PROXY && (head[1] == TCP4 || head[1] == TCP6);
    if (*size > input.size ||
        (names_client && *size < BINARY_HEAD_BYTES + (head[1] == TCP4 ? 12U : 36U)))
        return false;
    if (names_client)
        *source = address_of(input.data + BINARY_HEAD_BYTES, head[1] == TCP4);
    return true;
}

static bool begins_with(pf_span input, const char *start, size_t size) {
    return input.size >= size && memcmp(input.data, start, size) == 0;
}

pf_status pf_proxy_read_header(pf_span input, size_t *size, struct sockaddr_storage *source,
                               pf_error *error) {
    *size = 0;
    source->ss_family = AF_UNSPEC;
    if ((begins_with(input, "PROXY ", strlen("PROXY ")) && !read_line(input, size, source)) ||
        (begins_with(input, binary_signature, sizeof binary_signature) &&
         !read_binary(input, size, source)))
        return PF_FAIL(error, PF_INVALID, NULL,
                       "the PROXY header is malformed, or did not come in one piece");
    return PF_OK;
}

void pf_proxies_follow(const pf_proxies *proxies, const char *forwarded,
                       struct sockaddr_storage *client) {
    for (const char *end = forwarded + strlen(forwarded);
         pf_proxies_trust(proxies, (struct sockaddr *)client);) {
        while (end > forwarded && strchr(", \t", end[-1]))
            end--;
        const char *start = end;
        while (start > forwarded && !strchr(", \t", start[-1]))
            start--;
        if (!read_address(start, (size_t)(end - start), client))
            return;
        end = start;
    }
}
