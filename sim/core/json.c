#include "sim/core/json.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { NUMBER_SIZE = 32 };

void pf_json_key(pf_json *json, const char *key) {
    pf_json_string(json, NULL, key);
    pf_buffer_putc(json->out, ':');
    json->comma = false;
}

// Writes a number backwards from `end`, and returns where it starts.
static char *digits_before(char *end, uint64_t value) {
    do
        *--end = (char)('0' + value % 10);
    while (value /= 10);
    return end;
}

void pf_json_put_int(pf_json *json, int64_t value) {
    char *at = pf_buffer_reserve(json->out, NUMBER_SIZE);
    if (!at)
        return;
    uint64_t magnitude = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    size_t size = 1 + (value < 0);
    for (uint64_t power = 10; power <= magnitude; power *= 10) // 2^63 is less than 10^19
        size++;
    json->out->size += size;
    *at = '-';
    digits_before(at + size, magnitude);
}

// Writes the first of the precisions `digits` to `most` that reads back as the same number.
static void put_real(pf_json *json, const char *key, double value, int digits, int most,
                     bool single) {
    if (!isfinite(value)) {
        pf_json_null(json, key);
        return;
    }
    if (fabs(value) < 1e15 && value == (double)(int64_t)value) {
        pf_json_int(json, key, (int64_t)value);
        return;
    }
    char text[NUMBER_SIZE];
    do
        snprintf(text, sizeof text, "%.*g", digits, value);
    while (digits++ < most && (single ? strtof(text, NULL) : strtod(text, NULL)) != value);
    char *comma = strchr(text, ','); // a program that links the library may have set a locale
    if (comma)
        *comma = '.';
    pf_json_raw(json, key, text, strlen(text));
}

// Games give places in 256ths of a pixel or coarser. Eight decimals hold those, without printf.
static bool put_fixed_point(pf_json *json, const char *key, double value) {
    enum { PARTS = 256, DECIMALS_POWER = 100000000 };
    double size = fabs(value), parts = size * PARTS;
    if (!(size < 1e6) || parts != (double)(uint64_t)parts || (uint64_t)parts % PARTS == 0)
        return false;
    char text[NUMBER_SIZE];
    char *end = text + sizeof text;
    uint64_t decimals = (uint64_t)parts % PARTS * (DECIMALS_POWER / PARTS);
    char *point = digits_before(end, DECIMALS_POWER + decimals); // "1" and the decimals
    *point = '.';
    char *start = digits_before(point, (uint64_t)size);
    if (value < 0)
        *--start = '-';
    while (end[-1] == '0')
        end--;
    pf_json_raw(json, key, start, (size_t)(end - start));
    return true;
}

void pf_json_double(pf_json *json, const char *key, double value) {
    if (!put_fixed_point(json, key, value))
        put_real(json, key, value, 15, 17, false);
}

// Most floats of a vector are small and read back from a few decimals, which needs no printf.
static bool put_decimals(pf_json *json, const char *key, float value) {
    enum { MOST_DECIMALS = 12 };
    double size = fabs((double)value);
    double power = 10;
    for (int decimals = 1; size < 1 && size > 0 && decimals <= MOST_DECIMALS; decimals++) {
        uint64_t digits = (uint64_t)llrint(size * power);
        if ((float)((double)digits / power) == (float)size) {
            char text[NUMBER_SIZE];
            char *end = text + sizeof text;
            char *start = digits_before(end, digits + (uint64_t)power); // "1" and the decimals
            *start = '.';
            *--start = '0';
            if (value < 0)
                *--start = '-';
            pf_json_raw(json, key, start, (size_t)(end - start));
            return true;
        }
        power *= 10;
    }
    return false;
}

void pf_json_float(pf_json *json, const char *key, float value) {
    if (!put_decimals(json, key, value))
        put_real(json, key, value, 7, 9, true);
}

void pf_json_text(pf_json *json, const char *key, const char *text, size_t size) {
    pf_json_raw(json, key, "\"", 1);
    size_t plain = 0; // where the run that needs no escaping starts
    for (size_t i = 0; i < size; i++) {
        uint8_t byte = (uint8_t)text[i];
        if (byte >= 0x20 && byte != '"' && byte != '\\' && byte != 0x7F)
            continue;
        pf_buffer_add(json->out, text + plain, i - plain);
        plain = i + 1;
        if (byte == '"' || byte == '\\' || byte == '\n')
            pf_buffer_add(json->out, (char[]){'\\', byte == '\n' ? 'n' : (char)byte}, 2);
        else
            pf_buffer_printf(json->out, "\\u%04x", byte);
    }
    if (size > plain)
        pf_buffer_add(json->out, text + plain, size - plain);
    pf_buffer_putc(json->out, '"');
}

// Most strings are short words, which need no escapes and so no look ahead.
static bool put_word(pf_json *json, const char *key, const char *text) {
    enum { MOST_BYTES = 24 };
    pf_buffer *out = json->out;
    char *at = pf_buffer_reserve(out, 2 * MOST_BYTES + sizeof ",\"\":\"\"");
    if (!at)
        return false;
    *at = ',';
    at += json->comma;
    if (key) {
        *at++ = '"';
        for (int left = MOST_BYTES; *key && left; left--)
            *at++ = *key++;
        if (*key)
            return false;
        *at++ = '"';
        *at++ = ':';
    }
    *at++ = '"';
    for (int left = MOST_BYTES; left && *text > '"' && *text <= '~' && *text != '\\'; left--)
        *at++ = *text++;
    if (*text)
        return false;
    *at++ = '"';
    out->size = (size_t)(at - out->data);
    return json->comma = true;
}

void pf_json_string(pf_json *json, const char *key, const char *text) {
    if (!text)
        pf_json_null(json, key);
    else if (!put_word(json, key, text))
        pf_json_text(json, key, text, strlen(text));
}

void pf_json_seed(pf_json *json, const char *key, uint64_t seed) {
    char text[NUMBER_SIZE];
    char *end = text + sizeof text;
    char *start = digits_before(end, seed);
    pf_json_text(json, key, start, (size_t)(end - start));
}

void pf_json_hash(pf_json *json, const char *key, uint64_t hash) {
    char text[NUMBER_SIZE];
    pf_json_raw(json, key, text, (size_t)snprintf(text, sizeof text, "\"%016" PRIx64 "\"", hash));
}
