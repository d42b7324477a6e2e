// Shows many objects with the eight sprite channels, by using each again further down the screen.
#pragma once

#include "sim/amiga/chips.h"

enum { PF_MAX_SPRITE_OBJECTS = 512, PF_NO_CHANNEL = -1 };

// An object 16 pixels wide, within the screen's rows and less than 16 columns left of it.
typedef struct {
    int x, y, height;
    unsigned channels;          // a bit for each that it may use
    bool attached;              // it has four planes, and takes an even channel and the next
    uint32_t image;             // the first row's first plane
    int plane_bytes, row_bytes; // from one plane to the next, and from one row to the next
    int channel;                // set by pf_multiplexer_assign; PF_NO_CHANNEL if it did not fit
} pf_sprite_object;

// Sorts objects by row, keeping the order within a row, and gives each the lowest of `channels`
// that has had its blank line since its last object. Returns how many were dropped.
int pf_multiplexer_assign(pf_sprite_object *objects, int count, unsigned channels);

// How much chip RAM the lists of assigned objects take.
size_t pf_multiplexer_bytes(const pf_sprite_object *objects, int count);

// Writes a list for each channel at `address`, and points the channels at them. Those from
// `channels` up get empty lists.
void pf_multiplexer_load(pf_chips *chips, const pf_sprite_object *objects, int count, int channels,
                         uint32_t address);
