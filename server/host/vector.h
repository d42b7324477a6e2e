// A hosted vector of instances, and the parts of vec.*, whose table is in vec.c.
#pragma once

#include "proto/vec_config.h"
#include "server/host/handle.h"
#include "server/host/index.h"

// What a reply holds, and how.
typedef struct {
    unsigned kinds; // a bit for each pf_observation
    bool score, raw, lives;
    bool own; // the reply has the vector's own `observe`, which the pipeline shapes
} pf_vec_format;

typedef struct {
    pf_hosted hosted;
    pf_handle handle;
    pf_setup setup;
    pf_vec_desc desc;
    pf_vec *vec;
    pf_vec_format format;
    char *player;       // or NULL
    pf_buffer actions;  // of the step in hand
    pf_index snapshots; // of pf_vec
    size_t snapshot_bytes;
    uint64_t step_ns; // the processor time that steps have lately taken; 0 before the first
} pf_vector;

enum { PF_MAX_VEC_ARRAYS = 2 * (PF_OBSERVE_KINDS + 2) + 5 };

typedef struct {
    char name[PF_NAME_SIZE];
    pf_layout layout; // of one item
    bool by_seat;     // it is [N,S,...], not [N]
    bool sparse;      // a pass writes only some of its rows
    size_t offset, bytes;
    void *slot; // the pointer in the reply's `out` or `replays` that is to point at it
} pf_vec_array;

// The arrays of one reply, end to end in one block.
typedef struct {
    pf_vec_array items[PF_MAX_VEC_ARRAYS];
    size_t count, bytes;
    size_t shape[2];             // N and S
    const pf_pipeline *pipeline; // that shapes an observation, or NULL
    char *block;
    pf_vec_arrays out;
    int64_t *replays; // [N], if the vector is recorded
} pf_vec_reply;

// One pass over a vector: a reset, or with `actions` a step.
typedef struct {
    pf_vector *vector;
    pf_vec_format format;
    const uint16_t *actions;
    pf_vec_start start;
    uint64_t seed;
    pf_vec_reply reply;
} pf_vec_pass;

// vec.c

// The vector whose handle a call has entered.
pf_vector *pf_vector_of(pf_call *call);

// Answers with the arrays of the vector as it stands. It ends as a method does.
pf_status pf_vec_observe(pf_call *call);

// vec_rewind.c

// vec.assign, vec.snapshot, vec.restore and vec.forget.
pf_status pf_vec_assign_rows(pf_call *call);
pf_status pf_vec_snapshot(pf_call *call);
pf_status pf_vec_restore(pf_call *call);
pf_status pf_vec_forget(pf_call *call);

// Frees a vector's snapshots.
void pf_vec_forget_all(pf_vector *vector);

// vec_input.c

// Reads `observe`, `score`, `lives` and `encoding`, where they are given.
pf_status pf_vec_read_format(pf_call *call, pf_vec_format *format);

// Reads `seed`, `seeds` and `mask` into a pass over `count` instances.
pf_status pf_vec_read_start(pf_call *call, size_t count, pf_vec_pass *pass);

// Reads and checks `actions`.
pf_status pf_vec_read_actions(pf_call *call, pf_vec_pass *pass);

// vec_arrays.c

// Lays out a pass's arrays, and claims room for them, before anything changes. A raw reply's line
// is finished here, so that the pass writes straight into what is sent.
pf_status pf_vec_begin_reply(pf_call *call, pf_vec_pass *pass);

// The same for the raw reply of a single instance, which is laid out as a vector of one.
pf_status pf_vec_begin_single(pf_call *call, const pf_game *game, size_t seats, unsigned kinds,
                              pf_vec_arrays *out);

// Writes the arrays in base64, unless the reply is raw, and ends as a method does.
pf_status pf_vec_end_reply(pf_call *call, pf_vec_pass *pass);

// vec_pass.c

// Makes the pass, stores the episodes that it ends, and answers. It ends as a method does.
pf_status pf_vec_run(pf_call *call, pf_vec_pass *pass);

// Stores a vector's unfinished recordings, unless it is busy: then its pass does.
void pf_vec_wind_up(pf_vector *vector);

// The memory that a vector holds.
size_t pf_vector_bytes(const pf_vector *vector);
