// What each game's frames would cost an A500, in episodes that its default policy plays.
#include <stdio.h>
#include <stdlib.h>

#include "bench/support/bench.h"
#include "proto/parse.h"
#include "proto/pictures/frame_scene.h"
#include "proto/pictures/scene.h"
#include "sim/core/registry.h"

enum { FRAMES = 100, TICKS_APART = 37 };

static const pf_budget *budget_of(const pf_game *game, const void *view) {
    static uint8_t rgb[PF_MAX_SCENE_BYTES];
    static pf_scene_report report;
    pf_buffer text = {0};
    pf_arena arena = {0};
    const cJSON *scene = NULL;
    pf_error error;
    bench_check(pf_frame_scene_write(game, view, &text, &error), &error);
    bench_check(pf_parse(pf_buffer_text(&text), text.size, &arena, &scene, &error), &error);
    bench_check(pf_scene_draw(scene, (pf_scene_options){0}, rgb, &report, &error), &error);
    pf_arena_free(&arena);
    pf_buffer_free(&text);
    return &report.budget;
}

static void measure(const pf_game *game) {
    pf_setup setup = bench_setup(game->name, "", NULL, NULL);
    pf_episode *episode = pf_episode_alloc(&setup);
    bench_require(episode, "no memory");
    double kilobytes[FRAMES], showing[FRAMES], blitting[FRAMES];
    int fitting = 0;
    uint64_t seed = 0;
    pf_episode_start(&setup, episode, seed);
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int tick = 0; tick < TICKS_APART; tick++) {
            if (pf_episode_over(episode))
                pf_episode_start(&setup, episode, ++seed);
            pf_episode_tick(&setup, episode, NULL, NULL);
        }
        const pf_budget *budget = budget_of(game, episode->data);
        kilobytes[frame] = pf_budget_bytes(budget) / 1024.0;
        blitting[frame] = pf_budget_percent(budget, PF_BUS_BLITTER);
        showing[frame] = 0;
        for (pf_bus_user user = PF_BUS_REFRESH; user < PF_BUS_BLITTER; user++)
            showing[frame] += pf_budget_percent(budget, user);
        fitting += !budget->late_slots;
    }
    printf("%-12s %9.0f KB %7.0f%% %8.0f%% %8.0f%% %8d\n", game->name,
           bench_percentile(kilobytes, FRAMES, 99), bench_percentile(showing, FRAMES, 50),
           bench_percentile(blitting, FRAMES, 50), bench_percentile(blitting, FRAMES, 99), fitting);
    free(episode);
    pf_setup_release(&setup);
}

int main(void) {
    printf("%-12s %12s %8s %9s %9s %8s\n", "100 frames", "most memory", "showing", "blits",
           "at most", "fit");
    for (size_t i = 0; i < pf_registry_count(); i++)
        measure(pf_registry_at(i));
    return 0;
}
