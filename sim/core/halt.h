// Cuts long work short from another thread, however deep in a table or an episode it is.
//
// Long loops ask pf_halted, and leave early with results that mean nothing. So whoever gives a
// thread a halt, and whatever caches results, keeps none that were finished after it was raised.
#pragma once

#include <stdatomic.h>

#include "sim/core/error.h"

typedef struct {
    atomic_bool raised;
    double most_s;                  // of processor time that the work may take; 0 for no limit
    atomic_uint_fast64_t helped_ns; // the processor time of helper threads that have ended
} pf_halt;

// This thread's, or NULL. A thread that helps with the work takes the same one.
extern _Thread_local pf_halt *pf_thread_halt;

static inline bool pf_halt_is_raised(const pf_halt *halt) {
    return halt && atomic_load_explicit(&halt->raised, memory_order_relaxed);
}

static inline bool pf_halted(void) {
    return pf_halt_is_raised(pf_thread_halt);
}

// Fails if this thread is halted. It is not PF_STOPPED, after which a result so far is good.
static inline pf_status pf_halt_check(pf_error *error) {
    return pf_halted() ? PF_FAIL(error, PF_LIMIT, NULL, "the work was cut short") : PF_OK;
}

// Is called by a helper thread as it ends.
void pf_halt_leave(void);
