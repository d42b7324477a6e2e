// Scenes against FS-UAE's pictures of them, and what a scene reports.
// `scripts/a500/compare_scenes.py
// --keep` made the project's own pairs.
#include <glob.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>

#include "proto/parse.h"
#include "proto/pictures/scene.h"
#include "sim/core/text_file.h"
#include "tests/amiga/rig.h"

enum { REFRESH_SLOTS = 4 * PF_FRAME_LINES };

#define SCREEN "['DIWSTRT','$2C81'],['DIWSTOP','$2CC1'],['DDFSTRT','$38'],['DDFSTOP','$D0']"
#define LIST(words) "'memory':[{'at':0,'words':[" words ",-1,-2]}]"

static uint8_t rgb[PF_MAX_SCENE_BYTES];
static pf_scene_report report;

static void draw_text(const char *text, pf_scene_options options) {
    pf_arena arena = {0};
    const cJSON *scene = NULL;
    assert_ok(pf_parse(text, strlen(text), &arena, &scene, &test_error));
    assert_ok(pf_scene_draw(scene, options, rgb, &report, &test_error));
    pf_arena_free(&arena);
}

// Draws a scene's fields, in which ' stands for ".
static void draw_with(const char *fields, pf_scene_options options) {
    char text[1024];
    snprintf(text, sizeof text, "{%s}", fields);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    draw_text(text, options);
}

static void draw(const char *fields) {
    draw_with(fields, (pf_scene_options){0});
}

// A transparent pixel is one that the emulator wrote a notice over.
static void assert_picture(const char *path) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_that(png_image_begin_read_from_file(&image, path), "%s: %s", path, image.message);
    assert_int_equal(report.width, image.width);
    assert_int_equal(report.height, image.height);
    image.format = PNG_FORMAT_RGBA;
    uint8_t *wanted = malloc(4 * (size_t)image.width * image.height);
    assert_true(png_image_finish_read(&image, NULL, wanted, 0, NULL));
    for (size_t at = 0; at < (size_t)image.width * image.height; at++)
        assert_that(!wanted[4 * at + 3] || memcmp(&wanted[4 * at], &rgb[3 * at], 3) == 0,
                    "%s differs at %zu, %zu", path, at % image.width, at / image.width);
    free(wanted);
}

// Checks each scene against the picture beside it, and returns how many there were.
static size_t check_scenes(const char *pattern, int frame) {
    glob_t found = {0};
    size_t count = glob(pattern, 0, NULL, &found) == 0 ? found.gl_pathc : 0;
    for (size_t i = 0; i < count; i++) {
        char *path = found.gl_pathv[i];
        pf_buffer text = {0};
        assert_ok(pf_file_read(path, 1 << 20, &text, &test_error));
        draw_text(pf_buffer_text(&text), (pf_scene_options){.frame = frame});
        assert_that(!report.warning_count, "%s: %s", path, report.warnings[0]);
        memcpy(strrchr(path, '.'), ".png", sizeof ".png");
        assert_picture(path);
        pf_buffer_free(&text);
    }
    globfree(&found);
    return count;
}

TEST(the_projects_scenes_are_as_the_emulator_shows_them) {
    assert_true(check_scenes(TEST_SOURCE_ROOT "/tests/amiga/scenes/*.json", 1) >= 13);
}

// Their pictures are of a machine that had been running for some frames.
TEST(the_shared_scenes_are_too) {
    if (!check_scenes(TEST_SOURCE_ROOT "/../shared/data/scenes/*.json", 2))
        skip();
}

TEST(a_later_frame_starts_with_what_the_copper_left) {
    const char *scene = LIST("'$8001',-2,384,'$F00'") ",'writes':[['DMACON','$8280']]";
    draw(scene);
    assert_int_equal(rig_colour_in(rgb, 0, 0), 0);
    draw_with(scene, (pf_scene_options){.frame = 2});
    assert_int_equal(rig_colour_in(rgb, 0, 0), 0xF00);
}

TEST(the_picture_has_the_size_of_its_modes) {
    static const struct {
        const char *fields;
        int width, height;
    } cases[] = {
        {"", 320, 256},
        {"'overscan':true", 362, 286},
        {"'writes':[['BPLCON0',4]]", 320, 512},
        {LIST("'$C001',-2,256,'$9000'") ",'writes':[['DMACON','$8280']]", 640, 256},
        {"'overscan':true,'writes':[['BPLCON0','$8004']]", 724, 572},
    };
    for (size_t i = 0; i < PF_COUNT(cases); i++) {
        draw(cases[i].fields);
        assert_int_equal(report.width, cases[i].width);
        assert_int_equal(report.height, cases[i].height);
        assert_int_equal(report.warning_count, 0);
    }
}

