// The tuned blit: four words at a time, with a loop compiled for each common kind of blit.
#include <endian.h>
#include <string.h>

#include "sim/amiga/blitter.h"

#define INLINE static inline __attribute__((always_inline))

enum {
    CHUNK_WORDS = 4,
    CHUNK_BYTES = 8,
    USE_CD = PF_BLIT_USE_C | PF_BLIT_USE_D,
    CLEAR = PF_BLIT_USE_D | PF_MINTERM_CLEAR,
    COPY = PF_BLIT_USE_A | PF_BLIT_USE_D | PF_MINTERM_COPY_A,
    COOKIE_CUT = PF_BLIT_USE_A | PF_BLIT_USE_B | USE_CD | PF_MINTERM_COOKIE_CUT,
    PASTE = PF_BLIT_USE_B | USE_CD | PF_MINTERM_COOKIE_CUT,
    OR_IMAGE = PF_BLIT_USE_A | USE_CD | PF_MINTERM_A_OR_C,
    SET_BOX = USE_CD | PF_MINTERM_A_OR_C,
    CLEAR_BOX = USE_CD | PF_MINTERM_C_NOT_A,
};

typedef struct {
    int words, rows;
    uint8_t *row[PF_BLITTER_CHANNELS]; // the first word of the first row
    ptrdiff_t stride[PF_BLITTER_CHANNELS];
} job;

INLINE uint64_t load(const uint8_t *at) {
    uint64_t chunk;
    memcpy(&chunk, at, sizeof chunk);
    return be64toh(chunk);
}

INLINE void store(uint8_t *at, uint64_t chunk) {
    chunk = htobe64(chunk);
    memcpy(at, &chunk, sizeof chunk);
}

// Shifts the way that the blit runs, and the other way.
INLINE uint64_t onward(uint64_t chunk, int bits, bool descending) {
    return descending ? chunk << bits : chunk >> bits;
}

INLINE uint64_t back(uint64_t chunk, int bits, bool descending) {
    return onward(chunk, bits, !descending);
}

// A chunk of ones but for a mask at one word, which counts the way that the blit runs.
INLINE uint64_t mask_at(uint16_t mask, int word, bool descending) {
    return ~((uint64_t)(uint16_t)~mask << (descending ? 16 * word : 48 - 16 * word));
}

// Shifts a chunk of `bits` bits, taking in the last chunk's overflow and keeping this one's.
INLINE uint64_t shift(uint64_t chunk, int bits, int by, uint64_t *carry, bool descending) {
    uint64_t shifted = onward(chunk, by, descending) | *carry;
    *carry = back(chunk, bits - by - 1, descending);
    *carry = back(*carry, 1, descending) & ~onward(UINT64_MAX, by, descending);
    return shifted;
}

// `kind` is the low 12 bits of BLTCON0. Returns the OR of the output.
INLINE uint64_t run(const pf_blitter *blitter, job work, unsigned kind, bool descending,
                    bool narrow) {
    const uint64_t spread = 0x0001000100010001;
    const uint64_t held_a = blitter->data[PF_CHANNEL_A] * spread;
    const uint64_t held_b = blitter->data[PF_CHANNEL_B] * spread;
    const uint64_t held_c = blitter->data[PF_CHANNEL_C] * spread;
    const int chunks = narrow ? 1 : (work.words + CHUNK_WORDS - 1) / CHUNK_WORDS;
    const int last_words = work.words - (chunks - 1) * CHUNK_WORDS;
    const uint64_t first_mask = mask_at(blitter->first_mask, 0, descending);
    const uint64_t last_mask = mask_at(blitter->last_mask, last_words - 1, descending);
    const uint64_t last_part = back(UINT64_MAX, 64 - 16 * last_words, descending);
    const int shift_a = blitter->con0 >> PF_BLIT_SHIFT, shift_b = blitter->con1 >> PF_BLIT_SHIFT;
    uint64_t carry_a = 0, carry_b = 0, any = 0;
    for (ptrdiff_t row = 0; row < work.rows; row++) {
        for (int chunk = 0; chunk < chunks; chunk++) {
            bool last = chunk == chunks - 1;
            int bits = last ? 16 * last_words : 64;
            ptrdiff_t at = descending ? 2 - CHUNK_BYTES * (chunk + 1) : CHUNK_BYTES * chunk;
#define AT(channel) (work.row[channel] + row * work.stride[channel] + at)
            uint64_t a = kind & PF_BLIT_USE_A ? load(AT(PF_CHANNEL_A)) : held_a;
            uint64_t b = kind & PF_BLIT_USE_B ? load(AT(PF_CHANNEL_B)) : held_b;
            uint64_t old = load(AT(PF_CHANNEL_D));
            a &= (chunk == 0 ? first_mask : UINT64_MAX) & (last ? last_mask : UINT64_MAX);
            uint64_t d = pf_blitter_logic(kind, shift(a, bits, shift_a, &carry_a, descending),
                                          shift(b, bits, shift_b, &carry_b, descending),
                                          kind & PF_BLIT_USE_C ? old : held_c);
            uint64_t part = last ? last_part : UINT64_MAX;
            any |= d & part;
            store(AT(PF_CHANNEL_D), old ^ ((old ^ d) & part));
#undef AT
        }
    }
    return any;
}

INLINE uint64_t run_ascending(const pf_blitter *blitter, const job *work, unsigned kind) {
    return work->words <= CHUNK_WORDS ? run(blitter, *work, kind, false, true)
                                      : run(blitter, *work, kind, false, false);
}

