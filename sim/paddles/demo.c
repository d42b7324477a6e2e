// The rules of paddle-demo.
#include "sim/paddles/demo.h"

#include <stdio.h>

// After the minimal set come the left knob's positions, without and with fire, then the right's.
enum { NOOP, UP, DOWN, LEFT, RIGHT, FIRE, MINIMAL_ACTIONS };
enum { KNOB_ACTIONS = PF_PADDLE_ACTIONS - PF_PADDLE_KNOB };

static const pf_action minimal_set[MINIMAL_ACTIONS] = {
    {"noop", "leave the knobs where they are", NULL},
    {"up", "move the ball up a row", "up w"},
    {"down", "move the ball down a row", "down s"},
    {"left", "move the ball a column to the left", "left a"},
    {"right", "move the ball a column to the right", "right d"},
    {"fire", "change the ball's colour", "space"},
};

// What each minimal action does to the left paddle and to the right.
static const uint16_t paddle_actions[MINIMAL_ACTIONS][2] = {
    [UP] = {0, PF_PADDLE_BACK},  [DOWN] = {0, PF_PADDLE_ON},   [LEFT] = {PF_PADDLE_BACK, 0},
    [RIGHT] = {PF_PADDLE_ON, 0}, [FIRE] = {PF_PADDLE_FIRE, 0},
};

static const pf_scale *const scales[2] = {&pf_scale_21, &pf_scale_22};

static uint16_t action_on(int side, int action) {
    if (action < MINIMAL_ACTIONS)
        return paddle_actions[action][side];
    int knob = action - MINIMAL_ACTIONS;
    return knob / KNOB_ACTIONS == side ? PF_PADDLE_KNOB + knob % KNOB_ACTIONS : PF_PADDLE_NOOP;
}

static void name_action(uint16_t action, char name[PF_NAME_SIZE]) {
    int side = action >= MINIMAL_ACTIONS + KNOB_ACTIONS;
    char knob[PF_NAME_SIZE];
    pf_paddle_name_action(action_on(side, action), knob);
    snprintf(name, PF_NAME_SIZE, "%s_%s", side ? "right" : "left", knob);
}

static void reset(void *state, const pf_options *options, uint64_t seed) {
    (void)options, (void)seed;
    pf_demo *demo = state;
    for (int side = 0; side < 2; side++)
        demo->paddles[side] = pf_paddle_start(scales[side]);
    demo->colour = PF_VIC_PURPLE;
}

static bool step(void *state, const uint16_t *actions, int32_t *rewards) {
    (void)rewards;
    pf_demo *demo = state;
    for (int side = 0; side < 2; side++)
        pf_paddle_act(&demo->paddles[side], scales[side], action_on(side, actions[0]));
    if (demo->paddles[0].fire || demo->paddles[1].fire)
        demo->colour = demo->colour == PF_VIC_YELLOW ? PF_VIC_RED : demo->colour + 1;
    return false;
}

static void hash(const void *state, pf_hasher *hasher) {
    const pf_demo *demo = state;
    for (int side = 0; side < 2; side++)
        pf_paddle_hash(&demo->paddles[side], hasher);
    PF_HASH(hasher, demo->colour);
}

static void redraw_secrets(void *state, uint64_t seed) {
    (void)state, (void)seed;
}

static uint64_t legal(const void *view, int seat) {
    (void)seat;
    const pf_demo *demo = view;
    unsigned column = demo->paddles[0].cell, row = demo->paddles[1].cell;
    return 1U << NOOP | (row > 0) << UP | (row < PF_VIC_ROWS - 1) << DOWN | (column > 0) << LEFT |
           (column < PF_VIC_COLUMNS - 1) << RIGHT | 1U << FIRE;
}

static int64_t score(const void *view, int seat) {
    (void)view, (void)seat;
    return 0;
}

static const pf_knob_control knobs[] = {
    PF_PADDLE_CONTROL("left", false, MINIMAL_ACTIONS, PF_PAPER_LEFT, PF_CHARACTER_WIDTH, 1,
                      PF_VIC_COLUMNS - 1),
    PF_PADDLE_CONTROL("right", true, MINIMAL_ACTIONS + KNOB_ACTIONS, PF_PAPER_TOP,
                      PF_CHARACTER_HEIGHT, 1, PF_VIC_ROWS - 1),
};

static const pf_cue cues[] = {{"colour", PF_CUE_BOUNCE}};

static pf_cue_set hear(const void *before, const void *after, int seat) {
    (void)seat;
    return pf_cue_if(((const pf_demo *)before)->colour != ((const pf_demo *)after)->colour, 0);
}

const pf_game pf_game_paddle_demo = {
    .name = "paddle-demo",
    .title = "Paddle Demo",
    .summary = "Steer a ball about the VIC-20's screen with two paddles.",
    .description =
        "The left knob sets the ball's column, 0 to 21, and the right knob its row, 0 to "
        "22. Fire changes its colour. There is no score, and only the step cap ends it.",
    .rules = 1,
    .terms = {.seats = 1, .max_steps = 1000, .policy = "random"},
    .ticks_per_second = 15,
    .state_size = sizeof(pf_demo),
    .view_size = sizeof(pf_demo),
    .actions = minimal_set,
    .minimal_actions = MINIMAL_ACTIONS,
    .action_count = MINIMAL_ACTIONS + 2 * KNOB_ACTIONS,
    .vector_size = PF_DEMO_VECTOR_SIZE,
    .reset = reset,
    .step = step,
    .hash = hash,
    .redraw_secrets = redraw_secrets,
    .legal = legal,
    .score = score,
    .name_action = name_action,
    .write_state = pf_demo_write_state,
    .write_vector = pf_demo_write_vector,
    .name_vector = pf_demo_name_vector,
    .write_text = pf_demo_write_text,
    .draw = pf_demo_draw,
    .instructions = "One paddle moves the ball across, and the other up and down. Fire changes its "
                    "colour. There is no score: this is for getting the feel of the knobs.",
    .knobs = knobs,
    .knob_count = PF_COUNT(knobs),
    .cues = cues,
    .cue_count = PF_COUNT(cues),
    .hear = hear,
};
