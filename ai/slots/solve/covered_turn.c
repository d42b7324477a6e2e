// A spin is three shifts in turn: of all the reels, of reels 2 and 3, and of reel 3. Undoing them
// one at a time takes far fewer steps than one matrix of 64 by 64 would. The seat chooses after the
// first is undone and the others are known in sum, which is what a *situation* is.
#include "ai/slots/solve/covered_turn.h"

#include "ai/slots/solve/chain.h"
#include "sim/core/simd.h"

// Vectors pass through macros and pointers, since their calling convention differs under AVX2.
#define INLINE static inline __attribute__((always_inline))
#define PICK(mask, yes, no)                                                                        \
    ((pf_quad)(((mask) & (pf_quad_mask)(yes)) | (~(mask) & (pf_quad_mask)(no))))
#define ROTATE(quad, by)                                                                           \
    ((pf_quad){(quad)[(by) % 4], (quad)[((by) + 1) % 4], (quad)[((by) + 2) % 4],                   \
               (quad)[((by) + 3) % 4]})
#define UNROLL _Pragma("GCC unroll 4")

static const double least_edge = 1e-13;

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

// The value of taking, and how much more uncovering is worth, for reels that end with this reel 3.
INLINE void weigh_endings(const pf_covered_machine *machine, const pf_covered_turn *turn, int last,
                          pf_reel_values *taken, pf_quad more[PF_SYMBOLS]) {
    UNROLL for (int middle = 0; middle < PF_SYMBOLS; middle++) {
        pf_quad take = PICK(machine->outer_pair[last], turn->taken[1]->at[middle][last],
                            turn->taken[0]->at[middle][last]);
        pf_quad uncover = turn->uncovered[0]->at[middle][last];
        if (middle != PF_BAR) {
            uncover =
                PICK(machine->pair[middle][last], turn->uncovered[1]->at[middle][last], uncover);
            uncover =
                PICK(machine->triple[middle][last], turn->uncovered[2]->at[middle][last], uncover);
        }
        taken->at[middle][last] = take;
        more[middle] = uncover - take;
    }
}

// The sum over four steps of their chances times the values that many places on from `from`.
#define SHIFTED(chances, values, from)                                                             \
    (((chances)[0] * (values)[(from)&3] + (chances)[1] * (values)[((from) + 1) & 3]) +             \
     ((chances)[2] * (values)[((from) + 2) & 3] + (chances)[3] * (values)[((from) + 3) & 3]))

INLINE unsigned nibble_of(const pf_take_choices *choices, int alongside, int gained, int last) {
    return choices->words[alongside * 2 + gained / 2] >> (gained % 2 * 16 + last * 4) & 15;
}

// The values once all three reels have spun together, by the middle reel and then reel 3.
INLINE void weigh_choices(const pf_covered_machine *machine, const pf_covered_turn *turn, int way,
                          pf_reel_values *spun) {
    pf_reel_values taken;
    pf_quad more[PF_SYMBOLS][PF_SYMBOLS], before_last[PF_SYMBOLS][PF_SYMBOLS];
    UNROLL for (int last = 0; last < PF_SYMBOLS; last++)
        weigh_endings(machine, turn, last, &taken, more[last]);
    // By how far reel 3 is ahead of the middle one, which their shift together leaves as it is.
    UNROLL for (int middle = 0; middle < PF_SYMBOLS; middle++)
        UNROLL for (int last = 0; last < PF_SYMBOLS; last++)
            before_last[(last - middle) & 3][middle] =
                SHIFTED(machine->go_on, taken.at[middle], last);
    for (int alongside = 0; alongside < PF_SYMBOLS; alongside++)
        UNROLL for (int from = 0; from < PF_SYMBOLS; from++) {
            pf_quad sum = SHIFTED(machine->go_on, before_last[(from - alongside) & 3], alongside);
            UNROLL for (int gained = 0; gained < PF_SYMBOLS; gained++) {
                int last = (from + gained) & 3;
                pf_quad edge = SHIFTED(machine->split[gained], more[last], alongside);
                if (way == PF_CHOOSES_BY_COIN) {
                    sum += edge / 2;
                    continue;
                }
                pf_quad_mask uncovers =
                    way == PF_CHOOSES_HIGH ? edge > 0
                    : way == PF_CHOOSES_LOW
                        ? edge < 0
                        : machine->nibbles[nibble_of(turn->told, alongside, gained, last)];
                sum += (pf_quad)(uncovers & (pf_quad_mask)edge);
            }
            spun->at[alongside][from] = sum;
        }
}

INLINE double weigh(const pf_covered_machine *machine, const pf_covered_turn *turn,
                    pf_reel_values *values) {
    pf_reel_values spun;
    if (turn->way == PF_CHOOSES_HIGH) // a constant in each call, so that each has a loop of its own
        weigh_choices(machine, turn, PF_CHOOSES_HIGH, &spun);
    else if (turn->way == PF_CHOOSES_LOW)
        weigh_choices(machine, turn, PF_CHOOSES_LOW, &spun);
    else if (turn->way == PF_CHOOSES_AS_TOLD)
        weigh_choices(machine, turn, PF_CHOOSES_AS_TOLD, &spun);
    else
        weigh_choices(machine, turn, PF_CHOOSES_BY_COIN, &spun);
    pf_quad squares = {0};
    UNROLL for (int middle = 0; middle < PF_SYMBOLS; middle++)
        UNROLL for (int last = 0; last < PF_SYMBOLS; last++) {
        pf_quad value = {0};
        UNROLL for (int steps = 0; steps < PF_SYMBOLS; steps++) value +=
            machine->spin[steps] * ROTATE(spun.at[(middle + steps) & 3][(last + steps) & 3], steps);
        pf_quad change = value - values->at[middle][last];
        values->at[middle][last] = value;
        squares += change * change;
    }
    return (squares[0] + squares[1]) + (squares[2] + squares[3]);
}

static double weigh_portably(const pf_covered_machine *machine, const pf_covered_turn *turn,
                             pf_reel_values *values) {
    return weigh(machine, turn, values);
}

#if PF_HAVE_AVX2
PF_AVX2 static double weigh_with_avx2(const pf_covered_machine *machine,
                                      const pf_covered_turn *turn, pf_reel_values *values) {
    return weigh(machine, turn, values);
}
#endif

pf_covered_weigher *pf_covered_weigher_choose(void) {
#if PF_HAVE_AVX2
    if (pf_simd_avx2())
        return weigh_with_avx2;
#endif
    return weigh_portably;
}

pf_take_choices pf_covered_choices(const pf_covered_machine *machine, const pf_covered_turn *turn) {
    pf_reel_values taken;
    pf_quad more[PF_SYMBOLS][PF_SYMBOLS];
    for (int last = 0; last < PF_SYMBOLS; last++)
        weigh_endings(machine, turn, last, &taken, more[last]);
    pf_take_choices choices = {0};
    double sign = turn->way == PF_CHOOSES_HIGH ? 1 : -1;
    for (unsigned first = 0; first < PF_TAKE_SITUATIONS; first += PF_SYMBOLS) {
        pf_quad edges = SHIFTED(machine->split[first >> 4 & 3], more[first >> 2 & 3], first >> 6);
        for (unsigned situation = first; situation < first + PF_SYMBOLS; situation++) {
            double needed = pf_take_uncovers(turn->told, situation) ? -least_edge : least_edge;
            bool uncovers = sign * edges[situation - first] > needed;
            choices.words[situation / 32] |= (uint32_t)uncovers << situation % 32;
        }
    }
    return choices;
}
