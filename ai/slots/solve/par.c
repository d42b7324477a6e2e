#include "ai/slots/solve/par.h"

#include <math.h>
#include <stdlib.h>

enum { PLACES = PF_REEL_PLACES };
static const double z_90 = 1.6448536269514722; // a normal variable is within this 9 times in 10
static const double same_chance = 1e-9;

static void line_chances(const double places[PLACES], double chances[PF_LINES + 1]) {
    memset(chances, 0, (PF_LINES + 1) * sizeof *chances);
    for (unsigned place = 0; place < PLACES; place++)
        chances[pf_par_line_at(place)] += places[place];
}

// Where the reels stand after the matrix's pulls, from an even start.
static void from_even_start(const pf_matrix *pulls, double places[PLACES]) {
    double even[PLACES];
    for (int place = 0; place < PLACES; place++) {
        even[place] = 1.0 / PLACES;
        places[place] = 0;
    }
    pf_matrix_rows_add(even, (const double *)pulls, PLACES, places);
}

// The chance of each line and of none, averaged over the starting places.
static void long_run_chances(const pf_matrix *limit, double chances[PF_LINES + 1]) {
    double places[PLACES];
    from_even_start(limit, places);
    line_chances(places, chances);
}

static void line_figures(const pf_slots_rules *rules, const double chances[PF_LINES + 1],
                         double figures[PF_SLOTS_FIGURES]) {
    double hits = 0, payoff = 0, net = 0, variance = 0;
    for (int line = 0; line <= PF_LINES; line++) {
        hits += rules->pays[line] ? chances[line] : 0;
        payoff += chances[line] * rules->pays[line];
        net += chances[line] * pf_slots_net(rules, line);
    }
    for (int line = 0; line <= PF_LINES; line++) {
        double apart = pf_slots_net(rules, line) - net;
        variance += chances[line] * apart * apart;
    }
    figures[PF_FIGURE_HIT_RATE] = hits;
    figures[PF_FIGURE_MEAN_PAYOFF] = payoff;
    figures[PF_FIGURE_NET_PER_PULL] = net;
    figures[PF_FIGURE_JACKPOT] = chances[PF_LINE_THREE_SLASHES];
    figures[PF_FIGURE_RTP] = 1 + net / rules->stake;
    figures[PF_FIGURE_STDDEV] = sqrt(variance) / rules->stake;
    figures[PF_FIGURE_VOLATILITY_INDEX] = z_90 * figures[PF_FIGURE_STDDEV];
}

static bool depends_on_start(const pf_matrix *limit, const double mean[PF_LINES + 1]) {
    for (int from = 0; from < PLACES; from++) {
        double chances[PF_LINES + 1];
        line_chances(limit->at[from], chances);
        for (int line = 0; line < PF_LINES; line++)
            if (fabs(chances[line] - mean[line]) > same_chance)
                return true;
    }
    return false;
}

// The variance of n pulls tends to n times (the variance of one, plus twice its covariance with
// every later one). With f a pull's distance from the mean, that is the mean of f (2h - f), where h
// solves Poisson's equation (I - spin + limit) h = f.
static void find_correlation(const pf_slots_rules *rules, const pf_matrix *spin,
                             const pf_matrix *limit, double figures[PF_SLOTS_FIGURES]) {
    enum { WIDTH = PLACES + 1 };
    double places[PLACES], stakes[PLACES], apart[PLACES], rows[PLACES * WIDTH];
    from_even_start(limit, places);
    for (unsigned place = 0; place < PLACES; place++)
        stakes[place] = pf_slots_net(rules, pf_par_line_at(place)) / (double)rules->stake;
    for (int from = 0; from < PLACES; from++) {
        for (int to = 0; to < PLACES; to++)
            rows[from * WIDTH + to] = (from == to) - spin->at[from][to] + limit->at[from][to];
        rows[from * WIDTH + PLACES] = apart[from] = stakes[from] - pf_dot(limit->at[from], stakes);
    }
    pf_matrix_rows_solve(rows, WIDTH); // the fundamental matrix of a finite chain always exists
    double one = 0, next = 0, all = 0;
    for (int place = 0; place < PLACES; place++) {
        double weighed = places[place] * apart[place];
        one += weighed * apart[place];
        next += weighed * pf_dot(spin->at[place], apart);
        all += weighed * (2 * rows[place * WIDTH + PLACES] - apart[place]);
    }
    figures[PF_FIGURE_CORRELATION] = one > same_chance && rules->reels.memory ? next / one : 0;
    figures[PF_FIGURE_LONG_RUN_STDDEV] = sqrt(fmax(all, 0));
}

// A line's share of `rtp` has the stake that a win keeps, so the shares add up to `rtp`.
static void write_lines(const pf_slots_rules *rules, const double chances[PF_LINES + 1],
                        pf_json *json) {
    pf_json_array(json, "lines");
    for (int line = 0; line < PF_LINES; line++) {
        pf_json_object(json, NULL);
        pf_json_string(json, "line", pf_slots_line_name(line));
        pf_json_int(json, "pays", rules->pays[line]);
        pf_json_double(json, "chance", chances[line]);
        pf_json_double(json, "share",
                       chances[line] * (1 + pf_slots_net(rules, line) / (double)rules->stake));
        pf_json_object_end(json);
    }
    pf_json_array_end(json);
}

static bool forgets(const pf_matrix *spin) {
    for (int from = 1; from < PLACES; from++)
        for (int to = 0; to < PLACES; to++)
            if (fabs(spin->at[from][to] - spin->at[0][to]) > 1e-15)
                return false;
    return true;
}

