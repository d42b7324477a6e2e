// Guesses which keys are down, and finds the action that their parts make together.
#include "clients/cli/play/stick.h"

#include <math.h>

#include "sim/core/controls.h"

static const double tap_s = 0.12;        // a keystroke holds its part this long
static const double repeat_s = 0.07;     // keystrokes closer than this are the terminal's repeats
static const double carry_s = 0.55;      // outlasts the pause before another key begins to repeat
static const double long_press_s = 0.18; // a key that is known to be down this long repeats

void pf_stick_init(pf_stick *stick, const pf_game *game) {
    *stick = (pf_stick){.game = game};
    for (int action = 0; action < game->minimal_actions; action++) {
        stick->parts[action] = pf_controls_parts(game, (uint16_t)action);
        stick->combines |= __builtin_popcountll(stick->parts[action]) > 1;
    }
}

// The action that is both of two at once, or -1.
static int combine(const pf_stick *stick, uint16_t first, uint16_t second) {
    int count = stick->game->minimal_actions;
    for (int action = 0; first < count && second < count && action < count; action++)
        if (stick->parts[action] == (stick->parts[first] | stick->parts[second]))
            return action;
    return -1;
}

static pf_hold *find_hold(pf_stick *stick, uint16_t action) {
    for (size_t i = 0; i < stick->hold_count; i++)
        if (stick->holds[i].action == action)
            return &stick->holds[i];
    return NULL;
}

static void drop_holds(pf_stick *stick, double now_s) {
    size_t kept = 0;
    for (size_t i = 0; i < stick->hold_count; i++)
        if (stick->holds[i].until_s > now_s || !stick->holds[i].played)
            stick->holds[kept++] = stick->holds[i];
    stick->hold_count = kept;
}

static pf_hold *add_hold(pf_stick *stick, uint16_t action, double now_s) {
    stick->hold_count += stick->hold_count < PF_STICK_HOLDS;
    memmove(stick->holds + 1, stick->holds, (stick->hold_count - 1) * sizeof(pf_hold));
    stick->holds[0] = (pf_hold){.action = action, .from_s = now_s, .last_s = -INFINITY};
    return stick->holds;
}

// A typed key silences the others' repeats. Those that go with it are taken to be still down.
static void carry_others(pf_stick *stick, uint16_t typed, double now_s, double for_s) {
    for (pf_hold *hold = stick->holds; hold < stick->holds + stick->hold_count; hold++) {
        if (hold->action == typed)
            continue;
        if (combine(stick, hold->action, typed) < 0)
            hold->until_s = now_s;
        else if (hold->repeating)
            hold->until_s = now_s + for_s;
    }
}

void pf_stick_move(pf_stick *stick, uint16_t action, pf_key_motion motion, double now_s) {
    drop_holds(stick, now_s);
    pf_hold *hold = find_hold(stick, action);
    if (motion == PF_KEY_RELEASED) {
        if (hold)
            hold->until_s = now_s;
        return;
    }
    hold = hold ? hold : add_hold(stick, action, now_s);
    hold->repeating =
        motion == PF_KEY_TYPED ? now_s - hold->last_s < repeat_s : motion == PF_KEY_REPEATED;
    hold->last_s = now_s;
    hold->until_s = motion == PF_KEY_TYPED ? now_s + tap_s : INFINITY;
    if (motion == PF_KEY_TYPED)
        carry_others(stick, action, now_s, hold->repeating ? tap_s : carry_s);
    if (stick->combines)
        return;
    hold->played = true; // by its keystroke
    bool wanted = !hold->repeating || (motion == PF_KEY_TYPED && stick->stroke_count == 0);
    if (wanted && stick->stroke_count < PF_STICK_STROKES)
        stick->strokes[stick->stroke_count++] = action;
}

static uint16_t read_single(pf_stick *stick, double now_s) {
    if (stick->stroke_count) {
        uint16_t action = stick->strokes[0];
        memmove(stick->strokes, stick->strokes + 1, --stick->stroke_count * sizeof action);
        return action;
    }
    for (const pf_hold *hold = stick->holds; hold < stick->holds + stick->hold_count; hold++)
        if (isinf(hold->until_s) && now_s - hold->from_s >= long_press_s)
            return hold->action;
    return 0;
}

// The newest key wins over any that cannot go with it.
static uint16_t read_combined(pf_stick *stick) {
    uint16_t action = stick->hold_count ? stick->holds[0].action : 0;
    for (pf_hold *hold = stick->holds; hold < stick->holds + stick->hold_count; hold++) {
        int both = combine(stick, action, hold->action);
        action = both < 0 ? action : (uint16_t)both;
        hold->played = true;
    }
    return action;
}

uint16_t pf_stick_read(pf_stick *stick, double now_s) {
    drop_holds(stick, now_s);
    return stick->combines ? read_combined(stick) : read_single(stick, now_s);
}
