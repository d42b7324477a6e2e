// Finds a strip's planes and sprites, and has the row loops decode them.
#include "sim/amiga/tuned/scanner.h"

#include <string.h>

#include "sim/amiga/blitter.h"
#include "sim/amiga/colour.h"

enum { FIRST_COVER = 7, SECOND_COVER = 7 << PF_SECOND_PLAYFIELD_SHIFT };

// Takes up a strip's mode, and says whether its planes cover the screen.
static bool find_mode(pf_planar *planar, const pf_strip *strip) {
    planar->planes = strip->planes;
    planar->dual = strip->dual;
    planar->second_in_front = strip->chips->reg.bplcon2 & PF_BPL_PF2PRI;
    bool covers = strip->left == 0 && strip->right == PF_SCREEN_WIDTH;
    for (int parity = 0; parity < 2; parity++) {
        int first_x = strip->data_x[parity];
        planar->skip[parity] = -first_x & 7;
        planar->stride[parity] = strip->stride[parity];
        covers &= first_x <= 0 && first_x + 16 * strip->words >= PF_SCREEN_WIDTH;
    }
    return covers;
}

// Points at such planes in chip RAM, and says whether the row loops may read them there.
static bool find_planes(pf_planar *planar, const pf_strip *strip) {
    bool direct = true;
    for (int plane = 0; direct && plane < strip->planes; plane++) {
        int first = (int)strip->chips->reg.plane[plane] - strip->data_x[plane & 1] / 8;
        int last = first + (strip->rows - 1) * strip->stride[plane & 1];
        direct = last >= 0 && pf_max(first, last) <= PF_CHIP_BYTES - PF_PLANE_READ_BYTES;
        planar->plane[plane] = strip->chips->ram + (direct ? first : 0);
    }
    return direct;
}

// Decodes a row from a copy, in which what was not fetched is 0.
static void decode_copy(pf_scanner *scanner, int row) {
    const pf_strip *strip = scanner->strip;
    uint8_t copy[PF_MAX_PLANES][PF_PLANE_READ_BYTES] = {0};
    pf_planar planar = scanner->planar;
    for (int plane = 0; plane < strip->planes; plane++) {
        int first = -(strip->data_x[plane & 1] + planar.skip[plane & 1]) / 8;
        uint32_t address = pf_strip_plane(strip, plane, row);
        for (int i = 0, byte = first; i <= PF_SCREEN_WIDTH / 8; i++, byte++)
            copy[plane][i] = byte >= 0 && byte < 2 * strip->words
                                 ? strip->chips->ram[(address + byte) % PF_CHIP_BYTES]
                                 : 0;
        planar.plane[plane] = copy[plane];
    }
    if (strip->planes)
        scanner->loops->decode(&planar, 0, PF_ALL_BLOCKS, &scanner->line);
    uint8_t *index = scanner->line.index + PF_LINE_MARGIN;
    memset(index, 0, strip->left);
    memset(index + strip->right, 0, PF_SCREEN_WIDTH - strip->right);
}

static uint8_t cover_that_hides(const pf_strip *strip, int pair) {
    uint16_t codes = strip->chips->reg.bplcon2;
    bool by_second = pair >= (codes >> 3 & 7);
    bool by_first = strip->dual ? pair >= (codes & 7) : by_second;
    return (by_first ? FIRST_COVER : 0) | (by_second ? SECOND_COVER : 0);
}

// Whatever hides a sprite also hides those behind it, so they can be laid on from the back.
static void find_sprites(pf_scanner *scanner, const pf_strip *strip) {
    scanner->sprite_count = 0;
    scanner->sprite_blocks = 0;
    for (unsigned rest = strip->sprites; rest;) {
        int channel = 31 - __builtin_clz(rest), pair = channel / 2;
        rest ^= 1U << channel;
        int x = pf_strip_sprite_x(strip, channel);
        int left = (int)pf_max(x, strip->left);
        int right = (int)pf_min(x + PF_SPRITE_WIDTH, strip->right);
        bool attached = pf_strip_attached(strip, pair);
        bool drawn_with_odd = attached && channel % 2 == 0 && strip->sprites >> channel & 2 &&
                              pf_strip_sprite_x(strip, channel + 1) == x;
        if (left >= right || drawn_with_odd)
            continue;
        scanner->sprites[scanner->sprite_count++] = (pf_scanned_sprite){
            .row = {.x = x,
                    .first_index = attached ? 16 : 16 + 4 * pair,
                    .hidden_by = cover_that_hides(strip, pair)},
            .channel = channel,
            .attached = attached,
            .visible = (uint16_t)(0xFFFFU >> (left - x) & ~(0xFFFFU >> (right - x)))};
        scanner->sprite_blocks |=
            1U << left / PF_BLOCK_PIXELS | 1U << (right - 1) / PF_BLOCK_PIXELS;
    }
}

