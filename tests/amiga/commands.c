// `playfield display`, `playfield replay render` and display.render, as their users meet them.
// Netpbm writes the ILBMs and reads the PNGs.
#include <gif_lib.h>
#include <limits.h>
#include <stdio.h>

#include "proto/base64.h"
#include "proto/documents/replay.h"
#include "proto/pictures/gif.h"
#include "sim/amiga/renderer.h"
#include "sim/core/text_file.h"
#include "tests/amiga/iff.h"
#include "tests/amiga/rig.h"
#include "tests/records/shell.h"

#define SUNSET TEST_SOURCE_ROOT "/docs/scenes/sunset.json"
#define RUN(status, ...) shell_in(place.folder, status, __VA_ARGS__)

static test_daemon place;
static pf_buffer bytes;

static void write_text(const char *name, const char *text) {
    daemon_write_file(&place, name, text, strlen(text));
}

static const uint8_t *read_file(const char *name) {
    char path[256];
    snprintf(path, sizeof path, "%s/%s", place.folder, name);
    bytes.size = 0;
    assert_ok(pf_file_read(path, 1 << 26, &bytes, &test_error));
    return (const uint8_t *)pf_buffer_text(&bytes);
}

// A PNG's pixels, good until the next file is read.
static const uint8_t *pixels_of(const char *name, int width, int height) {
    char header[32];
    size_t size = (size_t)snprintf(header, sizeof header, "P6\n%d %d\n255\n", width, height);
    RUN(0, "pngtopnm %s | ppmtoppm | pamdepth 255 > pixels.ppm", name);
    const uint8_t *file = read_file("pixels.ppm");
    assert_int_equal(bytes.size, size + 3 * (size_t)width * height);
    assert_memory_equal(file, header, size);
    return file + size;
}

// Runs and noise, in colours of 8 bits a component.
static void check_round_trip(int width, int height, uint32_t colours, const char *flags) {
    pf_buffer ppm = {0};
    pf_buffer_printf(&ppm, "P6\n%d %d\n255\n", width, height);
    size_t header = ppm.size;
    pf_rng rng = pf_rng_seed(colours);
    for (uint32_t i = 0, colour = 0; i < (uint32_t)(width * height); i++) {
        if (i / width % 2 || pf_rng_one_in(&rng, 40))
            colour = pf_rng_below(&rng, colours);
        pf_buffer_add(&ppm, (uint8_t[]){colour * 37, colour * 101 + 9, 255 - colour * 3}, 3);
    }
    daemon_write_file(&place, "in.ppm", ppm.data, ppm.size);
    RUN(0, "pbmmake -gray %d %d > mask.pbm", width, height);
    RUN(0, "ppmtoilbm %s in.ppm > in.iff && playfield display in.iff -o out.png", flags);
    const uint8_t *shown = pixels_of("out.png", width, height);
    for (size_t i = 0; i < ppm.size - header; i++)
        assert_that(shown[i] == ((uint8_t)ppm.data[header + i] >> 4) * 17,
                    "%d by %d, %s: byte %zu differs", width, height, flags, i);
    pf_buffer_free(&ppm);
}

TEST(netpbm_pictures_come_back_as_they_went_in) {
    check_round_trip(1, 1, 2, "");
    check_round_trip(17, 9, 4, "-nocompress");
    check_round_trip(131, 40, 8, "-compress -maskfile mask.pbm");
    check_round_trip(33, 5, 16, "-nocompress -maskfile mask.pbm");
    check_round_trip(701, 531, 32, "-compress");
    check_round_trip(321, 257, 64, "-maxplanes 6");
    check_round_trip(321, 257, 20, "-maskfile mask.pbm");
}

