// The waves, the manoeuvre programs, and what each enemy does.
#include "sim/uridium/manoeuvre.h"
#include "sim/uridium/motion.h"
#include "sim/uridium/programs.h"
#include "sim/uridium/waves.h"
#include "sim/uridium/weapons.h"
#include "tests/uridium/rig.h"

// Plays the tick on which the next wave is due.
static void call_wave(ur_state *state, int waves_before) {
    ur_hull *hull = ur_hull_in_play(&state->view);
    hull->waves = hull->most_waves = waves_before;
    state->view.phase_ticks = UR_WAVE_CHECK_TICKS - 1;
    rig_step(state, "noop", "noop");
}

// Plays a tick in which nothing harms the Manta, and it stays where it is.
static void linger(ur_state *state) {
    state->view.course.x -= ur_pace(&state->view.course);
    rig_hold_shielded(state, "noop", 1);
}

static int ticks_until(ur_state *state, ur_kind kind) {
    int ticks = 0;
    for (; !rig_find(state, kind); ticks++) {
        assert_that(ticks < 5000, "no %s came", pf_uridium_species[kind].name);
        linger(state);
    }
    return ticks;
}

TEST(fighters_appear_just_off_the_screen_wherever_the_manta_is) {
    for (int x = 0; x < 2000; x += 77) {
        ur_state state = rig_flight("start=9");
        pf_uridium_redraw_secrets(&state, x);
        state.view.course = (ur_course){x, x % 2 ? 768 : -768, x % 2 ? 1 : -1};
        call_wave(&state, 0);
        assert_in_range(rig_count(&state, UR_FIGHTER), 4, 6);
        const ur_actor *first = rig_find(&state, UR_FIGHTER);
        assert_in_range(abs(ur_pixels(first->body.x) - state.view.course.x), 165, 185);
        for (int tick = 0; abs(ur_pixels(first->body.x) - state.view.course.x) > UR_HALF_SCREEN;
             tick++) {
            assert_true(tick < 20);
            rig_hold_shielded(&state, "noop", 1);
        }
    }
}

TEST(waves_come_one_at_a_time_until_the_last_opens_the_landing) {
    static const int LEVELS[][2] = {{1, 8}, {2, 8}, {3, 9}, {15, 15}};
    for (size_t i = 0; i < PF_COUNT(LEVELS); i++) {
        ur_state state = rig_flight("");
        ur_view *view = &state.view;
        view->hulls[0].level = LEVELS[i][0];
        int waves = 0;
        while (!ur_landing_is_open(view)) {
            bool busy = view->live & UR_WAVE_SLOTS;
            view->players[0].shield_ticks = 2;
            rig_step(&state, "noop", "noop");
            assert_true(view->ticks < 20000);
            if (view->cues >> UR_CUE_WAVE & 1) {
                assert_true(!busy && view->phase_ticks % 64 == 0);
                waves++;
            }
        }
        assert_int_equal(waves, LEVELS[i][1]);
        assert_true(view->cues >> UR_CUE_LAND_NOW & 1);
        assert_int_equal(view->players[0].kills, 0);
    }
}

TEST(every_program_is_sound_data) {
    for (int id = 0; id < UR_PROGRAMS; id++) {
        const ur_program *program = &pf_uridium_programs[id];
        assert_that(program->name && program->length, "program %d is missing", id);
        int last = program->code[program->length - 1].op;
        assert_true(last == UR_OP_JUMP || last == UR_OP_BURST || last == UR_OP_VANISH);
        for (int at = 0; at < (int)program->length; at++) {
            ur_instruction now = program->code[at];
            if (now.op == UR_OP_MAYBE)
                assert_true(at + 2 < (int)program->length);
            if (now.op == UR_OP_REPEAT)
                assert_in_range(now.b, 1, at);
            if (now.op == UR_OP_JUMP) // to one that takes time, so that no tick is endless
                assert_true(now.a >= 0 && now.a < at && program->code[now.a].op < UR_OP_SPEED);
        }
    }
}

static ur_actor *fly_plan(ur_state *state, int plan, int flags) {
    int x = RIG_X + (flags & UR_REVERSED ? 140 : -140);
    ur_actor *fighter =
        rig_dummy(state, UR_FIGHTER, x, flags & UR_UPSIDE_DOWN ? RIG_Y + 30 : RIG_Y - 30);
    fighter->program = plan;
    fighter->flags = flags;
    fighter->body.heading = flags & UR_REVERSED ? UR_LEFT : UR_RIGHT;
    return fighter;
}

