// Each view has one place, chosen by its hash, where it replaces whatever was there.
#include "server/host/screens.h"

#include <xxhash.h>

void pf_screens_init(pf_screens *screens) {
    pthread_mutex_init(&screens->lock, NULL);
}

static void free_screen(pf_screen *screen) {
    pf_buffer_free(&screen->view);
    pf_buffer_free(&screen->png);
}

void pf_screens_free(pf_screens *screens) {
    for (int i = 0; i < PF_KEPT_SCREENS; i++)
        free_screen(&screens->kept[i]);
    pthread_mutex_destroy(&screens->lock);
}

static bool write_kept(pf_screens *screens, size_t place, const pf_timestep *timestep,
                       pf_json *json) {
    const pf_game *game = timestep->setup->game;
    pthread_mutex_lock(&screens->lock);
    const pf_screen *kept = &screens->kept[place];
    bool found = kept->game == game &&
                 memcmp(kept->view.data, timestep->episode->data, game->view_size) == 0;
    if (found)
        pf_json_raw(json, "png", kept->png.data, kept->png.size);
    pthread_mutex_unlock(&screens->lock);
    return found;
}

// Swaps a screen with the one in a place.
static void exchange(pf_screens *screens, size_t place, pf_screen *screen) {
    pthread_mutex_lock(&screens->lock);
    pf_screen old = screens->kept[place];
    screens->kept[place] = *screen;
    pthread_mutex_unlock(&screens->lock);
    *screen = old;
}

bool pf_screens_write(pf_screens *screens, const pf_timestep *timestep, pf_renderer *renderer,
                      pf_json *json) {
    const pf_game *game = timestep->setup->game;
    size_t place = XXH3_64bits(timestep->episode->data, game->view_size) % PF_KEPT_SCREENS;
    if (write_kept(screens, place, timestep, json))
        return true;
    pf_screen screen = {game};
    pf_buffer_add(&screen.view, timestep->episode->data, game->view_size);
    pf_json png = {.out = &screen.png};
    bool drawn = pf_timestep_write_screen(timestep, true, renderer, &png, NULL, NULL) == PF_OK &&
                 !screen.view.failed && !screen.png.failed;
    if (drawn) {
        pf_json_raw(json, "png", screen.png.data, screen.png.size);
        exchange(screens, place, &screen);
    }
    free_screen(&screen);
    return drawn;
}
