// A pseudo-terminal, with the program as its session's leader.
#include "tests/play/pty.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "sim/core/clock.h"

enum { PATIENCE_S = 120, LOOK_MS = 10, MAX_ARGUMENTS = 24 };
static const double typing_s = 0.2; // long enough for a key to count as let go

static void become_program(const test_pty *pty, const char *folder, const char *token,
                           const char *const *arguments) {
    const char *line[MAX_ARGUMENTS] = {TEST_PROGRAM, "play"};
    for (size_t i = 0; arguments[i]; i++)
        line[i + 2] = arguments[i];
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setsid();
    ioctl(pty->slave, TIOCSCTTY, 0);
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        dup2(pty->slave, fd);
    setenv("PLAYFIELD_TOKEN", token ? token : "", true);
    if (chdir(folder) == 0)
        execv(line[0], (char *const *)line);
    _exit(127);
}

test_pty pty_play(const char *folder, const char *token, const char *const *arguments) {
    test_pty pty = {.master = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC)};
    assert_that(pty.master >= 0 && unlockpt(pty.master) == 0, "there is no pseudo-terminal");
    pty.slave = open(ptsname(pty.master), O_RDWR | O_NOCTTY | O_CLOEXEC);
    assert_int_equal(tcgetattr(pty.slave, &pty.modes), 0);
    assert_int_equal(ioctl(pty.master, TIOCSWINSZ, &(struct winsize){45, 80}), 0);
    pty.pid = fork();
    if (pty.pid == 0)
        become_program(&pty, folder, token, arguments);
    assert_true(pty.pid > 0);
    return pty;
}

void pty_type(test_pty *pty, const char *keys) {
    assert_int_equal(write(pty->master, keys, strlen(keys)), strlen(keys));
}

// Says whether anything came.
static bool read_some(test_pty *pty, double deadline_s) {
    assert_that(pf_clock_s() < deadline_s, "the program is stuck after: %s",
                pf_buffer_text(&pty->output) + pf_max(0, (int64_t)pty->output.size - 900));
    char bytes[4096];
    if (poll(&(struct pollfd){pty->master, POLLIN}, 1, LOOK_MS) <= 0)
        return false;
    ssize_t size = read(pty->master, bytes, sizeof bytes);
    pf_buffer_add(&pty->output, bytes, size > 0 ? (size_t)size : 0);
    return size > 0;
}

void pty_type_until(test_pty *pty, const char *keys, const char *words) {
    double deadline_s = pf_clock_s() + PATIENCE_S, typed_s = -INFINITY;
    const char *found;
    while (!(found = strstr(pf_buffer_text(&pty->output) + pty->seen, words))) {
        if (*keys && pf_clock_s() > typed_s + typing_s) {
            pty_type(pty, keys);
            typed_s = pf_clock_s();
        }
        read_some(pty, deadline_s);
    }
    pty->seen = (size_t)(found - pty->output.data) + strlen(words);
}

void pty_await(test_pty *pty, const char *words) {
    pty_type_until(pty, "", words);
}

// What follows the last of some code, or all of the text if there is none.
static const char *after_last(const char *text, const char *code) {
    for (const char *found; (found = strstr(text, code));)
        text = found + strlen(code);
    return text;
}

static void check_restored(test_pty *pty) {
    static const char *const pairs[][2] = {{"\033[?1049h", "\033[?1049l"},
                                           {"\033[?25l", "\033[?25h"},
                                           {"\033[?7l", "\033[?7h"},
                                           {"\033[>11u", "\033[<u"}};
    const char *output = pf_buffer_text(&pty->output);
    for (size_t i = 0; i < PF_COUNT(pairs); i++)
        assert_that(!strstr(after_last(output, pairs[i][1]), pairs[i][0]), "%s is not undone",
                    pairs[i][0] + 1);
    struct termios modes;
    assert_int_equal(tcgetattr(pty->master, &modes), 0);
    assert_int_equal(modes.c_lflag, pty->modes.c_lflag);
    assert_int_equal(modes.c_iflag, pty->modes.c_iflag);
    assert_memory_equal(modes.c_cc, pty->modes.c_cc, sizeof modes.c_cc);
}

const char *pty_finish(test_pty *pty, int status) {
    static pf_buffer printed;
    double deadline_s = pf_clock_s() + PATIENCE_S;
    int ending = 0;
    while (waitpid(pty->pid, &ending, WNOHANG) == 0)
        read_some(pty, deadline_s);
    while (read_some(pty, deadline_s))
        continue;
    check_restored(pty);
    printed.size = 0;
    for (const char *text = after_last(pf_buffer_text(&pty->output), "\033[?1049l"); *text; text++)
        if (*text != '\r')
            pf_buffer_putc(&printed, *text);
    int got = WIFEXITED(ending) ? WEXITSTATUS(ending) : 128 + WTERMSIG(ending);
    assert_that(got == status, "it ended with %d after: %s", got, pf_buffer_text(&printed));
    close(pty->master);
    close(pty->slave);
    pf_buffer_free(&pty->output);
    return pf_buffer_text(&printed);
}