TEST(a_wide_ham_picture_is_as_netpbm_reads_it) {
    RUN(0, "pamgradient red yellow blue white 700 300 | pamtopnm | ppmtoilbm -ham6 > ham.iff && "
           "playfield display ham.iff -o ham.png && ilbmtoppm ham.iff | pamdepth 255 > theirs.ppm");
    enum { SIZE = 3 * 700 * 300 };
    static uint8_t ours[SIZE];
    memcpy(ours, pixels_of("ham.png", 700, 300), SIZE);
    const uint8_t *theirs = read_file("theirs.ppm");
    theirs += bytes.size - SIZE;
    for (int i = 0; i < SIZE; i++)
        assert_that(ours[i] >> 4 == theirs[i] >> 4, "byte %d differs", i);
}

TEST(deep_pictures_keep_every_bit_and_get_a_note) {
    RUN(0, "pamgradient red yellow blue white 45 20 | pamtopnm > 24.ppm && "
           "pnmquant 100 24.ppm > 7.ppm && pnmquant 250 24.ppm > 8.ppm && for n in 7 8 24; do "
           "ppmtoilbm -maxplanes 8 -24if $n.ppm > $n.iff && playfield display $n.iff -o $n.png && "
           "pngtopnm $n.png | cmp - $n.ppm || exit 1; done");
    test_output output = RUN(0, "playfield display 7.iff -o 7.png --json");
    assert_contains(output.err, "playfield: note: it has 7 planes");
    assert_contains(output.out, "\"through_chips\":false,\"notes\":[\"it has 7 planes");
}

TEST(palettes_that_change_by_row_are_as_netpbm_reads_them) {
    enum { WIDTH = 16, HEIGHT = 40 };
    uint8_t pixels[WIDTH * HEIGHT];
    uint16_t palettes[16 * HEIGHT];
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        pixels[i] = i % 16;
        palettes[i] = (i < 16 || i % 5 == 0 ? i * 157 : palettes[i - 16]) & 0xFFF;
    }
    for (iff_changes kind = 0; kind < IFF_CHANGE_KINDS; kind++) {
        iff_start(WIDTH, HEIGHT, 4, 0);
        iff_chunk("CMAP", (uint8_t[48]){0}, 48);
        iff_add_palettes(kind, palettes, 16, HEIGHT);
        iff_body(pixels, WIDTH, HEIGHT, 4);
        daemon_write_file(&place, "rows.iff", iff_file.data, iff_file.size);
        assert_contains(RUN(0, "playfield display rows.iff -o rows.png --json").out,
                        "\"through_chips\":true,\"notes\":[]");
        RUN(0, "pngtopnm rows.png > ours.ppm && ilbmtoppm rows.iff | cmp - ours.ppm");
    }
    pf_buffer_free(&iff_file);
}

TEST(bad_files_and_flags_are_named) {
    RUN(0, "ppmmake red 40 40 > red.ppm && ppmtoilbm red.ppm > red.iff");
    assert_contains(RUN(2, "head -c 60 red.iff | playfield display - -o no.png").err, "cut off");
    assert_contains(RUN(2, "playfield display red.ppm -o no.png").err, "red.ppm: not an IFF");
    assert_contains(RUN(2, "ppmtoilbm -rgb8 red.ppm | playfield display - -o no.png").err,
                    "'RGB8'");
    assert_contains(RUN(2, "playfield display absent.iff -o no.png").err, "absent.iff");
    assert_contains(RUN(2, "playfield display red.iff").err, "-o picture.png");
    assert_contains(RUN(2, "playfield display red.iff -o ./red.iff").err, "overwrite");
    assert_contains(RUN(1, "playfield display red.iff -o absent/no.png").err, "absent/no.png");
    RUN(1, "test -e no.png");
}

