// The parts of the oracle that need no SIMD.
#include "ai/transfer/mixed/oracle.h"

void pf_rivals_set(pf_rivals *rivals, int place, const pf_outlook *own, const pf_outlook *foe,
                   pf_column marks) {
    pf_rows painted = (pf_rows)~pf_column_where(pf_column_is(marks, 0));
    pf_rows kept = (painted & foe->circuit.changed) | (~painted & own->own);
    rivals->cells[place] = (int8_t)pf_rows_count(kept);
    for (int cell = 0; cell < own->wires; cell++) {
        rivals->marks[cell][place] = (int8_t)(marks[cell] - 128);
        rivals->gains[cell][place] =
            (int8_t)(!pf_rows_have(own->circuit.changed, cell) - pf_rows_have(kept, cell));
    }
}

void pf_reply_set_worths(pf_reply *reply, double draw_chance) {
    int half = reply->side->wires / 2, drawn = (int)(draw_chance * PF_WIN_WORTH + 0.5);
    for (int cells = 0; cells < PF_MAX_WIRES; cells++)
        reply->worths[cells] = (uint8_t)(cells + (cells > half    ? PF_WIN_WORTH
                                                  : cells == half ? drawn
                                                                  : 0));
}

// From `mixed` against itself: choosing the side is worth more than a shot.
double pf_duel_new_board_chance(const pf_duel *duel, int seat) {
    static const double by_lead[] = {0.2, 0.35, 0.5, 0.7, 0.85, 0.9, 0.95};
    int lead = duel->full_shots[PF_PLAYER] - duel->full_shots[PF_ROBOT];
    double chance = by_lead[pf_clamp(lead + 4, 0, PF_COUNT(by_lead) - 1)];
    return seat == PF_PLAYER ? chance : 1 - chance;
}

pf_plan pf_mixture_draw(const pf_mixture *mixture, pf_rng *rng) {
    uint32_t total = 0;
    for (int i = 0; i < PF_POOL_PLANS; i++)
        total += mixture->weights[i];
    if (!total)
        return mixture->plans[0];
    int place = 0;
    for (uint32_t lot = pf_rng_below(rng, total); lot >= mixture->weights[place]; place++)
        lot -= mixture->weights[place];
    return mixture->plans[place];
}

// The farthest wires are taken to be fired on, two to each distance from the park.
bool pf_duel_is_closing(const pf_duel *duel, int seat) {
    int steps = 0;
    for (int shot = 0; shot < pf_min(duel->shots[seat], duel->rules.wires); shot++)
        steps += duel->rules.wires / 2 - shot / 2 + 1;
    return duel->steps_left <= steps;
}
