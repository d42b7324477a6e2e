// Reads a picture's size and mode, allowing for the ways in which real files bend the format.
#include "sim/amiga/ilbm/parts.h"

enum { BMHD_BYTES = 20, MASK_PLANE = 1, LAST_MASKING = 3, HAM_COLOURS = 16 };

enum { // CAMG
    CAMG_INTERLACE = 0x4,
    CAMG_SUPER_HIRES = 0x20,
    CAMG_SECOND_IN_FRONT = 0x40,
    CAMG_HALF_BRITE = 0x80,
    CAMG_DUAL = 0x400,
    CAMG_HAM = 0x800,
    CAMG_HAS_MONITOR = 0x1000, // whose number is the high word
    CAMG_HIRES = 0x8000,
    LAST_TV_MONITOR = 2, // after the default and NTSC, PAL
};

typedef struct {
    int width, height, planes, masking, compression, page_width, page_height;
} header;

static pf_status read_header(const pf_iff_chunks *chunks, header *read, pf_error *error) {
    const uint8_t *at = chunks->bmhd.bytes;
    if (!at)
        return PF_IFF_REFUSE("it has no BMHD chunk, which gives a picture's size");
    if (chunks->bmhd.size < BMHD_BYTES)
        return PF_IFF_REFUSE("its BMHD chunk has %zu bytes, and needs %d", chunks->bmhd.size,
                             BMHD_BYTES);
    *read = (header){
        .width = (int)pf_iff_u16(at),
        .height = (int)pf_iff_u16(at + 2),
        .planes = at[8],
        .masking = at[9],
        .compression = at[10],
        .page_width = (int16_t)pf_iff_u16(at + 16),
        .page_height = (int16_t)pf_iff_u16(at + 18),
    };
    return PF_OK;
}

static pf_status check_header(header read, const pf_iff_chunks *chunks, pf_error *error) {
    bool indexed = read.planes >= 1 && read.planes <= PF_ILBM_BYTE_PLANES;
    if (chunks->dcol.bytes)
        return PF_IFF_REFUSE("it is in direct colour (DCOL), which cannot be shown");
    if (!read.planes && !chunks->body.bytes && chunks->cmap.bytes)
        return PF_IFF_REFUSE("it is only a palette, with no pixels");
    if (!indexed && chunks->type == PF_IFF_PBM)
        return PF_IFF_REFUSE("it is a PBM of %d planes, and only 1 to 8 can be read", read.planes);
    if (!indexed && read.planes != 24 && read.planes != 32)
        return PF_IFF_REFUSE("it has %d planes, and only 1 to 8, 24 and 32 can be read",
                             read.planes);
    if (!read.width || !read.height || (int64_t)read.width * read.height > PF_MAX_ILBM_PIXELS)
        return PF_IFF_REFUSE("it is %d by %d, and a picture must have 1 to %d pixels", read.width,
                             read.height, PF_MAX_ILBM_PIXELS);
    if (read.compression >
        (indexed && chunks->type == PF_IFF_ILBM ? PF_ILBM_VERTICAL : PF_ILBM_BYTE_RUN))
        return PF_IFF_REFUSE("it has compression %d, and only 0 (none), 1 (ByteRun1) and, in an "
                             "ILBM of up to 8 planes, 2 (vertical) can be read",
                             read.compression);
    if (read.masking > LAST_MASKING)
        return PF_IFF_REFUSE("it has masking %d, and ILBM defines only 0 to 3", read.masking);
    if (!chunks->body.bytes)
        return PF_IFF_REFUSE("it has no %s chunk, and so no pixels",
                             chunks->type == PF_IFF_ACBM ? "ABIT" : "BODY");
    return PF_OK;
}

// The CAMG chunk, unless it is absent or, as some programs left it in brushes, junk. The page then
// tells the screen, and the size of the palette tells HAM.
static uint32_t view_mode(header read, const pf_iff_chunks *chunks) {
    uint32_t camg = chunks->camg.bytes ? pf_iff_u32(chunks->camg.bytes) : 0;
    if (chunks->camg.bytes && (camg >> 16 == 0 || camg & CAMG_HAS_MONITOR))
        return camg;
    if (chunks->type == PF_IFF_PBM)
        return 0;
    bool ham = read.planes == PF_MAX_PLANES && chunks->cmap.size / 3 == HAM_COLOURS;
    return (ham ? CAMG_HAM : 0) | (read.page_width >= 640 && read.planes <= 4 ? CAMG_HIRES : 0) |
           (read.page_height >= 400 ? CAMG_INTERLACE : 0);
}

static pf_ilbm_mode choose_mode(int planes, uint32_t camg, size_t colours) {
    if (planes > PF_ILBM_BYTE_PLANES)
        return PF_ILBM_RGB;
    if (planes > PF_MAX_PLANES)
        return camg & CAMG_HAM ? PF_ILBM_HAM8 : PF_ILBM_PLAIN;
    if (camg & CAMG_HAM && planes >= 5)
        return PF_ILBM_HAM;
    if (camg & CAMG_DUAL)
        return PF_ILBM_DUAL;
    if (planes == PF_MAX_PLANES &&
        (camg & CAMG_HALF_BRITE || (colours && colours <= PF_COLOUR_REGISTERS)))
        return PF_ILBM_HALF_BRITE;
    return PF_ILBM_PLAIN;
}

static void read_mode(pf_ilbm *picture, uint32_t camg, const pf_iff_chunks *chunks) {
    picture->mode = choose_mode(picture->planes, camg, chunks->cmap.size / 3);
    picture->second_in_front = camg & CAMG_SECOND_IN_FRONT;
    picture->stray_ham = camg & CAMG_HAM && picture->planes < 5;
    picture->later_screen = camg & CAMG_SUPER_HIRES || camg >> 16 > LAST_TV_MONITOR;
    picture->hires = camg & CAMG_HIRES && !picture->later_screen;
    picture->interlaced = camg & CAMG_INTERLACE && !picture->later_screen;
}

pf_status pf_ilbm_read(pf_ilbm *picture, const void *bytes, size_t size, pf_error *error) {
    *picture = (pf_ilbm){0};
    pf_iff_chunks chunks = {0};
    header read;
    PF_TRY(pf_iff_find((pf_iff_span){bytes, size}, &chunks, &picture->count, error));
    PF_TRY(read_header(&chunks, &read, error));
    PF_TRY(check_header(read, &chunks, error));
    picture->width = read.width;
    picture->height = read.height;
    picture->planes = read.planes;
    picture->animated = chunks.animated;
    PF_TRY(pf_ilbm_read_body(picture, &chunks, (pf_ilbm_compression)read.compression,
                             read.masking == MASK_PLANE, error));
    read_mode(picture, view_mode(read, &chunks), &chunks);
    return pf_ilbm_read_palettes(picture, &chunks, error);
}

void pf_ilbm_free(pf_ilbm *picture) {
    pf_buffer_free(&picture->body);
    pf_buffer_free(&picture->palettes);
}