TEST(the_manuals_scene_gives_its_picture_however_it_was_saved) {
    static uint8_t wanted[PF_RGB_BYTES];
    memcpy(wanted, pixels_of(TEST_SOURCE_ROOT "/docs/images/sunset.png", 320, 256), PF_RGB_BYTES);
    assert_int_equal(rig_colour_in(wanted, 180, 150), 0xEA5);
    RUN(0, "playfield display " SUNSET " -o sunset.png");
    assert_memory_equal(pixels_of("sunset.png", 320, 256), wanted, PF_RGB_BYTES);
    RUN(0,
        "sed 's/$/\\r/' " SUNSET " | iconv -t UTF-16 | playfield display - -o - --scale 2 > 2.png");
    const uint8_t *large = pixels_of("2.png", 640, 512);
    for (int i = 0; i < 640 * 512; i++)
        assert_memory_equal(large + 3 * i, wanted + 3 * (i / 1280 * 320 + i % 640 / 2), 3);
}

TEST(a_scene_reports_what_was_not_done) {
    write_text("idle.json", "{\"writes\":[[\"BLTSIZE\",65],[\"bplcon0\",\"$D000\"]]}");
    assert_contains(RUN(0, "playfield display idle.json -o idle.png --json").err, "never ran");
    assert_contains(text_at(shell_json(), "warnings.1"), "high resolution");
    assert_int_equal(int_at(shell_json(), "collisions"), 0x8000);
}

static const uint8_t *data_of(const cJSON *result) {
    bytes.size = 0;
    assert_ok(pf_base64_read(text_at(result, "data"), "data", &bytes, &test_error));
    return (const uint8_t *)bytes.data;
}

static void check_refusals(pf_remote *remote) {
    static const char *const cases[][2] = {
        {"{'writes':[['COLOR00',1],['BPLCONO',0]]}", "writes[1]: unknown register 'BPLCONO'"},
        {"{'writes':[['COLOR0',0]]}", "did you mean 'COLOR00'"},
        {"{'writes':[['CLXDAT',0]]}", "only be read"},
        {"{'writes':[['COLOR00',65536]]}", "65535"},
        {"{'writes':[['COLOR00','$10000']]}", "65535"},
        {"{'writes':[['COLOR00','F80']]}", "$2C81"},
        {"{'writes':[['COLOR00',1.5]]}", "whole"},
        {"{'writes':[['COLOR00']]}", "a register's name"},
        {"{'writes':[['BPLCON0','$7000']]}", "7 planes"},
        {"{'memory':[{'at':0,'words':[260,5,65535,65534]}],'writes':[['DMACON',33408]]}",
         "Copper list, BPLCON2 has a priority"},
        {"{'memory':[{'at':1,'words':[1]}]}", "even"},
        {"{'memory':[{'at':0,'words':[1,true]}]}", "memory[0]: words[1]"},
        {"{'memory':[{'at':524286,'words':[1,2]}]}", "past the end"},
        {"{'memory':[{'at':0}]}", "either"},
        {"{'memory':[{'at':0,'base64':'!'}]}", "base64"},
        {"{'memory':[7]}", "an object"},
        {"{'write':[]}", "did you mean 'writes'"},
    };
    for (size_t i = 0; i < PF_COUNT(cases); i++) {
        char scene[128] = {0};
        for (size_t at = 0; cases[i][0][at]; at++)
            scene[at] = (char)(cases[i][0][at] == '\'' ? '"' : cases[i][0][at]);
        ask_refused(remote, PF_INVALID, cases[i][1], "display.render", "{'scene':%s}", scene);
    }
}

