// The attack waves: fighters, chasers, and the giant that guards each fleet's last dreadnought.
#include "sim/uridium/waves.h"

#include "sim/uridium/manta.h"
#include "sim/uridium/motion.h"
#include "sim/uridium/programs.h"

enum {
    OFF_SCREEN = UR_HALF_SCREEN + 16, // where a wave's first ship appears
    GIANT_OFF_SCREEN = UR_HALF_SCREEN + 96,
    GIANT_STRENGTH_PER_FLEET = 30,
    CHASER_WAVE_EVERY = 4,
    MOST_CHASERS = 3,
    AXIS_MARGIN = 56, // a formation's axis keeps this far inside the hull's edges
    FIRST_PLANS = 4,  // flight plans known on level 1; each level adds one
};

// Where a formation's ships start: how far behind the first, and how far from the axis. Those
// below the axis fly their plan upside down, so that they mirror those above.
typedef struct {
    int count;
    struct {
        int8_t behind, below;
    } places[6];
} formation;

static const formation FORMATIONS[] = {
    {5, {{0, -12}, {22, -12}, {44, -12}, {66, -12}, {88, -12}}},        // line astern
    {5, {{0, 12}, {22, 12}, {44, 12}, {66, 12}, {88, 12}}},             // the same, upside down
    {4, {{0, -28}, {0, 28}, {26, -28}, {26, 28}}},                      // box
    {6, {{0, -10}, {0, 10}, {18, -28}, {18, 28}, {36, -46}, {36, 46}}}, // arrowhead
    {6, {{0, -36}, {0, 36}, {24, -36}, {24, 36}, {48, -36}, {48, 36}}}, // two files
};

static ur_actor *launch(ur_view *view, ur_kind kind, int side, int distance, int y) {
    ur_actor *actor = pf_uridium_spawn(view, kind, (ur_point){view->course.x + side * distance, y});
    const ur_hull *hull = ur_hull_in_view(view);
    actor->height = UR_RAISED;
    actor->body.heading = side > 0 ? UR_LEFT : UR_RIGHT;
    // A wave pays only once, or else dying on purpose would earn more lives than it costs.
    bool pays = hull->waves == hull->most_waves && hull->waves < ur_scripted_waves(hull->level);
    actor->flags = (side > 0 ? UR_REVERSED : 0) | (pays ? 0 : UR_WORTHLESS);
    view->unbeaten++;
    return actor;
}

// Most waves come head on. One that comes from behind must keep pace with the Manta to pass it.
static void launch_fighters(ur_state *state) {
    ur_view *view = &state->view;
    int level = ur_hull_in_view(view)->level;
    const formation *shape = &FORMATIONS[pf_rng_below(&state->rng, PF_COUNT(FORMATIONS))];
    int plan = (int)pf_rng_below(&state->rng, pf_min(FIRST_PLANS + level - 1, UR_PLANS));
    int type = pf_min((level - 1) / 4 + pf_rng_below(&state->rng, 3), UR_FIGHTER_TYPES - 1);
    bool from_behind = pf_rng_one_in(&state->rng, 5);
    int side = from_behind ? -view->course.facing : view->course.facing;
    int axis = pf_clamp(view->players[view->lead].manta.y, AXIS_MARGIN, UR_HEIGHT - AXIS_MARGIN);
    for (int i = 0; i < shape->count; i++) {
        int below = (int)shape->places[i].below;
        ur_actor *fighter =
            launch(view, UR_FIGHTER, side, OFF_SCREEN + shape->places[i].behind, axis + below);
        fighter->program = plan;
        fighter->variant = type;
        fighter->drift = from_behind ? ur_pace(&view->course) : ur_pace(&view->course) * 2 / 3;
        fighter->flags |= below > 0 ? UR_UPSIDE_DOWN : 0;
    }
}

static void launch_chasers(ur_state *state) {
    ur_view *view = &state->view;
    int count = pf_min(ur_fleet(ur_hull_in_view(view)->level), MOST_CHASERS);
    for (int i = 0; i < count; i++) {
        int y = pf_rng_between(&state->rng, 0, UR_HEIGHT);
        ur_actor *chaser = launch(view, UR_CHASER, -view->course.facing, OFF_SCREEN, y);
        chaser->variant = i;
        chaser->body.vx = view->course.velocity;
    }
}

static void launch_giant(ur_view *view) {
    ur_actor *giant = launch(view, UR_GIANT, view->course.facing, GIANT_OFF_SCREEN, UR_HEIGHT / 2);
    giant->strength += GIANT_STRENGTH_PER_FLEET * (ur_fleet(ur_hull_in_view(view)->level) - 1);
    ur_sound(view, UR_CUE_GIANT);
}

void pf_uridium_launch_wave(ur_state *state) {
    ur_view *view = &state->view;
    ur_hull *hull = ur_hull_in_play(view);
    int scripted = ur_scripted_waves(hull->level);
    view->unbeaten = 0;
    if (hull->waves == scripted - 1 && hull->level % UR_FLEET_SIZE == 0)
        launch_giant(view);
    else if (hull->waves < scripted ? hull->waves % CHASER_WAVE_EVERY == 2
                                    : pf_rng_one_in(&state->rng, CHASER_WAVE_EVERY))
        launch_chasers(state);
    else
        launch_fighters(state);
    hull->waves += hull->waves < scripted;
    hull->most_waves = pf_max(hull->most_waves, hull->waves);
    ur_sound(view, UR_CUE_WAVE);
}
