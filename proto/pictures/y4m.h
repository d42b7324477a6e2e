// Writes RGB pictures as a YUV4MPEG2 stream: uncompressed video that ffmpeg and players read.
#pragma once

#include "sim/core/buffer.h"

// The ffmpeg filter that tags the stream's colour space, for which Y4M itself has no field.
#define PF_Y4M_FFMPEG_TAGS                                                                         \
    "setparams=colorspace=smpte170m:color_primaries=bt709:color_trc=iec61966-2-1"

// Appends the stream's header. Its rate is `frames` in each `seconds`.
void pf_y4m_start(pf_buffer *out, int width, int height, int frames, int seconds);

// Appends a frame of the header's size.
void pf_y4m_add(pf_buffer *out, const uint8_t *rgb, int width, int height);
