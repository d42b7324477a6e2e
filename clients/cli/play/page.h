// What the screen shows during a game: the text view, and under it the keys.
#pragma once

#include "clients/cli/play/keymap.h"

// The keys that work the command itself, unless the game has them.
enum { PF_KEY_QUIT = 'q', PF_KEY_PAUSE = 'p', PF_KEY_SKIP = PF_KEY_TAB };

// Appends at most `rows` lines of at most `columns` characters. A `notice`, which says why the game
// stands still, is always shown with the keys, over the foot of the view if there is no room.
void pf_play_page_write(const char *view, const pf_keymap *keymap, const char *notice, int columns,
                        int rows, pf_buffer *out);
