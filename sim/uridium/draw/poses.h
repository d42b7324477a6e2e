// Draws a model turned, rolled or pitched, in a livery. Each pose is worked out once and kept.
#pragma once

#include "sim/uridium/draw/art.h"

typedef enum { UR_LIVERY_RED, UR_LIVERY_GREEN, UR_LIVERY_VIOLET, UR_LIVERY_BLUE } ur_livery;

enum { UR_FULL_SIZE = 8 };

typedef struct {
    ur_model model;
    ur_livery livery;
    int heading;      // shown to the nearest sixteenth of a circle
    int length, span; // in eighths, as foreshortened by a loop and a roll; 0 stands for 8
} ur_pose;

// Draws a pose with its centre at a pixel.
void pf_uridium_draw_pose(pf_bitmap *bitmap, ur_pose pose, ur_point at);
