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

pf_status pf_access_load(pf_server *server, pf_error *error) {
    pf_tokens *tokens = NULL;
    PF_TRY(pf_tokens_read(server->config.token_file, &tokens, error));
    pf_tokens_free(server->tokens);
    server->tokens = tokens;
    for (pf_link *link = server->sessions.first; link; link = link->next) {
        pf_session *session = PF_OWNER(link, pf_session, link);
        if (pf_client_name(session->client))
            become(session, pf_tokens_find(tokens, session->token), NULL);
    }
    pf_log(server, "tokens", "read %zu from %s", pf_tokens_count(tokens),
           server->config.token_file);
    return PF_OK;
}

pf_status pf_call_player(pf_call *call, const char **player) {
    const char *given = pf_get_string(call->params, "player", NULL);
    const char *fixed = pf_client_name(call->client);
    *player = fixed ? fixed : given;
    if (!given)
        return PF_OK;
    if (fixed && strcmp(given, fixed) != 0)
        return PF_FAIL(&call->error, PF_DENIED, "player",
                       "your token plays as '%s'; leave 'player' out", fixed);
    if (!fixed && pf_access_is_reserved(call->server, given))
        return PF_FAIL(&call->error, PF_DENIED, "player",
                       "the name '%s' belongs to a token: call auth, or choose another", given);
    return pf_blame(pf_player_check(given, &call->error), "player", &call->error);
}

bool pf_access_is_reserved(const pf_server *server, const char *name) {
    return pf_tokens_find_name(server->tokens, name) != NULL;
}

static pf_status present_token(pf_call *call, pf_session *session) {
    if (session->failed_auths == MAX_FAILED_AUTHS)
        return PF_FAIL(&call->error, PF_DENIED, "token",
                       "too many unknown tokens were tried on this connection");
    uint8_t digest[PF_TOKEN_DIGEST_SIZE];
    pf_token_digest(pf_get_string(call->params, "token", ""), digest);
    const pf_token *token = pf_tokens_find(call->server->tokens, digest);
    if (!token) {
        session->failed_auths++;
        pf_log(call->server, "denied", "an unknown token from %s", session->address);
        return PF_FAIL(&call->error, PF_DENIED, "token", "the token is not known");
    }
    PF_TRY(become(session, token, &call->error));
    pf_log(call->server, "auth", "%s from %s", token->name, session->address);
    return PF_OK;
}

// Where everyone may do everything, any token will do, so one client program suits every daemon.
static pf_status auth(pf_call *call) {
    pf_session *session = pf_call_exchange(call)->session;
    if (call->server->config.token_file || call->server->config.is_public)
        PF_TRY(present_token(call, session));
    pf_json_string(&call->result, "name", pf_client_name(session->client));
    pf_json_bool(&call->result, "admin", pf_client_is_admin(session->client));
    return PF_OK;
}

static const pf_field auth_params[] = {
    {"token", PF_FIELD_STRING, "A token from the daemon's token file.", .required = true,
     .max = MAX_TOKEN_BYTES},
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
