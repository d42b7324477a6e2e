// The title and the end screen: 32 colours, golden letters, and a plasma that the Copper makes by
// changing one colour every eight pixels.
#include "sim/uridium/draw/poses.h"
#include "sim/uridium/draw/stage.h"
#include "sim/uridium/motion.h"

enum {
    PLASMA_PLANES =
        4, // a fifth would take the slots that the Copper needs for its 40 changes a row
    PLASMA_INK = UR_STEEL_LIGHT,
    RAIL_HEIGHT = 4,
    PLASMA_TOP = 8, // rows of the field
    PLASMA_HEIGHT = 112,
    BANNER_TOP = UR_PANEL_HEIGHT + PLASMA_TOP - RAIL_HEIGHT, // rows of the screen
    BANNER_HEIGHT = PLASMA_HEIGHT + 2 * RAIL_HEIGHT,
    FOOT_TOP = 144, // rows of the field
    PLASMA_SHADES = 48,
    LOGO_COLUMNS = 68,
    LOGO_ROWS = 13,
    LOGO_SCALE = 4,
    LOGO_TOP = 32, // rows of the banner
    BEVEL = 2,
};

// clang-format off
static const char LOGO[LOGO_ROWS][LOGO_COLUMNS + 1] = {
    "###..###.#######..###.#######..###.###..###.####...####...#########.",
    "###..###.########.###.########.###.###..###.#####.#####...##########",
    "###..###.###..###.....###..###.....###..###.###########..........###",
    "###..###.###..###.###.###..###.###.###..###.###########..........###",
    "###..###.###..###.###.###..###.###.###..###.###.###.###..........###",
    "###..###.########.###.###..###.###.###..###.###..#..###....#########",
    "###..###.#######..###.###..###.###.###..###.###.....###...#########.",
    "###..###.###.###..###.###..###.###.###..###.###.....###...###.......",
    "###..###.###..###.###.###..###.###.###..###.###.....###...###.......",
    "########.###..###.###.########.###.########.###.....###...##########",
    "########.###..###.###.#######..###.########.###.....###...##########",
    "..............###...........................###.....................",
    "###########...#############################.###.####################"};
// clang-format on

static const uint16_t GOLD[] = {0x000, 0x420, 0x740, 0xA61, 0xD92, 0xFC4, 0xFE9};

static bool in_cell(int column, int row) {
    return column >= 0 && row >= 0 && column < LOGO_COLUMNS && row < LOGO_ROWS &&
           LOGO[row][column] == '#';
}

// Whether a pixel is inside the enlarged logo, whose steps are smoothed into diagonals.
static bool in_logo(int x, int y) {
    int column = (x + LOGO_SCALE) / LOGO_SCALE - 1;
    int row = (y + LOGO_SCALE) / LOGO_SCALE - 1;
    if (x < 0 || y < 0 || in_cell(column, row))
        return x >= 0 && y >= 0;
    int u = x % LOGO_SCALE;
    int v = y % LOGO_SCALE;
    for (int corner = 0; corner < 4; corner++) {
        int dx = corner & 1 ? 1 : -1;
        int dy = corner & 2 ? 1 : -1;
        int depth = (dx > 0 ? LOGO_SCALE - 1 - u : u) + (dy > 0 ? LOGO_SCALE - 1 - v : v);
        if (in_cell(column + dx, row) && in_cell(column, row + dy) && depth < LOGO_SCALE - 1)
            return true;
    }
    return false;
}

