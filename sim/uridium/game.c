// The descriptor of `uridium`.
#include "sim/uridium/fleet.h"
#include "sim/uridium/observe.h"
#include "sim/uridium/rules.h"
#include "sim/uridium/scoring.h"

enum { MAX_STEPS_EACH = 108000 };

static const char *const MODES[] = {"turns", "together", NULL};
static const char *const DISPLAYS[] = {"dual", "32", NULL};

static const pf_option OPTIONS[] = {
    [UR_OPTION_PLAYERS] = {"players", "how many play", PF_OPTION_INT, 1, 1, UR_SEATS},
    [UR_OPTION_MODE] = {"mode", "whether two players take turns or fly together", PF_OPTION_CHOICE,
                        .choices = MODES},
    [UR_OPTION_LIVES] = {"lives", "each player's Mantas at the start", PF_OPTION_INT, 3, 1,
                         UR_MOST_LIVES},
    [UR_OPTION_FLEETS] = {"fleets", "the fleet of four dreadnoughts that ends the game",
                          PF_OPTION_INT, UR_MAX_FLEETS, 1, UR_MAX_FLEETS},
    [UR_OPTION_START] = {"start", "the dreadnought to begin with", PF_OPTION_INT, 1, 1,
                         UR_MAX_FLEETS *UR_FLEET_SIZE},
    [UR_OPTION_DISPLAY] = {"display", "two playfields of 7 and 3 colours, or one of 32",
                           PF_OPTION_CHOICE, .choices = DISPLAYS},
    [UR_OPTION_SWAP_PLAYFIELDS] = {"swap_playfields", "show the 3-colour playfield on top",
                                   PF_OPTION_BOOL},
    [UR_OPTION_PARALLAX] = {"parallax", "scroll the 3-colour playfield; false fixes it",
                            PF_OPTION_BOOL, true},
    [UR_OPTION_FLEET] = {"fleet",
                         "a map of your own dreadnoughts, in place of those built from the seed",
                         PF_OPTION_ASSET, .asset = &pf_uridium_fleet},
};

static const pf_action ACTIONS[UR_ACTIONS] = {
    {"noop", "hold the speed, and let go of fire"},
    {"left", "speed up when heading left, else brake and turn; the robot thrusts left", "left a"},
    {"right", "speed up when heading right, else brake and turn; the robot thrusts right",
     "right d"},
    {"up", "move up the screen", "up w"},
    {"up_left", "up and left"},
    {"up_right", "up and right"},
    {"down", "move down the screen", "down s"},
    {"down_left", "down and left"},
    {"down_right", "down and right"},
    {"fire", "hold the button; each press and each release fires", "space"},
    {"left_fire", "left, with the button held"},
    {"right_fire", "right, with the button held"},
    {"up_fire", "up, with the button held; after 8 ticks of fire, this rolls the Manta"},
    {"up_left_fire", "up and left, with the button held"},
    {"up_right_fire", "up and right, with the button held"},
    {"down_fire", "down, with the button held; after 8 ticks of fire, this rolls the Manta"},
    {"down_left_fire", "down and left, with the button held"},
    {"down_right_fire", "down and right, with the button held"},
};

static const pf_metric METRICS[] = {
    {"first_destroyed", "the share of games in which seat 0 destroys a dreadnought", true},
    {"second_fleet", "the share of games in which seat 0 gets beyond the first fleet", true},
    {"completed", "the share of games in which seat 0 destroys the last fleet", true},
    {"dreadnoughts", "the dreadnoughts that seat 0 destroys"},
    {"kills", "the enemies that seat 0 destroys"},
};

static pf_status configure(const pf_options *options, pf_terms *terms, pf_error *error) {
    const int32_t *values = options->values;
    int last = values[UR_OPTION_FLEETS] * UR_FLEET_SIZE;
    if (values[UR_OPTION_START] > last)
        return PF_FAIL(error, PF_INVALID, "start",
                       "start is %d, but with fleets=%d the last dreadnought is %d",
                       values[UR_OPTION_START], values[UR_OPTION_FLEETS], last);
    int32_t fleet = values[UR_OPTION_FLEET];
    if (fleet && values[UR_OPTION_START] > pf_uridium_fleet_size(fleet))
        return PF_FAIL(error, PF_INVALID, "start",
                       "start is %d, but the map's last dreadnought is %d", values[UR_OPTION_START],
                       pf_uridium_fleet_size(fleet));
    if (values[UR_OPTION_MODE] && values[UR_OPTION_PLAYERS] < 2)
        return PF_FAIL(error, PF_INVALID, "mode", "mode=together needs players=2");
    if (values[UR_OPTION_DISPLAY] == UR_DISPLAY_32 &&
        (values[UR_OPTION_SWAP_PLAYFIELDS] || !values[UR_OPTION_PARALLAX]))
        return PF_FAIL(
            error, PF_INVALID, "display",
            "swap_playfields and parallax need display=dual: display=32 has one playfield");
    terms->seats = values[UR_OPTION_PLAYERS];
    terms->max_steps = MAX_STEPS_EACH * (values[UR_OPTION_MODE] ? 1 : terms->seats);
    return PF_OK;
}

