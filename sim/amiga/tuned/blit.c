// The tuned blit, for what games do: clear, copy, fill a box, and put down an image. It takes those
// whose words can be done in any order, and works down columns a word of 64 bits or a vector wide.
#define PF_SIMD_MAX_BYTES 32

#include <endian.h>

#include "sim/amiga/blitter.h"
#include "sim/simd/simd.h"

typedef pf_u64v wide;

enum {
    NARROW_WORDS = 4,
    MARGIN_BYTES = 2 * sizeof(wide), // a column may read this far beyond its rows
    ONTO = PF_BLIT_USE_C | PF_BLIT_USE_D,
    CLEAR = PF_BLIT_USE_D | PF_MINTERM_CLEAR,
    COPY = PF_BLIT_USE_A | PF_BLIT_USE_D | PF_MINTERM_COPY_A,
    COOKIE_CUT = PF_BLIT_USE_A | PF_BLIT_USE_B | ONTO | PF_MINTERM_COOKIE_CUT,
    PASTE = PF_BLIT_USE_B | ONTO | PF_MINTERM_COOKIE_CUT,
    OR_IMAGE = PF_BLIT_USE_A | ONTO | PF_MINTERM_A_OR_C,
    SET_BOX = ONTO | PF_MINTERM_A_OR_C,
    CLEAR_BOX = ONTO | PF_MINTERM_C_NOT_A,
};

// The output of one of the last five kinds, whose channel A has been cut to the blit's edges.
#define COMBINE(kind, a, b, c)                                                                     \
    ((kind)&PF_BLIT_USE_B  ? (c) ^ ((a) & ((b) ^ (c)))                                             \
     : (kind) == CLEAR_BOX ? (c) & ~(a)                                                            \
                           : (c) | (a))

typedef struct {
    uint8_t *at; // the left word of the first row
    ptrdiff_t stride;
} track;

typedef struct {
    int words, rows;
    int shift;                      // to the right; negative in a descending blit
    uint16_t left_mask, right_mask; // before the shift
    track a, b, d;
} job;

PF_SIMD_INLINE uint64_t load(const uint8_t *at) {
    uint64_t bytes;
    memcpy(&bytes, at, sizeof bytes);
    return bytes;
}

// Bits that go round to the other end fall outside the edges.
PF_SIMD_INLINE uint64_t shifted(uint64_t bytes, int shift) {
    uint64_t bits = be64toh(bytes);
    return htobe64(bits >> (shift & 63) | bits << (-shift & 63));
}

PF_SIMD_INLINE bool blit_narrow_rows(job work, unsigned kind) {
    int spare = 64 - 16 * work.words;
    uint64_t whole = UINT64_MAX << spare;
    uint64_t masks = ~((uint64_t)(uint16_t)~work.left_mask << 48) &
                     ~((uint64_t)(uint16_t)~work.right_mask << spare);
    uint64_t edges = shifted(htobe64(whole & masks), work.shift), any = 0;
#pragma GCC unroll 4
    for (; work.rows > 0; work.rows--) {
        uint64_t a = kind & PF_BLIT_USE_A ? shifted(load(work.a.at), work.shift) & edges : edges;
        uint64_t b = kind & PF_BLIT_USE_B ? shifted(load(work.b.at), work.shift) : 0;
        uint64_t c = load(work.d.at), d = COMBINE(kind, a, b, c);
        memcpy(work.d.at, &d, sizeof d);
        any |= d;
        work.a.at += work.a.stride;
        work.b.at += work.b.stride;
        work.d.at += work.d.stride;
    }
    return any & htobe64(whole);
}

// Tiles are not shifted, and get loops in which the compiler knows that.
PF_SIMD_INLINE bool blit_narrow(job work, unsigned kind) {
    if (work.shift || !(kind & (PF_BLIT_USE_A | PF_BLIT_USE_B)))
        return blit_narrow_rows(work, kind);
    work.shift = 0;
    return blit_narrow_rows(work, kind);
}

PF_SIMD_INLINE wide load_wide(const uint8_t *at) {
    return pf_simd_load(wide, at);
}

