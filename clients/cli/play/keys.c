// Reads plain characters, the arrows' escape sequences, and the kitty keyboard protocol, with which
// some terminals report when a key is let go.
#include "clients/cli/play/keys.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

#include "sim/core/text.h"

enum { ESCAPE = 27, KITTY_CONTROL = 4, KITTY_REPORTS_EVENTS = 2 };

static const struct {
    const char *name;
    int key;
} named[] = {
    {"up", PF_KEY_UP},     {"down", PF_KEY_DOWN},
    {"left", PF_KEY_LEFT}, {"right", PF_KEY_RIGHT},
    {"space", ' '},        {"enter", PF_KEY_ENTER},
    {"tab", PF_KEY_TAB},   {"backspace", PF_KEY_BACKSPACE},
    {"comma", ','},
};

static int key_of(unsigned long character) {
    if (character == '\n')
        return PF_KEY_ENTER;
    if (character == '\b')
        return PF_KEY_BACKSPACE;
    return character <= PF_KEY_BACKSPACE ? tolower((int)character) : PF_KEY_OTHER;
}

// A whole sequence is ESC [ CODE ; MODIFIERS : MOTION FINAL, of which any number may be missing.
static pf_key_event read_sequence(pf_key_decoder *decoder, unsigned char final) {
    char *rest = decoder->sequence + 2;
    if (*rest == '?') {
        if (final == 'u')
            decoder->releases = strtoul(rest + 1, NULL, 10) & KITTY_REPORTS_EVENTS;
        return (pf_key_event){PF_KEY_NONE};
    }
    unsigned long code = strtoul(rest, &rest, 10), modifiers = 1, motion = PF_KEY_PRESSED;
    if (*rest == ';')
        modifiers = strtoul(rest + 1, &rest, 10);
    if (*rest == ':')
        motion = strtoul(rest + 1, &rest, 10);
    pf_key_event event = {PF_KEY_OTHER, PF_KEY_TYPED};
    if (decoder->releases && motion >= PF_KEY_PRESSED && motion <= PF_KEY_RELEASED)
        event.motion = (pf_key_motion)motion;
    if (final >= 'A' && final <= 'D')
        event.key = PF_KEY_UP + (final - 'A');
    else if (final == 'u' && (code == 'c' || code == 'z') && ((modifiers - 1) & KITTY_CONTROL))
        event.key = code == 'c' ? PF_KEY_INTERRUPT : PF_KEY_SUSPEND;
    else if (final == 'u')
        event.key = key_of(code);
    return event;
}

pf_key_event pf_key_decode(pf_key_decoder *decoder, unsigned char byte) {
    if (byte == ESCAPE) {
        decoder->size = 1;
        return (pf_key_event){PF_KEY_NONE};
    }
    if (decoder->size == 0 || (decoder->size == 1 && byte != '[' && byte != 'O')) {
        decoder->size = 0;
        return (pf_key_event){key_of(byte), PF_KEY_TYPED};
    }
    if (decoder->size == 1 || byte < '@') {
        if (decoder->size < sizeof decoder->sequence - 1)
            decoder->sequence[decoder->size++] = (char)byte;
        return (pf_key_event){PF_KEY_NONE};
    }
    decoder->sequence[decoder->size] = '\0';
    decoder->size = 0;
    return read_sequence(decoder, byte);
}

pf_status pf_key_parse(const char *name, int *key, pf_error *error) {
    if (name[0] > ' ' && name[0] < PF_KEY_BACKSPACE && !name[1]) {
        *key = key_of((unsigned char)name[0]);
        return PF_OK;
    }
    pf_guess guess = {.given = name};
    for (size_t i = 0; i < PF_COUNT(named); i++) {
        *key = named[i].key;
        if (strcasecmp(name, named[i].name) == 0)
            return PF_OK;
        pf_guess_offer(&guess, named[i].name);
    }
    pf_guess_offer(&guess, "any ASCII character");
    return pf_guess_fail(&guess, "key", NULL, error);
}

const char *pf_key_name(int key, char room[2]) {
    for (size_t i = 0; i < PF_COUNT(named); i++)
        if (named[i].key == key)
            return named[i].name;
    room[0] = (char)key;
    room[1] = '\0';
    return room;
}
