// Symbols are built from discs and rectangles, so that they fit a window of any size.
#include "sim/machine/art.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

// Places and sizes are in sixteenths of the symbol's radius, from its middle.
typedef struct {
    pf_bitmap *screen;
    int x, y, radius;
} easel;

static int scaled(const easel *at, int sixteenths) {
    return at->radius * sixteenths / 16;
}

static void ball(const easel *at, int x, int y, int size, int colour) {
    x = at->x + scaled(at, x);
    y = at->y + scaled(at, y);
    size = scaled(at, size);
    pf_draw_disc(at->screen, x, y, size, PF_PAINT_INK);
    pf_draw_disc(at->screen, x, y, size - 1, colour);
    if (size > 4)
        pf_draw_disc(at->screen, x - size / 3, y - size / 3, size / 6, PF_PAINT_WHITE);
}

static void stroke(const easel *at, int x0, int y0, int x1, int y1, int colour) {
    for (int i = 0; i <= at->radius / 12; i++)
        pf_draw_line(at->screen, at->x + scaled(at, x0) + i, at->y + scaled(at, y0),
                     at->x + scaled(at, x1) + i, at->y + scaled(at, y1), colour);
}

// An outlined shape that is the same on both sides, from its half-widths at even steps downwards.
static void profile(const easel *at, const char *widths, int colour) {
    int steps = (int)strlen(widths) - 1, height = 2 * at->radius;
    for (int pass = 0; height > 0 && pass < 2; pass++) {
        for (int row = pass; row <= height - pass; row++) {
            int place = row * steps, step = (int)pf_min(place / height, steps - 1),
                part = place - step * height;
            int half =
                at->radius *
                    ((widths[step] - 'a') * (height - part) + (widths[step + 1] - 'a') * part) /
                    (16 * height) +
                1 - pass;
            pf_draw_rect(at->screen, at->x - half, at->y - at->radius + row, 2 * half + 1, 1,
                         pass ? colour : PF_PAINT_INK);
        }
    }
}

static void fruit(const easel *at, int colour) {
    ball(at, 0, 2, 13, colour);
    stroke(at, 0, -10, 3, -15, PF_PAINT_INK);
    ball(at, 7, -12, 4, PF_PAINT_GREEN);
}

static void cherries(const easel *at, int colour) {
    stroke(at, -8, 2, 4, -15, PF_PAINT_GREEN);
    stroke(at, 8, 4, 4, -15, PF_PAINT_GREEN);
    ball(at, -8, 6, 8, colour);
    ball(at, 8, 8, 8, colour);
}

static void grapes(const easel *at, int colour) {
    static const int8_t places[][2] = {{0, 10}, {-5, 2}, {5, 2}, {-9, -6}, {9, -6}, {0, -6}};
    stroke(at, 0, -9, 3, -16, PF_PAINT_GREEN);
    for (size_t i = 0; i < PF_COUNT(places); i++)
        ball(at, places[i][0], places[i][1], 6, colour);
}

static void melon(const easel *at, int colour) {
    ball(at, 0, 0, 15, colour);
    for (int x = -7; x <= 7; x += 7)
        stroke(at, x, abs(x) / 3 - 13, x, 13 - abs(x) / 3, PF_PAINT_LIME);
}

static void bell(const easel *at, int colour) {
    profile(at, "bhjkklmppaa", colour);
    ball(at, 0, 13, 4, PF_PAINT_BRASS);
    stroke(at, -4, -9, -6, 3, PF_PAINT_WHITE);
}

static void star(const easel *at, int colour) {
    profile(at, "abdgqgdba", colour);
}

static void gem(const easel *at, int colour) {
    profile(at, "jqmiea", colour);
    stroke(at, -14, -10, 13, -10, PF_PAINT_WHITE);
    stroke(at, -5, -10, 0, 12, PF_PAINT_WHITE);
}

