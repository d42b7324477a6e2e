// Writes compact JSON straight into a buffer: `pf_json json = {.out = &buffer};`.
// Every value takes the `key` that it has in its object, or NULL in an array or at the top. Keys
// are the program's own names and are not escaped; see pf_json_key for others.
#pragma once

#include "sim/core/buffer.h"

typedef struct {
    pf_buffer *out;
    bool comma; // a value stands before the next one
} pf_json;

// A value that is JSON already. This and its callers are inline so that a literal key is copied
// with a few moves.
__attribute__((always_inline)) static inline void pf_json_raw(pf_json *json, const char *key,
                                                              const char *text, size_t size) {
    size_t key_size = key ? strlen(key) : 0;
    char *at = pf_buffer_reserve(json->out, key_size + size + sizeof ",\"\":");
    if (!at)
        return;
    *at = ',';
    at += json->comma;
    if (key) {
        *at = '"';
        memcpy(at + 1, key, key_size + 1);
        at += key_size + 1;
        *at++ = '"';
        *at++ = ':';
    }
    memcpy(at, text, size);
    json->out->size = (size_t)(at + size - json->out->data);
    json->comma = true;
}

// Opens an object.
static inline void pf_json_object(pf_json *json, const char *key) {
    pf_json_raw(json, key, "{", 1);
    json->comma = false;
}

// Closes an object.
static inline void pf_json_object_end(pf_json *json) {
    pf_buffer_putc(json->out, '}');
    json->comma = true;
}

// Opens an array.
static inline void pf_json_array(pf_json *json, const char *key) {
    pf_json_raw(json, key, "[", 1);
    json->comma = false;
}

// Closes an array.
static inline void pf_json_array_end(pf_json *json) {
    pf_buffer_putc(json->out, ']');
    json->comma = true;
}

// Writes a key that needs escaping. Its value follows, with a NULL key.
PF_API void pf_json_key(pf_json *json, const char *key);

// Writes null.
static inline void pf_json_null(pf_json *json, const char *key) {
    pf_json_raw(json, key, "null", 4);
}

// Writes true or false.
static inline void pf_json_bool(pf_json *json, const char *key, bool value) {
    pf_json_raw(json, key, value ? "true" : "false", value ? 4 : 5);
}

// The digits of pf_json_int.
PF_API void pf_json_put_int(pf_json *json, int64_t value);

// Writes a whole number.
static inline void pf_json_int(pf_json *json, const char *key, int64_t value) {
    if (value >= 0 && value <= 9) {
        char digit = (char)('0' + value);
        pf_json_raw(json, key, &digit, 1);
        return;
    }
    pf_json_raw(json, key, "", 0);
    pf_json_put_int(json, value);
}

// Numbers that read back exactly; null if not finite.
PF_API void pf_json_double(pf_json *json, const char *key, double value);
PF_API void pf_json_float(pf_json *json, const char *key, float value);

// UTF-8 text, escaped; null for NULL.
PF_API void pf_json_string(pf_json *json, const char *key, const char *text);
PF_API void pf_json_text(pf_json *json, const char *key, const char *text, size_t size);

// 64-bit values are strings: a seed in decimal, a hash as 16 hexadecimal digits.
PF_API void pf_json_seed(pf_json *json, const char *key, uint64_t seed);
PF_API void pf_json_hash(pf_json *json, const char *key, uint64_t hash);
