// Cuts a stream of bytes into lines. Whole lines are read where they arrived, without a copy.
// Start with `{.max_size = N}`; then feed, take lines for as long as suits, and keep the rest.
#pragma once

#include "proto/scan.h"
#include "sim/core/buffer.h"

typedef enum {
    PF_LINE_NONE,     // no whole line is left
    PF_LINE_WHOLE,    // a line that is not blank, without the white space around it
    PF_LINE_TOO_LONG, // the start of a line over the limit; the rest of it will be passed over
} pf_line_kind;

typedef struct {
    size_t max_size;
    pf_span unread;  // in the bytes last fed, or in `kept`
    size_t searched; // how much of `unread` is known to hold no newline
    pf_buffer kept;
    bool skipping;
} pf_lines;

// Adds bytes, which must stay as they are until pf_lines_keep. False means no memory.
bool pf_lines_feed(pf_lines *lines, const char *bytes, size_t size);

// Takes the next line, which is good until the next feed or keep.
pf_line_kind pf_lines_next(pf_lines *lines, pf_span *line);

// Copies what is unread, and holds no memory if that is nothing. False means no memory.
bool pf_lines_keep(pf_lines *lines);

// Gives up the unfinished line that is all that is unread, and passes over the rest of it.
void pf_lines_skip(pf_lines *lines);

// Releases the memory and forgets what is unread.
void pf_lines_free(pf_lines *lines);

// Whether a line starts as an HTTP request does. A web page can make a browser send one anywhere.
bool pf_line_is_http(pf_span line);
