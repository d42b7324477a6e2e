// Cuts art into objects for the multiplexer.
#include "sim/amiga/beam.h"
#include "sim/amiga/kit/canvas.h"

enum { ATTACHED_PLANES = 4, FIRST_SPRITE_REGISTER = 16 };

void pf_sprite_colours(pf_canvas *canvas, uint16_t first, uint16_t second, uint16_t third) {
    const uint16_t colours[] = {first, second, third};
    for (int index = FIRST_SPRITE_REGISTER; index < PF_COLOUR_REGISTERS; index += 4)
        pf_palette_set(canvas, index + 1, colours, PF_COUNT(colours));
}

void pf_sprite_clip(pf_canvas *canvas, int top, int height) {
    canvas->sprite_top = (int)pf_clamp(top, 0, PF_SCREEN_HEIGHT);
    canvas->sprite_bottom = (int)pf_clamp((int64_t)top + height, 0, PF_SCREEN_HEIGHT);
}

void pf_sprite_show_on(pf_canvas *canvas, unsigned channels, const pf_art *art, int x, int y,
                       unsigned style) {
    const pf_cached *entry = pf_canvas_art(canvas, art, style, NULL, ATTACHED_PLANES);
    if (!entry)
        return;
    const pf_bitmap *image = &entry->bitmap;
    if (style & PF_CENTRED) {
        x -= image->width / 2;
        y -= image->height / 2;
    }
    pf_box allowed = {0, canvas->sprite_top, PF_SCREEN_WIDTH,
                      canvas->sprite_bottom - canvas->sprite_top};
    for (int column = 0; column < image->width; column += PF_SPRITE_WIDTH) {
        pf_box seen = pf_box_meet(allowed, (pf_box){x + column, y, PF_SPRITE_WIDTH, image->height});
        if (!seen.width || !seen.height)
            continue;
        if (canvas->sprite_count == PF_MAX_SPRITE_OBJECTS) {
            pf_canvas_fault(canvas, "the frame has more than 512 sprites");
            return;
        }
        canvas->sprites[canvas->sprite_count++] = (pf_sprite_object){
            .x = x + column,
            .y = seen.y,
            .height = seen.height,
            .channels = channels,
            .attached = entry->colour_bits > 3,
            .image = image->address + pf_bitmap_offset(image, column, seen.y - y),
            .plane_bytes = image->row_bytes,
            .row_bytes = ATTACHED_PLANES * image->row_bytes};
    }
}

void pf_sprite_show(pf_canvas *canvas, const pf_art *art, int x, int y, unsigned style) {
    pf_sprite_show_on(canvas, 0xFF, art, x, y, style);
}
