// The tuned RGB painter: a row is the one above, but for the blocks that changed.
#include <string.h>

#include "sim/amiga/colour.h"
#include "sim/amiga/tuned/painters.h"
#include "sim/amiga/tuned/scanner.h"

enum { ROW_BYTES = 3 * PF_SCREEN_WIDTH };

typedef struct {
    pf_scanner scanner;
    _Alignas(64) pf_colour_table tables[3];
    uint8_t *rgb;
} painter;

static void update_tables(painter *self, const pf_registers *reg) {
    for (uint32_t rest = reg->new_colours; rest; rest &= rest - 1) {
        int index = __builtin_ctz(rest);
        for (int component = 0; component < 3; component++) {
            uint8_t *entry = &self->tables[component][index];
            entry[0] = pf_colour_byte(reg->colour[index], component);
            entry[PF_COLOUR_REGISTERS] =
                pf_colour_byte(pf_colour_half(reg->colour[index]), component);
        }
    }
}

// The library's copy is quicker than the string instruction that a known size would become.
static void copy_row(uint8_t *rgb) {
    static volatile const size_t bytes = ROW_BYTES;
    memcpy(rgb, rgb - ROW_BYTES, bytes);
}

static void paint(const pf_strip *strip, void *context) {
    painter *self = context;
    pf_scanner *scanner = &self->scanner;
    update_tables(self, &strip->chips->reg);
    pf_scanner_start(scanner, strip);
    uint8_t *rgb = self->rgb + strip->y * ROW_BYTES;
    for (int row = 0; row < strip->rows; row++, rgb += ROW_BYTES) {
        if (!pf_strip_has_table(strip)) {
            uint16_t colours[PF_SCREEN_WIDTH];
            pf_scanner_colours(scanner, row, colours);
            pf_colours_to_rgb(colours, PF_SCREEN_WIDTH, rgb);
            continue;
        }
        unsigned blocks = pf_scanner_changes(scanner, row);
        if (blocks != PF_ALL_BLOCKS)
            copy_row(rgb);
        if (blocks) {
            pf_scanner_read(scanner, row);
            scanner->loops->to_rgb(&scanner->line, blocks, self->tables, rgb);
        }
    }
}

void pf_tuned_rgb(pf_chips *chips, uint8_t *rgb) {
    painter self = {.rgb = rgb};
    pf_strips_run(chips, paint, &self);
}
