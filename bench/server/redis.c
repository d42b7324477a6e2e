// Starts and stops redis-server.
#include "bench/server/redis.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench/support/bench.h"

enum { TRIES = 500, RETRY_US = 20000 };

static int free_port(void) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    int probe = socket(AF_INET, SOCK_STREAM, 0);
    bool found = bind(probe, (struct sockaddr *)&address, sizeof address) == 0 &&
                 getsockname(probe, (struct sockaddr *)&address, &(socklen_t){sizeof address}) == 0;
    close(probe);
    return found ? ntohs(address.sin_port) : 0;
}

static _Noreturn void become_redis(const char *port) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
    execlp("redis-server", "redis-server", "--bind", "127.0.0.1", "--port", port, "--save", "",
           "--appendonly", "no", NULL);
    _exit(127);
}

bool redis_start(load_target *target) {
    char address[32];
    snprintf(address, sizeof address, "127.0.0.1:%d", free_port());
    *target = (load_target){.server = fork(), .reply_lines = 2, .failure = "-"};
    if (target->server == 0)
        become_redis(strchr(address, ':') + 1);
    pf_error error;
    pf_remote *first = &target->connections[0];
    for (int tries = 0; pf_remote_open(first, address, NULL, &error) != PF_OK; tries++) {
        if (waitpid(target->server, NULL, WNOHANG) != 0)
            return false;
        bench_check(tries < TRIES ? PF_OK : PF_IO, &error);
        usleep(RETRY_US);
    }
    static const char set[] = "SET key:000000000000 xxx\r\n"; // redis-benchmark's sizes
    bench_check(pf_remote_send(first, set, strlen(set), &error), &error);
    char reply[16];
    if (read(first->socket, reply, sizeof reply) <= 0 || reply[0] != '+')
        bench_check(PF_FAIL(&error, PF_IO, NULL, "Redis refused SET"), &error);
    for (size_t i = 0; i < LOAD_CONNECTIONS; i++) {
        if (i)
            bench_check(pf_remote_open(&target->connections[i], address, NULL, &error), &error);
        snprintf(target->requests[i], LOAD_REQUEST_SIZE,
                 "*2\r\n$3\r\nGET\r\n$16\r\nkey:000000000000\r\n");
    }
    return true;
}

void redis_stop(load_target *target) {
    kill(target->server, SIGKILL);
    waitpid(target->server, NULL, 0);
    for (size_t i = 0; i < LOAD_CONNECTIONS; i++)
        pf_remote_close(&target->connections[i]);
}
