#include "proto/pictures/frame_scene.h"

#include <stdio.h>

#include "proto/base64.h"
#include "sim/amiga/kit/canvas.h"

static void write_hex(pf_json *json, const char *key, uint32_t value) {
    char text[16];
    snprintf(text, sizeof text, "$%04X", value);
    pf_json_string(json, key, text);
}

static void write_block(pf_json *json, const pf_chips *chips, const char *note, uint32_t start,
                        uint32_t end) {
    pf_json_object(json, NULL);
    pf_json_string(json, "note", note);
    write_hex(json, "at", start);
    pf_base64_write(json, "base64", chips->ram + start, end - start);
    pf_json_object_end(json);
}

static void write_registers(pf_json *json, const pf_registers *reg) {
    const struct {
        const char *name;
        uint32_t value;
    } writes[] = {
        {"DIWSTRT", reg->diwstrt},
        {"DIWSTOP", reg->diwstop},
        {"DDFSTRT", reg->ddfstrt},
        {"DDFSTOP", reg->ddfstop},
        {"COP2LC", reg->copper_list[1]},
        {"COP1LC", reg->copper_list[0]},
        {"DMACON", PF_DMA_SET | reg->dmacon},
    };
    pf_json_array(json, "writes");
    for (size_t i = 0; i < PF_COUNT(writes); i++) {
        pf_json_array(json, NULL);
        pf_json_string(json, NULL, writes[i].name);
        write_hex(json, NULL, writes[i].value);
        pf_json_array_end(json);
    }
    pf_json_array_end(json);
}

static void write_scene(pf_json *json, const pf_game *game, const pf_canvas *canvas) {
    const pf_chips *chips = &canvas->chips;
    pf_json_object(json, NULL);
    pf_json_string(json, "note", game->title);
    pf_json_int(json, "blit_slots", (int64_t)canvas->blit_slots);
    write_registers(json, &chips->reg);
    pf_json_array(json, "memory");
    write_block(json, chips, "The Copper's opening, and the frame's own bitmaps and lists", 0,
                canvas->frame_end);
    write_block(json, chips, "The art and backdrops that it was drawn from", canvas->cache_start,
                PF_CHIP_BYTES);
    pf_json_array_end(json);
    pf_json_object_end(json);
}

pf_status pf_frame_scene_write(const pf_game *game, const void *view, pf_buffer *out,
                               pf_error *error) {
    pf_renderer *renderer = pf_renderer_create();
    if (!renderer)
        return PF_FAIL_MEMORY(error);
    write_scene(&(pf_json){.out = out}, game, pf_renderer_stand_alone(renderer, game, view));
    pf_buffer_add(out, "\n", 1);
    pf_renderer_free(renderer);
    return out->failed ? PF_FAIL_MEMORY(error) : PF_OK;
}
