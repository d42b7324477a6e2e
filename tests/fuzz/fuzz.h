// The fuzz targets. Each takes any bytes, aborts if a property fails, and says whether the bytes
// were good input. libFuzzer drives them (entry.c), and so does an ordinary suite (corpus.c).
#pragma once

#include <stdio.h>
#include <stdlib.h>

#include "proto/parse.h"

typedef bool fuzz_function(pf_span input);
fuzz_function fuzz_request, fuzz_session, fuzz_replay, fuzz_scene, fuzz_ilbm, fuzz_net,
    fuzz_websocket;

// How long fuzz_session waits for a reply, which may need a clock or another seat, before going on.
extern unsigned fuzz_patience_ms;

// The target with a name, or NULL.
fuzz_function *fuzz_find(const char *name);

// Aborts unless `condition` holds.
#define REQUIRE(condition)                                                                         \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fprintf(stderr, "%s:%d: failed: %s\n", __FILE__, __LINE__, #condition);                \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

// Whether a call succeeded. If not, its error must be one line of valid UTF-8, with that status.
bool fuzz_ok(pf_status status, const pf_error *error);

// Reads JSON as a file is read, in any encoding. NULL means that it was refused.
const cJSON *fuzz_read_document(pf_span input, pf_arena *arena);

// Parses what Playfield wrote, which must be JSON.
const cJSON *fuzz_read_own(pf_span text, pf_arena *arena);

// Whether two buffers hold the same bytes.
bool fuzz_same(const pf_buffer *a, const pf_buffer *b);
