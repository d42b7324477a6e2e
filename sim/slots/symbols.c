// The art of the four symbols. They differ in shape as well as colour, for the gray picture's sake.
#include "sim/slots/symbols.h"

enum { MIDDLE_X = PF_SYMBOL_WIDTH / 2, MIDDLE_Y = PF_SYMBOL_HEIGHT / 2 };

static void paint_bar(pf_bitmap *bitmap) {
    pf_draw_rect(bitmap, 0, MIDDLE_Y - 13, PF_SYMBOL_WIDTH, 26, PF_PAINT_INK);
    pf_draw_rect(bitmap, 2, MIDDLE_Y - 11, PF_SYMBOL_WIDTH - 4, 1, PF_PAINT_GOLD);
    pf_draw_rect(bitmap, 2, MIDDLE_Y + 10, PF_SYMBOL_WIDTH - 4, 1, PF_PAINT_GOLD);
    pf_text_style letters = {.colour = PF_PAINT_WHITE, .align = PF_CENTRE, .scale = 2};
    pf_draw_text(bitmap, MIDDLE_X + 1, MIDDLE_Y - 7, &letters, "BAR");
}

static void paint_slash(pf_bitmap *bitmap) {
    enum { TOP = 2, HEIGHT = PF_SYMBOL_HEIGHT - 2 * TOP, THICKNESS = 18 };
    for (int row = 0; row < HEIGHT; row++) {
        int left = MIDDLE_X - THICKNESS / 2 + (HEIGHT - 2 * row) / 4;
        pf_draw_rect(bitmap, left, TOP + row, THICKNESS, 1, PF_PAINT_INK);
        if (row < 2 || row >= HEIGHT - 2)
            continue;
        pf_draw_rect(bitmap, left + 2, TOP + row, THICKNESS - 4, 1, PF_PAINT_RED);
        pf_draw_rect(bitmap, left + 4, TOP + row, 2, 1,
                     row > 3 && row < 24 ? PF_PAINT_GOLD : PF_PAINT_RED);
    }
}

static void paint_checker(pf_bitmap *bitmap) {
    enum { SQUARE = 9, SQUARES = 4, SIDE = SQUARE * SQUARES };
    int left = MIDDLE_X - SIDE / 2, top = MIDDLE_Y - SIDE / 2;
    pf_draw_rect(bitmap, left - 2, top - 2, SIDE + 4, SIDE + 4, PF_PAINT_INK);
    for (int row = 0; row < SQUARES; row++)
        for (int column = 0; column < SQUARES; column++)
            pf_draw_rect(bitmap, left + column * SQUARE, top + row * SQUARE, SQUARE, SQUARE,
                         (row + column) % 2 ? PF_PAINT_WHITE : PF_PAINT_BLUE);
}

static void paint_circle(pf_bitmap *bitmap) {
    pf_draw_disc(bitmap, MIDDLE_X, MIDDLE_Y, 20, PF_PAINT_INK);
    pf_draw_disc(bitmap, MIDDLE_X, MIDDLE_Y, 18, PF_PAINT_GREEN);
    pf_draw_disc(bitmap, MIDDLE_X - 1, MIDDLE_Y - 1, 15, PF_PAINT_LIME);
    pf_draw_disc(bitmap, MIDDLE_X + 1, MIDDLE_Y + 1, 15, PF_PAINT_GREEN);
    pf_draw_disc(bitmap, MIDDLE_X, MIDDLE_Y, 10, PF_PAINT_INK);
    pf_draw_disc(bitmap, MIDDLE_X, MIDDLE_Y, 8, PF_PAINT_PAPER);
}

static void paint_symbol(pf_bitmap *bitmap, uint64_t symbol) {
    static void (*const painters[PF_SYMBOLS])(pf_bitmap *) = {paint_bar, paint_slash, paint_checker,
                                                              paint_circle};
    painters[symbol](bitmap);
}

