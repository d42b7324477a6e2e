// Frames of stored replays and of demos, which are games that robots play and nobody stores.
//
// The cursors that were used last are kept. Requests wait here until their cursor and a worker are
// free, so that however many visitors come, the frames of live games are not queued behind them.
#include <stdlib.h>

#include "db/replays.h"
#include "proto/game.h"
#include "server/http/http.h"
#include "server/http/replay_cursor.h"
#include "server/records/recorder.h"
#include "server/workers.h"
#include "sim/core/registry.h"

enum {
    KEPT_CURSORS = 32,          // or as many as are being drawn
    KEEP_MS = 60000,            // after the last request for any of them
    ENOUGH_BYTES = 1024 * 1024, // a reply of this size gets no further frame
    DEMO_POSTER_SHARE = 3,      // a demo's picture is from a third of the way through
};

// A stored replay's id, or else a demo's game and seed.
typedef struct {
    const pf_game *game;
    uint64_t number;
} cursor_key;

typedef struct {
    pf_link link;
    cursor_key key;
    bool busy;
    pf_replay_cursor cursor;
} kept_cursor;

// Runs on a worker, and fills the request's body.
typedef pf_status shot_writer(pf_http_request *request, pf_replay_cursor *cursor,
                              pf_renderer *renderer);

// One request's use of a cursor.
typedef struct {
    pf_http_request *request;
    shot_writer *write;
    const char *type;
    cursor_key key;
    kept_cursor *kept;
    pf_db *db;
    pf_link link;
    pf_task task;
} shot;

static void drop_cursor(pf_http *http, kept_cursor *kept) {
    pf_list_remove(&http->cursors, &kept->link);
    http->cursor_count--;
    pf_replay_cursor_free(&kept->cursor);
    free(kept);
}

void pf_http_free_cursors(pf_http *http) {
    for (pf_link *link = http->cursors.first, *next; link; link = next) {
        next = link->next;
        kept_cursor *kept = PF_OWNER(link, kept_cursor, link);
        if (!kept->busy)
            drop_cursor(http, kept);
    }
}

static void expire_cursors(void *http) {
    pf_http_free_cursors(http);
}

// Finds a cursor, or adds an empty one in place of the stalest. NULL means no memory.
static kept_cursor *find_cursor(pf_http *http, cursor_key key) {
    kept_cursor *stalest = NULL;
    for (pf_link *link = http->cursors.first; link; link = link->next) {
        kept_cursor *kept = PF_OWNER(link, kept_cursor, link);
        if (kept->key.game == key.game && kept->key.number == key.number)
            return kept;
        if (!stalest && !kept->busy)
            stalest = kept;
    }
    if (stalest && http->cursor_count >= KEPT_CURSORS)
        drop_cursor(http, stalest);
    kept_cursor *added = calloc(1, sizeof *added);
    if (added) {
        added->key = key;
        pf_list_add(&http->cursors, &added->link);
        http->cursor_count++;
    }
    return added;
}

// A cursor that is kept is looked up all the same, since its replay may have been removed.
static pf_status load_replay(const shot *s, pf_replay_cursor *cursor, pf_error *error) {
    pf_sql *sql = NULL;
    PF_TRY(pf_db_borrow(s->db, &sql, error));
    int64_t id = (int64_t)s->key.number;
    pf_buffer unused = {0};
    pf_status status = cursor->now ? pf_replays_describe(sql, id, &(pf_json){.out = &unused}, error)
                                   : pf_replays_load(sql, id, &cursor->replay, error);
    pf_buffer_free(&unused);
    pf_db_return(s->db, sql);
    return status;
}

static pf_status shoot(const shot *s, pf_renderer *renderer) {
    pf_replay_cursor *cursor = &s->kept->cursor;
    pf_error *error = &s->request->error;
    if (!s->key.game)
        PF_TRY(load_replay(s, cursor, error));
    else if (!cursor->now)
        PF_TRY(pf_replay_cursor_play_demo(cursor, s->key.game, s->key.number, error));
    if (!cursor->now)
        PF_TRY(pf_replay_cursor_open(cursor, error));
    return s->write(s->request, cursor, renderer);
}

static void shoot_on_worker(pf_task *task, pf_renderer *renderer) {
    shoot(task->context, renderer);
}

static void start_shots(pf_http *http);

static void after_shot(pf_task *task) {
    const shot *s = task->context;
    pf_http_request *request = s->request;
    pf_http *http = request->http;
    http->running_shots--;
    s->kept->busy = false;
    if (!s->kept->cursor.now || request->error.status == PF_NOT_FOUND)
        drop_cursor(http, s->kept);
    if (request->error.status != PF_OK) {
        pf_http_fail(request);
    } else {
        pf_http_reply(request, s->type);
        if (s->key.game && !pf_get(request->params, "from"))
            pf_http_header(request, "Cache-Control", "max-age=300");
    }
    pf_alarm_set(&http->cursor_expiry, http->server, KEEP_MS, expire_cursors, http);
    start_shots(http);
}

