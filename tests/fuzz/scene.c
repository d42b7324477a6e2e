// Fuzzes scenes: every tuned path must give the plain one's verdict, picture and report.
#include "proto/pictures/scene.h"
#include "tests/fuzz/fuzz.h"

static bool draw_every_way(const cJSON *scene) {
    static uint8_t wanted[PF_RGB_BYTES], drawn[PF_RGB_BYTES];
    pf_scene_report plain, tuned;
    pf_error error;
    bool good = fuzz_ok(pf_scene_draw_on(scene, PF_PATH_PLAIN, wanted, &plain, &error), &error);
    for (pf_path path = PF_PATH_PORTABLE; path <= pf_chips_best_path(); path++) {
        REQUIRE(good == fuzz_ok(pf_scene_draw_on(scene, path, drawn, &tuned, &error), &error));
        REQUIRE(!good || memcmp(drawn, wanted, PF_RGB_BYTES) == 0);
        REQUIRE(tuned.collisions == plain.collisions);
        REQUIRE(tuned.dropped_blits == plain.dropped_blits);
        REQUIRE(tuned.warning_count == plain.warning_count);
    }
    return good;
}

bool fuzz_scene(pf_span input) {
    pf_arena arena = {0};
    const cJSON *scene = fuzz_read_document(input, &arena);
    bool good = scene && draw_every_way(scene);
    pf_arena_free(&arena);
    return good;
}
