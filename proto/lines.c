// Line framing.
#include "proto/lines.h"

bool pf_lines_feed(pf_lines *lines, const char *bytes, size_t size) {
    if (lines->unread.size == 0) {
        pf_lines_free(lines);
        lines->unread = (pf_span){bytes, size};
        return true;
    }
    if (lines->unread.data != lines->kept.data)
        memmove(lines->kept.data, lines->unread.data, lines->unread.size);
    lines->kept.size = lines->unread.size;
    pf_buffer_add(&lines->kept, bytes, size);
    lines->unread = (pf_span){lines->kept.data, lines->kept.size};
    return !lines->kept.failed;
}

static void consume(pf_lines *lines, size_t size) {
    lines->unread.data += size;
    lines->unread.size -= size;
    lines->searched = 0;
}

void pf_lines_skip(pf_lines *lines) {
    consume(lines, lines->unread.size);
    lines->skipping = true;
}

// A carriage return before the newline does not count.
static bool is_too_long(const pf_lines *lines, pf_span line) {
    return line.size > lines->max_size &&
           line.size - (line.data[line.size - 1] == '\r') > lines->max_size;
}

pf_line_kind pf_lines_next(pf_lines *lines, pf_span *line) {
    while (lines->unread.size > lines->searched) {
        *line = lines->unread;
        const char *end = memchr(line->data + lines->searched, '\n', line->size - lines->searched);
        bool skipped = lines->skipping;
        if (!end && !skipped && !is_too_long(lines, *line)) {
            lines->searched = line->size;
            break;
        }
        if (!end) {
            pf_lines_skip(lines);
            return skipped ? PF_LINE_NONE : PF_LINE_TOO_LONG;
        }
        line->size = (size_t)(end - line->data);
        consume(lines, line->size + 1);
        lines->skipping = false;
        if (skipped)
            continue;
        if (is_too_long(lines, *line))
            return PF_LINE_TOO_LONG;
        *line = pf_scan_trim(*line);
        if (line->size)
            return PF_LINE_WHOLE;
    }
    return PF_LINE_NONE;
}

bool pf_lines_keep(pf_lines *lines) {
    if (lines->unread.size == 0) {
        pf_lines_free(lines);
    } else if (lines->kept.size == 0) {
        pf_buffer_add(&lines->kept, lines->unread.data, lines->unread.size);
        lines->unread = (pf_span){lines->kept.data, lines->kept.size};
    }
    return !lines->kept.failed;
}

void pf_lines_free(pf_lines *lines) {
    if (lines->kept.data)
        pf_buffer_free(&lines->kept);
    lines->unread = (pf_span){0};
    lines->searched = 0;
}

bool pf_line_is_http(pf_span line) {
    static const char *const starts[] = {"GET ",     "POST ",  "PUT ",   "HEAD ",
                                         "DELETE ",  "PATCH ", "TRACE ", "OPTIONS ",
                                         "CONNECT ", "PRI ",   "Host:"};
    if (line.size == 0 || line.data[0] == '{')
        return false;
    for (size_t i = 0; i < PF_COUNT(starts); i++)
        if (line.size >= strlen(starts[i]) && memcmp(line.data, starts[i], strlen(starts[i])) == 0)
            return true;
    return false;
}