// Whole bytes of a shift move the address, and each byte takes the rest from its neighbour.
PF_SIMD_INLINE wide load_shifted(const uint8_t *at, int shift) {
    int bits = shift & 7;
    uint64_t own = UINT64_C(0x0101010101010101) * (0xFFU >> bits);
    at -= (shift - bits) / 8;
    return (load_wide(at) >> bits & own) | (load_wide(at - 1) << (8 - bits) & ~own);
}

// The last column may overlap the one before, as doing these kinds twice changes nothing.
PF_SIMD_INLINE bool blit_wide(job work, unsigned kind) {
    int bytes = 2 * work.words, last = (int)pf_max(bytes - (int)sizeof(wide), 0);
    uint8_t room[2 * PF_MAX_BLIT_WORDS + 2 * MARGIN_BYTES] = {0}, *masks = room + MARGIN_BYTES;
    memset(masks, 0xFF, bytes);
    wide whole = load_wide(masks), any = {0};
    memcpy(masks, &(uint16_t){htobe16(work.left_mask)}, 2);
    memcpy(masks + bytes - 2, &(uint16_t){htobe16(work.right_mask)}, 2);
    for (int next = 0; next < bytes; next += sizeof(wide)) {
        int column = (int)pf_min(next, last);
        wide edges = load_shifted(masks + column, work.shift);
        for (ptrdiff_t row = 0; row < work.rows; row++) {
            uint8_t *to = work.d.at + row * work.d.stride + column;
            wide a = edges, b = {0}, c = load_wide(to);
            if (kind & PF_BLIT_USE_A)
                a &= load_shifted(work.a.at + row * work.a.stride + column, work.shift);
            if (kind & PF_BLIT_USE_B)
                b = load_shifted(work.b.at + row * work.b.stride + column, work.shift);
            wide d = COMBINE(kind, a, b, c);
            pf_simd_store(to, d);
            any |= d;
        }
    }
    any &= whole;
    return pf_simd_any(any);
}

PF_SIMD_INLINE void copy_rows(job work, size_t bytes) {
#pragma GCC unroll 4
    for (ptrdiff_t row = 0; row < work.rows; row++)
        memcpy(work.d.at + row * work.d.stride, work.a.at + row * work.a.stride, bytes);
}

static bool is_blank(const uint8_t *bytes, size_t size) {
    return !(bytes[0] | bytes[size - 1]) && memcmp(bytes, bytes + 1, size - 1) == 0;
}

PF_SIMD_INLINE bool copy(job work) {
    ptrdiff_t bytes = 2 * work.words;
    if (work.a.stride == bytes && work.d.stride == bytes)
        memcpy(work.d.at, work.a.at, bytes * work.rows);
    else if (bytes == 2)
        copy_rows(work, 2);
    else
        copy_rows(work, bytes);
    if (work.a.stride == bytes)
        return !is_blank(work.a.at, bytes * work.rows);
    for (ptrdiff_t row = 0; row < work.rows; row++)
        if (!is_blank(work.a.at + row * work.a.stride, bytes))
            return true;
    return false;
}

PF_SIMD_INLINE bool clear(job work) {
    ptrdiff_t bytes = 2 * work.words;
    if (work.d.stride == bytes)
        memset(work.d.at, 0, bytes * work.rows);
    else
        for (ptrdiff_t row = 0; row < work.rows; row++)
            memset(work.d.at + row * work.d.stride, 0, bytes);
    return false;
}

typedef struct {
    int low, high; // the bytes that a channel passes over
    uint32_t end;  // where its pointer ends
} extent;

PF_SIMD_INLINE extent follow(pf_chips *chips, const job *work, int channel, track *path) {
    const pf_blitter *blitter = &chips->reg.blitter;
    bool descending = blitter->con1 & PF_BLIT_DESCENDING;
    int start = (int)blitter->pointer[channel], bytes = 2 * work->words;
    int stride = (descending ? -1 : 1) * (bytes + blitter->modulo[channel]);
    int first = descending ? start + 2 - bytes : start, last = first + stride * (work->rows - 1);
    *path = (track){chips->ram + (first & PF_ADDRESS_MASK), stride};
    return (extent){(int)pf_min(first, last), (int)pf_max(first, last) + bytes,
                    (uint32_t)(start + stride * work->rows) & PF_ADDRESS_MASK};
}

