// The terminal's modes, its signals, and its screen.
#include "clients/cli/play/terminal.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "sim/core/clock.h"
#include "sim/core/text.h"

enum { USUAL_COLUMNS = 80, USUAL_ROWS = 24 };

// The other screen, no cursor, no wrapping; then ask for key releases, and whether they will come.
static const char enter_codes[] = "\033[?1049h\033[?25l\033[?7l\033[>11u\033[?u\033[2J";
static const char leave_codes[] = "\033[<u\033[?7h\033[?25h\033[?1049l";

static const int caught[] = {SIGINT,  SIGTERM, SIGHUP,  SIGTSTP, SIGCONT, SIGWINCH,
                             SIGQUIT, SIGPIPE, SIGABRT, SIGSEGV, SIGBUS,  SIGFPE,
                             SIGILL,  SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU};

static struct {
    bool open;
    struct termios usual, raw;
    struct sigaction handlers[PF_COUNT(caught)]; // as they were
    volatile sig_atomic_t entered, quit, suspend, resumed, resized;
    pf_key_decoder decoder;
    unsigned char input[256];
    size_t input_size, input_at;
    pf_buffer shown;
} terminal;

static void send_bytes(const char *bytes, size_t size) {
    while (size) {
        ssize_t sent = write(STDOUT_FILENO, bytes, size);
        if (sent < 0 && errno != EINTR)
            return; // if the terminal has gone, reading finds out
        bytes += sent > 0 ? sent : 0;
        size -= sent > 0 ? (size_t)sent : 0;
    }
}

static void enter(void) {
    tcsetattr(STDIN_FILENO, TCSANOW, &terminal.raw);
    if (!terminal.entered) {
        terminal.entered = true;
        send_bytes(enter_codes, sizeof enter_codes - 1);
    }
}

// A signal handler may call this.
static void leave(void) {
    if (!terminal.entered)
        return;
    terminal.entered = false;
    send_bytes(leave_codes, sizeof leave_codes - 1);
    tcsetattr(STDIN_FILENO, TCSAFLUSH, &terminal.usual);
}

// The first request to end lets the game be stored. A second, or any other signal, ends at once.
static void on_signal(int number) {
    if (number == SIGWINCH) {
        terminal.resized = true;
    } else if (number == SIGTSTP) {
        terminal.suspend = true;
    } else if (number == SIGCONT) {
        terminal.resumed = true;
    } else if (number == SIGHUP || ((number == SIGINT || number == SIGTERM) && !terminal.quit)) {
        terminal.quit = true;
    } else {
        leave();
        signal(number, SIG_DFL);
        raise(number);
    }
}

pf_status pf_terminal_check(pf_error *error) {
    if (isatty(STDIN_FILENO) && isatty(STDOUT_FILENO))
        return PF_OK;
    return PF_FAIL(error, PF_INVALID, NULL,
                   "play needs a terminal, and its %s is not one; a program plays through "
                   "`playfield call` or the protocol",
                   isatty(STDIN_FILENO) ? "output" : "input");
}

pf_status pf_terminal_open(pf_error *error) {
    if (tcgetattr(STDIN_FILENO, &terminal.usual) != 0)
        return PF_FAIL(error, PF_IO, NULL, "cannot read the terminal's modes: %s", strerror(errno));
    terminal.raw = terminal.usual;
    terminal.raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO | IEXTEN);
    terminal.raw.c_iflag &= ~(tcflag_t)IXON;
    terminal.raw.c_cc[VMIN] = 1;
    terminal.raw.c_cc[VTIME] = 0;
    for (size_t i = 0; i < PF_COUNT(caught); i++)
        sigaction(caught[i], &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_RESTART},
                  &terminal.handlers[i]);
    terminal.open = true;
    enter();
    return PF_OK;
}

void pf_terminal_close(void) {
    if (!terminal.open)
        return;
    leave();
    for (size_t i = 0; i < PF_COUNT(caught); i++)
        sigaction(caught[i], &terminal.handlers[i], NULL);
    pf_buffer_free(&terminal.shown);
    terminal.open = false;
}

