// One row of `odds`.
#include <math.h>

#include "ai/batch/odds.h"
#include "ai/batch/scores.h"
#include "ai/solve/solve.h"
#include "ai/study/episode_log.h"
#include "ai/study/kind.h"

enum {
    DEFAULT_EPISODES = 10000,
    LEAST_FOR_A_PRECISION =
        1024, // stopping on fewer would favour runs that happened to vary little
    MAX_TRAIL = 256,
    MOST_WITHOUT_AN_INTERVAL = 1 << 20,
};

typedef struct {
    pf_match match;
    pf_tally tally;
    pf_episode_log *log; // optional
    size_t trail_size;   // how the headline estimate settled
    struct {
        uint64_t episodes;
        pf_estimate estimate;
    } trail[MAX_TRAIL];
} odds_state;

static pf_status find_headline(const pf_study *study, const pf_sweep_row *row, size_t *index,
                               pf_error *error) {
    return pf_odds_find_metric(&row->setup, study->metric[0] ? study->metric : NULL, index, error);
}

static size_t headline(const pf_sampling *sampling) {
    size_t index = 0;
    find_headline(sampling->study, &sampling->row, &index, NULL);
    return index;
}

static pf_status check(const pf_study *study, pf_sweep_row *row, pf_error *error) {
    size_t index = 0;
    PF_TRY(pf_sweep_row_fill_seats(row, error));
    return find_headline(study, row, &index, error);
}

static pf_status open_match(pf_sampling *sampling, const pf_study_host *host, pf_error *error) {
    odds_state *state = sampling->state;
    pf_setup seated = pf_sweep_row_seated(&sampling->row);
    if ((state->log = host->log))
        PF_TRY(pf_episode_log_begin_row(host->log, sampling->study, sampling->index, &sampling->row,
                                        error));
    PF_TRY(pf_solve_tables(&seated, &host->runner, error));
    return pf_match_prepare(&state->match, &sampling->row.setup, sampling->row.players,
                            sampling->row.conditions, host->agent, error);
}

static void close_match(pf_sampling *sampling) {
    pf_setup_release(&((odds_state *)sampling->state)->match.setup);
}

static pf_status play(pf_sampling *sampling, pf_batch batch, const pf_runner *runner,
                      pf_error *error) {
    odds_state *state = sampling->state;
    pf_listener listener = {pf_episode_log_add, state->log};
    pf_status status = pf_odds_play(&state->tally, &state->match, sampling->study->seed, batch,
                                    runner, state->log ? &listener : NULL, error);
    sampling->played = state->tally.episodes;
    return status;
}

// A game's solver may know how large a rare event is. Otherwise the sample is all there is to go
// by.
static pf_estimate estimate_of(const pf_sampling *sampling, size_t index) {
    const pf_tally *tally = &((const odds_state *)sampling->state)->tally;
    const pf_moments *moments = &tally->metrics[index];
    pf_setup setup = pf_sweep_row_seated(&sampling->row);
    const pf_metric *metric = pf_tally_metric(setup.game, index);
    if (metric->is_rate || (index == PF_METRIC_RETURN && setup.game->contest))
        return pf_odds_estimate(tally, &setup, index);
    pf_reach reach = pf_solve_reach(&setup, metric->name);
    if (reach.up <= 0)
        reach = index == PF_METRIC_RETURN && !setup.terms.own_score ? pf_scores_reach(tally)
                                                                    : pf_reach_of_counts(moments);
    return pf_estimate_wary(moments, tally->episodes, reach);
}

static void review(pf_sampling *sampling) {
    odds_state *state = sampling->state;
    pf_estimate estimate = estimate_of(sampling, headline(sampling));
    uint64_t last = state->trail_size ? state->trail[state->trail_size - 1].episodes : 0;
    if (state->trail_size < MAX_TRAIL && sampling->played > last + last / 8) {
        state->trail[state->trail_size].episodes = sampling->played;
        state->trail[state->trail_size++].estimate = estimate;
    }
    double ratio = 2 * sampling->study->precision / (estimate.high - estimate.low);
    if (sampling->study->precision > 0 && !isnan(ratio))
        sampling->closeness = fmin(ratio * ratio, (double)sampling->played / LEAST_FOR_A_PRECISION);
    sampling->gave_up = sampling->study->precision > 0 && isnan(ratio) &&
                        sampling->played >= MOST_WITHOUT_AN_INTERVAL;
}

static void carry_scores(pf_tally *tally, pf_sums *sums) {
    size_t used = 0;
    for (size_t bin = 0; bin < PF_HISTOGRAM_BINS; bin++)
        used += tally->scores[bin] > 0;
    pf_sums_index(sums, &used, PF_HISTOGRAM_BINS + 1);
    for (size_t bin = 0; used > 0; used--, bin++) {
        while (sums->json && tally->scores[bin] == 0)
            bin++;
        pf_sums_index(sums, &bin, PF_HISTOGRAM_BINS);
        pf_sums_count(sums, &tally->scores[bin]);
    }
}

