// A file that scripts/embed.sh has compiled into the program. A list of them ends with `{0}`.
#pragma once

#include <stddef.h>

typedef struct {
    const char *name;
    const char *tag; // an ETag, which changes with the bytes
    size_t size;
    const unsigned char *bytes; // with a terminator after them
} pf_embedded_file;
