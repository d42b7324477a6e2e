// One row of `arena`.
#include <math.h>

#include "ai/arena/standings.h"
#include "ai/solve/solve.h"
#include "ai/study/kind.h"

enum { DEFAULT_SEEDS = 1000 };

typedef struct {
    pf_tournament tournament;
    pf_results results;
} arena_state;

static pf_status check(const pf_study *study, pf_sweep_row *row, pf_error *error) {
    (void)study;
    return pf_tournament_check(row, error);
}

static pf_status open_tournament(pf_sampling *sampling, const pf_study_host *host,
                                 pf_error *error) {
    const pf_sweep_row *row = &sampling->row;
    for (size_t i = 0; i < row->player_count; i++) {
        pf_setup seated = row->setup;
        for (int seat = 0; seat < seated.terms.seats; seat++)
            seated.policies[seat] = row->players[i].policy;
        PF_TRY(pf_solve_tables(&seated, &host->runner, error));
    }
    return pf_tournament_open(&((arena_state *)sampling->state)->tournament, row, host->agent,
                              error);
}

static void close_tournament(pf_sampling *sampling) {
    pf_tournament_close(&((arena_state *)sampling->state)->tournament);
}

static pf_status play(pf_sampling *sampling, pf_batch batch, const pf_runner *runner,
                      pf_error *error) {
    arena_state *state = sampling->state;
    pf_status status = pf_tournament_play(&state->results, &state->tournament,
                                          sampling->study->seed, batch, runner, error);
    sampling->played = state->results.seeds;
    return status;
}

static void carry(pf_sampling *sampling, pf_sums *sums) {
    pf_results *results = &((arena_state *)sampling->state)->results;
    results->seeds = sampling->played;
    pf_sums_count(sums, &results->truncated);
    pf_sums_count(sums, &results->digest);
    for (size_t a = 0; a < sampling->row.player_count; a++) {
        pf_sums_wide(sums, &results->totals[a]);
        for (size_t b = 0; b < sampling->row.player_count; b++) {
            pf_sums_wide(sums, &results->products[a][b]);
            for (size_t i = 0; a < b && i < PF_VERDICTS * PF_VERDICTS; i++)
                pf_sums_count(sums, &results->meetings[a][b][i / PF_VERDICTS][i % PF_VERDICTS]);
        }
    }
}

static void merge(pf_sampling *sampling, const pf_sampling *later) {
    pf_results_merge(&((arena_state *)sampling->state)->results,
                     &((const arena_state *)later->state)->results);
}

static void write_standings(const pf_sweep_row *row, const pf_standings *standings, pf_json *json) {
    bool contest = row->setup.game->contest;
    pf_json_array(json, "standings");
    for (size_t place = 0; place < row->player_count; place++) {
        size_t player = standings->order[place];
        pf_json_object(json, NULL);
        pf_json_int(json, "rank", (int64_t)place + 1);
        pf_match_player_write(&row->players[player], json, "policy");
        pf_estimate_write_as(standings->scores[player], json, contest ? "score" : "return");
        if (contest)
            pf_estimate_write_as(standings->ratings[player], json, "rating");
        pf_json_object_end(json);
    }
    pf_json_array_end(json);
}

static void write_pairs(const pf_sweep_row *row, const pf_standings *standings, pf_json *json) {
    bool contest = row->setup.game->contest;
    pf_json_array(json, "pairs");
    for (const pf_comparison *pair = standings->pairs;
         pair < standings->pairs + standings->pair_count; pair++) {
        pf_json_object(json, NULL);
        pf_match_player_write(&row->players[pair->a], json, "policy");
        pf_match_player_write(&row->players[pair->b], json, "against");
        pf_estimate_write_as(pair->score, json, contest ? "score" : "lead");
        if (contest) {
            pf_estimate_write_as(pair->seats[0], json, "seat_0");
            pf_estimate_write_as(pair->seats[1], json, "seat_1");
        }
        pf_json_double(json, "p_value", pair->p_value);
        pf_json_bool(json, "significant", pair->significant);
        pf_json_object_end(json);
    }
    pf_json_array_end(json);
}

// A return's interval leaves room for rare events, and so does a lead's, for those of both players.
static void widen(const pf_sweep_row *row, uint64_t seeds, pf_standings *standings) {
    pf_reach reaches[PF_MAX_PLAYERS];
    double count = (double)seeds;
    for (size_t i = 0; i < row->player_count; i++) {
        if (row->setup.game->contest) {
            standings->ratings[i] =
                pf_estimate_widen(standings->ratings[i], count, seeds, (pf_reach){0});
            continue;
        }
        pf_setup seated = row->setup;
        seated.policies[0] = row->players[i].policy;
        pf_estimate *score = &standings->scores[i];
        reaches[i] = pf_solve_reach(&seated, "return");
        if (reaches[i].up <= 0 && score->mean > 0 && score->mean >= score->standard_error * 0.999)
            reaches[i] =
                (pf_reach){count * pow(score->standard_error, 2) / score->mean, .guessed = true};
        *score = pf_estimate_widen(*score, count, seeds, reaches[i]);
    }
    for (pf_comparison *pair = standings->pairs;
         !row->setup.game->contest && pair < standings->pairs + standings->pair_count; pair++) {
        pf_reach a = reaches[pair->a], b = reaches[pair->b];
        pair->score = pf_estimate_widen(
            pair->score, count, seeds,
            (pf_reach){fmax(a.up, b.down), fmax(a.down, b.up), -INFINITY, a.guessed || b.guessed});
    }
}

static void write_row(const pf_sampling *sampling, pf_json *json) {
    const pf_results *results = &((const arena_state *)sampling->state)->results;
    const pf_sweep_row *row = &sampling->row;
    pf_standings standings;
    pf_standings_make(&standings, results, row->player_count, row->setup.game->contest);
    widen(row, results->seeds, &standings);
    pf_json_seed(json, "seed", sampling->study->seed);
    pf_json_int(json, "episodes", (int64_t)results->seeds);
    pf_json_int(json, "truncated", (int64_t)results->truncated);
    write_standings(row, &standings, json);
    write_pairs(row, &standings, json);
    pf_sweep_row_write_digest(&sampling->row, results->digest, json);
}

const pf_study_kind pf_study_arena = {
    .name = "arena",
    .refuses = {"precision", "metric", "target", "vary", "horizons", "method", "effort"},
    .check = check,
    .default_episodes = DEFAULT_SEEDS,
    .state_size = sizeof(arena_state),
    .open = open_tournament,
    .close = close_tournament,
    .play = play,
    .carry = carry,
    .merge = merge,
    .write = write_row,
};
