// Reads the token file, and finds tokens in it.
#include "server/tokens.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>

#include "sim/core/text.h"
#include "sim/core/text_file.h"

enum { MAX_FILE_BYTES = 1024 * 1024, MAX_TOKENS = 4096 };

struct pf_tokens {
    size_t count;
    pf_token items[];
};

// The spaces beyond ASCII, visible or not, that come with pasted text.
static bool is_odd_space(uint32_t character) {
    return character == 0xA0 || (character >= 0x2000 && character <= 0x200B) ||
           character == 0x202F || character == 0x205F || character == 0x2060 ||
           character == 0x3000 || character == 0xFEFF;
}

// The bytes of the space, of any kind, that a text of valid UTF-8 begins with; or 0.
static size_t space_at(const char *text) {
    uint32_t character = 0;
    size_t size = *text ? pf_utf8_decode(text, strnlen(text, 4), &character) : 0;
    return character == ' ' || character == '\t' || is_odd_space(character) ? size : 0;
}

static bool has_space(const char *text) {
    while (*text && !space_at(text))
        text++;
    return *text;
}

// Takes the next field off a line, without the spaces around it; NULL if there is none.
static const char *take_field(char **rest) {
    char *field = strsep(rest, ":");
    if (!field)
        return NULL;
    while (space_at(field))
        field += space_at(field);
    char *end = field;
    for (char *at = field; *at;) {
        size_t space = space_at(at);
        at += space ? space : 1;
        end = space ? end : at;
    }
    *end = '\0';
    return field;
}

// Gives what is wrong with a line, or NULL.
static const char *add_line(pf_tokens *tokens, char *line) {
    const char *name = take_field(&line), *secret = take_field(&line), *right = take_field(&line);
    if (!name || name[0] == '#' || (!name[0] && !secret))
        return NULL;
    if (!secret || !secret[0] || line)
        return "expected name:token or name:token:admin";
    if (right && strcmp(right, "admin") != 0)
        return "only 'admin' may follow the token, which cannot hold a colon";
    if (has_space(secret))
        return "a token cannot hold a space, and a comment needs a line of its own";
    pf_token token = {.admin = right != NULL};
    if (pf_player_spell(name, token.name, NULL) != PF_OK)
        return "a name is 1 to 32 characters, without control characters";
    if (tokens->count == MAX_TOKENS)
        return "there are more than 4096 tokens";
    pf_token_digest(secret, token.digest);
    const pf_token *namesake = pf_tokens_find_name(tokens, token.name);
    if (namesake && namesake->admin != token.admin)
        return "this name is an admin on one line and not on another";
    if (pf_tokens_find(tokens, token.digest))
        return "an earlier line has the same token";
    tokens->items[tokens->count++] = token;
    return NULL;
}

static pf_status read_lines(char *text, const char *path, pf_tokens **tokens, pf_error *error) {
    size_t lines = 1;
    for (const char *at = text; at && (at = strchr(at, '\n')); at++)
        lines++;
    pf_tokens *read = calloc(1, sizeof *read + pf_min(lines, MAX_TOKENS) * sizeof(pf_token));
    if (!read)
        return PF_FAIL_MEMORY(error);
    for (size_t number = 1; text; number++) {
        const char *fault = add_line(read, strsep(&text, "\n"));
        if (fault) {
            free(read);
            return PF_FAIL(error, PF_INVALID, NULL, "%s: line %zu: %s", path, number, fault);
        }
    }
    *tokens = read;
    return PF_OK;
}

pf_status pf_tokens_read(const char *path, pf_tokens **tokens, pf_error *error) {
    pf_buffer text = {0};
    pf_status status = pf_text_file_read(path, MAX_FILE_BYTES, &text, error);
    if (status == PF_OK) {
        pf_buffer_text(&text);
        status = read_lines(text.data, path, tokens, error);
    }
    if (text.data)
        sodium_memzero(text.data, text.size);
    pf_buffer_free(&text);
    return status;
}

void pf_tokens_free(pf_tokens *tokens) {
    free(tokens);
}

size_t pf_tokens_count(const pf_tokens *tokens) {
    return tokens->count;
}

void pf_token_digest(const char *token, uint8_t digest[PF_TOKEN_DIGEST_SIZE]) {
    crypto_generichash(digest, PF_TOKEN_DIGEST_SIZE, (const uint8_t *)token, strlen(token), NULL,
                       0);
}

const pf_token *pf_tokens_find(const pf_tokens *tokens,
                               const uint8_t digest[PF_TOKEN_DIGEST_SIZE]) {
    size_t found = 0; // counted from 1
    for (size_t i = 0; tokens && i < tokens->count; i++)
        found |= (i + 1) & ~(size_t)crypto_verify_32(tokens->items[i].digest, digest);
    return found ? &tokens->items[found - 1] : NULL;
}

const pf_token *pf_tokens_find_name(const pf_tokens *tokens, const char *name) {
    for (size_t i = 0; tokens && i < tokens->count; i++)
        if (strcmp(tokens->items[i].name, name) == 0)
            return &tokens->items[i];
    return NULL;
}
