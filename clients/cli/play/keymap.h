// Which key means which action, and for whom when two people share the keyboard.
#pragma once

#include "clients/cli/play/keys.h"
#include "sim/core/game.h"

typedef struct {
    bool bound;
    bool chosen; // by the player, and not by default
    uint16_t action;
    int seat; // whose key it is while both seats are moving
} pf_binding;

typedef struct {
    const pf_game *game;
    bool shared;   // by two people
    bool no_pause; // the clock is not theirs to stop
    pf_binding keys[PF_KEYS];
} pf_keymap;

// The game's own keys. When two people share them, seat 1 has the arrows, and enter for space.
void pf_keymap_init(pf_keymap *keymap, const pf_game *game, bool shared);

// Reads "ACTION=KEY,..." for a seat. Each action named loses the seat's default keys for it.
pf_status pf_keymap_choose(pf_keymap *keymap, int seat, const char *list, pf_error *error);

// Appends "action: key/key" for each of a seat's actions, with a tab after each.
void pf_keymap_print(const pf_keymap *keymap, int seat, pf_buffer *out);
