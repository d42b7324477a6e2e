#include "proto/pictures/gif.h"

#include <gif_lib.h>
#include <math.h>
#include <stdlib.h>

enum {
    COLOURS = 4096,
    UNDRAWN = COLOURS, // on the screen, before the first frame
    MOST_INKS = 255,   // in a frame's palette, beside the clear one
    CLEAR = 0,
    MOST_DELAY_CS = UINT16_MAX,
};

struct pf_gif {
    GifFileType *file;
    pf_buffer *out;
    int width, height, least_cs;
    bool holding;       // a picture, until the next one that differs tells how long it lasts
    double time_ms;     // at which the held picture ends
    int64_t written_cs; // at which it begins
    uint16_t *screen, *held, *arriving; // pictures of 12-bit colours
    GifPixelType *row;
};

typedef struct {
    int left, top, width, height;
} area;

typedef struct {
    int count; // with the clear one
    GifColorType colours[MOST_INKS + 1];
    uint8_t ink_of[COLOURS]; // CLEAR for a colour that no changed pixel has
} palette;

static int append(GifFileType *file, const GifByteType *bytes, int size) {
    pf_buffer *out = file->UserData;
    pf_buffer_add(out, bytes, (size_t)size);
    return out->failed ? 0 : size;
}

static bool start(pf_gif *gif) {
    static const GifByteType loop_for_ever[] = {1, 0, 0};
    static const char loop_name[] = "NETSCAPE2.0";
    EGifSetGifVersion(gif->file, true);
    return EGifPutScreenDesc(gif->file, gif->width, gif->height, 8, 0, NULL) &&
           EGifPutExtensionLeader(gif->file, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(gif->file, sizeof loop_name - 1, loop_name) &&
           EGifPutExtensionBlock(gif->file, sizeof loop_for_ever, loop_for_ever) &&
           EGifPutExtensionTrailer(gif->file);
}

pf_gif *pf_gif_open(pf_buffer *out, int width, int height, int least_ms) {
    size_t size = (size_t)width * (size_t)height;
    pf_gif *gif = malloc(sizeof *gif);
    if (!gif)
        return NULL;
    *gif = (pf_gif){.file = EGifOpen(out, append, NULL),
                    .out = out,
                    .width = width,
                    .height = height,
                    .least_cs = least_ms / 10,
                    .screen = calloc(size, sizeof(uint16_t)),
                    .held = calloc(size, sizeof(uint16_t)),
                    .arriving = calloc(size, sizeof(uint16_t)),
                    .row = malloc((size_t)width)};
    if (!gif->file || !gif->screen || !gif->held || !gif->arriving || !gif->row || !start(gif)) {
        pf_gif_close(gif, NULL);
        return NULL;
    }
    for (size_t i = 0; i < size; i++)
        gif->screen[i] = UNDRAWN;
    return gif;
}

// Finds the box round the pixels that change, which is never empty, and counts their colours.
static area survey(const pf_gif *gif, uint32_t uses[COLOURS]) {
    int left = gif->width, top = gif->height, right = 0, bottom = 0;
    for (int y = 0, at = 0; y < gif->height; y++) {
        for (int x = 0; x < gif->width; x++, at++) {
            if (gif->held[at] == gif->screen[at])
                continue;
            uses[gif->held[at]]++;
            left = (int)pf_min(left, x);
            right = (int)pf_max(right, x + 1);
            top = (int)pf_min(top, y);
            bottom = y + 1;
        }
    }
    return bottom ? (area){left, top, right - left, bottom - top} : (area){0, 0, 1, 1};
}

static GifColorType rgb_of(int colour) {
    return (GifColorType){(colour >> 8) * 17, (colour >> 4 & 15) * 17, (colour & 15) * 17};
}

static uint8_t nearest_ink(const palette *inks, GifColorType to) {
    int nearest = 0, least = INT32_MAX;
    for (int ink = CLEAR + 1; ink < inks->count; ink++) {
        GifColorType from = inks->colours[ink];
        int red = from.Red - to.Red, green = from.Green - to.Green, blue = from.Blue - to.Blue;
        int distance = red * red + green * green + blue * blue;
        if (distance < least) {
            least = distance;
            nearest = ink;
        }
    }
    return (uint8_t)nearest;
}

static int commonest_first(const void *a, const void *b) {
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first < second) - (first > second);
}

