// The order of things: a step of play, lost ships, ends of waves, turns, and the screens between.
#include "sim/defender/rules.h"

enum { FIRST_BOMBS = 3 };

// How long each phase lasts, if time ends it. Fire ends a screen sooner.
static const uint16_t phase_steps[DEF_PHASES] = {
    [DEF_HYPERSPACE] = DEF_HYPERSPACE_STEPS,
    [DEF_DYING] = DEF_DYING_STEPS,
    [DEF_TITLE] = 6 * DEF_SECOND,
    [DEF_GET_READY] = 2 * DEF_SECOND,
    [DEF_WAVE_END] = 3 * DEF_SECOND,
    [DEF_GAME_OVER] = 2 * DEF_SECOND,
    [DEF_TABLE] = 5 * DEF_SECOND,
};

static void get_ready(pf_defender *game) {
    pf_defender_launch(game);
    def_enter(game, game->view.screens ? DEF_GET_READY : DEF_PLAYING);
}

void pf_defender_begin_game(pf_defender *game) {
    pf_defender_view *view = &game->view;
    view->credits--;
    view->turn = 0;
    for (int seat = 0; seat < view->seats; seat++) {
        pf_defender_player *player = &view->players[seat];
        player->score = 0;
        player->ships = view->first_ships;
        player->bombs = FIRST_BOMBS;
        player->bodies_alive = DEF_BODIES;
        pf_defender_begin_wave(game, player, view->first_wave);
    }
    get_ready(game);
}

static void end_game(pf_defender *game) {
    if (game->view.credits)
        pf_defender_begin_game(game);
    else
        def_enter(game, DEF_FINISHED);
}

// Gives the turn to the next player who has a ship, who may be the same one.
static void pass_turn(pf_defender *game) {
    pf_defender_view *view = &game->view;
    for (int i = 1; i <= view->seats; i++) {
        int seat = (view->turn + i) % view->seats;
        if (view->players[seat].ships) {
            view->turn = seat;
            view->bonus = 0;
            get_ready(game);
            return;
        }
    }
    if (view->screens)
        def_enter(game, DEF_TABLE);
    else
        end_game(game);
}

// Goes on from a wave's end or a lost ship, or both at once.
static void carry_on(pf_defender *game) {
    pf_defender_view *view = &game->view;
    pf_defender_player *player = def_turn(game);
    bool lost = view->ship_lost;
    view->ship_lost = false;
    if (def_aliens_left(view) == 0 && player->ships)
        pf_defender_begin_wave(game, player, player->wave + 1);
    if (!player->ships)
        def_sound(game, DEF_SOUND_GAME_OVER);
    if (!lost)
        get_ready(game);
    else if (!player->ships && view->screens)
        def_enter(game, DEF_GAME_OVER);
    else
        pass_turn(game);
}

// Clears the world, and pays for the wave if it is over.
static void stop_play(pf_defender *game) {
    pf_defender_view *view = &game->view;
    pf_defender_player *player = def_turn(game);
    pf_defender_recall(game);
    if (def_aliens_left(view) == 0) {
        player->waves_cleared++;
        view->bonus = def_body_bonus(player->wave) * player->bodies_alive;
        pf_defender_award(game, view->bonus);
        def_sound(game, DEF_SOUND_WAVE_END);
        if (view->screens) {
            def_enter(game, DEF_WAVE_END);
            return;
        }
    }
    carry_on(game);
}

static void move_world(pf_defender *game) {
    pf_defender_move_shots(game);
    pf_defender_move_aliens(game);
    pf_defender_move_bodies(game);
    pf_defender_run_clocks(game);
}

static void play(pf_defender *game, unsigned controls, unsigned pressed) {
    pf_defender_fly(game, controls, pressed);
    move_world(game);
    if (game->view.phase == DEF_PLAYING)
        pf_defender_fight(game);
    if (game->view.phase == DEF_PLAYING && def_aliens_left(&game->view) == 0)
        stop_play(game);
}

static void end_phase(pf_defender *game) {
    pf_defender_view *view = &game->view;
    switch (view->phase) {
    case DEF_HYPERSPACE:
        pf_defender_reenter(game);
        break;
    case DEF_DYING:
        stop_play(game);
        break;
    case DEF_TITLE:
        def_enter(game, DEF_GET_READY);
        break;
    case DEF_GET_READY:
        def_enter(game, DEF_PLAYING);
        break;
    case DEF_WAVE_END:
        carry_on(game);
        break;
    case DEF_GAME_OVER:
        view->cursor = 0;
        if (def_turn(game)->score)
            def_enter(game, DEF_ENTER_INITIALS);
        else
            pass_turn(game);
        break;
    case DEF_ENTER_INITIALS:
        pf_defender_enter_score(game);
        pass_turn(game);
        break;
    default:
        end_game(game);
    }
}

void pf_defender_advance(pf_defender *game, unsigned controls) {
    pf_defender_view *view = &game->view;
    unsigned pressed = controls & ~view->held;
    view->held = controls;
    view->sounds = 0;
    view->earned = 0;
    view->tick++;
    view->phase_ticks++;
    view->bomb_flash -= view->bomb_flash > 0;
    view->planet_flash -= view->planet_flash > 0;
    if (view->phase == DEF_PLAYING) {
        play(game, controls, pressed);
    } else if (view->phase == DEF_ENTER_INITIALS) {
        if (pf_defender_edit_initials(game, controls, pressed))
            end_phase(game);
    } else {
        if (view->phase == DEF_HYPERSPACE)
            move_world(game);
        if (view->phase_ticks >= phase_steps[view->phase] || pressed & DEF_FIRE)
            end_phase(game);
    }
}
