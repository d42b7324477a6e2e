// The tuned gray painter. A block that is the same as the one above cannot widen a range of
// brightness, so it is skipped, and a gray row in which nothing changed is the one above.
#include <string.h>

#include "sim/amiga/colour.h"
#include "sim/amiga/shrink.h"
#include "sim/amiga/tuned/painters.h"
#include "sim/amiga/tuned/scanner.h"

typedef struct {
    pf_scanner scanner;
    _Alignas(64) pf_colour_table table;
    pf_ranges ranges;
    int height, width;
    pf_patches patches; // unless the width is PF_GRAY_SIDE, which has a loop of its own
    int gray_row, first_y, last_y;
    unsigned widened; // blocks whose ranges hold more than the scanner's line
    bool differs;     // from the gray row above
    uint8_t *gray;
} painter;

static void update_table(painter *self, const pf_registers *reg) {
    for (uint32_t rest = reg->new_colours; rest; rest &= rest - 1) {
        int index = __builtin_ctz(rest);
        self->table[index] = pf_colour_luma(reg->colour[index]);
        self->table[PF_COLOUR_REGISTERS + index] =
            pf_colour_luma(pf_colour_half(reg->colour[index]));
    }
}

static void add_colours(painter *self, int row, bool start) {
    uint16_t colours[PF_SCREEN_WIDTH];
    pf_scanner_colours(&self->scanner, row, colours);
    pf_ranges *ranges = &self->ranges;
    if (start) {
        memset(ranges->darkest, UINT8_MAX, PF_SCREEN_WIDTH);
        memset(ranges->brightest, 0, PF_SCREEN_WIDTH);
    }
    for (int x = 0; x < PF_SCREEN_WIDTH; x++) {
        uint8_t luma = pf_colour_luma(colours[x]);
        ranges->darkest[x] = luma < ranges->darkest[x] ? luma : ranges->darkest[x];
        ranges->brightest[x] = luma > ranges->brightest[x] ? luma : ranges->brightest[x];
    }
    self->differs = true;
}

static void add_changes(painter *self, int row, bool start) {
    pf_scanner *scanner = &self->scanner;
    unsigned changed = pf_scanner_changes(scanner, row);
    unsigned blocks = changed | (start ? self->widened : 0);
    if (!blocks)
        return;
    if (changed)
        pf_scanner_read(scanner, row);
    scanner->loops->to_ranges(&scanner->line, blocks, self->table, start, &self->ranges);
    self->widened = start ? 0 : self->widened | blocks;
    self->differs = true;
}

// The same for several rows of one gray row, where no sprite needs the scanner's line.
static inline void add_span(painter *self, int row, int rows, bool start) {
    pf_scanner *scanner = &self->scanner;
    unsigned first = pf_scanner_changes(scanner, row), later = 0;
    for (int i = 1; i < rows; i++)
        later |= pf_scanner_changes(scanner, row + i);
    unsigned blocks = first | later | (start ? self->widened : 0);
    if (!blocks)
        return;
    scanner->loops->span(&scanner->planar, row, later ? rows : 1, blocks, self->table, start,
                         &self->ranges);
    self->widened = start ? later : self->widened | blocks;
    self->differs = true;
}

static inline void finish_gray_row(painter *self, bool usual) {
    int width = usual ? PF_GRAY_SIDE : self->width;
    uint8_t *gray = self->gray + self->gray_row++ * width;
    if (!self->differs)
        memcpy(gray, gray - width, (size_t)width);
    else if (width == PF_GRAY_SIDE)
        self->scanner.loops->shrink(&self->ranges, gray);
    else
        pf_shrink_row(&self->patches, 1, self->ranges.darkest, self->ranges.brightest, gray);
    self->differs = false;
    self->first_y = self->last_y + 1;
    self->last_y = usual ? pf_patch_start(self->gray_row + 1, PF_GRAY_SIDE, PF_SCREEN_HEIGHT) - 1
                         : pf_patch_start(self->gray_row + 1, self->height, PF_SCREEN_HEIGHT) - 1;
}

// `usual` is a constant, and says that the size is that of `gray`, which saves a division and a
// call.
__attribute__((always_inline)) static inline void paint(painter *self, const pf_strip *strip,
                                                        bool usual) {
    update_table(self, &strip->chips->reg);
    pf_scanner_start(&self->scanner, strip);
    bool has_table = pf_strip_has_table(strip);
    bool plain = has_table && self->scanner.direct && strip->planes && !self->scanner.sprite_count;
    for (int row = 0, y = strip->y, rows; row < strip->rows; row += rows, y += rows) {
        rows = plain ? (int)pf_min(strip->rows - row, self->last_y + 1 - y) : 1;
        if (plain)
            add_span(self, row, rows, y == self->first_y);
        else if (has_table)
            add_changes(self, row, y == self->first_y);
        else
            add_colours(self, row, y == self->first_y);
        if (y + rows > self->last_y)
            finish_gray_row(self, usual);
    }
}

static void paint_usual(const pf_strip *strip, void *context) {
    paint(context, strip, true);
}

static void paint_any(const pf_strip *strip, void *context) {
    paint(context, strip, false);
}

void pf_tuned_gray(pf_chips *chips, int height, int width, uint8_t *gray) {
    painter self = {.height = height,
                    .width = width,
                    .last_y = pf_patch_start(1, height, PF_SCREEN_HEIGHT) - 1,
                    .gray = gray};
    if (width != PF_GRAY_SIDE)
        pf_patches_lay_out(&self.patches, width);
    pf_strips_run(chips, height == PF_GRAY_SIDE && width == PF_GRAY_SIDE ? paint_usual : paint_any,
                  &self);
}
