// A call from its opening to its reply, by way of any workers and waits.
#include "server/call.h"

#include <stdlib.h>

#include "server/core.h"

enum { MAX_SPARE_CALLS = 512, MAX_SPARE_REPLY_BYTES = 8 * 1024 };

pf_exchange *pf_exchange_open(pf_session *session, pf_rpc_batch *batch) {
    pf_server *server = session->server;
    pf_link *spare = server->spare_calls.last; // which is still in the processor's cache
    if (spare)
        pf_list_remove(&server->spare_calls, spare);
    pf_exchange *exchange =
        spare ? PF_OWNER(spare, pf_exchange, link) : calloc(1, sizeof *exchange);
    if (!exchange)
        return NULL;
    server->spare_call_count -= spare != NULL;
    memset(exchange, 0, offsetof(pf_exchange, session));
    exchange->session = session;
    exchange->batch = batch;
    pf_arena_lend(&exchange->arena, exchange->room, sizeof exchange->room);

    pf_call *call = &exchange->call;
    call->server = server;
    call->client = pf_client_retain(session->client);
    call->context = NULL;
    call->error.field[0] = call->error.message[0] = '\0';

    if (batch)
        batch->unanswered++;
    pf_session_begin_wait(session);
    pf_server_hold(server);
    server->requests++;
    return exchange;
}

static void discard(pf_exchange *exchange) {
    pf_buffer_free(&exchange->reply);
    free(exchange);
}

static void recycle(pf_server *server, pf_exchange *exchange) {
    pf_arena_free(&exchange->arena);
    if (server->spare_call_count == MAX_SPARE_CALLS) {
        discard(exchange);
        return;
    }
    if (exchange->reply.capacity > MAX_SPARE_REPLY_BYTES || exchange->reply.failed)
        pf_buffer_free(&exchange->reply);
    exchange->reply.size = 0;
    pf_list_add(&server->spare_calls, &exchange->link);
    server->spare_call_count++;
}

void pf_calls_free_spares(pf_server *server) {
    for (pf_link *spare; (spare = pf_list_take(&server->spare_calls));)
        discard(PF_OWNER(spare, pf_exchange, link));
    server->spare_call_count = 0;
}

void pf_rpc_batch_release(pf_rpc_batch *batch) {
    if (--batch->unanswered)
        return;
    if (batch->out.size)
        pf_buffer_puts(&batch->out, "]\n");
    pf_client_settle(batch->client, &batch->charged_bytes, 0);
    if (batch->out.failed) {
        pf_error error;
        pf_session_send_error(batch->session, pf_rpc_code_of(PF_FAIL_MEMORY(&error)), &error);
    } else if (batch->out.size) {
        pf_session_send(batch->session, &batch->out);
    }
    pf_buffer_free(&batch->out);
    pf_client_release(batch->client);
    pf_session_end_wait(batch->session);
    free(batch);
}

static void add_to_batch(pf_rpc_batch *batch, const pf_buffer *reply) {
    pf_buffer_putc(&batch->out, batch->out.size ? ',' : '[');
    pf_buffer_add(&batch->out, reply->data, reply->size - 1); // without its newline
    pf_client_settle(batch->client, &batch->charged_bytes, batch->out.size);
}

// A batch's replies count as one.
static pf_status check_reply_size(pf_exchange *exchange, size_t bytes) {
    pf_call *call = &exchange->call;
    if (exchange->batch)
        bytes += exchange->batch->out.size;
    if (bytes > call->server->config.limits[PF_LIMIT_REPLY_BYTES])
        return pf_server_refuse(call->server, PF_LIMIT_REPLY_BYTES, NULL, &call->error);
    return PF_OK;
}

static void send_reply(pf_exchange *exchange, pf_status status) {
    pf_buffer *reply = &exchange->reply;
    pf_error *error = &exchange->call.error;
    if (status == PF_OK) {
        if (!exchange->sealed)
            pf_rpc_end(reply);
        status = reply->failed ? PF_FAIL_MEMORY(error) : check_reply_size(exchange, reply->size);
    }
    if (status != PF_OK) {
        pf_buffer_free(reply);
        pf_rpc_write_error(reply, exchange->id,
                           exchange->code ? exchange->code : pf_rpc_code_of(status), error);
    }
    if (reply->failed)
        return;
    if (exchange->batch)
        add_to_batch(exchange->batch, reply);
    else
        pf_session_send(exchange->session, reply);
}

