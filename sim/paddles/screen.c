// Printing on the VIC's screen, and reading it out as text.
#include "sim/paddles/screen.h"

static const char glyph_texts[PF_GLYPHS][3] = {
    [PF_GLYPH_BLANK] = "  ",       [PF_GLYPH_BALL] = "()",        [PF_GLYPH_WALL] = "--",
    [PF_GLYPH_BRICK_LEFT] = "[=",  [PF_GLYPH_BRICK_RIGHT] = "=]", [PF_GLYPH_BAT_TOP] = "##",
    [PF_GLYPH_BAT_UPRIGHT] = "##", [PF_GLYPH_BAT_BOTTOM] = "##",  [PF_GLYPH_BAT_LEFT] = "##",
    [PF_GLYPH_BAT_LEVEL] = "##",   [PF_GLYPH_BAT_RIGHT] = "##",   [PF_GLYPH_NET_LEFT] = " .",
    [PF_GLYPH_NET_RIGHT] = "  ",
};

void pf_vic_print(pf_vic_screen *screen, int column, int row, const char *text,
                  pf_vic_colour colour) {
    for (; *text; text++)
        pf_vic_poke(screen, column++, row, *text, colour);
}

void pf_vic_print_number(pf_vic_screen *screen, int column, int row, unsigned number, int digits,
                         pf_vic_colour colour) {
    for (; digits > 0; number /= 10)
        pf_vic_poke(screen, column + --digits, row, '0' + (int)(number % 10), colour);
}

void pf_vic_wall(pf_vic_screen *screen, int row, pf_vic_colour colour) {
    for (int column = 0; column < PF_VIC_COLUMNS; column++)
        pf_vic_poke(screen, column, row, PF_GLYPH_WALL, colour);
}

const char *pf_vic_colour_name(pf_vic_colour colour) {
    static const char *const names[PF_VIC_COLOURS] = {"black",  "white", "red",  "cyan",
                                                      "purple", "green", "blue", "yellow"};
    return names[colour];
}

// A word's letters stay together, and the room that they leave comes after the word.
static void write_row(const pf_vic_cell *cells, pf_buffer *out) {
    size_t letters = 0;
    for (int column = 0; column < PF_VIC_COLUMNS; column++) {
        int glyph = cells[column].glyph;
        if (glyph >= PF_GLYPHS) {
            pf_buffer_putc(out, (char)glyph);
            letters++;
            continue;
        }
        pf_buffer_fill(out, ' ', letters);
        letters = 0;
        pf_buffer_add(out, glyph_texts[glyph], 2);
    }
    pf_buffer_fill(out, ' ', letters);
}

void pf_vic_write_text(const pf_vic_screen *screen, const char *notes, pf_buffer *out) {
    for (int row = 0; row < PF_VIC_ROWS; row++) {
        pf_buffer_printf(out, "%2d |", row);
        write_row(screen->cells[row], out);
        int length = (int)strcspn(notes, "\n");
        pf_buffer_printf(out, "|%s%.*s\n", length ? "  " : "", length, notes);
        notes += length + (notes[length] == '\n');
    }
    pf_buffer_puts(out, "   +0---2---4---6---8---10--12--14--16--18--20--+\n");
}
