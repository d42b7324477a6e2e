// player.claim, and the admin's methods about players and clients.
#include <sodium.h>
#include <stdio.h>

#include "proto/game.h"
#include "server/access.h"
#include "server/call.h"
#include "server/core.h"
#include "server/host/instance.h"
#include "server/records/recorder.h"
#include "server/tokens.h"

enum { TOKEN_BYTES = 24, MAX_LISTED_CLIENTS = 10000 };

typedef struct {
    pf_player_write change;
    pf_call *call;
} order;

static pf_status take_order(pf_call *call, bool as_stored, order **taken) {
    const char *given = pf_get_string(call->params, "player", "");
    order *o = *taken = pf_call_alloc(call, sizeof *o);
    if (!o)
        return PF_FAIL_MEMORY(&call->error);
    o->call = call;
    if (!as_stored)
        return pf_player_spell(given, o->change.player.name, &call->error);
    snprintf(o->change.player.name, PF_PLAYER_SIZE, "%s", given);
    return PF_OK;
}

static pf_status submit(order *o, pf_write write) {
    o->change.write = write;
    pf_db_submit(pf_recorder_db(pf_recorder_of(o->call->server)), &o->change.write);
    return pf_call_defer(o->call);
}

static pf_player_record record_of(pf_server *server, const char *name) {
    const pf_player_record *known = pf_roster_find(pf_access_roster(server), name);
    pf_player_record record = known ? *known : (pf_player_record){0};
    snprintf(record.name, sizeof record.name, "%s", name);
    return record;
}

// Answers, and after a success has the roster follow the database.
static void finish(order *o, const char *deed, const pf_player_record *records, size_t count) {
    pf_call *call = o->call;
    call->error = o->change.write.error;
    for (size_t i = 0; call->error.status == PF_OK && i < count; i++)
        if (!pf_roster_put(pf_access_roster(call->server), &records[i]))
            call->error.status = PF_FAIL_MEMORY(&call->error);
    if (call->error.status == PF_OK)
        pf_log(call->server, "player", "%s %s '%s'", pf_client_key(call->client), deed,
               o->change.player.name);
    pf_json_string(&call->result, "player", records[count - 1].name);
    pf_call_finish(call, call->error.status);
}

static void on_claimed(pf_write *write) {
    order *o = (order *)write;
    pf_player_record record = o->change.player;
    finish(o, "claimed", &record, 1);
}

static pf_status claim(pf_call *call) {
    order *o = NULL;
    PF_TRY(take_order(call, false, &o));
    if (pf_client_name(call->client) && !pf_client_is_admin(call->client))
        return PF_FAIL(&call->error, PF_REFUSED, NULL, "your token has a name already");
    if (pf_access_is_reserved(call->server, o->change.player.name))
        return PF_FAIL(&call->error, PF_REFUSED, "player", "the name '%s' is taken",
                       o->change.player.name);
    uint8_t secret[TOKEN_BYTES];
    char token[2 * TOKEN_BYTES + 1];
    randombytes_buf(secret, sizeof secret);
    pf_token_digest(sodium_bin2hex(token, sizeof token, secret, sizeof secret),
                    o->change.player.digest);
    pf_json_string(&call->result, "token", token);
    o->change.player.claimed = true;
    o->change.client = pf_client_key(call->client);
    if (!pf_client_is_admin(call->client))
        o->change.most_a_day = pf_server_config(call->server)->limits[PF_LIMIT_CLIENT_DAILY_CLAIMS];
    return submit(o, (pf_write){pf_db_player_claim, on_claimed});
}

// Gives how many connections that was.
static int64_t disconnect(pf_server *server, const char *key) {
    int64_t count = 0;
    for (pf_link *link = server->sessions.first; link; link = link->next) {
        pf_session *session = PF_OWNER(link, pf_session, link);
        if (session->transport->hang_up && strcmp(pf_client_key(session->client), key) == 0) {
            session->transport->hang_up(session->context);
            count++;
        }
    }
    return count;
}

static void on_banned(pf_write *write) {
    order *o = (order *)write;
    pf_server *server = o->call->server;
    pf_player_record record = record_of(server, o->change.player.name);
    record.banned = o->change.player.banned;
    pf_json_bool(&o->call->result, "banned", record.banned);
    finish(o, record.banned ? "banned" : "lifted the ban on", &record, 1);
    char key[PF_STORED_CLIENT_SIZE];
    snprintf(key, sizeof key, "token %s", record.name);
    if (pf_access_is_banned(server, record.name)) {
        disconnect(server, key);
        pf_instances_close_for(server, record.name);
    }
}

static pf_status ban(pf_call *call) {
    order *o = NULL;
    PF_TRY(take_order(call, false, &o));
    o->change.player.banned = pf_get_bool(call->params, "banned", true);
    return submit(o, (pf_write){pf_db_player_ban, on_banned});
}

