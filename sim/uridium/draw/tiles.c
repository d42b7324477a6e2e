// Draws the dreadnought. Each tile is painted once for every way in which its four neighbours can
// differ from it, with the bevels that make it bas-relief, and a frame only copies from that sheet.
#include <limits.h>

#include "sim/uridium/draw/art.h"
#include "sim/uridium/draw/stage.h"
#include "sim/uridium/motion.h"
#include "sim/uridium/waves.h"

// The sides on which a tile has an edge.
enum { TOP = 1, LEFT = 2, BOTTOM = 4, RIGHT = 8, EDGE_SETS = 16 };

enum {
    SHEET_ROWS = UR_TILES + UR_PLATES, // the tiles, and then the deck's plates
    BEVEL_DEPTH = 5,
    FIELD_COLUMNS = UR_FIELD_WIDTH / UR_TILE,
    SHADOW_ACROSS = 12,
    SHADOW_DOWN = 7,
    FAN_BLADES = 8,
};

// The inks of an edge from the outside in, on the sides that face the light and on the others. 0
// leaves the face as it is.
typedef struct {
    int chamfer; // pixels cut from a corner between two edges
    uint8_t lit[BEVEL_DEPTH], unlit[BEVEL_DEPTH];
} bevel;

static const bevel HULL_EDGE = {9, {1, 7, 6, 6, 3}, {1, 2, 3, 3, 6}};
static const bevel FITTING_EDGE = {0, {1, 7}, {1, 3}};

// These tiles have edges against any other kind of tile. The rest have them against space.
static const bevel OWN_EDGES[UR_TILES] = {
    [UR_TILE_PLATFORM] = {5, {3, 7, 7}, {3, 1, 3, 3, 5}},
    [UR_TILE_TRENCH] = {4, {3, 1, 1, 1}, {7, 6, 5}},
    [UR_TILE_WALL] = {2, {1, 8, 7, 6, 1}, {1, 1, 3, 5, 1}},
    [UR_TILE_FAN] = {1},
};

// The ink of the bevel at a pixel: 0 on the face, and -1 in a corner that is cut off.
static int bevel_ink(const bevel *edge, int edges, int x, int y) {
    const int gaps[4] = {y, x, UR_TILE - 1 - y, UR_TILE - 1 - x};
    int depth = INT_MAX;
    bool lit = false;
    for (int side = 0; side < 4; side++) {
        int next = (side + 1) % 4;
        if (!(edges >> side & 1))
            continue;
        int corner = edges >> next & 1 ? gaps[side] + gaps[next] - edge->chamfer : INT_MAX;
        int nearer = pf_min(gaps[side], corner);
        if (nearer < depth) {
            depth = nearer;
            lit = corner < gaps[side] ? side == 0 || side == 3 : side < 2;
        }
    }
    if (depth < 0)
        return -1;
    return depth < BEVEL_DEPTH ? (lit ? edge->lit : edge->unlit)[depth] : 0;
}

// A pixel of a turbine that fills four tiles, from its offset in half pixels.
static int fan_ink(int dx, int dy) {
    static const uint8_t RIM[] = {2, 3, 5, 6, 7};
    static const uint8_t BLADES[] = {1, 2, 3, 3, 5, 6};
    int squared = (dx * dx + dy * dy) / 4;
    if (squared >= 15 * 15 + 15)
        return 0;
    if (squared >= 14 * 14 + 14 || (squared >= 11 * 11 && squared < 12 * 12) || squared / 10 == 2)
        return UR_BLACK;
    if (squared >= 12 * 12)
        return RIM[pf_clamp(2 - (dx + dy) / 13, 0, 4)];
    if (squared < 20)
        return RIM[pf_clamp(3 - (dx + dy) / 4, 0, 4)];
    int angle = pf_uridium_bearing(dx, dy) + squared / 6;
    return BLADES[angle * FAN_BLADES % UR_CIRCLE * (int)sizeof BLADES / UR_CIRCLE];
}

static void paint_tile(pf_bitmap *sheet, int row, int edges) {
    int left = edges * UR_TILE;
    int top = row * UR_TILE;
    ur_tile tile = row < UR_TILES ? row : UR_TILE_DECK;
    const pf_art *plate = &pf_uridium_plates[row < UR_TILES ? 0 : row - UR_TILES];
    const pf_art *fitting = &pf_uridium_fittings[tile == UR_TILE_CARGO ? UR_TILE_RUNWAY : tile];
    if (tile == UR_TILE_DECK)
        pf_uridium_stamp(sheet, plate, left, top, 0);
    else
        pf_draw_rect(sheet, left, top, UR_TILE, UR_TILE, pf_uridium_colour(sheet, UR_METAL));
    if (fitting->rows)
        pf_uridium_stamp(sheet, fitting, left, top, 0);

    bool own = OWN_EDGES[tile].chamfer;
    const bevel *edge = own ? &OWN_EDGES[tile] : tile == UR_TILE_DECK ? &HULL_EDGE : &FITTING_EDGE;
    for (int y = 0; y < UR_TILE; y++) {
        for (int x = 0; x < UR_TILE; x++) {
            int ink = tile == UR_TILE_FAN ? fan_ink(2 * x + 1 - (edges & LEFT ? 2 * UR_TILE : 0),
                                                    2 * y + 1 - (edges & TOP ? 2 * UR_TILE : 0))
                                          : bevel_ink(edge, edges, x, y);
            if (ink)
                pf_uridium_plot(sheet, left + x, top + y,
                                ink > 0 ? ink
                                : own   ? UR_METAL
                                        : UR_CLEAR);
        }
    }
}

