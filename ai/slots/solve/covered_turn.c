// A spin is three shifts in turn: of all the reels, of reels 2 and 3, and of reel 3. Undoing them
// one at a time takes far fewer steps than one matrix of 64 by 64 would. The seat chooses after the
// first is undone and the others are known in sum, which is what a *situation* is.
#include "ai/slots/solve/covered_turn.h"

#include "sim/simd/simd.h"

// A pf_quad passes through macros and pointers, since it is wider than a portable vector.
#define PICK(mask, yes, no) ((pf_quad)pf_simd_blend(mask, (pf_quad_mask)(yes), (pf_quad_mask)(no)))
#define ROTATE(quad, by)                                                                           \
    ((pf_quad){(quad)[(by) % 4], (quad)[((by) + 1) % 4], (quad)[((by) + 2) % 4],                   \
               (quad)[((by) + 3) % 4]})

static const double least_edge = 1e-13;

// The value of taking, and how much more uncovering is worth, for reels that end with this reel 3.
PF_SIMD_INLINE void weigh_endings(const pf_covered_machine *machine, const pf_covered_turn *turn,
                                  int last, pf_reel_values *taken, pf_quad more[PF_SYMBOLS]) {
    PF_SIMD_UNROLL for (int middle = 0; middle < PF_SYMBOLS; middle++) {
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

PF_SIMD_INLINE unsigned nibble_of(const pf_take_choices *choices, int alongside, int gained,
                                  int last) {
    return choices->words[alongside * 2 + gained / 2] >> (gained % 2 * 16 + last * 4) & 15;
}

// The values once all three reels have spun together, by the middle reel and then reel 3.
PF_SIMD_INLINE void weigh_choices(const pf_covered_machine *machine, const pf_covered_turn *turn,
                                  int way, pf_reel_values *spun) {
    pf_reel_values taken;
    pf_quad more[PF_SYMBOLS][PF_SYMBOLS], before_last[PF_SYMBOLS][PF_SYMBOLS];
    PF_SIMD_UNROLL for (int last = 0; last < PF_SYMBOLS; last++)
        weigh_endings(machine, turn, last, &taken, more[last]);
    // By how far reel 3 is ahead of the middle one, which their shift together leaves as it is.
    PF_SIMD_UNROLL for (int middle = 0; middle < PF_SYMBOLS; middle++)
        PF_SIMD_UNROLL for (int last = 0; last < PF_SYMBOLS; last++)
            before_last[(last - middle) & 3][middle] =
                SHIFTED(machine->go_on, taken.at[middle], last);
    for (int alongside = 0; alongside < PF_SYMBOLS; alongside++)
        PF_SIMD_UNROLL for (int from = 0; from < PF_SYMBOLS; from++) {
            pf_quad sum = SHIFTED(machine->go_on, before_last[(from - alongside) & 3], alongside);
            PF_SIMD_UNROLL for (int gained = 0; gained < PF_SYMBOLS; gained++) {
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

static double weigh(const pf_covered_machine *machine, const pf_covered_turn *turn,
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
    PF_SIMD_UNROLL for (int middle = 0; middle < PF_SYMBOLS; middle++)
        PF_SIMD_UNROLL for (int last = 0; last < PF_SYMBOLS; last++) {
        pf_quad value = {0};
        PF_SIMD_UNROLL for (int steps = 0; steps < PF_SYMBOLS; steps++) value +=
            machine->spin[steps] * ROTATE(spun.at[(middle + steps) & 3][(last + steps) & 3], steps);
        pf_quad change = value - values->at[middle][last];
        values->at[middle][last] = value;
        squares += change * change;
    }
    return (squares[0] + squares[1]) + (squares[2] + squares[3]);
}

static pf_take_choices choose(const pf_covered_machine *machine, const pf_covered_turn *turn) {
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

const pf_covered_weigher PF_SIMD_NAME(pf_covered_weigher) = {weigh, choose};
