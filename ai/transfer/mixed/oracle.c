// Each round finds a reply to the other side's mixture by climbing, adds it to the pool in place of
// the plan that is played least, and mixes the pools afresh by predictive regret matching.
#define PF_SIMD_MAX_BYTES 32 // PF_POOL_PLANS
#include "ai/transfer/mixed/oracle.h"

#include "sim/simd/simd.h"

enum {
    PLANS = PF_POOL_PLANS,
    TRIES = 300,       // changes in the climb to a reply
    MIXING_STEPS = 24, // of regret matching, after each round
    QUIET_ROUNDS = 3,  // that find no reply, after which it stops
};

static const float least_gain = 0.25F; // of a reply that is worth adding, out of PF_WIN_WORTH

// What some marks are worth against each of the rivals.
PF_SIMD_INLINE void meet(const pf_reply *reply, const pf_rivals *rivals, pf_column marks,
                         uint8_t worths[PLANS]) {
    pf_u8v all = pf_simd_load_repeated(&marks) ^ 128, table = pf_simd_load_repeated(reply->worths);
    for (int first = 0; first < PLANS; first += PF_SIMD_BYTES) {
        pf_i8v cells = pf_simd_load(pf_i8v, rivals->cells + first);
        for (int cell = 0; cell < reply->side->wires; cell++) {
            pf_i8v mark = (pf_i8v)pf_simd_shuffle(all, pf_simd_all(pf_u8v, cell));
            cells += (mark > pf_simd_load(pf_i8v, rivals->marks[cell] + first)) &
                     pf_simd_load(pf_i8v, rivals->gains[cell] + first);
        }
        pf_simd_store(worths + first,
                      pf_simd_shuffle(table, pf_simd_min((pf_u8v)cells, pf_simd_all(pf_u8v, 15))));
    }
}

PF_SIMD_INLINE int32_t weigh(const pf_reply *reply, pf_column marks) {
    int32_t sum = 0;
    for (const pf_rivals *rivals = reply->rivals; rivals < reply->rivals + reply->rival_sets;
         rivals++) {
        uint8_t worths[PLANS];
        meet(reply, rivals, marks, worths);
        for (int i = 0; i < PLANS; i++)
            sum += worths[i] * rivals->weights[i];
    }
    return sum;
}

// These two leave the count of shots to their caller.
PF_SIMD_INLINE pf_plan take_out(pf_plan wires, uint32_t place) {
    pf_plan later = (UINT64_C(1) << 4 * place) - 1;
    return (wires & later) | (wires >> 4 & ~later);
}

PF_SIMD_INLINE pf_plan put_in(pf_plan wires, uint32_t place, int wire) {
    pf_plan later = (UINT64_C(1) << 4 * place) - 1;
    return (wires & later) | (pf_plan)wire << 4 * place | (wires & ~later) << 4;
}

// A number below `count` from one byte of a draw.
PF_SIMD_INLINE uint32_t below(uint32_t draw, int byte, uint32_t count) {
    return (draw >> 8 * byte & 255) * count >> 8;
}

// Puts a wire at some place in the order. It takes the place of its own earlier shot, or of
// another.
PF_SIMD_INLINE pf_plan move_wire(const pf_outlook *side, pf_plan plan, int wire, uint32_t draw) {
    const pf_plan ones = UINT64_C(0x111111111111111), all = ones * 15;
    uint32_t count = (uint32_t)pf_plan_count(plan);
    pf_plan wires = plan & all, other = wires ^ ones * (pf_plan)wire;
    uint32_t own = (uint32_t)__builtin_ctzll(((other - ones) & ~other & ones * 8) | ~all) / 4;
    bool full = (int)count >= pf_min(side->limits.shots, PF_PLAN_SHOTS);
    if (own < count || (count && (full || draw >> 30 == 0))) {
        wires = take_out(wires, own < count ? own : below(draw, 1, count));
        count--;
    }
    wires = put_in(wires, below(draw, 2, count + 1), wire) & all;
    return wires | (pf_plan)(count + 1) << 4 * PF_PLAN_SHOTS;
}