TEST(the_daemon_draws_scenes) {
    daemon_start(&place, NULL);
    pf_remote remote = daemon_connect(&place);
    check_refusals(&remote);
    const cJSON *result = ask(&remote, "display.render",
                              "{'scene':{'memory':[{'at':4096,'words':[384,3840,65535,65534]}],"
                              "'writes':[['COP1LC',4096],['DMACON',33408]]}}");
    assert_int_equal(int_at(result, "width"), 320);
    const uint8_t *png = data_of(result);
    daemon_write_file(&place, "red.png", png, bytes.size);
    assert_int_equal(rig_colour_in(pixels_of("red.png", 320, 256), 319, 255), 0xF00);

    result = ask(&remote, "display.render",
                 "{'format':'rgb','scene':{'memory':[{'at':'0x11000','base64':'AYAA8P////4='}],"
                 "'writes':[['COP1LCH',1],['COP1LCL','$1000'],['DMACON','%%1000001010000000']]}}");
    assert_int_equal(rig_colour_in(data_of(result), 0, 0), 0x0F0);
    assert_int_equal(bytes.size, PF_RGB_BYTES);
    assert_int_equal(int_at(result, "budget.slots.copper"), 5);

    result = ask(&remote, "display.render",
                 "{'format':'rgb','scene':{'overscan':true,'writes':[['BPLCON0','$8004'],"
                 "['COLOR00',15]]}}");
    assert_int_equal(int_at(result, "width"), 724);
    assert_int_equal(data_of(result)[3 * 724 * 572 - 1], 255);
    assert_int_equal(bytes.size, 3 * 724 * 572);
    result = ask(&remote, "display.render", "{'scene':{},'budget':true,'frame':2}");
    assert_int_equal(int_at(result, "width"), 720);
    pf_remote_close(&remote);
    daemon_stop(&place);
}

enum { TICKS = 90 };
static uint8_t frames[TICKS + 1][PF_RGB_BYTES];

// Plays and records a game as game.json, and keeps each frame.
static void record(const char *game, const char *policy) {
    pf_setup setup = test_setup(game, "", policy, NULL);
    pf_episode *episode = test_episode(&setup, 5);
    pf_renderer *renderer = pf_renderer_create();
    pf_tape tape = {0};
    pf_episode_start(&setup, episode, 5);
    for (int tick = 0; tick <= TICKS; tick++) {
        if (tick)
            pf_episode_tick(&setup, episode, NULL, &tape);
        pf_renderer_rgb(renderer, setup.game, episode->data, frames[tick]);
    }
    assert_memory_not_equal(frames[80], frames[85], PF_RGB_BYTES);
    pf_replay replay;
    bytes.size = 0;
    assert_ok(pf_replay_record(&replay, &setup, episode, &tape, &test_error));
    assert_ok(pf_replay_write(&replay, &(pf_json){.out = &bytes}, NULL, &test_error));
    daemon_write_file(&place, "game.json", bytes.data, bytes.size);
    pf_replay_free(&replay);
    pf_buffer_free(&tape.bytes);
    pf_renderer_free(renderer);
    free(episode);
    pf_setup_release(&setup);
}

static void record_game(void) {
    record("breakout", "track");
}

static void assert_step(const char *name, int step) {
    assert_that(memcmp(pixels_of(name, 320, 256), frames[step], PF_RGB_BYTES) == 0,
                "%s is not step %d", name, step);
}

#define RENDER "playfield replay render game.json "

TEST(a_replay_renders_as_pictures) {
    record_game();
    RUN(0, RENDER "-o last.png && " RENDER "--step 0 -o first.png");
    assert_step("last.png", TICKS);
    assert_step("first.png", 0);
    assert_string_equal(RUN(0, RENDER "--from 80 --every 5 -o range && ls range").out,
                        "000080.png\n000085.png\n000090.png\n");
    assert_step("range/000085.png", 85);
    RUN(0, RENDER "--from 80 --to 81 -o '%%s%%03d.png' && " RENDER "--to 1 -o f.png");
    assert_step("%s081.png", 81);
    assert_step("f-000001.png", 1);
    assert_contains(RUN(2, RENDER "--step 91 -o no.png").err, "90");
    assert_contains(RUN(2, RENDER "--from 9 --to 8 -o no.png").err, "--from");
    assert_contains(RUN(2, RENDER "--step 1 --to 8 -o no.png").err, "--step");
    assert_contains(RUN(2, RENDER "-o game.json").err, "overwrite");
    assert_contains(RUN(2, RENDER "-o no.mp4").err,
                    "ffmpeg -i - -vf setparams=colorspace=smpte170m");
}

