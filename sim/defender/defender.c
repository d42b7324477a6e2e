// Defender's descriptor: its options, actions and metrics, and the way in to its rules.
#include <string.h>

#include "sim/defender/observe.h"
#include "sim/defender/rules.h"

_Static_assert(sizeof(pf_defender) <= PF_MAX_STATE_SIZE, "the state is small");

enum { STEPS_A_GAME = 30 * 60 * DEF_SECOND, MOST_STEPS = 500000 };

enum { WAVE, LIVES, PLAYERS, SCREENS, CREDITS, BAITER_DELAY, BAITER_GAP, ALIENS };

static const pf_option options[] = {
    [WAVE] = {"wave", "the first attack wave", PF_OPTION_INT, 1, 1, 99},
    [LIVES] = {"lives", "the ships that each player starts with", PF_OPTION_INT, 3, 1, 99},
    [PLAYERS] = {"players", "two players take turns, each with a world of their own", PF_OPTION_INT,
                 1, 1, PF_MAX_SEATS},
    [SCREENS] = {"screens", "play out the title, get-ready, bonus, game-over and initials screens",
                 PF_OPTION_BOOL, false},
    [CREDITS] = {"credits", "games in the episode; the best is its score; initials carry over",
                 PF_OPTION_INT, 1, 1, DEF_MAX_CREDITS},
    [BAITER_DELAY] = {"baiter_delay", "the seconds of a wave before its first Baiter comes",
                      PF_OPTION_INT, DEF_BAITER_DELAY_S, 1, 1000},
    [BAITER_GAP] = {"baiter_gap", "the seconds from one Baiter to the next", PF_OPTION_INT,
                    DEF_BAITER_GAP_S, 1, 1000},
    [ALIENS] = {"aliens", "the number of aliens in each wave, in percent of the usual",
                PF_OPTION_INT, DEF_ALIENS_PERCENT, 10, 1000},
};

// An action's number is 0, 1 or 2 for level, up or down; plus 3 for thrust, 6 for reverse and 12
// for fire.
enum { NOOP, UP, DOWN, THRUST = 3, REVERSE = 6, FIRE = 12, BOMB = 24, HYPERSPACE, ACTIONS };

static const pf_action actions[ACTIONS] = {
    {"noop", "coast"},
    {"up", "climb; or choose the next letter", "up w"},
    {"down", "dive; or choose the letter before", "down s"},
    {"thrust", "speed up the way the ship faces", "right d"},
    {"up_thrust", "climb and thrust"},
    {"down_thrust", "dive and thrust"},
    {"reverse", "turn round, once for each press", "left a"},
    {"up_reverse", "climb and turn round"},
    {"down_reverse", "dive and turn round"},
    {"thrust_reverse", "turn round and thrust"},
    {"up_thrust_reverse", "climb, turn round and thrust"},
    {"down_thrust_reverse", "dive, turn round and thrust"},
    {"fire", "fire the laser; or leave a screen, or accept a letter", "space"},
    {"up_fire", "climb and fire"},
    {"down_fire", "dive and fire"},
    {"thrust_fire", "thrust and fire"},
    {"up_thrust_fire", "climb, thrust and fire"},
    {"down_thrust_fire", "dive, thrust and fire"},
    {"reverse_fire", "turn round and fire"},
    {"up_reverse_fire", "climb, turn round and fire"},
    {"down_reverse_fire", "dive, turn round and fire"},
    {"thrust_reverse_fire", "turn round, thrust and fire"},
    {"up_thrust_reverse_fire", "climb, turn round, thrust and fire"},
    {"down_thrust_reverse_fire", "dive, turn round, thrust and fire"},
    {"bomb", "set off a smart bomb, once for each press", "b"},
    {"hyperspace", "jump to a random place; one jump in four destroys the ship", "h"},
};