static void letter(const easel *at, const char *text, int width, int colour, int edge) {
    int letters = (int)pf_max((int64_t)strlen(text), 1);
    int scale = (int)pf_clamp(pf_min(width / (PF_FONT_WIDTH * letters), at->radius / 4), 0, 8);
    pf_text_style style = {colour,         .align = PF_CENTRE,        .small = !scale,
                           .scale = scale, .outline = edge != colour, .edge_colour = edge};
    pf_draw_text(at->screen, at->x + (scale + 1) / 2,
                 at->y - (scale ? PF_FONT_HEIGHT * scale - scale : PF_SMALL_FONT_HEIGHT) / 2,
                 &style, text);
}

static void seven(const easel *at, int colour) {
    letter(at, "7", 2 * at->radius, colour, PF_PAINT_INK);
}

static void plate(const easel *at, const char *text, int width, int colour) {
    pf_box box = {at->x - width / 2, at->y - scaled(at, 9), width, 2 * scaled(at, 9) + 1};
    pf_draw_rect(at->screen, box.x, box.y, box.width, box.height, colour);
    pf_draw_bevel(at->screen, box.x, box.y, box.width, box.height, PF_PAINT_GOLD, PF_PAINT_BRASS);
    letter(at, text, width - 2, PF_PAINT_WHITE, PF_PAINT_WHITE);
}

static const struct {
    const char *name;
    void (*paint)(const easel *at, int colour);
    int colour;
} pictures[] = {
    {"cherry", cherries, PF_PAINT_RED}, {"orange", fruit, PF_PAINT_ORANGE},
    {"lemon", fruit, PF_PAINT_GOLD},    {"plum", fruit, PF_PAINT_PLUM},
    {"apple", fruit, PF_PAINT_RED},     {"lime", fruit, PF_PAINT_LIME},
    {"grapes", grapes, PF_PAINT_PLUM},  {"melon", melon, PF_PAINT_GREEN},
    {"bell", bell, PF_PAINT_GOLD},      {"star", star, PF_PAINT_GOLD},
    {"seven", seven, PF_PAINT_RED},     {"7", seven, PF_PAINT_RED},
    {"ruby", gem, PF_PAINT_RED},        {"emerald", gem, PF_PAINT_GREEN},
    {"sapphire", gem, PF_PAINT_BLUE},   {"topaz", gem, PF_PAINT_ORANGE},
    {"amethyst", gem, PF_PAINT_PLUM},   {"diamond", gem, PF_PAINT_GREY},
};

static void badge(const easel *at, const char *name, int symbol, int width) {
    static const int colours[] = {PF_PAINT_BLUE,   PF_PAINT_RED,   PF_PAINT_GREEN, PF_PAINT_PLUM,
                                  PF_PAINT_ORANGE, PF_PAINT_SLATE, PF_PAINT_BRASS};
    static const char *const shapes[] = {"hnqqqnh", "qqqq", "ckqkc"};
    char text[4] = "";
    int letters = (int)pf_clamp(pf_min(width, 2 * at->radius) / PF_FONT_WIDTH, 2, sizeof text - 1);
    for (int i = 0; i < letters && name[i]; i++)
        text[i] = (char)(isascii(name[i]) ? toupper(name[i]) : '?');
    profile(at, shapes[symbol % PF_COUNT(shapes)], colours[symbol % PF_COUNT(colours)]);
    letter(at, text, 2 * at->radius - 4, PF_PAINT_WHITE, PF_PAINT_INK);
}

void pf_design_draw_symbol(pf_bitmap *screen, const pf_design *design, int symbol, pf_box box) {
    const char *name = design->symbols[symbol];
    easel at = {screen, box.x + box.width / 2, box.y + box.height / 2,
                (int)pf_clamp(pf_min(box.width, box.height) * 2 / 5, 2, 26)};
    for (size_t i = 0; i < PF_COUNT(pictures); i++) {
        if (strcasecmp(name, pictures[i].name) == 0) {
            pictures[i].paint(&at, pictures[i].colour);
            return;
        }
    }
    int width = (int)pf_min(box.width - 4, 3 * at.radius);
    if (strcasecmp(name, "bar") == 0)
        plate(&at, "BAR", width, PF_PAINT_INK);
    else if (symbol == design->spins[PF_PAID].wild)
        plate(&at, "WILD", width, PF_PAINT_RED);
    else if (strcasecmp(name, "blank") != 0)
        badge(&at, name, symbol, box.width);
}