PF_SIMD_INLINE pf_plan change(const pf_outlook *side, pf_plan plan, pf_rng *rng) {
    const pf_shot_limits *limits = &side->limits;
    uint32_t draw;
    do {
        draw = pf_rng_next(rng);
        uint32_t pick = below(draw, 0, (uint32_t)limits->useful_count * 4 + 1) / 4;
        // Any shot parks the cursor, which may be the quickest way round.
        int wire =
            (int)pick < limits->useful_count ? limits->useful[pick] : (int)pf_max(side->cursor, 0);
        plan = move_wire(side, plan, wire, draw);
        pf_rows joined = side->circuit.feeds[wire] & ~side->circuit.direct;
        pf_rows partners = joined && draw >> 26 & 1
                               ? side->circuit.needs[__builtin_ctz(joined)] & ~pf_row(wire)
                               : 0;
        while (partners)
            plan =
                move_wire(side, plan, pf_rows_take(&partners), draw ^ (pf_rng_next(rng) & 0xFF00));
    } while ((draw >> 24 & 3) == 0);
    if ((draw >> 27 & 7) == 0 && pf_plan_count(plan))
        plan -= UINT64_C(1) << 4 * PF_PLAN_SHOTS; // the earliest shot goes
    return plan;
}

static int32_t improve(const pf_reply *reply, pf_plan *plan, int tries, pf_rng *rng) {
    const pf_outlook *side = reply->side;
    pf_course best = pf_plan_course(side, *plan);
    int32_t most = weigh(reply, best.marks);
    pf_rng luck = *rng;
    for (int left = side->limits.shots ? tries : 0; left; left--) {
        pf_course tried = pf_plan_course(side, change(side, best.plan, &luck));
        int32_t worth = weigh(reply, tried.marks);
        if (worth >= most) {
            best = tried;
            most = worth;
        }
    }
    *rng = luck;
    *plan = best.plan;
    return most;
}

// The game between two pools. Each array is by seat.
typedef struct {
    const pf_outlook *sides;
    pf_mixture *mixtures;
    pf_rivals rivals[2][2]; // the other pool, and any suspects
    pf_reply replies[2];
    float gains[2][PLANS][PLANS]; // by the other seat's plan, and then its own
    float regrets[2][PLANS], chances[2][PLANS];
} pool_game;

static void enter(pool_game *game, int seat, int place, pf_plan plan) {
    pf_course course = pf_plan_course(&game->sides[seat], plan);
    uint8_t worths[PLANS];
    game->mixtures[seat].plans[place] = course.plan;
    pf_rivals_set(&game->rivals[!seat][0], place, &game->sides[!seat], &game->sides[seat],
                  course.marks);
    meet(&game->replies[seat], &game->rivals[seat][0], course.marks, worths);
    pf_reply suspicion = game->replies[seat];
    suspicion.rivals++;
    suspicion.rival_sets--;
    float extra = (float)weigh(&suspicion, course.marks) / UINT8_MAX;
    float whole = (float)(PF_WIN_WORTH + game->sides->wires);
    for (int other = 0; other < PLANS; other++) {
        game->gains[seat][other][place] = (float)worths[other] + extra;
        game->gains[!seat][place][other] = whole - (float)worths[other];
    }
}

// Adds up in halves, which is one fixed order and yet vectorises.
PF_SIMD_INLINE float sum_of(const float values[PLANS]) {
    float sums[PLANS / 4];
    for (int i = 0; i < PLANS / 4; i++)
        sums[i] = (values[i] + values[i + PLANS / 2]) +
                  (values[i + PLANS / 4] + values[i + 3 * PLANS / 4]);
    return ((sums[0] + sums[4]) + (sums[2] + sums[6])) +
           ((sums[1] + sums[5]) + (sums[3] + sums[7]));
}

// Sets each plan's gain against the other seat's chances, and gives their mean.
PF_SIMD_INLINE float gains_of(const pool_game *game, int seat, float chances[2][PLANS],
                              float gains[PLANS]) {
    enum { LANES = PF_SIMD_LANES_32 };
    pf_f32v sums[PLANS / LANES] = {{0}};
    for (int other = 0; other < PLANS; other++) {
        PF_SIMD_UNROLL
        for (int i = 0; i < PLANS / LANES; i++)
            sums[i] +=
                pf_simd_load(pf_f32v, game->gains[seat][other] + i * LANES) * chances[!seat][other];
    }
    memcpy(gains, sums, sizeof sums);
    float shares[PLANS];
    for (int i = 0; i < PLANS; i++)
        shares[i] = gains[i] * chances[seat][i];
    return sum_of(shares);
}

// One seat's step of predictive regret matching plus (Farina, Kroer and Sandholm, 2021).
PF_SIMD_INLINE void match_regrets(pool_game *game, int seat) {
    float gains[PLANS], hopes[PLANS], *regrets = game->regrets[seat];
    float mean = gains_of(game, seat, game->chances, gains);
    for (int i = 0; i < PLANS; i++) {
        float regret = regrets[i] + (gains[i] - mean);
        regrets[i] = regret > 0 ? regret : 0;
        float hope = regrets[i] + (gains[i] - mean);
        hopes[i] = hope > 0x1p-10F ? hope : 0;
    }
    float total = sum_of(hopes);
    for (int i = 0; total > 0 && i < PLANS; i++)
        game->chances[seat][i] = hopes[i] * (1 / total);
}

