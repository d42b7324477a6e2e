// Builds the game that `playfield new` writes, with changes, in the scratch folder.
#pragma once

#include "tests/cli/folder.h"

static inline int make_game(void **fixture) {
    if (make_folder(fixture))
        return 1;
    SHELL(0, "playfield new game starfall && make -C starfall");
    return 0;
}

// Makes changed.so from the source as a sed script leaves it, which must differ.
static inline void change_game(const char *script) {
    SHELL(0,
          "sed -e '%s' starfall/starfall.c >changed.c && ! cmp -s changed.c starfall/starfall.c &&"
          " cc -w -shared -fPIC -I\"$(playfield --include-dir)\" changed.c -o changed.so",
          script);
}
