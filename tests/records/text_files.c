// Files as editors and shells really save them.
#include <iconv.h>

#include "proto/documents/json_file.h"
#include "sim/core/text_file.h"
#include "tests/server/daemon.h"

#define BOM "\xef\xbb\xbf"

static pf_buffer encode(const char *text, const char *encoding) {
    pf_buffer bytes = {0};
    size_t size = strlen(text), room = 4 * size + 4, left = room;
    char *from = (char *)text, *to = pf_buffer_reserve(&bytes, room);
    iconv_t converter = iconv_open(encoding, "UTF-8");
    assert_int_equal(iconv(converter, &from, &size, &to, &left), 0);
    iconv_close(converter);
    bytes.size = room - left;
    return bytes;
}

static pf_status decode(const char *bytes, size_t size, const char *wanted) {
    pf_buffer text = {0};
    pf_status status = pf_text_decode(bytes, size, &text, &test_error);
    if (status == PF_OK)
        assert_string_equal(pf_buffer_text(&text), wanted);
    pf_buffer_free(&text);
    return status;
}

TEST(every_encoding_and_line_ending_gives_the_same_text) {
    const char *const encodings[] = {"UTF-8", "UTF-16LE", "UTF-16BE"};
    const char *const texts[] = {"a:Zoë\n\n機械 🎲\n",         "a:Zoë\r\n\r\n機械 🎲\r\n",
                                 "a:Zoë\r\r機械 🎲\r",         BOM "a:Zoë\r\n\n機械 🎲\n",
                                 BOM BOM "a:Zoë\n\n機械 🎲\n", BOM "a:Zoë\r\n\r\n" BOM "機械 🎲\r\n"};
    for (size_t e = 0; e < PF_COUNT(encodings); e++) {
        for (size_t t = 0; t < PF_COUNT(texts); t++) {
            pf_buffer bytes = encode(texts[t], encodings[e]);
            assert_ok(decode(bytes.data, bytes.size, texts[0]));
            pf_buffer_free(&bytes);
        }
    }
    assert_ok(decode(NULL, 0, ""));
    assert_ok(decode("\xff\xfe", 2, ""));
}

#define DECODE(literal) decode(literal, sizeof(literal) - 1, "")

TEST(what_is_not_text_is_refused_with_its_line) {
    assert_fails(DECODE("ann:x\r\nZo\xeb:y"), PF_INVALID, "line 2 is not UTF-8");
    assert_fails(DECODE("ab\n\nc\0d"), PF_INVALID, "line 3 holds a NUL");
    assert_fails(DECODE("\xff\xfex\0\n\0y"), PF_INVALID, "line 2 is not whole UTF-16");
    assert_fails(DECODE("\xfe\xff\xd8\x3c\0x"), PF_INVALID, "line 1 is not whole UTF-16");
    assert_fails(DECODE("\xfe\xff\xdc\x00\xdc\x00"), PF_INVALID, "UTF-16");
    assert_fails(DECODE("\xff\xfe\0\0x\0\0\0"), PF_INVALID, "not text in UTF-8 or UTF-16");
}

TEST(a_file_that_cannot_be_read_is_named) {
    test_daemon home = {0};
    const char *path = daemon_write_file(&home, "five.txt", "12345", 5);
    pf_buffer text = {0};
    assert_ok(pf_text_file_read(path, 5, &text, &test_error));
    assert_fails(pf_text_file_read(path, 4, &text, &test_error), PF_INVALID,
                 "five.txt: the file is over the limit of 4 bytes");
    assert_fails(pf_text_file_read("/dev/zero", 1 << 20, &text, &test_error), PF_INVALID, "limit");
    assert_fails(pf_text_file_read(home.folder, 9, &text, &test_error), PF_INVALID, "directory");
    assert_fails(pf_text_file_read(home.db, 9, &text, &test_error), PF_NOT_FOUND, home.db);
    assert_string_equal(pf_buffer_text(&text), "12345");
    pf_buffer_free(&text);
    daemon_finish(&home);
}

static pf_status read_json(const char *text, pf_arena *arena, const cJSON **root) {
    test_daemon home = {0};
    pf_buffer bytes = encode(text, "UTF-16LE");
    const char *path = daemon_write_file(&home, "o.json", bytes.data, bytes.size);
    pf_status status = pf_json_file_read(path, arena, root, &test_error);
    pf_buffer_free(&bytes);
    daemon_finish(&home);
    return status;
}

TEST(json_is_read_with_any_spacing_and_its_faults_have_a_line) {
    pf_arena arena = {0};
    const cJSON *root = NULL;
    assert_ok(read_json(BOM "\r\n{\r\n\t\"name\" :  \"Zoë\"\r\n}\r\n\r\n", &arena, &root));
    assert_string_equal(text_at(root, "name"), "Zoë");
    assert_fails(read_json(BOM "{\r\n\"a\": 1,\r\n}", &arena, &root), PF_INVALID, "line 3");
    assert_contains(test_error.message, "o.json: ");
    assert_fails(read_json(BOM " \r\n", &arena, &root), PF_INVALID, "empty");
    pf_arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_and_line_ending_gives_the_same_text),
        cmocka_unit_test(what_is_not_text_is_refused_with_its_line),
        cmocka_unit_test(a_file_that_cannot_be_read_is_named),
        cmocka_unit_test(json_is_read_with_any_spacing_and_its_faults_have_a_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
