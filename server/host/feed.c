#include "server/host/feed.h"

#include <stdlib.h>

#include "proto/pictures/delta.h"
#include "server/call.h"
#include "sim/core/cues.h"
#include "sim/core/playback.h"

enum {
    BEHIND_BYTES = 4096, // a connection with this much unsent gets no picture
    RETRY_MS = 10,
    MAX_QUEUED_TICKS = 128, // if the game goes on with more, it leaps to the present
};

struct pf_feed {
    pf_env_player *player; // NULL once it has ended
    pf_instance *instance; // retained
    pf_session *session;
    pf_client *client;
    pf_hook on_close;
    pf_alarm *alarm;
    bool wants_text, wants_screen;

    pf_playback playback;
    uint32_t resets, ticks; // the last that it has been given
    bool restart;           // it is to leap to the present
    bool due;               // there is news, even if the playback has none
    bool posing;            // the screen has a pose, which the next picture is to replace
    pf_buffer facts;        // about the present, as members of an object
    uint64_t present[PF_MAX_STATE_SIZE / sizeof(uint64_t)]; // the view

    // While `drawing`, these are a worker's.
    bool drawing;
    pf_work work;
    pf_picture picture;
    pf_buffer message, changes;
    pf_json json;
    pf_scroll scroll;
    int newest;
    uint8_t screens[2][PF_RGB_BYTES];
};

static void destroy(pf_feed *feed) {
    pf_playback_free(&feed->playback);
    pf_buffer_free(&feed->facts);
    pf_buffer_free(&feed->message);
    pf_buffer_free(&feed->changes);
    pf_client_give(feed->client, PF_LIMIT_CLIENT_MEMORY_BYTES, sizeof *feed);
    pf_client_release(feed->client);
    pf_hosted_release(&feed->instance->hosted);
    free(feed);
}

static void end_feed(pf_feed *feed) {
    pf_list_remove(&feed->session->on_close, &feed->on_close.link);
    pf_alarm_clear(&feed->alarm);
    feed->player->feed = NULL;
    feed->player = NULL;
    if (!feed->drawing)
        destroy(feed);
}

static void on_session_closed(pf_hook *hook) {
    pf_feed *feed = PF_OWNER(hook, pf_feed, on_close);
    pf_env_player *player = feed->player;
    pf_hosted *hosted = &feed->instance->hosted;
    pf_hosted_retain(hosted);
    end_feed(feed);
    pf_env_player_let_go(player);
    pf_hosted_release(hosted);
}

void pf_feed_close(pf_feed *feed) {
    if (!feed)
        return;
    pf_buffer message = {0};
    pf_json json = pf_rpc_begin_notification(&message, "env.closed");
    pf_json_int(&json, "id", (int64_t)feed->instance->id);
    pf_rpc_end(&message);
    // A daemon that stops may keep the game for its next start.
    if (!message.failed && !pf_server_is_stopping(feed->instance->hosted.host->server))
        pf_session_send(feed->session, &message);
    pf_buffer_free(&message);
    end_feed(feed);
}

bool pf_feed_is_posing(const pf_feed *feed) {
    return feed && feed->posing;
}

static int seat_of(const pf_env_player *player) {
    return player->seats ? __builtin_ctz(player->seats) : 0;
}

static void draw(pf_task *task, pf_renderer *renderer) {
    pf_feed *feed = task->context;
    const uint8_t *before = feed->screens[feed->newest];
    uint8_t *now = feed->screens[feed->newest ^= 1];
    pf_renderer_rgb(renderer, &feed->picture.game, feed->picture.view, now);
    feed->changes.size = 0;
    pf_delta_write(&feed->changes, before, now, &feed->scroll);
    pf_json_int(&feed->json, "bytes", (int64_t)feed->changes.size);
    pf_rpc_end(&feed->message);
    pf_buffer_add(&feed->message, feed->changes.data, feed->changes.size);
}

