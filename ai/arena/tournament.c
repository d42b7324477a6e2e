#include "ai/arena/tournament.h"

#include <stdlib.h>

typedef struct {
    pf_results sums;
    pf_outcome outcomes[PF_MAX_SEATS][PF_MAX_BLOCK];
    int64_t totals[PF_MAX_BLOCK][PF_MAX_PLAYERS];
} workspace;

typedef struct {
    const pf_tournament *tournament;
    uint64_t seed;
    workspace *desks; // one for each worker
} tournament_run;

static bool same_player(const pf_match_player *a, const pf_match_player *b) {
    return a->policy.kind == b->policy.kind && strcmp(a->outsider, b->outsider) == 0 &&
           memcmp(&a->policy.parameters, &b->policy.parameters, sizeof a->policy.parameters) == 0;
}

pf_status pf_tournament_check(const pf_sweep_row *row, pf_error *error) {
    if (row->player_count < 2)
        return PF_FAIL(error, PF_INVALID, "policies", "an arena needs at least two policies");
    for (size_t a = 0; a < row->player_count; a++)
        for (size_t b = a + 1; b < row->player_count; b++)
            if (same_player(&row->players[a], &row->players[b]))
                return PF_FAIL(error, PF_INVALID, "policies",
                               "policies %zu and %zu of the arena are the same", a + 1, b + 1);
    return PF_OK;
}

pf_status pf_tournament_open(pf_tournament *tournament, const pf_sweep_row *row, pf_agent *agent,
                             pf_error *error) {
    size_t count = row->player_count;
    *tournament =
        (pf_tournament){count, row->setup.game->contest, calloc(count * count, sizeof(pf_match))};
    pf_status status = tournament->matches ? PF_OK : PF_FAIL_MEMORY(error);
    for (size_t i = 0; status == PF_OK && i < count * count; i++) {
        pf_match_player seated[PF_MAX_SEATS] = {row->players[i / count], row->players[i % count]};
        if (tournament->contest == (i / count != i % count))
            status = pf_match_prepare(&tournament->matches[i], &row->setup, seated, row->conditions,
                                      agent, error);
    }
    if (status != PF_OK)
        pf_tournament_close(tournament);
    return status;
}

void pf_tournament_close(pf_tournament *tournament) {
    for (size_t i = 0; tournament->matches && i < tournament->players * tournament->players; i++)
        pf_setup_release(&tournament->matches[i].setup);
    free(tournament->matches);
    *tournament = (pf_tournament){0};
}

static pf_status play_match(const tournament_run *run, size_t a, size_t b, uint64_t first,
                            size_t count, pf_outcome *outcomes, pf_results *sums, pf_error *error) {
    size_t index = a * run->tournament->players + b;
    PF_TRY(
        pf_match_play(&run->tournament->matches[index], run->seed, first, count, outcomes, error));
    for (size_t i = 0; i < count; i++) {
        sums->truncated += outcomes[i].truncated;
        sums->digest += pf_seed_derive(pf_tally_mark(first + i, &outcomes[i]), index);
    }
    return PF_OK;
}

static int verdict(const pf_outcome *outcome, int seat) {
    return PF_DRAWN + pf_outcome_won(outcome, seat) - pf_outcome_won(outcome, 1 - seat);
}

static pf_status play_pair(const tournament_run *run, workspace *desk, size_t a, size_t b,
                           uint64_t first, size_t count, pf_error *error) {
    PF_TRY(play_match(run, a, b, first, count, desk->outcomes[0], &desk->sums, error));
    PF_TRY(play_match(run, b, a, first, count, desk->outcomes[1], &desk->sums, error));
    for (size_t i = 0; i < count; i++) {
        int home = verdict(&desk->outcomes[0][i], 0);
        int away = verdict(&desk->outcomes[1][i], 1);
        desk->sums.meetings[a][b][home][away]++;
        desk->totals[i][a] += home + away;
        desk->totals[i][b] += 2 * PF_WON - home - away;
    }
    return PF_OK;
}

static pf_status play_alone(const tournament_run *run, workspace *desk, size_t a, uint64_t first,
                            size_t count, pf_error *error) {
    PF_TRY(play_match(run, a, a, first, count, desk->outcomes[0], &desk->sums, error));
    for (size_t i = 0; i < count; i++)
        desk->totals[i][a] = desk->outcomes[0][i].returns[0];
    return PF_OK;
}

static pf_status play_block(void *context, int worker, uint64_t first, size_t count,
                            pf_error *error) {
    const tournament_run *run = context;
    workspace *desk = &run->desks[worker];
    size_t players = run->tournament->players;
    memset(desk->totals, 0, count * sizeof desk->totals[0]);
    for (size_t a = 0; a < players; a++) {
        if (!run->tournament->contest)
            PF_TRY(play_alone(run, desk, a, first, count, error));
        for (size_t b = a + 1; run->tournament->contest && b < players; b++)
            PF_TRY(play_pair(run, desk, a, b, first, count, error));
    }
    desk->sums.seeds += count;
    for (size_t i = 0; i < count; i++) {
        for (size_t a = 0; a < players; a++) {
            desk->sums.totals[a] += desk->totals[i][a];
            for (size_t b = 0; b < players; b++)
                desk->sums.products[a][b] += (pf_sum)desk->totals[i][a] * desk->totals[i][b];
        }
    }
    return PF_OK;
}

// An outsider's wish for large blocks comes first; else the slowest match sets the size.
static size_t least_block(const pf_tournament *tournament) {
    size_t least = PF_MAX_BLOCK;
    for (size_t i = 0; i < tournament->players * tournament->players; i++) {
        const pf_match *match = &tournament->matches[i];
        if (match->setup.held)
            return pf_match_least_block(match);
        if (match->setup.game)
            least = (size_t)pf_min((int64_t)least, (int64_t)pf_match_least_block(match));
    }
    return least;
}

pf_status pf_tournament_play(pf_results *sums, const pf_tournament *tournament, uint64_t seed,
                             pf_batch batch, const pf_runner *runner, pf_error *error) {
    tournament_run run = {tournament, seed, calloc((size_t)runner->threads, sizeof(workspace))};
    if (!run.desks)
        return PF_FAIL_MEMORY(error);
    batch.least_block = least_block(tournament);
    batch.play = play_block;
    batch.context = &run;
    pf_status status = pf_batch_run(&batch, runner, error);
    for (int i = 0; (status == PF_OK || status == PF_STOPPED) && i < runner->threads; i++)
        pf_results_merge(sums, &run.desks[i].sums);
    free(run.desks);
    return status;
}

void pf_results_merge(pf_results *sums, const pf_results *other) {
    sums->seeds += other->seeds;
    sums->truncated += other->truncated;
    sums->digest += other->digest;
    for (size_t a = 0; a < PF_MAX_PLAYERS; a++) {
        sums->totals[a] += other->totals[a];
        for (size_t b = 0; b < PF_MAX_PLAYERS; b++) {
            sums->products[a][b] += other->products[a][b];
            for (size_t home = 0; home < PF_VERDICTS; home++)
                for (size_t away = 0; away < PF_VERDICTS; away++)
                    sums->meetings[a][b][home][away] += other->meetings[a][b][home][away];
        }
    }
}
