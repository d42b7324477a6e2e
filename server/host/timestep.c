// Writes timesteps and their observations.
#include "server/host/timestep.h"

#include <stdlib.h>

#include "proto/base64.h"
#include "proto/pictures/png.h"
#include "server/call.h"

enum { STACK_BYTES = 8192 }; // an observation up to this size needs no allocation

void pf_timestep_pay(pf_timestep *timestep, int64_t seen[PF_MAX_SEATS]) {
    for (int seat = 0; seat < PF_MAX_SEATS; seat++) {
        timestep->rewards[seat] = timestep->episode->returns[seat] - seen[seat];
        seen[seat] = timestep->episode->returns[seat];
    }
}

void pf_layout_write(const pf_layout *layout, const size_t *outer, size_t outer_count,
                     pf_json *json) {
    pf_json_string(json, "dtype", layout->dtype);
    pf_json_array(json, "shape");
    for (size_t i = 0; i < outer_count; i++)
        pf_json_int(json, NULL, (int64_t)outer[i]);
    if (layout->stack)
        pf_json_int(json, NULL, (int64_t)layout->stack);
    for (size_t i = 0; i < layout->dimensions; i++)
        pf_json_int(json, NULL, (int64_t)layout->shape[i]);
    pf_json_array_end(json);
}

static void write_values(pf_observation kind, const pf_layout *layout, const void *values,
                         pf_json *json) {
    const char *name = pf_observe_name(kind);
    if (kind == PF_OBSERVE_RGB || kind == PF_OBSERVE_GRAY) {
        pf_json_object(json, name);
        pf_layout_write(layout, NULL, 0, json);
        pf_base64_write(json, "data", values, layout->bytes);
        pf_json_object_end(json);
        return;
    }
    pf_json_array(json, name);
    for (size_t i = 0; i < layout->shape[0]; i++)
        if (kind == PF_OBSERVE_VECTOR)
            pf_json_float(json, NULL, ((const float *)values)[i]);
        else
            pf_json_int(json, NULL, ((const uint8_t *)values)[i]);
    pf_json_array_end(json);
}

static void write_array(const pf_timestep *timestep, int seat, pf_observation kind,
                        pf_renderer *renderer, pf_json *json) {
    pf_layout layout = pf_observe_layout(timestep->setup->game, kind);
    float room[STACK_BYTES / sizeof(float)];
    void *values = layout.bytes <= sizeof room ? room : malloc(layout.bytes);
    if (!values) {
        json->out->failed = true;
        return;
    }
    pf_observe_array(timestep->setup, timestep->episode, seat, kind, renderer, values);
    write_values(kind, &layout, values, json);
    if (values != room)
        free(values);
}

static void write_observation(const pf_timestep *timestep, int seat, pf_observation kind,
                              pf_renderer *renderer, pf_json *json) {
    const pf_game *game = timestep->setup->game;
    if (kind == PF_OBSERVE_STATE) {
        pf_json_object(json, "state");
        game->write_state(timestep->episode->data, seat, json);
        pf_json_object_end(json);
    } else if (kind == PF_OBSERVE_TEXT) {
        pf_buffer text = {0};
        game->write_text(timestep->episode->data, seat, &text);
        pf_json_string(json, "text", pf_buffer_text(&text));
        json->out->failed |= text.failed;
        pf_buffer_free(&text);
    } else if (kind == PF_OBSERVE_HASH) {
        pf_json_hash(json, "hash", pf_game_hash(game, timestep->episode->data));
    } else {
        write_array(timestep, seat, kind, renderer, json);
    }
}

