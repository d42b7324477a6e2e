// Fuzzes IFF pictures: what reading one holds in memory, and that the chips, by each tuned path,
// show what direct decoding gives.
#include "sim/amiga/ilbm.h"
#include "tests/fuzz/fuzz.h"

enum {
    MAX_SHOWN_SIDE = 1500, // larger ones are read, and not shown
    MAX_SHOWN_PIXELS = 600 * 1000,
    SPARE_BYTES = 256,
};

// A picture, even one that is refused, holds no more than its planes and a mask, and a palette a
// row.
static void check_memory(const pf_ilbm *picture) {
    size_t held = picture->body.capacity + picture->palettes.capacity;
    size_t per_row = ((size_t)picture->width + 15) / 8 * (picture->planes + 1) +
                     picture->colours * sizeof(uint32_t);
    REQUIRE(held <= per_row * picture->height + SPARE_BYTES && held <= PF_MAX_ILBM_BYTES);
}

static void check_shown(const pf_ilbm *picture) {
    size_t size = (size_t)picture->width * picture->height * 3;
    uint8_t *decoded = malloc(size), *shown = malloc(size);
    REQUIRE(decoded && shown);
    pf_ilbm_decode(picture, decoded);
    for (pf_path path = PF_PATH_PORTABLE; path <= pf_chips_best_path(); path++) {
        pf_ilbm_report report;
        memset(shown, 1, size);
        REQUIRE(pf_ilbm_show(picture, path, shown, &report, NULL) == PF_OK);
        REQUIRE(memcmp(shown, decoded, size) == 0);
        REQUIRE(report.through_chips ||
                (report.note_count && strstr(report.notes[report.note_count - 1], "directly")));
    }
    free(decoded);
    free(shown);
}

bool fuzz_ilbm(pf_span input) {
    pf_ilbm picture;
    pf_error error;
    bool good = fuzz_ok(pf_ilbm_read(&picture, input.data, input.size, &error), &error);
    check_memory(&picture);
    if (good && pf_max(picture.width, picture.height) <= MAX_SHOWN_SIDE &&
        picture.width * picture.height <= MAX_SHOWN_PIXELS)
        check_shown(&picture);
    pf_ilbm_free(&picture);
    return good;
}
