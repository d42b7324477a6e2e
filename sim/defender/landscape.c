// Makes landscapes: shapes of scenery, dropped at random along a line of flat pieces.
#include <string.h>

#include "sim/defender/rules.h"

enum {
    MOST_FLATS_BETWEEN = 2,
    START_PX = DEF_VALLEY_PX - 2 * DEF_PIECE_PX,
    STAIR_PX = 2 * DEF_PIECE_PX, // how much higher or lower a shape may end than it begins
    STAIR_UP = 8,
    STAIR_DOWN = 12,
    MOST_STAIRS_HOME = (START_PX - DEF_PEAK_PX) / STAIR_PX,
};

// The first three are the author's. The stairs build ranges of hills.
// clang-format off
const char pf_defender_scenery[DEF_SHAPES][DEF_SHAPE_PIECES + 1] = {
    "///\\\\\\", "_\\\\//_", "\\\\__//", "//__\\\\",
    "/\\//\\\\", "//\\/\\\\", "\\/_/\\_", "/_/\\_\\",
    [STAIR_UP] =   "/_/\\/_", "////\\\\", "//\\//\\", "///_\\_",
    [STAIR_DOWN] = "\\_\\/\\_", "//\\\\\\\\", "/\\\\/\\\\", "_/_\\\\\\",
};
// clang-format on

// Lays a shape from the height at `line`, and says whether it stayed on the screen.
static bool lay(uint8_t *line, const char *shape) {
    int y = line[0];
    bool fits = true;
    for (int i = 0; i < DEF_SHAPE_PIECES; i++) {
        y += DEF_PIECE_PX * ((shape[i] == '\\') - (shape[i] == '/'));
        fits &= (y >= DEF_PEAK_PX) & (y <= DEF_VALLEY_PX);
        line[i + 1] = (uint8_t)y;
    }
    return fits;
}

void pf_defender_make_landscape(uint8_t heights[DEF_PIECES], pf_rng *rng) {
    const int last_start = DEF_PIECES - 1 - (MOST_STAIRS_HOME + 1) * DEF_SHAPE_PIECES;
    int at = 0;
    heights[0] = START_PX;
    while (at + MOST_FLATS_BETWEEN <= last_start) {
        memset(&heights[at + 1], heights[at], MOST_FLATS_BETWEEN);
        int place = at + pf_rng_between(rng, 0, MOST_FLATS_BETWEEN);
        if (lay(&heights[place], pf_defender_scenery[pf_rng_below(rng, DEF_SHAPES)]))
            at = place + DEF_SHAPE_PIECES;
    }
    // These two stairs never pass the height at which they end.
    for (; heights[at] != START_PX; at += DEF_SHAPE_PIECES)
        lay(&heights[at], pf_defender_scenery[heights[at] > START_PX ? STAIR_UP : STAIR_DOWN]);
    memset(&heights[at], START_PX, (size_t)(DEF_PIECES - at));
}
