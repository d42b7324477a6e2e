// Dreadnoughts are built from the seed, grow harder, and can always be flown from end to end.
#include "sim/uridium/sections.h"
#include "sim/uridium/waves.h"
#include "tests/support/setup.h"
#include "tests/uridium/rig.h"

enum {
    LEVELS = UR_FLEET_SIZE * UR_MAX_FLEETS,
    PACE = 3,
    MOST_TICKS = UR_MAX_COLUMNS * UR_TILE / PACE + 1
};

static ur_hull built(uint64_t seed, int level) {
    ur_hull hull = {0};
    pf_uridium_build(&hull, seed, level);
    return hull;
}

// A search over every way to work the stick, for a level Manta at a steady speed.
typedef struct {
    const ur_hull *hull;
    int facing;
    uint8_t tried[MOST_TICKS][UR_HEIGHT]; // a bit for each climb
} search;

static bool flies_on(search *way, int tick, ur_manta manta) {
    int length = way->hull->columns * UR_TILE;
    if (tick * PACE >= length)
        return true;
    uint8_t *tried = &way->tried[tick][manta.y];
    uint8_t climb = 1 << (manta.climb + UR_TOP_CLIMB);
    if (*tried & climb ||
        ur_hits_wall(way->hull, way->facing > 0 ? tick * PACE : length - tick * PACE, &manta))
        return false;
    *tried |= climb;
    for (int push = 0; push < 3; push++) {
        ur_manta next = manta;
        pf_uridium_climb(&next, push == 2 ? -1 : push);
        if (flies_on(way, tick + 1, next))
            return true;
    }
    return false;
}

static bool has_a_way_through(const ur_hull *hull, int facing) {
    static search way;
    way = (search){hull, facing};
    return flies_on(&way, 0, (ur_manta){.y = RIG_Y});
}

TEST(every_dreadnought_has_a_way_through_in_both_directions) {
    for (uint64_t seed = 0; seed < test_rounds(40); seed++) {
        for (int level = 1; level <= LEVELS; level++) {
            ur_hull hull = built(seed, level);
            assert_that(has_a_way_through(&hull, 1) && has_a_way_through(&hull, -1),
                        "seed %d, level %d is blocked", (int)seed, level);
        }
    }
    ur_hull blocked = built(1, 1);
    for (int row = 1; row < UR_ROWS; row += 2)
        pf_uridium_set_tile(&blocked, 40, row, UR_TILE_MAST);
    assert_false(has_a_way_through(&blocked, 1));
}

TEST(the_seed_and_level_decide_the_dreadnought) {
    ur_hull hull = built(7, 3);
    ur_hull again = built(7, 3);
    ur_hull other_seed = built(8, 3);
    ur_hull other_level = built(7, 2);
    assert_memory_equal(hull.tiles, again.tiles, sizeof hull.tiles);
    assert_memory_not_equal(hull.tiles, other_seed.tiles, sizeof hull.tiles);
    assert_memory_not_equal(hull.tiles, other_level.tiles, sizeof hull.tiles);
    ur_state first = rig_game("", 1);
    ur_state second = rig_game("", 2);
    assert_memory_not_equal(first.view.hulls[0].tiles, second.view.hulls[0].tiles,
                            sizeof hull.tiles);
}

static int count_tiles(const ur_hull *hull, int from, int to, ur_tile first, ur_tile last) {
    int count = 0;
    for (int column = from; column < to; column++)
        for (int row = 0; row < UR_ROWS; row++)
            count +=
                ur_tile_at(hull, column, row) >= first && ur_tile_at(hull, column, row) <= last;
    return count;
}

