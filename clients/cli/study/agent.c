#include "clients/cli/study/agent.h"

#include <errno.h>
#include <sys/socket.h>
#include <sys/stat.h>

#include "ai/batch/batch.h"

const pf_flag pf_agent_flags[] = {
    {"agent-fd", "N", "an inherited socket on which a program plays the policies named @NAME"},
    {"agent-observe", "[NAME=]KIND",
     "what they see, or one of them: vector (the default), state, text, gray or rgb",
     .repeats = true},
    {0},
};

static bool exchange(int socket, const pf_buffer *question, uint8_t *answer, size_t size) {
    for (size_t sent = 0; sent < question->size;) {
        ssize_t more = send(socket, question->data + sent, question->size - sent, MSG_NOSIGNAL);
        if (more < 0 && errno != EINTR)
            return false;
        sent += (size_t)pf_max(more, 0);
    }
    for (size_t got = 0; got < size;) {
        ssize_t more = recv(socket, answer + got, size - got, 0);
        if (more == 0 || (more < 0 && errno != EINTR))
            return false;
        got += (size_t)pf_max(more, 0);
    }
    return true;
}

static void write_rows(const pf_question *question, pf_json *json) {
    pf_json_array(json, "episode");
    for (size_t i = 0; i < question->count; i++)
        pf_json_int(json, NULL, (int64_t)question->episodes[i]);
    pf_json_array_end(json);
    pf_json_array(json, "slot");
    for (size_t i = 0; i < question->count; i++)
        pf_json_int(json, NULL, question->slots[i]);
    pf_json_array_end(json);
    pf_json_array(json, "first");
    for (size_t i = 0; i < question->count; i++)
        pf_json_int(json, NULL, question->firsts[i]);
    pf_json_array_end(json);
    pf_json_array(json, "reward");
    for (size_t i = 0; i < question->count; i++)
        pf_json_int(json, NULL, question->rewards[i]);
    pf_json_array_end(json);
}

static void write_question(const pf_question *question, pf_buffer *out) {
    pf_layout layout = pf_observe_layout(question->game, question->observation);
    const pf_buffer *seen = question->observations;
    pf_json json = {.out = out};
    pf_json_object(&json, NULL);
    pf_json_string(&json, "policy", question->name);
    pf_json_int(&json, "seat", question->seat);
    pf_json_int(&json, "count", (int64_t)question->count);
    pf_json_string(&json, "dtype", layout.dtype);
    pf_json_array(&json, "shape");
    for (size_t i = 0; i < layout.dimensions; i++)
        pf_json_int(&json, NULL, (int64_t)layout.shape[i]);
    pf_json_array_end(&json);
    pf_json_int(&json, "actions", question->game->minimal_actions);
    pf_json_string(&json, "game", question->game->name);
    pf_json_string(&json, "task", question->task);
    write_rows(question, &json);
    if (!layout.bytes)
        pf_json_raw(&json, "observations", seen->data, seen->size);
    pf_json_object_end(&json);
    pf_buffer_putc(out, '\n');
    pf_buffer_add(out, seen->data, question->count * layout.bytes);
    pf_buffer_add(out, question->masks, question->count * question->game->minimal_actions);
}

static pf_status ask(void *context, const pf_question *question, uint16_t *actions,
                     pf_error *error) {
    pf_socket_agent *self = context;
    pf_buffer out = {0};
    uint8_t answer[2 * PF_MAX_BLOCK] = {0};
    write_question(question, &out);
    pf_status status = out.failed ? PF_FAIL_MEMORY(error) : PF_OK;
    pthread_mutex_lock(&self->turn);
    if (status == PF_OK && !exchange(self->socket, &out, answer, 2 * question->count))
        status = PF_FAIL(error, PF_IO, NULL, "the agent that plays @%s has gone", question->name);
    pthread_mutex_unlock(&self->turn);
    pf_buffer_free(&out);
    for (size_t i = 0; i < question->count; i++)
        actions[i] = (uint16_t)(answer[2 * i] | answer[2 * i + 1] << 8);
    return status;
}

// The last flag that names the player holds, or else the last that names nobody.
static pf_observation observation(void *context, const char *name) {
    const pf_socket_agent *self = context;
    const char *kind = "vector", *own = NULL, *given = NULL;
    for (size_t i = 0; (given = pf_args_at(self->args, "agent-observe", i)); i++) {
        size_t size = strcspn(given, "=");
        if (!given[size])
            kind = given;
        else if (size == strlen(name) && strncmp(given, name, size) == 0)
            own = given + size + 1;
    }
    pf_observation found = PF_OBSERVE_VECTOR;
    pf_observe_find(own ? own : kind, &found, NULL);
    return found;
}

static pf_status check_observation(const char *given, pf_error *error) {
    pf_observation kind = PF_OBSERVE_VECTOR;
    PF_TRY(pf_observe_find(strchr(given, '=') ? strchr(given, '=') + 1 : given, &kind, error));
    if (kind == PF_OBSERVE_HASH || kind == PF_OBSERVE_MASK)
        return PF_FAIL(error, PF_INVALID, "agent-observe",
                       "an agent sees vector, state, text, gray or rgb, not %s",
                       pf_observe_name(kind));
    return PF_OK;
}

pf_status pf_socket_agent_open(const pf_args *args, pf_socket_agent *room, pf_agent **agent,
                               pf_error *error) {
    *agent = NULL;
    if (!pf_args_has(args, "agent-fd"))
        return PF_OK;
    uint64_t socket = 0;
    struct stat about;
    PF_TRY(pf_args_number(args, "agent-fd", 0, INT32_MAX, &socket, error));
    if (fstat((int)socket, &about) != 0 || !S_ISSOCK(about.st_mode))
        return PF_FAIL(error, PF_INVALID, "agent-fd", "--agent-fd %d is not an open socket",
                       (int)socket);
    for (size_t i = 0; pf_args_at(args, "agent-observe", i); i++)
        PF_TRY(check_observation(pf_args_at(args, "agent-observe", i), error));
    *room =
        (pf_socket_agent){{observation, ask, room}, args, (int)socket, PTHREAD_MUTEX_INITIALIZER};
    *agent = &room->agent;
    return PF_OK;
}