INLINE void copy_rows(job work, size_t bytes) {
    for (ptrdiff_t row = 0; row < work.rows; row++)
        memcpy(work.row[PF_CHANNEL_D] + row * work.stride[PF_CHANNEL_D],
               work.row[PF_CHANNEL_A] + row * work.stride[PF_CHANNEL_A], bytes);
}

// A copy with no shift and no masks. Returns whether anything but 0 was copied.
static bool copy(const job *work) {
    ptrdiff_t bytes = 2 * work->words;
    bool packed = work->stride[PF_CHANNEL_A] == bytes;
    if (packed && work->stride[PF_CHANNEL_D] == bytes)
        memcpy(work->row[PF_CHANNEL_D], work->row[PF_CHANNEL_A], bytes * work->rows);
    else if (bytes == 2)
        copy_rows(*work, 2);
    else
        copy_rows(*work, bytes);
    size_t run_bytes = packed ? bytes * work->rows : bytes;
    for (ptrdiff_t row = 0; row < (packed ? 1 : work->rows); row++) {
        const uint8_t *from = work->row[PF_CHANNEL_A] + row * work->stride[PF_CHANNEL_A];
        if (from[0] || memcmp(from, from + 1, run_bytes - 1) != 0)
            return true;
    }
    return false;
}

static void clear(const job *work) {
    ptrdiff_t bytes = 2 * work->words, stride = work->stride[PF_CHANNEL_D];
    if (stride == bytes)
        memset(work->row[PF_CHANNEL_D], 0, bytes * work->rows);
    else
        for (ptrdiff_t row = 0; row < work->rows; row++)
            memset(work->row[PF_CHANNEL_D] + row * stride, 0, bytes);
}

static uint64_t dispatch(const pf_blitter *blitter, const job *work) {
    unsigned kind = blitter->con0 & 0x0FFF;
    if (blitter->con1 & PF_BLIT_DESCENDING)
        return kind == COOKIE_CUT ? run(blitter, *work, COOKIE_CUT, true, false)
                                  : run(blitter, *work, kind, true, false);
    if (blitter->con0 == COPY && (blitter->first_mask & blitter->last_mask) == 0xFFFF)
        return copy(work);
    switch (kind) {
    case CLEAR:
        clear(work);
        return 0;
    case COOKIE_CUT:
        return run_ascending(blitter, work, COOKIE_CUT);
    case PASTE:
        return run_ascending(blitter, work, PASTE);
    case OR_IMAGE:
        return run_ascending(blitter, work, OR_IMAGE);
    case SET_BOX:
        return run_ascending(blitter, work, SET_BOX);
    case CLEAR_BOX:
        return run_ascending(blitter, work, CLEAR_BOX);
    default:
        return run(blitter, *work, kind, false, false);
    }
}

typedef struct {
    int low, high; // the bytes that a channel touches, with a chunk's margin
    uint32_t end;  // where its pointer ends
} extent;

INLINE extent plan(pf_chips *chips, job *work, int channel) {
    const pf_blitter *blitter = &chips->reg.blitter;
    int direction = blitter->con1 & PF_BLIT_DESCENDING ? -1 : 1;
    int first = (int)blitter->pointer[channel];
    int stride = direction * (2 * work->words + blitter->modulo[channel]);
    int down = stride * (work->rows - 1), across = direction * 2 * work->words;
    work->row[channel] = chips->ram + first;
    work->stride[channel] = stride;
    return (extent){first + (int)(pf_min(down, 0) + pf_min(across, 0)),
                    first + (int)(pf_max(down, 0) + pf_max(across, 0)) + 2,
                    (uint32_t)(first + down + stride) & PF_ADDRESS_MASK};
}

INLINE bool in_memory(extent bytes) {
    return bytes.low >= CHUNK_BYTES && bytes.high <= PF_CHIP_BYTES - CHUNK_BYTES;
}

INLINE bool clear_of(extent source, extent target) {
    return in_memory(source) && (source.high <= target.low || target.high <= source.low);
}

bool pf_blitter_try_wide(pf_chips *chips, int words, int rows) {
    pf_blitter *blitter = &chips->reg.blitter;
    bool use_a = blitter->con0 & PF_BLIT_USE_A, use_b = blitter->con0 & PF_BLIT_USE_B;
    bool use_c = blitter->con0 & PF_BLIT_USE_C;
    job work = {.words = words, .rows = rows};
    extent a = plan(chips, &work, PF_CHANNEL_A), b = plan(chips, &work, PF_CHANNEL_B);
    extent d = plan(chips, &work, PF_CHANNEL_D);
    bool c_is_d = blitter->pointer[PF_CHANNEL_C] == blitter->pointer[PF_CHANNEL_D] &&
                  blitter->modulo[PF_CHANNEL_C] == blitter->modulo[PF_CHANNEL_D];
    if (blitter->con1 & (PF_BLIT_FILL_EXCLUSIVE | PF_BLIT_FILL_INCLUSIVE) ||
        !(blitter->con0 & PF_BLIT_USE_D) || !in_memory(d) || (use_a && !clear_of(a, d)) ||
        (use_b && !clear_of(b, d)) || (use_c && !c_is_d))
        return false;
    blitter->zero = dispatch(blitter, &work) == 0;
    if (use_a)
        blitter->pointer[PF_CHANNEL_A] = a.end;
    if (use_b)
        blitter->pointer[PF_CHANNEL_B] = b.end;
    if (use_c)
        blitter->pointer[PF_CHANNEL_C] = d.end;
    blitter->pointer[PF_CHANNEL_D] = d.end;
    return true;
}
