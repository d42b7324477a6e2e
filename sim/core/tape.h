// What each seat really did on each tick. A zeroed tape is empty and ready.
#pragma once

#include "sim/core/buffer.h"

// The longest episode that is recorded, so that every replay fits in a protocol line.
enum { PF_MAX_RECORDED_TICKS = 500000 };

typedef struct {
    pf_buffer bytes; // little-endian uint16, seat by seat within tick by tick; check `failed`
} pf_tape;

// Appends one tick.
static inline void pf_tape_add(pf_tape *tape, const uint16_t *actions, int seats) {
    for (int seat = 0; seat < seats; seat++) {
        uint8_t pair[2] = {(uint8_t)actions[seat], (uint8_t)(actions[seat] >> 8)};
        pf_buffer_add(&tape->bytes, pair, sizeof pair);
    }
}

// Reads one tick.
static inline void pf_tape_get(const pf_tape *tape, size_t tick, uint16_t *actions, int seats) {
    const uint8_t *pair = (const uint8_t *)tape->bytes.data + tick * 2 * (size_t)seats;
    for (int seat = 0; seat < seats; seat++, pair += 2)
        actions[seat] = (uint16_t)(pair[0] | pair[1] << 8);
}
