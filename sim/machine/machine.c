// The rules of `machine`.
#include "sim/machine/machine.h"

#include <inttypes.h>
#include <stdio.h>

#include "sim/machine/roll.h"

enum {
    MAX_POT = 1000000000,
    MAX_PULLS = 1000000000,
    POT_PULLS = 100,
    BANK_POTS = 10,
    NAMED_BETS = 10
};
enum { POT = PF_MACHINE_DESIGN + 1, BANK, MAX_BET, PULLS };

static const pf_option options[] = {
    [PF_MACHINE_FILE] = {"file", "your own design, as JSON or CSV", PF_OPTION_ASSET,
                         .asset = &pf_design_file},
    [PF_MACHINE_DESIGN] = {"design", "the built-in design that is played without a file",
                           PF_OPTION_CHOICE, .choices = pf_design_builtin_names},
    [POT] = {"pot", "the coins at the start, or 0 for the cost of 100 pulls", PF_OPTION_INT, 0, 0,
             MAX_POT},
    [BANK] = {"bank", "a pot above this ends the episode; 0 for ten times the first", PF_OPTION_INT,
              0, 0, MAX_POT},
    [MAX_BET] = {"max_bet", "the highest bet, which multiplies the cost and the pays",
                 PF_OPTION_INT, 100, 1, PF_MACHINE_MAX_BET},
    [PULLS] = {"pulls", "if not 0, play exactly this many pulls, whatever the pot", PF_OPTION_INT,
               0, 0, MAX_PULLS},
};

const pf_design *pf_machine_design(const pf_machine_rules *rules) {
    const pf_asset *asset = pf_asset_get(rules->asset);
    return asset ? asset->loaded : pf_design_builtin(rules->builtin);
}

pf_machine_rules pf_machine_rules_make(const pf_options *chosen) {
    const int32_t *values = chosen->values;
    pf_machine_rules rules = {.asset = values[PF_MACHINE_FILE],
                              .builtin = values[PF_MACHINE_DESIGN],
                              .max_bet = values[MAX_BET],
                              .pulls = values[PULLS]};
    const pf_design *design = pf_machine_design(&rules);
    rules.cost = design->cost;
    rules.least_gain = design->least_gain;
    rules.pot = values[POT] ? values[POT] : (int64_t)POT_PULLS * rules.cost;
    rules.bank = values[BANK] ? values[BANK] : BANK_POTS * rules.pot;
    return rules;
}

static pf_status configure(const pf_options *chosen, pf_terms *terms, pf_error *error) {
    if (chosen->values[PF_MACHINE_FILE] && chosen->values[PF_MACHINE_DESIGN])
        return PF_FAIL(error, PF_INVALID, "options", "give a file or a built-in design, not both");
    if (!pf_design_builtin(chosen->values[PF_MACHINE_DESIGN]))
        return PF_FAIL_MEMORY(error);
    pf_machine_rules rules = pf_machine_rules_make(chosen);
    if (rules.pulls) {
        terms->max_steps = (uint32_t)rules.pulls;
        terms->worst_return = -(int64_t)rules.pulls * rules.cost * rules.max_bet;
        return PF_OK;
    }
    if (rules.pot < rules.cost)
        return PF_FAIL(error, PF_INVALID, "options",
                       "pot (%" PRId64 ") is below the cost of a pull (%d)", rules.pot, rules.cost);
    if (rules.pot > rules.bank)
        return PF_FAIL(error, PF_INVALID, "options",
                       "pot (%" PRId64 ") is above bank (%" PRId64 ")", rules.pot, rules.bank);
    terms->worst_return = -rules.pot;
    return PF_OK;
}

static void reset(void *state, const pf_options *chosen, uint64_t seed) {
    pf_machine *game = state;
    game->view.rules = pf_machine_rules_make(chosen);
    game->view.pot = game->view.rules.pot;
    const pf_design *design = pf_machine_design(&game->view.rules);
    for (int reel = 0; reel < design->reel_count; reel++)
        game->view.windows[reel] = design->spins[PF_PAID].reels[reel].windows[0];
    pf_machine_seed(game, seed);
}

static pf_spin spin_free(const void *design, const pf_glass *glass) {
    return pf_spin_plainly(design, PF_FREE, glass);
}

static bool step(void *state, const uint16_t *actions, int32_t *rewards) {
    pf_machine *game = state;
    pf_machine_view *view = &game->view;
    if (actions[0] == PF_MACHINE_STOP && !view->rules.pulls) {
        view->status = PF_MACHINE_STOPPED;
        return true;
    }
    const pf_design *design = pf_machine_design(&view->rules);
    pf_glass glass = {0};
    pf_glass_stop(&glass, &design->spins[PF_PAID], design->reel_count, &game->rngs[PF_PAID]);
    memcpy(view->windows, glass.windows, sizeof view->windows);
    pf_spin paid = pf_spin_plainly(design, PF_PAID, &glass);
    pf_spin round = pf_machine_play_free(design, paid, spin_free, design, &game->rngs[PF_FREE]);
    rewards[0] = pf_machine_settle(view, pf_machine_bet_of(view, actions[0]), paid.pay, round);
    return view->status != PF_MACHINE_PLAYING;
}

