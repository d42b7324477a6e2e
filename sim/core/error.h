// How a function says what went wrong: a status to act on, and a message for a person.
#pragma once

#include "sim/core/base.h"

typedef enum {
    PF_OK,
    PF_INVALID,   // the input is malformed, misspelt or out of range
    PF_NOT_FOUND, // it names a handle, replay, job or file that does not exist
    PF_REFUSED,   // it is well formed, but the rules forbid it here or now
    PF_DENIED,    // the caller lacks the right
    PF_LIMIT,     // a stated limit would be passed
    PF_NO_MEMORY,
    PF_IO,      // a file, socket or database failed
    PF_STOPPED, // the work was cancelled
} pf_status;

typedef struct {
    pf_status status;
    char field[PF_NAME_SIZE]; // the parameter at fault, or empty
    char message[400];        // valid UTF-8 without control characters, whatever was quoted in it
} pf_error;

// Fills in `error`. Both `error` and `field` may be NULL; the arguments may point into `error`.
PF_API void pf_error_set(pf_error *error, pf_status status, const char *field, const char *format,
                         ...) PF_PRINTF(4, 5);

// Fills in `error` and gives `status`: `return PF_FAIL(error, PF_INVALID, "seed", "...");`.
#define PF_FAIL(error, status, ...) (pf_error_set(error, status, __VA_ARGS__), (status))

// The failure of an allocation.
#define PF_FAIL_MEMORY(error) PF_FAIL(error, PF_NO_MEMORY, NULL, "out of memory")

// Returns from the calling function with the status of `call`, unless that is PF_OK.
#define PF_TRY(call)                                                                               \
    do {                                                                                           \
        pf_status tried = (call);                                                                  \
        if (tried != PF_OK)                                                                        \
            return tried;                                                                          \
    } while (0)
