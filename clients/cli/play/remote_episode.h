// One episode on a daemon, as the people at the keyboard see it.
//
// The daemon sends the screen's text at a pace that a person can follow, with the reels' spins and
// each of an opponent's moves. So the screen may be behind the game.
#pragma once

#include "clients/cli/remote/remote.h"
#include "sim/core/game.h"

// What to play. The strings outlive the episode.
typedef struct {
    const pf_game *game;
    pf_options options;
    int seats;
    int seat;             // the person's, or the first person's
    bool shared;          // two people hold both seats
    bool by_invite;       // the other seat is played from elsewhere
    const char *invite;   // to join with, or NULL to create the game
    const char *opponent; // the other seat's policy, if it has one
    const char *player;   // or NULL
    bool ranked, daily, seeded;
    uint64_t seed;
} pf_remote_episode_desc;

typedef struct {
    pf_remote_episode_desc desc; // joining fills in the seat
    pf_remote *remote;
    char env[96];
    pf_buffer invite; // for the other player, if this end made the game
    bool realtime;    // the daemon keeps the clock, and takes held keys

    // The game as it stands.
    int64_t ticks, own_ticks; // now, and after the last move from this keyboard
    bool terminated, truncated;
    bool waiting, deserted; // the other player has yet to join; has left
    unsigned acting;        // a bit for each held seat that has a move
    uint64_t legal[PF_MAX_SEATS];
    int64_t scores[PF_MAX_SEATS], returns[PF_MAX_SEATS];

    // The screen. Text from the daemon is kept safe to print.
    pf_buffer text;
    int64_t shown_ticks; // that it shows, or leads to
    bool behind;         // more pictures are to come
    bool interlude;      // and the last that came said so
    bool turn_passed;    // the last move was followed by another seat's, or by the end
    bool closed;         // by the daemon

    // From the view that ends it, or from leaving it.
    int64_t replay;   // 0 if it was not stored
    pf_buffer seed;   // as the daemon gave it
    pf_buffer board;  // that it entered
    pf_buffer reason; // why it entered none, or was not stored
} pf_remote_episode;

// An action for each seat.
typedef struct {
    uint16_t actions[PF_MAX_SEATS];
} pf_step;

// Whether the episode has ended.
static inline bool pf_remote_episode_over(const pf_remote_episode *episode) {
    return episode->terminated || episode->truncated;
}

// Creates or joins the episode, which must then stay where it is. Free it even after a failure.
pf_status pf_remote_episode_open(pf_remote_episode *episode, const pf_remote_episode_desc *desc,
                                 pf_remote *remote, pf_error *error);

// Takes the next message, which pf_remote_ready has announced.
pf_status pf_remote_episode_listen(pf_remote_episode *episode, pf_error *error);

// Plays `count` steps in one request. By invite it plays the first, and does not wait for it.
pf_status pf_remote_episode_play(pf_remote_episode *episode, const pf_step *steps, size_t count,
                                 pf_error *error);

// On the daemon's clock: plays `tap` for a tick unless it is 0, and then holds an action.
pf_status pf_remote_episode_hold(pf_remote_episode *episode, uint16_t tap, uint16_t held,
                                 pf_error *error);

// Has the screen leap to the game as it stands.
pf_status pf_remote_episode_skip(pf_remote_episode *episode, pf_error *error);

// Gives up the game. An unfinished episode is stored as abandoned, unless another player stays.
pf_status pf_remote_episode_close(pf_remote_episode *episode, pf_error *error);

// Asks for the table that the episode entered. The rows are good until the next request.
pf_status pf_remote_episode_table(pf_remote_episode *episode, const cJSON **rows, pf_error *error);

// Releases its memory.
void pf_remote_episode_free(pf_remote_episode *episode);