static void write_seat(const pf_timestep *timestep, int seat, pf_renderer *renderer,
                       pf_json *json) {
    const pf_game *game = timestep->setup->game;
    pf_json_object(json, NULL);
    pf_json_int(json, "seat", seat);
    pf_json_bool(json, "acting", timestep->acting >> seat & 1);
    pf_json_object(json, "obs");
    for (unsigned kinds = timestep->kinds; kinds; kinds &= kinds - 1)
        write_observation(timestep, seat, (pf_observation)__builtin_ctz(kinds), renderer, json);
    pf_json_object_end(json);
    pf_json_int(json, "reward", timestep->rewards[seat]);
    pf_json_int(json, "return", timestep->episode->returns[seat]);
    pf_json_int(json, "score", game->score(timestep->episode->data, seat));
    if (game->lives)
        pf_json_int(json, "lives", game->lives(timestep->episode->data, seat));
    pf_json_array(json, "legal");
    for (uint64_t legal = pf_episode_legal(timestep->setup, timestep->episode, seat); legal;
         legal &= legal - 1)
        pf_json_string(json, NULL, game->actions[__builtin_ctzll(legal)].name);
    pf_json_array_end(json);
    pf_json_object_end(json);
}

void pf_timestep_write(const pf_timestep *timestep, pf_renderer *renderer, pf_json *json) {
    pf_json_int(json, "step", timestep->episode->ticks);
    pf_json_bool(json, "terminated", timestep->episode->terminated);
    pf_json_bool(json, "truncated", timestep->episode->truncated);
    pf_json_array(json, "seats");
    for (int seat = 0; seat < PF_MAX_SEATS; seat++)
        if (timestep->seats >> seat & 1)
            write_seat(timestep, seat, renderer, json);
    pf_json_array_end(json);
}

pf_status pf_timestep_write_screen(const pf_timestep *timestep, bool png, pf_renderer *renderer,
                                   pf_json *json, const char *key, pf_error *error) {
    uint8_t *rgb = malloc(PF_RGB_BYTES);
    if (!rgb)
        return PF_FAIL_MEMORY(error);
    pf_renderer_rgb(renderer, timestep->setup->game, timestep->episode->data, rgb);
    pf_buffer file = {0};
    pf_status status =
        png ? pf_png_write(&file, rgb, PF_SCREEN_WIDTH, PF_SCREEN_HEIGHT, error) : PF_OK;
    if (status == PF_OK)
        pf_base64_write(json, key, png ? (void *)file.data : rgb, png ? file.size : PF_RGB_BYTES);
    pf_buffer_free(&file);
    free(rgb);
    return status;
}

size_t pf_timestep_picture_bytes(const pf_timestep *timestep) {
    size_t each = (timestep->kinds >> PF_OBSERVE_RGB & 1 ? PF_RGB_BYTES : 0) +
                  (timestep->kinds >> PF_OBSERVE_GRAY & 1 ? PF_GRAY_BYTES : 0);
    return (size_t)__builtin_popcount(timestep->seats) * (pf_base64_size(each) + STACK_BYTES);
}

pf_timestep *pf_timestep_copy(const pf_timestep *timestep, pf_arena *arena) {
    pf_timestep *copy = pf_arena_alloc(arena, sizeof *copy);
    pf_setup *setup = pf_arena_alloc(arena, sizeof *setup);
    pf_episode *episode = pf_arena_alloc(arena, timestep->setup->episode_size);
    if (!copy || !setup || !episode)
        return NULL;
    *copy = *timestep;
    *setup = *timestep->setup;
    copy->setup = setup;
    copy->episode = memcpy(episode, timestep->episode, setup->episode_size);
    return copy;
}

static pf_status write_on_worker(pf_call *call, pf_renderer *renderer) {
    pf_timestep_write(call->context, renderer, &call->result);
    return PF_OK;
}

pf_status pf_timestep_reply(pf_call *call, const pf_timestep *timestep, pf_renderer *renderer) {
    if (!pf_timestep_is_heavy(timestep) || pf_server_is_stopping(call->server)) {
        pf_timestep_write(timestep, renderer, &call->result);
        return PF_OK;
    }
    call->context = pf_timestep_copy(timestep, &pf_call_exchange(call)->arena);
    if (!call->context)
        return PF_FAIL_MEMORY(&call->error);
    return pf_call_work(call, PF_POOL_QUICK, write_on_worker, NULL);
}
