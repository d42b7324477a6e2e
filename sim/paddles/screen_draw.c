// Shows the VIC's screen on the Amiga's chips: three bitplanes, with a blit for each run of
// characters.
#include "sim/amiga/kit.h"
#include "sim/paddles/charset.h"

enum { PLANES = 3 };

// Register 0 is the white paper, so that characters need only be ORed onto it.
static int register_of(int colour) {
    return colour ^ PF_VIC_WHITE;
}

static const uint16_t colours[PF_VIC_COLOURS] = {
    [PF_VIC_BLACK] = 0x000,  [PF_VIC_WHITE] = 0xFFF, [PF_VIC_RED] = 0xB22,  [PF_VIC_CYAN] = 0x6DD,
    [PF_VIC_PURPLE] = 0x92B, [PF_VIC_GREEN] = 0x3A3, [PF_VIC_BLUE] = 0x23B, [PF_VIC_YELLOW] = 0xDB2,
};

// The character that carries on a run of the same colour, or 0.
static int follower_of(int glyph) {
    static const uint8_t followers[PF_GLYPHS] = {
        [PF_GLYPH_WALL] = PF_GLYPH_WALL,
        [PF_GLYPH_BRICK_LEFT] = PF_GLYPH_BRICK_RIGHT,
        [PF_GLYPH_BRICK_RIGHT] = PF_GLYPH_BRICK_LEFT,
        [PF_GLYPH_BAT_LEVEL] = PF_GLYPH_BAT_LEVEL,
        [PF_GLYPH_NET_LEFT] = PF_GLYPH_NET_RIGHT,
    };
    return glyph < PF_GLYPHS ? followers[glyph] : 0;
}

static void paint_border(pf_bitmap *bitmap, uint64_t key) {
    (void)key;
    pf_draw_rect(bitmap, 0, 0, bitmap->width, bitmap->height, register_of(PF_VIC_CYAN));
    pf_draw_rect(bitmap, PF_PAPER_LEFT, PF_PAPER_TOP, PF_PAPER_WIDTH, PF_PAPER_HEIGHT, 0);
}

// Paints as long a run as fits. The key is its first character and its colour.
static void paint_run(pf_bitmap *bitmap, uint64_t key) {
    int glyph = (int)(key / PF_VIC_COLOURS), ink = register_of((int)(key % PF_VIC_COLOURS));
    for (int left = 0; left < bitmap->width; left += PF_CHARACTER_WIDTH) {
        for (int y = 0; y < PF_CHARACTER_HEIGHT; y++)
            for (int x = 0; x < PF_CHARACTER_WIDTH; x++)
                if (pf_charset_pixel(glyph, x, y))
                    pf_draw_pixel(bitmap, left + x, y, ink);
        glyph = follower_of(glyph);
    }
}

// Draws the run that starts in a cell, and returns its length.
static int draw_run(pf_bitmap *picture, const pf_vic_screen *screen, int column, int row) {
    const pf_vic_cell *cells = &screen->cells[row][column];
    int length = 1;
    while (column + length < PF_VIC_COLUMNS && cells[length].glyph &&
           cells[length].glyph == follower_of(cells[length - 1].glyph) &&
           cells[length].colour == cells->colour)
        length++;
    const pf_bitmap *run = pf_bitmap_cached(
        picture->canvas, paint_run, (uint64_t)cells->glyph * PF_VIC_COLOURS + cells->colour,
        length > 1 ? PF_PAPER_WIDTH : PF_CHARACTER_WIDTH, PF_CHARACTER_HEIGHT, PLANES);
    pf_draw_part(picture, run, (pf_box){0, 0, length * PF_CHARACTER_WIDTH, PF_CHARACTER_HEIGHT},
                 PF_PAPER_LEFT + column * PF_CHARACTER_WIDTH,
                 PF_PAPER_TOP + row * PF_CHARACTER_HEIGHT, PF_OR);
    return length;
}

void pf_vic_draw(const pf_vic_screen *screen, pf_canvas *canvas) {
    for (int colour = 0; colour < PF_VIC_COLOURS; colour++)
        pf_colour_set(canvas, register_of(colour), colours[colour]);
    pf_bitmap *picture = pf_screen_open_copy(
        pf_bitmap_cached(canvas, paint_border, 0, PF_SCREEN_WIDTH, PF_SCREEN_HEIGHT, PLANES));
    for (int row = 0; row < PF_VIC_ROWS; row++)
        for (int column = 0; column < PF_VIC_COLUMNS;)
            column += screen->cells[row][column].glyph ? draw_run(picture, screen, column, row) : 1;
}
