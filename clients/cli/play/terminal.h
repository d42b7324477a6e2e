// The terminal, taken over for a game. It is given back on closing, on Ctrl-Z and on any signal
// that ends the program. There is only one, since signal handlers must reach it.
#pragma once

#include "clients/cli/play/keys.h"
#include "sim/core/buffer.h"

typedef enum {
    PF_TERMINAL_TIME,    // the time came
    PF_TERMINAL_KEY,     // a key moved
    PF_TERMINAL_SOCKET,  // it has something to read
    PF_TERMINAL_RESIZED, // the screen must be shown again
    PF_TERMINAL_RESUMED, // likewise, after Ctrl-Z
    PF_TERMINAL_QUIT,    // Ctrl-C, a request to end, or a terminal that has gone
} pf_terminal_news;

// Refuses unless standard input and output are a terminal.
pf_status pf_terminal_check(pf_error *error);

// Switches to a blank screen and reads keys as they are typed.
pf_status pf_terminal_open(pf_error *error);

// Puts everything back as it was, and discards unread keys. Harmless if it is not open.
void pf_terminal_close(void);

// Waits for news until a time of pf_clock_s, which may be INFINITY. A key is left in `event`.
// `socket` is watched too, unless it is -1.
pf_terminal_news pf_terminal_wait(double until_s, int socket, pf_key_event *event);

// The size of the screen, in characters.
void pf_terminal_size(int *columns, int *rows);

// Shows lines from the top, and blanks the rest. Only lines that have changed are sent.
void pf_terminal_show(const char *lines);

// Appends text from elsewhere, with a '?' for whatever could steer a terminal. Newlines stay.
void pf_terminal_quote(const char *text, pf_buffer *out);
