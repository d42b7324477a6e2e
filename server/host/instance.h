// A single hosted game, and the players who hold its seats.
//
// A request that changes the game *parks* its call with its player and starts a *move*. The move
// is played, on a worker if it is long; an episode that it ends is stored; and then the instance
// *settles*: it answers each parked call whose player can act again, and tells its watchers.
#pragma once

#include "db/entry.h"
#include "proto/env_config.h"
#include "server/host/handle.h"
#include "server/host/timestep.h"

typedef struct pf_instance pf_instance;
typedef struct pf_feed pf_feed;

// One action for each seat.
typedef struct {
    uint16_t of[PF_MAX_SEATS];
} pf_actions;

// A handle on an instance; before anyone has joined with it, an invite.
typedef struct pf_env_player pf_env_player;
struct pf_env_player {
    pf_handle handle;
    pf_env_player *next;
    char *name;                 // or NULL
    pf_feed *feed;              // or NULL
    pf_call *parked;            // waits for the game
    int64_t seen[PF_MAX_SEATS]; // the returns in its last timestep
    uint8_t seats;              // a bit for each; a creator may hold none
    uint8_t kinds;              // a bit for each pf_observation
    uint8_t parked_kinds;       // those of the timestep that `parked` is to get
    bool show_seed;             // with that timestep, if it is no secret
    bool saw_end;
};

typedef struct {
    const pf_actions *actions; // each is played `repeat` times, or until the episode ends
    size_t count;
    uint32_t repeats; // played so far of the first
    uint8_t seats;    // that chose them: the move ends early when another is to act
    bool over;
    bool reset; // first start a new episode, with `seed`
    uint64_t seed;
} pf_move;

// What env.hold has asked of a seat.
typedef struct {
    uint16_t held;
    uint16_t taps[3]; // which come first, for a tick each
    uint8_t tap_count;
} pf_held_stick;

// What became of the last episode that was stored.
typedef struct {
    pf_stored stored;
    char *error; // or NULL
} pf_receipt;

struct pf_instance {
    pf_hosted hosted;
    uint64_t id; // public
    pf_setup setup;
    pf_episode *episode;
    pf_tape tape;
    pf_env_player *players; // the creator first
    pf_index snapshots;
    size_t snapshot_bytes;
    pf_list watchers;
    uint32_t watcher_count, resets;

    // How it is played.
    uint32_t turn_ms; // or 0
    bool record, ranked, shared, realtime;
    uint32_t ranked_left; // how many more resets start ranked episodes
    uint32_t challenge;   // the day whose challenge it is, or 0
    bool dormant;         // it is from before a restart, and its player has not come back yet
    bool timed;           // it counts as a game on a clock

    // This episode.
    bool played;  // a client has made a move in it
    bool rewound; // it was restored, cloned or imported
    bool redrawn; // its luck was drawn afresh, so it has no replay
    bool stored;  // it has gone to the recorder, or must not go
    bool paused, was_paused;
    bool finished;  // `episode` had ended when the instance last settled
    uint32_t ticks; // and was at this tick
    pf_receipt receipt;

    // Each has a bit for each seat.
    uint8_t unjoined; // the game starts when none is left
    uint8_t attended; // a handle holds it
    uint8_t chosen;   // its next action is in `actions`
    uint8_t rematch;  // its player has asked for a new episode
    uint8_t steered;  // its actions come from `sticks`
    pf_actions actions;
    pf_held_stick sticks[PF_MAX_SEATS];

    pf_move move;
    pf_work *slice; // while a worker has the move
    void (*after_store)(pf_instance *instance);
    pf_call *closing; // the env.close that waits for the store
    pf_alarm *clock;
    uint64_t frames, frames_since_ms; // in real time
};

// The instance that a player is in, and the player whose handle a call has.
static inline pf_instance *pf_env_player_instance(const pf_env_player *player) {
    return PF_OWNER(player->handle.hosted, pf_instance, hosted);
}
static inline pf_env_player *pf_env_player_of(pf_call *call) {
    return PF_OWNER(pf_handle_of(call), pf_env_player, handle);
}

// Whether its players may not know its seed, nor try moves out.
static inline bool pf_instance_keeps_secrets(const pf_instance *instance) {
    return instance->ranked || instance->shared;
}

