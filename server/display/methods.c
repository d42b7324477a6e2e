// display.render: draws a scene on a worker.
#include <stdlib.h>

#include "proto/base64.h"
#include "proto/pictures/png.h"
#include "proto/pictures/scene.h"
#include "server/module.h"

enum { FORMAT_PNG, FORMAT_RGB, REPLY_SPARE_BYTES = 8192 };

static const char *const formats[] = {"png", "rgb", NULL};

static const pf_field fields[] = {
    {"scene", PF_FIELD_OBJECT,
     "`memory`, blocks of `{at, words}` or `{at, base64}` to load into chip RAM; and `writes`, "
     "pairs of a register's name and a value.",
     .required = true},
    {"format", PF_FIELD_CHOICE, "A PNG file (the default), or rows of red, green and blue bytes.",
     .choices = formats},
    {0},
};

static pf_status write_picture(pf_call *call, uint8_t *rgb, pf_buffer *png) {
    pf_scene_report report;
    int format = pf_get_choice(call->params, "format", formats, FORMAT_PNG);
    PF_TRY(pf_scene_draw(pf_get(call->params, "scene"), rgb, &report, &call->error));
    pf_json_int(&call->result, "width", PF_SCREEN_WIDTH);
    pf_json_int(&call->result, "height", PF_SCREEN_HEIGHT);
    pf_json_string(&call->result, "format", formats[format]);
    pf_scene_write_report(&report, &call->result);
    if (format == FORMAT_RGB) {
        pf_base64_write(&call->result, "data", rgb, PF_RGB_BYTES);
        return PF_OK;
    }
    PF_TRY(pf_png_write(png, rgb, PF_SCREEN_WIDTH, PF_SCREEN_HEIGHT, &call->error));
    pf_base64_write(&call->result, "data", png->data, png->size);
    return PF_OK;
}

// A scene may write anywhere in chip RAM, so it has chips of its own, and not the renderer's.
static pf_status draw(pf_call *call, pf_renderer *renderer) {
    (void)renderer;
    pf_buffer png = {0};
    uint8_t *rgb = malloc(PF_RGB_BYTES);
    pf_status status = rgb ? write_picture(call, rgb, &png) : PF_FAIL_MEMORY(&call->error);
    pf_buffer_free(&png);
    free(rgb);
    return status;
}

static pf_status render(pf_call *call) {
    PF_TRY(pf_call_reserve(call, pf_base64_size(PF_RGB_BYTES) + REPLY_SPARE_BYTES));
    return pf_call_work(call, PF_POOL_QUICK, draw, NULL);
}

static const pf_method methods[] = {
    {"display.render", render, "Draws one frame of a scene through the model of the Amiga's chips.",
     .params = {fields},
     .result = "`width`, `height`, `format` and base64 `data`; `collisions` (CLXDAT), "
               "`dropped_blits` and `warnings`."},
    {0},
};

const pf_module pf_module_display = {.methods = methods};
