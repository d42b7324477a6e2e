// Reads files that people edit, however their editors saved them.
//
// A file may be UTF-8 or UTF-16 of either byte order, with or without a byte order mark, and its
// lines may end in LF, CRLF or CR. The result is always UTF-8 with LF, and holds no NUL.
#pragma once

#include "sim/core/buffer.h"
#include "sim/core/error.h"

// Appends the text that `bytes` encode. An error names the line, and never quotes the text.
pf_status pf_text_decode(const void *bytes, size_t size, pf_buffer *text, pf_error *error);

// Appends a file's bytes as they are, if there are at most `max_bytes`. "-" is standard input.
// Errors begin with the path.
pf_status pf_file_read(const char *path, size_t max_bytes, pf_buffer *bytes, pf_error *error);

// pf_file_read, then pf_text_decode. The caller frees `text`, whatever the status.
pf_status pf_text_file_read(const char *path, size_t max_bytes, pf_buffer *text, pf_error *error);

// Puts "PATH: " before an error's message, and gives its status.
pf_status pf_file_blame(const char *path, pf_error *error);