TEST(a_plan_flown_upside_down_or_reversed_is_its_exact_mirror) {
    for (int plan = 0; plan < UR_PLANS; plan++) {
        ur_state state = rig_flight("");
        const ur_body *upright = &fly_plan(&state, plan, 0)->body;
        const ur_body *inverted = &fly_plan(&state, plan, UR_UPSIDE_DOWN)->body;
        const ur_body *reversed = &fly_plan(&state, plan, UR_REVERSED)->body;
        bool curved = false;
        for (int tick = 0; tick < 100; tick++) {
            linger(&state);
            assert_int_equal(inverted->x, upright->x);
            assert_int_equal(inverted->y + upright->y, 2 * RIG_Y * UR_FINE);
            assert_int_equal(reversed->x + upright->x, 2 * RIG_X * UR_FINE);
            assert_int_equal(reversed->y, upright->y);
            curved |= upright->vy != 0;
        }
        assert_int_equal(curved, plan != UR_PLAN_PASS);
    }
}

TEST(a_chaser_lines_up_smoothly_behind_the_manta_and_then_fires) {
    for (uint64_t seed = 0; seed < 20; seed++) {
        ur_state state = rig_flight("");
        pf_uridium_redraw_secrets(&state, seed);
        call_wave(&state, 2);
        const ur_actor *chaser = rig_find(&state, UR_CHASER);
        assert_that(chaser, "the third wave is not a chaser");
        int side = pf_sign(ur_pixels(chaser->body.y) - RIG_Y);
        for (int tick = 0; !rig_find(&state, UR_BONIO); tick++) {
            ur_body before = chaser->body;
            rig_hold(&state, "noop", 1);
            assert_true(tick < 150);
            assert_true(abs(chaser->body.vx - before.vx) <= UR_CHASE_THRUST);
            assert_true(abs(chaser->body.vy - before.vy) <= UR_CHASE_THRUST);
            assert_true((ur_pixels(chaser->body.y) - RIG_Y) * side >= -1); // no overshoot
        }
        assert_in_range(ur_pixels(chaser->body.y), RIG_Y - 4, RIG_Y + 4);
        assert_in_range(state.view.course.x - ur_pixels(chaser->body.x), 70, 106);
        ur_state dodging = state;
        rig_hold(&dodging, "up", 40);
        rig_hold(&state, "noop", 40);
        assert_int_equal(dodging.view.players[0].lives, 3);
        assert_int_equal(state.view.players[0].lives, 2);
    }
}

static ur_state near_a(ur_tile tile, const char *options) {
    ur_state state = rig_flight(options);
    rig_put(&state, RIG_X + 100, RIG_Y - 50, tile);
    linger(&state);
    return state;
}

TEST(a_bunker_hits_a_manta_that_holds_its_course) {
    ur_state state = near_a(UR_TILE_BUNKER, "");
    ticks_until(&state, UR_BULLET);
    rig_hold(&state, "noop", 70);
    assert_int_equal(state.view.players[0].lives, 2);
}

TEST(a_silo_launches_a_missile_that_homes_or_times_out) {
    ur_state state = near_a(UR_TILE_SILO, "");
    ticks_until(&state, UR_MISSILE);
    ur_state chased = state;
    for (int tick = 0; tick < 60 && state.view.phase == UR_PHASE_FLIGHT; tick++) {
        state.view.course.x = RIG_X;
        rig_hold(&state, "noop", 1);
    }
    assert_int_equal(state.view.phase, UR_PHASE_LOST);

    int ticks = 0;
    for (; rig_find(&chased, UR_MISSILE); ticks++)
        linger(&chased);
    assert_int_equal(ticks, 151);
}

// Fires a missile at a still target. Returns the moves that it takes to hit, or 0 if it times out.
static int moves_to_hit(ur_point target, int speed, int moves, bool breaks_out) {
    enum { NEAR = 4 }; // well inside anything that a missile is fired at
    ur_body missile = {0};
    for (int move = 1; move <= moves; move++) {
        int heading = missile.heading;
        missile.lock = breaks_out ? missile.lock : 0;
        pf_uridium_home(&missile, target);
        assert_true(abs((int8_t)(missile.heading - heading)) <= UR_FULL_LOCK);
        pf_uridium_propel(&missile, speed);
        ur_move(&missile);
        ur_point place = ur_place(&missile);
        if (abs(place.x - target.x) <= NEAR && abs(place.y - target.y) <= NEAR)
            return move;
    }
    return 0;
}

