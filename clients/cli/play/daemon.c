// Starts and stops the private daemon, which is this same program.
#include "clients/cli/play/daemon.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "clients/cli/records/source.h"
#include "sim/core/catalogue.h"
#include "sim/core/plugin.h"

enum { PATIENCE_MS = 30000, EXIT_BAD_INPUT = 2 };

// It gets a process group of its own, so that Ctrl-C leaves it to store the game. Gives an errno.
static int spawn_daemon(pf_play_daemon *host, const char *db, int output) {
    const char *arguments[2 * PF_MAX_PLUGIN_FILES + 16] = {
        "playfield", "serve",   "--db",      db,  "--port", "0",
        "--no-http", "--quiet", "--threads", "1", "--json", "--exit-with-parent"};
    const char **more = arguments;
    while (*more)
        more++;
    for (size_t i = 0; pf_plugin_path(i); i++) {
        *more++ = "--plugin";
        *more++ = pf_plugin_path(i);
    }
    posix_spawn_file_actions_t files;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, output, STDERR_FILENO);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    pid_t pid = 0;
    int failure =
        posix_spawn(&pid, "/proc/self/exe", &files, &attributes, (char *const *)arguments, environ);
    host->daemon = failure ? 0 : pid;
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return failure;
}

// Gives the wait status.
static int stop_daemon(pf_play_daemon *host, int signal_number) {
    int status = 0;
    kill(host->daemon, signal_number);
    while (waitpid(host->daemon, &status, 0) < 0 && errno == EINTR)
        continue;
    host->daemon = 0;
    return status;
}

static void read_line(int input, char *line, size_t room) {
    size_t size = 0;
    while (size + 1 < room && read(input, line + size, 1) == 1 && line[size] != '\n')
        size++;
    line[size] = '\0';
}

// The daemon's first line is its port, or else why it cannot serve.
static pf_status start_daemon(pf_play_daemon *host, const char *db, char address[32],
                              pf_error *error) {
    static const char ready[] = "{\"port\":", complaint[] = "playfield: ";
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return PF_FAIL(error, PF_IO, NULL, "cannot make a pipe: %s", strerror(errno));
    int failure = spawn_daemon(host, db, ends[1]);
    close(ends[1]);
    char line[sizeof error->message + sizeof complaint];
    read_line(ends[0], line, sizeof line);
    close(ends[0]);
    if (failure)
        return PF_FAIL(error, PF_IO, NULL, "cannot start a daemon: %s", strerror(failure));
    if (strncmp(line, ready, strlen(ready)) == 0) {
        const char *port = line + strlen(ready);
        snprintf(address, 32, "127.0.0.1:%.*s", (int)strspn(port, "0123456789"), port);
        return PF_OK;
    }
    if (strncmp(line, complaint, strlen(complaint)) != 0)
        return PF_FAIL(error, PF_IO, NULL, "the daemon did not start: %s", line);
    int ending = stop_daemon(host, 0);
    pf_status status = WEXITSTATUS(ending) == EXIT_BAD_INPUT ? PF_INVALID : PF_IO;
    return PF_FAIL(error, status, NULL, "%s", line + strlen(complaint));
}

pf_status pf_play_daemon_open(pf_play_daemon *host, const pf_args *args, pf_error *error) {
    *host = (pf_play_daemon){.remote.socket = -1};
    if (!pf_args_has(args, "connect")) {
        char address[32];
        PF_TRY(start_daemon(host, pf_source_db(args), address, error));
        PF_TRY(pf_remote_open(&host->remote, address, NULL, error));
    } else if (pf_args_has(args, "db")) {
        return PF_FAIL(error, PF_INVALID, NULL, "give --db or --connect, not both");
    } else {
        PF_TRY(pf_remote_connect(&host->remote, args, error));
    }
    host->remote.timeout_ms = PATIENCE_MS;
    return PF_OK;
}

void pf_play_daemon_close(pf_play_daemon *host) {
    pf_remote_close(&host->remote);
    if (host->daemon)
        stop_daemon(host, SIGTERM);
}