static void answer(pf_exchange *exchange, pf_status status) {
    pf_call *call = &exchange->call;
    pf_server *server = call->server;
    pf_session *session = exchange->session;
    server->errors += status != PF_OK;
    if (exchange->promised_bytes)
        pf_session_promise(session, &exchange->promised_bytes, 0);
    pf_client_settle(call->client, &exchange->charged_bytes, 0);
    if (exchange->id.size)
        send_reply(exchange, status);
    if (exchange->batch)
        pf_rpc_batch_release(exchange->batch);
    if (exchange->admitted)
        pf_client_give(call->client, PF_LIMIT_CLIENT_WAITING, 1);
    pf_client_release(call->client);
    if (exchange->answered)
        exchange->answered(exchange->holder);
    recycle(server, exchange);
    pf_session_end_wait(session);
    pf_server_release(server);
}

static size_t footprint(const pf_exchange *exchange) {
    return sizeof *exchange + exchange->arena.size + exchange->reserved_bytes;
}

// A step may bring about its own call's resumption, which then waits for the step to return.
void pf_call_resume(pf_call *call, pf_loop_step *step, pf_status status) {
    pf_exchange *exchange = pf_call_exchange(call);
    exchange->next = step;
    exchange->status = status;
    if (exchange->running)
        return;
    exchange->running = true;
    while ((step = exchange->next)) {
        exchange->next = NULL;
        exchange->deferred = false;
        status = step(call, exchange->status);
    }
    exchange->running = false;
    if (!exchange->deferred)
        answer(exchange, status);
}

static pf_status pass_on(__attribute__((unused)) pf_call *call, pf_status status) {
    return status;
}

void pf_call_finish(pf_call *call, pf_status status) {
    pf_call_resume(call, pass_on, status);
}

pf_status pf_call_defer(pf_call *call) {
    pf_exchange *exchange = pf_call_exchange(call);
    exchange->deferred = true;
    pf_client_settle(call->client, &exchange->charged_bytes, footprint(exchange));
    return PF_OK;
}

static void do_work(pf_task *task, pf_renderer *renderer) {
    pf_exchange *exchange = PF_OWNER(task, pf_exchange, turn.task);
    pf_call *call = &exchange->call;
    exchange->work_status = pf_server_is_stopping(call->server)
                                ? PF_FAIL(&call->error, PF_STOPPED, NULL, "the daemon is stopping")
                                : exchange->work(call, renderer);
}

static void after_work(pf_task *task) {
    pf_exchange *exchange = PF_OWNER(task, pf_exchange, turn.task);
    pf_call *call = &exchange->call;
    pf_status status = exchange->work_status;
    if (status != PF_OK && pf_shares_outcome(&exchange->turn, &call->error) != PF_OK)
        status = call->error.status;
    pf_call_resume(call, exchange->then, status);
}

static bool is_wanted(const pf_work *turn) {
    return PF_OWNER(turn, pf_exchange, turn)->session->transport != NULL;
}

pf_status pf_call_work(pf_call *call, pf_pool pool, pf_work_step *work, pf_loop_step *then) {
    pf_exchange *exchange = pf_call_exchange(call);
    exchange->work = work;
    exchange->then = then ? then : pass_on;
    exchange->turn = (pf_work){{.work = do_work, .done = after_work}, is_wanted};
    pf_call_defer(call);
    bool lags = pool == PF_POOL_QUICK && exchange->session->unsent;
    if (lags || pool > PF_POOL_SLOW)
        pf_task_submit(call->server, lags ? PF_POOL_SLOW_READERS : pool, &exchange->turn.task);
    else
        pf_shares_submit(call->client, pool, &exchange->turn);
    return PF_OK;
}

void *pf_call_alloc(pf_call *call, size_t size) {
    void *memory = pf_arena_alloc(&pf_call_exchange(call)->arena, size);
    return memory ? memset(memory, 0, size) : NULL;
}

pf_status pf_call_reserve(pf_call *call, size_t bytes) {
    pf_exchange *exchange = pf_call_exchange(call);
    PF_TRY(check_reply_size(exchange, exchange->reserved_bytes + bytes));
    PF_TRY(pf_client_charge(call->client, &exchange->charged_bytes, footprint(exchange) + bytes,
                            &call->error));
    exchange->reserved_bytes += bytes;
    if (!exchange->batch) // a batch cannot drain before all its calls have run
        pf_session_promise(exchange->session, &exchange->promised_bytes, exchange->reserved_bytes);
    return pf_buffer_reserve(&exchange->reply, bytes) ? PF_OK : PF_FAIL_MEMORY(&call->error);
}