static void paint_sheet(pf_bitmap *sheet, uint64_t key) {
    (void)key;
    for (int row = UR_TILE_DECK; row < SHEET_ROWS; row++)
        for (int edges = 0; edges < EDGE_SETS; edges++)
            paint_tile(sheet, row, edges);
}

static void paint_wall_shadow(pf_bitmap *shadow, uint64_t key) {
    (void)key;
    for (int x = 0; x < shadow->width; x++) {
        int first = pf_max(x - UR_TILE, 0) * SHADOW_DOWN / SHADOW_ACROSS;
        int last = UR_TILE + pf_min(x * SHADOW_DOWN / SHADOW_ACROSS, SHADOW_DOWN);
        for (int y = first; y < last; y++)
            pf_uridium_plot(shadow, x, y, (x + y) % 2 ? UR_BLACK : UR_METAL_DARK);
    }
}

static int edges_of(const ur_hull *hull, int column, int row, ur_tile tile) {
    const ur_tile around[4] = {ur_tile_at(hull, column, row - 1), ur_tile_at(hull, column - 1, row),
                               ur_tile_at(hull, column, row + 1),
                               ur_tile_at(hull, column + 1, row)};
    bool own = OWN_EDGES[tile].chamfer;
    int edges = 0;
    for (int side = 0; side < 4; side++)
        edges |= (own ? around[side] != tile : around[side] == UR_TILE_SPACE) << side;
    return edges;
}

// Plates are two tiles long and laid like bricks, alike on both sides of the keel.
static int plate_of(int column, int row) {
    int from_edge = pf_min(row, UR_ROWS - 1 - row);
    int along = column + from_edge;
    int grain = pf_uridium_grain(along / 2, from_edge) % 8;
    bool detailed = grain == 2 || grain == along % 2;
    return along % 2 + (detailed ? 2 + (grain & 2) : 0);
}

static void draw_tile(const ur_stage *stage, const pf_bitmap *sheet, int column, int row) {
    const ur_hull *hull = ur_hull_in_view(stage->view);
    ur_tile tile = hull->tiles[column][row];
    int sheet_row = tile == UR_TILE_DECK ? UR_TILES + plate_of(column, row) : (int)tile;
    pf_box part = {edges_of(hull, column, row, tile) * UR_TILE, sheet_row * UR_TILE, UR_TILE,
                   UR_TILE};
    pf_draw_part(stage->field, sheet, part, column * UR_TILE - stage->left,
                 UR_HULL_TOP + row * UR_TILE, PF_OPAQUE);
}

// Tall structures go on last, over their own long shadows.
static void draw_walls(const ur_stage *stage, const pf_bitmap *sheet, int first, int end) {
    pf_bitmap *field = stage->field;
    const ur_hull *hull = ur_hull_in_view(stage->view);
    const pf_bitmap *shadow =
        pf_bitmap_cached(field->canvas, paint_wall_shadow, 0, UR_TILE + SHADOW_ACROSS,
                         UR_TILE + SHADOW_DOWN, field->planes);
    pf_bitmap_clip(field, 0, UR_HULL_TOP, field->width, UR_HEIGHT);
    for (int column = pf_max(first - 1, 0); column < end; column++) {
        for (uint64_t rows = hull->walls[column]; rows;) {
            int row = ur_take_bit(&rows);
            if (ur_tile_at(hull, column + 1, row) != UR_TILE_SPACE)
                pf_draw_bitmap(field, shadow, column * UR_TILE - stage->left,
                               UR_HULL_TOP + row * UR_TILE, 0);
            draw_tile(stage, sheet, column, row);
        }
    }
    pf_bitmap_unclip(field);
}

static void draw_lamps(const ur_stage *stage) {
    const ur_view *view = stage->view;
    int x = ur_strip_x(ur_hull_in_view(view)) - 1;
    for (int y = UR_STRIP_TOP + 3, lamp = 0; y < UR_STRIP_BOTTOM; y += UR_TILE / 2, lamp++) {
        ur_point at = ur_on_field(stage, (ur_point){x, y});
        if ((lamp + view->ticks / 6) % 2)
            pf_uridium_stamp(stage->field, &pf_uridium_pieces[UR_PIECE_LAMPS], at.x, at.y,
                             PF_CENTRED);
    }
}

void pf_uridium_draw_hull(const ur_stage *stage) {
    const ur_hull *hull = ur_hull_in_view(stage->view);
    const pf_bitmap *sheet =
        pf_bitmap_cached(stage->field->canvas, paint_sheet, 0, EDGE_SETS * UR_TILE,
                         SHEET_ROWS * UR_TILE, stage->field->planes);
    int first = pf_max(ur_cell(stage->left), 0);
    int end = pf_min(ur_cell(stage->left) + FIELD_COLUMNS, hull->columns);
    for (int column = first; column < end; column++)
        for (int row = 0; row < UR_ROWS; row++)
            if (hull->tiles[column][row] != UR_TILE_SPACE && !(hull->walls[column] >> row & 1))
                draw_tile(stage, sheet, column, row);
    draw_walls(stage, sheet, first, end);
    if (ur_landing_is_open(stage->view) && stage->view->phase != UR_PHASE_ESCAPE)
        draw_lamps(stage);
}
