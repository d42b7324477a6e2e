// The course of a whole game, from the title to the end screen.
#include "sim/uridium/rules.h"

#include "sim/uridium/escape.h"
#include "sim/uridium/fleet.h"
#include "sim/uridium/flight.h"
#include "sim/uridium/manoeuvre.h"
#include "sim/uridium/manta.h"
#include "sim/uridium/players.h"
#include "sim/uridium/reactor.h"
#include "sim/uridium/scoring.h"
#include "sim/uridium/waves.h"

enum { DIRECTIONS = UR_ACTIONS / 2 };

// An action is x + 3y + 9 fire, where x and y are 0 for neither, 1 for left or up, 2 for the other.
ur_stick pf_uridium_stick(uint16_t action) {
    static const int PUSHES[3] = {0, -1, 1};
    return (ur_stick){PUSHES[action % 3], PUSHES[action / 3 % 3], action >= DIRECTIONS};
}

uint16_t pf_uridium_action(ur_stick stick) {
    static const int DIGITS[3] = {1, 0, 2};
    return DIGITS[stick.x + 1] + 3 * DIGITS[stick.y + 1] + DIRECTIONS * stick.fire;
}

void pf_uridium_redraw_secrets(void *memory, uint64_t seed) {
    ur_state *state = memory;
    state->rng = pf_rng_seed(pf_seed_derive(seed, 0));
    state->fleet_seed = pf_seed_derive(seed, 1);
}

void pf_uridium_reset(void *memory, const pf_options *options, uint64_t seed) {
    ur_state *state = memory;
    ur_view *view = &state->view;
    const int32_t *values = options->values;
    pf_uridium_redraw_secrets(state, seed);
    view->seats = values[UR_OPTION_PLAYERS];
    view->together = view->seats == 2 && values[UR_OPTION_MODE];
    view->first_lives = values[UR_OPTION_LIVES];
    view->first_level = values[UR_OPTION_START];
    view->last_level = values[UR_OPTION_FLEETS] * UR_FLEET_SIZE;
    state->fleet = values[UR_OPTION_FLEET];
    if (state->fleet)
        view->last_level = pf_min(view->last_level, pf_uridium_fleet_size(state->fleet));
    view->display = values[UR_OPTION_DISPLAY];
    view->swap_playfields = values[UR_OPTION_SWAP_PLAYFIELDS];
    view->parallax = values[UR_OPTION_PARALLAX];
    for (int seat = 0; seat < view->seats; seat++) {
        view->players[seat].lives = view->first_lives;
        if (seat == ur_hull_index(view, seat))
            pf_uridium_launch_hull(state, &view->hulls[seat], view->first_level);
    }
    pf_uridium_begin_flight(view);
}

static void land(ur_view *view) {
    pf_uridium_clear_air(view);
    ur_sound(view, UR_CUE_TRANSFORM);
    for (int seat = 0; seat < view->seats; seat++) {
        ur_player *player = &view->players[seat];
        if (view->together || seat == view->lead) {
            player->doubler_ticks = 0;
            pf_uridium_award(view, seat, player->formations * UR_FORMATION_POINTS);
            player->formations = 0;
        }
    }
}

static void enter(ur_view *view, ur_phase phase) {
    view->phase = phase;
    view->phase_ticks = 0;
    switch (phase) {
    case UR_PHASE_BRIEFING:
        pf_uridium_begin_flight(view);
        break;
    case UR_PHASE_LANDING:
        land(view);
        break;
    case UR_PHASE_REACTOR:
        pf_uridium_begin_reactor(view);
        break;
    case UR_PHASE_ESCAPE:
        ur_hull_in_play(view)->destroyed++;
        pf_uridium_begin_escape(view);
        break;
    case UR_PHASE_ENDING:
        ur_sound(view, UR_CUE_FANFARE);
        break;
    default:
        break;
    }
}

// The Manta rolls to a halt on the runway while it changes shape.
static ur_phase step_landing(ur_view *view) {
    view->course.velocity -= view->course.velocity / 12;
    view->course.x += ur_pace(&view->course);
    pf_uridium_wake_surface(view);
    return view->phase_ticks < UR_TRANSFORM_TICKS ? UR_PHASE_LANDING : UR_PHASE_REACTOR;
}

