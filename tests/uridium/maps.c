// Fleets as maps in text.
#include <stdio.h>

#include "ai/check/check.h"
#include "sim/uridium/fleet.h"
#include "sim/uridium/rules.h"
#include "tests/support/test.h"

#define DECK "....................\n"
#define STRIP "..............==!===\n"
#define BOW "dreadnought\n" DECK DECK
#define STERN STRIP STRIP STRIP STRIP DECK DECK DECK
#define SHIP BOW DECK STERN

static const pf_asset *load(const char *text, size_t size) {
    const pf_asset *asset;
    assert_ok(pf_asset_load(&pf_uridium_fleet, text, size, &asset, &test_error));
    return asset;
}

static pf_setup setup_on(const pf_asset *map, const char *more) {
    char options[128];
    snprintf(options, sizeof options, "fleet=%s%s", map->hash, more);
    return test_setup("uridium", options, "pilot", NULL);
}

TEST(a_written_fleet_plays_as_its_seed_does) {
    pf_setup plain = test_setup("uridium", "", "pilot", NULL);
    for (uint64_t seed = 0; seed < test_rounds(200); seed++) {
        pf_buffer text = {0};
        pf_uridium_fleet.write_default(&plain.options, seed, &text);
        const pf_asset *map = load(text.data, text.size);
        assert_int_equal(pf_uridium_fleet_size(map->id), 16);
        if (seed < 5) {
            pf_setup mapped = setup_on(map, "");
            pf_episode *a = test_episode(&plain, seed), *b = test_episode(&mapped, seed);
            assert_true(((ur_view *)a->data)->hulls[0].destroyed > 0);
            assert_memory_equal(a->data, b->data, sizeof(ur_view));
            free(a);
            free(b);
            pf_setup_release(&mapped);
        }
        pf_asset_release(map);
        pf_buffer_free(&text);
    }
}

TEST(the_game_ends_with_the_maps_last_ship) {
    const pf_asset *map = load(SHIP SHIP, strlen(SHIP SHIP));
    pf_setup setup = setup_on(map, ",lives=9");
    pf_episode *episode = test_episode(&setup, 1);
    const ur_hull *hull = &((ur_view *)episode->data)->hulls[0];
    assert_true(episode->terminated && hull->won);
    assert_int_equal(hull->destroyed, 2);
    setup.options.values[UR_OPTION_START] = 3;
    assert_fails(pf_setup_init(&(pf_setup){0}, setup.game, &setup.options, &test_error), PF_INVALID,
                 "the map's last dreadnought is 2");
    free(episode);
}

TEST(spacing_line_ends_comments_and_encodings_leave_the_hash_alone) {
    const pf_asset *plain = load(SHIP, strlen(SHIP));
    static const char *const line_ends[] = {"\r\n", "\r", " \t\n\n   ", " ; Zoë's\n"};
    for (size_t i = 0; i < PF_COUNT(line_ends); i++) {
        pf_buffer text = {0};
        pf_buffer_puts(&text, i % 2 ? "" : "\xEF\xBB\xBF");
        for (const char *at = SHIP; at[1]; at++) {
            if (*at == '\n')
                pf_buffer_puts(&text, line_ends[i]);
            else
                pf_buffer_printf(&text, *at == '=' ? "%c " : "%c", *at);
        }
        assert_ptr_equal(load(text.data, text.size), plain);
        pf_buffer_free(&text);
    }
    char wide[2 * sizeof SHIP] = {'\xFF', '\xFE'};
    for (size_t i = 0; SHIP[i]; i++)
        wide[2 + 2 * i] = SHIP[i];
    assert_ptr_equal(load(wide, sizeof wide), plain);
}

TEST(a_wrong_map_gets_its_line_and_cause) {
    static const struct {
        const char *text, *cause;
    } rows[] = {
        {"; nothing\n", "the map has no dreadnought"},
        {"\n" DECK, "line 2: the word 'dreadnought' must come before"},
        {"dreadnought Zinc\n", "line 1: only a comment"},
        {SHIP BOW STERN, "line 12: this dreadnought has 9 rows, not 10"},
        {SHIP DECK, "line 12: a dreadnought has 10 rows"},
        {BOW "..é.................\n" STERN, "line 4: tile 3 is 'é'"},
        {BOW "   .................\n" STERN,
         "line 4: this row has 17 tiles, but the ship's first has 20; empty space is ~"},
        {BOW DECK DECK DECK DECK DECK DECK DECK DECK, "line 5: the landing lights are missing"},
        {BOW STRIP STERN, "line 4: at tile 17: the landing lights must be just"},
        {BOW ".OO.................\n" STERN, "line 4: at tile 2: a fan is a square"},
        {BOW "BBBBBBBBBBBBBBBB....\n" STERN, "line 4: at tile 16: at most 15 enemies"},
        {SHIP SHIP SHIP SHIP SHIP SHIP SHIP SHIP SHIP SHIP SHIP SHIP SHIP SHIP SHIP SHIP SHIP,
         "line 177: a map has at most 16"},
    };
    for (size_t i = 0; i < PF_COUNT(rows); i++) {
        const pf_asset *asset;
        assert_fails(pf_asset_load(&pf_uridium_fleet, rows[i].text, strlen(rows[i].text), &asset,
                                   &test_error),
                     PF_INVALID, rows[i].cause);
    }
}

static void write_random_ship(pf_rng *rng, int columns, pf_buffer *out) {
    static const char harmless[] = "~~....o_:-|/=>xsLP", harmful[] = "#IBMTGC";
    int strip = pf_rng_one_in(rng, 2) ? 0 : columns - 1;
    pf_buffer_puts(out, "dreadnought\n");
    for (int row = 0; row < UR_ROWS; row++) {
        for (int column = 0; column < columns; column++) {
            const char *letters = (column * 7 + row) % 20 ? harmless : harmful;
            bool light = column == strip && row >= 3 && row < 7;
            pf_buffer_add(out, light ? "!" : &letters[pf_rng_below(rng, strlen(letters))], 1);
        }
        pf_buffer_putc(out, '\n');
    }
}

TEST(any_map_that_loads_passes_every_check) {
    for (uint64_t seed = 0; seed < 4; seed++) {
        pf_rng rng = pf_rng_seed(seed);
        pf_buffer text = {0};
        for (int level = 0; level < 16; level++)
            write_random_ship(&rng, (seed + level) % 2 ? 20 : UR_MAX_COLUMNS, &text);
        pf_setup setup = setup_on(load(text.data, text.size), "");
        pf_check_desc desc = {setup.game, setup.options, .rounds = 2};
        for (size_t i = 0; pf_check_at(i); i++)
            assert_ok(pf_check_run(pf_check_at(i), &desc, &(pf_check_place){0}, &test_error));
        pf_buffer_free(&text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_written_fleet_plays_as_its_seed_does),
        cmocka_unit_test(the_game_ends_with_the_maps_last_ship),
        cmocka_unit_test(spacing_line_ends_comments_and_encodings_leave_the_hash_alone),
        cmocka_unit_test(a_wrong_map_gets_its_line_and_cause),
        cmocka_unit_test(any_map_that_loads_passes_every_check),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
