// Lines and base64.
#include <sodium.h>

#include "proto/base64.h"
#include "proto/lines.h"
#include "tests/support/test.h"

// Takes up to `most` lines, and notes each, or a "!" for one that is too long.
static void take(pf_lines *lines, size_t most, pf_buffer *notes) {
    pf_span line;
    for (pf_line_kind kind; most-- && (kind = pf_lines_next(lines, &line)) != PF_LINE_NONE;)
        if (kind == PF_LINE_WHOLE)
            pf_buffer_printf(notes, "<%.*s>", (int)line.size, line.data);
        else
            pf_buffer_putc(notes, '!');
}

TEST(lines_are_the_same_however_the_bytes_arrive) {
    static const char stream[] = "one\n\n \r\n two \r\n12345678\n123456789\n12345678\r\n"
                                 "a line that is far beyond the limit\nlast\nhalf";
    pf_rng rng = pf_rng_seed(2);
    for (int round = 0; round < 2000; round++) {
        pf_lines lines = {.max_size = 8};
        pf_buffer notes = {0};
        for (size_t at = 0, size; at < sizeof stream - 1; at += size) {
            char piece[24];
            size = (size_t)pf_min(pf_rng_between(&rng, 1, sizeof piece), sizeof stream - 1 - at);
            assert_true(pf_lines_feed(&lines, memcpy(piece, stream + at, size), size));
            take(&lines, pf_rng_below(&rng, 4), &notes);
            assert_true(pf_lines_keep(&lines));
            memset(piece, '?', sizeof piece);
        }
        take(&lines, SIZE_MAX, &notes);
        assert_string_equal(pf_buffer_text(&notes), "<one><two><12345678>!<12345678>!<last>");
        assert_int_equal(lines.unread.size, strlen("half"));
        pf_lines_free(&lines);
        pf_buffer_free(&notes);
    }
}

TEST(base64_agrees_with_libsodium) {
    uint8_t bytes[200];
    pf_rng rng = pf_rng_seed(3);
    for (size_t size = 0; size <= sizeof bytes; size++) {
        for (size_t i = 0; i < size; i++)
            bytes[i] = (uint8_t)pf_rng_next(&rng);
        char ours[300] = {0}, theirs[300];
        pf_base64_encode(bytes, size, ours);
        sodium_bin2base64(theirs, sizeof theirs, bytes, size, sodium_base64_VARIANT_ORIGINAL);
        assert_string_equal(ours, theirs);
        pf_buffer back = {0};
        assert_ok(pf_base64_read(ours, "data", &back, &test_error));
        assert_int_equal(back.size, size);
        assert_memory_equal(pf_buffer_text(&back), bytes, size);
        pf_buffer_free(&back);
    }
}

TEST(what_is_not_base64_is_refused) {
    static const char *const cases[] = {
        "A", "AAA", "A===", "====", "AA=A", "AA==AAAA", "AA A", "AA-_"};
    pf_buffer out = {0};
    for (size_t i = 0; i < PF_COUNT(cases); i++)
        assert_fails(pf_base64_read(cases[i], "data", &out, &test_error), PF_INVALID, "not base64");
    assert_int_equal(out.size, 0);
    pf_buffer_free(&out);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_are_the_same_however_the_bytes_arrive),
        cmocka_unit_test(base64_agrees_with_libsodium),
        cmocka_unit_test(what_is_not_base64_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
