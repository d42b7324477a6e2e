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
     "pairs of a register's name and a value. `overscan` shows the border too.",
     .required = true},
    {"format", PF_FIELD_CHOICE, "A PNG file (the default), or rows of red, green and blue bytes.",
     .choices = formats},
    {"frame", PF_FIELD_INT,
     "Which frame to show (default 1). A later one starts with what the Copper left in the "
     "registers.",
     .min = 1, .max = PF_MAX_SCENE_FRAME},
    {"budget", PF_FIELD_BOOL, "Draw who has each slot of the bus, in place of the screen."},
    {0},
};

// Room in the reply is reserved for the standard screen. A larger picture is drawn again, once the
// loop has reserved the rest.
typedef struct {
    size_t reserved_bytes, needed_bytes;
} room;

typedef struct {
    pf_scene_report report;
    uint8_t rgb[PF_MAX_SCENE_BYTES];
} drawing;

static pf_status write_picture(pf_call *call, drawing *drawn, pf_buffer *png) {
    room *reply = call->context;
    const pf_scene_report *report = &drawn->report;
    int format = pf_get_choice(call->params, "format", formats, FORMAT_PNG);
    pf_scene_options options = {pf_chips_best_path(), (int)pf_get_int(call->params, "frame", 1),
                                pf_get_bool(call->params, "budget", false)};
    PF_TRY(pf_scene_draw(pf_get(call->params, "scene"), options, drawn->rgb, &drawn->report,
                         &call->error));
    reply->needed_bytes = 3 * (size_t)report->width * report->height;
    if (reply->needed_bytes > reply->reserved_bytes)
        return PF_OK;
    pf_json_int(&call->result, "width", report->width);
    pf_json_int(&call->result, "height", report->height);
    pf_json_string(&call->result, "format", formats[format]);
    pf_scene_write_report(report, &call->result);
    if (format == FORMAT_RGB) {
        pf_base64_write(&call->result, "data", drawn->rgb, reply->needed_bytes);
        return PF_OK;
    }
    PF_TRY(pf_png_write(png, drawn->rgb, report->width, report->height, &call->error));
    pf_base64_write(&call->result, "data", png->data, png->size);
    return PF_OK;
}

// A scene may write anywhere in chip RAM, so it has chips of its own, and not the renderer's.
static pf_status draw(pf_call *call, pf_renderer *renderer) {
    (void)renderer;
    pf_buffer png = {0};
    drawing *drawn = malloc(sizeof *drawn);
    pf_status status = drawn ? write_picture(call, drawn, &png) : PF_FAIL_MEMORY(&call->error);
    pf_buffer_free(&png);
    free(drawn);
    return status;
}

static pf_status reserve_and_draw(pf_call *call, pf_status status) {
    room *reply = call->context;
    if (status != PF_OK || reply->needed_bytes <= reply->reserved_bytes)
        return status;
    PF_TRY(pf_call_reserve(call, pf_base64_size(reply->needed_bytes - reply->reserved_bytes) +
                                     REPLY_SPARE_BYTES));
    reply->reserved_bytes = reply->needed_bytes;
    return pf_call_work(call, PF_POOL_QUICK, draw, reserve_and_draw);
}

static pf_status render(pf_call *call) {
    room *reply = call->context = pf_call_alloc(call, sizeof *reply);
    if (!reply)
        return PF_FAIL_MEMORY(&call->error);
    reply->needed_bytes = PF_RGB_BYTES;
    return reserve_and_draw(call, PF_OK);
}

static const pf_method methods[] = {
    {"display.render", render, "Draws one frame of a scene through the model of the Amiga's chips.",
     .params = {fields},
     .result = "`width`, `height`, `format` and base64 `data`; `collisions` (CLXDAT), "
               "`dropped_blits`, `warnings`, and `budget`, with `chip_bytes`, `fits` and `slots`."},
    {0},
};

const pf_module pf_module_display = {.methods = methods};
