// Looking on: env.list, env.watch and env.unwatch, and the frames that watchers are sent.
//
// A game never waits for a watcher. One that is behind is marked stale, and when it has caught up
// it is sent the game as it then stands.
#include <inttypes.h>
#include <stdlib.h>

#include "server/call.h"
#include "server/host/instance.h"
#include "server/host/screens.h"
#include "sim/core/registry.h"

enum {
    BEHIND_BYTES = 64 * 1024, // a watcher with this much unsent misses frames
    RETRY_MS = 10,
    WATCHER_BYTES = 512, // with its alarm
    DEFAULT_LIST = 100,
    MAX_LIST = 1000,
    MAX_SEARCHED = 65536, // by one env.list
};

typedef struct {
    pf_instance *instance; // retained
    pf_session *session;   // NULL once the watch has ended
    pf_client *client;
    pf_link link;
    pf_hook on_close;
    pf_alarm *retry;
    unsigned kinds;
    bool png;
    uint64_t interval_ms, next_ms;
    int64_t seen[PF_MAX_SEATS]; // the returns in its last frame
    uint32_t resets, ticks;     // and when that was
    bool stale;                 // the game has changed since its last frame
    bool released;              // the game has closed, and has been shown for the last time

    // A frame with a picture is made on a worker, one at a time.
    bool drawing;
    size_t promised_bytes;
    pf_screens *screens;
    pf_task task;
    pf_arena arena;
    const pf_timestep *timestep;
    pf_buffer frame;
    pf_json json;
} watcher;

static void destroy(watcher *w) {
    pf_client_give(w->client, PF_LIMIT_CLIENT_MEMORY_BYTES, WATCHER_BYTES);
    pf_client_release(w->client);
    pf_hosted_release(&w->instance->hosted);
    free(w);
}

// A frame that is being drawn counts towards its session's backlog.
static void promise(watcher *w, size_t bytes) {
    if (w->session)
        pf_session_promise(w->session, &w->promised_bytes, bytes);
}

static void end_watch(watcher *w) {
    promise(w, 0);
    pf_list_remove(&w->instance->watchers, &w->link);
    pf_list_remove(&w->session->on_close, &w->on_close.link);
    pf_alarm_clear(&w->retry);
    w->session = NULL;
    w->instance->hosted.host->watchers--;
    w->instance->watcher_count--;
    if (!w->drawing)
        destroy(w);
}

static void on_session_closed(pf_hook *hook) {
    end_watch(PF_OWNER(hook, watcher, on_close));
}

static void send_message(watcher *w) {
    pf_rpc_end(&w->frame);
    if (w->session && !w->frame.failed)
        pf_session_send(w->session, &w->frame);
    pf_buffer_free(&w->frame);
}

static void begin_message(watcher *w, const char *method) {
    w->json = pf_rpc_begin_notification(&w->frame, method);
    pf_json_int(&w->json, "id", (int64_t)w->instance->id);
}

static void catch_up(void *context);

static void draw(pf_task *task, pf_renderer *renderer) {
    watcher *w = PF_OWNER(task, watcher, task);
    pf_timestep_write(w->timestep, renderer, &w->json);
    if (w->png && !pf_screens_write(w->screens, w->timestep, renderer, &w->json))
        w->frame.failed = true;
}

static void after_drawing(pf_task *task) {
    watcher *w = PF_OWNER(task, watcher, task);
    w->drawing = false;
    promise(w, 0);
    pf_arena_free(&w->arena);
    send_message(w);
    if (w->session)
        catch_up(w);
    else
        destroy(w);
}

static void send_frame(watcher *w) {
    pf_instance *instance = w->instance;
    pf_host *host = instance->hosted.host;
    pf_timestep timestep =
        pf_instance_timestep(instance, (1U << instance->setup.terms.seats) - 1, w->kinds);
    if (instance->resets != w->resets)
        memset(w->seen, 0, sizeof w->seen);
    pf_timestep_pay(&timestep, w->seen);
    w->resets = instance->resets;
    w->ticks = instance->ticks;
    w->stale = false;
    w->next_ms = uv_now(pf_server_loop(host->server)) + w->interval_ms;
    begin_message(w, "env.frame");
    if (instance->finished && instance->receipt.stored.replay)
        pf_json_int(&w->json, "replay", instance->receipt.stored.replay);
    if (!w->png && !pf_timestep_is_heavy(&timestep)) {
        pf_timestep_write(&timestep, host->renderer, &w->json);
        send_message(w);
    } else if ((w->timestep = pf_timestep_copy(&timestep, &w->arena))) {
        w->drawing = true;
        promise(w, pf_timestep_picture_bytes(&timestep));
        w->task = (pf_task){.work = draw, .done = after_drawing};
        pf_task_submit(host->server, PF_POOL_SPECTATORS, &w->task);
    } else {
        pf_arena_free(&w->arena);
        pf_buffer_free(&w->frame);
    }
}

