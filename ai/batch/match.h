// Seats filled for a batch: by policies, or by an agent outside the program.
#pragma once

#include "ai/batch/agent.h"
#include "ai/batch/conditions.h"
#include "ai/batch/kernel.h"
#include "sim/core/observe.h"
#include "sim/core/replay.h"

// Who takes a seat: a policy, or, where that has no kind, the outside agent's player of this name.
typedef struct {
    pf_policy policy;
    char outsider[PF_NAME_SIZE];
} pf_match_player;

typedef struct {
    pf_setup setup;
    pf_match_player players[PF_MAX_SEATS];
    pf_agent *agent;
    const pf_conditions *conditions;
    const pf_batch_kernel *kernel; // NULL where episodes go in lockstep
} pf_match;

// Reads a policy, or "@name" for an outsider.
pf_status pf_match_player_parse(pf_match_player *player, const pf_game *game, const char *spec,
                                pf_error *error);

// Appends a player as pf_match_player_parse reads it.
void pf_match_player_print(const pf_match_player *player, pf_buffer *out);

// Writes that as a string.
void pf_match_player_write(const pf_match_player *player, pf_json *json, const char *key);

// Writes the list `policies` into an open object.
void pf_match_players_write(const pf_match_player *players, size_t count, pf_json *json);

// Seats a player in each seat of an unprepared setup, and prepares it. `conditions` is optional,
// and so is `agent` if no outsider plays; both must outlive the match. Release it with
// pf_setup_release.
pf_status pf_match_prepare(pf_match *match, const pf_setup *setup, const pf_match_player *players,
                           const pf_conditions *conditions, pf_agent *agent, pf_error *error);

// How many episodes are worth playing at once.
size_t pf_match_least_block(const pf_match *match);

// Plays episodes `first` onwards of the batch with this seed; at most PF_MAX_BLOCK.
pf_status pf_match_play(const pf_match *match, uint64_t seed, uint64_t first, size_t count,
                        pf_outcome *outcomes, pf_error *error);

// Plays one episode of the batch and records it.
pf_status pf_match_record(const pf_match *match, uint64_t seed, uint64_t index, pf_replay *replay,
                          pf_error *error);
