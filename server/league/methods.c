// league.submit, league.withdraw, league.top and league.list.
#include <inttypes.h>

#include "ai/net/net.h"
#include "proto/env_config.h"
#include "proto/game.h"
#include "server/league/rounds.h"
#include "server/module.h"
#include "server/records/reading.h"
#include "server/records/recorder.h"

typedef struct {
    union {
        pf_write write;
        pf_league_entering entering;
        pf_league_withdrawal withdrawal;
    };
    pf_call *call;
    pf_setup setup;
} change;

static pf_status submit_change(change *wanted) {
    pf_db_submit(pf_recorder_db(pf_recorder_of(wanted->call->server)), &wanted->write);
    return pf_call_defer(wanted->call);
}

// Finding the network may mean reading it from the database.
static pf_status check_network(pf_call *call, pf_renderer *renderer) {
    (void)renderer;
    pf_setup *setup = &((change *)call->context)->setup;
    PF_TRY(pf_league_setup(call->params, setup, &call->error));
    PF_TRY(pf_setup_seat(setup, 0, pf_get_string(call->params, "policy", ""), &call->error));
    if (setup->policies[0].kind != &pf_policy_net)
        return PF_FAIL(&call->error, PF_INVALID, "policy",
                       "a league takes only net:file=HASH, which the daemon can play itself");
    PF_TRY(pf_setup_prepare(setup, &call->error));
    uint32_t weights = pf_net_of(&setup->policies[0])->weights;
    if (weights > PF_LEAGUE_WEIGHTS)
        return PF_FAIL(&call->error, PF_LIMIT, "policy",
                       "the network has %u weights, and a league takes at most %d", weights,
                       PF_LEAGUE_WEIGHTS);
    return PF_OK;
}

static void on_entered(pf_write *write) {
    change *done = (change *)write;
    pf_call *call = done->call;
    if (write->error.status == PF_OK) {
        pf_json_int(&call->result, "entry", done->entering.entry);
        pf_log(call->server, "league", "entry %" PRId64 " in %s by %s", done->entering.entry,
               done->setup.game->name, done->entering.client);
        pf_league_rounds_wake(call->state);
    }
    pf_setup_release(&done->setup);
    call->error = write->error;
    pf_call_finish(call, call->error.status);
}

static pf_status enter(pf_call *call, pf_status status) {
    change *wanted = call->context;
    if (status == PF_OK)
        return submit_change(wanted);
    pf_setup_release(&wanted->setup);
    return status;
}

static pf_status submit(pf_call *call) {
    change *wanted = call->context = pf_call_alloc(call, sizeof *wanted);
    if (!wanted)
        return PF_FAIL_MEMORY(&call->error);
    wanted->call = call;
    pf_league_entering *entering = &wanted->entering;
    *entering = (pf_league_entering){{pf_db_league_enter, on_entered},
                                     &wanted->setup,
                                     .client = pf_client_key(call->client),
                                     .seed = pf_seed_or_random(NULL)};
    PF_TRY(pf_call_player(call, &entering->player));
    if (!entering->player)
        return PF_FAIL(&call->error, PF_INVALID, "player",
                       "an entry needs a 'player' to stand under");
    if (!pf_client_is_admin(call->client)) {
        const uint64_t *limits = pf_server_config(call->server)->limits;
        entering->most_entries = limits[PF_LIMIT_CLIENT_LEAGUE_ENTRIES];
        entering->most_a_day = limits[PF_LIMIT_CLIENT_DAILY_SUBMISSIONS];
        PF_TRY(pf_records_admit(call->server, entering->client, &call->error));
    }
    return pf_call_work(call, PF_POOL_SLOW, check_network, enter);
}

static void on_withdrawn(pf_write *write) {
    pf_call *call = ((change *)write)->call;
    pf_json_int(&call->result, "entry", ((change *)write)->withdrawal.entry);
    call->error = write->error;
    pf_call_finish(call, call->error.status);
}

static pf_status withdraw(pf_call *call) {
    change *wanted = pf_call_alloc(call, sizeof *wanted);
    if (!wanted)
        return PF_FAIL_MEMORY(&call->error);
    wanted->call = call;
    wanted->withdrawal = (pf_league_withdrawal){
        {pf_db_league_withdraw, on_withdrawn},
        pf_get_int(call->params, "entry", 0),
        pf_client_is_admin(call->client) ? NULL : pf_client_key(call->client)};
    return submit_change(wanted);
}

static pf_status top(pf_call *call) {
    return pf_records_read(call, PF_POOL_SLOW, pf_query_league_top);
}

static pf_status list(pf_call *call) {
    return pf_records_read(call, PF_POOL_QUICK, pf_query_league_list);
}

static const pf_field submit_fields[] = {
    {"policy", PF_FIELD_STRING, "net:file=HASH, with any of its other parameters.",
     .required = true},
    {"player", PF_FIELD_STRING, "The name to enter it under; a token fixes it."},
    {0},
};

static const pf_field withdraw_fields[] = {
    {"entry", PF_FIELD_INT, "The entry's id.", .required = true, .min = 1, .max = PF_MAX_JSON_INT},
    {0},
};

static const pf_method methods[] = {
    {"league.submit",
     submit,
     "Enters a network in a game's league, where the daemon plays it on hidden seeds.",
     {pf_game_fields, submit_fields},
     "`entry`, its id.",
     PF_ACCESS_PLAYER},
    {"league.withdraw",
     withdraw,
     "Takes the caller's entry out, with its results.",
     {withdraw_fields},
     "`entry`.",
     PF_ACCESS_PLAYER},
    {"league.top",
     top,
     "Reads a league's table.",
     {pf_game_fields},
     "`by`, which is rating or return; and `entries`: rank, entry, player, policy, at, episodes, "
     "settled, and that figure's mean, low and high.",
     PF_ACCESS_ANYONE},
    {"league.list",
     list,
     "Lists the leagues that exist.",
     {pf_league_list_fields},
     "`leagues`, each with league.top's parameters and its count of `entries`; `next`.",
     PF_ACCESS_ANYONE},
    {0},
};

static pf_status start(pf_server *server, void *state, pf_error *error) {
    (void)error;
    pf_league_rounds_start(state, server);
    return PF_OK;
}

static void stop(pf_server *server, void *state) {
    (void)server;
    pf_alarm_clear(&((pf_league_rounds *)state)->retry);
}

static void measure(pf_server *server, void *state, const pf_meter *meter) {
    (void)server;
    pf_meter_add(meter, "league_seeds_total", "Seeds played in leagues.",
                 ((pf_league_rounds *)state)->seeds);
}

const pf_module pf_module_league = {methods, sizeof(pf_league_rounds), start, NULL, stop, measure};
