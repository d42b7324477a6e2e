#include "sim/core/error.h"

#include <stdio.h>

#include "sim/core/text.h"

// Copies as many whole characters as fit, with '?' for any that is unsafe to show.
static void copy_safely(char *out, size_t room, const char *text) {
    size_t used = 0;
    for (size_t left = strlen(text); left > 0;) {
        uint32_t character = 0;
        size_t size = pf_utf8_decode(text, left, &character);
        bool safe = size > 0 && !pf_utf8_is_control(character);
        size_t written = safe ? size : 1;
        if (used + written >= room)
            break;
        memcpy(out + used, safe ? text : "?", written);
        used += written;
        size = size ? size : 1;
        text += size;
        left -= size;
    }
    out[used] = '\0';
}

void pf_error_set(pf_error *error, pf_status status, const char *field, const char *format, ...) {
    if (!error)
        return;
    char message[2 * sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    pf_error made = {.status = status};
    copy_safely(made.field, sizeof made.field, field ? field : "");
    copy_safely(made.message, sizeof made.message, message);
    *error = made;
}
