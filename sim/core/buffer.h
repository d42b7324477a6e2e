// A growing run of bytes. A zeroed buffer is empty and ready. When memory runs out, `failed` is
// set and stays set, so a writer checks once, at the end.
#pragma once

#include <stdarg.h>
#include <string.h>

#include "sim/core/base.h"

typedef struct {
    char *data;
    size_t size, capacity;
    bool failed;
} pf_buffer;

// The slow path of pf_buffer_reserve.
PF_API char *pf_buffer_grow(pf_buffer *buffer, size_t more);

// Room for `more` bytes at the end, or NULL. The caller adds what it wrote to `size`.
static inline char *pf_buffer_reserve(pf_buffer *buffer, size_t more) {
    if (buffer->capacity - buffer->size > more)
        return buffer->data + buffer->size;
    return pf_buffer_grow(buffer, more);
}

// Appends bytes.
static inline void pf_buffer_add(pf_buffer *buffer, const void *bytes, size_t size) {
    char *end = pf_buffer_reserve(buffer, size);
    if (end && size) {
        memcpy(end, bytes, size);
        buffer->size += size;
    }
}

// Appends a string, without its terminator.
static inline void pf_buffer_puts(pf_buffer *buffer, const char *text) {
    pf_buffer_add(buffer, text, strlen(text));
}

// Appends one byte.
static inline void pf_buffer_putc(pf_buffer *buffer, char byte) {
    pf_buffer_add(buffer, &byte, 1);
}

// Appends one byte `count` times.
PF_API void pf_buffer_fill(pf_buffer *buffer, char byte, size_t count);

// Appends formatted text.
PF_API void pf_buffer_printf(pf_buffer *buffer, const char *format, ...) PF_PRINTF(2, 3);
PF_API void pf_buffer_vprintf(pf_buffer *buffer, const char *format, va_list arguments)
    PF_PRINTF(2, 0);

// The contents as a terminated string, good until the buffer changes.
PF_API const char *pf_buffer_text(pf_buffer *buffer);

// Releases the memory and leaves the buffer empty and ready.
PF_API void pf_buffer_free(pf_buffer *buffer);
