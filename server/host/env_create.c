// The ways to come by a handle: env.create, env.clone, env.import and env.join.
//
// The first three *build* an instance, on a worker if that may take long, and then *launch* it.
#include <inttypes.h>
#include <stdlib.h>

#include "db/calendar.h"
#include "db/challenges.h"
#include "proto/documents/replay.h"
#include "proto/game.h"
#include "server/access.h"
#include "server/call.h"
#include "server/host/env.h"
#include "server/records/recorder.h"
#include "sim/core/registry.h"

enum { SHARED_TURN_MS = 30 * 1000 };

typedef struct {
    pf_env_config config;
    pf_instance *instance; // until it is launched
    const char *player;
    uint64_t seed;
    bool ranked;
    pf_challenge_try attempt; // has a day if it is the daily challenge
    pf_call *call;
    const pf_timestep *original; // of a clone
    pf_span tape;                // its actions so far
    bool redraw, rewound;        // `rewound` for a clone or an import
    int64_t seen[PF_MAX_SEATS];  // the returns that were earned before it was made
} order;

static pf_status take_order(pf_call *call, order **taken) {
    order *o = call->context = *taken = pf_call_alloc(call, sizeof *o);
    if (!o)
        return PF_FAIL_MEMORY(&call->error);
    PF_TRY(pf_call_player(call, &o->player));
    return PF_OK;
}

// Leaves an instance with a prepared setup and an episode that is yet to be filled in.
static pf_status allocate(order *o, pf_error *error) {
    pf_instance *instance = o->instance = calloc(1, sizeof *instance);
    if (!instance)
        return PF_FAIL_MEMORY(error);
    instance->setup = o->config.setup;
    PF_TRY(pf_setup_prepare(&instance->setup, error));
    instance->episode = pf_episode_alloc(&instance->setup);
    return instance->episode ? PF_OK : PF_FAIL_MEMORY(error);
}

static pf_status seat_player(pf_env_player *player, const char *name, unsigned kinds,
                             pf_error *error) {
    player->kinds = (uint8_t)kinds;
    player->show_seed = true;
    player->name = name ? strdup(name) : NULL;
    return name && !player->name ? PF_FAIL_MEMORY(error) : PF_OK;
}

static pf_status invite(pf_instance *instance, pf_call *call) {
    pf_json_object(&call->result, "invites");
    for (int seat = 0; seat < PF_MAX_SEATS; seat++) {
        if (!(instance->unjoined >> seat & 1))
            continue;
        pf_env_player *guest = NULL;
        PF_TRY(
            pf_instance_add_player(instance, 1U << seat, PF_HANDLE_INVITE, &guest, &call->error));
        pf_json_string(&call->result, (char[]){(char)('0' + seat), '\0'}, guest->handle.text);
    }
    pf_json_object_end(&call->result);
    return PF_OK;
}

static pf_status admit(pf_instance *instance, pf_call *call, const order *o) {
    const pf_env_config *config = &o->config;
    instance->record = config->record;
    instance->rewound = o->rewound;
    instance->shared = config->open != 0;
    instance->ranked = o->ranked;
    instance->ranked_left = (uint32_t)pf_get_int(call->params, "ranked_episodes", UINT32_MAX) - 1;
    instance->challenge = (uint32_t)o->attempt.day;
    instance->realtime = pf_get_bool(call->params, "realtime", false);
    instance->turn_ms = (uint32_t)pf_get_int(
        call->params, "turn_ms", instance->shared && !instance->realtime ? SHARED_TURN_MS : 0);
    instance->unjoined = (uint8_t)config->open;
    instance->attended = (uint8_t)instance->setup.held;
    instance->ticks = instance->episode->ticks;
    PF_TRY(pf_instance_open(instance, call, config->idle_ms));

    pf_env_player *creator = NULL;
    unsigned seats = instance->setup.held & ~config->open;
    PF_TRY(pf_instance_admit_timestep(instance, call, seats, config->kinds));
    PF_TRY(pf_instance_add_player(instance, seats, PF_HANDLE_ENV, &creator, &call->error));
    PF_TRY(seat_player(creator, o->player, config->kinds, &call->error));
    memcpy(creator->seen, o->seen, sizeof o->seen);
    pf_json_string(&call->result, "env", creator->handle.text);
    pf_json_int(&call->result, "id", (int64_t)instance->id);
    if (instance->shared)
        PF_TRY(invite(instance, call));
    return pf_instance_begin_recording(instance, &call->error);
}

