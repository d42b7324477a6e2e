#include "sim/slots/cabinet.h"

#include <inttypes.h>
#include <stdio.h>

enum { CENTRE = PF_SCREEN_WIDTH / 2, TABLE_ROWS = 2, READOUTS = 3 };

static const pf_box sign = {8, 3, 304, 32};
static const pf_box body = {48, 38, 224, 104};
static const pf_box news = {4, 145, 312, 15};
static const pf_box table = {4, 199, 312, 55};

static const uint16_t palette[] = {
    [PF_PAINT_ROOM] = 0x204,  [PF_PAINT_INK] = 0x001,        [PF_PAINT_WHITE] = 0xFFF,
    [PF_PAINT_PAPER] = 0xFFE, [PF_PAINT_GOLD] = 0xFD3,       [PF_PAINT_BRASS] = 0xA60,
    [PF_PAINT_BODY] = 0xC13,  [PF_PAINT_SLATE] = 0x557,      [PF_PAINT_RED] = 0xF33,
    [PF_PAINT_BLUE] = 0x24D,  [PF_PAINT_GREEN] = 0x194,      [PF_PAINT_GREY] = 0xAAC,
    [PF_PAINT_PANEL] = 0x113, [PF_PAINT_FIRST_SEAT] = 0x4DF, [PF_PAINT_SECOND_SEAT] = 0xF94,
    [PF_PAINT_LIME] = 0x7F6,
};

static pf_box window_box(int reel) {
    return (pf_box){62 + 68 * reel, 48, 60, 84};
}

static pf_box meter_box(int side) {
    return (pf_box){side ? 287 : 15, 48, 18, 92};
}

static pf_box readout_box(int index) {
    return (pf_box){4 + 105 * index, 163, 102, 33};
}

static pf_box grown(pf_box box, int by) {
    return (pf_box){box.x - by, box.y - by, box.width + 2 * by, box.height + 2 * by};
}

static void fill(pf_bitmap *bitmap, pf_box box, pf_paint colour) {
    pf_draw_rect(bitmap, box.x, box.y, box.width, box.height, colour);
}

static void edge(pf_bitmap *bitmap, pf_box box, pf_paint light, pf_paint dark) {
    pf_draw_bevel(bitmap, box.x, box.y, box.width, box.height, light, dark);
}

static void paint_panel(pf_bitmap *bitmap, pf_box box) {
    fill(bitmap, box, PF_PAINT_PANEL);
    edge(bitmap, box, PF_PAINT_SLATE, PF_PAINT_SLATE);
}

static void paint_casing(pf_bitmap *bitmap, pf_box box) {
    fill(bitmap, box, PF_PAINT_BODY);
    edge(bitmap, box, PF_PAINT_GOLD, PF_PAINT_BRASS);
    edge(bitmap, grown(box, -1), PF_PAINT_BRASS, PF_PAINT_GOLD);
}

static const pf_art bulb = PF_ART("#=4 o=2", ".#.", "#o#", ".#.");
static const pf_art pointer =
    PF_ART("#=4 :=5", "#.....", "###...", "#####.", "######", "###::.", "#::...", ":.....");

static void paint_sign(pf_bitmap *bitmap, const char *title) {
    paint_casing(bitmap, sign);
    fill(bitmap, grown(sign, -7), PF_PAINT_INK);
    for (int x = sign.x + 3; x < sign.x + sign.width - 4; x += 7) {
        pf_draw_art(bitmap, &bulb, x, sign.y + 3, 0);
        pf_draw_art(bitmap, &bulb, x, sign.y + sign.height - 6, 0);
    }
    pf_text_style letters = {
        .colour = PF_PAINT_GOLD,
        .ramp = {PF_PAINT_WHITE, PF_PAINT_WHITE, [4] = PF_PAINT_SECOND_SEAT, PF_PAINT_SECOND_SEAT,
                 PF_PAINT_RED},
        .align = PF_CENTRE,
        .scale = 2,
    };
    pf_draw_text(bitmap, CENTRE, sign.y + 9, &letters, title);
}

static void paint_lever(pf_bitmap *bitmap) {
    int x = body.x + body.width + 20, top = body.y + 14, hub = body.y + 78;
    pf_draw_rect(bitmap, x - 20, hub - 12, 7, 24, PF_PAINT_BRASS);
    pf_draw_rect(bitmap, x - 13, hub - 5, 16, 10, PF_PAINT_GREY);
    pf_draw_bevel(bitmap, x - 13, hub - 5, 16, 10, PF_PAINT_WHITE, PF_PAINT_SLATE);
    pf_draw_rect(bitmap, x - 2, top, 5, hub - top - 4, PF_PAINT_GREY);
    pf_draw_bevel(bitmap, x - 2, top, 5, hub - top - 4, PF_PAINT_WHITE, PF_PAINT_SLATE);
    pf_draw_disc(bitmap, x, top, 10, PF_PAINT_BODY);
    pf_draw_disc(bitmap, x - 1, top - 1, 8, PF_PAINT_RED);
    pf_draw_disc(bitmap, x - 4, top - 4, 2, PF_PAINT_WHITE);
}

