// The arrays of a vec.* reply: where each lies, and how they are sent.
#include "proto/base64.h"
#include "server/call.h"
#include "server/host/timestep.h"
#include "server/host/vector.h"

enum {
    ALIGNMENT = 16,
    LINE_BYTES = 4096,              // more than a reply's line holds beside its data
    LOOP_ENCODE_BYTES = 128 * 1024, // more is turned into base64 on a worker
};

static const pf_layout float32 = {"float32", .bytes = 4}, int64 = {"int64", .bytes = 8},
                       uint8 = {"uint8", .bytes = 1};

static size_t aligned(size_t size) {
    return (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

static void add(pf_vec_reply *reply, const char *prefix, const char *name, pf_layout layout,
                bool by_seat, void *slot) {
    pf_vec_array *array = &reply->items[reply->count++];
    stpcpy(stpcpy(array->name, prefix), name);
    array->layout = layout;
    array->by_seat = by_seat;
    array->sparse = prefix[0] || slot == &reply->replays;
    array->offset = aligned(reply->bytes);
    array->bytes = reply->shape[0] * (by_seat ? reply->shape[1] : 1) * layout.bytes;
    array->slot = slot;
    reply->bytes = array->offset + array->bytes;
}

static void add_views(pf_vec_reply *reply, const pf_game *game, pf_vec_format format,
                      const char *prefix, pf_vec_views *views) {
    for (pf_observation kind = 0; kind < PF_OBSERVE_KINDS; kind++) {
        bool shaped = reply->pipeline && reply->pipeline->kind == kind;
        if (format.kinds >> kind & 1)
            add(reply, prefix, pf_observe_name(kind),
                shaped ? pf_pipeline_layout(reply->pipeline, game) : pf_vec_layout(game, kind),
                true, shaped ? &views->frames : &views->obs[kind]);
    }
    if (format.score)
        add(reply, prefix, "score", int64, true, &views->score);
    if (format.lives)
        add(reply, prefix, "lives", int64, true, &views->lives);
}

static void add_usual(pf_vec_reply *reply, const pf_game *game, pf_vec_format format) {
    add_views(reply, game, format, "", &reply->out.now);
    add(reply, "", "reward", float32, true, &reply->out.reward);
    add(reply, "", "acting", uint8, true, &reply->out.acting);
    add(reply, "", "terminated", uint8, false, &reply->out.terminated);
    add(reply, "", "truncated", uint8, false, &reply->out.truncated);
}

static void lay_out(pf_vec_pass *pass) {
    const pf_vector *vector = pass->vector;
    pf_vec_reply *reply = &pass->reply;
    reply->shape[0] = vector->desc.count;
    reply->shape[1] = pf_vec_seats(vector->vec);
    reply->pipeline = pass->format.own ? &vector->desc.pipeline : NULL;
    add_usual(reply, vector->setup.game, pass->format);
    if (pass->actions && vector->desc.autoreset == PF_AUTORESET_SAME_STEP)
        add_views(reply, vector->setup.game, pass->format, "final_", &reply->out.final);
    if (vector->desc.record)
        add(reply, "", "replay", int64, false, &reply->replays);
}

// Whatever the pass will not write is zeroed, so that no old memory is sent.
static void place(pf_vec_reply *reply, char *block) {
    size_t end = 0;
    reply->block = block;
    for (const pf_vec_array *array = reply->items; array < reply->items + reply->count; array++) {
        char *start = block + array->offset;
        memset(block + end, 0, array->offset - end + (array->sparse ? array->bytes : 0));
        memcpy(array->slot, &start, sizeof start);
        end = array->offset + array->bytes;
    }
}

static void write_arrays(const pf_vec_reply *reply, bool raw, pf_json *json) {
    pf_json_object(json, "arrays");
    for (const pf_vec_array *array = reply->items; array < reply->items + reply->count; array++) {
        pf_json_object(json, array->name);
        pf_layout_write(&array->layout, reply->shape, array->by_seat ? 2 : 1, json);
        if (raw)
            pf_json_int(json, "offset", (int64_t)array->offset);
        else
            pf_base64_write(json, "data", reply->block + array->offset, array->bytes);
        pf_json_object_end(json);
    }
    pf_json_object_end(json);
}

// Spaces fill out the line, so that the arrays after it are aligned here and for the client.
static pf_status begin_raw(pf_call *call, pf_vec_reply *reply) {
    pf_exchange *exchange = pf_call_exchange(call);
    pf_buffer *out = &exchange->reply;
    PF_TRY(pf_call_reserve(call, LINE_BYTES + reply->bytes));
    write_arrays(reply, true, &call->result);
    pf_json_int(&call->result, "bytes", (int64_t)reply->bytes);
    size_t line_size = out->size + strlen("}}\n");
    pf_buffer_fill(out, ' ', aligned(line_size) - line_size);
    pf_rpc_end(out);
    char *block = pf_buffer_reserve(out, reply->bytes);
    if (!block)
        return PF_FAIL_MEMORY(&call->error);
    out->size += reply->bytes;
    exchange->sealed = true;
    place(reply, block);
    return PF_OK;
}

pf_status pf_vec_begin_single(pf_call *call, const pf_game *game, size_t seats, unsigned kinds,
                              pf_vec_arrays *out) {
    pf_vec_reply reply = {.shape = {1, seats}};
    add_usual(&reply, game, (pf_vec_format){kinds, .score = true, .lives = game->lives});
    PF_TRY(begin_raw(call, &reply));
    *out = reply.out;
    return PF_OK;
}

pf_status pf_vec_begin_reply(pf_call *call, pf_vec_pass *pass) {
    pf_vec_reply *reply = &pass->reply;
    lay_out(pass);
    if (pass->format.raw)
        return begin_raw(call, reply);
    PF_TRY(pf_call_reserve(call, LINE_BYTES + pf_base64_size(reply->bytes)));
    char *block = pf_arena_alloc(&pf_call_exchange(call)->arena, reply->bytes);
    if (!block)
        return PF_FAIL_MEMORY(&call->error);
    PF_TRY(pf_call_reserve(call, 0)); // the block counts too
    place(reply, block);
    return PF_OK;
}

static pf_status encode(pf_call *call, __attribute__((unused)) pf_renderer *renderer) {
    write_arrays(call->context, false, &call->result);
    return PF_OK;
}

pf_status pf_vec_end_reply(pf_call *call, pf_vec_pass *pass) {
    if (pass->format.raw)
        return PF_OK;
    call->context = &pass->reply;
    return pass->reply.bytes > LOOP_ENCODE_BYTES ? pf_call_work(call, PF_POOL_QUICK, encode, NULL)
                                                 : encode(call, NULL);
}
