// Standard, padded base64, for bulk data. libsodium's hides its timing, and is too slow for frames.
#pragma once

#include "sim/core/error.h"
#include "sim/core/json.h"

// The characters that `size` bytes become.
static inline size_t pf_base64_size(size_t size) {
    return (size + 2) / 3 * 4;
}

// Writes pf_base64_size(size) characters, with no terminator.
void pf_base64_encode(const void *bytes, size_t size, char *text);

// Writes bytes as a JSON string.
void pf_base64_write(pf_json *json, const char *key, const void *bytes, size_t size);

// Appends the bytes that `text` stands for. Errors call it `name`.
pf_status pf_base64_read(const char *text, const char *name, pf_buffer *out, pf_error *error);
