// Games of Uridium 2 that a test sets up by hand, and plays through the real `step`.
#include "tests/uridium/rig.h"

#include "sim/uridium/programs.h"
#include "sim/uridium/reactor.h"
#include "sim/uridium/waves.h"
#include "tests/support/setup.h"

enum { LONGEST_WAIT_TICKS = 5000 };

ur_state rig_game(const char *options, uint64_t seed) {
    pf_options values;
    ur_state state = {0};
    assert_ok(options_from_words(&pf_game_uridium, options, &values, &test_error));
    pf_game_uridium.reset(&state, &values, seed);
    return state;
}

ur_state rig_flight(const char *options) {
    ur_state state = rig_game(options, 1);
    rig_await(&state, UR_PHASE_FLIGHT);
    ur_hull *hull = ur_hull_in_play(&state.view);
    for (int column = 0; column < hull->columns; column++)
        for (int row = 0; row < UR_ROWS; row++)
            pf_uridium_set_tile(hull, column, row, UR_TILE_DECK);
    state.view.course.x = RIG_X;
    return state;
}

bool rig_step(ur_state *state, const char *first, const char *second) {
    uint16_t actions[PF_MAX_SEATS];
    int32_t rewards[PF_MAX_SEATS] = {0};
    assert_ok(pf_game_find_action(&pf_game_uridium, first, &actions[0], &test_error));
    assert_ok(pf_game_find_action(&pf_game_uridium, second, &actions[1], &test_error));
    return pf_game_uridium.step(state, actions, rewards);
}

void rig_hold(ur_state *state, const char *action, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        if (state->view.phase == UR_PHASE_FLIGHT)
            state->view.phase_ticks = 0;
        rig_step(state, action, "noop");
    }
}

void rig_hold_shielded(ur_state *state, const char *action, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        state->view.players[0].shield_ticks = 2;
        rig_hold(state, action, 1);
    }
}

void rig_await(ur_state *state, ur_phase phase) {
    for (int tick = 0; state->view.phase != phase; tick++) {
        assert_that(tick < LONGEST_WAIT_TICKS, "phase %d never came", phase);
        assert_false(rig_step(state, "noop", "noop"));
    }
}

void rig_put(ur_state *state, int x, int y, ur_tile tile) {
    ur_view *view = &state->view;
    pf_uridium_set_tile(ur_hull_in_play(view), ur_cell(x), ur_cell(y), tile);
    pf_uridium_remove(view, UR_SURFACE_SLOTS);
    view->awake_from = view->awake_to = 0;
}

ur_actor *rig_dummy(ur_state *state, ur_kind kind, int x, int y) {
    ur_actor *actor = pf_uridium_spawn(&state->view, kind, (ur_point){x, y});
    assert_that(actor, "no slot is free");
    actor->program = UR_PROGRAM_ICON;
    return actor;
}

void rig_shoot(ur_state *state, int seat) {
    ur_point ship = ur_ship_place(&state->view, seat);
    rig_dummy(state, UR_BULLET, ship.x, ship.y);
}

void rig_land(ur_state *state) {
    ur_view *view = &state->view;
    rig_await(state, UR_PHASE_FLIGHT);
    ur_hull *hull = ur_hull_in_play(view);
    hull->waves = ur_scripted_waves(hull->level);
    view->course.x = ur_strip_x(hull) - 10;
    rig_await(state, UR_PHASE_REACTOR);
}

void rig_destroy_core(ur_state *state) {
    ur_view *view = &state->view;
    view->actors[UR_CORE_SLOT].strength = 1;
    view->players[view->lead].shots[0] =
        (ur_shot){.body = ur_body_at((ur_point){UR_CORE_X, UR_CORE_Y}), .kind = UR_SHOT_BOLT};
    rig_step(state, "noop", "noop");
    assert_int_equal(view->phase, UR_PHASE_ESCAPE);
}

int rig_count(const ur_state *state, ur_kind kind) {
    int count = 0;
    for (uint64_t left = state->view.live; left;)
        count += state->view.actors[ur_take_bit(&left)].kind == kind;
    return count;
}

ur_actor *rig_find(ur_state *state, ur_kind kind) {
    for (uint64_t left = state->view.live; left;) {
        ur_actor *actor = &state->view.actors[ur_take_bit(&left)];
        if (actor->kind == kind)
            return actor;
    }
    return NULL;
}

int rig_shots(const ur_state *state, ur_shot_kind kind) {
    int count = 0;
    for (int i = 0; i < UR_MAX_SHOTS; i++)
        count += state->view.players[0].shots[i].kind == kind;
    return count;
}
