// Reading what people type: UTF-8, whole numbers, and names that may be misspelt.
#pragma once

#include "sim/core/buffer.h"
#include "sim/core/error.h"

// Decodes the character at the start of `text` and returns its bytes, or 0 if it is not UTF-8.
PF_API size_t pf_utf8_decode(const char *text, size_t size, uint32_t *character);

// Whether a character steers a terminal or a line's direction instead of showing.
PF_API bool pf_utf8_is_control(uint32_t character);

// Reads a whole number written as 1000000, 1_000_000, 1e6 or 2.5e3, exactly.
PF_API bool pf_text_to_u64(const char *text, uint64_t *value);

// The same, with an optional sign.
PF_API bool pf_text_to_i64(const char *text, int64_t *value);

// Finds the known name nearest to an unknown one. Start with `{.given = name}`.
typedef struct {
    const char *given;
    char nearest[PF_NAME_SIZE];
    size_t distance;
    char known[240]; // the names offered, as far as they fit
    bool more;
} pf_guess;

// Offers one known name.
PF_API void pf_guess_offer(pf_guess *guess, const char *name);

// Sets the error "unknown KIND 'x'; did you mean 'y'? (known: ...)". It makes no far-fetched guess.
PF_API void pf_guess_explain(const pf_guess *guess, const char *kind, const char *field,
                             pf_error *error);

// pf_guess_explain, giving PF_INVALID.
static inline pf_status pf_guess_fail(const pf_guess *guess, const char *kind, const char *field,
                                      pf_error *error) {
    pf_guess_explain(guess, kind, field, error);
    return PF_INVALID;
}
