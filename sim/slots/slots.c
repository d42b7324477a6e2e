// The rules of `slots`.
#include "sim/slots/slots.h"

#include "sim/slots/observe.h"
#include "sim/slots/roll.h"

enum { MAX_POT = 1000000000, MAX_PULLS = 1000000000 };

enum {
    ODDS,
    MEMORY,
    POT,
    STAKE,
    BANK,
    PULLS,
    SPIN_MIN,
    SPIN_MAX,
    STOP_MATCH,
    STOP_OTHER,
    STOP_SYMBOL,
    PAY_LINE = STOP_SYMBOL + PF_SYMBOLS,
};

static const pf_option options[] = {
    [ODDS] = {"odds", "1: reels tend to match reel 1; 2: each symbol has its own chance to stop",
              PF_OPTION_INT, 1, 1, 2},
    [MEMORY] = PF_OPTION_MEMORY,
    [POT] = {"pot", "the pot at the start", PF_OPTION_INT, 99, 1, MAX_POT},
    [STAKE] = {"stake", "the cost of a pull that pays nothing", PF_OPTION_INT, 1, 1, PF_MAX_PAY},
    [BANK] = {"bank", "a pot above this ends the episode", PF_OPTION_INT, 999, 1, MAX_POT},
    [PULLS] = {"pulls", "if not 0, play exactly this many pulls, whatever the pot", PF_OPTION_INT,
               0, 0, MAX_PULLS},
    [SPIN_MIN] = PF_OPTION_SPIN_MIN,
    [SPIN_MAX] = PF_OPTION_SPIN_MAX,
    [STOP_MATCH] = PF_OPTION_STOP("stop_match", "on reel 1's symbol, on odds 1", 40),
    [STOP_OTHER] = PF_OPTION_STOP("stop_other", "on any other symbol, on odds 1", 25),
    [STOP_SYMBOL + PF_BAR] = PF_OPTION_STOP("stop_bar", "on a bar, on odds 2", 30),
    [STOP_SYMBOL + PF_SLASH] = PF_OPTION_STOP("stop_slash", "on a slash, on odds 2", 20),
    [STOP_SYMBOL + PF_CHECKER] = PF_OPTION_STOP("stop_checker", "on a checker, on odds 2", 25),
    [STOP_SYMBOL + PF_CIRCLE] = PF_OPTION_STOP("stop_circle", "on a circle, on odds 2", 30),
    [PAY_LINE + PF_LINE_BAR] = PF_OPTION_PAY("pay_bar", "a bar on reel 1", 2),
    [PAY_LINE + PF_LINE_TWO_BARS] = PF_OPTION_PAY("pay_two_bars", "bars on reels 1 and 2", 5),
    [PAY_LINE + PF_LINE_THREE_BARS] = PF_OPTION_PAY("pay_three_bars", "three bars", 10),
    [PAY_LINE + PF_LINE_THREE_SLASHES] = PF_OPTION_PAY("pay_three_slashes", "three slashes", 50),
    [PAY_LINE + PF_LINE_THREE_CHECKERS] = PF_OPTION_PAY("pay_three_checkers", "three checkers", 25),
    [PAY_LINE + PF_LINE_THREE_CIRCLES] = PF_OPTION_PAY("pay_three_circles", "three circles", 10),
};

pf_slots_rules pf_slots_rules_make(const pf_options *chosen) {
    const int32_t *values = chosen->values;
    bool matching = values[ODDS] == 1;
    pf_slots_rules rules;
    memset(&rules, 0, sizeof rules);
    rules.reels.spin_min = values[SPIN_MIN];
    rules.reels.spin_max = values[SPIN_MAX];
    rules.reels.matching = matching;
    rules.reels.first_goes_on = !matching;
    rules.reels.memory = values[MEMORY];
    for (int i = 0; i < PF_SYMBOLS; i++)
        rules.reels.stop[i] = values[!matching ? STOP_SYMBOL + i : i ? STOP_OTHER : STOP_MATCH];
    rules.pot = values[POT];
    rules.stake = values[STAKE];
    rules.bank = values[BANK];
    rules.pulls = values[PULLS];
    for (int line = 0; line < PF_LINES; line++)
        rules.pays[line] = values[PAY_LINE + line];
    return rules;
}

