// The policy `pilot` for Uridium 2.
#include "ai/uridium/pilot.h"

#include "sim/core/policy.h"
#include "sim/uridium/rules.h"

static uint16_t act(const pf_turn *turn) {
    const ur_view *view = turn->view;
    ur_stick stick = {.fire = view->phase == UR_PHASE_TITLE};
    if (view->players[turn->seat].alive && view->phase == UR_PHASE_FLIGHT)
        stick = pf_uridium_pilot_manta(view, turn->seat, turn->memory);
    if (view->players[turn->seat].alive && view->phase == UR_PHASE_REACTOR)
        stick = pf_uridium_pilot_robot(view, turn->seat);
    return pf_uridium_action(stick);
}

const pf_policy_kind pf_policy_uridium_pilot = {
    .name = "pilot",
    .help = "Hunts what is ahead, flies the next second in its head to keep clear of walls and "
            "shots, lands as soon as it may, and shoots out the core.",
    .game = "uridium",
    .version = 1,
    .memory_size = sizeof(ur_plan),
    .act = act,
};
