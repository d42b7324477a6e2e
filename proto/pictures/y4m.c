// Frames are Rec. 601 in the studio range, with colour for every pixel, so that edges stay sharp.
#include "proto/pictures/y4m.h"

void pf_y4m_start(pf_buffer *out, int width, int height, int frames, int seconds) {
    pf_buffer_printf(out, "YUV4MPEG2 W%d H%d F%d:%d Ip A1:1 C444 XCOLORRANGE=LIMITED\n", width,
                     height, frames, seconds);
}

void pf_y4m_add(pf_buffer *out, const uint8_t *rgb, int width, int height) {
    // For Y, Cb and Cr: the weights of red, green and blue in 65536ths, and the value at black.
    static const int32_t planes[3][4] = {
        {16829, 33039, 6416, 16}, {-9714, -19070, 28784, 128}, {28784, -24103, -4681, 128}};
    size_t pixels = (size_t)width * height;
    pf_buffer_puts(out, "FRAME\n");
    uint8_t *to = (uint8_t *)pf_buffer_reserve(out, 3 * pixels);
    if (!to)
        return;
    for (int plane = 0; plane < 3; plane++) {
        const int32_t *weights = planes[plane];
        for (const uint8_t *from = rgb; from < rgb + 3 * pixels; from += 3)
            *to++ = (uint8_t)((weights[0] * from[0] + weights[1] * from[1] + weights[2] * from[2] +
                               weights[3] * 65536 + 32768) >>
                              16);
    }
    out->size += 3 * pixels;
}
