#include "sim/core/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { FIRST_CAPACITY = 64 };

// One byte beyond `size` is always kept free, for pf_buffer_text's terminator.
char *pf_buffer_grow(pf_buffer *buffer, size_t more) {
    if (buffer->failed || more > SIZE_MAX / 4 - buffer->size) {
        buffer->failed = true;
        return NULL;
    }
    size_t capacity = buffer->capacity ? buffer->capacity * 2 : FIRST_CAPACITY;
    if (capacity <= buffer->size + more)
        capacity = buffer->size + more + FIRST_CAPACITY;
    char *data = realloc(buffer->data, capacity);
    if (!data) {
        buffer->failed = true;
        return NULL;
    }
    buffer->data = data;
    buffer->capacity = capacity;
    return data + buffer->size;
}

void pf_buffer_fill(pf_buffer *buffer, char byte, size_t count) {
    char *end = pf_buffer_reserve(buffer, count);
    if (end) {
        memset(end, byte, count);
        buffer->size += count;
    }
}

void pf_buffer_vprintf(pf_buffer *buffer, const char *format, va_list arguments) {
    for (size_t wanted = 0;;) {
        char *end = pf_buffer_reserve(buffer, wanted);
        if (!end)
            return;
        size_t room = buffer->capacity - buffer->size;
        va_list copy;
        va_copy(copy, arguments);
        wanted = (size_t)pf_max(vsnprintf(end, room, format, copy), 0);
        va_end(copy);
        if (wanted < room) {
            buffer->size += wanted;
            return;
        }
    }
}

void pf_buffer_printf(pf_buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    pf_buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

const char *pf_buffer_text(pf_buffer *buffer) {
    if (!buffer->data)
        return "";
    buffer->data[buffer->size] = '\0';
    return buffer->data;
}

void pf_buffer_free(pf_buffer *buffer) {
    free(buffer->data);
    *buffer = (pf_buffer){0};
}
