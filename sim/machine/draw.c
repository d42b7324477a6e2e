// The cabinet of `machine`. From the top: a sign, the reels, a line of news, and three readouts.
#include <inttypes.h>

#include "sim/machine/art.h"
#include "sim/machine/roll.h"

enum {
    SIGN_HEIGHT = 30,
    NEWS_Y = 202,
    READOUT_Y = 220,
    READOUT_WIDTH = 96,
    MIDDLE = PF_SCREEN_WIDTH / 2
};
enum {
    GLASS_Y = 40,
    GLASS_WIDTH = 296,
    GLASS_HEIGHT = 152,
    WIDEST_CELL = 88,
    TALLEST_CELL = 96,
    GAP = 3
};

static const uint16_t palette[] = {
    [PF_PAINT_ROOM] = 0x112,  [PF_PAINT_INK] = 0x001,    [PF_PAINT_WHITE] = 0xFFF,
    [PF_PAINT_PAPER] = 0xFED, [PF_PAINT_GOLD] = 0xFC2,   [PF_PAINT_BRASS] = 0xA61,
    [PF_PAINT_BODY] = 0x712,  [PF_PAINT_SLATE] = 0x456,  [PF_PAINT_RED] = 0xE12,
    [PF_PAINT_BLUE] = 0x25E,  [PF_PAINT_GREEN] = 0x193,  [PF_PAINT_GREY] = 0xABC,
    [PF_PAINT_PANEL] = 0xFF7, [PF_PAINT_ORANGE] = 0xF81, [PF_PAINT_PLUM] = 0x82B,
    [PF_PAINT_LIME] = 0x8E3,
};

static void sunken(pf_bitmap *screen, pf_box box, int colour) {
    pf_draw_rect(screen, box.x, box.y, box.width, box.height, colour);
    pf_draw_bevel(screen, box.x - 1, box.y - 1, box.width + 2, box.height + 2, PF_PAINT_BRASS,
                  PF_PAINT_GOLD);
}

static pf_box readout_box(int index) {
    return (pf_box){10 + index * (READOUT_WIDTH + 6), READOUT_Y, READOUT_WIDTH, 28};
}

static void paint_cabinet(pf_bitmap *screen, __attribute__((unused)) uint64_t key) {
    static const char *const labels[] = {"POT", "STAKE", "WIN"};
    pf_draw_rect(screen, 3, 0, PF_SCREEN_WIDTH - 6, PF_SCREEN_HEIGHT, PF_PAINT_BODY);
    pf_draw_bevel(screen, 3, 0, PF_SCREEN_WIDTH - 6, PF_SCREEN_HEIGHT, PF_PAINT_GOLD,
                  PF_PAINT_BRASS);
    sunken(screen, (pf_box){10, 4, PF_SCREEN_WIDTH - 20, SIGN_HEIGHT}, PF_PAINT_INK);
    for (int x = 14; x < PF_SCREEN_WIDTH - 12; x += 10) {
        pf_draw_rect(screen, x, 6, 2, 2, PF_PAINT_GOLD);
        pf_draw_rect(screen, x, SIGN_HEIGHT, 2, 2, PF_PAINT_GOLD);
    }
    sunken(screen, (pf_box){10, NEWS_Y - 3, PF_SCREEN_WIDTH - 20, 14}, PF_PAINT_INK);
    for (int i = 0; i < (int)PF_COUNT(labels); i++) {
        pf_box box = readout_box(i);
        sunken(screen, box, PF_PAINT_INK);
        pf_draw_text(screen, box.x + 3, box.y + 2, &(pf_text_style){PF_PAINT_GREY, .small = true},
                     labels[i]);
    }
}

static void draw_readout(pf_bitmap *screen, int index, int64_t value, int colour) {
    pf_box box = readout_box(index);
    bool large = value < 100000 && value > -10000,
         small = value >= 100000000000 || value <= -10000000000;
    pf_draw_textf(screen, box.x + box.width - 3, box.y + (large ? 10 : 14),
                  &(pf_text_style){colour, .align = PF_RIGHT, .small = small, .scale = 1 + large},
                  "%" PRId64, value);
}

static void draw_sign(pf_bitmap *screen, const pf_design *design) {
    enum { LARGE_LETTERS = 18, MOST_LETTERS = 36 };
    pf_buffer name = {0};
    pf_machine_print_ascii(design->name[0] ? design->name : "Slot machine", MOST_LETTERS, &name);
    bool large = name.size <= LARGE_LETTERS;
    pf_text_style style = {
        PF_PAINT_GOLD,
        {PF_PAINT_WHITE, PF_PAINT_PANEL, 0, 0, 0, PF_PAINT_ORANGE, PF_PAINT_ORANGE, PF_PAINT_RED},
        PF_CENTRE,
        .scale = 1 + large};
    pf_draw_text(screen, MIDDLE, large ? 12 : 15, &style, pf_buffer_text(&name));
    pf_buffer_free(&name);
}

