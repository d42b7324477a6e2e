// Reads a PCHG chunk: a header, a bit for each line that changes the palette, and those lines'
// changes. All but the header may be Huffman coded.
#include "sim/amiga/ilbm/parts.h"

enum {
    HEAD_BYTES = 20,
    HUFFMAN_HEAD_BYTES = 8, // the sizes of the tree and of what it decodes
    HUFFMAN = 1,
    LEAF = 0x100,
    SMALL_CHANGES = 1,
    BIG_CHANGES = 2,
    MAX_MASK_BYTES = (UINT16_MAX + 1) / 8,
};

// After a fault it gives zeros, so its reader checks once a line.
typedef struct {
    pf_iff_span data, tree; // no tree if it is not coded
    size_t bits_read;
    const char *fault;
} stream;

static unsigned fail(stream *from, const char *fault) {
    from->fault = from->fault ? from->fault : fault;
    return 0;
}

static unsigned next_bit(stream *from) {
    size_t at = from->bits_read++;
    return at / 8 < from->data.size ? from->data.bytes[at / 8] >> (7 - at % 8) & 1
                                    : fail(from, "is cut off");
}

// The tree is signed words, with its root last. On a 0 bit, step to the word before, which is a
// leaf if it is marked. On a 1 bit, the word is a leaf, or if negative, the bytes to step by.
static unsigned next_coded_byte(stream *from) {
    int64_t at = (int64_t)from->tree.size / 2 - 1;
    while (!from->fault && at >= 0) {
        int word = (int16_t)pf_iff_u16(from->tree.bytes + 2 * at);
        if (next_bit(from)) {
            if (word >= 0)
                return word & 0xFF;
            at += word / 2;
        } else if (--at >= 0) {
            word = (int16_t)pf_iff_u16(from->tree.bytes + 2 * at);
            if (word > 0 && word & LEAF)
                return word & 0xFF;
        }
    }
    return fail(from, "has a damaged Huffman tree");
}

static unsigned next_byte(stream *from) {
    if (from->tree.bytes)
        return next_coded_byte(from);
    if (!from->data.size)
        return fail(from, "is cut off");
    from->data.size--;
    return *from->data.bytes++;
}

static unsigned next_word(stream *from) {
    unsigned high = next_byte(from);
    return high << 8 | next_byte(from);
}

static stream open_stream(pf_iff_span data, bool coded) {
    stream opened = {.data = data};
    if (!coded)
        return opened;
    if (data.size < HUFFMAN_HEAD_BYTES || pf_iff_u32(data.bytes) > data.size - HUFFMAN_HEAD_BYTES)
        return (stream){.fault = "is cut off"};
    opened.tree = (pf_iff_span){data.bytes + HUFFMAN_HEAD_BYTES, pf_iff_u32(data.bytes)};
    pf_iff_skip(&opened.data, HUFFMAN_HEAD_BYTES + opened.tree.size);
    return opened;
}

// Two counts, for registers 0 to 15 and 16 to 31, and a word for each change: a register and 0xRGB.
static void read_small_changes(stream *from, uint32_t palette[PF_ILBM_MAX_COLOURS]) {
    unsigned low = next_byte(from), high = next_byte(from);
    for (unsigned i = 0; i < low + high; i++) {
        unsigned change = next_word(from);
        palette[(i < low ? 0 : 16) + (change >> 12)] = pf_ilbm_widen(change);
    }
}

// A count, and for each change a register and then alpha, red, blue and green, in that order.
static void read_big_changes(stream *from, uint32_t palette[PF_ILBM_MAX_COLOURS]) {
    for (unsigned left = next_word(from); left && !from->fault; left--) {
        unsigned index = next_word(from), red = next_word(from) & 0xFF;
        unsigned blue = next_byte(from), green = next_byte(from);
        if (index < PF_ILBM_MAX_COLOURS)
            palette[index] = red << 16 | green << 8 | blue;
    }
}

pf_status pf_ilbm_read_pchg(const pf_ilbm *picture, pf_iff_span chunk, uint32_t *palettes,
                            pf_error *error) {
    if (chunk.size < HEAD_BYTES)
        return PF_IFF_REFUSE("its PCHG chunk is cut off inside its header");
    unsigned compression = pf_iff_u16(chunk.bytes), flags = pf_iff_u16(chunk.bytes + 2);
    int first = (int16_t)pf_iff_u16(chunk.bytes + 4), lines = (int)pf_iff_u16(chunk.bytes + 6);
    if (compression > HUFFMAN)
        return PF_IFF_REFUSE(
            "its PCHG chunk has compression %u, and only 0 (none) and 1 (Huffman) can be read",
            compression);
    if (!(flags & (SMALL_CHANGES | BIG_CHANGES)))
        return PF_IFF_REFUSE("its PCHG chunk does not say whether colours have 12 or 32 bits");
    pf_iff_skip(&chunk, HEAD_BYTES);
    stream from = open_stream(chunk, compression == HUFFMAN);
    uint8_t mask[MAX_MASK_BYTES] = {0};
    for (int i = 0; i < (lines + 31) / 32 * 4; i++)
        mask[i] = (uint8_t)next_byte(&from);

    uint32_t palette[PF_ILBM_MAX_COLOURS] = {0};
    size_t palette_bytes = picture->colours * sizeof *palette;
    memcpy(palette, palettes, palette_bytes);
    for (int y = (int)pf_min(first, 0); y < picture->height; y++) { // it may start above the top
        int line = y - first;
        if (line >= 0 && line < lines && mask[line / 8] & 0x80 >> line % 8)
            (flags & SMALL_CHANGES ? read_small_changes : read_big_changes)(&from, palette);
        if (from.fault)
            return PF_IFF_REFUSE("its PCHG chunk %s, by row %d of %d", from.fault,
                                 (int)pf_max(y, 0) + 1, picture->height);
        if (y >= 0)
            memcpy(palettes + y * picture->colours, palette, palette_bytes);
    }
    return PF_OK;
}
