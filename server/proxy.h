// Learns a client's real address from a proxy that the daemon has been told to trust.
#pragma once

#include <sys/socket.h>

#include "proto/scan.h"
#include "sim/core/error.h"

enum { PF_MAX_PROXIES = 32 };

typedef struct {
    size_t count;
    struct {
        uint8_t address[16]; // an IPv4 one is mapped into IPv6
        int bits;
    } networks[PF_MAX_PROXIES];
} pf_proxies;

// Adds "ADDRESS" or "ADDRESS/BITS".
pf_status pf_proxies_add(pf_proxies *proxies, const char *text, pf_error *error);

bool pf_proxies_trust(const pf_proxies *proxies, const struct sockaddr *peer);

// Reads a header of the PROXY protocol, version 1 or 2, from a connection's first bytes. `*size`
// becomes its length, or 0 if there is none. `source` has no family if the header names no client.
pf_status pf_proxy_read_header(pf_span input, size_t *size, struct sockaddr_storage *source,
                               pf_error *error);

// Follows a list of X-Forwarded-For back from `*client`, for as long as each hop is trusted.
void pf_proxies_follow(const pf_proxies *proxies, const char *forwarded,
                       struct sockaddr_storage *client);