// instance.c

// Opens an instance with no episode or players. After a failure too, see pf_hosted_open.
pf_status pf_instance_open(pf_instance *instance, pf_call *call, uint32_t idle_ms);

// Frees an instance that was never opened. NULL is harmless.
void pf_instance_discard(pf_instance *instance);

// Adds a player with a handle of the given kind.
pf_status pf_instance_add_player(pf_instance *instance, unsigned seats, pf_handle_kind kind,
                                 pf_env_player **player, pf_error *error);

// The memory that it holds.
size_t pf_instance_bytes(const pf_instance *instance);

// Refuses "WHAT" in a ranked or shared game.
pf_status pf_instance_check_open(const pf_instance *instance, const char *what, const char *field,
                                 pf_error *error);

// Checks the kinds of observation that a call asks for, and claims room for them, before anything
// changes.
pf_status pf_instance_admit_timestep(const pf_instance *instance, pf_call *call, unsigned seats,
                                     unsigned kinds);

// The timestep of some seats, with no rewards.
pf_timestep pf_instance_timestep(const pf_instance *instance, unsigned seats, unsigned kinds);

// Writes the game, its terms and who sits where, as anyone may see them, into an open object.
void pf_instance_describe(const pf_instance *instance, pf_json *json);

// Writes the `players` of that alone.
void pf_instance_describe_seats(const pf_instance *instance, pf_json *json);

// Finds the player whose handle is a call's `env`, without waiting for its turn. Its instance may
// be busy.
pf_status pf_env_player_find(pf_call *call, pf_env_player **player);

// Writes a player's timestep into a call's result, and ends as a method does.
pf_status pf_env_player_reply(pf_env_player *player, pf_call *call, unsigned kinds);

// Defers a call until its player can act, or the episode has ended.
void pf_env_player_park(pf_env_player *player, pf_call *call, unsigned kinds);

// Fails every parked call, and forgets the choices that came with them.
void pf_instance_fail_parked(pf_instance *instance, pf_status status, const char *message);

// Ends a move, or notes another change: answers, tells watchers, and starts what was queued.
void pf_instance_settle(pf_instance *instance);

// Closes every instance in which a player has a seat.
void pf_instances_close_for(pf_server *server, const char *name);

// parking.c

// Keeps a game for the next start, if the daemon is stopping and it can go on then. It says so.
bool pf_instance_park(pf_instance *instance);

// Has a dormant game count again, and its clock run.
void pf_instance_wake(pf_instance *instance);

// move.c

// Starts a move. The instance is not busy, and the move's actions last until it settles.
void pf_instance_move(pf_instance *instance, pf_move move);

// Plays the chosen actions, and action 0 for the seats that have not chosen.
void pf_instance_play_chosen(pf_instance *instance);

// Makes the move that the players' choices now allow, if there is one, or else settles.
void pf_instance_proceed(pf_instance *instance);

// Leaves this episode, storing it if need be, and starts one with a seed.
void pf_instance_reset(pf_instance *instance, uint64_t seed);

// recording.c

// Notes that an episode begins, if it is ranked.
pf_status pf_instance_begin_recording(pf_instance *instance, pf_error *error);

// Stores the episode, ended or not, if it is owed to the recorder; and then calls `next`, at once
// if there was nothing to store. The instance is busy meanwhile. `next` may be NULL.
void pf_instance_store(pf_instance *instance, void (*next)(pf_instance *instance));

// Writes what became of the stored episode into an open object, if there is one.
void pf_receipt_write(const pf_receipt *receipt, pf_json *json);

// Forgets it.
void pf_receipt_clear(pf_receipt *receipt);

// clock.c

// Sets the clock for what the instance now waits for. A turn starts afresh if `moved`.
void pf_instance_wind_clock(pf_instance *instance, bool moved);

// stick.c

// Sets the next tick's actions for the seats that env.hold steers, and says whether any is a tap.
bool pf_instance_read_sticks(pf_instance *instance);

// Centres the sticks of a player who can no longer see, and pauses a game that is theirs alone.
void pf_env_player_let_go(pf_env_player *player);

// watch.c

// Sends the watchers the game as it stands; if it has closed, they are told so and let go.
void pf_instance_show(pf_instance *instance);
