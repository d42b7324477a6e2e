// Reads the chunks of an ILBM, allowing for the ways in which real files bend the format.
#include "sim/amiga/ilbm.h"

enum {
    ID_BYTES = 4,
    CHUNK_HEAD_BYTES = 8,
    FORM_HEAD_BYTES = 12,
    BMHD_BYTES = 20,
    MASK_PLANE = 1,
    LAST_MASKING = 3,
    BYTE_RUN = 1,
    CAMG_HAM = 0x800,
    CAMG_DUAL = 0x400,
    CAMG_HALF_BRITE = 0x80,
    HAM_COLOURS = 16,
};

#define REFUSE(...) PF_FAIL(error, PF_INVALID, NULL, __VA_ARGS__)

typedef struct {
    const uint8_t *bytes; // NULL for a chunk that is absent
    size_t size;
} span;

typedef struct {
    span header, palette, mode, body;
} chunks;

static unsigned u16(const uint8_t *at) {
    return (unsigned)at[0] << 8 | at[1];
}

static uint32_t u32(const uint8_t *at) {
    return u16(at) << 16 | u16(at + 2);
}

static bool is(const uint8_t *at, const char *id) {
    return memcmp(at, id, ID_BYTES) == 0;
}

// A chunk's id, fit to be quoted.
static const char *printable(const uint8_t *at, char id[ID_BYTES + 1]) {
    for (int i = 0; i < ID_BYTES; i++)
        id[i] = (char)(at[i] >= ' ' && at[i] <= '~' ? at[i] : '?');
    id[ID_BYTES] = 0;
    return id;
}

static pf_status check_form(span file, pf_error *error) {
    char id[ID_BYTES + 1];
    if (!file.size)
        return REFUSE("the file is empty");
    if (memcmp(file.bytes, "FORM", pf_min((int64_t)file.size, ID_BYTES)) != 0)
        return REFUSE("not an IFF ILBM picture: it does not start with FORM");
    if (file.size < FORM_HEAD_BYTES)
        return REFUSE("the file is cut off inside its FORM header");
    if (!is(file.bytes + CHUNK_HEAD_BYTES, "ILBM"))
        return REFUSE("an IFF file of type '%s', and only ILBM can be shown",
                      printable(file.bytes + CHUNK_HEAD_BYTES, id));
    size_t stated = (size_t)u32(file.bytes + ID_BYTES) + CHUNK_HEAD_BYTES;
    if (stated > file.size + 1) // some lack the last pad byte
        return REFUSE("the file is cut off: it has %zu of its %zu bytes", file.size, stated);
    return PF_OK;
}

static pf_status find_chunks(span file, chunks *found, pf_error *error) {
    char id[ID_BYTES + 1];
    size_t end =
        (size_t)pf_min((int64_t)file.size, (int64_t)u32(file.bytes + ID_BYTES) + CHUNK_HEAD_BYTES);
    for (size_t at = FORM_HEAD_BYTES; at + CHUNK_HEAD_BYTES <= end;) {
        const uint8_t *head = file.bytes + at;
        span chunk = {head + CHUNK_HEAD_BYTES, u32(head + ID_BYTES)};
        at += CHUNK_HEAD_BYTES;
        if (chunk.size > file.size - at)
            return REFUSE("the file is cut off: its %s chunk has %zu of its %zu bytes",
                          printable(head, id), file.size - at, chunk.size);
        at += chunk.size + chunk.size % 2;
        if (is(head, "SHAM") || is(head, "PCHG") || is(head, "CTBL"))
            return REFUSE("it changes its palette on each line (%s), which cannot be shown",
                          printable(head, id));
        if (is(head, "DCOL"))
            return REFUSE("it is in direct colour (DCOL), which cannot be shown");
        if (is(head, "BMHD"))
            found->header = chunk;
        else if (is(head, "CMAP"))
            found->palette = chunk;
        else if (is(head, "CAMG") && chunk.size >= 4)
            found->mode = chunk;
        else if (is(head, "BODY"))
            found->body = chunk;
    }
    return PF_OK;
}