// A row of a channel's plane, as seen through 16 columns from x.
static uint16_t word_at(const pf_strip *strip, int channel, int row, int plane, int x) {
    int offset = pf_strip_sprite_x(strip, channel) - x;
    if (!(strip->sprites >> channel & 1) || offset <= -PF_SPRITE_WIDTH || offset >= PF_SPRITE_WIDTH)
        return 0;
    return (uint16_t)((uint32_t)pf_strip_sprite_word(strip, channel, row, plane) << 16 >>
                      (16 + offset));
}

static void overlay(pf_scanner *scanner, pf_scanned_sprite *sprite, int row) {
    const pf_strip *strip = scanner->strip;
    uint16_t *planes = sprite->row.plane;
    if (sprite->attached)
        for (int plane = 0; plane < 4; plane++)
            planes[plane] = sprite->visible & word_at(strip, (sprite->channel & ~1) + plane / 2,
                                                      row, plane % 2, sprite->row.x);
    else
        for (int plane = 0; plane < 2; plane++)
            planes[plane] =
                sprite->visible & pf_strip_sprite_word(strip, sprite->channel, row, plane);
    scanner->loops->overlay(&sprite->row, &scanner->line);
}

void pf_scanner_start(pf_scanner *scanner, const pf_strip *strip) {
    scanner->strip = strip;
    if (!strip->continues) {
        scanner->loops = PF_SIMD_CHOOSE(pf_row_loops, pf_chips_level(strip->chips));
        scanner->line.half_brite = strip->planes == PF_MAX_PLANES && !strip->dual;
        scanner->covers = find_mode(&scanner->planar, strip);
        find_sprites(scanner, strip);
    }
    scanner->direct = scanner->covers && find_planes(&scanner->planar, strip);
    scanner->changed[0] = PF_ALL_BLOCKS;
    if (scanner->direct && strip->rows > 1)
        scanner->loops->compare(&scanner->planar, strip->rows, scanner->changed);
    else
        for (int row = 1; row < strip->rows; row++)
            scanner->changed[row] = strip->planes ? PF_ALL_BLOCKS : 0;
}

void pf_scanner_read(pf_scanner *scanner, int row) {
    if (scanner->direct)
        scanner->loops->decode(&scanner->planar, row, pf_scanner_changes(scanner, row),
                               &scanner->line);
    else
        decode_copy(scanner, row);
    for (int i = 0; i < scanner->sprite_count; i++)
        overlay(scanner, &scanner->sprites[i], row);
}

void pf_scanner_colours(pf_scanner *scanner, int row, uint16_t colours[PF_SCREEN_WIDTH]) {
    const pf_strip *strip = scanner->strip;
    if (strip->colours) {
        for (int x = 0; x < PF_SCREEN_WIDTH; x++)
            colours[x] = strip->colours[2 * x];
        return;
    }
    pf_scanner_read(scanner, row);
    uint16_t palette[PF_TABLE_ENTRIES];
    for (int index = 0; index < PF_COLOUR_REGISTERS; index++) {
        palette[index] = strip->chips->reg.colour[index];
        palette[PF_COLOUR_REGISTERS + index] = pf_colour_half(palette[index]);
    }
    const uint8_t *indexes = scanner->line.index + PF_LINE_MARGIN;
    int x = 0;
    for (int i = 0; i < strip->change_count; i++) {
        const pf_timed_write *change = &strip->changes[i];
        for (; x < change->time; x++)
            colours[x] = palette[indexes[x]];
        int index = (change->offset - PF_COLOR00) / 2;
        palette[index] = change->value & 0xFFF;
        palette[PF_COLOUR_REGISTERS + index] = pf_colour_half(palette[index]);
    }
    for (; x < PF_SCREEN_WIDTH; x++)
        colours[x] = palette[indexes[x]];
}
