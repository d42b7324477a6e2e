// The exact chances of each stage of a spin, in whole numbers.
#include "sim/slots/reels.h"

enum { CERTAIN = 100 }; // per cent

pf_status pf_reels_check(const pf_reel_rules *rules, pf_error *error) {
    if (rules->spin_min > rules->spin_max)
        return PF_FAIL(error, PF_INVALID, "options", "spin_min (%d) is above spin_max (%d)",
                       rules->spin_min, rules->spin_max);
    return PF_OK;
}

void pf_reels_spin_weights(const pf_reel_rules *rules, uint32_t weights[PF_SYMBOLS]) {
    uint32_t lengths = (uint32_t)(rules->spin_max - rules->spin_min) + 1;
    for (uint32_t way = 0; way < PF_SYMBOLS; way++)
        weights[way] = lengths / PF_SYMBOLS + (way < lengths % PF_SYMBOLS);
}

// A reel that passes all four symbols is back where it began, so the chances within one lap are in
// the same proportion as those over any number of laps.
void pf_reels_go_on_weights(const pf_reel_rules *rules, int start, uint32_t weights[PF_SYMBOLS]) {
    uint32_t rolling = CERTAIN * CERTAIN * CERTAIN * CERTAIN;
    for (int way = 0; way < PF_SYMBOLS; way++) {
        weights[way] = rolling / CERTAIN * (uint32_t)rules->stop[(start + 1 + way) % PF_SYMBOLS];
        rolling -= weights[way];
    }
}

pf_choice pf_choice_make(const uint32_t weights[PF_SYMBOLS]) {
    uint64_t total = (uint64_t)weights[0] + weights[1] + weights[2] + weights[3];
    uint64_t so_far = 0;
    pf_choice choice;
    for (int way = 0; way < PF_SYMBOLS - 1; way++) {
        so_far += weights[way];
        int64_t draws = (int64_t)((so_far << 32) / total);
        choice.limits[way] = (int32_t)(INT32_MIN + draws - 1);
    }
    return choice;
}

pf_spinner pf_spinner_make(const pf_reel_rules *rules) {
    pf_spinner spinner = {.spin_min = rules->spin_min % PF_SYMBOLS,
                          .matching = rules->matching,
                          .first_goes_on = rules->first_goes_on,
                          .memory = rules->memory};
    uint32_t weights[PF_SYMBOLS];
    pf_reels_spin_weights(rules, weights);
    spinner.spin = pf_choice_make(weights);
    for (int start = 0; start < PF_SYMBOLS; start++) {
        pf_reels_go_on_weights(rules, start, weights);
        spinner.go_on[start] = pf_choice_make(weights);
    }
    return spinner;
}

void pf_reels_hash(const pf_reel_rules *rules, const pf_spinner *spinner, pf_hasher *hasher) {
    PF_HASH(hasher, rules->spin_min);
    PF_HASH(hasher, rules->spin_max);
    PF_HASH_ARRAY(hasher, rules->stop);
    PF_HASH(hasher, rules->matching);
    PF_HASH(hasher, rules->first_goes_on);
    PF_HASH(hasher, rules->memory);
    PF_HASH_ARRAY(hasher, spinner->spin.limits);
    for (int start = 0; start < PF_SYMBOLS; start++)
        PF_HASH_ARRAY(hasher, spinner->go_on[start].limits);
    PF_HASH(hasher, spinner->spin_min);
    PF_HASH(hasher, spinner->matching);
    PF_HASH(hasher, spinner->first_goes_on);
    PF_HASH(hasher, spinner->memory);
}
