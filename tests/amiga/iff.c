#include "tests/amiga/iff.h"

pf_buffer iff_file;
pf_ilbm iff_picture;
pf_ilbm_report iff_report;
uint8_t iff_rgb[3 * IFF_MOST_PIXELS];

static size_t starts[32]; // of the open chunks' contents
static int depth;

void iff_clear(void) {
    iff_file.size = 0;
    depth = 0;
}

void iff_add(const void *bytes, size_t size) {
    pf_buffer_add(&iff_file, bytes, size);
    for (int open = 0; open < depth; open++)
        for (int i = 0; i < 4; i++)
            iff_file.data[starts[open] - 1 - i] = (char)((iff_file.size - starts[open]) >> 8 * i);
}

void iff_add_word(unsigned word) {
    iff_add((uint8_t[]){word >> 8, word}, 2);
}

void iff_open(const char *id) {
    iff_add(id, 4);
    iff_add("size", 4);
    starts[depth++] = iff_file.size;
    iff_add(id + 4, strlen(id + 4));
}

void iff_close(void) {
    depth--;
    iff_add("", iff_file.size % 2);
}

void iff_chunk(const char *id, const void *bytes, size_t size) {
    iff_open(id);
    iff_add(bytes, size);
    iff_close();
}

void iff_bmhd(int width, int height, int planes, int compression) {
    iff_chunk("BMHD",
              (uint8_t[20]){width >> 8, width, height >> 8, height, [8] = planes, 0, compression},
              20);
}

void iff_camg(uint32_t mode) {
    iff_chunk("CAMG", (uint8_t[]){mode >> 24, mode >> 16, mode >> 8, mode}, 4);
}

void iff_body(const uint8_t *pixels, int width, int height, int planes) {
    iff_open("BODY");
    for (int y = 0; y < height; y++, pixels += width)
        for (int plane = 0; plane < planes; plane++) {
            uint8_t row[8192];
            size_t row_bytes = ((size_t)width + 15) / 16 * 2;
            memset(row, 0, row_bytes);
            for (int x = 0; x < width; x++)
                row[x / 8] |= (pixels[x] >> plane & 1) << (7 - x % 8);
            iff_add(row, row_bytes);
        }
    iff_close();
}

void iff_start(int width, int height, int planes, int compression) {
    iff_clear();
    iff_open("FORMILBM");
    iff_bmhd(width, height, planes, compression);
}

// From a copy of just that size, so that a sanitizer sees any read beyond it.
pf_status iff_show_part(size_t size, pf_path path) {
    char *exact = malloc(size + !size);
    assert_that(exact, "no memory");
    memcpy(exact, iff_file.data, size);
    pf_status status = pf_ilbm_read(&iff_picture, exact, size, &test_error);
    free(exact);
    if (status == PF_OK && iff_picture.width * iff_picture.height <= IFF_MOST_PIXELS)
        status = pf_ilbm_show(&iff_picture, path, iff_rgb, &iff_report, &test_error);
    pf_ilbm_free(&iff_picture);
    return status;
}

pf_status iff_show(void) {
    return iff_show_part(iff_file.size, pf_chips_best_path());
}

uint32_t iff_pixel(int x, int y) {
    const uint8_t *at = iff_rgb + 3 * (y * iff_picture.width + x);
    return (uint32_t)(at[0] << 16 | at[1] << 8 | at[2]);
}

static void put_word(pf_buffer *out, unsigned word) {
    pf_buffer_add(out, (uint8_t[]){word >> 8, word}, 2);
}

// A Huffman tree of the bytes from `low` up to `high` has the first third on its left.
static int fork_of(int low, int high) {
    return low + (high - low + 2) / 3;
}

static void put_tree(pf_buffer *tree, int low, int high) {
    int fork = fork_of(low, high);
    if (high - fork > 1)
        put_tree(tree, fork, high);
    size_t right_end = tree->size;
    if (fork - low > 1)
        put_tree(tree, low, fork);
    else
        put_word(tree, 0x100 | low);
    put_word(tree, high - fork > 1 ? (unsigned)(right_end - tree->size - 2) : (unsigned)fork);
}

static void add_coded(const pf_buffer *plain) {
    pf_buffer coded = {0};
    put_tree(&coded, 0, 256);
    const unsigned sizes[] = {0, coded.size, plain->size >> 16, plain->size};
    for (size_t i = 0, bits = 0; i < plain->size; i++)
        for (int low = 0, high = 256; high - low > 1; bits++) {
            bool right = (uint8_t)plain->data[i] >= fork_of(low, high);
            *(right ? &low : &high) = fork_of(low, high);
            pf_buffer_fill(&coded, 0, bits % 8 == 0);
            coded.data[coded.size - 1] |= (char)(right << (7 - bits % 8));
        }
    for (size_t i = 0; i < PF_COUNT(sizes); i++)
        iff_add_word(sizes[i]);
    iff_add(coded.data, coded.size);
    pf_buffer_free(&coded);
}

// Gives how many changes a row has, and puts nothing if there are none.
static int put_changes(pf_buffer *out, bool big, const uint16_t *row, const uint16_t *above,
                       int colours) {
    size_t start = out->size;
    int counts[2] = {0};
    put_word(out, 0);
    for (int index = 0; index < colours; index++) {
        unsigned colour = row[index];
        if (colour == (above ? above[index] : 0))
            continue;
        counts[big || index >= 16]++;
        put_word(out, big ? (unsigned)index : index << 12 | colour);
        if (big)
            pf_buffer_add(
                out, (uint8_t[]){0, (colour >> 8) * 17, colour % 16 * 17, colour / 16 % 16 * 17},
                4);
    }
    memcpy(out->data + start, (uint8_t[]){counts[0] + (counts[1] >> 8), counts[1]}, 2);
    if (counts[0] + counts[1] == 0)
        out->size = start;
    return counts[0] + counts[1];
}

static void add_pchg(iff_changes kind, const uint16_t *palettes, int colours, int rows) {
    pf_buffer plain = {0};
    unsigned changed_rows = 0, most = 0, total = 0;
    pf_buffer_fill(&plain, 0, ((size_t)rows + 31) / 32 * 4);
    for (int y = 0; y < rows; y++, palettes += colours) {
        int count = put_changes(&plain, kind == IFF_PCHG_BIG, palettes,
                                y ? palettes - colours : NULL, colours);
        plain.data[y / 8] |= (char)((count > 0) << (7 - y % 8));
        changed_rows += count > 0;
        most = pf_max(most, count);
        total += count;
    }
    const unsigned header[] = {kind == IFF_PCHG_HUFFMAN,
                               kind == IFF_PCHG_BIG ? 2 : 1,
                               0,
                               rows,
                               changed_rows,
                               0,
                               colours - 1,
                               most,
                               total >> 16,
                               total};
    for (size_t i = 0; i < PF_COUNT(header); i++)
        iff_add_word(header[i]);
    if (kind == IFF_PCHG_HUFFMAN)
        add_coded(&plain);
    else
        iff_add(plain.data, plain.size);
    pf_buffer_free(&plain);
}

void iff_add_palettes(iff_changes kind, const uint16_t *palettes, int colours, int rows) {
    iff_open(kind == IFF_SHAM ? "SHAM" : kind == IFF_CTBL ? "CTBL" : "PCHG");
    if (kind == IFF_SHAM)
        iff_add_word(0);
    if (kind >= IFF_PCHG)
        add_pchg(kind, palettes, colours, rows);
    for (int i = 0; kind < IFF_PCHG && i < colours * rows; i++)
        iff_add_word(palettes[i]);
    iff_close();
}
