// An agent outside the program, which is asked about many episodes at once.
#pragma once

#include <stdatomic.h>

#include "sim/core/observe.h"
#include "sim/core/processors.h"

// One action is wanted for each of `count` rows.
typedef struct {
    const char *name;
    const pf_game *game;
    int seat;
    pf_observation observation;
    size_t count;
    const pf_buffer *observations; // arrays, one after another; or a JSON list of states or texts
    const uint8_t *masks;
    const uint64_t *episodes; // each row's index in its batch
    const uint32_t *slots;    // a small number that is its seat's alone until its episode ends
    const bool *firsts;       // whether this is the seat's first move of the episode
    const int64_t *rewards;   // since its last move
    const char *task;         // of a suite, or NULL
} pf_question;

typedef struct {
    // What the player of this name sees: any kind but the hash, which tells of secrets.
    pf_observation (*observation)(void *context, const char *name);
    // Several threads may ask at once.
    pf_status (*ask)(void *context, const pf_question *question, uint16_t *actions,
                     pf_error *error);
    void *context;
    atomic_bool taken[PF_MAX_THREADS]; // the blocks of slots that are in use; they start false
} pf_agent;
