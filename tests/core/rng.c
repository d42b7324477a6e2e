// The generator and the hash are pinned: every replay depends on them.
#include <xxhash.h>

#include "tests/support/test.h"

TEST(xoshiro_gives_its_published_outputs) {
    static const uint32_t known[] = {641,        1573767,    3222811527, 3517856514, 836907274,
                                     4247214768, 3867114732, 1355841295, 495546011,  621204420};
    pf_rng rng = {{1, 2, 3, 4}};
    for (size_t i = 0; i < PF_COUNT(known); i++)
        assert_int_equal(pf_rng_next(&rng), known[i]);
}

TEST(splitmix_gives_its_published_outputs) {
    static const uint64_t known[] = {6457827717110365317U, 3203168211198807973U,
                                     9817491932198370423U, 4593380528125082431U,
                                     16408922859458223821U};
    uint64_t state = 1234567;
    for (size_t i = 0; i < PF_COUNT(known); i++)
        assert_int_equal(pf_splitmix64(&state), known[i]);
}

// Without rejection, a range of 3/4 of 2^32 would give multiples of 3 half of the time.
TEST(a_range_has_no_bias) {
    enum { DRAWS = 300000 };
    pf_rng rng = pf_rng_seed(1);
    int multiples = 0;
    for (int i = 0; i < DRAWS; i++)
        multiples += pf_rng_below(&rng, 3U << 30) % 3 == 0;
    assert_near((double)multiples / DRAWS, 1.0 / 3, 0.004);
}

static int by_value(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

TEST(batches_with_neighbouring_seeds_share_no_episode) {
    enum { BATCHES = 8, EPISODES = 20000 };
    static uint64_t seeds[BATCHES * EPISODES];
    for (uint64_t i = 0; i < PF_COUNT(seeds); i++)
        seeds[i] = pf_seed_derive(i / EPISODES, i % EPISODES);
    qsort(seeds, PF_COUNT(seeds), sizeof seeds[0], by_value);
    for (size_t i = 1; i < PF_COUNT(seeds); i++)
        assert_int_not_equal(seeds[i], seeds[i - 1]);
}

TEST(a_hash_is_of_little_endian_bytes) {
    static const uint8_t bytes[] = {0xFE, 0xFF, 4, 3, 2, 1, 7, 0, 8, 0};
    int16_t small = -2;
    uint32_t large = 0x01020304;
    uint16_t pair[] = {7, 8};
    pf_hasher hasher;
    pf_hasher_start(&hasher);
    PF_HASH(&hasher, small);
    PF_HASH(&hasher, large);
    PF_HASH_ARRAY(&hasher, pair);
    assert_int_equal(pf_hasher_finish(&hasher), XXH3_64bits(bytes, sizeof bytes));
}

TEST(an_array_hashes_as_its_values_do_across_blocks) {
    union {
        uint8_t of_1[1600];
        uint16_t of_2[800];
        uint32_t of_4[400];
        uint64_t of_8[200];
    } values;
    pf_rng rng = pf_rng_seed(1);
    for (size_t i = 0; i < sizeof values; i++)
        values.of_1[i] = (uint8_t)pf_rng_below(&rng, 256);
    pf_hasher whole, singly;
    pf_hasher_start(&whole);
    pf_hasher_start(&singly);
    for (int round = 0; round < 2000; round++) {
        size_t width = (size_t)1 << pf_rng_below(&rng, 4), size = pf_rng_below(&rng, sizeof values);
        pf_hasher_add_array(&whole, &values, size, width);
        for (size_t i = 0; i < size / width; i++)
            pf_hasher_add(&singly,
                          width == 1   ? values.of_1[i]
                          : width == 2 ? values.of_2[i]
                          : width == 4 ? values.of_4[i]
                                       : values.of_8[i],
                          width);
        assert_int_equal(pf_hasher_finish(&whole), pf_hasher_finish(&singly));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(xoshiro_gives_its_published_outputs),
        cmocka_unit_test(splitmix_gives_its_published_outputs),
        cmocka_unit_test(a_range_has_no_bias),
        cmocka_unit_test(batches_with_neighbouring_seeds_share_no_episode),
        cmocka_unit_test(a_hash_is_of_little_endian_bytes),
        cmocka_unit_test(an_array_hashes_as_its_values_do_across_blocks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
