// Keys: their names, and how a terminal sends them.
#pragma once

#include "sim/core/error.h"

// A key is a printable ASCII character, letters in lower case, or one of these.
enum {
    PF_KEY_NONE,
    PF_KEY_INTERRUPT = 'C' & 31,
    PF_KEY_TAB = '\t',
    PF_KEY_ENTER = '\r',
    PF_KEY_SUSPEND = 'Z' & 31,
    PF_KEY_BACKSPACE = 127,
    PF_KEY_UP,
    PF_KEY_DOWN,
    PF_KEY_RIGHT,
    PF_KEY_LEFT,
    PF_KEY_OTHER,
    PF_KEYS,
};

typedef enum {
    PF_KEY_TYPED, // by a terminal that does not say whether it is a repeat, or when it is let go
    PF_KEY_PRESSED,
    PF_KEY_REPEATED,
    PF_KEY_RELEASED,
} pf_key_motion;

typedef struct {
    int key;
    pf_key_motion motion;
} pf_key_event;

// Turns a terminal's bytes into events. A zeroed decoder is ready.
typedef struct {
    char sequence[32]; // an escape sequence so far
    size_t size;
    bool releases; // the terminal has said that it reports them
} pf_key_decoder;

// Takes one byte, and gives the event that it completes, or one with PF_KEY_NONE.
pf_key_event pf_key_decode(pf_key_decoder *decoder, unsigned char byte);

// Reads a key's name: a character, or a word such as "space" or "up".
pf_status pf_key_parse(const char *name, int *key, pf_error *error);

// A key's name, which is either constant or written to `room`.
const char *pf_key_name(int key, char room[2]);
