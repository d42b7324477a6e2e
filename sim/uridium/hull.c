// Builds a dreadnought: a bow, midship sections parted by bulkheads, and a stern with the runway.
#include "sim/uridium/hull.h"

#include <string.h>

#include "sim/uridium/sections.h"

enum {
    FIRST_SECTIONS = 4, // midships on the first dreadnought; every third level adds one
    FIXED_SECTIONS = 2,
    WIDEST_GATE_ROWS = 5, // in the first fleet; each later one has a row less
    ODDS = 20,            // what the chances below are out of
};

typedef struct {
    ur_hull *hull;
    pf_rng rng;
} shipyard;

const char *pf_uridium_hull_name(int level) {
    static const char *const NAMES[UR_FLEET_SIZE * UR_MAX_FLEETS] = {
        "Zinc",     "Lead",     "Copper",    "Silver", "Iron",     "Gold",
        "Platinum", "Tungsten", "Osmium",    "Iridon", "Kallisto", "Tri-alloy",
        "Quadmium", "Ergonite", "Galactium", "Uridium"};
    return NAMES[level - 1];
}

void pf_uridium_set_tile(ur_hull *hull, int column, int row, ur_tile tile) {
    unsigned bit = 1U << row;
    hull->tiles[column][row] = tile;
    hull->walls[column] &= ~bit;
    hull->targets[column] &= ~bit;
    if (tile == UR_TILE_WALL || tile == UR_TILE_MAST)
        hull->walls[column] |= bit;
    if (tile >= UR_TILE_POD && tile <= UR_TILE_PARKED)
        hull->targets[column] |= bit;
}

static bool chance(shipyard *yard, int in_odds) {
    return (int)pf_rng_below(&yard->rng, ODDS) < in_odds;
}

static ur_tile settle(shipyard *yard, char letter) {
    static const uint8_t GUNS[] = {UR_TILE_BUNKER, UR_TILE_BUNKER, UR_TILE_TOWER,
                                   UR_TILE_TOWER,  UR_TILE_SILO,   UR_TILE_PORT};
    int level = yard->hull->level;
    switch (letter) {
    case '?':
        return chance(yard, 3 + level) ? GUNS[pf_rng_below(&yard->rng, sizeof GUNS)] : UR_TILE_TANK;
    case '+':
        return chance(yard, 2 * (level - 1)) ? UR_TILE_MAST : UR_TILE_DECK;
    case '%':
        return level > UR_FLEET_SIZE ? UR_TILE_WALL : UR_TILE_DECK;
    default:
        return (ur_tile)(strchr(UR_TILE_LETTERS, letter) - &UR_TILE_LETTERS[0]);
    }
}

static void add_section(shipyard *yard, const ur_section *section) {
    ur_hull *hull = yard->hull;
    bool upside_down = pf_rng_one_in(&yard->rng, 2);
    for (int x = 0; section->rows[0][x]; x++, hull->columns++) {
        for (int row = 0; row < UR_ROWS; row++) {
            ur_tile tile = settle(yard, section->rows[upside_down ? UR_ROWS - 1 - row : row][x]);
            pf_uridium_set_tile(hull, hull->columns, row, tile);
            if (tile == UR_TILE_LIGHTS)
                hull->strip_column = hull->columns;
        }
    }
}

// A wall across the ship with one gate, and often a slit that a Manta on its side can take.
static void add_bulkhead(shipyard *yard) {
    ur_hull *hull = yard->hull;
    int gate_rows = WIDEST_GATE_ROWS + 1 - ur_fleet(hull->level);
    int gate = pf_rng_between(&yard->rng, 1, UR_ROWS - 1 - gate_rows);
    int slit = pf_rng_between(&yard->rng, 2, UR_ROWS - 3);
    for (int x = 0; x < UR_BULKHEAD_COLUMNS; x++, hull->columns++) {
        for (int row = 0; row < UR_ROWS; row++) {
            bool in_gate = row >= gate && row < gate + gate_rows;
            bool in_slit = row == slit && (row < gate - 1 || row > gate + gate_rows);
            ur_tile tile = UR_TILE_DECK;
            if (x == UR_BULKHEAD_COLUMNS / 2)
                tile = in_gate || in_slit ? UR_TILE_GRILLE : UR_TILE_WALL;
            else if ((x == 0 || x == UR_BULKHEAD_COLUMNS - 1) && (row == 0 || row == UR_ROWS - 1))
                tile = UR_TILE_SPACE;
            pf_uridium_set_tile(hull, hull->columns, row, tile);
        }
    }
}

static void shuffle(pf_rng *rng, uint8_t *items, int count) {
    for (int last = count - 1; last > 0; last--) {
        uint32_t pick = pf_rng_below(rng, last + 1);
        uint8_t item = items[pick];
        items[pick] = items[last];
        items[last] = item;
    }
}

void pf_uridium_build(ur_hull *hull, uint64_t fleet_seed, int level) {
    *hull = (ur_hull){.level = level, .destroyed = hull->destroyed};
    shipyard yard = {hull, pf_rng_seed(pf_seed_derive(fleet_seed, level))};

    int sections = pf_min(FIRST_SECTIONS + (level - 1) / 3, UR_MOST_SECTIONS);
    uint8_t order[UR_MIDSHIPS];
    for (int i = 0; i < UR_MIDSHIPS; i++)
        order[i] = i;
    shuffle(&yard.rng, order + FIXED_SECTIONS, UR_MIDSHIPS - FIXED_SECTIONS);
    shuffle(&yard.rng, order, sections);

    add_section(&yard, &pf_uridium_bows[pf_rng_below(&yard.rng, UR_BOWS)]);
    for (int i = 0; i < sections; i++) {
        add_section(&yard, &pf_uridium_midships[order[i]]);
        if (i % 2 || chance(&yard, 2 * (level - 1)))
            add_bulkhead(&yard);
    }
    add_section(&yard, &pf_uridium_sterns[pf_rng_below(&yard.rng, UR_STERNS)]);
}