static void paint_machine(pf_bitmap *bitmap, uint64_t cabinet) {
    static const char *const titles[] = {"VEGAS SLOTS", "DOUBLE DARE", "TAKE IT"};
    paint_sign(bitmap, titles[cabinet]);
    paint_casing(bitmap, body);
    for (int reel = 0; reel < PF_REELS; reel++) {
        fill(bitmap, grown(window_box(reel), 2), PF_PAINT_INK);
        edge(bitmap, grown(window_box(reel), 3), PF_PAINT_BRASS, PF_PAINT_BRASS);
        fill(bitmap, window_box(reel), PF_PAINT_PAPER);
    }
    int line_y = body.y + body.height / 2;
    pf_draw_art(bitmap, &pointer, body.x + 6, line_y, PF_CENTRED);
    pf_draw_art(bitmap, &pointer, body.x + body.width - 6, line_y, PF_CENTRED | PF_FLIP_X);
    paint_panel(bitmap, grown(meter_box(0), 2));
    if (cabinet == PF_CABINET_SLOTS)
        paint_lever(bitmap);
    else
        paint_panel(bitmap, grown(meter_box(1), 2));
    paint_panel(bitmap, news);
    for (int index = 0; index < READOUTS; index++)
        paint_panel(bitmap, readout_box(index));
    paint_panel(bitmap, table);
}

pf_bitmap *pf_cabinet_open(pf_canvas *canvas, pf_cabinet cabinet) {
    static const uint16_t bodies[][2] = {{0xD24, 0x601}, {0x36E, 0x116}, {0x1A7, 0x043}};
    enum { CURVE_ROWS = 22, SHADE = 0x776 };
    pf_palette_set(canvas, 0, palette, PF_COUNT(palette));
    pf_copper_gradient(canvas, 0, PF_SCREEN_HEIGHT, PF_PAINT_ROOM, 0x416, 0x002);
    pf_copper_gradient(canvas, 0, body.y + body.height, PF_PAINT_BODY, bodies[cabinet][0],
                       bodies[cabinet][1]);
    // The Copper shades the paper towards the windows' edges, so that the reels look round.
    pf_box window = window_box(0);
    uint16_t paper = palette[PF_PAINT_PAPER];
    pf_copper_gradient(canvas, window.y, CURVE_ROWS, PF_PAINT_PAPER, SHADE, paper);
    pf_copper_gradient(canvas, window.y + window.height - CURVE_ROWS, CURVE_ROWS, PF_PAINT_PAPER,
                       paper, SHADE);
    return pf_screen_open_copy(pf_bitmap_cached(canvas, paint_machine, cabinet, PF_SCREEN_WIDTH,
                                                PF_SCREEN_HEIGHT, PF_CABINET_PLANES));
}

static void paint_shutter(pf_bitmap *bitmap, uint64_t key) {
    (void)key;
    enum { SLAT_ROWS = 7 };
    pf_draw_rect(bitmap, 0, 0, bitmap->width, bitmap->height, PF_PAINT_SLATE);
    for (int y = 0; y < bitmap->height; y += SLAT_ROWS)
        pf_draw_bevel(bitmap, -1, y, bitmap->width + 2, SLAT_ROWS, PF_PAINT_GREY, PF_PAINT_PANEL);
    pf_text_style mark = {.colour = PF_PAINT_GOLD,
                          .align = PF_CENTRE,
                          .scale = 5,
                          .outline = true,
                          .edge_colour = PF_PAINT_INK};
    pf_draw_text(bitmap, bitmap->width / 2 + 2, bitmap->height / 2 - 18, &mark, "?");
}

// The shutter comes down from above, and covers the window after PF_SHUTTER_FRAMES.
static void draw_shutter(pf_bitmap *screen, pf_box box, int frames) {
    const pf_bitmap *shutter = pf_bitmap_cached(screen->canvas, paint_shutter, 0, box.width,
                                                box.height, PF_CABINET_PLANES);
    int rows = box.height * frames / PF_SHUTTER_FRAMES;
    pf_draw_part(screen, shutter, (pf_box){0, box.height - rows, box.width, rows}, box.x, box.y,
                 PF_OPAQUE);
}

// The next symbol is just in sight above, and the last one below. `past` is as in pf_roll.
static void draw_symbols(pf_bitmap *screen, pf_box box, unsigned symbol, int past) {
    enum { PITCH = 50 };
    int y = box.y + box.height / 2 + past * PITCH / PF_ROLL_FRAMES;
    pf_bitmap_clip(screen, box.x, box.y, box.width, box.height);
    for (int ahead = -1; ahead <= 1 + (past > 0); ahead++)
        pf_symbol_draw(screen, (symbol + (unsigned)ahead) % PF_SYMBOLS, box.x + box.width / 2,
                       y - ahead * PITCH);
    pf_bitmap_unclip(screen);
}

