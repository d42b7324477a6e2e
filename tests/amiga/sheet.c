// Lays frames out side by side.
#include "tests/amiga/sheet.h"

#include <stdio.h>

#include "clients/cli/display/output.h"
#include "tests/support/test.h"

enum { GAP = 4, GAP_SHADE = 0x33 };

struct test_sheet {
    pf_renderer *renderer;
    int columns, rows, scale, width, height, count;
    uint8_t frame[PF_RGB_BYTES];
    uint8_t rgb[];
};

test_sheet *test_sheet_create(int columns, int rows, int scale) {
    int width = columns * (PF_SCREEN_WIDTH * scale + GAP) - GAP;
    int height = rows * (PF_SCREEN_HEIGHT * scale + GAP) - GAP;
    size_t bytes = (size_t)width * height * 3;
    test_sheet *sheet = malloc(sizeof *sheet + bytes);
    assert_that(sheet, "no memory for a sheet");
    *sheet = (test_sheet){pf_renderer_create(), columns, rows, scale, width, height};
    memset(sheet->rgb, GAP_SHADE, bytes);
    return sheet;
}

static void place_frame(test_sheet *sheet) {
    const char *fault = pf_renderer_fault(sheet->renderer);
    assert_that(!fault, "drawing fault: %s", fault);
    if (sheet->count == sheet->columns * sheet->rows)
        return;
    int scale = sheet->scale;
    int left = sheet->count % sheet->columns * (PF_SCREEN_WIDTH * scale + GAP);
    int top = sheet->count++ / sheet->columns * (PF_SCREEN_HEIGHT * scale + GAP);
    for (int y = 0; y < PF_SCREEN_HEIGHT * scale; y++)
        for (int x = 0; x < PF_SCREEN_WIDTH * scale; x++)
            memcpy(&sheet->rgb[3 * ((top + y) * sheet->width + left + x)],
                   &sheet->frame[3 * (y / scale * PF_SCREEN_WIDTH + x / scale)], 3);
}

void test_sheet_add(test_sheet *sheet, const pf_game *game, const void *view) {
    pf_renderer_rgb(sheet->renderer, game, view, sheet->frame);
    place_frame(sheet);
}

void test_sheet_add_gray(test_sheet *sheet, const pf_game *game, const void *view) {
    uint8_t gray[PF_GRAY_BYTES];
    pf_renderer_gray(sheet->renderer, game, view, gray);
    for (int y = 0; y < PF_SCREEN_HEIGHT; y++) {
        const uint8_t *row = &gray[y * PF_GRAY_SIDE / PF_SCREEN_HEIGHT * PF_GRAY_SIDE];
        for (int x = 0; x < PF_SCREEN_WIDTH; x++)
            memset(&sheet->frame[3 * (y * PF_SCREEN_WIDTH + x)],
                   row[x * PF_GRAY_SIDE / PF_SCREEN_WIDTH], 3);
    }
    place_frame(sheet);
}

void test_sheet_finish(test_sheet *sheet, const char *name) {
    const char *folder = getenv("PLAYFIELD_PICTURES");
    if (folder) {
        char path[4096];
        snprintf(path, sizeof path, "%s/%s.png", folder, name);
        assert_ok(pf_output_png((pf_output){path, 1}, sheet->rgb, sheet->width, sheet->height,
                                &test_error));
    }
    pf_renderer_free(sheet->renderer);
    free(sheet);
}

void test_picture(const pf_game *game, const void *view, const char *name) {
    test_sheet *sheet = test_sheet_create(1, 1, 1);
    test_sheet_add(sheet, game, view);
    test_sheet_finish(sheet, name);
}