static ur_phase next_dreadnought(ur_state *state) {
    ur_hull *hull = ur_hull_in_play(&state->view);
    hull->won = hull->level == state->view.last_level;
    if (hull->won)
        return UR_PHASE_ENDING;
    pf_uridium_launch_hull(state, hull, hull->level + 1);
    return UR_PHASE_BRIEFING;
}

// Gives the lead to the other player, if that one can play, and says whether anybody can.
static bool hand_over(ur_view *view) {
    if (ur_can_play(view, 1 - view->lead))
        view->lead = 1 - view->lead;
    return ur_can_play(view, view->lead);
}

static ur_phase next_life(ur_view *view) {
    ur_hull *hull = ur_hull_in_play(view);
    hull->waves = pf_max(hull->waves - UR_WAVES_WOUND_BACK, 0);
    return hand_over(view) ? UR_PHASE_BRIEFING : UR_PHASE_GAME_OVER;
}

// Plays a tick of the present phase, and gives the next.
static ur_phase step_phase(ur_state *state, const ur_stick *sticks) {
    ur_view *view = &state->view;
    uint32_t ticks = view->phase_ticks;
    switch (view->phase) {
    case UR_PHASE_TITLE:
        return ticks >= UR_TITLE_TICKS || sticks[0].fire || sticks[1].fire ? UR_PHASE_BRIEFING
                                                                           : UR_PHASE_TITLE;
    case UR_PHASE_BRIEFING:
        return ticks < UR_BRIEFING_TICKS ? UR_PHASE_BRIEFING : UR_PHASE_FLIGHT;
    case UR_PHASE_FLIGHT:
        return pf_uridium_step_flight(state, sticks);
    case UR_PHASE_LANDING:
        return step_landing(view);
    case UR_PHASE_REACTOR:
        return pf_uridium_step_reactor(state, sticks);
    case UR_PHASE_ESCAPE:
        pf_uridium_step_escape(state);
        return ticks < UR_ESCAPE_TICKS ? UR_PHASE_ESCAPE : next_dreadnought(state);
    case UR_PHASE_LOST:
        view->course.velocity = 0;
        pf_uridium_run_actors(state);
        return ticks < UR_LOST_TICKS ? UR_PHASE_LOST : next_life(view);
    case UR_PHASE_ENDING:
        return ticks >= UR_ENDING_TICKS && hand_over(view) ? UR_PHASE_BRIEFING : UR_PHASE_ENDING;
    default:
        return UR_PHASE_GAME_OVER;
    }
}

static void run_timers(ur_view *view) {
    view->ticks++;
    view->phase_ticks++;
    view->cues = 0;
    if (view->blast_ticks) {
        view->blast_ticks--;
        for (int i = 0; i < UR_MAX_BLASTS; i++)
            view->blasts[i].ticks_left -= view->blasts[i].ticks_left > 0;
    }
    for (int seat = 0; seat < view->seats; seat++) {
        ur_player *player = &view->players[seat];
        player->shield_ticks -= player->shield_ticks > 0;
        player->doubler_ticks -= player->doubler_ticks > 0;
    }
}

bool pf_uridium_step(void *memory, const uint16_t *actions, int32_t *rewards) {
    ur_state *state = memory;
    ur_view *view = &state->view;
    ur_stick sticks[UR_SEATS] = {0};
    int64_t scores[UR_SEATS] = {0};
    for (int seat = 0; seat < view->seats; seat++) {
        sticks[seat] = pf_uridium_stick(actions[seat]);
        scores[seat] = view->players[seat].score;
    }

    run_timers(view);
    ur_phase next = step_phase(state, sticks);
    if (next != view->phase)
        enter(view, next);

    for (int seat = 0; seat < view->seats; seat++) {
        ur_player *player = &view->players[seat];
        player->last_fire = sticks[seat].fire;
        player->last_y = sticks[seat].y;
        rewards[seat] = (int32_t)(player->score - scores[seat]);
    }
    return (view->phase == UR_PHASE_GAME_OVER && view->phase_ticks >= UR_GAME_OVER_TICKS) ||
           (view->phase == UR_PHASE_ENDING && view->phase_ticks >= UR_ENDING_TICKS);
}