// Polished metal: the sky above a horizon, the ground below it, and a bevel all round.
static int logo_ink(int x, int y) {
    static const uint8_t RAMP[] = {2, 3, 4, 5, 6, 7, UR_WHITE};
    enum { HORIZON = 23 };
    if (!in_logo(x, y)) {
        bool outline =
            in_logo(x - 1, y) || in_logo(x + 1, y) || in_logo(x, y - 1) || in_logo(x, y + 1);
        return outline || in_logo(x - 2, y - 2) || in_logo(x - 3, y - 3) ? UR_BLACK : UR_CLEAR;
    }
    for (int depth = 1; depth <= BEVEL; depth++) {
        if (!in_logo(x - depth, y) || !in_logo(x, y - depth))
            return depth == 1 ? UR_METAL_BRIGHT : UR_WHITE;
        if (!in_logo(x + depth, y) || !in_logo(x, y + depth))
            return depth == 1 ? UR_METAL_DEEP : UR_METAL_DULL;
    }
    int brightness = y < HORIZON ? 100 + y * 6 : 45 + (y - HORIZON) * 7;
    return pf_uridium_dither(RAMP, sizeof RAMP, brightness, x, y);
}

static void paint_rail(pf_bitmap *page, int y) {
    static const uint8_t INKS[] = {UR_METAL_DULL, UR_METAL_BRIGHT, UR_METAL, UR_METAL_DEEP};
    for (size_t i = 0; i < sizeof INKS; i++)
        pf_draw_rect(page, 0, y + (int)i, PF_SCREEN_WIDTH, 1, INKS[i]);
}

static void write_line(pf_bitmap *page, int y, int scale, const char *text) {
    pf_text_style style = {.colour = UR_METAL,
                           .ramp = {8, 7, 6, 6, 5, 4, 5, 4},
                           .align = PF_CENTRE,
                           .scale = scale,
                           .outline = true,
                           .edge_colour = UR_BLACK};
    pf_draw_text(page, PF_SCREEN_WIDTH / 2, y, &style, text);
}

// What is below the banner.
static void paint_foot(pf_bitmap *foot, uint64_t ending) {
    static const uint8_t OCEAN[] = {UR_BLACK, UR_DARK_BLUE, UR_BLUE, UR_CYAN, UR_WHITE};
    const pf_text_style plain = {.colour = UR_STEEL, .ramp = {15, 15, 15}, .align = PF_CENTRE};
    if (ending) {
        pf_uridium_paint_ball(foot, 48, 176 - FOOT_TOP, 30, OCEAN, sizeof OCEAN);
        pf_draw_text(foot, 196, 190 - FOOT_TOP, &plain, "The solar system is safe");
    } else {
        pf_draw_text(foot, PF_SCREEN_WIDTH / 2, 190 - FOOT_TOP, &plain,
                     "After the game by Andrew Braybrook");
    }
}

// The plasma between its rails, with the words on it.
static void paint_banner(pf_bitmap *banner, uint64_t ending) {
    pf_draw_rect(banner, 0, RAIL_HEIGHT, PF_SCREEN_WIDTH, PLASMA_HEIGHT, PLASMA_INK);
    if (ending) {
        write_line(banner, 26, 3, "VICTORY");
        write_line(banner, 64, 2, "THE LAST FLEET");
        write_line(banner, 84, 2, "IS DESTROYED");
    } else {
        int left = (PF_SCREEN_WIDTH - LOGO_COLUMNS * LOGO_SCALE) / 2;
        for (int y = -1; y < (LOGO_ROWS + 1) * LOGO_SCALE; y++)
            for (int x = -1; x < (LOGO_COLUMNS + 1) * LOGO_SCALE; x++) {
                int ink = logo_ink(x, y);
                if (ink)
                    pf_draw_pixel(banner, left + x, LOGO_TOP + y, ink);
            }
    }
    paint_rail(banner, 0);
    paint_rail(banner, RAIL_HEIGHT + PLASMA_HEIGHT);
}

