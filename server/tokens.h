// The token file: lines of `name:token` or `name:token:admin`. Only digests of tokens are kept.
#pragma once

#include "db/entry.h"
#include "server/session.h"

typedef struct pf_tokens pf_tokens;

typedef struct {
    char name[PF_PLAYER_SIZE];
    bool admin;
    uint8_t digest[PF_TOKEN_DIGEST_SIZE];
} pf_token;

// Reads the file. An error names the line, and never quotes it.
pf_status pf_tokens_read(const char *path, pf_tokens **tokens, pf_error *error);

// Releases the tokens. NULL is harmless.
void pf_tokens_free(pf_tokens *tokens);

// How many there are.
size_t pf_tokens_count(const pf_tokens *tokens);

// The digest by which a token is known.
void pf_token_digest(const char *token, uint8_t digest[PF_TOKEN_DIGEST_SIZE]);

// The token with a digest, or NULL, in a time that does not depend on which or whether.
const pf_token *pf_tokens_find(const pf_tokens *tokens, const uint8_t digest[PF_TOKEN_DIGEST_SIZE]);

// A token with this name, or NULL.
const pf_token *pf_tokens_find_name(const pf_tokens *tokens, const char *name);
