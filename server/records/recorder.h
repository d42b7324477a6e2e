// The daemon's side of the database: episodes go in, and the loop hears when they are on disk.
// Everything here is called on the loop's thread, and so is every callback.
#pragma once

#include "db/db.h"
#include "db/entry.h"
#include "server/context.h"

typedef struct pf_recorder pf_recorder;

// Hears once what became of a recording. After a failure `stored->replay` is 0 and `error` is not
// NULL; the recorder then tries again by itself, from a bounded queue.
typedef void pf_recorded(void *context, const pf_stored *stored, const pf_error *error);

// The daemon's recorder.
pf_recorder *pf_recorder_of(pf_server *server);

// pf_recorder_admit on that recorder, with a refusal logged.
pf_status pf_records_admit(pf_server *server, const char *client, pf_error *error);

// Opens the database, or refuses it. The recorder sets the desc's `wake` and `context`.
pf_status pf_recorder_start(pf_recorder **recorder, uv_loop_t *loop, const pf_db_desc *desc,
                            pf_error *error);

// Stores all that is pending, runs its callbacks and closes the database. Call it when no worker
// reads any more; the loop must then run once more, to free the recorder. Gives how many episodes
// could not be stored.
size_t pf_recorder_stop(pf_recorder *recorder);

// Refuses, with PF_LIMIT, a client whose stored bytes are at their limit. It does no I/O. An
// episode is never refused.
pf_status pf_recorder_admit(pf_recorder *recorder, const char *client, pf_error *error);

// Notes that a ranked episode begins. Each one must come to pf_recorder_store, even at tick 0:
// until it does, it weighs on its player's rank as a loss.
pf_status pf_recorder_begin_ranked(pf_recorder *recorder, const pf_setup *setup, const char *player,
                                   pf_error *error);

// Stores an episode and enters it on its table. `done` is optional, and is never called from within
// this function. It fails only for want of memory, and then `done` is not called.
pf_status pf_recorder_store(pf_recorder *recorder, const pf_recording *recording, pf_recorded *done,
                            void *context, pf_error *error);

// The database, for pf_db_submit and pf_db_borrow. Each write's `done` is called on the loop.
pf_db *pf_recorder_db(pf_recorder *recorder);

typedef struct {
    uint64_t stored, failed, dropped; // episodes committed; writes that failed; episodes given up
    size_t writing, retrying;         // episodes with the writer; in the retry queue
} pf_recorder_counts;

// What has happened since the start.
pf_recorder_counts pf_recorder_count(const pf_recorder *recorder);
