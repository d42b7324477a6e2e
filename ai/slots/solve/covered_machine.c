// Lays a `take-it` machine out for covered_turn.c.
#include "ai/slots/solve/chain.h"
#include "ai/slots/solve/covered_turn.h"

void pf_covered_machine_make(const pf_take_rules *rules, pf_covered_machine *machine) {
    // Reels that start afresh end as they would if every shift were even.
    uint32_t spin_weights[] = {1, 1, 1, 1}, go_on_weights[] = {1, 1, 1, 1};
    if (rules->reels.memory) {
        pf_reels_spin_weights(&rules->reels, spin_weights);
        pf_reels_go_on_weights(&rules->reels, 0, go_on_weights);
    }
    double spin[PF_SYMBOLS], go_on[PF_SYMBOLS];
    pf_chain_chances(spin_weights, spin);
    pf_chain_chances(go_on_weights, go_on);
    for (int way = 0; way < PF_SYMBOLS; way++) {
        machine->spin[(rules->reels.spin_min + way) % 4] = (pf_quad){0} + spin[way];
        machine->go_on[(1 + way) % 4] = (pf_quad){0} + go_on[way];
    }
    for (int gained = 0; gained < PF_SYMBOLS; gained++)
        for (int steps = 0; steps < PF_SYMBOLS; steps++)
            machine->split[gained][steps] =
                machine->go_on[steps] * machine->go_on[(gained - steps) & 3];

    const pf_take_rules marks = {.pay_pair = 1, .pay_triple = 2};
    for (unsigned place = 0; place < PF_REEL_PLACES; place++) {
        uint8_t reels[PF_REELS];
        pf_reels_stand(reels, place);
        int32_t shown = pf_take_pay(&marks, reels, PF_RACE_PULL);
        machine->outer_pair[reels[2]][reels[0]] = -pf_take_pay(&marks, reels, PF_RACE_TAKE);
        machine->pair[reels[1]][reels[2]][reels[0]] = -(shown == marks.pay_pair);
        machine->triple[reels[1]][reels[2]][reels[0]] = -(shown == marks.pay_triple);
        machine->nibbles[place / 4][place % 4] = -(int64_t)(place / 4 >> place % 4 & 1);
    }
}