static void send_next(void *context);

// Each picture builds on the last, so a feed cannot go on without one.
static void after_drawing(pf_task *task) {
    pf_feed *feed = task->context;
    feed->drawing = false;
    if (!feed->player) {
        destroy(feed);
    } else if (feed->message.failed || feed->changes.failed) {
        pf_feed_close(feed);
    } else {
        pf_session_send(feed->session, &feed->message);
        send_next(feed);
    }
}

// In real time a view is due when it is played, and so is one whose tick the client has clocked.
static bool is_overdue(const pf_feed *feed, const pf_picture *picture) {
    return !picture->pose && picture->game.ticks_per_second &&
           (feed->instance->realtime || picture->movers & feed->player->seats);
}

// Of those that are overdue only the newest is shown, with the cues of those before it.
static void take_picture(pf_feed *feed) {
    const pf_game *game = feed->instance->setup.game;
    pf_picture *picture = &feed->picture;
    pf_cue_set cues = 0;
    bool played = false;
    while ((!played || is_overdue(feed, picture)) && pf_playback_next(&feed->playback, picture)) {
        cues |= picture->cues;
        played = true;
    }
    if (!played) {
        picture->game = *game;
        picture->ticks = feed->ticks;
        picture->pose = false;
        memcpy(picture->view, feed->present, game->view_size);
    }
    picture->cues = cues;
}

// Two people at one handle read the text of whoever is moving.
static int reader_of(const pf_feed *feed) {
    const pf_picture *picture = &feed->picture;
    unsigned moving = picture->pose          ? picture->movers
                      : picture->game.acting ? picture->game.acting(picture->view)
                                             : 0;
    moving &= feed->player->seats;
    return moving ? __builtin_ctz(moving) : seat_of(feed->player);
}

static void begin_message(pf_feed *feed, bool is_present) {
    const pf_picture *picture = &feed->picture;
    pf_json *json = &feed->json;
    *json = pf_rpc_begin_notification(&feed->message, "env.picture");
    pf_json_int(json, "id", (int64_t)feed->instance->id);
    pf_json_int(json, "step", picture->ticks);
    pf_cues_write(feed->instance->setup.game, picture->cues, json, "cues");
    if (feed->wants_text) {
        pf_buffer text = {0};
        picture->game.write_text(picture->view, reader_of(feed), &text);
        pf_json_string(json, "text", pf_buffer_text(&text));
        pf_buffer_free(&text);
    }
    if (is_present)
        pf_json_raw(json, "now", feed->facts.data, feed->facts.size);
    feed->message.failed |= feed->facts.failed;
}

static void send_next(void *context) {
    pf_feed *feed = context;
    pf_server *server = feed->instance->hosted.host->server;
    if (feed->drawing || !feed->due || pf_alarm_is_set(feed->alarm))
        return;
    if (feed->session->unsent >= BEHIND_BYTES) {
        feed->posing = false;
        pf_alarm_set(&feed->alarm, server, RETRY_MS, send_next, feed);
        return;
    }
    take_picture(feed);
    feed->due = pf_playback_busy(&feed->playback);
    begin_message(feed, !feed->due);
    if (feed->due)
        pf_alarm_set(&feed->alarm, server, feed->picture.hold_ms, send_next, feed);
    feed->posing = feed->picture.pose;
    if (!feed->wants_screen) {
        pf_rpc_end(&feed->message);
        if (feed->message.failed)
            pf_buffer_free(&feed->message);
        else
            pf_session_send(feed->session, &feed->message);
        return;
    }
    feed->drawing = true;
    feed->work = (pf_work){{draw, after_drawing, feed}};
    pf_shares_submit(feed->client, PF_POOL_QUICK, &feed->work);
}

