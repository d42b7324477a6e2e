// Turns each way of storing pixels into planes.
#include "sim/amiga/ilbm/parts.h"

enum { BEST_BYTE_RUN_RATIO = 64 }; // two bytes for 128

// Gives how many bytes it made. Runs may cross rows, so the body is one stream.
static size_t unpack_byte_runs(pf_iff_span packed, uint8_t *out, size_t room) {
    size_t made = 0;
    while (packed.size >= 2 && made < room) {
        size_t code = packed.bytes[0], length = 0;
        pf_iff_skip(&packed, 1);
        if (code < 128) {
            length =
                pf_min((int64_t)code + 1, pf_min((int64_t)packed.size, (int64_t)(room - made)));
            memcpy(out + made, packed.bytes, length);
            pf_iff_skip(&packed, length);
        } else if (code > 128) {
            length = pf_min(257 - (int64_t)code, (int64_t)(room - made));
            memset(out + made, packed.bytes[0], length);
            pf_iff_skip(&packed, 1);
        }
        made += length;
    }
    return made;
}

// Reads `height` rows of `line_bytes`, and takes no more memory than the chunk could fill.
static pf_status read_lines(pf_iff_span chunk, bool packed, size_t line_bytes, int height,
                            pf_buffer *out, pf_error *error) {
    size_t wanted = line_bytes * height;
    size_t room = pf_min((int64_t)wanted, (int64_t)chunk.size * (packed ? BEST_BYTE_RUN_RATIO : 1));
    uint8_t *bytes = (uint8_t *)pf_buffer_reserve(out, room);
    if (!bytes)
        return PF_FAIL_MEMORY(error);
    if (!packed)
        memcpy(bytes, chunk.bytes, room);
    out->size = packed ? unpack_byte_runs(chunk, bytes, room) : room;
    if (out->size < wanted)
        return PF_IFF_REFUSE("its BODY is cut off: it ends in row %zu of %d",
                             out->size / line_bytes + 1, height);
    return PF_OK;
}

// Gives the picture blank planes, one after another.
static pf_status clear_planes(pf_ilbm *picture, pf_error *error) {
    picture->row_stride = picture->row_bytes;
    picture->plane_stride = picture->row_bytes * picture->height;
    pf_buffer_fill(&picture->body, 0, picture->plane_stride * picture->planes);
    return picture->body.failed ? PF_FAIL_MEMORY(error) : PF_OK;
}

static uint8_t *row_of(pf_ilbm *picture, int y, int plane) {
    return (uint8_t *)pf_ilbm_row(picture, y, plane);
}

// ILBM: each row has a row of every plane in turn, and then of any mask.
static pf_status read_interleaved(pf_ilbm *picture, pf_iff_span body, bool packed, bool masked,
                                  pf_error *error) {
    picture->plane_stride = picture->row_bytes;
    picture->row_stride = picture->row_bytes * (picture->planes + masked);
    return read_lines(body, packed, picture->row_stride, picture->height, &picture->body, error);
}

// ACBM: whole planes. They are never packed, though a header copied from an ILBM may say so.
static pf_status read_contiguous(pf_ilbm *picture, pf_iff_span abit, pf_error *error) {
    size_t plane_bytes = picture->row_bytes * picture->height;
    if (abit.size < plane_bytes * picture->planes)
        return PF_IFF_REFUSE("its ABIT is cut off: it ends in plane %zu of %d",
                             abit.size / plane_bytes + 1, picture->planes);
    PF_TRY(clear_planes(picture, error));
    memcpy(picture->body.data, abit.bytes, picture->body.size);
    return PF_OK;
}

static pf_status split_into_planes(pf_ilbm *picture, const uint8_t *pixels, size_t line_bytes,
                                   pf_error *error) {
    for (int y = 0; y < picture->height; y++)
        for (int x = 0; x < picture->width; x++)
            if (pixels[y * line_bytes + x] >> picture->planes)
                picture->planes = PF_ILBM_BYTE_PLANES;
    PF_TRY(clear_planes(picture, error));
    for (int y = 0; y < picture->height; y++, pixels += line_bytes)
        for (int plane = 0; plane < picture->planes; plane++) {
            uint8_t *row = row_of(picture, y, plane);
            for (int x = 0; x < picture->width; x++)
                row[x / 8] |= (pixels[x] >> plane & 1) << (7 - x % 8);
        }
    return PF_OK;
}

// PBM: a byte for each pixel, in rows of an even length.
static pf_status read_chunky(pf_ilbm *picture, pf_iff_span body, bool packed, pf_error *error) {
    size_t line_bytes = (size_t)picture->width + picture->width % 2;
    pf_buffer pixels = {0};
    pf_status status = read_lines(body, packed, line_bytes, picture->height, &pixels, error);
    if (status == PF_OK)
        status = split_into_planes(picture, (const uint8_t *)pixels.data, line_bytes, error);
    pf_buffer_free(&pixels);
    return status;
}

// A VDAT chunk has the offset of its words, a byte for each run, and the words. Its runs go down
// each column of words in turn. Gives whether they filled the plane.
static bool unpack_columns(pf_ilbm *picture, int plane, pf_iff_span vdat) {
    if (vdat.size < 2)
        return false;
    size_t made = 0, wanted = picture->plane_stride / 2, height = (size_t)picture->height;
    pf_iff_span words = vdat;
    pf_iff_skip(&words, pf_iff_u16(vdat.bytes));
    for (const uint8_t *code = vdat.bytes + 2, *end = words.bytes; code < end; code++) {
        bool repeats = *code >= 1 && *code < 128;
        size_t length = *code < 128 ? *code : 256U - *code;
        if (*code <= 1 && words.size >= 2) { // a long run, whose length is a word
            length = pf_iff_u16(words.bytes);
            pf_iff_skip(&words, 2);
        }
        for (; length && made < wanted && words.size >= 2; length--, made++) {
            memcpy(row_of(picture, (int)(made % height), plane) + made / height * 2, words.bytes,
                   2);
            pf_iff_skip(&words, repeats ? 0 : 2);
        }
        pf_iff_skip(&words, repeats ? 2 : 0);
    }
    return made == wanted;
}

// The Atari ST's Deluxe Paint: a VDAT chunk for each plane.
static pf_status read_vertical(pf_ilbm *picture, pf_iff_span body, pf_error *error) {
    PF_TRY(clear_planes(picture, error));
    for (int plane = 0; plane < picture->planes; plane++) {
        pf_iff_span vdat;
        if (!pf_iff_take(&body, "VDAT", &vdat) || !unpack_columns(picture, plane, vdat))
            return PF_IFF_REFUSE("its BODY is cut off: it has no whole VDAT for plane %d of %d",
                                 plane + 1, picture->planes);
    }
    return PF_OK;
}

pf_status pf_ilbm_read_body(pf_ilbm *picture, const pf_iff_chunks *chunks,
                            pf_ilbm_compression compression, bool masked, pf_error *error) {
    bool packed = compression == PF_ILBM_BYTE_RUN;
    picture->row_bytes = ((size_t)picture->width + 15) / 16 * 2;
    if (chunks->type == PF_IFF_ACBM)
        return read_contiguous(picture, chunks->body, error);
    if (chunks->type == PF_IFF_PBM)
        return read_chunky(picture, chunks->body, packed, error);
    if (compression == PF_ILBM_VERTICAL)
        return read_vertical(picture, chunks->body, error);
    return read_interleaved(picture, chunks->body, packed, masked, error);
}