TEST(a_close_target_is_orbited_without_the_270_degree_rule_and_always_hit_with_it) {
    static const int MISSILES[][2] = {{UR_ENEMY_MISSILE_SPEED, 140},
                                      {UR_MISSILE_SPEED, UR_MISSILE_TICKS}};
    for (size_t i = 0; i < PF_COUNT(MISSILES); i++) {
        int speed = MISSILES[i][0];
        int orbited = 0;
        for (int x = -120; x <= 120; x++) {
            for (int y = -120; y <= 120; y++) {
                assert_that(moves_to_hit((ur_point){x, y}, speed, MISSILES[i][1], true),
                            "a missile of speed %d misses %d, %d", speed, x, y);
                orbited += !moves_to_hit((ur_point){x, y}, speed, MISSILES[i][1], false);
            }
        }
        assert_true(orbited > 100);
        assert_int_equal(moves_to_hit((ur_point){0, speed * 5 / 6}, speed, 5000, false), 0);
    }
}

static void steer(ur_body *missile, int off_the_nose, int moves) {
    for (int move = 0; move < moves; move++) {
        int bearing = missile->heading + off_the_nose;
        pf_uridium_home(missile, (ur_point){pf_uridium_cos(bearing), pf_uridium_sin(bearing)});
    }
}

TEST(after_270_degrees_of_full_lock_a_missile_flies_straight_for_6_moves) {
    ur_body missile = {0};
    steer(&missile, UR_DOWN, 16);
    assert_int_equal(missile.heading, 192);
    steer(&missile, UR_DOWN, 6);
    assert_int_equal(missile.heading, 192);
    steer(&missile, UR_DOWN, 1);
    assert_int_equal(missile.heading, 204);
}

TEST(a_lesser_turn_resets_the_count) {
    ur_body missile = {0};
    steer(&missile, UR_DOWN, 15);
    steer(&missile, 4, 1);
    steer(&missile, UR_DOWN, 15);
    assert_int_equal(missile.straight, 0);
    steer(&missile, UR_DOWN, 1);
    assert_int_equal(missile.straight, 6);
}

TEST(a_tower_rises_sprays_and_hides_and_can_be_shot_only_when_up) {
    ur_state state = near_a(UR_TILE_TOWER, "");
    const ur_actor *tower = rig_find(&state, UR_TOWER);
    assert_false(ur_is_exposed(tower));
    ticks_until(&state, UR_SPARK);
    assert_true(tower->height == UR_RAISED && ur_is_exposed(tower));
    unsigned directions = 0;
    for (int tick = 0; tower->height; tick++) {
        assert_true(tick < 100);
        for (uint64_t left = state.view.live & UR_HAZARD_SLOTS; left;)
            directions |= 1U << state.view.actors[ur_take_bit(&left)].body.heading / 32;
        linger(&state);
    }
    assert_int_equal(directions, 0xFF);
    state.view.players[0].manta.y = ur_pixels(tower->body.y);
    rig_hold_shielded(&state, "fire", 10);
    assert_non_null(rig_find(&state, UR_TOWER));
}

TEST(a_cargo_ship_waits_and_then_takes_off_along_its_runway) {
    ur_state state = rig_flight("");
    rig_put(&state, RIG_X + 170, 40, UR_TILE_CARGO);
    rig_hold(&state, "noop", 5);
    const ur_actor *cargo = rig_find(&state, UR_CARGO);
    assert_that(cargo && !cargo->speed && !cargo->height, "no cargo ship is parked");
    ur_point parked = ur_place(&cargo->body);
    rig_hold(&state, "noop", 40);
    assert_true(cargo->speed > 0 && cargo->height == 0);
    rig_hold(&state, "noop", 50);
    assert_int_equal(cargo->height, UR_RAISED);
    assert_true(ur_pixels(cargo->body.x) > parked.x + 100 && ur_pixels(cargo->body.y) == parked.y);
    assert_int_equal(ur_tile_at(&state.view.hulls[0], ur_cell(parked.x), ur_cell(parked.y)),
                     UR_TILE_RUNWAY);
}