void pf_cabinet_reels(pf_bitmap *screen, const uint8_t reels[PF_REELS], unsigned lit,
                      pf_paint colour) {
    for (int reel = 0; reel < PF_REELS; reel++) {
        if (lit >> reel & 1) {
            fill(screen, grown(window_box(reel), 3), colour);
            fill(screen, window_box(reel), PF_PAINT_PAPER);
        }
        if (reels[reel] == PF_COVERED)
            draw_shutter(screen, window_box(reel), PF_SHUTTER_FRAMES);
        else
            draw_symbols(screen, window_box(reel), reels[reel], 0);
    }
}

void pf_cabinet_roll(pf_bitmap *screen, const pf_roll *roll) {
    for (int reel = 0; reel < PF_REELS; reel++)
        draw_symbols(screen, window_box(reel), roll->symbols[reel], roll->past[reel]);
    if (roll->shutter)
        draw_shutter(screen, window_box(PF_MIDDLE), roll->shutter);
}

void pf_cabinet_meter(pf_bitmap *screen, int side, int64_t value, int64_t full, pf_paint colour) {
    pf_box box = meter_box(side);
    int rows = (int)((pf_clamp(value, 0, full) * box.height + full - 1) / full);
    pf_draw_rect(screen, box.x, box.y + box.height - rows, box.width, rows, colour);
    pf_text_style label = {.colour = PF_PAINT_WHITE, .align = PF_CENTRE, .small = true};
    pf_draw_textf(screen, box.x + box.width / 2, box.y - 9, &label, "%" PRId64, full);
}

void pf_cabinet_news(pf_bitmap *screen, pf_paint colour, const char *text) {
    pf_text_style style = {.colour = colour, .align = PF_CENTRE};
    style.small = pf_text_width(&style, text) > news.width - 2;
    pf_draw_text(screen, CENTRE, news.y + 4, &style, text);
}

pf_box pf_cabinet_readout(pf_bitmap *screen, int index, const char *label, pf_paint colour,
                          bool lit) {
    enum { LABEL_ROWS = 12 };
    pf_box box = readout_box(index);
    if (lit) {
        edge(screen, box, colour, colour);
        pf_draw_rect(screen, box.x, box.y, box.width, LABEL_ROWS, colour);
    }
    pf_text_style style = {.colour = lit ? PF_PAINT_INK : colour, .align = PF_CENTRE};
    pf_draw_text(screen, box.x + box.width / 2, box.y + 3, &style, label);
    return (pf_box){box.x + 2, box.y + LABEL_ROWS + 3, box.width - 4, 2 * PF_FONT_HEIGHT};
}

void pf_cabinet_number(pf_bitmap *screen, pf_box box, int64_t value, pf_paint colour) {
    char digits[24];
    int width = snprintf(digits, sizeof digits, "%" PRId64, value) * PF_FONT_WIDTH;
    bool large = 2 * width <= box.width;
    pf_text_style style = {
        .colour = colour, .align = PF_CENTRE, .small = width > box.width, .scale = 1 + large};
    pf_draw_text(screen, box.x + box.width / 2, box.y + (large ? 0 : 4), &style, digits);
}

void pf_cabinet_table(pf_bitmap *screen, const pf_cabinet_entry *entries, int count,
                      const char *footnote) {
    enum { ROW_PITCH = 21, TEXT_LEFT = 52 };
    int width = (table.width - 4) / (count / TABLE_ROWS);
    for (int i = 0; i < count; i++) {
        const pf_cabinet_entry *entry = &entries[i];
        int x = table.x + 4 + i / TABLE_ROWS * width, y = table.y + 5 + i % TABLE_ROWS * ROW_PITCH;
        if (entry->lit)
            pf_draw_rect(screen, x - 2, y - 2, width, PF_TILE_HEIGHT + 4, PF_PAINT_GOLD);
        pf_symbol_draw_tiles(screen, entry->symbols, x, y);
        pf_text_style pays = {.colour = entry->lit ? PF_PAINT_INK : PF_PAINT_GOLD};
        pf_text_style note = {.colour = entry->lit ? PF_PAINT_INK : PF_PAINT_GREY, .small = true};
        pf_draw_text(screen, x + TEXT_LEFT, y + (entry->note ? 8 : 4), &pays, entry->pays);
        if (entry->note)
            pf_draw_text(screen, x + TEXT_LEFT, y, &note, entry->note);
    }
    pf_text_style small = {.colour = PF_PAINT_GREY, .align = PF_CENTRE, .small = true};
    pf_draw_text(screen, CENTRE, table.y + table.height - 8, &small, footnote);
}
