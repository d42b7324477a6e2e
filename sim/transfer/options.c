// Turns options into the rules of a duel.
#include "sim/transfer/options.h"

const char *const pf_duel_editions[] = {"c64", "p90", NULL};
const int32_t pf_duel_wire_counts[] = {0, 4, 6, 8, 10, 12, 14, 16};
const int32_t pf_duel_step_lengths[] = {2, 4, 6, 8, 10, 12, 14, 16};

pf_duel_rules pf_duel_rules_from(const pf_options *options) {
    static const uint8_t edition_wires[] = {[PF_EDITION_C64] = 12, [PF_EDITION_P90] = 14};
    const int32_t *value = options->values;
    pf_duel_rules rules = {0};
    rules.edition = value[PF_DUEL_EDITION];
    rules.wires = value[PF_DUEL_WIRES] ? value[PF_DUEL_WIRES] : edition_wires[rules.edition];
    rules.bypass = value[PF_DUEL_BYPASS];
    rules.base_shots[PF_PLAYER] = value[PF_DUEL_PLAYER_BASE_SHOTS];
    rules.base_shots[PF_ROBOT] = value[PF_DUEL_ROBOT_BASE_SHOTS];
    rules.shot_frames = value[PF_DUEL_SHOT_FRAMES];
    rules.step_frames = value[PF_DUEL_STEP_FRAMES] / 2;
    rules.choice_steps = value[PF_DUEL_CHOICE_STEPS];
    rules.play_steps = value[PF_DUEL_PLAY_STEPS];
    rules.run_out_frames = value[PF_DUEL_RUN_OUT_FRAMES];
    for (int slot = 0; slot < PF_SLOT_LOTS; slot++)
        rules.weights[slot] = value[PF_DUEL_WEIGHTS + slot];
    return rules;
}

pf_status pf_duel_check(const pf_options *options, pf_error *error) {
    for (int slot = 0; slot < PF_SLOT_LOTS; slot++)
        if (options->values[PF_DUEL_WEIGHTS + slot])
            return PF_OK;
    return PF_FAIL(error, PF_INVALID, "options",
                   "wire_weight and the five other weights are all 0, so no board can be laid");
}
