// The batch kernel of `ladder`: a game in each lane, and a board of each game at a time.
#include "ai/batch/kernel.h"
#include "ai/transfer/lanes/play.h"
#include "ai/transfer/routes.h"
#include "sim/transfer/ladder.h"

typedef struct {
    const uint64_t *seed;
    pf_outcome *outcome; // NULL in a lane that has no game
    uint64_t ticks;
    pf_ship ship;
} climb;

static bool fits(const pf_setup *setup) {
    const pf_policy *route = &setup->policies[PF_PLAYER];
    pf_duel_habit described;
    if (setup->game != &pf_game_ladder || setup->options.values[PF_DUEL_BYPASS] ||
        !pf_route_is(route))
        return false;
    pf_policy duellist = pf_route_duellist(route);
    return pf_duel_habit_from(&described, &duellist);
}

// Picks a target if there is none, and hands out the shots.
static void face_target(climb *game, pf_duel_lanes *lanes, int lane, const pf_policy *route) {
    if (!game->ship.target) {
        pf_ship_attack(&game->ship, pf_route_target(route, &game->ship));
        game->ticks++;
    }
    for (int seat = PF_PLAYER; seat <= PF_ROBOT; seat++)
        lanes->shots[seat][lane] = (int16_t)pf_ship_shots(&game->ship, &lanes->rules, seat);
}

// Adds a lane's board to its game. The rare game that meets the cap is played again, plainly.
static bool add_board(climb *game, const pf_duel_lanes *lanes, int lane, const pf_setup *setup) {
    game->ticks += (uint64_t)lanes->steps[lane];
    if (lanes->spoilt >> lane & 1 || game->ticks >= setup->max_steps) {
        pf_batch_kernel_plain.play(setup, game->seed, 1, game->outcome);
        return true;
    }
    if (lanes->leads[lane])
        pf_ship_settle(&game->ship, lanes->leads[lane] > 0, false);
    if (!pf_ship_over(&game->ship))
        return false;
    *game->outcome = (pf_outcome){(uint32_t)game->ticks, .returns = {game->ship.score},
                                  .scores = {game->ship.score}};
    pf_ladder_measure(&game->ship, game->outcome->samples);
    return true;
}

static void play(const pf_setup *setup, const uint64_t *seeds, size_t count, pf_outcome *outcomes) {
    const pf_policy *route = &setup->policies[PF_PLAYER];
    pf_duel_rules rules = pf_duel_rules_from(&setup->options);
    const pf_policy_kind *robot = rules.edition == PF_EDITION_C64 ? &pf_policy_c64 : &pf_policy_p90;
    pf_policy policies[2] = {pf_route_duellist(route),
                             {robot, .parameters = pf_options_default(robot->parameters)}};
    pf_duel_lanes lanes = {.rules = rules};
    for (int seat = PF_PLAYER; seat <= PF_ROBOT; seat++)
        pf_duel_habit_from(&lanes.policies[seat], &policies[seat]);

    climb games[PF_DUEL_LANES] = {0};
    for (size_t started = 0, ended = 0; ended < count && !pf_halted();) {
        for (int lane = 0; lane < PF_DUEL_LANES; lane++) {
            if (!games[lane].outcome && started < count) {
                uint64_t seed = seeds[started];
                games[lane] = (climb){&seeds[started], &outcomes[started], 0,
                                      pf_ladder_ship(&setup->options)};
                seed_stream(&lanes.boards, lane, pf_rng_seed(seed));
                seed_stream(&lanes.seats[PF_PLAYER], lane, pf_episode_stream(seed, PF_PLAYER));
                seed_stream(&lanes.seats[PF_ROBOT], lane, pf_ladder_robot_stream(seed));
                started++;
            }
            if (games[lane].outcome)
                face_target(&games[lane], &lanes, lane, route);
        }
        pf_duel_lanes_play(&lanes);
        for (int lane = 0; lane < PF_DUEL_LANES; lane++) {
            if (games[lane].outcome && add_board(&games[lane], &lanes, lane, setup)) {
                games[lane].outcome = NULL;
                ended++;
            }
        }
    }
}

const pf_batch_kernel PF_SIMD_NAME(pf_batch_kernel_ladder) = {.fits = fits, .play = play};