static void start_shots(pf_http *http) {
    int turns = pf_http_turns(http);
    for (pf_link *link = http->waiting_shots.first, *next; link && http->running_shots < turns;
         link = next) {
        next = link->next;
        shot *s = PF_OWNER(link, shot, link);
        bool running = pf_http_check_running(s->request) == PF_OK;
        s->kept = running ? find_cursor(http, s->key) : NULL;
        if (s->kept && s->kept->busy)
            continue;
        pf_list_remove(&http->waiting_shots, link);
        if (!s->kept) {
            if (running)
                pf_error_set(&s->request->error, PF_NO_MEMORY, NULL, "out of memory");
            pf_http_fail(s->request);
            continue;
        }
        s->kept->busy = true;
        pf_list_remove(&http->cursors, &s->kept->link);
        pf_list_add(&http->cursors, &s->kept->link);
        http->running_shots++;
        pf_task_submit(http->server, PF_POOL_SPECTATORS, &s->task);
    }
}

static pf_status queue_shot(pf_http_request *request, shot_writer *write, const char *type) {
    static const pf_transport silent = {0}; // the session makes no call, and only keeps accounts
    const cJSON *params = request->params;
    cursor_key key = {.number = (uint64_t)pf_get_int(params, "id", 0)};
    const char *game = pf_get_string(params, "game", NULL);
    if (game) {
        PF_TRY(pf_registry_find(game, 0, &key.game, &request->error));
        key.number = pf_get_seed(params, "seed", 1);
    }
    PF_TRY(pf_http_open_session(request, &silent));
    shot *s = pf_arena_alloc(&request->arena, sizeof *s);
    if (!s)
        return PF_FAIL_MEMORY(&request->error);
    pf_http *http = request->http;
    *s = (shot){request,
                write,
                type,
                key,
                .db = pf_recorder_db(pf_recorder_of(http->server)),
                .task = {shoot_on_worker, after_shot, s}};
    pf_list_add(&http->waiting_shots, &s->link);
    start_shots(http);
    return PF_OK;
}

static pf_status write_demo(pf_http_request *request, pf_replay_cursor *cursor,
                            __attribute__((unused)) pf_renderer *renderer) {
    const pf_replay *replay = &cursor->replay;
    pf_json json = {.out = &request->body};
    pf_json_object(&json, NULL);
    pf_json_string(&json, "game", replay->game->name);
    pf_json_seed(&json, "seed", replay->seed);
    pf_json_int(&json, "ticks", replay->ticks);
    pf_json_array(&json, "policies");
    for (int seat = 0; seat < replay->seats; seat++)
        pf_json_string(&json, NULL, cursor->setup.terms.policy);
    pf_json_array_end(&json);
    pf_json_object_end(&json);
    return PF_OK;
}

pf_status pf_http_demo(pf_http_request *request) {
    return queue_shot(request, write_demo, PF_HTTP_JSON);
}

static pf_status write_frames(pf_http_request *request, pf_replay_cursor *cursor,
                              pf_renderer *renderer) {
    pf_error *error = &request->error;
    int64_t step = pf_get_int(request->params, "from", 0), last = cursor->replay.ticks;
    int64_t count = pf_get_int(request->params, "count", 1);
    int64_t stride = pf_get_int(request->params, "stride", 1);
    pf_json json = {.out = &request->body};
    pf_json_object(&json, NULL);
    pf_json_int(&json, "ticks", last);
    pf_json_array(&json, "frames");
    for (;; step = pf_min(step + stride, last)) {
        PF_TRY(pf_blame(pf_replay_cursor_seek(cursor, (uint32_t)step, error), "from", error));
        PF_TRY(pf_replay_cursor_write_frame(cursor, renderer, &json, error));
        if (--count == 0 || step == last || request->body.size >= ENOUGH_BYTES)
            break;
    }
    pf_json_array_end(&json);
    pf_json_object_end(&json);
    return PF_OK;
}

pf_status pf_http_frames(pf_http_request *request) {
    return queue_shot(request, write_frames, PF_HTTP_JSON);
}

static pf_status write_picture(pf_http_request *request, pf_replay_cursor *cursor,
                               pf_renderer *renderer) {
    int64_t usual =
        cursor->replay.ticks / (pf_get(request->params, "game") ? DEMO_POSTER_SHARE : 1);
    PF_TRY(pf_replay_cursor_seek(cursor, (uint32_t)pf_get_int(request->params, "step", usual),
                                 &request->error));
    return pf_replay_cursor_draw(cursor, renderer, &request->body, &request->error);
}

pf_status pf_http_picture(pf_http_request *request) {
    return queue_shot(request, write_picture, "image/png");
}
