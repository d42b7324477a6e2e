// An episode on its way into the database, and the rules on which board it may enter.
#pragma once

#include "db/db.h"
#include "db/names.h"
#include "sim/core/asset_table.h"
#include "sim/core/replay.h"

enum { PF_STORED_CLIENT_SIZE = PF_PLAYER_SIZE + 15 }; // a name or an address, with any prefix

typedef enum { PF_BOARD_NONE, PF_BOARD_RANKED, PF_BOARD_OPEN, PF_BOARD_DAILY } pf_board;

// An episode that has ended, or that is being left unfinished. All of it is copied.
typedef struct {
    const pf_setup *setup; // its held seats are the player's
    const pf_episode *episode;
    const pf_tape *tape;
    const char *player; // from pf_player_spell; or NULL
    const char *client; // whose stored bytes these are (a token's name, an address); NULL: no limit
    bool ranked;        // the server drew its seed, and hid it
    bool shared;        // other handles held seats
    bool rewound;       // it was restored, cloned or imported live
    const char *seat_players[PF_MAX_SEATS]; // of a shared game, in place of `player`; or NULLs
    bool realtime;
    uint32_t turn_ms;
    int64_t challenge; // the day whose challenge a ranked episode is, or 0
} pf_recording;

// What became of an episode. Plain data, which may be kept.
typedef struct {
    int64_t replay;     // its id; 0 if it was not stored
    pf_board board;     // the board that it entered
    const char *reason; // if none, why not; a constant
} pf_stored;

// The write that stores a replay and enters its score.
typedef struct {
    pf_write write;
    pf_replay replay;
    pf_asset_set assets; // of its options and policies
    pf_terms terms;
    pf_policy policies[PF_MAX_SEATS]; // without their tables; no `kind` where none played
    int seat;                         // the player's, or -1
    bool imported, realtime;
    uint32_t repeat, turn_ms;
    uint64_t sticky;
    int64_t challenge;
    bool late;      // for its challenge, so it counts as abandoned
    bool cramped;   // its client has no room for the best replay of a further row
    int64_t earned; // the player's return
    int64_t at_ms;
    int64_t unfinished; // the player's other ranked episodes on this table that are still open
    char player[PF_PLAYER_SIZE];        // each of these three may be empty
    char second_player[PF_PLAYER_SIZE]; // in seat 1 of a shared game
    char client[PF_STORED_CLIENT_SIZE];
    pf_stored claim;   // the board that it asks for
    pf_stored stored;  // the result
    int64_t table;     // that it entered, or 0
    size_t bytes;      // that it counts for
    pf_buffer columns; // the packed actions, and then the row's JSON columns, each terminated
    size_t packed_size;
} pf_entry;

// Makes the entry of an episode that was played here. A failure leaves nothing to free.
pf_status pf_entry_record(pf_entry *entry, const pf_recording *recording, pf_error *error);

// Plays a replay through and, if it is true, makes its entry for the player in `seat`. It takes
// over the replay, whatever the status. `player` and `client` may be NULL.
pf_status pf_entry_import(pf_entry *entry, pf_replay *replay, int seat, const char *player,
                          const char *client, pf_error *error);

// Whether it has a score for its table: it was finished, and in time.
static inline bool pf_entry_has_score(const pf_entry *entry) {
    return entry->table && (entry->replay.terminated || entry->replay.truncated) && !entry->late;
}

// Releases the replay and the assets.
void pf_entry_free(pf_entry *entry);

// The seat that a setup's player is ranked for: the first that is held, or -1.
int pf_entry_seat(const pf_setup *setup);

// "ranked", "open" or "daily"; NULL for none.
const char *pf_board_name(pf_board board);

// Writes `entered`, and `board` or `reason`, into an open object.
void pf_stored_write_entry(const pf_stored *stored, pf_json *json);
