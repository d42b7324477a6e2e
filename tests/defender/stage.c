#include "tests/defender/stage.h"

pf_defender stage_game(const char *options, uint64_t seed) {
    pf_setup setup = test_setup("defender", options, "me", "me");
    pf_defender game;
    memset(&game, 0, sizeof(game));
    pf_game_defender.reset(&game, &setup.options, seed);
    pf_setup_release(&setup);
    return game;
}

void stage_remove_aliens(pf_defender *game) {
    game->view.alien_count = 0;
    memset(game->view.alive, 0, sizeof(game->view.alive));
}

pf_defender stage_empty(const char *options, uint64_t seed) {
    pf_defender game = stage_game(options, seed);
    stage_remove_aliens(&game);
    def_turn(&game)->waiting[DEF_LANDER] = 0;
    def_turn(&game)->waiting[DEF_POD] = 1;
    return game;
}

pf_defender_thing *stage_alien(pf_defender *game, pf_defender_kind kind, int right_px,
                               int below_px) {
    const pf_defender_ship *ship = &game->view.ship;
    return pf_defender_add_alien(game, kind, ship->x + PX(right_px), ship->y + PX(below_px));
}

pf_defender_thing *stage_shot(pf_defender *game, pf_defender_kind kind, int right_px,
                              int below_px) {
    pf_defender_view *view = &game->view;
    pf_defender_thing *shot = &view->shots[view->shot_count++];
    *shot = (pf_defender_thing){.kind = kind,
                                .x = def_wrap(view->ship.x + PX(right_px)),
                                .y = view->ship.y + PX(below_px),
                                .timer = 250};
    return shot;
}

int32_t stage_play(pf_defender *game, unsigned controls, int steps) {
    int32_t points = 0;
    for (int i = 0; i < steps; i++) {
        const int seat = game->view.turn;
        uint16_t actions[PF_MAX_SEATS] = {0};
        int32_t rewards[PF_MAX_SEATS] = {0};
        actions[seat] = pf_defender_action(controls);
        assert_int_not_equal(game->view.phase, DEF_FINISHED);
        assert_int_equal(pf_game_defender.acting(game), 1U << seat);
        bool over = pf_game_defender.step(game, actions, rewards);
        assert_int_equal(over, game->view.phase == DEF_FINISHED);
        assert_int_equal(rewards[1 - seat], 0);
        points += rewards[seat];
    }
    return points;
}

int stage_until(pf_defender *game, unsigned controls, pf_defender_sound cue, int most) {
    for (int steps = 1;; steps++) {
        assert_that(steps <= most, "cue %d did not sound in %d steps", cue, most);
        stage_play(game, controls, 1);
        if (game->view.sounds >> cue & 1)
            return steps;
    }
}

void stage_move_aliens(pf_defender *game) {
    game->view.tick++;
    game->view.sounds = 0;
    pf_defender_move_aliens(game);
}

int32_t stage_clear_wave(pf_defender *game) {
    pf_defender_view *view = &game->view;
    const int count = view->alien_count;
    stage_remove_aliens(game);
    for (int i = 0; i < count; i++)
        if (view->aliens[i].kind == DEF_BAITER)
            view->aliens[view->alien_count++] = view->aliens[i];
    view->alive[DEF_BAITER] = view->alien_count;
    memset(def_turn(game)->waiting, 0, DEF_ALIEN_KINDS);
    return stage_play(game, 0, 1);
}

void stage_crash(pf_defender *game) {
    stage_shot(game, DEF_MINE, 0, 0);
    stage_play(game, 0, 1);
    assert_int_equal(game->view.phase, DEF_DYING);
    stage_play(game, 0, DEF_DYING_STEPS);
}