uint16_t pf_defender_action(unsigned controls) {
    if (controls & (DEF_BOMB | DEF_JUMP))
        return controls & DEF_BOMB ? BOMB : HYPERSPACE;
    return controls % DEF_THRUSTING % THRUST + THRUST * (controls / DEF_THRUSTING);
}

static unsigned controls_of(unsigned action) {
    if (action >= BOMB)
        return action == BOMB ? DEF_BOMB : DEF_JUMP;
    return action % THRUST + DEF_THRUSTING * (action / THRUST);
}

static pf_status configure(const pf_options *chosen, pf_terms *terms, pf_error *error) {
    (void)error;
    terms->seats = chosen->values[PLAYERS];
    terms->own_score = chosen->values[CREDITS] > 1;
    terms->max_steps = pf_min(STEPS_A_GAME * terms->seats * chosen->values[CREDITS], MOST_STEPS);
    return PF_OK;
}

static void reset(void *state, const pf_options *chosen, uint64_t seed) {
    pf_defender *game = state;
    pf_defender_view *view = &game->view;
    game->rng = pf_rng_seed(seed);
    view->first_wave = chosen->values[WAVE];
    view->first_ships = chosen->values[LIVES];
    view->seats = chosen->values[PLAYERS];
    view->screens = chosen->values[SCREENS];
    view->credits = chosen->values[CREDITS];
    view->baiter_delay_s = chosen->values[BAITER_DELAY];
    view->baiter_gap_s = chosen->values[BAITER_GAP];
    view->aliens_percent = chosen->values[ALIENS];
    for (int seat = 0; seat < view->seats; seat++)
        memset(view->players[seat].initials, ' ', DEF_INITIALS);
    pf_defender_begin_game(game);
    if (view->screens)
        def_enter(game, DEF_TITLE);
}

static unsigned acting(const void *view) {
    return 1U << ((const pf_defender_view *)view)->turn;
}

static uint64_t legal(const void *any_view, int seat) {
    const pf_defender_view *view = any_view;
    if (view->phase == DEF_PLAYING)
        return ((1U << ACTIONS) - 1) & ~(view->players[seat].bombs ? 0 : 1U << BOMB);
    if (view->phase == DEF_ENTER_INITIALS)
        return 1U << NOOP | 1U << UP | 1U << DOWN | 1U << FIRE;
    return def_shows_world(view) ? 1U << NOOP : 1U << NOOP | 1U << FIRE;
}

static bool step(void *state, const uint16_t *chosen, int32_t *rewards) {
    pf_defender *game = state;
    const int seat = game->view.turn;
    const unsigned action = legal(state, seat) >> chosen[seat] & 1 ? chosen[seat] : NOOP;
    pf_defender_advance(game, controls_of(action));
    rewards[seat] = game->view.earned;
    return game->view.phase == DEF_FINISHED;
}

static void redraw_secrets(void *state, uint64_t seed) {
    ((pf_defender *)state)->rng = pf_rng_seed(seed);
}

static int lives(const void *view, int seat) {
    return ((const pf_defender_view *)view)->players[seat].ships;
}

static int64_t score(const void *view, int seat) {
    return ((const pf_defender_view *)view)->players[seat].best_score;
}

static const pf_metric metrics[] = {
    {"clear_rate", "the share of games in which seat 0 clears a wave", true},
    {"waves", "the waves that seat 0 clears"},
    {"rescues", "the Bodies that seat 0 catches and sets down"},
};

static void measure(const void *view, pf_sample *samples) {
    const pf_defender_player *player = &((const pf_defender_view *)view)->players[0];
    samples[0] = (pf_sample){player->waves_cleared > 0, 1};
    samples[1] = (pf_sample){player->waves_cleared, 1};
    samples[2] = (pf_sample){player->rescues, 1};
}