static void on_changed(pf_write *write) {
    order *o = (order *)write;
    pf_server *server = o->call->server;
    bool renamed = o->change.new_name[0];
    pf_player_record records[] = {record_of(server, o->change.player.name),
                                  record_of(server, o->change.player.name)};
    records[0].claimed = false;
    records[0].banned &= !renamed;
    memcpy(records[1].name, o->change.new_name, PF_PLAYER_SIZE);
    pf_json_int(&o->call->result, "tables", o->change.rows);
    pf_json_int(&o->call->result, "replays", o->change.replays);
    finish(o, renamed ? "renamed" : "removed", records, 1 + renamed);
    pf_access_review(server);
}

// Games in play go first, so that none brings the old name back.
static pf_status change(order *o, pf_status (*apply)(pf_sql *, pf_write *, pf_error *)) {
    char name[PF_PLAYER_SIZE];
    if (pf_player_spell(o->change.player.name, name, NULL) == PF_OK)
        pf_instances_close_for(o->call->server, name);
    return submit(o, (pf_write){apply, on_changed});
}

static pf_status remove_player(pf_call *call) {
    order *o = NULL;
    PF_TRY(take_order(call, true, &o));
    return change(o, pf_db_player_remove);
}

static pf_status rename_player(pf_call *call) {
    order *o = NULL;
    PF_TRY(take_order(call, true, &o));
    PF_TRY(pf_blame(
        pf_player_spell(pf_get_string(call->params, "to", ""), o->change.new_name, &call->error),
        "to", &call->error));
    return change(o, pf_db_player_rename);
}

typedef struct {
    pf_json *json;
    size_t count;
} listing;

static void list_client(pf_client *client, void *context) {
    listing *list = context;
    if (list->count++ >= MAX_LISTED_CLIENTS)
        return;
    pf_json_object(list->json, NULL);
    pf_client_write(client, list->json);
    pf_json_object_end(list->json);
}

static pf_status list_clients(pf_call *call) {
    listing list = {&call->result};
    pf_json_array(&call->result, "clients");
    pf_clients_visit(call->server, list_client, &list);
    pf_json_array_end(&call->result);
    pf_json_int(&call->result, "count", (int64_t)list.count);
    return PF_OK;
}

static pf_status disconnect_client(pf_call *call) {
    const char *key = pf_get_string(call->params, "client", "");
    if (strcmp(key, pf_client_key(call->client)) == 0)
        return PF_FAIL(&call->error, PF_REFUSED, "client", "that client is you");
    int64_t count = disconnect(call->server, key);
    if (!count)
        return PF_FAIL(&call->error, PF_NOT_FOUND, "client",
                       "'%.200s' has no connection; admin.clients lists the clients", key);
    pf_log(call->server, "admin", "%s disconnected %s", pf_client_key(call->client), key);
    pf_json_int(&call->result, "connections", count);
    return PF_OK;
}

static const pf_field player_field[] = {
    {"player", PF_FIELD_STRING, "The name.", .required = true},
    {0},
};

static const pf_field ban_field[] = {{"banned", PF_FIELD_BOOL, "With false, the ban is lifted."},
                                     {0}};

static const pf_field rename_field[] = {
    {"to", PF_FIELD_STRING, "The new name, which must be unused.", .required = true},
    {0},
};

static const pf_field client_field[] = {
    {"client", PF_FIELD_STRING, "As admin.clients gives it.", .required = true},
    {0},
};

#define THE_COUNTS "`player`, and in how many `tables` and `replays` it was."

static const pf_method methods[] = {
    {"player.claim",
     claim,
     "Makes a name the caller's own.",
     {player_field},
     "`player`, as it is spelt; and its `token`, for auth, which is never shown again.",
     PF_ACCESS_PLAYER},
    {"admin.clients", list_clients, "Lists the clients, with what each is using.",
     .result = "`clients`, at most 10,000, and their `count`.", .access = PF_ACCESS_ADMIN},
    {"admin.disconnect",
     disconnect_client,
     "Closes a client's connections to the protocol.",
     {client_field},
     "How many `connections`.",
     PF_ACCESS_ADMIN},
    {"admin.ban",
     ban,
     "Keeps a name, and its token, from playing. Its results stay.",
     {player_field, ban_field},
     "`player` and `banned`.",
     PF_ACCESS_ADMIN},
    {"admin.remove_player",
     remove_player,
     "Removes a player's results, replays, league entries and claim.",
     {player_field},
     THE_COUNTS,
     PF_ACCESS_ADMIN},
    {"admin.rename",
     rename_player,
     "Moves a player's results, replays, league entries and claim to another name.",
     {player_field, rename_field},
     THE_COUNTS,
     PF_ACCESS_ADMIN},
    {0},
};

static bool enrol(void *roster, const pf_player_record *record) {
    return pf_roster_put(roster, record);
}

static pf_status start(pf_server *server, __attribute__((unused)) void *state, pf_error *error) {
    pf_db *db = pf_recorder_db(pf_recorder_of(server));
    pf_sql *sql = NULL;
    PF_TRY(pf_db_borrow(db, &sql, error));
    pf_status status = pf_db_players_load(sql, enrol, pf_access_roster(server), error);
    pf_db_return(db, sql);
    return status;
}

const pf_module pf_module_players = {.methods = methods, .start = start};