PF_SIMD_INLINE bool in_memory(extent bytes) {
    return bytes.low >= MARGIN_BYTES && bytes.high <= PF_CHIP_BYTES - MARGIN_BYTES;
}

PF_SIMD_INLINE bool clear_of(extent source, extent target) {
    return in_memory(source) && (source.high <= target.low || target.high <= source.low);
}

// Whether each row of the output depends on its own rows of the input alone.
PF_SIMD_INLINE bool rows_are_apart(const pf_blitter *blitter, unsigned kind) {
    int shift = blitter->con0 >> PF_BLIT_SHIFT;
    if (kind == CLEAR || kind == COPY)
        return kind == CLEAR || (!shift && (blitter->first_mask & blitter->last_mask) == 0xFFFF);
    uint16_t carried =
        blitter->con1 & PF_BLIT_DESCENDING ? ~(0xFFFFU >> shift) : ~(0xFFFFU << shift);
    return !(blitter->last_mask & carried) && blitter->modulo[PF_CHANNEL_D] >= 0 &&
           blitter->modulo[PF_CHANNEL_C] == blitter->modulo[PF_CHANNEL_D] &&
           blitter->pointer[PF_CHANNEL_C] == blitter->pointer[PF_CHANNEL_D] &&
           (kind & PF_BLIT_USE_A || blitter->data[PF_CHANNEL_A] == 0xFFFF) &&
           (!(kind & PF_BLIT_USE_B) || blitter->con1 >> PF_BLIT_SHIFT == shift);
}

// `kind` is a constant, so each kind gets loops of its own.
PF_SIMD_INLINE bool try_kind(pf_chips *chips, int words, int rows, unsigned kind) {
    pf_blitter *blitter = &chips->reg.blitter;
    int shift = blitter->con0 >> PF_BLIT_SHIFT;
    job work = blitter->con1 & PF_BLIT_DESCENDING
                   ? (job){words, rows, -shift, blitter->last_mask, blitter->first_mask}
                   : (job){words, rows, shift, blitter->first_mask, blitter->last_mask};
    extent d = follow(chips, &work, PF_CHANNEL_D, &work.d);
    extent a = follow(chips, &work, kind & PF_BLIT_USE_A ? PF_CHANNEL_A : PF_CHANNEL_D, &work.a);
    extent b = follow(chips, &work, kind & PF_BLIT_USE_B ? PF_CHANNEL_B : PF_CHANNEL_D, &work.b);
    if (!rows_are_apart(blitter, kind) || !in_memory(d) ||
        (kind & PF_BLIT_USE_A && !clear_of(a, d)) || (kind & PF_BLIT_USE_B && !clear_of(b, d)))
        return false;
    if (kind & PF_BLIT_USE_A)
        blitter->pointer[PF_CHANNEL_A] = a.end;
    if (kind & PF_BLIT_USE_B)
        blitter->pointer[PF_CHANNEL_B] = b.end;
    if (kind & PF_BLIT_USE_C)
        blitter->pointer[PF_CHANNEL_C] = d.end;
    blitter->pointer[PF_CHANNEL_D] = d.end;
    blitter->zero = !(kind == CLEAR           ? clear(work)
                      : kind == COPY          ? copy(work)
                      : words <= NARROW_WORDS ? blit_narrow(work, kind)
                                              : blit_wide(work, kind));
    return true;
}

bool PF_SIMD_NAME(pf_blitter_try_tuned)(pf_chips *chips, int words, int rows) {
    if (chips->reg.blitter.con1 & (PF_BLIT_FILL_EXCLUSIVE | PF_BLIT_FILL_INCLUSIVE))
        return false;
    switch (chips->reg.blitter.con0 & 0x0FFF) {
    case COOKIE_CUT:
        return try_kind(chips, words, rows, COOKIE_CUT);
    case COPY:
        return try_kind(chips, words, rows, COPY);
    case SET_BOX:
        return try_kind(chips, words, rows, SET_BOX);
    case CLEAR_BOX:
        return try_kind(chips, words, rows, CLEAR_BOX);
    case OR_IMAGE:
        return try_kind(chips, words, rows, OR_IMAGE);
    case PASTE:
        return try_kind(chips, words, rows, PASTE);
    case CLEAR:
        return try_kind(chips, words, rows, CLEAR);
    default:
        return false;
    }
}
