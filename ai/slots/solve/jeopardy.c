// Every value is seat 0's chance to win. Pots never fall, so pairs of them are solved from the
// highest down. The only cycle is that of turns which bank nothing: within one pair, the value as
// seat 0 starts depends on the value as seat 1 starts, and the reverse. That is a fixed point in
// one number, of a function made of a few straight pieces, and the secant method finds it in a few
// steps.
//
// Once a pot has reached the target only the lead matters, so the endgame is one row of values.
#include "ai/slots/solve/jeopardy.h"

#include <math.h>
#include <stdlib.h>

#include "ai/solve/running.h"

// A turn is made to take at a *horizon* that it reaches with less than this chance.
static const double beyond_horizon = 1e-14;
static const double rounding = 4e-16;
enum { MAX_SECANT_STEPS = 100, BISECTIONS = 60 };
enum { LEAST_PARALLEL_VALUES = 50000 }; // in a diagonal of pairs, to be worth starting threads

typedef struct {
    const pf_jeopardy *race;
    const pf_jeopardy_player *players;
    pf_jeopardy_table *table;
    size_t width;      // of a row of `starts`: the target, and as far as a turn can pass it
    double *starts[2]; // as a seat's turn starts, by its own pot and then the other's
    double *leads;     // as seat 1's last turn starts, by seat 0's lead
    double *verdicts;  // as that turn ends, by seat 1's lead plus `reach`
    double *scratch;   // `reach` values for each worker
    int32_t diagonal;  // the sum of the pots in hand
} solver;

// The chance that a turn reaches k points is at most e^(-rate k), where `rate` makes the mean of
// e^(rate points) over one pull 1, counting a pull that ends the turn as 0 (Lundberg's bound).
static int32_t horizon_of(const pf_jeopardy *race) {
    double low = 0, high = -log(beyond_horizon);
    for (int i = 0; i < BISECTIONS; i++) {
        double rate = (low + high) / 2, mean = race->nothing;
        for (int gain = 0; gain < race->gain_count; gain++)
            mean += race->gains[gain].chance * exp(rate * race->gains[gain].points);
        *(mean > 1 ? &high : &low) = rate;
    }
    double horizon = ceil(-log(beyond_horizon) / low);
    return (int32_t)fmin(horizon, race->equal_turns ? INT32_MAX / 4 : race->target);
}

// One more than the most points that a turn can have.
static int32_t reach_of(const pf_jeopardy *race, int32_t horizon) {
    int32_t most = 0;
    for (int gain = 0; gain < race->gain_count; gain++)
        most = (int32_t)pf_max(most, race->gains[gain].points);
    return horizon + most;
}

double pf_jeopardy_size(const pf_jeopardy *race) {
    int32_t horizon = horizon_of(race);
    double target = race->target, reach = reach_of(race, horizon);
    // However short its turns, a position costs a value and a word of choices.
    return (2 * target * target + 2 * reach) * fmax(reach, 64);
}

// The positions are seat 0's pairs of pots, seat 1's, a tie at the target, and seat 1's deficits.
static size_t position_of(const pf_jeopardy_table *table, int seat, int32_t first, int32_t second) {
    size_t target = (size_t)table->target;
    if (first < table->target && second < table->target)
        return ((size_t)seat * target + (size_t)first) * target + (size_t)second;
    return 2 * target * target + (seat ? 1 + (size_t)pf_clamp(first - second, 0, table->reach) : 0);
}

static size_t position_words(const pf_jeopardy_table *table) {
    return ((size_t)table->horizon + 63) / 64;
}

static bool tableed(const pf_jeopardy_table *table, size_t position, int32_t points) {
    return table->takes[position * position_words(table) + (size_t)points / 64] >> points % 64 & 1;
}

bool pf_jeopardy_takes(const pf_jeopardy_table *table, int seat, const int32_t pots[2],
                       int32_t points) {
    if (points >= table->horizon)
        return pots[seat] + points > pots[!seat];
    return tableed(table, position_of(table, seat, pots[0], pots[1]), points);
}

typedef struct {
    const pf_jeopardy *race;
    const pf_jeopardy_player *player;
    int32_t horizon, reach;
    double sign;          // 1 for a player that wants the value high, and -1 for one that does not
    const double *banked; // the value of ending the turn with so many points
    size_t position;
    int32_t behind;  // the points that would only tie; up to them, it pulls if it cannot tell
    uint64_t *takes; // receives the choices of a player that plays to win
    double *holding; // scratch: the value of a choice with so many points
} turn;

