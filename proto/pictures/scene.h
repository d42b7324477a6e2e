// A scene: what to load into chip RAM and write to the registers before one frame is drawn.
#pragma once

#include <cJSON.h>

#include "sim/amiga/frame.h"

enum {
    PF_MAX_SCENE_WARNINGS = 11,
    PF_MAX_SCENE_FRAME = 8,
    PF_MAX_SCENE_BYTES = 3 * PF_BUDGET_WIDTH * PF_BUDGET_HEIGHT, // more than any screen's
};

// How to draw a scene. With all 0 it is the screen, in the first frame.
typedef struct {
    pf_path path; // for its blits; the processor must have it
    int frame;    // from 1; a later one starts with what the Copper left in the registers
    bool budget;  // the picture of the bus, in place of the screen
} pf_scene_options;

typedef struct {
    int width, height;
    uint16_t collisions; // CLXDAT after the frame
    uint32_t dropped_blits;
    const char *warnings[PF_MAX_SCENE_WARNINGS]; // what was asked for and not done
    int warning_count;
    pf_budget budget;
} pf_scene_report;

// Checks a scene and draws it into PF_MAX_SCENE_BYTES or fewer, on any thread.
pf_status pf_scene_draw(const cJSON *scene, pf_scene_options options, uint8_t *rgb,
                        pf_scene_report *report, pf_error *error);

// Writes the report's fields, but for the size, into an object that is already open.
void pf_scene_write_report(const pf_scene_report *report, pf_json *json);
