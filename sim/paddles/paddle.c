// The paddle's readings, worked out by the compiler for each scale, and the VIC's registers.
#include "sim/paddles/paddle.h"

#include <stdio.h>

enum {
    FULL_READING = 255,
    LIVE_ARC = PF_KNOB_LIVE_TO - PF_KNOB_LIVE_FROM,
    PORT_IDLE = 255,      // the ports' lines are high until something pulls them down
    LEFT_FIRE_BIT = 16,   // of 37151
    RIGHT_FIRE_BIT = 128, // of 37152
};

#define READING(knob)                                                                              \
    ((knob) <= PF_KNOB_LIVE_FROM ? FULL_READING                                                    \
     : (knob) >= PF_KNOB_LIVE_TO ? 0                                                               \
                                 : (PF_KNOB_LIVE_TO - (knob)) * FULL_READING / LIVE_ARC)
#define CELL_AT(knob, span) ((span) - (READING(knob) * (span) / FULL_READING))

// CELL_AT backwards: the least reading that gives the cell before, and the knob just past it.
#define DIVIDE_UP(value, by) (((value) + ((by)-1)) / (by))
#define READING_BEFORE(cell, span) DIVIDE_UP(((span) + 1 - (cell)) * FULL_READING, span)
#define KNOB_INTO(cell, span)                                                                      \
    (PF_KNOB_LIVE_TO + 1 - DIVIDE_UP(READING_BEFORE(cell, span) * LIVE_ARC, FULL_READING))
#define FIRST_KNOB(cell, span) ((cell) >= 1 && (cell) <= (span) ? KNOB_INTO(cell, span) : 0)
#define TURNED_BACK(cell, span) ((cell) >= 1 && (cell) <= (span) ? KNOB_INTO(cell, span) - 1 : 0)
#define TURNED_ON(cell, span) FIRST_KNOB((cell) + 1, span)

// Lists of f(from, span), f(from + 1, span) and so on.
#define LIST_2(f, from, span) f(from, span), f((from) + 1, span)
#define LIST_8(f, from, span)                                                                      \
    LIST_2(f, from, span), LIST_2(f, (from) + 2, span), LIST_2(f, (from) + 4, span),               \
        LIST_2(f, (from) + 6, span)
#define LIST_32(f, from, span)                                                                     \
    LIST_8(f, from, span), LIST_8(f, (from) + 8, span), LIST_8(f, (from) + 16, span),              \
        LIST_8(f, (from) + 24, span)
#define LIST_128(f, from, span)                                                                    \
    LIST_32(f, from, span), LIST_32(f, (from) + 32, span), LIST_32(f, (from) + 64, span),          \
        LIST_32(f, (from) + 96, span)

#define EACH_KNOB(f, span) LIST_128(f, 0, span), LIST_128(f, 128, span)
#define EACH_CELL(f, span) LIST_8(f, 0, span), LIST_8(f, 8, span), LIST_8(f, 16, span)

// clang-format off
#define SCALE(span) {span, {EACH_KNOB(CELL_AT, span)}, {EACH_CELL(FIRST_KNOB, span)},              \
                     {[PF_PADDLE_BACK] = {EACH_CELL(TURNED_BACK, span)},                           \
                      [PF_PADDLE_ON] = {EACH_CELL(TURNED_ON, span)}}}
// clang-format on

const pf_scale pf_scale_17 = SCALE(17);
const pf_scale pf_scale_18 = SCALE(18);
const pf_scale pf_scale_19 = SCALE(19);
const pf_scale pf_scale_21 = SCALE(21);
const pf_scale pf_scale_22 = SCALE(22);

int pf_paddle_reading(int knob) {
    return READING(knob);
}

void pf_paddle_name_action(uint16_t action, char name[PF_NAME_SIZE]) {
    snprintf(name, PF_NAME_SIZE, "knob_%d%s", (action - PF_PADDLE_KNOB) % PF_KNOB_POSITIONS,
             action >= PF_PADDLE_KNOB_FIRE ? "_fire" : "");
}

void pf_paddle_hash(const pf_paddle *paddle, pf_hasher *hasher) {
    PF_HASH(hasher, paddle->knob);
    PF_HASH(hasher, paddle->cell);
    PF_HASH(hasher, paddle->fire);
}

void pf_paddle_write(const pf_paddle *paddles, int count, pf_json *json) {
    pf_json_array(json, "paddles");
    for (int i = 0; i < count; i++) {
        pf_json_object(json, NULL);
        pf_json_int(json, "knob", paddles[i].knob);
        pf_json_int(json, "reading", pf_paddle_reading(paddles[i].knob));
        pf_json_bool(json, "fire", paddles[i].fire);
        pf_json_object_end(json);
    }
    pf_json_array_end(json);

    pf_paddle left = paddles[0];
    pf_paddle right = count > 1 ? paddles[1] : (pf_paddle){.knob = PF_KNOB_START};
    pf_json_object(json, "registers");
    pf_json_int(json, "36872", pf_paddle_reading(left.knob));
    pf_json_int(json, "36873", pf_paddle_reading(right.knob));
    pf_json_int(json, "37151", PORT_IDLE - (left.fire ? LEFT_FIRE_BIT : 0));
    pf_json_int(json, "37152", PORT_IDLE - (right.fire ? RIGHT_FIRE_BIT : 0));
    pf_json_object_end(json);
}