// A stop with several symbols shows its first two, one over the other.
static void draw_face(pf_bitmap *screen, const pf_design *design, int face, pf_box cell) {
    uint64_t symbols = design->shows[face], rest = symbols & (symbols - 1);
    cell.height /= rest ? 2 : 1;
    pf_design_draw_symbol(screen, design, __builtin_ctzll(symbols), cell);
    cell.y += cell.height;
    if (rest)
        pf_design_draw_symbol(screen, design, __builtin_ctzll(rest), cell);
}

static void draw_reels(pf_canvas *canvas, pf_bitmap *screen, const pf_machine_pose *pose,
                       const pf_design *design) {
    const pf_machine_view *view = &pose->view;
    int width = (int)pf_min((GLASS_WIDTH + GAP) / design->reel_count - GAP, WIDEST_CELL);
    int height = (int)pf_min(GLASS_HEIGHT / design->rows, TALLEST_CELL),
        tall = height * design->rows;
    int wide = design->reel_count * (width + GAP) - GAP, left = MIDDLE - wide / 2,
        top = GLASS_Y + (GLASS_HEIGHT - tall) / 2;
    uint64_t winners = pose->spinning ? 0 : pf_machine_winners(view);
    sunken(screen, (pf_box){left - 2, top - 2, wide + 4, tall + 4}, PF_PAINT_INK);
    // The Copper shades the paper, so that the reels look round.
    pf_copper_gradient(canvas, top, tall / 4, PF_PAINT_PAPER, 0xA99, palette[PF_PAINT_PAPER]);
    pf_copper_gradient(canvas, top + tall - tall / 4, tall / 4, PF_PAINT_PAPER,
                       palette[PF_PAINT_PAPER], 0xA99);
    for (int reel = 0; reel < design->reel_count; reel++) {
        pf_draw_rect(screen, left + reel * (width + GAP), top, width, tall, PF_PAINT_PAPER);
        int drop = pose->past[reel] * height / PF_MACHINE_ROLL_FRAMES;
        if (drop) {
            pf_box above = {left + reel * (width + GAP), top + drop - height, width, height};
            pf_bitmap_clip(screen, above.x, top, width, tall);
            draw_face(screen, design, pose->coming[reel], above);
        }
        for (int row = 0; row < design->rows; row++) {
            pf_box cell = {left + reel * (width + GAP), top + drop + row * height, width, height};
            if (winners >> (8 * reel + row) & 1) {
                pf_draw_rect(screen, cell.x, cell.y, width, height, PF_PAINT_RED);
                pf_draw_rect(screen, cell.x + 2, cell.y + 2, width - 4, height - 4, PF_PAINT_PANEL);
            }
            draw_face(screen, design, pf_window_face(view->windows[reel], row), cell);
        }
        pf_bitmap_unclip(screen);
    }
}

void pf_machine_draw_pose(const void *shown, pf_canvas *canvas) {
    const pf_machine_pose *pose = shown;
    const pf_machine_view *view = &pose->view;
    const pf_design *design = pf_machine_design(&view->rules);
    pf_palette_set(canvas, 0, palette, PF_COUNT(palette));
    pf_copper_gradient(canvas, 0, PF_SCREEN_HEIGHT, PF_PAINT_BODY, 0x923, 0x302);
    pf_bitmap *screen = pf_screen_open_copy(pf_bitmap_cached(
        canvas, paint_cabinet, 0, PF_SCREEN_WIDTH, PF_SCREEN_HEIGHT, PF_CABINET_PLANES));
    draw_sign(screen, design);
    draw_reels(canvas, screen, pose, design);
    char news[PF_NAME_SIZE] = "Good luck";
    if (!pose->spinning)
        pf_machine_news(view, news);
    pf_draw_text(screen, MIDDLE, NEWS_Y,
                 &(pf_text_style){view->win ? PF_PAINT_LIME : PF_PAINT_GREY, .align = PF_CENTRE},
                 news);
    draw_readout(screen, 0, view->pot, PF_PAINT_GOLD);
    draw_readout(screen, 1, pf_max(view->bet, 1) * view->rules.cost, PF_PAINT_WHITE);
    draw_readout(screen, 2, view->win, view->win ? PF_PAINT_LIME : PF_PAINT_SLATE);
}

void pf_machine_draw(const void *seen, pf_canvas *canvas) {
    pf_machine_draw_pose(&(pf_machine_pose){.view = *(const pf_machine_view *)seen}, canvas);
}
