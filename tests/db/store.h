// A real database in a temporary folder, and episodes to put in it.
#pragma once

#include "db/calendar.h"
#include "db/queries/queries.h"
#include "db/replays.h"
#include "tests/server/daemon.h"

typedef struct {
    test_daemon home; // its folder and `db` path; a daemon may be started there
    pf_db *db;
    pf_buffer answer;
    pf_arena arena;
} test_store;

// Opens a zeroed store, or opens again one that was closed. The desc may be NULL, and needs no
// path.
void store_open(test_store *store, const pf_db_desc *desc);

// Closes the database and keeps its file.
void store_close(test_store *store);

// Closes it, if it is open, and removes its folder.
void store_finish(test_store *store);

// An episode with its tape.
typedef struct {
    pf_episode *episode;
    pf_tape tape;
} test_play;

// Plays the held seats at random, for at most `steps` steps.
test_play play_at_random(const pf_setup *setup, uint64_t seed, uint32_t steps);
void play_free(test_play *play);

// The entry of such a play. `how` gives the player and the flags.
pf_entry entry_of(const pf_setup *setup, uint64_t seed, uint32_t steps, pf_recording how);

// Stores an entry, which must succeed, and frees it.
pf_stored store_entry(test_store *store, pf_entry entry);

// Runs a query, where single quotes stand for double ones. The result lasts as long as the store.
pf_status store_try(test_store *store, pf_query *query, const char *params, const cJSON **result);
const cJSON *store_ask(test_store *store, pf_query *query, const char *params, ...) PF_PRINTF(3, 4);

// Runs SQL on a file as another program would, and gives the first value that the last row had.
test_word sqlite_on(const char *path, const char *script);

// The length of the array at a path.
int count_at(const cJSON *value, const char *path);

// If the UTC day is about to end, waits for the next, so that "today" stays one day.
void wait_out_midnight(void);