static void carry(pf_sampling *sampling, pf_sums *sums) {
    odds_state *state = sampling->state;
    pf_tally *tally = &state->tally;
    tally->episodes = sampling->played;
    pf_sums_count(sums, &tally->truncated);
    pf_sums_count(sums, &tally->ticks);
    pf_sums_count(sums, &tally->digest);
    size_t metrics = PF_METRIC_OWN + sampling->row.setup.game->metric_count;
    pf_sums_index(sums, &metrics, PF_TALLY_METRICS + 1);
    for (pf_moments *moments = tally->metrics; moments < tally->metrics + metrics; moments++) {
        pf_sums_wide(sums, &moments->value);
        pf_sums_wide(sums, &moments->count);
        pf_sums_wide(sums, &moments->value_squared);
        pf_sums_wide(sums, &moments->count_squared);
        pf_sums_wide(sums, &moments->product);
    }
    carry_scores(tally, sums);
    pf_sums_index(sums, &state->trail_size, MAX_TRAIL + 1);
    for (size_t i = 0; i < state->trail_size; i++) {
        pf_sums_count(sums, &state->trail[i].episodes);
        pf_sums_double(sums, &state->trail[i].estimate.mean);
        pf_sums_double(sums, &state->trail[i].estimate.standard_error);
        pf_sums_double(sums, &state->trail[i].estimate.low);
        pf_sums_double(sums, &state->trail[i].estimate.high);
    }
}

static void merge(pf_sampling *sampling, const pf_sampling *later) {
    odds_state *state = sampling->state;
    if (state->tally.episodes == 0)
        *state = *(const odds_state *)later->state;
    else
        pf_tally_merge(&state->tally, &((const odds_state *)later->state)->tally);
    review(sampling);
}

static void write_metrics(const pf_sampling *sampling, pf_json *json) {
    pf_setup setup = pf_sweep_row_seated(&sampling->row);
    pf_solution exact = {0};
    if (pf_study_needs_agent(sampling->study) ||
        !pf_conditions_are_plain(sampling->row.conditions) || !pf_solve_quickly(&setup, &exact))
        exact.value_count = 0;
    pf_json_object(json, "metrics");
    for (size_t i = 0; i < PF_TALLY_METRICS; i++) {
        if (!pf_odds_measures(&setup, i))
            continue;
        const char *name = pf_tally_metric(setup.game, i)->name;
        const pf_value *value = pf_solution_find(&exact, name);
        pf_json_object(json, name);
        pf_estimate_write(estimate_of(sampling, i), json);
        if (value)
            pf_json_double(json, "exact", value->value);
        pf_json_object_end(json);
    }
    pf_json_object_end(json);
    pf_json_object(json, "unmeasured");
    for (size_t i = 0; i < PF_TALLY_METRICS; i++) {
        const pf_metric *metric = pf_tally_metric(setup.game, i);
        if (metric && !pf_odds_measures(&setup, i))
            pf_json_string(json, metric->name, metric->otherwise);
    }
    pf_json_object_end(json);
}

static void write_trail(const odds_state *state, pf_json *json) {
    pf_json_array(json, "convergence");
    for (size_t i = 0; i < state->trail_size; i++) {
        pf_json_object(json, NULL);
        pf_json_int(json, "episodes", (int64_t)state->trail[i].episodes);
        pf_estimate_write(state->trail[i].estimate, json);
        pf_json_object_end(json);
    }
    pf_json_array_end(json);
}

static void write_row(const pf_sampling *sampling, pf_json *json) {
    const odds_state *state = sampling->state;
    const pf_study *study = sampling->study;
    pf_json_seed(json, "seed", study->seed);
    pf_json_int(json, "episodes", (int64_t)state->tally.episodes);
    pf_json_int(json, "truncated", (int64_t)state->tally.truncated);
    pf_json_int(json, "ticks", (int64_t)state->tally.ticks);
    pf_json_string(json, "headline", pf_tally_metric(study->sweep.game, headline(sampling))->name);
    write_metrics(sampling, json);
    if (study->precision > 0) {
        pf_json_double(json, "precision", study->precision);
        pf_json_bool(json, "precision_reached", sampling->closeness >= 1);
    }
    pf_scores_write(&state->tally, json);
    if (study->detail)
        write_trail(state, json);
    pf_sweep_row_write_digest(&sampling->row, state->tally.digest, json);
}

const pf_study_kind pf_study_odds = {
    .name = "odds",
    .refuses = {"target", "vary", "horizons", "method", "effort"},
    .check = check,
    .default_episodes = DEFAULT_EPISODES,
    .state_size = sizeof(odds_state),
    .open = open_match,
    .close = close_match,
    .play = play,
    .review = review,
    .carry = carry,
    .merge = merge,
    .write = write_row,
};

pf_status pf_study_record(const pf_study *study, pf_agent *agent, uint64_t index, pf_replay *replay,
                          pf_error *error) {
    if (study->kind != &pf_study_odds || study->sweep.axis_count)
        return PF_FAIL(error, PF_INVALID, "sweep",
                       "to save an episode, give one row's options in place of the sweep");
    pf_sweep_row row;
    pf_match match;
    PF_TRY(pf_study_row(study, 0, &row, error));
    PF_TRY(pf_match_prepare(&match, &row.setup, row.players, row.conditions, agent, error));
    pf_status status = pf_match_record(&match, study->seed, index, replay, error);
    pf_setup_release(&match.setup);
    return status;
}
