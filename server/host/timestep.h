// An episode as some of its seats see it, in JSON.
#pragma once

#include "server/method.h"
#include "sim/core/observe.h"

typedef struct {
    const pf_setup *setup;
    const pf_episode *episode;
    unsigned seats;  // a bit for each seat that is shown
    unsigned acting; // and for each of those that is asked for an action
    unsigned kinds;  // a bit for each pf_observation
    int64_t rewards[PF_MAX_SEATS];
} pf_timestep;

// Makes a timestep's rewards the returns beyond `seen`, and brings `seen` up to date.
void pf_timestep_pay(pf_timestep *timestep, int64_t seen[PF_MAX_SEATS]);

// Writes `step`, `terminated`, `truncated` and `seats` into an open object. Any thread may.
void pf_timestep_write(const pf_timestep *timestep, pf_renderer *renderer, pf_json *json);

// Writes the screen as a base64 string: a PNG, or else the bytes of `rgb`. Any thread may.
pf_status pf_timestep_write_screen(const pf_timestep *timestep, bool png, pf_renderer *renderer,
                                   pf_json *json, const char *key, pf_error *error);

// Whether writing the timestep is work for a worker, and about how many bytes its pictures come to.
static inline bool pf_timestep_is_heavy(const pf_timestep *timestep) {
    return timestep->kinds >> PF_OBSERVE_RGB & 1;
}
size_t pf_timestep_picture_bytes(const pf_timestep *timestep);

// A copy that does not change when its game goes on, in an arena; NULL without memory.
pf_timestep *pf_timestep_copy(const pf_timestep *timestep, pf_arena *arena);

// Writes the timestep into a call's result, on a worker if need be, and ends as a method does.
pf_status pf_timestep_reply(pf_call *call, const pf_timestep *timestep, pf_renderer *renderer);

// Whether a call asks for its timestep as raw arrays, and whether it can have these kinds so.
static inline bool pf_timestep_is_raw(const pf_call *call) {
    const char *encoding = pf_get_string(call->params, "encoding", NULL);
    return encoding && strcmp(encoding, "raw") == 0;
}
pf_status pf_timestep_check_raw(pf_call *call, unsigned kinds);

// pf_timestep_reply for such a call.
pf_status pf_timestep_reply_raw(pf_call *call, const pf_timestep *timestep, pf_renderer *renderer);

// Writes an array's `dtype` and `shape`, which is `outer` and then the layout's own.
void pf_layout_write(const pf_layout *layout, const size_t *outer, size_t outer_count,
                     pf_json *json);
