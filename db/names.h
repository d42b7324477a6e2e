// Players' names. Those that differ only in what cannot be seen are one name.
#pragma once

#include <string.h>

#include "sim/core/error.h"

enum { PF_MAX_PLAYER_CHARACTERS = 32, PF_PLAYER_SIZE = 4 * PF_MAX_PLAYER_CHARACTERS + 1 };

// Gives a name its one spelling: Unicode's NFKC, without invisible characters, and with single
// spaces between words only. That must be 1 to 32 characters, and none a control character.
pf_status pf_player_spell(const char *given, char name[PF_PLAYER_SIZE], pf_error *error);

// Copies a name, or nothing for NULL, into `size` bytes that are zeroed.
static inline void pf_name_copy(char *room, size_t size, const char *name) {
    if (name)
        memcpy(room, name, strnlen(name, size - 1));
}
