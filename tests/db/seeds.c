// Drawn seeds share a bucket, and show nothing of that to anyone without the file's key.
#include "db/seeds.h"
#include "tests/db/store.h"

enum { DRAWS = 8192 };

static uint64_t draw(test_store *store, uint64_t number) {
    return pf_db_draw_seed(store->db, pf_seed_derive(1, number));
}

TEST(every_top_byte_of_a_drawn_seed_is_as_likely) {
    const pf_seed_key key = {{1, 2, 3}};
    int counts[256] = {0};
    for (uint64_t number = 0; number < DRAWS; number++) {
        uint64_t random = pf_seed_derive(1, number), seed = pf_seed_place(&key, number, random);
        assert_int_equal(seed << 8, random << 8);
        assert_int_equal(pf_seed_bucket(&key, seed), 0);
        counts[seed >> 56]++;
    }
    for (size_t i = 0; i < PF_COUNT(counts); i++)
        assert_in_range(counts[i], 10, 60); // 32 are expected
    assert_int_equal(pf_seed_bucket(&key, pf_seed_place(&key, DRAWS, 1)), 1);
    assert_int_equal(pf_seed_bucket(&key, pf_seed_place(&key, UINT64_C(258) * DRAWS, 1)), 2);
}

TEST(each_database_has_a_key_of_its_own_and_keeps_it) {
    test_store first = {0}, second = {0};
    store_open(&first, NULL);
    store_open(&second, NULL);
    pf_setup slots = test_setup("slots", "", "me", NULL);
    int alike = 0;
    for (uint64_t number = 0; number < 32; number++) {
        uint64_t seed = draw(&first, number);
        alike += seed == draw(&second, number);
        store_entry(&first,
                    entry_of(&slots, seed, 0, (pf_recording){.player = "ann", .ranked = true}));
        if (number == 16) {
            store_close(&first);
            store_open(&first, NULL);
        }
    }
    assert_in_range(alike, 0, 8);
    assert_string_equal(
        sqlite_on(first.home.db,
                  "SELECT count(*) || ' in ' || count(DISTINCT bucket) FROM entered_seeds")
            .text,
        "32 in 1");
    store_finish(&first);
    store_finish(&second);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_top_byte_of_a_drawn_seed_is_as_likely),
        cmocka_unit_test(each_database_has_a_key_of_its_own_and_keeps_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