static int by_pay(const void *a, const void *b) {
    return pf_sign(((const pf_payout *)a)->pay - ((const pf_payout *)b)->pay);
}

// A pull that pays gives its stake back too.
static void list_payouts(const pf_slots_rules *rules, const double chances[PF_LINES + 1],
                         const double figures[PF_SLOTS_FIGURES], pf_payouts *payouts) {
    double stake = rules->stake, spread = stake * figures[PF_FIGURE_STDDEV];
    *payouts = (pf_payouts){payouts->items,
                            PF_LINES + 1,
                            rules->stake,
                            rules->stake,
                            INT64_MAX,
                            .mean = stake * figures[PF_FIGURE_RTP],
                            .stddev = stake * figures[PF_FIGURE_LONG_RUN_STDDEV]};
    for (int line = 0; line <= PF_LINES; line++) {
        int64_t pay = (int64_t)rules->stake + pf_slots_net(rules, line);
        payouts->items[line] = (pf_payout){pay, chances[line]};
        payouts->unit = pf_payouts_unit(payouts->unit, pay);
        payouts->skew +=
            spread > 0 ? chances[line] * pow(((double)pay - payouts->mean) / spread, 3) : 0;
    }
    qsort(payouts->items, payouts->count, sizeof *payouts->items, by_pay);
    pf_payouts_sum_tails(payouts);
}

void pf_par_add(pf_solution *solution, const pf_slots_rules *rules, const pf_matrix *spin,
                pf_json *details, pf_payouts *payouts) {
    pf_matrix limit;
    double chances[PF_LINES + 1], figures[PF_SLOTS_FIGURES];
    pf_chain_limit(spin, &limit);
    long_run_chances(&limit, chances);
    line_figures(rules, chances, figures);
    find_correlation(rules, spin, &limit, figures);
    for (int figure = 0; figure <= PF_FIGURE_LONG_RUN_STDDEV; figure++)
        pf_solution_add(solution, figure, figures[figure]);
    list_payouts(rules, chances, figures, payouts);
    payouts->independent = forgets(spin);
    if (depends_on_start(&limit, chances)) {
        payouts->skew = INFINITY; // no number of pulls makes their sum normal
        pf_solution_warn(solution, "the long run depends on where the reels start; these values "
                                   "average over the starting places");
        payouts->stddev = INFINITY;
    }
    if (details)
        write_lines(rules, chances, details);
}

// The reels that a search tried last, and their chances.
typedef struct {
    bool known;
    pf_reel_rules reels;
    double chances[PF_LINES + 1];
} last_reels;

static bool are_alike(const pf_reel_rules *a, const pf_reel_rules *b) {
    return a->spin_min == b->spin_min && a->spin_max == b->spin_max &&
           memcmp(a->stop, b->stop, sizeof a->stop) == 0 && a->matching == b->matching &&
           a->first_goes_on == b->first_goes_on && a->memory == b->memory;
}

static bool find_by_lines(void *memory, const pf_options *options, double *values) {
    last_reels *last = memory;
    if (pf_game_slots.configure(options, &(pf_terms){0}, NULL) != PF_OK)
        return false;
    pf_slots_rules rules = pf_slots_rules_make(options);
    if (!last->known || !are_alike(&rules.reels, &last->reels)) {
        pf_matrix spin, limit;
        pf_chain_spin(&rules.reels, &spin);
        pf_chain_limit(&spin, &limit);
        long_run_chances(&limit, last->chances);
        last->reels = rules.reels;
        last->known = true;
    }
    line_figures(&rules, last->chances, values);
    return true;
}

static bool leaves_reels_alone(const char *option) {
    return strncmp(option, "pay_", strlen("pay_")) == 0 || strcmp(option, "stake") == 0;
}

const pf_solve_shortcut pf_par_shortcut = {
    .figures = PF_FIGURE_BIT(PF_FIGURE_VOLATILITY_INDEX + 1) - 1,
    .is_cheap = leaves_reels_alone,
    .costly = "sets of reels",
    .memory_size = sizeof(last_reels),
    .find = find_by_lines,
};

// Walks through the pulls in runs of 1, 2, 4 and so on, one for each bit of their number.
double pf_par_fixed_return(const pf_slots_rules *rules, const pf_matrix *spin) {
    pf_matrix run = *spin;
    double places[PLACES], nets[PLACES], gains[PLACES], total = 0;
    for (int pulls = 1; pulls < PF_SLOTS_SETTLING_PULLS; pulls *= 2)
        pf_matrix_multiply(&run, &run, &run);
    from_even_start(&run, places);
    for (unsigned place = 0; place < PLACES; place++)
        nets[place] = pf_slots_net(rules, pf_par_line_at(place));
    run = *spin;
    for (int from = 0; from < PLACES; from++)
        gains[from] = pf_dot(run.at[from], nets);
    for (int32_t left = rules->pulls; left; left >>= 1) {
        double after[PLACES] = {0}, doubled[PLACES];
        if (left & 1) {
            total += pf_dot(places, gains);
            pf_matrix_rows_add(places, (const double *)&run, PLACES, after);
            memcpy(places, after, sizeof places);
        }
        for (int from = 0; from < PLACES; from++)
            doubled[from] = gains[from] + pf_dot(run.at[from], gains);
        memcpy(gains, doubled, sizeof gains);
        pf_matrix_multiply(&run, &run, &run);
    }
    return total;
}
_Static_assert(!(PF_SLOTS_SETTLING_PULLS & (PF_SLOTS_SETTLING_PULLS - 1)), "reached by squaring");
