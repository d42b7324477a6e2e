// A scene: what to load into chip RAM and write to the registers before one frame is drawn.
#pragma once

#include <cJSON.h>

#include "sim/amiga/renderer.h"

enum { PF_MAX_SCENE_WARNINGS = 5 };

typedef struct {
    uint16_t collisions; // CLXDAT after the frame
    uint32_t dropped_blits;
    const char *warnings[PF_MAX_SCENE_WARNINGS]; // what was asked for and not done
    int warning_count;
} pf_scene_report;

// Checks a scene and draws it as PF_RGB_BYTES bytes, on any thread.
pf_status pf_scene_draw(const cJSON *scene, uint8_t *rgb, pf_scene_report *report, pf_error *error);

// The same by the given path, which the processor must have.
pf_status pf_scene_draw_on(const cJSON *scene, pf_path path, uint8_t *rgb, pf_scene_report *report,
                           pf_error *error);

// Writes the report's fields into an object that is already open.
void pf_scene_write_report(const pf_scene_report *report, pf_json *json);
