#include "sim/core/halt.h"

#include "sim/core/clock.h"

_Thread_local pf_halt *pf_thread_halt;

void pf_halt_leave(void) {
    if (pf_thread_halt)
        pf_thread_halt->helped_ns += (uint64_t)(pf_clock_thread_s() * 1e9);
}
