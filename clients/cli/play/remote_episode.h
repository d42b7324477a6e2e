// One episode on a daemon, as the people at the keyboard see it.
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
    const char *opponent; // the other seat's policy, if it has one
    const char *player;   // or NULL
    bool ranked, daily, seeded;
    uint64_t seed;
} pf_remote_episode_desc;

typedef struct {
    pf_remote_episode_desc desc;
    pf_remote *remote;
    char env[96];

    // From the latest view. Text from the daemon is kept safe to print.
    bool terminated, truncated;
    unsigned acting; // a bit for each held seat that has a move
    uint64_t legal[PF_MAX_SEATS];
    int64_t scores[PF_MAX_SEATS], returns[PF_MAX_SEATS];
    pf_buffer text;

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

// Creates the episode. Free the episode even after a failure.
pf_status pf_remote_episode_open(pf_remote_episode *episode, const pf_remote_episode_desc *desc,
                                 pf_remote *remote, pf_error *error);

// Plays `count` steps in one request.
pf_status pf_remote_episode_play(pf_remote_episode *episode, const pf_step *steps, size_t count,
                                 pf_error *error);

// Closes the instance. An unfinished episode is stored as abandoned.
pf_status pf_remote_episode_close(pf_remote_episode *episode, pf_error *error);

// Asks for the table that the episode entered. The rows are good until the next request.
pf_status pf_remote_episode_table(pf_remote_episode *episode, const cJSON **rows, pf_error *error);

// Releases its memory.
void pf_remote_episode_free(pf_remote_episode *episode);
