// The observations of paddle-demo.
#include "sim/paddles/demo.h"

#include <stdio.h>

void pf_demo_write_state(const void *view, int seat, pf_json *json) {
    (void)seat;
    const pf_demo *demo = view;
    pf_json_object(json, "ball");
    pf_json_int(json, "column", demo->paddles[0].cell);
    pf_json_int(json, "row", demo->paddles[1].cell);
    pf_json_int(json, "colour", demo->colour);
    pf_json_object_end(json);
    pf_paddle_write(demo->paddles, 2, json);
}

void pf_demo_write_vector(const void *view, int seat, float *vector) {
    (void)seat;
    const pf_demo *demo = view;
    vector[0] = (float)demo->paddles[0].cell / (PF_VIC_COLUMNS - 1);
    vector[1] = (float)demo->paddles[1].cell / (PF_VIC_ROWS - 1);
    vector[2] = (float)demo->colour / (PF_VIC_COLOURS - 1);
}

void pf_demo_name_vector(size_t index, char name[PF_NAME_SIZE]) {
    static const char *const names[PF_DEMO_VECTOR_SIZE] = {"ball_x", "ball_y", "colour"};
    snprintf(name, PF_NAME_SIZE, "%s", names[index]);
}

void pf_demo_write_text(const void *view, int seat, pf_buffer *out) {
    (void)seat;
    const pf_demo *demo = view;
    char notes[128];
    snprintf(notes, sizeof notes, "Ball: column %d, row %d\nColour: %s\nReadings: %d and %d",
             demo->paddles[0].cell, demo->paddles[1].cell, pf_vic_colour_name(demo->colour),
             pf_paddle_reading(demo->paddles[0].knob), pf_paddle_reading(demo->paddles[1].knob));
    pf_vic_screen screen = {0};
    pf_demo_lay_out(demo, &screen);
    pf_vic_write_text(&screen, notes, out);
}
