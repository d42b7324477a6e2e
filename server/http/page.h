// The files of clients/web, compiled into the program by embed.sh.
#pragma once

#include <stddef.h>

typedef struct {
    const char *name;
    const char *tag; // an ETag, which changes with the bytes
    size_t size;
    const unsigned char *bytes;
} pf_page_file;

// Ends with `{0}`.
extern const pf_page_file pf_page_files[];
