// What the players and the pests share: connections that hold a token and some instances.
#pragma once

#include "tests/server/launch.h"

enum { HANDLE_SIZE = 48, REQUEST_SIZE = 192 };

// The limits for each client stay at their defaults, so the connections share out many tokens.
enum { PLAYER_TOKENS = 8, PEST_TOKENS = 8 };

typedef struct {
    char text[HANDLE_SIZE];
} handle;

// Writes the token file, and gives its path.
const char *peer_write_tokens(test_daemon *daemon);

// Connects with one of the tokens, and creates `count` recorded instances, of each game in turn
// from the `first_game`th. They outlive the connection by a second.
pf_remote peer_open(const test_daemon *daemon, size_t token, size_t first_game, handle *handles,
                    size_t count);

// Closes a connection with a reset, as a client does whose process has died.
void peer_vanish(pf_remote *remote);

// Writes the line of a request for an instance, and gives its length. `more` is further parameters,
// each after a comma.
size_t peer_request(char line[REQUEST_SIZE], const char *method, const handle *env,
                    const char *more);
