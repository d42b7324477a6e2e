// The daemon as a child process.
#include "tests/server/launch.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_WORDS = 64 };

pf_status launch_prepare(test_daemon *daemon, pf_error *error) {
    if (daemon->folder[0])
        return PF_OK;
    snprintf(daemon->folder, sizeof daemon->folder, "/tmp/playfield-test-XXXXXX");
    if (!mkdtemp(daemon->folder))
        return PF_FAIL(error, PF_IO, NULL, "cannot make a folder: %s", strerror(errno));
    snprintf(daemon->db, sizeof daemon->db, "%s/playfield.db", daemon->folder);
    snprintf(daemon->log, sizeof daemon->log, "%s/log", daemon->folder);
    return PF_OK;
}

static bool has_flag(const char *const *flags, const char *flag) {
    for (; flags && *flags; flags++)
        if (strcmp(*flags, flag) == 0)
            return true;
    return false;
}

static _Noreturn void become_daemon(const test_daemon *daemon, const char *program,
                                    const char *const *flags, int ready) {
    const char *defaults[][2] = {{"--port", "0"}, {"--http-port", "0"}, {"--db", daemon->db}};
    const char *words[MAX_WORDS] = {program, "serve", "--json"};
    size_t count = 3;
    for (size_t i = 0; i < PF_COUNT(defaults); i++)
        if (!has_flag(flags, defaults[i][0])) {
            words[count++] = defaults[i][0];
            words[count++] = defaults[i][1];
        }
    while (flags && *flags && count < MAX_WORDS - 1)
        words[count++] = *flags++;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(ready, STDOUT_FILENO);
    dup2(open(daemon->log, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600), STDERR_FILENO);
    execv(program, (char *const *)words);
    _exit(127);
}

static bool read_ports(test_daemon *daemon, int ready) {
    char line[256];
    ssize_t size = read(ready, line, sizeof line);
    pf_arena arena = {0};
    const cJSON *ports = NULL;
    bool read_well = size > 0 && pf_parse(line, (size_t)size, &arena, &ports, NULL) == PF_OK;
    daemon->port = (int)pf_get_int(ports, "port", 0);
    daemon->http_port = (int)pf_get_int(ports, "http_port", 0);
    snprintf(daemon->address, sizeof daemon->address, "127.0.0.1:%d", daemon->port);
    pf_arena_free(&arena);
    return read_well;
}

pf_status launch_start(test_daemon *daemon, const char *program, const char *const *flags,
                       pf_error *error) {
    PF_TRY(launch_prepare(daemon, error));
    int ready[2];
    if (pipe2(ready, O_CLOEXEC) != 0)
        return PF_FAIL(error, PF_IO, NULL, "cannot make a pipe: %s", strerror(errno));
    pid_t pid = fork();
    if (pid == 0)
        become_daemon(daemon, program, flags, ready[1]);
    daemon->pid = pid > 0 ? pid : 0;
    close(ready[1]);
    bool started = read_ports(daemon, ready[0]);
    close(ready[0]);
    if (started)
        return PF_OK;
    int status = launch_signal(daemon, 0);
    pf_buffer log = {0};
    launch_read_log(daemon, &log);
    const char *text = pf_buffer_text(&log);
    pf_error_set(error, PF_IO, NULL, "the daemon ended with status %d: %s", status,
                 text + pf_max(0, (int64_t)log.size - 340));
    pf_buffer_free(&log);
    return PF_IO;
}

int launch_signal(test_daemon *daemon, int signal) {
    if (daemon->pid == 0)
        return -1;
    int status = 0;
    kill(daemon->pid, signal);
    while (waitpid(daemon->pid, &status, 0) < 0 && errno == EINTR)
        continue;
    daemon->pid = 0;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

static void read_file(const char *path, pf_buffer *out) {
    FILE *file = fopen(path, "r");
    if (!file)
        return;
    char block[4096];
    for (size_t size; (size = fread(block, 1, sizeof block, file)) > 0;)
        pf_buffer_add(out, block, size);
    fclose(file);
}

void launch_read_log(const test_daemon *daemon, pf_buffer *out) {
    read_file(daemon->log, out);
}

size_t launch_resident_bytes(const test_daemon *daemon) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/status", daemon->pid);
    pf_buffer status = {0};
    read_file(path, &status);
    const char *line = strstr(pf_buffer_text(&status), "VmRSS:");
    size_t kib = line ? strtoul(line + strlen("VmRSS:"), NULL, 10) : 0;
    pf_buffer_free(&status);
    return kib * 1024;
}

size_t launch_descriptors(const test_daemon *daemon) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/fd", daemon->pid);
    DIR *folder = opendir(path);
    if (!folder)
        return 0;
    size_t count = 0;
    for (const struct dirent *entry; (entry = readdir(folder));)
        count += entry->d_name[0] != '.';
    closedir(folder);
    return count;
}

static int remove_entry(const char *path, __attribute__((unused)) const struct stat *status,
                        __attribute__((unused)) int type, __attribute__((unused)) struct FTW *at) {
    return remove(path);
}

void launch_remove(test_daemon *daemon) {
    launch_signal(daemon, SIGKILL);
    if (daemon->folder[0])
        nftw(daemon->folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    *daemon = (test_daemon){0};
}
