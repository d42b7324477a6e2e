// The screens that were drawn last for watchers, so that a crowd at one game costs about as much
// as one of them. A screen is a function of its game's view alone. Any thread may use them.
#pragma once

#include <pthread.h>

#include "server/host/timestep.h"

enum { PF_KEPT_SCREENS = 32 };

typedef struct {
    const pf_game *game; // NULL while it is empty
    pf_buffer view, png; // the second as a JSON string
} pf_screen;

typedef struct {
    pthread_mutex_t lock;
    pf_screen kept[PF_KEPT_SCREENS];
} pf_screens;

// Readies a zeroed set, and releases one.
void pf_screens_init(pf_screens *screens);
void pf_screens_free(pf_screens *screens);

// Writes a timestep's screen as `png`, in base64, and draws it only if it is not kept. False means
// no memory.
bool pf_screens_write(pf_screens *screens, const pf_timestep *timestep, pf_renderer *renderer,
                      pf_json *json);
