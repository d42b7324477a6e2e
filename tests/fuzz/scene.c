// Fuzzes scenes: the tuned blitter must give the plain one's verdict, picture and report.
#include "proto/pictures/scene.h"
#include "tests/fuzz/fuzz.h"

static bool draw_both_ways(const cJSON *scene) {
    static uint8_t wanted[PF_MAX_SCENE_BYTES], drawn[PF_MAX_SCENE_BYTES];
    static pf_scene_report plain, tuned;
    pf_error error;
    pf_scene_options options = {PF_PATH_PLAIN};
    bool good = fuzz_ok(pf_scene_draw(scene, options, wanted, &plain, &error), &error);
    options.path = pf_chips_best_path();
    REQUIRE(good == fuzz_ok(pf_scene_draw(scene, options, drawn, &tuned, &error), &error));
    REQUIRE(tuned.width == plain.width && tuned.height == plain.height);
    REQUIRE(!good || memcmp(drawn, wanted, 3 * (size_t)plain.width * plain.height) == 0);
    REQUIRE(tuned.collisions == plain.collisions);
    REQUIRE(tuned.dropped_blits == plain.dropped_blits);
    REQUIRE(tuned.warning_count == plain.warning_count);
    return good;
}

bool fuzz_scene(pf_span input) {
    pf_arena arena = {0};
    const cJSON *scene = fuzz_read_document(input, &arena);
    bool good = scene && draw_both_ways(scene);
    pf_arena_free(&arena);
    return good;
}