static void choose_inks(const uint32_t uses[COLOURS], palette *inks) {
    uint64_t ranked[COLOURS];
    size_t count = 0;
    for (int colour = 0; colour < COLOURS; colour++)
        if (uses[colour])
            ranked[count++] = (uint64_t)uses[colour] * COLOURS + (uint64_t)colour;
    qsort(ranked, count, sizeof *ranked, commonest_first);
    *inks = (palette){.count = 1};
    for (size_t i = 0; i < count; i++) {
        int colour = (int)(ranked[i] % COLOURS);
        if (i < MOST_INKS)
            inks->colours[inks->count] = rgb_of(colour);
        inks->ink_of[colour] = i < MOST_INKS ? inks->count++ : nearest_ink(inks, rgb_of(colour));
    }
}

// A pixel that stays may be clear or drawn again. Clear runs pack well, but only long ones are
// worth breaking a pattern for.
static void ink_row(const palette *inks, const uint16_t *was, const uint16_t *is, int width,
                    GifPixelType *row) {
    enum { LEAST_CLEAR_RUN = 32 };
    for (int x = 0, end; x < width; x = end) {
        bool stays = was[x] == is[x];
        for (end = x; end < width && (was[end] == is[end]) == stays; end++)
            row[end] = inks->ink_of[is[end]];
        if (stays && (end - x >= LEAST_CLEAR_RUN || inks->count > MOST_INKS))
            memset(row + x, CLEAR, (size_t)(end - x));
    }
}

static bool write_frame(pf_gif *gif, int delay_cs) {
    uint32_t uses[COLOURS] = {0};
    palette inks;
    area box = survey(gif, uses);
    choose_inks(uses, &inks);
    int bits = GifBitSize(inks.count);
    ColorMapObject map = {.ColorCount = 1 << bits, .BitsPerPixel = bits, .Colors = inks.colours};
    GifByteType control[4];
    EGifGCBToExtension(&(GraphicsControlBlock){DISPOSE_DO_NOT, false, delay_cs, CLEAR}, control);
    bool written =
        EGifPutExtension(gif->file, GRAPHICS_EXT_FUNC_CODE, sizeof control, control) &&
        EGifPutImageDesc(gif->file, box.left, box.top, box.width, box.height, false, &map);
    for (int y = box.top; written && y < box.top + box.height; y++) {
        size_t at = (size_t)y * (size_t)gif->width + (size_t)box.left;
        ink_row(&inks, gif->screen + at, gif->held + at, box.width, gif->row);
        memcpy(gif->screen + at, gif->held + at, (size_t)box.width * sizeof *gif->screen);
        written = EGifPutLine(gif->file, gif->row, box.width);
    }
    return written;
}

// Delays are whole hundredths of a second, which add up to the true time.
static pf_status write_held(pf_gif *gif, bool last, pf_error *error) {
    int64_t delay_cs = llround(gif->time_ms / 10) - gif->written_cs;
    if (!gif->holding || (delay_cs < gif->least_cs && !last))
        return PF_OK;
    gif->written_cs += delay_cs;
    return write_frame(gif, (int)pf_clamp(delay_cs, gif->least_cs, MOST_DELAY_CS))
               ? PF_OK
               : PF_FAIL_MEMORY(error);
}

pf_status pf_gif_add(pf_gif *gif, const uint8_t *rgb, double hold_ms, pf_error *error) {
    size_t size = (size_t)gif->width * (size_t)gif->height;
    uint16_t *picture = gif->arriving;
    for (size_t i = 0; i < size; i++, rgb += 3)
        picture[i] = (uint16_t)((rgb[0] & 0xF0) << 4 | (rgb[1] & 0xF0) | rgb[2] >> 4);
    if (memcmp(picture, gif->held, size * sizeof *picture) != 0) {
        PF_TRY(write_held(gif, false, error));
        gif->arriving = gif->held;
        gif->held = picture;
    }
    gif->holding = true;
    gif->time_ms += hold_ms;
    return PF_OK;
}

pf_status pf_gif_close(pf_gif *gif, pf_error *error) {
    if (!gif)
        return PF_OK;
    pf_status status = write_held(gif, true, error);
    EGifCloseFile(gif->file, NULL);
    if (status == PF_OK && gif->out->failed)
        status = PF_FAIL_MEMORY(error);
    free(gif->screen);
    free(gif->held);
    free(gif->arriving);
    free(gif->row);
    free(gif);
    return status;
}