static void show_plasma(pf_canvas *canvas, int ticks) {
    static const uint16_t STOPS[] = {0x003, 0x22A, 0x82B, 0xD35, 0x516, 0x057, 0x003};
    enum { BETWEEN = PLASMA_SHADES / (PF_COUNT(STOPS) - 1) };
    uint16_t shades[PLASMA_SHADES];
    for (int i = 0; i < PLASMA_SHADES; i++)
        shades[i] = pf_colour_mix(STOPS[i / BETWEEN], STOPS[i / BETWEEN + 1], i % BETWEEN, BETWEEN);
    int across[PF_CHANGES_ALONG_ROW];
    for (int i = 0; i < PF_CHANGES_ALONG_ROW; i++)
        across[i] = pf_uridium_sin(i * 7 + ticks * 2);

    pf_copper_colour(canvas, BANNER_TOP, PLASMA_INK, 0x000);
    pf_copper_colour(canvas, BANNER_TOP + BANNER_HEIGHT - 1, PLASMA_INK,
                     pf_uridium_fixed_ink(PLASMA_INK));
    for (int y = 0; y < PLASMA_HEIGHT; y++) {
        uint16_t row[PF_CHANGES_ALONG_ROW];
        int down = pf_uridium_sin(y * 2 - ticks * 3) + 3 * UR_FINE + ticks * 4;
        for (int i = 0; i < PF_CHANGES_ALONG_ROW; i++)
            row[i] =
                shades[(across[i] + down + pf_uridium_sin(i * 5 + y + ticks)) / 20 % PLASMA_SHADES];
        // Alternate rows start half a step apart, which softens the steps.
        pf_copper_along(canvas, y % 2 * 4 - 4, UR_PANEL_HEIGHT + PLASMA_TOP + y, PLASMA_INK, row,
                        PF_CHANGES_ALONG_ROW);
    }
}

// A Manta on the tail of three fighters; or, at the end, the Mantas going home.
static void draw_parade(pf_bitmap *page, const ur_view *view) {
    int ticks = (int)view->phase_ticks;
    bool ending = view->phase == UR_PHASE_ENDING;
    for (int i = 0; i < (ending ? view->seats : 4); i++) {
        ur_pose pose = {UR_MODEL_MANTA, ending && i ? UR_LIVERY_BLUE : UR_LIVERY_RED};
        if (!ending && i)
            pose = (ur_pose){UR_MODEL_DART + i - 1, i - 1};
        ur_point at = {(ending ? 110 + ticks / 2 : 70) + i * 44 + (!ending && i) * 50,
                       148 + pf_uridium_sin(ticks * 4 + i * 50) / 40};
        pf_uridium_draw_pose(page, pose, at);
    }
}

void pf_uridium_draw_title(pf_canvas *canvas, const ur_view *view) {
    bool ending = view->phase == UR_PHASE_ENDING;
    pf_bitmap *page = pf_bitmap_new(canvas, PF_SCREEN_WIDTH, UR_FIELD_HEIGHT, UR_FULL_PLANES);
    pf_draw_bitmap(page,
                   pf_bitmap_cached(canvas, paint_foot, ending, PF_SCREEN_WIDTH,
                                    UR_FIELD_HEIGHT - FOOT_TOP, UR_FULL_PLANES),
                   0, FOOT_TOP, PF_OPAQUE);
    pf_screen_show(canvas, &(pf_band){.top = UR_PANEL_HEIGHT, .first = {page}});
    const pf_bitmap *banner = pf_bitmap_cached(canvas, paint_banner, ending, PF_SCREEN_WIDTH,
                                               BANNER_HEIGHT, PLASMA_PLANES);
    pf_screen_show(canvas, &(pf_band){BANNER_TOP, BANNER_HEIGHT, .first = {banner}});
    pf_uridium_load_inks(canvas, UR_PANEL_HEIGHT, UR_FULL_PLANES, 1, 0);
    pf_copper_palette(canvas, UR_PANEL_HEIGHT + 1, UR_BLACK, GOLD, PF_COUNT(GOLD));
    show_plasma(canvas, (int)view->phase_ticks);
    pf_uridium_draw_stars(&(ur_stage){view, page, view->course.x - UR_HALF_SCREEN});
    draw_parade(page, view);
    if (!ending && view->phase_ticks / 25 % 2 == 0)
        write_line(page, 172, 1, "PRESS FIRE");
}
