// Shares out the sprite channels and writes their lists.
#include "sim/amiga/multiplexer.h"

#include <string.h>

enum { ENTRY_BYTES = 4 }; // of the control words, of a row, and of a list's end

static void sort_by_row(pf_sprite_object *objects, int count) {
    for (int next = 1; next < count; next++) {
        pf_sprite_object object = objects[next];
        int at = next;
        for (; at > 0 && objects[at - 1].y > object.y; at--)
            objects[at] = objects[at - 1];
        objects[at] = object;
    }
}

int pf_multiplexer_assign(pf_sprite_object *objects, int count, unsigned channels) {
    int free_from[PF_SPRITE_CHANNELS] = {0}, dropped = 0;
    sort_by_row(objects, count);
    for (pf_sprite_object *object = objects; object < objects + count; object++) {
        unsigned open = 0;
        for (int channel = 0; channel < PF_SPRITE_CHANNELS; channel++)
            open |= (unsigned)(free_from[channel] <= object->y) << channel;
        open &= channels & object->channels;
        if (object->attached)
            open &= open >> 1 & 0x55;
        object->channel = open ? __builtin_ctz(open) : PF_NO_CHANNEL;
        dropped += !open;
        for (int half = 0; open && half <= object->attached; half++)
            free_from[object->channel + half] = object->y + object->height + 1;
    }
    return dropped;
}

size_t pf_multiplexer_bytes(const pf_sprite_object *objects, int count) {
    size_t entries = PF_SPRITE_CHANNELS;
    for (int i = 0; i < count; i++)
        if (objects[i].channel != PF_NO_CHANNEL)
            entries += (size_t)(objects[i].height + 1) << objects[i].attached;
    return entries * ENTRY_BYTES;
}

static uint32_t put_entry(pf_chips *chips, uint32_t address, unsigned first, unsigned second) {
    pf_chips_poke(chips, address, (uint16_t)first);
    pf_chips_poke(chips, address + 2, (uint16_t)second);
    return address + ENTRY_BYTES;
}

static uint32_t put_object(pf_chips *chips, uint32_t address, const pf_sprite_object *object,
                           int half) {
    unsigned x = object->x + PF_SCREEN_FIRST_X - 1;
    unsigned first = object->y + PF_SCREEN_FIRST_LINE, end = first + object->height;
    address = put_entry(chips, address, first << 8 | (x >> 1 & 0xFF),
                        end << 8 | (half ? PF_SPRITE_ATTACH : 0) | (first >> 8 & 1) << 2 |
                            (end >> 8 & 1) << 1 | (x & 1));
    uint32_t from = object->image + 2 * half * object->plane_bytes;
    for (int row = 0; row < object->height; row++, from += object->row_bytes) {
        memcpy(chips->ram + address, chips->ram + from, 2);
        memcpy(chips->ram + address + 2, chips->ram + from + object->plane_bytes, 2);
        address += ENTRY_BYTES;
    }
    return address;
}

void pf_multiplexer_load(pf_chips *chips, const pf_sprite_object *objects, int count, int channels,
                         uint32_t address) {
    for (int channel = 0; channel < PF_SPRITE_CHANNELS; channel++) {
        chips->reg.sprite[channel].pointer = address;
        const pf_sprite_object *end = objects + (channel < channels ? count : 0);
        for (const pf_sprite_object *object = objects; object < end; object++) {
            int half = channel - object->channel;
            if (object->channel != PF_NO_CHANNEL && half >= 0 && half <= object->attached)
                address = put_object(chips, address, object, half);
        }
        address = put_entry(chips, address, 0, 0);
    }
}