// A busy instance shows itself again when it settles.
static void catch_up(void *context) {
    watcher *w = context;
    pf_server *server = w->instance->hosted.host->server;
    if (w->drawing || w->instance->hosted.busy)
        return;
    uint64_t now_ms = uv_now(pf_server_loop(server));
    if (w->stale && !w->released && pf_session_backlog(w->session) >= BEHIND_BYTES)
        pf_alarm_set(&w->retry, server, RETRY_MS, catch_up, w);
    else if (w->stale && !w->released && now_ms < w->next_ms && !w->instance->finished)
        pf_alarm_set(&w->retry, server, w->next_ms - now_ms, catch_up, w);
    else if (w->stale)
        send_frame(w);
    if (w->released && !w->drawing) {
        begin_message(w, "env.closed");
        send_message(w);
        end_watch(w);
    }
}

void pf_instance_show(pf_instance *instance) {
    for (pf_link *link = instance->watchers.first, *next; link; link = next) {
        next = link->next;
        watcher *w = PF_OWNER(link, watcher, link);
        if (instance->hosted.closed) {
            w->released = true;
            w->stale |= w->ticks != instance->ticks;
        } else {
            instance->hosted.host->dropped_frames += w->stale;
            w->stale = true;
        }
        catch_up(w);
    }
}

static pf_status find_instance(pf_call *call, pf_instance **instance) {
    int64_t id = pf_get_int(call->params, "id", 0);
    *instance = pf_index_find(&pf_host_of(call->server)->instances, (uint64_t)id);
    if (!*instance)
        return PF_FAIL(&call->error, PF_NOT_FOUND, "id", "no live game has the id %" PRId64, id);
    if ((*instance)->challenge)
        return PF_FAIL(
            &call->error, PF_REFUSED, "id",
            "the daily challenge cannot be watched, since that would show what is to come");
    return PF_OK;
}

static void unwatch(pf_instance *instance, const pf_session *session) {
    for (pf_link *link = instance->watchers.first; link; link = link->next)
        if (PF_OWNER(link, watcher, link)->session == session) {
            end_watch(PF_OWNER(link, watcher, link));
            return;
        }
}

static void write_entry(const pf_instance *instance, pf_json *json) {
    pf_instance_describe(instance, json);
    pf_json_int(json, "step", instance->ticks);
    pf_json_bool(json, "over", instance->finished);
    pf_json_int(json, "watchers", instance->watcher_count);
}

static pf_status env_watch(pf_call *call) {
    pf_exchange *exchange = pf_call_exchange(call);
    pf_session *session = exchange->session;
    pf_instance *instance = NULL;
    unsigned kinds = 1U << PF_OBSERVE_STATE;
    PF_TRY(find_instance(call, &instance));
    PF_TRY(pf_read_kinds(call->params, &kinds, &call->error));
    if (kinds >> PF_OBSERVE_HASH & 1)
        return PF_FAIL(&call->error, PF_REFUSED, "observe",
                       "watchers are refused the observation 'hash', which covers secrets");
    unwatch(instance, session);
    if (instance->watcher_count >= pf_server_config(call->server)->limits[PF_LIMIT_WATCHERS])
        return pf_server_refuse(call->server, PF_LIMIT_WATCHERS, "id", &call->error);
    PF_TRY(pf_client_take(call->client, PF_LIMIT_CLIENT_MEMORY_BYTES, WATCHER_BYTES, &call->error));
    watcher *w = malloc(sizeof *w);
    if (!w) {
        pf_client_give(call->client, PF_LIMIT_CLIENT_MEMORY_BYTES, WATCHER_BYTES);
        return PF_FAIL_MEMORY(&call->error);
    }
    int64_t max_fps = pf_get_int(call->params, "max_fps", 0);
    *w = (watcher){instance,
                   session,
                   pf_client_retain(call->client),
                   .on_close.run = on_session_closed,
                   .kinds = kinds,
                   .png = pf_get_bool(call->params, "png", false),
                   .interval_ms = max_fps ? (uint64_t)(1000 / max_fps) : 0,
                   .stale = true,
                   .screens = call->state};
    pf_hosted_retain(&instance->hosted);
    pf_list_add(&instance->watchers, &w->link);
    pf_list_add(&session->on_close, &w->on_close.link);
    instance->watcher_count++;
    instance->hosted.host->watchers++;
    exchange->answered = catch_up; // the first frame follows the reply
    exchange->holder = w;
    write_entry(instance, &call->result);
    return PF_OK;
}

