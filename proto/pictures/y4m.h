// Writes RGB pictures as a YUV4MPEG2 stream: uncompressed video that ffmpeg and players read.
#pragma once

#include "sim/core/buffer.h"

// Appends the stream's header. Its rate is `frames` in each `seconds`.
void pf_y4m_start(pf_buffer *out, int width, int height, int frames, int seconds);

// Appends a frame of the header's size.
void pf_y4m_add(pf_buffer *out, const uint8_t *rgb, int width, int height);
