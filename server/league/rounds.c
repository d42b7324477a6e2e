#include "server/league/rounds.h"

#include "ai/arena/tournament.h"
#include "ai/net/net.h"
#include "proto/game.h"
#include "server/list.h"
#include "server/records/recorder.h"

enum {
    TICK_WORK = 4000,     // what a tick of a game counts as, in multiplications
    ROUND_WORK = 1 << 29, // a round ends with the seed that passes this
    ROUND_SEEDS = 64,
    RETRY_MS = 5000, // after the database has failed
};

static pf_db *db_of(const pf_league_rounds *self) {
    return pf_recorder_db(pf_recorder_of(self->server));
}

pf_status pf_league_setup(const cJSON *params, pf_setup *setup, pf_error *error) {
    const pf_game *game = NULL;
    pf_options options;
    PF_TRY(pf_read_game(params, &game, &options, error));
    PF_TRY(pf_blame(pf_setup_init(setup, game, &options, error), "options", error));
    setup->max_steps = (uint32_t)pf_min(setup->max_steps, PF_LEAGUE_MAX_STEPS);
    return PF_OK;
}

// Outside a contest, an entry takes every seat.
static pf_status prepare(const pf_league_round *round, pf_match matches[2], pf_error *error) {
    pf_arena arena = {0};
    const cJSON *params = NULL;
    pf_setup setup;
    pf_status status = pf_parse(round->game.data, round->game.size, &arena, &params, error);
    if (status == PF_OK)
        status = pf_league_setup(params, &setup, error);
    pf_arena_free(&arena);
    PF_TRY(status);
    pf_match_player own, other;
    PF_TRY(pf_match_player_parse(&own, setup.game, round->policies[0], error));
    PF_TRY(pf_match_player_parse(&other, setup.game, round->policies[setup.game->contest], error));
    PF_TRY(
        pf_match_prepare(&matches[0], &setup, (pf_match_player[]){own, other}, NULL, NULL, error));
    return pf_match_prepare(&matches[1], &setup, (pf_match_player[]){other, own}, NULL, NULL,
                            error);
}

static int64_t tick_work(const pf_setup *setup) {
    int64_t work = TICK_WORK;
    for (int seat = 0; seat < setup->terms.seats; seat++)
        if (setup->policies[seat].kind == &pf_policy_net)
            work += pf_net_of(&setup->policies[seat])->weights;
    return work;
}

static pf_status play_seeds(pf_league_rounds *self, const pf_match matches[2], pf_error *error) {
    pf_league_round *round = &self->round;
    bool contest = matches[0].setup.game->contest;
    for (; round->seeds < pf_min(ROUND_SEEDS, PF_LEAGUE_SEEDS - round->first) &&
           round->work < ROUND_WORK;
         round->seeds++) {
        int64_t result = 0;
        for (int seat = 0; seat <= contest; seat++) {
            pf_outcome outcome;
            PF_TRY(pf_match_play(&matches[seat], round->seed,
                                 (uint64_t)(round->first + round->seeds), 1, &outcome, error));
            result += contest ? PF_DRAWN + pf_outcome_won(&outcome, seat) -
                                    pf_outcome_won(&outcome, !seat)
                              : outcome.returns[0];
            round->work += outcome.ticks * tick_work(&matches[seat].setup);
        }
        round->total += result;
        round->squares += (double)result * (double)result;
    }
    return PF_OK;
}

static void play_round(pf_task *task, pf_renderer *renderer) {
    (void)renderer;
    pf_league_rounds *self = task->context;
    pf_league_round *round = &self->round;
    pf_error *error = &self->outcome;
    pf_sql *sql = NULL;
    *round = (pf_league_round){0};
    pf_status status = pf_db_borrow(db_of(self), &sql, error);
    if (status == PF_OK) {
        status = pf_db_league_next_round(sql, round, error);
        pf_db_return(db_of(self), sql);
    }
    pf_match matches[2] = {0};
    if (status == PF_OK && round->meeting && (status = prepare(round, matches, error)) == PF_OK)
        status = play_seeds(self, matches, error);
    if (status != PF_OK && status != PF_IO && status != PF_NO_MEMORY) {
        round->error = error->message;
        status = PF_OK;
    }
    error->status = status;
    pf_setup_release(&matches[0].setup);
    pf_setup_release(&matches[1].setup);
    pf_buffer_free(&round->game);
}

static void wake(void *self) {
    pf_league_rounds_wake(self);
}

static void rest(pf_league_rounds *self, const pf_error *outcome) {
    self->busy = false;
    if (outcome->status != PF_OK && !pf_server_is_stopping(self->server)) {
        pf_log(self->server, "league", "a round is to be played again: %s", outcome->message);
        pf_alarm_set(&self->retry, self->server, RETRY_MS, wake, self);
    } else if (self->again) {
        pf_league_rounds_wake(self);
    }
}

static void on_stored(pf_write *write) {
    pf_league_rounds *self = PF_OWNER(write, pf_league_rounds, round.write);
    if (write->error.status == PF_OK)
        self->seeds += (uint64_t)self->round.seeds;
    self->again = true;
    rest(self, &write->error);
    pf_server_release(self->server);
}

static void store(pf_league_rounds *self, pf_status (*apply)(pf_sql *, pf_write *, pf_error *)) {
    self->round.write = (pf_write){apply, on_stored};
    pf_server_hold(self->server);
    pf_db_submit(db_of(self), &self->round.write);
}

static void after_round(pf_task *task) {
    pf_league_rounds *self = task->context;
    if (self->outcome.status == PF_OK && self->round.meeting)
        store(self, pf_db_league_add_round);
    else
        rest(self, &self->outcome);
}

void pf_league_rounds_wake(pf_league_rounds *self) {
    self->again = self->busy;
    if (self->busy || pf_server_is_stopping(self->server))
        return;
    self->busy = true;
    self->task = (pf_task){play_round, after_round, self};
    pf_task_submit(self->server, PF_POOL_BACKGROUND, &self->task);
}

static void begin(void *context) {
    pf_league_rounds *self = context;
    if (self->busy || pf_server_is_stopping(self->server))
        return;
    self->busy = true;
    store(self, pf_db_league_retry);
}

// It waits for the loop, since a module that starts later may still fail.
void pf_league_rounds_start(pf_league_rounds *self, pf_server *server) {
    self->server = server;
    pf_alarm_set(&self->retry, server, 0, begin, self);
}
