// The direct JSON writer.
#include <stdio.h>

#include "tests/support/test.h"

TEST(it_writes_every_kind_of_value) {
    pf_buffer out = {0};
    pf_json json = {.out = &out};
    pf_json_object(&json, NULL);
    pf_json_array(&json, "list");
    pf_json_int(&json, NULL, INT64_MIN);
    pf_json_bool(&json, NULL, true);
    pf_json_double(&json, NULL, NAN);
    pf_json_double(&json, NULL, 5000000000000001.0);
    pf_json_float(&json, NULL, -0.025F);
    pf_json_array_end(&json);
    pf_json_key(&json, "a\"b");
    pf_json_string(&json, NULL, "\\\n\033Zoë");
    pf_json_seed(&json, "seed", UINT64_MAX);
    pf_json_hash(&json, "hash", 0xAB);
    pf_json_object_end(&json);
    assert_string_equal(pf_buffer_text(&out),
                        "{\"list\":[-9223372036854775808,true,null,5000000000000001,-0.025],"
                        "\"a\\\"b\":\"\\\\\\n\\u001bZoë\",\"seed\":\"18446744073709551615\","
                        "\"hash\":\"00000000000000ab\"}");
    pf_buffer_free(&out);
}

TEST(whole_numbers_have_their_digits_on_both_sides_of_each_power_of_ten) {
    for (uint64_t power = 1; power < INT64_MAX; power *= 10) {
        int64_t values[] = {(int64_t)power - 1, (int64_t)power, 1 - (int64_t)power,
                            -(int64_t)power};
        for (size_t i = 0; i < PF_COUNT(values); i++) {
            pf_buffer out = {0};
            char expected[32];
            pf_json_int(&(pf_json){.out = &out}, NULL, values[i]);
            snprintf(expected, sizeof expected, "%lld", (long long)values[i]);
            assert_string_equal(pf_buffer_text(&out), expected);
            pf_buffer_free(&out);
        }
    }
}

TEST(numbers_read_back_exactly) {
    pf_rng rng = pf_rng_seed(1);
    pf_buffer out = {0};
    for (int i = 0; i < 50000; i++) {
        double value = ldexp(pf_rng_next(&rng) * 0x1p-32 + pf_rng_next(&rng) * 0x1p-64 - 0.5,
                             pf_rng_between(&rng, -40, 8));
        out.size = 0;
        pf_json_double(&(pf_json){.out = &out}, NULL, value);
        assert_true(strtod(pf_buffer_text(&out), NULL) == value);
        out.size = 0;
        pf_json_float(&(pf_json){.out = &out}, NULL, (float)value);
        assert_true((float)strtod(pf_buffer_text(&out), NULL) == (float)value);
    }
    pf_buffer_free(&out);
}

TEST(fixed_point_numbers_are_written_as_printf_writes_them) {
    pf_rng rng = pf_rng_seed(2);
    pf_buffer out = {0};
    for (int i = -3000; i < 30000; i++) {
        double value = i < 3000 ? i / 512.0 : ldexp((int32_t)pf_rng_next(&rng) >> i % 24, -8);
        char wanted[32];
        snprintf(wanted, sizeof wanted, "%.15g", value);
        out.size = 0;
        pf_json_double(&(pf_json){.out = &out}, NULL, value);
        assert_string_equal(pf_buffer_text(&out), wanted);
    }
    pf_buffer_free(&out);
}

TEST(a_buffer_that_cannot_grow_says_so_and_keeps_its_bytes) {
    pf_buffer out = {0};
    pf_buffer_printf(&out, "%0200d", 1);
    assert_null(pf_buffer_reserve(&out, SIZE_MAX - 8));
    assert_true(out.failed);
    assert_int_equal(strlen(pf_buffer_text(&out)), 200);
    pf_buffer_free(&out);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_writes_every_kind_of_value),
        cmocka_unit_test(whole_numbers_have_their_digits_on_both_sides_of_each_power_of_ten),
        cmocka_unit_test(numbers_read_back_exactly),
        cmocka_unit_test(fixed_point_numbers_are_written_as_printf_writes_them),
        cmocka_unit_test(a_buffer_that_cannot_grow_says_so_and_keeps_its_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