// The value as a turn starts, working back from the horizon.
static double weigh_turn(const turn *at) {
    const pf_jeopardy *race = at->race;
    const pf_jeopardy_player *player = at->player;
    const double *banked = at->banked;
    double *holding = at->holding;
    int32_t last =
        player->way == PF_PLAYS_HOLD ? pf_clamp(player->hold, 1, at->horizon) : at->horizon;
    memcpy(holding + last, banked + last, (size_t)(at->reach - at->horizon) * sizeof *holding);
    double lost = race->lose * banked[0], again = 1 / (1 - race->nothing), changing = 0;
    uint64_t takes = 0;
    for (int32_t points = last - 1; points >= 0; points--) {
        // The part of a pull's value that comes from results other than `nothing`.
        changing = lost + race->bank * banked[points];
        for (int gain = race->gain_count - 1; gain >= 0; gain--)
            changing += race->gains[gain].chance * holding[points + race->gains[gain].points];
        double pulled = changing * again;
        bool take;
        if (player->way == PF_PLAYS_TO_WIN) {
            double edge = at->sign * (banked[points] - pulled);
            take = edge > (points > at->behind ? -rounding : rounding);
            takes = takes << 1 | take;
            if (points % 64 == 0 && at->takes)
                at->takes[points / 64] = takes;
        } else if (player->way == PF_PLAYS_A_COIN) {
            take = false;
            pulled = (banked[points] + changing) / (2 - race->nothing);
        } else {
            take = player->way == PF_PLAYS_HOLD ? points >= player->hold
                                                : tableed(player->table, at->position, points);
        }
        holding[points] = take ? banked[points] : pulled;
    }
    return changing + race->nothing * holding[0];
}

pf_status pf_jeopardy_turn_mean(const pf_jeopardy *race, const pf_jeopardy_player *player,
                                int32_t most, double *mean, pf_error *error) {
    turn at = {.race = race, .player = player, .horizon = horizon_of(race), .sign = 1};
    at.reach = reach_of(race, at.horizon);
    double *banked = calloc(2 * (size_t)at.reach, sizeof *banked);
    if (!banked)
        return PF_FAIL_MEMORY(error);
    for (int32_t points = 0; points < at.reach; points++)
        banked[points] = (double)pf_min(points, most);
    at.banked = banked;
    at.holding = banked + at.reach;
    *mean = weigh_turn(&at);
    free(banked);
    return PF_OK;
}

// A pair of pots that a worker has in hand.
typedef struct {
    const solver *work;
    int worker;
    int32_t pots[2];
    const pf_runner *runner; // for the tie alone, whose rounds are long enough to cancel
    bool *stopped;
} pair;

static double weigh_seat(const pair *in, int seat, const double *banked) {
    const solver *work = in->work;
    pf_jeopardy_table *table = work->table;
    size_t position = position_of(table, seat, in->pots[0], in->pots[1]);
    return weigh_turn(&(turn){
        .race = work->race,
        .player = &work->players[seat],
        .horizon = table->horizon,
        .reach = table->reach,
        .sign = seat ? -1 : 1,
        .banked = banked,
        .position = position,
        .behind = in->pots[!seat] - in->pots[seat],
        .takes = table->takes + position * position_words(table),
        .holding = work->scratch + (size_t)in->worker * (size_t)table->reach,
    });
}

static double *start_of(const pair *in, int seat) {
    return in->work->starts[seat] + (size_t)in->pots[seat] * in->work->width + in->pots[!seat];
}

// Plays a round backwards: the value at its start, if the same pots are worth `value` at its end.
typedef double round_map(const pair *in, double value);

static double weigh_round(const pair *in, double value) {
    *start_of(in, 0) = value;
    *start_of(in, 1) = weigh_seat(in, 1, start_of(in, 0));
    return weigh_seat(in, 0, start_of(in, 1));
}

static double weigh_tied_round(const pair *in, double value) {
    const solver *work = in->work;
    int32_t reach = work->table->reach;
    work->verdicts[reach] = value;
    for (int32_t lead = 0; lead < reach; lead++) {
        *in->stopped = *in->stopped || pf_solve_report(in->runner, 0, NULL) != PF_OK;
        if (*in->stopped)
            return value;
        pair last = {work, 0, {in->pots[0] + lead, in->pots[1]}};
        work->leads[lead] = weigh_seat(&last, 1, work->verdicts + reach - lead);
    }
    return weigh_seat(in, 0, work->leads);
}

