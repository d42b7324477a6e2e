// Reads files that people edit, however their editors saved them.
#include "sim/core/text_file.h"

#include <errno.h>
#include <stdio.h>

#include "sim/core/text.h"

enum { BYTE_ORDER_MARK = 0xfeff, READ_BYTES = 64 * 1024 };

// Decodes one character and returns its bytes, or 0 if they are not of this encoding.
typedef size_t decoder(const char *bytes, size_t size, uint32_t *character);

static size_t decode_utf16(const uint8_t *bytes, size_t size, int high, uint32_t *character) {
    if (size < 2)
        return 0;
    uint32_t first = (uint32_t)bytes[high] << 8 | bytes[1 - high];
    *character = first;
    if (first < 0xd800 || first > 0xdfff)
        return 2;
    if (first > 0xdbff || size < 4)
        return 0;
    uint32_t second = (uint32_t)bytes[2 + high] << 8 | bytes[3 - high];
    *character = 0x10000 + ((first & 0x3ff) << 10 | (second & 0x3ff));
    return second >= 0xdc00 && second <= 0xdfff ? 4 : 0;
}

static size_t decode_utf16_le(const char *bytes, size_t size, uint32_t *character) {
    return decode_utf16((const uint8_t *)bytes, size, 1, character);
}

static size_t decode_utf16_be(const char *bytes, size_t size, uint32_t *character) {
    return decode_utf16((const uint8_t *)bytes, size, 0, character);
}

// Without a mark, UTF-16 shows by the zero half of its first character, which is ASCII.
static decoder *choose_decoder(const uint8_t *bytes, size_t size) {
    if (size < 2)
        return pf_utf8_decode;
    if ((bytes[0] == 0xff && bytes[1] == 0xfe) || (bytes[0] && !bytes[1]))
        return decode_utf16_le;
    if ((bytes[0] == 0xfe && bytes[1] == 0xff) || (!bytes[0] && bytes[1]))
        return decode_utf16_be;
    return pf_utf8_decode;
}

static void add_utf8(pf_buffer *text, uint32_t character) {
    static const uint8_t leads[] = {0x00, 0xc0, 0xe0, 0xf0};
    int tails = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    pf_buffer_putc(text, (char)(leads[tails] | character >> 6 * tails));
    while (tails--)
        pf_buffer_putc(text, (char)(0x80 | (character >> 6 * tails & 0x3f)));
}

pf_status pf_text_decode(const void *bytes, size_t size, pf_buffer *text, pf_error *error) {
    decoder *decode = choose_decoder(bytes, size);
    size_t line = 1;
    bool at_line_start = true; // files that were joined have a mark where each began
    uint32_t character = 0;
    for (size_t at = 0; at < size;) {
        bool after_return = character == '\r';
        size_t width = decode((const char *)bytes + at, size - at, &character);
        if (!width)
            return PF_FAIL(error, PF_INVALID, NULL, "line %zu is not %s; save the file as UTF-8",
                           line, decode == pf_utf8_decode ? "UTF-8" : "whole UTF-16");
        if (!character)
            return PF_FAIL(error, PF_INVALID, NULL,
                           "line %zu holds a NUL, so this is not text in UTF-8 or UTF-16", line);
        at += width;
        if ((character == BYTE_ORDER_MARK && at_line_start) || (character == '\n' && after_return))
            continue;
        at_line_start = character == '\r' || character == '\n';
        line += at_line_start;
        add_utf8(text, at_line_start ? '\n' : character);
    }
    return text->failed ? PF_FAIL_MEMORY(error) : PF_OK;
}

static pf_status fail_with_errno(pf_error *error) {
    int cause = errno;
    pf_status status = cause == EISDIR ? PF_INVALID : PF_IO;
    if (cause == ENOENT || cause == ENOTDIR)
        status = PF_NOT_FOUND;
    return PF_FAIL(error, status, NULL, "%s", strerror(cause));
}

static pf_status read_stream(FILE *file, size_t max_bytes, pf_buffer *bytes, pf_error *error) {
    size_t start = bytes->size;
    while (!feof(file)) {
        char *room = pf_buffer_reserve(bytes, READ_BYTES);
        if (!room)
            return PF_FAIL_MEMORY(error);
        bytes->size += fread(room, 1, READ_BYTES, file);
        if (ferror(file))
            return fail_with_errno(error);
        if (bytes->size - start > max_bytes)
            return PF_FAIL(error, PF_INVALID, NULL, "the file is over the limit of %zu bytes",
                           max_bytes);
    }
    return PF_OK;
}

pf_status pf_file_blame(const char *path, pf_error *error) {
    pf_status status = error->status;
    return PF_FAIL(error, status, error->field, "%s: %s",
                   strcmp(path, "-") == 0 ? "standard input" : path, error->message);
}

pf_status pf_file_read(const char *path, size_t max_bytes, pf_buffer *bytes, pf_error *error) {
    bool is_input = strcmp(path, "-") == 0;
    FILE *file = is_input ? stdin : fopen(path, "rbe");
    pf_status status = file ? read_stream(file, max_bytes, bytes, error) : fail_with_errno(error);
    if (file && !is_input)
        fclose(file);
    return status == PF_OK ? PF_OK : pf_file_blame(path, error);
}

pf_status pf_text_file_read(const char *path, size_t max_bytes, pf_buffer *text, pf_error *error) {
    pf_buffer bytes = {0};
    pf_status status = pf_file_read(path, max_bytes, &bytes, error);
    if (status == PF_OK && pf_text_decode(bytes.data, bytes.size, text, error) != PF_OK)
        status = pf_file_blame(path, error);
    pf_buffer_free(&bytes);
    return status;
}
