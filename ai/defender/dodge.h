// The pilot's look-ahead: which way of flying keeps the ship clear of what is around it.
#pragma once

#include "sim/defender/state.h"

// A way to fly: -1, 0 or 1 for left, coast or right, and for up, level or down.
typedef struct {
    int across, down;
} pf_defender_course;

// The safe course that is most like `wanted`, or else the one that puts off a crash longest.
// `crash_steps` becomes the steps until that crash, or INT_MAX.
pf_defender_course pf_defender_dodge(const pf_defender_view *view, pf_defender_course wanted,
                                     int *crash_steps);