TEST(a_replay_renders_as_scenes_that_have_a_budget) {
    record_game();
    RUN(0, RENDER "--step 85 --format scene -o - | playfield display - -o back.png");
    assert_step("back.png", 85);
    assert_string_equal(RUN(0, RENDER "--from 89 --format scene -o scenes && ls scenes").out,
                        "000089.json\n000090.json\n");
    RUN(0, RENDER "-o last.json && cmp last.json scenes/000090.json");
    assert_contains(RUN(0, "playfield display last.json --budget -o bus.png").out,
                    "planes     15360 slots   21.6%");
    pixels_of("bus.png", 720, 688);
    assert_contains(RUN(2, RENDER "--scale 2 -o no.json").err, "no scale");
}

TEST(a_replay_renders_as_video) {
    enum { PIXELS = PF_RGB_BYTES / 3, FRAME_BYTES = 6 + PF_RGB_BYTES };
    static const char header[] = "YUV4MPEG2 W320 H256 F25:1 Ip A1:1 C444 XCOLORRANGE=LIMITED\n";
    record_game();
    RUN(0, RENDER "--from 80 --every 5 --fps 25 -o a.y4m && " RENDER
                  "--from 80 --every 5 --fps 25 -o - | cmp - a.y4m");
    const uint8_t *at = read_file("a.y4m");
    assert_memory_equal(at, header, strlen(header));
    assert_int_equal(bytes.size, strlen(header) + (size_t)3 * FRAME_BYTES);
    at += strlen(header) + FRAME_BYTES;
    assert_memory_equal(at, "FRAME\n", 6);
    for (int i = 0; i < PIXELS; i++) {
        double luma = 1.164 * (at[6 + i] - 16);
        double blue = at[6 + PIXELS + i] - 128, red = at[6 + 2 * PIXELS + i] - 128;
        assert_near(luma + 1.596 * red, frames[85][3 * i], 2);
        assert_near(luma - 0.392 * blue - 0.813 * red, frames[85][3 * i + 1], 2);
        assert_near(luma + 2.017 * blue, frames[85][3 * i + 2], 2);
    }
    assert_contains(RUN(1, RENDER "--format y4m -o /dev/full").err, "No space");
}

// Plays a GIF as a browser does, one frame on each call of next_frame.
typedef struct {
    GifFileType *file;
    int shown, time_cs; // when the latest frame ends
    uint8_t rgb[PF_RGB_BYTES];
} gif_player;

static gif_player player;

static void open_gif(const char *name) {
    char path[PATH_MAX + PF_NAME_SIZE];
    snprintf(path, sizeof path, "%s/%s", place.folder, name);
    player = (gif_player){DGifOpenFileName(path, NULL)};
    assert_non_null(player.file);
    assert_int_equal(DGifSlurp(player.file), GIF_OK);
}

static bool next_frame(void) {
    if (player.shown == player.file->ImageCount) {
        DGifCloseFile(player.file, NULL);
        return false;
    }
    GraphicsControlBlock control;
    DGifSavedExtensionToGCB(player.file, player.shown, &control);
    assert_true(control.DelayTime >= 2);
    player.time_cs += control.DelayTime;
    const SavedImage *frame = &player.file->SavedImages[player.shown++];
    const GifImageDesc *box = &frame->ImageDesc;
    for (int i = 0; i < box->Width * box->Height; i++) {
        int x = box->Left + i % box->Width, y = box->Top + i / box->Width;
        if (frame->RasterBits[i] != control.TransparentColor)
            memcpy(&player.rgb[3 * (y * PF_SCREEN_WIDTH + x)],
                   &box->ColorMap->Colors[frame->RasterBits[i]], 3);
    }
    return true;
}