void pf_symbol_draw(pf_bitmap *bitmap, unsigned symbol, int x, int y) {
    const pf_bitmap *art = pf_bitmap_cached(bitmap->canvas, paint_symbol, symbol, PF_SYMBOL_WIDTH,
                                            PF_SYMBOL_HEIGHT, PF_CABINET_PLANES);
    pf_draw_bitmap(bitmap, art, x, y, PF_CENTRED);
}

#define LEGEND "#=1 -=2 :=7 R=8 B=9 G=a +=b"

// clang-format off
static const pf_art tiles[] = {
    [PF_BAR] = PF_ART(LEGEND,
        ".-------------.",
        "---------------",
        "---------------",
        "---------------",
        "-#############-",
        "-#--###-##--##-",
        "-#-#-#-#-#-#-#-",
        "-#--##---#--##-",
        "-#-#-#-#-#-#-#-",
        "-#--##-#-#-#-#-",
        "-#############-",
        "---------------",
        "---------------",
        "---------------",
        ".-------------."),
    [PF_SLASH] = PF_ART(LEGEND,
        ".-------------.",
        "---------------",
        "--------RRRR---",
        "--------RRRR---",
        "-------RRRR----",
        "-------RRRR----",
        "------RRRR-----",
        "------RRRR-----",
        "-----RRRR------",
        "-----RRRR------",
        "----RRRR-------",
        "----RRRR-------",
        "---RRRR--------",
        "---------------",
        ".-------------."),
    [PF_CHECKER] = PF_ART(LEGEND,
        ".-------------.",
        "-BBB----BBB----",
        "-BBB----BBB----",
        "-BBB----BBB----",
        "----BBBB---BBB-",
        "----BBBB---BBB-",
        "----BBBB---BBB-",
        "----BBBB---BBB-",
        "-BBB----BBB----",
        "-BBB----BBB----",
        "-BBB----BBB----",
        "----BBBB---BBB-",
        "----BBBB---BBB-",
        "----BBBB---BBB-",
        ".-------------."),
    [PF_CIRCLE] = PF_ART(LEGEND,
        ".-------------.",
        "---------------",
        "-----GGGGG-----",
        "---GGGGGGGGG---",
        "---GGGGGGGGG---",
        "--GGGG---GGGG--",
        "--GGG-----GGG--",
        "--GGG-----GGG--",
        "--GGG-----GGG--",
        "--GGGG---GGGG--",
        "---GGGGGGGGG---",
        "---GGGGGGGGG---",
        "-----GGGGG-----",
        "---------------",
        ".-------------."),
    [PF_COVERED] = PF_ART(LEGEND,
        ".:::::::::::::.",
        ":::::::::::::::",
        ":::::::::::::::",
        ":::::::::::::::",
        "::::::---::::::",
        ":::::--:--:::::",
        "::::::::--:::::",
        ":::::::--::::::",
        ":::::::--::::::",
        ":::::::::::::::",
        ":::::::--::::::",
        ":::::::::::::::",
        ":::::::::::::::",
        ":::::::::::::::",
        ".:::::::::::::."),
    [PF_ANY_SYMBOL] = PF_ART(LEGEND,
        ".:::::::::::::.",
        ":.............:",
        ":.............:",
        ":.............:",
        ":.............:",
        ":.............:",
        ":.............:",
        ":...+..+..+...:",
        ":.............:",
        ":.............:",
        ":.............:",
        ":.............:",
        ":.............:",
        ":.............:",
        ".:::::::::::::."),
};
// clang-format on

void pf_symbol_draw_tiles(pf_bitmap *bitmap, const uint8_t symbols[PF_REELS], int x, int y) {
    for (int reel = 0; reel < PF_REELS; reel++)
        pf_draw_art(bitmap, &tiles[symbols[reel]], x + reel * (PF_TILE_WIDTH + 1), y, 0);
}
