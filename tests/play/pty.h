// Runs `playfield play` in a real pseudo-terminal.
#pragma once

#include <termios.h>

#include "tests/server/daemon.h"

typedef struct {
    pid_t pid;
    int master, slave;
    struct termios modes; // as the program found them
    pf_buffer output;
    size_t seen; // how far pty_await has come
} test_pty;

// Starts the command in a folder, on a screen of 80 by 45. `token` may be NULL.
test_pty pty_play(const char *folder, const char *token, const char *const *arguments);

// Types keys.
void pty_type(test_pty *pty, const char *keys);

// Reads until `words` come, after whatever was last awaited.
void pty_await(test_pty *pty, const char *words);

// The same, typing `keys` again and again meanwhile.
void pty_type_until(test_pty *pty, const char *keys, const char *words);

// Waits for the exit status (or 128 plus a signal), and checks that the terminal is as it was.
// Gives what was printed on the usual screen, with plain newlines, good until the next call.
const char *pty_finish(test_pty *pty, int status);