// Finds the value that a round leaves as it is. The map's last call is with that value.
static void settle(round_map *map, const pair *in, double value) {
    double low = 0, high = 1, before = 0, moved_before = 0;
    for (int step = 0; step < MAX_SECANT_STEPS; step++) {
        double moved = map(in, value) - value;
        *(moved > 0 ? &low : &high) = value;
        if (fabs(moved) <= rounding || high - low <= rounding)
            return;
        double next = value + moved;
        if (step && moved != moved_before)
            next = value - moved * (value - before) / (moved - moved_before);
        before = value;
        moved_before = moved;
        value = next >= low && next <= high ? next : (low + high) / 2;
    }
}

// Fills in the values of the pots at and past the target.
static pf_status solve_endgame(const solver *work, const pf_runner *runner, pf_error *error) {
    int32_t target = work->table->target, reach = work->table->reach;
    for (int32_t lead = 0; lead < reach; lead++)
        work->verdicts[lead] = 1;
    bool stopped = false;
    if (work->race->equal_turns)
        settle(weigh_tied_round, &(pair){work, 0, {target, target}, runner, &stopped}, 0.5);
    if (stopped)
        return PF_SOLVE_STOPPED(error);
    for (int32_t second = 0; second < target; second++)
        for (int32_t first = target; first < target + reach; first++) {
            bool open = work->race->equal_turns && first - second < reach;
            *start_of(&(pair){work, 0, {first, second}}, 1) =
                open ? work->leads[first - second] : 1;
        }
    return PF_OK;
}

static void solve_pair(void *context, int worker, size_t index) {
    const solver *work = context;
    int32_t first = (int32_t)pf_min(work->diagonal, work->table->target - 1) - (int32_t)index;
    pair in = {work, worker, {first, work->diagonal - first}};
    settle(weigh_round, &in, start_of(&in, 0)[1]);
}

// Pairs with the same sum do not depend on each other.
static pf_status solve_pairs(solver *work, const pf_runner *runner, pf_error *error) {
    int64_t target = work->table->target, done = 0;
    for (int64_t sum = 2 * (target - 1); sum >= 0; sum--) {
        PF_TRY(pf_solve_report(runner, (double)done / (double)(target * target), error));
        int64_t pairs = target - llabs(sum - (target - 1));
        bool large = pairs * work->table->horizon >= LEAST_PARALLEL_VALUES;
        work->diagonal = (int32_t)sum;
        pf_solve_in_parallel(large ? pf_solve_threads(runner) : 1, (size_t)pairs, solve_pair, work);
        done += pairs;
    }
    return PF_OK;
}

static pf_jeopardy_table *new_table(const pf_jeopardy *race) {
    pf_jeopardy_table shape = {.target = race->target, .horizon = horizon_of(race)};
    shape.reach = reach_of(race, shape.horizon);
    size_t positions = position_of(&shape, 1, shape.target + shape.reach, 0) + 1;
    shape.head.size = sizeof shape + positions * position_words(&shape) * sizeof(uint64_t);
    pf_jeopardy_table *table = calloc(1, shape.head.size);
    if (table)
        *table = shape;
    return table;
}

pf_status pf_jeopardy_solve(const pf_jeopardy *race, const pf_jeopardy_player players[2],
                            const pf_runner *runner, pf_jeopardy_table **table, pf_error *error) {
    solver work = {.race = race, .players = players, .table = new_table(race)};
    if (!work.table)
        return PF_FAIL_MEMORY(error);
    size_t reach = (size_t)work.table->reach;
    work.width = (size_t)race->target + reach;
    size_t starts = (size_t)race->target * work.width;
    double *memory = calloc(2 * starts + (3 + pf_solve_threads(runner)) * reach, sizeof *memory);
    pf_status status = memory ? PF_OK : PF_FAIL_MEMORY(error);
    if (memory) {
        work.starts[0] = memory;
        work.starts[1] = memory + starts;
        work.leads = memory + 2 * starts;
        work.verdicts = work.leads + reach;
        work.scratch = work.verdicts + 2 * reach;
        status = solve_endgame(&work, runner, error);
        if (status == PF_OK)
            status = solve_pairs(&work, runner, error);
        work.table->head.win_rate = work.starts[0][0];
    }
    free(memory);
    if (status == PF_OK)
        *table = work.table;
    else
        free(work.table);
    return status;
}
