// Who a session is: `auth`, the names that players may use, and reading the tokens again.
#include "server/access.h"
#include "proto/game.h"
#include "server/call.h"
#include "server/core.h"
#include "server/module.h"
#include "server/tokens.h"

enum { MAX_FAILED_AUTHS = 5, MAX_TOKEN_BYTES = 1024 };

// Gives a session the rights of a token, or with NULL those of its address.
static pf_status become(pf_session *session, const pf_token *token, pf_error *error) {
    pf_client *client =
        pf_client_find(session->server, token ? token->name : NULL, session->address);
    if (!client)
        return PF_FAIL_MEMORY(error);
    if (token)
        pf_client_set_admin(client, token->admin);
    PF_TRY(pf_session_set_client(session, client, error));
    if (token)
        memcpy(session->token, token->digest, sizeof session->token);
    return PF_OK;
}

// A token of the file, or else of a claim, which is then copied to `room`; or NULL.
static const pf_token *find_token(const pf_server *server, const uint8_t *digest, pf_token *room) {
    const pf_token *listed = pf_tokens_find(server->tokens, digest);
    const pf_player_record *claim = listed ? NULL : pf_roster_find_token(&server->roster, digest);
    // The file has the last word on a name.
    if (!claim || pf_access_is_listed(server, claim->name))
        return listed;
    *room = (pf_token){.admin = !server->config.token_file && !server->config.is_public};
    memcpy(room->name, claim->name, sizeof room->name);
    memcpy(room->digest, digest, sizeof room->digest);
    return room;
}

void pf_access_review(pf_server *server) {
    for (pf_link *link = server->sessions.first; link; link = link->next) {
        pf_session *session = PF_OWNER(link, pf_session, link);
        pf_token room;
        if (pf_client_name(session->client))
            become(session, find_token(server, session->token, &room), NULL);
    }
}

pf_roster *pf_access_roster(pf_server *server) {
    return &server->roster;
}

pf_status pf_access_load(pf_server *server, pf_error *error) {
    pf_tokens *tokens = NULL;
    PF_TRY(pf_tokens_read(server->config.token_file, &tokens, error));
    pf_tokens_free(server->tokens);
    server->tokens = tokens;
    pf_access_review(server);
    pf_log(server, "tokens", "read %zu from %s", pf_tokens_count(tokens),
           server->config.token_file);
    return PF_OK;
}

pf_status pf_call_player(pf_call *call, const char **player) {
    const char *given = pf_get_string(call->params, "player", NULL);
    const char *fixed = *player = pf_client_name(call->client);
    char *name = given ? pf_call_alloc(call, PF_PLAYER_SIZE) : NULL;
    if (given && !name)
        return PF_FAIL_MEMORY(&call->error);
    if (given)
        PF_TRY(pf_player_spell(given, name, &call->error));
    if (given && fixed && strcmp(name, fixed) != 0)
        return PF_FAIL(&call->error, PF_DENIED, "player",
                       "your token plays as '%s'; leave 'player' out", fixed);
    *player = fixed ? fixed : name;
    if (*player && pf_access_is_banned(call->server, *player))
        return PF_FAIL(&call->error, PF_DENIED, "player", "the name '%s' is banned", *player);
    if (given && !fixed && pf_access_is_reserved(call->server, name))
        return PF_FAIL(&call->error, PF_DENIED, "player",
                       "the name '%s' belongs to a token: call auth, or choose another", name);
    return PF_OK;
}

bool pf_access_is_listed(const pf_server *server, const char *name) {
    return pf_tokens_find_name(server->tokens, name) != NULL;
}

bool pf_access_is_banned(const pf_server *server, const char *name) {
    const pf_player_record *record = pf_roster_find(&server->roster, name);
    return record && record->banned;
}

bool pf_access_is_reserved(const pf_server *server, const char *name) {
    return pf_access_is_listed(server, name) || pf_roster_find(&server->roster, name);
}

static pf_status present_token(pf_call *call, pf_session *session) {
    if (session->failed_auths == MAX_FAILED_AUTHS)
        return PF_FAIL(&call->error, PF_DENIED, "token",
                       "too many unknown tokens were tried on this connection");
    uint8_t digest[PF_TOKEN_DIGEST_SIZE];
    pf_token_digest(pf_get_string(call->params, "token", ""), digest);
    pf_token room;
    const pf_token *token = find_token(call->server, digest, &room);
    // Where everyone may do everything, any token will do, so one program suits every daemon.
    if (!token && !call->server->config.token_file && !call->server->config.is_public)
        return PF_OK;
    if (token && !token->admin && pf_access_is_banned(call->server, token->name))
        return PF_FAIL(&call->error, PF_DENIED, "token", "the name '%s' is banned", token->name);
    if (!token) {
        session->failed_auths++;
        pf_log(call->server, "denied", "an unknown token from %s", session->address);
        return PF_FAIL(&call->error, PF_DENIED, "token", "the token is not known");
    }
    PF_TRY(become(session, token, &call->error));
    pf_log(call->server, "auth", "%s from %s", token->name, session->address);
    return PF_OK;
}

static pf_status auth(pf_call *call) {
    pf_session *session = pf_call_exchange(call)->session;
    PF_TRY(present_token(call, session));
    pf_json_string(&call->result, "name", pf_client_name(session->client));
    pf_json_bool(&call->result, "admin", pf_client_is_admin(session->client));
    return PF_OK;
}

static const pf_field auth_params[] = {
    {"token", PF_FIELD_STRING, "A token from the daemon's token file, or from player.claim.",
     .required = true, .max = MAX_TOKEN_BYTES},
    {0},
};

static const pf_method methods[] = {
    {"auth",
     auth,
     "Acts from now on, on this connection, as the holder of a token.",
     {auth_params},
     "`name`, which is null on a daemon that asks for no tokens, and `admin`.",
     PF_ACCESS_ANYONE},
    {0},
};

const pf_module pf_module_access = {.methods = methods};
