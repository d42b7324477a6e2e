// A picture's palette, from CMAP, and the tables that replace it on each row: SHAM and CTBL.
#include "sim/amiga/ilbm/parts.h"

enum { TABLE_COLOURS = 16, SHAM_HEAD_BYTES = 2 };

static int count_colours(const pf_ilbm *picture) {
    static const int counts[] = {[PF_ILBM_HALF_BRITE] = 32,
                                 [PF_ILBM_HAM] = 16,
                                 [PF_ILBM_HAM8] = 64,
                                 [PF_ILBM_DUAL] = 16,
                                 [PF_ILBM_RGB] = 0};
    return picture->mode == PF_ILBM_PLAIN ? 1 << picture->planes : counts[picture->mode];
}

// Entries that a palette lacks are black. With no palette at all, they are grays.
static void read_cmap(const pf_ilbm *picture, pf_iff_span cmap, uint32_t *palette) {
    size_t colours = (size_t)picture->colours;
    size_t white = (picture->mode == PF_ILBM_DUAL ? 1U << picture->planes : colours) - 1;
    for (size_t index = 0; index < colours; index++) {
        if (index < cmap.size / 3)
            palette[index] = pf_iff_u16(cmap.bytes + 3 * index) << 8 | cmap.bytes[3 * index + 2];
        else if (cmap.size < 3 && index <= white)
            palette[index] = (uint32_t)(index * 255 / white * 0x010101);
    }
}

// A table has words of 0xRGB, 16 to a row unless it divides evenly into rows of the picture's own
// colours, or of all 32 registers.
static size_t table_colours(const pf_ilbm *picture, pf_iff_span table) {
    size_t per_row = table.size / 2 / picture->height;
    bool even = per_row * 2 * picture->height == table.size;
    return even && (per_row == (size_t)picture->colours || per_row == PF_COLOUR_REGISTERS)
               ? per_row
               : TABLE_COLOURS;
}

// A table that is short of rows gives each to two, for the fields of an interlaced picture. If it
// is still short, its last row stays.
static pf_status read_table(const pf_ilbm *picture, pf_iff_span table, size_t per_row,
                            uint32_t *palettes, pf_error *error) {
    size_t rows = table.size / 2 / per_row, height = (size_t)picture->height;
    size_t colours = (size_t)picture->colours;
    if (!rows)
        return PF_IFF_REFUSE("its %s chunk is cut off: it has no whole palette", picture->changes);
    bool paired =
        rows < height && (picture->interlaced || rows == height / 2 || rows == (height + 1) / 2);
    for (size_t y = 0; y < height; y++) {
        size_t row = pf_min((int64_t)(paired ? y / 2 : y), (int64_t)rows - 1);
        for (size_t index = 0; index < colours; index++)
            palettes[y * colours + index] =
                index < per_row
                    ? pf_ilbm_widen(pf_iff_u16(table.bytes + 2 * (row * per_row + index)))
                    : palettes[index];
    }
    return PF_OK;
}

// Some files have an older chunk as well as a newer, for the sake of older viewers.
static const char *newest_changes(const pf_iff_chunks *chunks) {
    return chunks->pchg.bytes   ? "PCHG"
           : chunks->ctbl.bytes ? "CTBL"
           : chunks->sham.bytes ? "SHAM"
                                : NULL;
}

static pf_status read_changes(const pf_ilbm *picture, const pf_iff_chunks *chunks,
                              uint32_t *palettes, pf_error *error) {
    if (chunks->pchg.bytes)
        return pf_ilbm_read_pchg(picture, chunks->pchg, palettes, error);
    if (chunks->ctbl.bytes)
        return read_table(picture, chunks->ctbl, table_colours(picture, chunks->ctbl), palettes,
                          error);
    pf_iff_span table = chunks->sham;
    if (table.size >= SHAM_HEAD_BYTES && pf_iff_u16(table.bytes) != 0)
        return PF_IFF_REFUSE("its SHAM chunk is of version %u, and only 0 can be read",
                             pf_iff_u16(table.bytes));
    pf_iff_skip(&table, SHAM_HEAD_BYTES);
    return read_table(picture, table, TABLE_COLOURS, palettes, error);
}

pf_status pf_ilbm_read_palettes(pf_ilbm *picture, const pf_iff_chunks *chunks, pf_error *error) {
    picture->colours = count_colours(picture);
    if (!picture->colours)
        return PF_OK;
    picture->changes = newest_changes(chunks);
    size_t entries = (size_t)picture->colours * (picture->changes ? picture->height : 1);
    pf_buffer_fill(&picture->palettes, 0, entries * sizeof(uint32_t));
    if (picture->palettes.failed)
        return PF_FAIL_MEMORY(error);
    uint32_t *palettes = (uint32_t *)(void *)picture->palettes.data;
    read_cmap(picture, chunks->cmap, palettes);
    if (picture->changes)
        PF_TRY(read_changes(picture, chunks, palettes, error));
    for (size_t i = 0; picture->planes <= PF_MAX_PLANES && i < entries; i++)
        palettes[i] = (palettes[i] >> 4 & 0x0F0F0F) * 0x11;
    return PF_OK;
}
