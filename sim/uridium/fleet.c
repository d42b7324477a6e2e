// Reads and writes maps. What is loaded is an array of ur_hull, one for each level.
#include "sim/uridium/fleet.h"

#include <strings.h>

#include "sim/core/text.h"
#include "sim/uridium/hull.h"
#include "sim/uridium/rules.h"

enum {
    MOST_SHIPS = UR_FLEET_SIZE * UR_MAX_FLEETS,
    LEAST_COLUMNS = 2 * UR_HALF_SCREEN / UR_TILE,
    AWAKE_COLUMNS = 23, // surface enemies are actors within this many, which is about a screen
    SPACE = '~',        // a blank would make spacing matter
    COMMENT = ';',
};

static const char HEADING[] = "dreadnought";
static const char BLANKS[] = " \t";

static const char LEGEND[] =
    "; A fleet for Uridium 2. Each dreadnought has 10 rows of 20 to 192 tiles, bow first.\n"
    "; Blanks do not count, and a semicolon begins a comment.\n"
    ";\n"
    "; To fly over  ~ space  . deck  o platform  _ trench  : grille  - pipe  | duct\n"
    ";              O fan (2 by 2)  / stripes  = runway  > arrow  x wreck\n"
    "; To land on   ! lights: in one column, on the middle four rows\n"
    "; Lethal       # wall  I mast\n"
    "; To shoot     s pod  L tank  P parked ship\n"
    "; Enemies      B bunker  M missile silo  T tower  G mine port  C cargo ship\n";

// The dreadnought that is being read.
typedef struct {
    ur_hull hull;
    int rows;
    size_t heading_line, lines[UR_ROWS];
} draft;

#define FAIL_AT(line, format, ...)                                                                 \
    PF_FAIL(error, PF_INVALID, NULL, "line %zu: " format, line, __VA_ARGS__)

static void write_hull(const ur_hull *hull, pf_buffer *out) {
    for (int row = 0; row < UR_ROWS; row++) {
        for (int column = 0; column < hull->columns; column++) {
            ur_tile tile = hull->tiles[column][row];
            pf_buffer_putc(out, (char)(tile == UR_TILE_SPACE ? SPACE : UR_TILE_LETTERS[tile]));
        }
        pf_buffer_putc(out, '\n');
    }
}

static pf_status read_row(draft *ship, const char *text, const char *end, size_t line,
                          pf_error *error) {
    ur_hull *hull = &ship->hull;
    if (!ship->heading_line)
        return FAIL_AT(line, "the word '%s' must come before a ship's rows", HEADING);
    if (ship->rows == UR_ROWS)
        return FAIL_AT(line, "a dreadnought has %d rows, and this is one more", UR_ROWS);
    int column = 0;
    for (; (text += strspn(text, BLANKS)) < end; text++, column++) {
        const char *letter = strchr(UR_TILE_LETTERS, *text == SPACE ? ' ' : *text);
        if (!letter)
            return FAIL_AT(line, "tile %d is '%.*s', but the tiles are %c%s", column + 1,
                           (int)pf_utf8_decode(text, (size_t)(end - text), &(uint32_t){0}), text,
                           SPACE, &UR_TILE_LETTERS[1]);
        if (column == UR_MAX_COLUMNS)
            return FAIL_AT(line, "a row has at most %d tiles", UR_MAX_COLUMNS);
        pf_uridium_set_tile(hull, column, ship->rows, (ur_tile)(letter - &UR_TILE_LETTERS[0]));
    }
    if (ship->rows && column != hull->columns)
        return FAIL_AT(line,
                       "this row has %d tiles, but the ship's first has %d; empty space is %c",
                       column, hull->columns, SPACE);
    if (column < LEAST_COLUMNS)
        return FAIL_AT(line, "a row has at least %d tiles, not %d", LEAST_COLUMNS, column);
    hull->columns = column;
    ship->lines[ship->rows++] = line;
    return PF_OK;
}

static pf_status find_lights(draft *ship, pf_error *error) {
    ur_hull *hull = &ship->hull;
    int top = ur_cell(UR_STRIP_TOP), bottom = ur_cell(UR_STRIP_BOTTOM), strip = 0;
    while (strip < hull->columns && hull->tiles[strip][top] != UR_TILE_LIGHTS)
        strip++;
    if (strip == hull->columns)
        return FAIL_AT(ship->lines[top],
                       "the landing lights are missing: put a '!' in one column "
                       "of the ship's rows %d to %d",
                       top + 1, bottom);
    for (int row = 0; row < UR_ROWS; row++)
        for (int column = 0; column < hull->columns; column++)
            if ((hull->tiles[column][row] == UR_TILE_LIGHTS) !=
                (column == strip && row >= top && row < bottom))
                return FAIL_AT(ship->lines[row],
                               "at tile %d: the landing lights must be just "
                               "tile %d of the ship's rows %d to %d",
                               column + 1, strip + 1, top + 1, bottom);
    hull->strip_column = strip;
    return PF_OK;
}

