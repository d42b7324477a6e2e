// Bare chips with the standard screen, for tests that write registers and look at pixels.
#pragma once

#include "sim/amiga/chips.h"
#include "tests/support/test.h"

// An array and its length, as arguments.
#define WORDS(...) (const uint16_t[]){__VA_ARGS__}, sizeof(uint16_t[]){__VA_ARGS__} / 2

enum { RIG_LIST_AT = 0x1000, RIG_PLANES_AT = 0x10000, RIG_PLANE_BYTES = 0x4000 };

extern pf_chips *rig;

// Starts afresh: blank memory, all DMA on, an empty Copper list, and colour register n set to n.
void rig_start(uint16_t bplcon0);

// Makes writes, given as pairs of an offset and a value.
void rig_write(const uint16_t *pairs, size_t count);

// Loads words into chip RAM.
void rig_load(uint32_t address, const uint16_t *words, size_t count);

// Sets a pixel's bit in each plane.
void rig_plot(int x, int y, unsigned value);

// Gives a channel a sprite of one row, at a place on the screen.
void rig_sprite(int channel, int x, int y, uint16_t data, uint16_t datb, bool attach);

// Draws a frame on every path, from the registers as they are, and checks that all agree.
void rig_frame(void);

// A 12-bit colour in the last frame, and the registers at its end.
unsigned rig_colour(int x, int y);
pf_chips *rig_after(void);

// The 12-bit colour of a pixel in an RGB frame.
unsigned rig_colour_in(const uint8_t *rgb, int x, int y);