static pf_status env_unwatch(pf_call *call) {
    pf_instance *instance = NULL;
    PF_TRY(find_instance(call, &instance));
    unwatch(instance, pf_call_exchange(call)->session);
    return PF_OK;
}

static pf_status env_list(pf_call *call) {
    const pf_index *index = &pf_host_of(call->server)->instances;
    const char *game = pf_get_string(call->params, "game", NULL);
    if (game)
        PF_TRY(pf_registry_find(game, 0, &(const pf_game *){NULL}, &call->error));
    size_t at = pf_index_position(index, (uint64_t)pf_get_int(call->params, "cursor", INT64_MAX));
    int64_t wanted = pf_get_int(call->params, "limit", DEFAULT_LIST);
    pf_json *json = &call->result;
    pf_json_array(json, "envs");
    for (size_t searched = 0; at > 0 && wanted > 0 && searched < MAX_SEARCHED; searched++) {
        const pf_instance *instance = index->entries[--at].item;
        if (!instance || (game && strcmp(instance->setup.game->name, game) != 0))
            continue;
        pf_json_object(json, NULL);
        write_entry(instance, json);
        pf_json_object_end(json);
        wanted--;
    }
    pf_json_array_end(json);
    if (at > 0)
        pf_json_int(json, "next", (int64_t)index->entries[at].id);
    else
        pf_json_null(json, "next");
    return PF_OK;
}

static const pf_field list_params[] = {
    {"game", PF_FIELD_STRING, "Only instances of this game."},
    {"limit", PF_FIELD_INT, "The most to list; 100 by default.", .min = 1, .max = MAX_LIST},
    {"cursor", PF_FIELD_INT, "The `next` of the page before.", .min = 0, .max = PF_MAX_JSON_INT},
    {0},
};

static const pf_field id_only[] = {
    {"id", PF_FIELD_INT, "A game's public id.", .required = true},
    {0},
};

static const pf_field watch_params[] = {
    {"observe", PF_FIELD_ANY, "The observations in each frame, but for hash; state by default."},
    {"png", PF_FIELD_BOOL, "Add the screen to each frame, as a PNG in base64."},
    {"max_fps", PF_FIELD_INT, "The most frames to send in a second.", .min = 1, .max = 1000},
    {0},
};

static const pf_method methods[] = {
    {"env.list",
     env_list,
     "Lists the live single instances, newest first.",
     {list_params},
     "`envs`, each with its `id`, `game`, terms, `players`, `step`, `over` and `watchers`; and "
     "`next`, a cursor or null.",
     PF_ACCESS_ANYONE},
    {"env.watch",
     env_watch,
     "Sends this connection an env.frame notification, with `id` and a timestep of every seat, at "
     "once "
     "and after each change; and env.closed at the end. A slow reader misses frames.",
     {id_only, watch_params},
     "The game, as in env.list.",
     PF_ACCESS_ANYONE},
    {"env.unwatch",
     env_unwatch,
     "Stops this connection's frames from a game.",
     {id_only},
     NULL,
     PF_ACCESS_ANYONE},
    {0},
};

static pf_status start(__attribute__((unused)) pf_server *server, void *state,
                       __attribute__((unused)) pf_error *error) {
    pf_screens_init(state);
    return PF_OK;
}

static void stop(__attribute__((unused)) pf_server *server, void *state) {
    pf_screens_free(state);
}

const pf_module pf_module_watch = {methods, sizeof(pf_screens), start, .stop = stop};
