// A budget as a picture: a cell for each slot, lines down and clocks across, with scales and a key.
#include <stdio.h>
#include <string.h>

#include "sim/amiga/budget.h"
#include "sim/amiga/colour.h"
#include "sim/amiga/kit/font.h"

enum {
    CELL_WIDTH = 3,
    CELL_HEIGHT = 2,
    LEFT = 32,
    TOP = 16,
    KEY_TOP = TOP + CELL_HEIGHT * PF_FRAME_LINES + 8,
    KEY_ROW = 12,
    KEY_COLUMN = 228,
    KEY_COLUMNS = 3,
    SCALE_STEP = 0x20,
    INK = 0xDDD,
};

static const uint16_t colours[PF_BUS_USERS] = {0x223, 0x888, 0xE69, 0x39E, 0xFD3, 0x2A6};

static void fill(uint8_t *rgb, int left, int top, int width, int height, uint16_t colour) {
    for (int y = top; y < top + height; y++)
        for (int x = left; x < left + width && x < PF_BUDGET_WIDTH; x++)
            pf_colours_to_rgb(&colour, 1, &rgb[3 * (y * PF_BUDGET_WIDTH + x)]);
}

static void write_text(uint8_t *rgb, int left, int top, const char *text) {
    for (; *text; text++, left += PF_FONT_WIDTH)
        for (int y = 0; y < PF_FONT_HEIGHT; y++)
            for (int x = 0; x < PF_FONT_WIDTH; x++)
                if (pf_font_ink(false, (unsigned char)*text, x, y))
                    fill(rgb, left + x, top + y, 1, 1, INK);
}

static void draw_scales(uint8_t *rgb) {
    char text[16];
    for (int clock = 0; clock + 8 < PF_LINE_CLOCKS; clock += SCALE_STEP) {
        snprintf(text, sizeof text, "$%02X", clock);
        fill(rgb, LEFT + CELL_WIDTH * clock, TOP - 4, 1, 4, INK);
        write_text(rgb, LEFT + CELL_WIDTH * clock, 3, text);
    }
    for (int line = 0; line < PF_FRAME_LINES; line += SCALE_STEP) {
        snprintf(text, sizeof text, "%3d", line);
        fill(rgb, LEFT - 4, TOP + CELL_HEIGHT * line, 4, 1, INK);
        write_text(rgb, 2, TOP + CELL_HEIGHT * line, text);
    }
}

static void draw_key(const pf_budget *budget, uint8_t *rgb) {
    char text[96];
    for (pf_bus_user user = 0; user < PF_BUS_USERS; user++) {
        int x = LEFT + (int)user % KEY_COLUMNS * KEY_COLUMN;
        int y = KEY_TOP + (int)user / KEY_COLUMNS * KEY_ROW;
        snprintf(text, sizeof text, "%-8s%5.1f%%", pf_budget_name(user),
                 pf_budget_percent(budget, user));
        fill(rgb, x, y, PF_FONT_WIDTH, PF_FONT_HEIGHT, colours[user]);
        write_text(rgb, x + 2 * PF_FONT_WIDTH, y, text);
    }
    snprintf(text, sizeof text, "%d KB of chip RAM. The blits %s in a fiftieth of a second.",
             (pf_budget_bytes(budget) + 1023) / 1024, budget->late_slots ? "do not fit" : "fit");
    write_text(rgb, LEFT, KEY_TOP + 2 * KEY_ROW + 2, text);
}

void pf_budget_draw(const pf_budget *budget, uint8_t *rgb) {
    memset(rgb, 0, 3 * (size_t)PF_BUDGET_WIDTH * PF_BUDGET_HEIGHT);
    for (int line = 0; line < PF_FRAME_LINES; line++)
        for (int clock = 0; clock < PF_LINE_CLOCKS; clock++)
            fill(rgb, LEFT + CELL_WIDTH * clock, TOP + CELL_HEIGHT * line, CELL_WIDTH, CELL_HEIGHT,
                 colours[budget->slots[line][clock]]);
    draw_scales(rgb);
    draw_key(budget, rgb);
}