static pf_status launch(pf_call *call, pf_status status) {
    const order *o = call->context;
    pf_instance *instance = o->instance;
    if (status != PF_OK) {
        pf_instance_discard(instance);
        return status;
    }
    status = admit(instance, call, o);
    if (status != PF_OK) {
        pf_hosted_close(&instance->hosted);
        pf_hosted_release(&instance->hosted);
        return status;
    }
    pf_env_player *creator = instance->players;
    instance->stored = !instance->record || pf_episode_over(instance->episode);
    pf_hosted_use(&instance->hosted, pf_call_exchange(call)->session);
    pf_handle_take(&creator->handle, call);
    pf_hosted_release(&instance->hosted);
    if (instance->shared || instance->realtime) { // its first timestep waits for nothing
        pf_instance_settle(instance);
        return pf_env_player_reply(creator, call, creator->kinds);
    }
    pf_env_player_park(creator, call, creator->kinds);
    pf_instance_move(instance, (pf_move){0});
    return PF_OK;
}

static pf_status build(pf_call *call, __attribute__((unused)) pf_renderer *renderer) {
    order *o = call->context;
    PF_TRY(allocate(o, &call->error));
    pf_instance *instance = o->instance;
    if (!o->original) {
        pf_episode_start(&instance->setup, instance->episode, o->seed);
        return PF_OK;
    }
    pf_episode_copy(&instance->setup, instance->episode, o->original->setup, o->original->episode);
    if (o->redraw)
        pf_episode_redraw(&instance->setup, instance->episode, o->seed);
    pf_buffer_add(&instance->tape.bytes, o->tape.data, o->tape.size);
    return instance->tape.bytes.failed ? PF_FAIL_MEMORY(&call->error) : PF_OK;
}

static pf_status build_and_launch(pf_call *call) {
    const order *o = call->context;
    if (pf_setup_is_slow(&o->config.setup))
        return pf_call_work(call, PF_POOL_SLOW, build, launch);
    return launch(call, build(call, NULL));
}

static int count_held_seats(const pf_setup *setup) {
    int held = 0;
    for (int seat = 0; seat < setup->terms.seats; seat++)
        held += !setup->policies[seat].kind;
    return held;
}

static pf_status check_ranked(const cJSON *params, const order *o, pf_error *error) {
    static const char *const fixed[] = {"seed", "max_steps"};
    for (size_t i = 0; i < PF_COUNT(fixed); i++)
        if (pf_get(params, fixed[i]))
            return PF_FAIL(error, PF_REFUSED, fixed[i], "a ranked game refuses a given '%s'",
                           fixed[i]);
    if (!o->config.record)
        return PF_FAIL(error, PF_REFUSED, "record", "a ranked game is always recorded");
    if (o->config.open || count_held_seats(&o->config.setup) != 1)
        return PF_FAIL(error, PF_REFUSED, "seats",
                       "a ranked game has one seat for \"me\", and a policy in any other");
    if (!o->player)
        return PF_FAIL(error, PF_INVALID, "player", "a ranked game needs a 'player'");
    return PF_OK;
}

static pf_status check_realtime(const cJSON *params, const pf_setup *setup, pf_error *error) {
    if (!setup->game->ticks_per_second)
        return PF_FAIL(error, PF_REFUSED, "realtime",
                       "%s waits for its players, and has no real time; try 'turn_ms'",
                       setup->game->name);
    const char *other = setup->repeat != 1          ? "repeat"
                        : pf_get(params, "turn_ms") ? "turn_ms"
                                                    : NULL;
    if (other)
        return PF_FAIL(error, PF_REFUSED, other, "'%s' has no meaning in real time", other);
    return PF_OK;
}

static pf_status after_try(pf_call *call, pf_status status) {
    PF_TRY(status);
    order *o = call->context;
    o->seed = o->attempt.seed;
    return build_and_launch(call);
}

static void on_tried(pf_write *write) {
    pf_call *call = PF_OWNER(write, order, attempt.write)->call;
    call->error = write->error;
    pf_call_resume(call, after_try, call->error.status);
}

static bool is_standard(const pf_setup *setup) {
    const pf_game *newest = NULL;
    pf_env_config usual;
    if (pf_registry_find(setup->game->name, 0, &newest, NULL) != PF_OK ||
        pf_env_config_init(&usual, newest, NULL, NULL) != PF_OK)
        return false;
    const pf_policy *foe = &setup->policies[1], *usual_foe = &usual.setup.policies[1];
    return newest == setup->game && foe->kind == usual_foe->kind &&
           memcmp(&setup->options, &usual.setup.options, sizeof setup->options) == 0 &&
           memcmp(&foe->parameters, &usual_foe->parameters, sizeof foe->parameters) == 0;
}

