// What single instances and vectors have in common: an owner who is charged for them, and a life
// that lasts while a connection that used them is open, and then for `idle_ms`.
#pragma once

#include "server/alarm.h"
#include "server/host/index.h"
#include "server/module.h"
#include "server/session.h"

// Everything that the daemon hosts: the state of the module `env`.
typedef struct {
    pf_server *server;
    pf_renderer *renderer; // the loop's own, for small pictures
    pf_list open;          // of pf_hosted
    pf_index handles, instances;
    uint64_t last_handle, last_instance, last_snapshot;
    uint64_t next_reap;         // the loop's time, in fractions of a millisecond
    uint64_t reap_after_writes; // how many the recorder must have finished before the next reap
    uint64_t vectors, snapshots, watchers, ticks, vec_steps, reaped, dropped_frames;
    uint64_t seeds[32]; // from the system, which is asked for many at once
    size_t seeds_left;
} pf_host;

// A seed that nobody can foresee.
uint64_t pf_host_draw_seed(pf_host *host);

typedef struct pf_hosted pf_hosted;

typedef struct {
    void (*close)(pf_hosted *hosted);     // revokes its handles, and stores what is unfinished
    void (*destroy)(pf_hosted *hosted);   // frees it, when the last reference has gone
    void (*user_left)(pf_hosted *hosted); // optional: a connection that used it has closed
    void (*user_came)(pf_hosted *hosted); // optional: a further connection is about to use it
} pf_hosted_kind;

struct pf_hosted {
    const pf_hosted_kind *kind;
    pf_host *host;
    pf_client *owner;
    size_t charged_bytes;
    uint32_t instances; // as counted against the limits
    uint32_t idle_ms;
    uint32_t references;
    bool busy; // it is on a worker or being stored, so no request may start on it
    bool closed;
    pf_list uses;
    pf_alarm *idle;
    pf_link link;
};

// The daemon's host.
pf_host *pf_host_of(pf_server *server);

// Opens a zeroed pf_hosted for a call's client, within the limits. Even after a failure it must be
// closed, and then released once.
pf_status pf_hosted_open(pf_hosted *hosted, const pf_hosted_kind *kind, pf_call *call,
                         uint32_t instances, uint32_t idle_ms);

// Notes that a connection has used it, and so keeps it alive.
void pf_hosted_use(pf_hosted *hosted, pf_session *session);

// Has it reaped after a delay, unless a connection uses it first.
void pf_hosted_await_use(pf_hosted *hosted, uint64_t delay_ms);

// Closes it, unless that has been done.
void pf_hosted_close(pf_hosted *hosted);

// Keep its memory alive.
static inline void pf_hosted_retain(pf_hosted *hosted) {
    hosted->references++;
}
void pf_hosted_release(pf_hosted *hosted);

// Whose stored bytes its recordings are, as the recorder wants it.
const char *pf_hosted_account(const pf_hosted *hosted);
