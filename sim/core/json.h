// Writes compact JSON straight into a buffer: `pf_json json = {.out = &buffer};`.
// Every value takes the `key` that it has in its object, or NULL in an array or at the top. Keys
// are the program's own names and are not escaped; see pf_json_key for others.
#pragma once

#include "sim/core/buffer.h"

typedef struct {
    pf_buffer *out;
    bool comma; // a value stands before the next one
} pf_json;

// Open and close objects and arrays.
void pf_json_object(pf_json *json, const char *key);
void pf_json_object_end(pf_json *json);
void pf_json_array(pf_json *json, const char *key);
void pf_json_array_end(pf_json *json);

// Writes a key that needs escaping. Its value follows, with a NULL key.
void pf_json_key(pf_json *json, const char *key);

// Plain values.
void pf_json_null(pf_json *json, const char *key);
void pf_json_bool(pf_json *json, const char *key, bool value);
void pf_json_int(pf_json *json, const char *key, int64_t value);

// Numbers that read back exactly; null if not finite.
void pf_json_double(pf_json *json, const char *key, double value);
void pf_json_float(pf_json *json, const char *key, float value);

// UTF-8 text, escaped; null for NULL.
void pf_json_string(pf_json *json, const char *key, const char *text);
void pf_json_text(pf_json *json, const char *key, const char *text, size_t size);

// 64-bit values are strings: a seed in decimal, a hash as 16 hexadecimal digits.
void pf_json_seed(pf_json *json, const char *key, uint64_t seed);
void pf_json_hash(pf_json *json, const char *key, uint64_t hash);

// A value that is JSON already.
void pf_json_raw(pf_json *json, const char *key, const char *text, size_t size);
