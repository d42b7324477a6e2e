// Enlarges and saves pictures.
#include "clients/cli/display/output.h"

#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "clients/cli/output_file.h"
#include "proto/pictures/png.h"
#include "sim/amiga/ilbm.h"

static bool same_file(const char *one, const char *other) {
    struct stat first, second;
    return stat(one, &first) == 0 && stat(other, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

pf_status pf_output_read(pf_output *output, const pf_args *args, pf_error *error) {
    uint64_t scale = 1;
    PF_TRY(pf_args_number(args, "scale", 1, PF_MAX_PICTURE_SCALE, &scale, error));
    *output = (pf_output){pf_args_text(args, "output", ""), (int)scale};
    if (!*output->path)
        return PF_FAIL(error, PF_INVALID, "output", "say where to write, as in -o picture.png");
    const char *inputs[] = {args->words[args->word_count - 1], pf_args_text(args, "db", "")};
    for (size_t i = 0; i < PF_COUNT(inputs); i++)
        if (same_file(inputs[i], output->path))
            return PF_FAIL(error, PF_INVALID, "output", "-o would overwrite %s itself", inputs[i]);
    if (strcmp(output->path, "-") == 0 && isatty(STDOUT_FILENO))
        return PF_FAIL(error, PF_INVALID, "output",
                       "standard output is a terminal: pipe it, or give -o a file");
    return PF_OK;
}

uint8_t *pf_output_enlarge(const uint8_t *rgb, int width, int height, int scale) {
    size_t row_bytes = 3 * (size_t)width * scale;
    uint8_t *large = malloc(row_bytes * height * scale), *to = large;
    for (int y = 0; large && y < height; y++) {
        for (int x = 0; x < width; x++, rgb += 3)
            for (int i = 0; i < scale; i++, to += 3)
                memcpy(to, rgb, 3);
        for (int i = 1; i < scale; i++, to += row_bytes)
            memcpy(to, to - row_bytes, row_bytes);
    }
    return large;
}

static pf_status save(const char *path, const uint8_t *rgb, int width, int height,
                      pf_error *error) {
    pf_buffer png = {0};
    pf_status status = pf_png_write_small(&png, rgb, width, height, error);
    if (status == PF_OK)
        status = pf_file_write(path, png.data, png.size, error);
    pf_buffer_free(&png);
    return status;
}

pf_status pf_output_png(pf_output output, const uint8_t *rgb, int width, int height,
                        pf_error *error) {
    int scale = output.scale;
    if (scale == 1)
        return save(output.path, rgb, width, height, error);
    if ((int64_t)width * height * scale * scale > PF_MAX_ILBM_PIXELS)
        return PF_FAIL(error, PF_INVALID, "scale", "--scale %d would make more than %d pixels",
                       scale, PF_MAX_ILBM_PIXELS);
    uint8_t *large = pf_output_enlarge(rgb, width, height, scale);
    pf_status status = large ? save(output.path, large, width * scale, height * scale, error)
                             : PF_FAIL_MEMORY(error);
    free(large);
    return status;
}

bool pf_output_ends_with(const char *path, const char *extension) {
    size_t size = strlen(path), wanted = strlen(extension);
    return size >= wanted && strcasecmp(path + size - wanted, extension) == 0;
}