static void write_facts(const pf_instance *instance, pf_json *json) {
    pf_timestep timestep =
        pf_instance_timestep(instance, (1U << instance->setup.terms.seats) - 1, 0);
    if (!instance->realtime)
        timestep.acting &= ~(unsigned)instance->chosen;
    pf_json_object(json, NULL);
    pf_timestep_write(&timestep, NULL, json);
    pf_instance_describe_seats(instance, json);
    pf_json_bool(json, "paused", instance->paused);
    pf_json_bool(json, "deserted", instance->attended != instance->setup.held);
    if (instance->finished)
        pf_receipt_write(&instance->receipt, json);
    pf_json_object_end(json);
}

// The ticks since the last update are on the tape, unless there is none or it has been wound back.
void pf_feed_update(pf_feed *feed) {
    const pf_instance *instance = feed->instance;
    const pf_episode *episode = instance->episode;
    if (feed->restart || !instance->record || instance->rewound ||
        instance->resets != feed->resets || feed->ticks - feed->playback.ticks > MAX_QUEUED_TICKS ||
        pf_playback_add(&feed->playback, &instance->tape, feed->ticks, NULL) != PF_OK) {
        pf_playback_start(&feed->playback, &instance->setup, episode, seat_of(feed->player));
        pf_alarm_stop(feed->alarm);
    }
    feed->restart = false;
    feed->resets = instance->resets;
    feed->ticks = episode->ticks;
    memcpy(feed->present, episode->data, instance->setup.game->view_size);
    feed->facts.size = 0;
    write_facts(instance, &(pf_json){.out = &feed->facts});
    feed->due = true;
    send_next(feed);
}

// A player who has yet to move is shown what the policies did first.
static bool start_with_opening(pf_feed *feed) {
    const pf_instance *instance = feed->instance;
    if (instance->hosted.busy || instance->played || instance->realtime || !instance->record ||
        !feed->player->seats || !instance->episode->ticks)
        return false;
    pf_episode *opening = pf_episode_alloc(&instance->setup);
    if (!opening)
        return false;
    pf_episode_start(&instance->setup, opening, instance->episode->seed);
    pf_playback_start(&feed->playback, &instance->setup, opening, seat_of(feed->player));
    feed->resets = instance->resets;
    free(opening);
    return true;
}

static pf_status open_feed(pf_env_player *player, pf_call *call) {
    pf_session *session = pf_call_exchange(call)->session;
    PF_TRY(
        pf_client_take(call->client, PF_LIMIT_CLIENT_MEMORY_BYTES, sizeof(pf_feed), &call->error));
    pf_feed *feed = calloc(1, sizeof *feed);
    if (!feed) {
        pf_client_give(call->client, PF_LIMIT_CLIENT_MEMORY_BYTES, sizeof *feed);
        return PF_FAIL_MEMORY(&call->error);
    }
    feed->player = player;
    feed->instance = pf_env_player_instance(player);
    feed->session = session;
    feed->client = pf_client_retain(call->client);
    feed->on_close.run = on_session_closed;
    pf_hosted_retain(&feed->instance->hosted);
    pf_list_add(&session->on_close, &feed->on_close.link);
    pf_feed_close(player->feed);
    player->feed = feed;
    feed->restart = !start_with_opening(feed);
    return PF_OK;
}

pf_status pf_env_show(pf_call *call) {
    pf_env_player *player = NULL;
    PF_TRY(pf_env_player_find(call, &player));
    pf_session *session = pf_call_exchange(call)->session;
    if (!session->transport)
        return PF_FAIL(&call->error, PF_STOPPED, NULL, "the connection has closed");
    if (player->feed && player->feed->session == session)
        player->feed->restart = true;
    else
        PF_TRY(open_feed(player, call));
    pf_feed *feed = player->feed;
    feed->wants_text = pf_get_bool(call->params, "text", false);
    feed->wants_screen = pf_get_bool(call->params, "screen", true);
    pf_instance_describe(feed->instance, &call->result);
    if (!feed->instance->hosted.busy) // or else it is updated when that has settled
        pf_feed_update(feed);
    return PF_OK;
}