static unsigned acting(const void *memory) {
    const ur_view *view = memory;
    return view->together ? 3 : 1U << view->lead;
}

static int lives(const void *view, int seat) {
    return ((const ur_view *)view)->players[seat].lives;
}

static int64_t score(const void *memory, int seat) {
    const ur_view *view = memory;
    return view->players[seat].score;
}

static void measure(const void *memory, pf_sample *samples) {
    const ur_view *view = memory;
    const ur_hull *hull = &view->hulls[0];
    samples[0] = (pf_sample){hull->destroyed > 0, 1};
    samples[1] = (pf_sample){hull->level > UR_FLEET_SIZE, 1};
    samples[2] = (pf_sample){hull->won, 1};
    samples[3] = (pf_sample){hull->destroyed, 1};
    samples[4] = (pf_sample){view->players[0].kills, 1};
}

// In the order of ur_cue.
static const pf_cue CUES[UR_CUES] = {
    {"bolt", PF_CUE_SHOT},      {"laser", PF_CUE_SHOT},          {"missile", PF_CUE_ZAP},
    {"hit", PF_CUE_HIT},        {"explosion", PF_CUE_EXPLOSION}, {"enemy_fire", PF_CUE_ZAP},
    {"mine", PF_CUE_ALARM},     {"wave", PF_CUE_SWEEP},          {"giant", PF_CUE_ALARM},
    {"turn", PF_CUE_SWEEP},     {"roll", PF_CUE_SWEEP},          {"bonus", PF_CUE_PICKUP},
    {"extra_life", PF_CUE_WIN}, {"land_now", PF_CUE_ALARM},      {"transform", PF_CUE_THUD},
    {"bounce", PF_CUE_BOUNCE},  {"crash", PF_CUE_BLAST},         {"meltdown", PF_CUE_BLAST},
    {"fanfare", PF_CUE_WIN},
};

static pf_cue_set hear(const void *before, const void *after, int seat) {
    (void)before, (void)seat;
    return ((const ur_view *)after)->cues;
}

const pf_game pf_game_uridium = {
    .name = "uridium",
    .title = "Uridium 2",
    .summary = "Fly a Manta over fleets of dreadnoughts, land on each, and shoot out its reactor.",
    .description =
        "The Manta flies left or right over a dreadnought and cannot stop. Push the way it faces "
        "to speed up, and the other way to brake; below speed 2 it loops round, and shots pass "
        "under it for a moment. Up and down move it across the ship. Each press and each release "
        "of fire shoots. Hold fire for 8 ticks and then push up or down to roll on the side, which "
        "fits narrow gaps. Walls, shots, homing missiles and mines kill; enemy craft do not ram. "
        "Shoot fighters, guns and surface parts for points, and collect the icons that a wiped-out "
        "formation or a cargo ship drops. When the last attack wave has come, cross the lights on "
        "the runway at the right-hand end, level and heading right. The Manta becomes a robot, "
        "which slides about the reactor chamber and shoots the way it last thrust: destroy the "
        "core within 30 seconds. There are four dreadnoughts in a fleet, and a giant guards the "
        "last. Every 10,000 points give a life. The reward is the points gained.",
    .rules = 1,
    .terms = {.seats = 1, .max_steps = MAX_STEPS_EACH, .policy = "pilot"},
    .ticks_per_second = UR_TICKS_PER_SECOND,
    .state_size = sizeof(ur_state),
    .view_size = sizeof(ur_view),
    .options = {OPTIONS, PF_COUNT(OPTIONS)},
    .actions = ACTIONS,
    .minimal_actions = UR_ACTIONS,
    .action_count = UR_ACTIONS,
    .vector_size = UR_VECTOR_SIZE,
    .metrics = METRICS,
    .metric_count = PF_COUNT(METRICS),
    .configure = configure,
    .reset = pf_uridium_reset,
    .step = pf_uridium_step,
    .hash = pf_uridium_hash,
    .redraw_secrets = pf_uridium_redraw_secrets,
    .acting = acting,
    .score = score,
    .lives = lives,
    .measure = measure,
    .write_state = pf_uridium_write_state,
    .write_vector = pf_uridium_write_vector,
    .name_vector = pf_uridium_name_vector,
    .write_text = pf_uridium_write_text,
    .draw = pf_uridium_draw,
    .instructions =
        "Fly over the dreadnought, shoot its fighters and guns, and keep clear of its walls. Push "
        "the way you face to speed up, and the other way to brake and turn. Each press and each "
        "release of fire shoots. When told to land, cross the runway's lights at the right-hand "
        "end, heading right; then destroy the reactor's core within 30 seconds.",
    .cues = CUES,
    .cue_count = UR_CUES,
    .hear = hear,
};
