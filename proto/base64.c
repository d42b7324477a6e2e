// Base64 by table: twelve bits at a time out, six at a time in.
#include "proto/base64.h"

enum { NOT_A_DIGIT = 0xFF };

static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
static char digit_pairs[4096][2];
static uint8_t digit_values[256];

__attribute__((constructor)) static void fill_tables(void) {
    for (size_t i = 0; i < PF_COUNT(digit_pairs); i++) {
        digit_pairs[i][0] = digits[i >> 6];
        digit_pairs[i][1] = digits[i & 63];
    }
    memset(digit_values, NOT_A_DIGIT, sizeof digit_values);
    for (uint8_t i = 0; i < 64; i++)
        digit_values[(uint8_t)digits[i]] = i;
}

static void encode_group(const uint8_t *in, char *text) {
    uint32_t group = (uint32_t)in[0] << 16 | (uint32_t)in[1] << 8 | in[2];
    memcpy(text, digit_pairs[group >> 12], 2);
    memcpy(text + 2, digit_pairs[group & 4095], 2);
}

void pf_base64_encode(const void *bytes, size_t size, char *text) {
    const uint8_t *in = bytes;
    for (; size >= 3; size -= 3, in += 3, text += 4)
        encode_group(in, text);
    if (size) {
        encode_group((uint8_t[3]){in[0], size > 1 ? in[1] : 0}, text);
        memset(text + size + 1, '=', 3 - size);
    }
}

void pf_base64_write(pf_json *json, const char *key, const void *bytes, size_t size) {
    size_t length = pf_base64_size(size);
    pf_json_raw(json, key, "\"", 1);
    char *text = pf_buffer_reserve(json->out, length + 1);
    if (!text)
        return;
    pf_base64_encode(bytes, size, text);
    text[length] = '"';
    json->out->size += length + 1;
}

// Gives three bytes for four digits, and false if one is no digit.
static bool decode_group(const char *text, char *out) {
    uint32_t a = digit_values[(uint8_t)text[0]], b = digit_values[(uint8_t)text[1]];
    uint32_t c = digit_values[(uint8_t)text[2]], d = digit_values[(uint8_t)text[3]];
    uint32_t group = a << 18 | b << 12 | c << 6 | d;
    out[0] = (char)(group >> 16);
    out[1] = (char)(group >> 8);
    out[2] = (char)group;
    return (a | b | c | d) != NOT_A_DIGIT;
}

pf_status pf_base64_read(const char *text, const char *name, pf_buffer *out, pf_error *error) {
    size_t length = strlen(text), groups = length / 4, padding = 0;
    if (length % 4)
        return PF_FAIL(error, PF_INVALID, name,
                       "'%s' is not base64: its length, %zu, is not a multiple of 4", name, length);
    if (length == 0)
        return PF_OK;
    char *bytes = pf_buffer_reserve(out, groups * 3);
    if (!bytes)
        return PF_FAIL_MEMORY(error);
    char last[4];
    memcpy(last, text + length - 4, sizeof last);
    while (padding < 2 && last[3 - padding] == '=')
        last[3 - padding++] = digits[0];
    for (size_t i = 0; i < groups; i++)
        if (!decode_group(i + 1 < groups ? text + 4 * i : last, bytes + 3 * i))
            return PF_FAIL(error, PF_INVALID, name,
                           "'%s' is not base64: it has a stray character near position %zu", name,
                           4 * i + 1);
    out->size += groups * 3 - padding;
    return PF_OK;
}