TEST(each_fleet_is_longer_and_has_more_walls_guns_and_waves) {
    int before[4] = {0};
    for (int fleet = 0; fleet < UR_MAX_FLEETS; fleet++) {
        int sums[4] = {0};
        for (int ship = 0; ship < 100; ship++) {
            ur_hull hull = built(ship, fleet * UR_FLEET_SIZE + ship % UR_FLEET_SIZE + 1);
            sums[0] += hull.columns;
            sums[1] += count_tiles(&hull, 0, hull.columns, UR_TILE_WALL, UR_TILE_MAST);
            sums[2] += count_tiles(&hull, 0, hull.columns, UR_TILE_BUNKER, UR_TILE_PORT);
            sums[3] += ur_scripted_waves(hull.level);
        }
        for (int i = 0; i < 4; i++)
            assert_true(sums[i] > before[i]);
        memcpy(before, sums, sizeof sums);
    }
}

TEST(every_dreadnought_has_lights_and_surface_enemies_that_fit_their_slots) {
    enum { AWAKE_COLUMNS = 23, CARGO_IN_FLIGHT = 2 };
    static const ur_tile ALWAYS[] = {UR_TILE_LIGHTS, UR_TILE_WALL,  UR_TILE_POD,  UR_TILE_BUNKER,
                                     UR_TILE_SILO,   UR_TILE_TOWER, UR_TILE_CARGO};
    for (int ship = 0; ship < (int)test_rounds(800); ship++) {
        ur_hull hull = built(ship, ship % LEVELS + 1);
        for (size_t i = 0; i < PF_COUNT(ALWAYS); i++)
            assert_true(count_tiles(&hull, 0, hull.columns, ALWAYS[i], ALWAYS[i]) > 0);
        for (int y = UR_STRIP_TOP; y < UR_STRIP_BOTTOM; y++)
            assert_int_equal(ur_tile_at(&hull, hull.strip_column, ur_cell(y)), UR_TILE_LIGHTS);
        for (int from = 0; from < hull.columns; from++)
            assert_true(
                count_tiles(&hull, from, from + AWAKE_COLUMNS, UR_TILE_BUNKER, UR_TILE_CARGO) <=
                __builtin_popcountll(UR_SURFACE_SLOTS) - CARGO_IN_FLIGHT);
    }
}

static size_t widest(const ur_section *sections, int count) {
    size_t most = 0;
    for (const ur_section *section = sections; section < sections + count; section++) {
        size_t width = strlen(section->rows[0]);
        for (int row = 0; row < UR_ROWS; row++) {
            assert_int_equal(strlen(section->rows[row]), width);
            assert_int_equal(strspn(section->rows[row], UR_TILE_LETTERS "?+%"), width);
        }
        most = pf_max(most, width);
    }
    return most;
}

TEST(the_sections_are_well_formed_and_the_longest_ship_fits) {
    assert_int_equal(strlen(UR_TILE_LETTERS), UR_TILES);
    assert_true(widest(pf_uridium_bows, UR_BOWS) + widest(pf_uridium_sterns, UR_STERNS) +
                    UR_MOST_SECTIONS *
                        (widest(pf_uridium_midships, UR_MIDSHIPS) + UR_BULKHEAD_COLUMNS) <=
                UR_MAX_COLUMNS);
}

TEST(options_that_contradict_each_other_are_refused) {
    static const char *const CASES[][2] = {
        {"fleets=1,start=5", "the last dreadnought is 4"},
        {"mode=together", "needs players=2"},
        {"display=32,parallax=false", "need display=dual"},
        {"display=32,swap_playfields=true", "need display=dual"},
    };
    for (size_t i = 0; i < PF_COUNT(CASES); i++) {
        pf_setup setup;
        assert_fails(setup_from_words(&setup, "uridium", CASES[i][0], NULL, NULL, &test_error),
                     PF_INVALID, CASES[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_dreadnought_has_a_way_through_in_both_directions),
        cmocka_unit_test(the_seed_and_level_decide_the_dreadnought),
        cmocka_unit_test(each_fleet_is_longer_and_has_more_walls_guns_and_waves),
        cmocka_unit_test(every_dreadnought_has_lights_and_surface_enemies_that_fit_their_slots),
        cmocka_unit_test(the_sections_are_well_formed_and_the_longest_ship_fits),
        cmocka_unit_test(options_that_contradict_each_other_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