// What could refuse the game is checked first, so that it does not cost the try.
static pf_status try_challenge(pf_call *call, order *o) {
    if (!is_standard(&o->config.setup))
        return PF_FAIL(&call->error, PF_REFUSED, "daily",
                       "the daily challenge is the same for all: the newest rules, the default "
                       "options and opponent, and seat 0");
    if (!pf_client_name(call->client))
        return PF_FAIL(&call->error, PF_DENIED, "daily",
                       "the daily challenge is for claimed names: call player.claim, and auth");
    if (o->config.kinds >> PF_OBSERVE_HASH & 1)
        return PF_FAIL(&call->error, PF_REFUSED, "observe",
                       "a ranked game refuses the observation 'hash'");
    PF_TRY(pf_client_take(call->client, PF_LIMIT_CLIENT_INSTANCES, 1, &call->error));
    pf_client_give(call->client, PF_LIMIT_CLIENT_INSTANCES, 1);
    o->call = call;
    o->attempt = (pf_challenge_try){{pf_db_challenge_try, on_tried},
                                    o->config.setup.game->name,
                                    o->player,
                                    pf_time_now_ms() / PF_DAY_MS,
                                    o->seed};
    pf_db_submit(pf_recorder_db(pf_recorder_of(call->server)), &o->attempt.write);
    return pf_call_defer(call);
}

pf_status pf_env_create(pf_call *call) {
    const cJSON *params = call->params;
    pf_error *error = &call->error;
    order *o = NULL;
    const pf_game *game = NULL;
    pf_options options;
    PF_TRY(take_order(call, &o));
    PF_TRY(pf_read_game(params, &game, &options, error));
    PF_TRY(pf_env_config_init(&o->config, game, &options, error));
    o->config.record = true;
    PF_TRY(pf_env_config_read(&o->config, params, error));
    bool daily = pf_get_bool(params, "daily", false);
    o->ranked = daily || pf_get_bool(params, "ranked", false);
    if (o->ranked)
        PF_TRY(check_ranked(params, o, error));
    else if (pf_get(params, "ranked_episodes"))
        return PF_FAIL(error, PF_INVALID, "ranked_episodes", "'ranked_episodes' needs 'ranked'");
    if (pf_get_bool(params, "realtime", false))
        PF_TRY(check_realtime(params, &o->config.setup, error));
    if (o->config.open && pf_get(params, "seed"))
        return PF_FAIL(error, PF_REFUSED, "seed", "a shared game refuses a given 'seed'");
    o->seed = pf_get_seed(params, "seed", pf_host_draw_seed(pf_host_of(call->server)));
    return daily ? try_challenge(call, o) : build_and_launch(call);
}

// Reads the config of an instance that starts in the middle of an episode.
static pf_status read_rewound(order *o, const cJSON *params, uint32_t ticks, bool over,
                              pf_error *error) {
    o->rewound = true;
    PF_TRY(pf_env_config_read(&o->config, params, error));
    if (o->config.open)
        return PF_FAIL(error, PF_REFUSED, "seats",
                       "only env.create can open a seat, since a shared game starts afresh");
    if (o->config.setup.max_steps < ticks + !over)
        return PF_FAIL(error, PF_INVALID, "max_steps",
                       "'max_steps' is %u, but the episode is already at step %u",
                       o->config.setup.max_steps, ticks);
    return PF_OK;
}