static bool is_fan(const ur_hull *hull, int column, int row) {
    return ur_tile_at(hull, column, row) == UR_TILE_FAN;
}

static bool is_whole_fan(const ur_hull *hull, int column, int row) {
    int across = is_fan(hull, column + 1, row) - is_fan(hull, column - 1, row);
    int down = is_fan(hull, column, row + 1) - is_fan(hull, column, row - 1);
    return across && down && is_fan(hull, column + across, row + down);
}

static pf_status check_surface(const draft *ship, pf_error *error) {
    const ur_hull *hull = &ship->hull;
    int awake = 0, most = __builtin_popcountll(UR_SURFACE_SLOTS);
    for (int column = 0; column < hull->columns; column++) {
        for (int row = 0; row < UR_ROWS; row++)
            awake -= ur_tile_at(hull, column - AWAKE_COLUMNS, row) >= UR_TILE_BUNKER;
        for (int row = 0; row < UR_ROWS; row++) {
            if (is_fan(hull, column, row) && !is_whole_fan(hull, column, row))
                return FAIL_AT(ship->lines[row],
                               "at tile %d: a fan is a square of four 'O', and "
                               "touches no other",
                               column + 1);
            if ((awake += hull->tiles[column][row] >= UR_TILE_BUNKER) > most)
                return FAIL_AT(ship->lines[row], "at tile %d: at most %d enemies fit in %d columns",
                               column + 1, most, AWAKE_COLUMNS);
        }
    }
    return PF_OK;
}

static pf_status finish(draft *ship, pf_buffer *loaded, pf_buffer *canonical, pf_error *error) {
    if (ship->rows < UR_ROWS)
        return FAIL_AT(ship->heading_line, "this dreadnought has %d rows, not %d", ship->rows,
                       UR_ROWS);
    PF_TRY(find_lights(ship, error));
    PF_TRY(check_surface(ship, error));
    pf_buffer_add(loaded, &ship->hull, sizeof ship->hull);
    pf_buffer_printf(canonical, "%s\n", HEADING);
    write_hull(&ship->hull, canonical);
    return PF_OK;
}

static pf_status load(const char *text, size_t size, pf_buffer *loaded, pf_buffer *canonical,
                      pf_error *error) {
    (void)size;
    draft ship = {0};
    for (size_t line = 1; *text; line++) {
        text += strspn(text, BLANKS);
        const char *end = text + strcspn(text, (const char[]){COMMENT, '\n', '\0'});
        size_t word = strcspn(text, (const char[]){' ', '\t', COMMENT, '\n', '\0'});
        if (word == strlen(HEADING) && strncasecmp(text, HEADING, word) == 0) {
            if (text + word + strspn(text + word, BLANKS) < end)
                return FAIL_AT(line, "only a comment, after '%c', may follow '%s'", COMMENT,
                               HEADING);
            if (ship.heading_line)
                PF_TRY(finish(&ship, loaded, canonical, error));
            if (ship.hull.level == MOST_SHIPS)
                return FAIL_AT(line, "a map has at most %d dreadnoughts", MOST_SHIPS);
            ship = (draft){.hull.level = ship.hull.level + 1, .heading_line = line};
        } else if (text < end) {
            PF_TRY(read_row(&ship, text, end, line, error));
        }
        text = end + strcspn(end, "\n");
        text += *text == '\n';
    }
    if (!ship.heading_line)
        return PF_FAIL(error, PF_INVALID, NULL,
                       "the map has no dreadnought; `playfield asset uridium fleet` writes one to "
                       "start from");
    return finish(&ship, loaded, canonical, error);
}

static void write_default(const pf_options *options, uint64_t seed, pf_buffer *out) {
    ur_state state = {0};
    pf_uridium_redraw_secrets(&state, seed);
    pf_buffer_puts(out, LEGEND);
    for (int level = 1; level <= options->values[UR_OPTION_FLEETS] * UR_FLEET_SIZE; level++) {
        ur_hull hull = {0};
        pf_uridium_launch_hull(&state, &hull, level);
        pf_buffer_printf(out, "\n%s %c %d, %s\n", HEADING, COMMENT, level,
                         pf_uridium_hull_name(level));
        write_hull(&hull, out);
    }
}

const pf_asset_type pf_uridium_fleet = {
    .size = sizeof(pf_asset_type),
    .name = "uridium-fleet",
    .help = "a map in text of 1 to 16 dreadnoughts",
    .max_bytes = 32 << 10,
    .load = load,
    .write_default = write_default,
};

int pf_uridium_fleet_size(int32_t fleet) {
    return (int)(pf_asset_get(fleet)->loaded_size / sizeof(ur_hull));
}

void pf_uridium_launch_hull(const ur_state *state, ur_hull *hull, int level) {
    if (!state->fleet) {
        pf_uridium_build(hull, state->fleet_seed, level);
        return;
    }
    uint8_t destroyed = hull->destroyed;
    *hull = ((const ur_hull *)pf_asset_get(state->fleet)->loaded)[level - 1];
    hull->destroyed = destroyed;
}