const char *pf_slots_line_name(pf_slots_line line) {
    return line == PF_LINE_NONE ? "nothing" : options[PAY_LINE + line].name + strlen("pay_");
}

static pf_status configure(const pf_options *chosen, pf_terms *terms, pf_error *error) {
    pf_slots_rules rules = pf_slots_rules_make(chosen);
    PF_TRY(pf_reels_check(&rules.reels, error));
    if (rules.pulls) {
        terms->max_steps = (uint32_t)rules.pulls;
        terms->worst_return = -(int64_t)rules.pulls * rules.stake;
        return PF_OK;
    }
    if (rules.pot > rules.bank)
        return PF_FAIL(error, PF_INVALID, "options", "pot (%d) is above bank (%d)", rules.pot,
                       rules.bank);
    terms->worst_return = 1 - rules.stake - rules.pot;
    return PF_OK;
}

static void reset(void *state, const pf_options *chosen, uint64_t seed) {
    pf_slots *game = state;
    pf_slots_view *view = &game->view;
    view->rules = pf_slots_rules_make(chosen);
    view->pot = view->rules.pot;
    game->rng = pf_rng_seed(seed);
    game->spinner = pf_spinner_make(&view->rules.reels);
    pf_slots_settle(view, &game->spinner, &game->rng);
}

static bool step(void *state, const uint16_t *actions, int32_t *rewards) {
    pf_slots *game = state;
    pf_slots_view *view = &game->view;
    if (actions[0] == PF_SLOTS_STOP && !view->rules.pulls) {
        view->status = PF_SLOTS_STOPPED;
        return true;
    }
    rewards[0] = pf_slots_pull(view, &game->spinner, &game->rng);
    view->status = pf_slots_judge(view);
    return view->status != PF_SLOTS_PLAYING;
}

static void hash(const void *state, pf_hasher *hasher) {
    const pf_slots *game = state;
    const pf_slots_view *view = &game->view;
    pf_reels_hash(&view->rules.reels, &game->spinner, hasher);
    PF_HASH(hasher, view->rules.pot);
    PF_HASH(hasher, view->rules.stake);
    PF_HASH(hasher, view->rules.bank);
    PF_HASH(hasher, view->rules.pulls);
    PF_HASH_ARRAY(hasher, view->rules.pays);
    PF_HASH(hasher, view->pot);
    PF_HASH(hasher, view->pulls);
    PF_HASH(hasher, view->hits);
    PF_HASH(hasher, view->jackpots);
    PF_HASH_ARRAY(hasher, view->reels);
    PF_HASH(hasher, view->status);
    PF_HASH_ARRAY(hasher, game->rng.s);
}

static void redraw_secrets(void *state, uint64_t seed) {
    ((pf_slots *)state)->rng = pf_rng_seed(seed);
}

static uint64_t legal(const void *view, int seat) {
    (void)seat;
    bool may_stop = !((const pf_slots_view *)view)->rules.pulls;
    return 1U << PF_SLOTS_PULL | (unsigned)may_stop << PF_SLOTS_STOP;
}

static int64_t score(const void *view, int seat) {
    (void)seat;
    return ((const pf_slots_view *)view)->pot;
}

// An episode that stops at bust or bank ends on a telling pull, which biases any average of its
// pulls. Only one of fixed length measures the long run.
static bool has_fixed_length(const pf_options *chosen) {
    return chosen->values[PULLS] != 0;
}

static bool can_go_bust(const pf_options *chosen) {
    return !has_fixed_length(chosen);
}

enum { HIT_RATE, MEAN_PAYOFF, NET_PER_PULL, JACKPOT, RTP, BUST_RATE, LENGTH };