pf_status pf_env_clone(pf_call *call) {
    const pf_env_player *player = pf_env_player_of(call);
    pf_instance *original = pf_env_player_instance(player);
    pf_error *error = &call->error;
    order *o = NULL;
    PF_TRY(pf_instance_check_open(original, "clones", NULL, error));
    PF_TRY(take_order(call, &o));
    o->redraw = pf_get(call->params, "seed") != NULL;
    o->seed = pf_get_seed(call->params, "seed", 0);
    bool recordable = original->record && !o->redraw && !original->redrawn;
    o->config = (pf_env_config){original->setup, .kinds = player->kinds, .record = recordable,
                                .idle_ms = original->hosted.idle_ms};
    PF_TRY(read_rewound(o, call->params, original->ticks, original->finished, error));
    if (o->config.record && !recordable)
        return PF_FAIL(error, PF_REFUSED, "record", "a clone %s cannot be recorded",
                       o->redraw || original->redrawn ? "with a seed"
                                                      : "of an unrecorded instance");

    // A timed original may play on while a worker builds the clone.
    pf_timestep timestep = pf_instance_timestep(original, 0, 0);
    o->original = pf_timestep_copy(&timestep, &pf_call_exchange(call)->arena);
    size_t tape_size = o->config.record ? original->tape.bytes.size : 0;
    char *tape = pf_call_alloc(call, tape_size);
    if (!o->original || !tape)
        return PF_FAIL_MEMORY(error);
    if (tape_size)
        o->tape = (pf_span){memcpy(tape, original->tape.bytes.data, tape_size), tape_size};
    memcpy(o->seen, original->episode->returns, sizeof o->seen);
    if (!o->player && player->name && !pf_access_is_reserved(call->server, player->name))
        o->player = player->name;
    original->rewound = true; // its player can now try out the future
    return build_and_launch(call);
}

static pf_status build_from(const pf_replay *replay, order *o, const cJSON *params,
                            pf_error *error) {
    PF_TRY(pf_replay_blame(pf_replay_verify(replay, NULL, error), error));
    PF_TRY(pf_env_config_init(&o->config, replay->game, &replay->options, error));
    pf_setup *setup = &o->config.setup;
    if (replay->truncated)
        setup->max_steps = replay->ticks;
    else if (replay->ticks + !replay->terminated > setup->max_steps)
        setup->max_steps = PF_MAX_RECORDED_TICKS;
    o->config.record = setup->max_steps <= PF_MAX_RECORDED_TICKS;
    uint32_t step = (uint32_t)pf_get_int(params, "step", replay->ticks);
    bool over = step >= replay->ticks && (replay->terminated || replay->truncated);
    PF_TRY(read_rewound(o, params, (uint32_t)pf_min(step, replay->ticks), over, error));
    PF_TRY(allocate(o, error));
    pf_instance *instance = o->instance;
    pf_episode_start(&instance->setup, instance->episode, replay->seed);
    PF_TRY(pf_replay_play(replay, &instance->setup, instance->episode, step,
                          o->config.record ? &instance->tape : NULL, error));
    memcpy(o->seen, instance->episode->returns, sizeof o->seen);
    return instance->tape.bytes.failed ? PF_FAIL_MEMORY(error) : PF_OK;
}

static pf_status build_import(pf_call *call, __attribute__((unused)) pf_renderer *renderer) {
    pf_replay replay;
    pf_error *error = &call->error;
    PF_TRY(pf_replay_blame(pf_replay_read(pf_get(call->params, "replay"), &replay, error), error));
    pf_status status = build_from(&replay, call->context, call->params, error);
    pf_replay_free(&replay);
    return status;
}

pf_status pf_env_import(pf_call *call) {
    order *o = NULL;
    PF_TRY(take_order(call, &o));
    return pf_call_work(call, PF_POOL_SLOW, build_import, launch);
}

// Until its game starts, an instance is never busy.
pf_status pf_env_join(pf_call *call) {
    pf_handle *handle = NULL;
    const char *name = NULL;
    unsigned kinds = 1U << PF_OBSERVE_STATE;
    PF_TRY(pf_handle_find(call, "invite", PF_HANDLE_INVITE, &handle));
    pf_env_player *guest = PF_OWNER(handle, pf_env_player, handle);
    pf_instance *instance = pf_env_player_instance(guest);
    PF_TRY(pf_call_player(call, &name));
    PF_TRY(pf_read_kinds(call->params, &kinds, &call->error));
    PF_TRY(pf_instance_admit_timestep(instance, call, guest->seats, kinds));
    PF_TRY(seat_player(guest, name, kinds, &call->error));
    pf_handle_revoke(handle);
    PF_TRY(pf_handle_issue(handle, &instance->hosted, PF_HANDLE_ENV, &call->error));
    pf_hosted_use(&instance->hosted, pf_call_exchange(call)->session);
    pf_handle_take(handle, call);
    instance->unjoined &= (uint8_t)~guest->seats;
    pf_json_string(&call->result, "env", handle->text);
    pf_instance_describe(instance, &call->result);
    pf_status status = pf_env_player_reply(guest, call, kinds);
    if (!instance->unjoined) {
        pf_log(call->server, "match", "the shared game %" PRIu64 " of %s has started", instance->id,
               instance->setup.game->name);
        pf_alarm_stop(instance->clock);
        pf_instance_proceed(instance);
    }
    return status;
}