static void suspend(void) {
    leave();
    struct sigaction ours;
    sigaction(SIGTSTP, &(struct sigaction){.sa_handler = SIG_DFL}, &ours);
    raise(SIGTSTP);
    sigaction(SIGTSTP, &ours, NULL);
    terminal.suspend = false;
    terminal.resumed = true;
}

// Signals are blocked except within ppoll, so that none slips in between the look and the wait.
// Returns whether the socket has something to read.
static bool await_input(double until_s, int socket) {
    struct pollfd watched[] = {{STDIN_FILENO, POLLIN}, {socket, POLLIN}};
    double wait_s = fmin(fmax(until_s - pf_clock_s(), 0), 3600);
    struct timespec wait = {(time_t)wait_s, (long)(fmod(wait_s, 1) * 1e9)};
    sigset_t all, usual;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &usual);
    bool ready = !(terminal.quit || terminal.suspend || terminal.resumed || terminal.resized) &&
                 ppoll(watched, PF_COUNT(watched), &wait, &usual) > 0;
    sigprocmask(SIG_SETMASK, &usual, NULL);
    if (!ready || !watched[0].revents)
        return ready;
    ssize_t size = read(STDIN_FILENO, terminal.input, sizeof terminal.input);
    if (size == 0 || (size < 0 && errno != EINTR && errno != EAGAIN))
        terminal.quit = true;
    terminal.input_at = 0;
    terminal.input_size = size > 0 ? (size_t)size : 0;
    return false;
}

// Takes the next key from what has been read. Ctrl-C and Ctrl-Z may come as keys.
static bool take_key(pf_key_event *event) {
    while (terminal.input_at < terminal.input_size) {
        *event = pf_key_decode(&terminal.decoder, terminal.input[terminal.input_at++]);
        bool down = event->motion != PF_KEY_RELEASED;
        if (event->key == PF_KEY_INTERRUPT && down)
            terminal.quit = true;
        else if (event->key == PF_KEY_SUSPEND && down)
            terminal.suspend = true;
        else if (event->key != PF_KEY_NONE)
            return true;
    }
    return false;
}

pf_terminal_news pf_terminal_wait(double until_s, int socket, pf_key_event *event) {
    for (bool looked = false;; looked = true) {
        if (terminal.quit)
            return PF_TERMINAL_QUIT;
        if (terminal.suspend)
            suspend();
        if (terminal.resumed || terminal.resized) {
            pf_terminal_news news = terminal.resumed ? PF_TERMINAL_RESUMED : PF_TERMINAL_RESIZED;
            terminal.resumed = terminal.resized = false;
            terminal.shown.size = 0;
            enter();
            return news;
        }
        if (take_key(event))
            return PF_TERMINAL_KEY;
        if (looked && pf_clock_s() >= until_s)
            return PF_TERMINAL_TIME;
        if (await_input(until_s, socket))
            return PF_TERMINAL_SOCKET;
    }
}

void pf_terminal_size(int *columns, int *rows) {
    struct winsize size = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    *columns = size.ws_col ? size.ws_col : USUAL_COLUMNS;
    *rows = size.ws_row ? size.ws_row : USUAL_ROWS;
}

void pf_terminal_show(const char *lines) {
    pf_buffer out = {0};
    if (terminal.shown.size == 0)
        pf_buffer_puts(&out, "\033[2J");
    const char *now = lines, *before = pf_buffer_text(&terminal.shown);
    for (int row = 1; *now || *before; row++) {
        size_t size = strcspn(now, "\n"), size_before = strcspn(before, "\n");
        if (size != size_before || memcmp(now, before, size) != 0)
            pf_buffer_printf(&out, "\033[%dH\033[K%.*s", row, (int)size, now);
        now += size + (now[size] == '\n');
        before += size_before + (before[size_before] == '\n');
    }
    send_bytes(out.data, out.size);
    pf_buffer_free(&out);
    terminal.shown.size = 0;
    pf_buffer_puts(&terminal.shown, lines);
}

void pf_terminal_quote(const char *text, pf_buffer *out) {
    for (size_t left = strlen(text), size; left; text += size, left -= size) {
        uint32_t character = 0;
        size = pf_utf8_decode(text, left, &character);
        if (size && (character == '\n' || !pf_utf8_is_control(character)))
            pf_buffer_add(out, text, size);
        else
            pf_buffer_putc(out, '?');
        size += size == 0;
    }
}