TEST(a_gif_shows_each_step_at_its_time) {
    enum { RATE = 12, FROM = 30 };
    record_game();
    RUN(0, RENDER "--from 30 -o a.gif && " RENDER "--from 30 --format gif -o - | cmp - a.gif");
    open_gif("a.gif");
    for (int step = FROM; step <= TICKS; step++) {
        while (player.time_cs * RATE <= (step - FROM) * 100 + 50)
            assert_true(next_frame());
        assert_memory_equal(player.rgb, frames[step], PF_RGB_BYTES);
    }
    assert_false(next_frame());
    assert_int_equal(player.time_cs, (TICKS - FROM) * 100 / RATE + 150);

    RUN(0, RENDER "--fps 1000 -o quick.gif");
    for (open_gif("quick.gif"); next_frame();)
        continue;
    assert_in_range(player.time_cs, 9, 11);
    assert_memory_equal(player.rgb, frames[TICKS], PF_RGB_BYTES);
    assert_contains(RUN(1, RENDER "--format gif -o /dev/full").err, "No space");
    assert_contains(RUN(2, RENDER "--format apng -o a").err, "gif");
}

TEST(a_gif_has_the_pictures_between_the_steps) {
    record("slots", "pull");
    RUN(0, RENDER "--to 1 -o spin.gif && " RENDER "--to 4 --every 2 -o steps.gif");
    open_gif("spin.gif");
    assert_true(next_frame());
    assert_memory_equal(player.rgb, frames[0], PF_RGB_BYTES);
    while (next_frame())
        continue;
    assert_true(player.shown > 15);
    assert_memory_equal(player.rgb, frames[1], PF_RGB_BYTES);
    for (open_gif("steps.gif"); next_frame();)
        assert_memory_equal(player.rgb, frames[2 * player.shown - 2], PF_RGB_BYTES);
    assert_int_equal(player.time_cs, 300);
}

TEST(a_gif_keeps_the_commonest_colours_of_a_picture_that_has_too_many) {
    enum { PIXELS = PF_RGB_BYTES / 3, COLOURS = 512, COMMON = 200 };
    uint8_t *rgb = frames[0];
    for (int i = 0; i < PIXELS; i++) {
        int colour = i < COLOURS ? i : i % COMMON * 5 / 2;
        for (int part = 0; part < 3; part++)
            rgb[3 * i + part] = (uint8_t)((colour >> 3 * part & 7) * 34);
    }
    bytes.size = 0;
    pf_gif *gif = pf_gif_open(&bytes, PF_SCREEN_WIDTH, PF_SCREEN_HEIGHT, PF_GIF_LEAST_MS);
    assert_ok(pf_gif_add(gif, rgb, 100, &test_error));
    assert_ok(pf_gif_close(gif, &test_error));
    daemon_write_file(&place, "many.gif", bytes.data, bytes.size);
    for (open_gif("many.gif"); next_frame();)
        for (int i = 0; i < PF_RGB_BYTES; i++)
            assert_near(player.rgb[i], rgb[i], i < 3 * COLOURS ? 34 : 0);
    assert_int_equal(player.shown, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(netpbm_pictures_come_back_as_they_went_in),
        cmocka_unit_test(a_wide_ham_picture_is_as_netpbm_reads_it),
        cmocka_unit_test(deep_pictures_keep_every_bit_and_get_a_note),
        cmocka_unit_test(palettes_that_change_by_row_are_as_netpbm_reads_them),
        cmocka_unit_test(bad_files_and_flags_are_named),
        cmocka_unit_test(the_manuals_scene_gives_its_picture_however_it_was_saved),
        cmocka_unit_test(a_scene_reports_what_was_not_done),
        cmocka_unit_test(the_daemon_draws_scenes),
        cmocka_unit_test(a_replay_renders_as_pictures),
        cmocka_unit_test(a_replay_renders_as_scenes_that_have_a_budget),
        cmocka_unit_test(a_replay_renders_as_video),
        cmocka_unit_test(a_gif_shows_each_step_at_its_time),
        cmocka_unit_test(a_gif_has_the_pictures_between_the_steps),
        cmocka_unit_test(a_gif_keeps_the_commonest_colours_of_a_picture_that_has_too_many),
    };
    if (launch_prepare(&place, &test_error) != PF_OK)
        return 1;
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    daemon_finish(&place);
    pf_buffer_free(&bytes);
    return failed;
}