#define LONG_RUN has_fixed_length, "set pulls=N, such as --set pulls=1000, for the long run"
#define EPISODE can_go_bust, "leave pulls at 0 for episodes that end at bust or bank"

static const pf_metric metrics[] = {
    [HIT_RATE] = {"hit_rate", "the share of pulls that pay", true, LONG_RUN},
    [MEAN_PAYOFF] = {"mean_payoff", "the mean payoff of a pull", false, LONG_RUN},
    [NET_PER_PULL] = {"net_per_pull", "the mean change in the pot for a pull", false, LONG_RUN},
    [JACKPOT] = {"jackpot", "the share of pulls that show three slashes", true, LONG_RUN},
    [RTP] = {"rtp", "the return to player: 1 + net_per_pull / stake", false, LONG_RUN},
    [BUST_RATE] = {"bust_rate", "the share of episodes that lose the pot", true, EPISODE},
    [LENGTH] = {"pulls", "the mean number of pulls in an episode", false, EPISODE},
};

static void measure(const void *seen, pf_sample *samples) {
    const pf_slots_view *view = seen;
    int64_t pulls = view->pulls, stake = view->rules.stake, net = view->pot - view->rules.pot;
    samples[HIT_RATE] = (pf_sample){view->hits, pulls};
    samples[MEAN_PAYOFF] = (pf_sample){net + stake * (pulls - view->hits), pulls};
    samples[NET_PER_PULL] = (pf_sample){net, pulls};
    samples[JACKPOT] = (pf_sample){view->jackpots, pulls};
    samples[RTP] = (pf_sample){net + stake * pulls, stake * pulls};
    samples[BUST_RATE] = (pf_sample){view->status == PF_SLOTS_BUST, 1};
    samples[LENGTH] = (pf_sample){pulls, 1};
}

static const pf_action actions[] = {
    [PF_SLOTS_PULL] = {"pull", "spin the reels", "space enter p"},
    [PF_SLOTS_STOP] = {"stop", "leave with the pot", "s"},
};

const pf_game pf_game_slots = {
    .name = "slots",
    .title = "Vegas Slots",
    .summary = "A three-reel slot machine whose reels remember where they stopped.",
    .description =
        "Each reel rolls through bar, slash, checker and circle, and starts a pull where the last "
        "one left it. A pull adds its payoff to your pot, or costs the stake of 1 if it pays "
        "nothing. A bar on reel 1 pays 2, bars on reels 1 and 2 pay 5, three bars or three circles "
        "10, three checkers 25 and three slashes 50; only the most specific line pays. The pot "
        "starts at 99. The episode ends when you stop, when the pot is gone, or when it passes "
        "999. The score is the pot. Every number is an option, and with pulls=N the episode lasts "
        "exactly N pulls.",
    .rules = 1,
    .terms = {.seats = 1, .max_steps = PF_REELS_MAX_STEPS, .worst_return = -99, .policy = "pull"},
    .state_size = sizeof(pf_slots),
    .view_size = sizeof(pf_slots_view),
    .options = {options, PF_COUNT(options)},
    .actions = actions,
    .minimal_actions = PF_COUNT(actions),
    .action_count = PF_COUNT(actions),
    .vector_size = PF_SLOTS_VECTOR_SIZE,
    .metrics = metrics,
    .metric_count = PF_COUNT(metrics),
    .configure = configure,
    .reset = reset,
    .step = step,
    .hash = hash,
    .redraw_secrets = redraw_secrets,
    .legal = legal,
    .score = score,
    .measure = measure,
    .write_state = pf_slots_write_state,
    .write_vector = pf_slots_write_vector,
    .name_vector = pf_slots_name_vector,
    .write_text = pf_slots_write_text,
    .draw = pf_slots_draw,
    .instructions =
        "Pull to spin the reels. A pull that matches a line of the table adds to your pot, and any "
        "other costs 1. Your score is the pot, so stop while you are ahead, or break the bank.",
    .cues = pf_reels_cues,
    .cue_count = PF_REELS_CUES,
    .hear = pf_slots_hear,
    .animation = &pf_slots_animation,
};
