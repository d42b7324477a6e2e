// The log: one line for each notable event, on standard error. It never holds up the daemon.
#include <poll.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "server/core.h"
#include "server/log.h"

enum { MAX_EVENTS = 64, MAX_LINES_A_SECOND = 20 }; // of each event

typedef struct {
    char name[PF_NAME_SIZE];
    unsigned lines; // since the last tally
} event_count;

struct pf_logger {
    pthread_mutex_t lock;
    event_count events[MAX_EVENTS];
};

pf_logger *pf_logger_create(void) {
    pf_logger *logger = calloc(1, sizeof *logger);
    if (logger)
        pthread_mutex_init(&logger->lock, NULL);
    return logger;
}

void pf_logger_free(pf_logger *logger) {
    if (logger)
        pthread_mutex_destroy(&logger->lock);
    free(logger);
}

// A line is lost, rather than waited for, when standard error is a pipe that nobody reads.
static bool write_line(const char *event, const char *message) {
    char line[640];
    struct tm now;
    gmtime_r(&(time_t){time(NULL)}, &now);
    size_t size = strftime(line, sizeof line, "%Y-%m-%dT%H:%M:%SZ", &now);
    size += (size_t)snprintf(line + size, sizeof line - size, " %.47s %s\n", event, message);
    struct pollfd out = {.fd = STDERR_FILENO, .events = POLLOUT};
    return poll(&out, 1, 0) == 1 && write(STDERR_FILENO, line, size) > 0;
}

// Events beyond the table share its last entry.
static bool may_write(pf_logger *logger, const char *event) {
    pthread_mutex_lock(&logger->lock);
    event_count *count = logger->events;
    while (count < logger->events + MAX_EVENTS - 1 && count->name[0] &&
           strcmp(count->name, event) != 0)
        count++;
    snprintf(count->name, sizeof count->name, "%s", event);
    bool allowed = ++count->lines <= MAX_LINES_A_SECOND;
    pthread_mutex_unlock(&logger->lock);
    return allowed;
}

void pf_log(pf_server *server, const char *event, const char *format, ...) {
    if (server->config.quiet || !may_write(server->logger, event))
        return;
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    pf_error tidy; // whose message is sure to be one harmless line
    pf_error_set(&tidy, PF_OK, NULL, "%s", text);
    write_line(event, tidy.message);
}

void pf_logger_tally(pf_server *server) {
    pf_logger *logger = server->logger;
    pthread_mutex_lock(&logger->lock);
    for (event_count *count = logger->events; count < logger->events + MAX_EVENTS; count++) {
        if (count->lines > MAX_LINES_A_SECOND) {
            char message[64];
            snprintf(message, sizeof message, "and %u more like it",
                     count->lines - MAX_LINES_A_SECOND);
            write_line(count->name, message);
        }
        count->lines = 0;
    }
    pthread_mutex_unlock(&logger->lock);
}