static pf_status read_header(pf_ilbm *picture, span header, bool *packed, pf_error *error) {
    if (!header.bytes)
        return REFUSE("it has no BMHD chunk, which gives a picture's size");
    if (header.size < BMHD_BYTES)
        return REFUSE("its BMHD chunk has %zu bytes, and needs %d", header.size, BMHD_BYTES);
    int width = (int)u16(header.bytes), height = (int)u16(header.bytes + 2);
    int planes = header.bytes[8], masking = header.bytes[9], compression = header.bytes[10];
    if (planes < 1 || planes > PF_MAX_PLANES)
        return REFUSE("it has %d planes, and the chips show 1 to %d", planes, PF_MAX_PLANES);
    if (!width || !height || (int64_t)width * height > PF_MAX_ILBM_PIXELS)
        return REFUSE("it is %d by %d, and a picture must have 1 to %d pixels", width, height,
                      PF_MAX_ILBM_PIXELS);
    if (compression > BYTE_RUN)
        return REFUSE("it has compression %d, and only 0 (none) and 1 (ByteRun1) can be read",
                      compression);
    if (masking > LAST_MASKING)
        return REFUSE("it has masking %d, and ILBM defines only 0 to 3", masking);
    picture->width = width;
    picture->height = height;
    picture->planes = planes;
    picture->row_bytes = ((size_t)width + 15) / 16 * 2;
    picture->line_bytes = picture->row_bytes * (planes + (masking == MASK_PLANE));
    *packed = compression == BYTE_RUN;
    return PF_OK;
}

// Six planes without a CAMG chunk are told apart by the size of their palette.
static pf_status read_mode(pf_ilbm *picture, const chunks *found, pf_error *error) {
    uint32_t camg = found->mode.bytes ? u32(found->mode.bytes) : 0;
    size_t colours = found->palette.size / 3;
    bool six = picture->planes == PF_MAX_PLANES;
    if (camg & CAMG_HAM && picture->planes < 5)
        return REFUSE("it is HAM with %d planes, and the chips need 5 or 6", picture->planes);
    if (camg & CAMG_HAM || (six && !found->mode.bytes && colours == HAM_COLOURS))
        picture->mode = PF_ILBM_HAM;
    else if (camg & CAMG_DUAL)
        picture->mode = PF_ILBM_DUAL;
    else if (six && (camg & CAMG_HALF_BRITE || (colours && colours <= PF_COLOUR_REGISTERS)))
        picture->mode = PF_ILBM_HALF_BRITE;
    return PF_OK;
}

// Entries that a palette lacks are black. With no palette at all, they are grays.
static void read_palette(pf_ilbm *picture, span palette) {
    size_t top = picture->mode == PF_ILBM_HAM          ? HAM_COLOURS - 1
                 : picture->mode == PF_ILBM_HALF_BRITE ? PF_COLOUR_REGISTERS - 1
                                                       : (1U << picture->planes) - 1;
    for (size_t index = 0; index < PF_COUNT(picture->palette); index++) {
        if (index < palette.size / 3) {
            const uint8_t *rgb = palette.bytes + 3 * index;
            picture->palette[index] = (rgb[0] >> 4) << 8 | (rgb[1] >> 4) << 4 | rgb[2] >> 4;
        } else if (palette.size < 3 && index <= top) {
            picture->palette[index] = (uint16_t)(index * 255 / top / 16 * 0x111);
        }
    }
}

// Runs may cross rows, so the body is one stream.
static void unpack(span body, size_t wanted, pf_buffer *out) {
    for (size_t at = 0; at + 1 < body.size && out->size < wanted && !out->failed;) {
        size_t code = body.bytes[at++];
        if (code < 128) {
            pf_buffer_add(out, body.bytes + at,
                          pf_min((int64_t)code + 1, (int64_t)(body.size - at)));
            at += code + 1;
        } else if (code > 128) {
            pf_buffer_fill(out, (char)body.bytes[at++], 257 - code);
        }
    }
}

pf_status pf_ilbm_read(pf_ilbm *picture, const void *bytes, size_t size, pf_error *error) {
    *picture = (pf_ilbm){0};
    span file = {bytes, size};
    chunks found = {0};
    bool packed = false;
    PF_TRY(check_form(file, error));
    PF_TRY(find_chunks(file, &found, error));
    PF_TRY(read_header(picture, found.header, &packed, error));
    PF_TRY(read_mode(picture, &found, error));
    read_palette(picture, found.palette);
    if (!found.body.bytes)
        return REFUSE("it has no BODY chunk, and so no pixels");
    size_t wanted = picture->line_bytes * picture->height;
    if (packed)
        unpack(found.body, wanted, &picture->body);
    else
        pf_buffer_add(&picture->body, found.body.bytes, found.body.size);
    if (picture->body.failed)
        return PF_FAIL_MEMORY(error);
    if (picture->body.size < wanted)
        return REFUSE("its BODY is cut off: it ends in row %zu of %d",
                      picture->body.size / picture->line_bytes + 1, picture->height);
    return PF_OK;
}