// Sets the weights, and gives what the game is then worth to each seat.
static void mix(pool_game *game, float worths[2]) {
    float means[2][PLANS] = {{0}}, gains[PLANS];
    for (int step = 1; step <= MIXING_STEPS; step++) {
        for (int seat = 0; seat < 2; seat++) {
            match_regrets(game, seat);
            for (int i = 0; i < PLANS; i++)
                means[seat][i] += (float)step * game->chances[seat][i];
        }
    }
    for (int seat = 0; seat < 2; seat++) {
        uint8_t *weights = game->mixtures[seat].weights;
        float scale = UINT8_MAX / sum_of(means[seat]), so_far = 0.5F;
        for (int i = 0, given = 0; i < PLANS; given += weights[i++]) { // they add up to 255
            so_far += means[seat][i] * scale;
            game->rivals[!seat][0].weights[i] = weights[i] = (uint8_t)((int)so_far - given);
            means[seat][i] = (float)weights[i] / UINT8_MAX;
        }
    }
    for (int seat = 0; seat < 2; seat++)
        worths[seat] = gains_of(game, seat, means, gains);
}

// Regrets start in step with the weights that the pool had, so that it goes on from those.
static void set_up(pool_game *game, int seat) {
    pf_mixture *mixture = &game->mixtures[seat];
    int total = 0;
    for (int i = 0; i < PLANS; i++) {
        enter(game, seat, i, mixture->plans[i]);
        total += mixture->weights[i];
    }
    for (int i = 0; i < PLANS; i++) {
        game->chances[seat][i] = total ? (float)mixture->weights[i] / (float)total : (float)!i;
        game->regrets[seat][i] = game->chances[seat][i] * PF_WIN_WORTH;
    }
}

// The place of a plan that stands twice, or else of the one that does worst among the least played.
static int free_place(pool_game *game, int seat) {
    const pf_mixture *mixture = &game->mixtures[seat];
    for (int i = 1; i < PLANS; i++) {
        for (int j = 0; j < i; j++) {
            if (mixture->plans[i] == mixture->plans[j]) {
                game->regrets[seat][j] += game->regrets[seat][i];
                game->chances[seat][j] += game->chances[seat][i];
                return i;
            }
        }
    }
    float gains[PLANS];
    gains_of(game, seat, game->chances, gains);
    int worst = 0;
    for (int i = 1; i < PLANS; i++)
        if (mixture->weights[i] < mixture->weights[worst] ||
            (mixture->weights[i] == mixture->weights[worst] && gains[i] < gains[worst]))
            worst = i;
    return worst;
}

static bool add_reply(pool_game *game, int seat, float worth, pf_rng *rng) {
    const pf_mixture *mixture = &game->mixtures[seat];
    pf_plan plan = mixture->plans[pf_rng_below(rng, PLANS)];
    int tries =
        (int)pf_min(TRIES, 2 * game->sides[seat].limits.shots *
                               (game->sides[seat].limits.end - game->sides[seat].limits.now));
    if ((float)improve(&game->replies[seat], &plan, tries, rng) < (worth + least_gain) * UINT8_MAX)
        return false;
    for (int i = 0; i < PLANS; i++)
        if (mixture->plans[i] == plan)
            return true;
    int place = free_place(game, seat);
    enter(game, seat, place, plan);
    game->regrets[seat][place] = game->chances[seat][place] = 0;
    return true;
}

static float balance(const pf_plan_game *given, pf_mixture mixtures[2], int rounds, pf_rng *rng) {
    pool_game game = {given->sides, mixtures};
    float worths[2];
    for (int seat = 0; seat < 2; seat++) {
        bool suspects = given->suspects && seat == given->seat;
        game.replies[seat] = (pf_reply){&given->sides[seat], game.rivals[seat], 1 + suspects};
        pf_reply_set_worths(&game.replies[seat],
                            seat ? 1 - given->draw_chance : given->draw_chance);
        if (suspects)
            game.rivals[seat][1] = *given->suspects;
    }
    set_up(&game, 0);
    set_up(&game, 1);
    mix(&game, worths);
    for (int quiet = 0; rounds > 0 && quiet < QUIET_ROUNDS; rounds--) {
        bool added = add_reply(&game, 0, worths[0], rng);
        added |= add_reply(&game, 1, worths[1], rng);
        quiet = added ? 0 : quiet + 1;
        if (added)
            mix(&game, worths);
    }
    return worths[given->seat];
}

const pf_oracle PF_SIMD_NAME(pf_oracle) = {improve, balance};