TEST(what_is_not_modelled_gets_a_warning) {
#define RUNNING ",'writes':[" SCREEN ",['BPLCON0','$1200'],['COPCON',2],['DMACON','$83C0']]"
    static const char *const cases[][2] = {
        {LIST("88,0,64,0") RUNNING, "during a blit"},
        {LIST("146,16") RUNNING, "before $18"},
        {LIST("146,'$3C',148,'$D8'") RUNNING, "outlasts its line"},
        {LIST("272,1") RUNNING, "BPLnDAT"},
        {"'writes':[['BPL2DAT',1]]", "BPLnDAT"},
        {LIST("'$6081',-2,256,'$9200'") RUNNING, "middle of a fetch"},
        {LIST("'$6081',-2,150,256") RUNNING, "middle of a fetch"},
        {LIST("64,'$1CC',66,'$4000',88,65") RUNNING, "BLTBDAT"},
        {"'writes':[['BPLCON0','$D000']]", "at most 4 planes"},
        {"'writes':[['BPLCON0','$6C00']]", "HAM with dual"},
        {LIST("142,'$2C71'") RUNNING, "\"overscan\": true"},
    };
    for (size_t i = 0; i < PF_COUNT(cases); i++) {
        draw(cases[i][0]);
        assert_that(report.warning_count == 1, "%d for %s", report.warning_count, cases[i][0]);
        assert_contains(report.warnings[0], cases[i][1]);
    }
    draw(LIST("'$6001',-2,256,'$9200',150,256,88,65,1,0,64,0") RUNNING);
    assert_int_equal(report.warning_count, 0);
}

static uint64_t slots(pf_bus_user user) {
    return pf_budget_slots(&report.budget, user);
}

// A sprite of 10 rows, three planes 10 KB apart, and one blit of 20 words by 100 rows with all
// four channels.
#define BUSY                                                                                       \
    "'memory':[{'at':0,'words':[384,1,386,2,-1,-2]},{'at':256,'words':['$5050','$5A00']}],"        \
    "'writes':[" SCREEN ",['BPLCON0','$3200'],['BPL1PT',10240],['BPL2PT',20480],"                  \
    "['BPL3PT',30720],['SPR0PT',256],['SPR1PT',260],['SPR2PT',260],['SPR3PT',260],"                \
    "['SPR4PT',260],['SPR5PT',260],['SPR6PT',260],['SPR7PT',260],['DMACON','$83E0'],"              \
    "['BLTDPT',65536],['BLTCON0','$FFF'],['BLTSIZE',6420]]"

TEST(the_budget_counts_each_chips_slots_and_the_memory) {
    draw(BUSY);
    assert_int_equal(slots(PF_BUS_REFRESH), REFRESH_SLOTS);
    assert_int_equal(slots(PF_BUS_PLANES), 3 * 20 * 256);
    assert_int_equal(slots(PF_BUS_SPRITES), 2 * (8 + 10 + 1));
    assert_int_equal(slots(PF_BUS_COPPER), 1 + 3 * 2);
    assert_int_equal(slots(PF_BUS_BLITTER), 4 * 20 * 100 + 3);
    assert_int_equal(slots(PF_BUS_FREE), PF_FRAME_SLOTS - REFRESH_SLOTS - 15360 - 38 - 7 - 8003);
    assert_int_equal(report.budget.late_slots, 0);
    assert_int_equal(pf_budget_bytes(&report.budget), 12 + 4 * 12 + 3 * 10240 + 4000);
    assert_int_equal(report.budget.slots[0x50][0x15], PF_BUS_SPRITES);
    assert_int_equal(report.budget.slots[0x50][0x3F], PF_BUS_PLANES);

    draw("'blit_slots':100000");
    assert_int_equal(slots(PF_BUS_FREE), 0);
    assert_int_equal(report.budget.late_slots, 100000 - PF_FRAME_SLOTS + REFRESH_SLOTS);
}

TEST(the_budgets_picture_has_a_cell_for_each_slot) {
    enum { LEFT = 32, TOP = 16 };
    draw_with(BUSY, (pf_scene_options){.budget = true});
    const uint8_t *first_seen[PF_BUS_USERS] = {0};
    for (int line = 0; line < PF_FRAME_LINES; line++) {
        for (int clock = 0; clock < PF_LINE_CLOCKS; clock++) {
            const uint8_t *pixel = &rgb[3 * ((TOP + 2 * line) * report.width + LEFT + 3 * clock)];
            int user = report.budget.slots[line][clock];
            first_seen[user] = first_seen[user] ? first_seen[user] : pixel;
            for (int other = 0; other < PF_BUS_USERS; other++)
                assert_true(!first_seen[other] ||
                            (memcmp(first_seen[other], pixel, 3) == 0) == (other == user));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_projects_scenes_are_as_the_emulator_shows_them),
        cmocka_unit_test(the_shared_scenes_are_too),
        cmocka_unit_test(a_later_frame_starts_with_what_the_copper_left),
        cmocka_unit_test(the_picture_has_the_size_of_its_modes),
        cmocka_unit_test(what_is_not_modelled_gets_a_warning),
        cmocka_unit_test(the_budget_counts_each_chips_slots_and_the_memory),
        cmocka_unit_test(the_budgets_picture_has_a_cell_for_each_slot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