// In the order of pf_defender_sound.
static const pf_cue cues[DEF_SOUNDS] = {
    {"thrust", PF_CUE_ENGINE},
    {"laser", PF_CUE_SHOT},
    {"smart_bomb", PF_CUE_BLAST},
    {"hyperspace", PF_CUE_SWEEP},
    {"ship_explodes", PF_CUE_BLAST},
    {"extra_ship", PF_CUE_WIN},
    {"arrival", PF_CUE_SWEEP},
    {"baiter", PF_CUE_ALARM},
    {"missile", PF_CUE_ZAP},
    {"mine", PF_CUE_TICK},
    {"alien_explodes", PF_CUE_EXPLOSION},
    {"pod_bursts", PF_CUE_EXPLOSION},
    {"abduction", PF_CUE_ALARM},
    {"mutation", PF_CUE_MISS},
    {"body_falls", PF_CUE_ALARM},
    {"body_caught", PF_CUE_PICKUP},
    {"body_lands", PF_CUE_PICKUP},
    {"body_dies", PF_CUE_HIT},
    {"planet_explodes", PF_CUE_BLAST},
    {"wave_end", PF_CUE_WIN},
    {"game_over", PF_CUE_LOSE},
    {"letter", PF_CUE_TICK},
};

static pf_cue_set hear(const void *before, const void *after, int seat) {
    (void)before, (void)seat;
    return ((const pf_defender_view *)after)->sounds;
}

const pf_game pf_game_defender = {
    .name = "defender",
    .title = "Defender",
    .summary = "Fly round a planet, shoot its invaders and save its ten Bodies from abduction.",
    .description =
        "Your ship flies over a world 8,192 pixels round, of which the screen shows 320 and the "
        "scanner all. Thrust speeds you the way you face, reverse turns you round, and the laser "
        "fires level, to the edge of the screen. Touching an alien, missile or mine costs a ship; "
        "the ground is harmless. Landers (150 points) lift Bodies to the top of the screen and "
        "become Mutants (150), which chase you. Shoot the Lander, catch the falling Body (500) and "
        "fly it down to the ground (500); a short fall is safe (250). Lasers kill Bodies too, and "
        "with the last one the planet explodes and all Landers mutate, until the next fifth wave. "
        "Bombers (250) lay mines. Pods (1,000) burst into Swarmers (150). After four minutes of a "
        "wave, Baiters (200) hunt you. A wave ends when all but the Baiters are dead, and each "
        "Body "
        "alive pays 100 times the wave, up to 1,000. A smart bomb kills every alien on the screen. "
        "Hyperspace moves you anywhere, and kills you one time in four. Every 10,000 points give a "
        "ship and a bomb. Reverse and bomb act once for each press, so release them in between.",
    .rules = 1,
    .terms = {.seats = 1, .max_steps = STEPS_A_GAME, .worst_return = 0, .policy = "pilot"},
    .ticks_per_second = DEF_SECOND,
    .state_size = sizeof(pf_defender),
    .view_size = sizeof(pf_defender_view),
    .options = {options, PF_COUNT(options)},
    .actions = actions,
    .minimal_actions = ACTIONS,
    .action_count = ACTIONS,
    .vector_size = DEF_VECTOR_SIZE,
    .metrics = metrics,
    .metric_count = PF_COUNT(metrics),
    .configure = configure,
    .reset = reset,
    .step = step,
    .hash = pf_defender_hash,
    .redraw_secrets = redraw_secrets,
    .acting = acting,
    .legal = legal,
    .score = score,
    .lives = lives,
    .measure = measure,
    .entered_name = pf_defender_entered_name,
    .write_state = pf_defender_write_state,
    .write_vector = pf_defender_write_vector,
    .name_vector = pf_defender_name_vector,
    .write_text = pf_defender_write_text,
    .draw = pf_defender_draw,
    .instructions =
        "Fly round the planet and shoot every alien; the scanner at the top shows them all. "
        "Landers carry off the people on the ground: shoot the Lander, catch whoever falls, and "
        "set them down. Thrust speeds you the way you face, and reverse turns you round. A smart "
        "bomb clears the screen, and hyperspace is a risky escape.",
    .cues = cues,
    .cue_count = DEF_SOUNDS,
    .hear = hear,
};