TEST(a_mine_is_pulled_every_4_ticks_cannot_be_shot_and_bursts) {
    ur_state state = near_a(UR_TILE_PORT, "start=3");
    ticks_until(&state, UR_MINE);
    const ur_actor *mine = rig_find(&state, UR_MINE);
    assert_false(ur_is_exposed(mine));
    int ticks = 0;
    for (; state.view.live & ur_slot_bit(&state.view, mine); ticks++) {
        if (ticks < 28) {
            assert_int_equal(mine->body.vx, -pf_min((ticks + 3) / 4, 6) * UR_FINE);
            assert_true(abs(mine->body.vy) <= 4 * UR_FINE);
        }
        linger(&state);
    }
    assert_int_equal(ticks, 128 + 4 * 3 + 1);
}

static int mean_wait_for_a_mine(const char *options) {
    enum { TRIES = 300 };
    const ur_state start = near_a(UR_TILE_PORT, options);
    int ticks = 0;
    for (int seed = 0; seed < TRIES; seed++) {
        ur_state state = start;
        pf_uridium_redraw_secrets(&state, seed);
        ticks += ticks_until(&state, UR_MINE);
    }
    return ticks / TRIES;
}

TEST(mines_come_sooner_on_later_levels_and_with_more_lives) {
    int plain = mean_wait_for_a_mine("lives=1");
    assert_true(mean_wait_for_a_mine("lives=9") < plain * 3 / 4);
    assert_true(mean_wait_for_a_mine("lives=1,start=9") < plain * 3 / 4);
}

TEST(the_giant_guards_a_fleets_last_ship_until_it_falls_or_leaves) {
    ur_state third = rig_flight("start=3");
    call_wave(&third, ur_scripted_waves(3) - 1);
    assert_true(!ur_giant(&third.view) && ur_landing_is_open(&third.view));

    ur_state state = rig_flight("start=4");
    call_wave(&state, ur_scripted_waves(4) - 1);
    assert_true(ur_giant(&state.view) && !ur_landing_is_open(&state.view));
    ur_state ignored = state;
    uint32_t heard = 0;
    for (int tick = 0; tick < 1300; tick++) {
        rig_hold_shielded(&ignored, "noop", 1);
        heard |= ignored.view.cues;
    }
    assert_true(heard >> UR_CUE_ENEMY_FIRE & heard >> UR_CUE_MISSILE & 1);
    assert_true(ur_landing_is_open(&ignored.view) && !ignored.view.players[0].score);

    int ticks = 0;
    for (; ur_giant(&state.view); ticks++) {
        state.view.players[0].manta.y = ur_pixels(ur_giant(&state.view)->body.y);
        rig_hold_shielded(&state, ticks % 2 ? "fire" : "noop", 1);
    }
    assert_in_range(ticks, 250, 600);
    assert_int_equal(state.view.players[0].score, 5000);
    assert_true(ur_landing_is_open(&state.view));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fighters_appear_just_off_the_screen_wherever_the_manta_is),
        cmocka_unit_test(waves_come_one_at_a_time_until_the_last_opens_the_landing),
        cmocka_unit_test(every_program_is_sound_data),
        cmocka_unit_test(a_plan_flown_upside_down_or_reversed_is_its_exact_mirror),
        cmocka_unit_test(a_chaser_lines_up_smoothly_behind_the_manta_and_then_fires),
        cmocka_unit_test(a_bunker_hits_a_manta_that_holds_its_course),
        cmocka_unit_test(a_silo_launches_a_missile_that_homes_or_times_out),
        cmocka_unit_test(
            a_close_target_is_orbited_without_the_270_degree_rule_and_always_hit_with_it),
        cmocka_unit_test(after_270_degrees_of_full_lock_a_missile_flies_straight_for_6_moves),
        cmocka_unit_test(a_lesser_turn_resets_the_count),
        cmocka_unit_test(a_tower_rises_sprays_and_hides_and_can_be_shot_only_when_up),
        cmocka_unit_test(a_cargo_ship_waits_and_then_takes_off_along_its_runway),
        cmocka_unit_test(a_mine_is_pulled_every_4_ticks_cannot_be_shot_and_bursts),
        cmocka_unit_test(mines_come_sooner_on_later_levels_and_with_more_lives),
        cmocka_unit_test(the_giant_guards_a_fleets_last_ship_until_it_falls_or_leaves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