static void hash(const void *state, pf_hasher *hasher) {
    const pf_machine *game = state;
    const pf_machine_view *view = &game->view;
    const pf_machine_rules *rules = &view->rules;
    const int64_t numbers[] = {
        rules->pot,   rules->bank,       rules->builtin,   rules->cost,  rules->max_bet,
        rules->pulls, rules->least_gain, view->pot,        view->staked, view->paid_by_paid_spins,
        view->win,    view->bet,         view->free_spins, view->falls,  view->pulls,
        view->hits,   view->features,    view->status};
    pf_asset_add_hash(hasher, rules->asset);
    PF_HASH_ARRAY(hasher, numbers);
    PF_HASH_ARRAY(hasher, view->windows);
    PF_HASH_ARRAY(hasher, game->rngs[PF_PAID].s);
    PF_HASH_ARRAY(hasher, game->rngs[PF_FREE].s);
}

static void redraw_secrets(void *state, uint64_t seed) {
    pf_machine_seed(state, seed);
}

static uint64_t legal(const void *seen, int seat) {
    (void)seat;
    const pf_machine_view *view = seen;
    uint64_t bets = (UINT64_C(2) << pf_clamp(pf_machine_top_bet(view), 1, NAMED_BETS)) - 1;
    return bets & ~((uint64_t)(view->rules.pulls != 0) << PF_MACHINE_STOP);
}

static int64_t score(const void *view, int seat) {
    (void)seat;
    return ((const pf_machine_view *)view)->pot;
}

static bool can_go_bust(const pf_options *chosen) {
    return !chosen->values[PULLS];
}

#define EPISODE can_go_bust, "leave pulls at 0 for episodes that end at bust or bank"

// Rounds are independent, so by Wald's identity no way to bet or stop biases the first four.
static const pf_metric metrics[] = {
    {"rtp", "the return to player: all that is paid, over all that is staked"},
    {"base_rtp", "the same without free spins"},
    {"hit_rate", "the share of paid spins that pay by themselves", true},
    {"feature_rate", "the share of paid spins that win free spins", true},
    {"bust_rate", "the share of episodes that cannot pay for another pull", true, EPISODE},
    {"ahead_rate", "the share of episodes that end with more than they began with", true, EPISODE},
    {"pulls", "the mean number of pulls in an episode", false, EPISODE},
};

static void measure(const void *seen, pf_sample *samples) {
    const pf_machine_view *view = seen;
    const pf_sample all[PF_COUNT(metrics)] = {
        {view->pot - view->rules.pot + view->staked, view->staked},
        {view->paid_by_paid_spins, view->staked},
        {view->hits, view->pulls},
        {view->features, view->pulls},
        {view->status == PF_MACHINE_BUST, 1},
        {view->pot > view->rules.pot, 1},
        {view->pulls, 1},
    };
    memcpy(samples, all, sizeof all);
}

#define BET(bet, key)                                                                              \
    { "bet_" #bet, "spin the reels for " #bet " times the cost", key }

static const pf_action actions[NAMED_BETS + 1] = {
    {"pull", "spin the reels at a bet of 1", "space enter p 1"},
    {"stop", "leave with the pot", "s"},
    BET(2, "2"),
    BET(3, "3"),
    BET(4, "4"),
    BET(5, "5"),
    BET(6, "6"),
    BET(7, "7"),
    BET(8, "8"),
    BET(9, "9"),
    BET(10, "0"),
};

static void name_action(uint16_t action, char name[PF_NAME_SIZE]) {
    snprintf(name, PF_NAME_SIZE, "bet_%d", action);
}

const pf_game pf_game_machine = {
    .name = "machine",
    .title = "Slot machine",
    .summary = "Any slot machine, from a file: lines or ways, wilds, free spins and cascades.",
    .description =
        "Each pull costs the design's cost times your bet, and stops every reel at random. Runs of "
        "a "
        "symbol from reel 1 pay by the table, times the bet; wilds stand in for symbols, and "
        "scatters "
        "count anywhere. A pull plays a whole round, with all its cascades and free spins. `pull` "
        "bets "
        "1, and `bet_2` to `bet_1000` bet more, as far as the pot and max_bet allow. The pot "
        "starts at "
        "the cost of 100 pulls. The episode ends when you stop, when the pot cannot pay for a "
        "pull, or "
        "when it passes ten times its start. The score is the pot. With pulls=N the episode lasts "
        "exactly N pulls.",
    .rules = 1,
    .terms = {.seats = 1, .max_steps = 500000, .worst_return = -2000, .policy = "flat"},
    .state_size = sizeof(pf_machine),
    .view_size = sizeof(pf_machine_view),
    .options = {options, PF_COUNT(options)},
    .actions = actions,
    .minimal_actions = PF_COUNT(actions),
    .action_count = PF_MACHINE_MAX_BET + 1,
    .vector_size = PF_MACHINE_VECTOR_SIZE,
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
    .name_action = name_action,
    .write_state = pf_machine_write_state,
    .write_vector = pf_machine_write_vector,
    .name_vector = pf_machine_name_vector,
    .write_text = pf_machine_write_text,
    .draw = pf_machine_draw,
    .instructions = "Pull to spin the reels, or bet more for a larger win. Matching symbols from "
                    "the left reel pay, wilds stand in for others, and scatters can win free "
                    "spins. Your score is the pot, so stop while you are ahead.",
    .cues = pf_machine_cues,
    .cue_count = PF_MACHINE_CUES,
    .hear = pf_machine_hear,
    .animation = &pf_machine_animation,
};
