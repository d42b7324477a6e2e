// Reading JSON: what the scan refuses, and what the getters check.
#include "proto/flat.h"
#include "proto/game.h"
#include "proto/rpc.h"
#include "tests/support/test.h"

static pf_arena arena;

static pf_status try_parse(const char *text, const cJSON **root) {
    return pf_parse(text, strlen(text), &arena, root, &test_error);
}

static const cJSON *parsed(const char *text) {
    const cJSON *root = NULL;
    assert_ok(try_parse(text, &root));
    return root;
}

TEST(what_cjson_would_let_through_is_refused) {
    static const char *const cases[][2] = {
        {"", "expected a value"},
        {"01", "needless 0"},
        {"1.", "expected a digit"},
        {"-.5", "expected a digit"},
        {"1e", "expected a digit"},
        {"+1", "expected a value"},
        {"NaN", "no NaN"},
        {"[-Infinity]", "no Infinity"},
        {"```json\n{}\n```", "line 1, column 1: a Markdown fence"},
        {"{}\n```", "line 2, column 1: a Markdown fence"},
        {"{}\n// why", "no comments"},
        {"{} x", "more text follows"},
        {"\"a\\u0000b\"", "\\u0000"},
        {"\"\\u12g4\"", "four hexadecimal"},
        {"\"\\ud800\"", "surrogate"},
        {"\"\\udc00\\ud800\"", "surrogate"},
        {"\"\\x\"", "unknown escape"},
        {"\"a long string with a\ttab\"", "control character"},
        {"\"a long string with \xff in it\"", "UTF-8"},
        {"\"\xc0\xaf\"", "UTF-8"},
        {"\"\xed\xa0\x80\"", "UTF-8"},
        {"\"open", "not closed"},
        {"[1,]", "no comma before"},
        {"{\"a\":1,\n }", "line 2, column 2: JSON allows no comma"},
        {"{// why\n}", "no comments"},
        {"{'a':1}", "double quotes"},
        {"{\n\u201Ca\u201D:1}", "line 2, column 1: JSON takes straight quotes"},
        {"{\"a\":\u00A01}", "no-break space"},
        {"\uFEFF{}", "byte order mark"},
        {"[True]", "true in lower case"},
        {"[None]", "null, not None"},
        {"{\"a\" 1}", "expected ':'"},
        {"[\"\xc3\xab\" 2]", "column 6"},
        {"1000000000000000000000000000000000000000000000000000000000000000", "over 63"},
    };
    for (size_t i = 0; i < PF_COUNT(cases); i++)
        assert_fails(try_parse(cases[i][0], &(const cJSON *){NULL}), PF_INVALID, cases[i][1]);
}

TEST(depth_and_values_stop_exactly_at_their_limits) {
    for (size_t depth = PF_MAX_JSON_DEPTH; depth <= PF_MAX_JSON_DEPTH + 1; depth++) {
        pf_buffer text = {0};
        pf_buffer_fill(&text, '[', depth);
        pf_buffer_fill(&text, ']', depth);
        assert_int_equal(pf_scan((pf_span){text.data, text.size}, 100, &test_error),
                         depth > PF_MAX_JSON_DEPTH ? PF_LIMIT : PF_OK);
        pf_buffer_free(&text);
    }
    assert_contains(test_error.message, "nests deeper");
    pf_span four = {"[1,{\"a\":2}]", 11};
    assert_ok(pf_scan(four, 4, &test_error));
    assert_fails(pf_scan(four, 3, &test_error), PF_LIMIT, "limit of 3 values");
}

// Whatever the scan passes, cJSON reads, and what is written back reads as the same tree.
TEST(mutated_text_that_passes_survives_a_round_trip) {
    static const char sample[] =
        "{\"a\":[1,-2.5e3,true,null,5000000000000001],\"b\\n\":\"Zo\xc3\xab "
        "\\ud83d\\ude00\",\"c\":{}}";
    static const char bytes[] = "{}[],:\"\\ue0189-+. \x01\xc3\x80";
    pf_rng rng = pf_rng_seed(1);
    size_t passed = 0;
    for (uint64_t round = 0; round < test_rounds(50000); round++) {
        size_t size = sizeof sample - 1 - (pf_rng_one_in(&rng, 8) ? pf_rng_below(&rng, 20) : 0);
        char *text = memcpy(malloc(size), sample, size); // with no terminator to lean on
        text[pf_rng_below(&rng, (uint32_t)size)] = bytes[pf_rng_below(&rng, sizeof bytes)];
        const cJSON *root = NULL;
        pf_status status = pf_parse(text, size, &arena, &root, &test_error);
        assert_true(status == PF_OK || status == PF_INVALID);
        pf_buffer out = {0};
        if (status == PF_OK)
            pf_parse_write(root, &(pf_json){.out = &out}, NULL);
        if (status == PF_OK && cJSON_GetArraySize(pf_get(root, "a")) == 5) {
            passed++;
            double last = pf_get(root, "a")->child->prev->valuedouble;
            const cJSON *again = parsed(pf_buffer_text(&out));
            assert_true(isinf(last) || pf_get(again, "a")->child->prev->valuedouble == last);
            assert_int_equal(cJSON_GetArraySize(again), cJSON_GetArraySize(root));
        }
        pf_buffer_free(&out);
        pf_arena_free(&arena);
        free(text);
    }
    assert_true(passed > test_rounds(50000) / 20);
}

static const char *const colours[] = {"red", "green", NULL};
static const pf_field fields[] = {
    {"count", PF_FIELD_INT, .required = true, .min = 1, .max = 10},
    {"any", PF_FIELD_INT},
    {"share", PF_FIELD_NUMBER, .max = 1},
    {"name", PF_FIELD_STRING, .max = 3},
    {"colour", PF_FIELD_CHOICE, .choices = colours},
    {"seed", PF_FIELD_SEED},
    {"on", PF_FIELD_BOOL},
    {0},
};

TEST(fields_name_the_fault_and_its_parameter) {
    static const char *const cases[][3] = {
        {"{}", "count", "'count' is missing"},
        {"{\"count\":null}", "count", "'count' is missing"},
        {"{\"count\":1.5}", "count", "a whole number from 1 to 10, not 1.5"},
        {"{\"count\":11}", "count", "not 11"},
        {"{\"count\":\"1\"}", "count", "not the string \"1\""},
        {"{\"count\":true}", "count", "not true"},
        {"{\"Count\":1}", "Count", "did you mean 'count'"},
        {"{\"count\":1,\"\\u0063ount\":2}", "count", "repeated"},
        {"{\"any\":1e999}", "any", "whole number"},
        {"{\"any\":9007199254740993}", "any", "to 9007199254740991"},
        {"{\"share\":1.01}", "share", "from 0 to 1"},
        {"{\"name\":\"four\"}", "name", "longer than 3"},
        {"{\"colour\":\"gren\"}", "colour", "did you mean 'green'"},
        {"{\"seed\":9007199254740992}", "seed", "decimal string"},
        {"{\"seed\":\"18446744073709551616\"}", "seed", "2^64-1"},
        {"{\"seed\":\"\"}", "seed", "decimal string"},
        {"{\"seed\":-1}", "seed", "not -1"},
        {"{\"on\":1}", "on", "true or false"},
    };
    for (size_t i = 0; i < PF_COUNT(cases); i++) {
        assert_fails(pf_fields_check(parsed(cases[i][0]), fields, "field", &test_error), PF_INVALID,
                     cases[i][2]);
        assert_string_equal(test_error.field, cases[i][1]);
    }
}

TEST(getters_give_checked_values_or_defaults) {
    const cJSON *object = parsed(
        "{\"count\":1e1,\"colour\":\"green\",\"seed\":\"18446744073709551615\",\"on\":null}");
    assert_ok(pf_fields_check(object, fields, "field", &test_error));
    assert_int_equal(pf_get_int(object, "count", 0), 10);
    assert_int_equal(pf_get_choice(object, "colour", colours, 0), 1);
    assert_true(pf_get_seed(object, "seed", 0) == UINT64_MAX);
    assert_true(pf_get_bool(object, "on", true));
    assert_string_equal(pf_get_string(NULL, "name", "none"), "none");
}

TEST(bad_options_change_nothing) {
    const pf_game *game = NULL;
    pf_options options;
    assert_ok(pf_read_game(parsed("{\"game\":\"slots\",\"options\":{\"pot\":5}}"), &game, &options,
                           &test_error));
    const pf_options before = options, usual = pf_options_default(game->options);
    assert_memory_not_equal(&options, &usual, sizeof options);
    static const char *const cases[][2] = {
        {"{\"stake\":2,\"pot\":0}", "pot"},    {"{\"pot\":\"7\"}", "whole number"},
        {"{\"memory\":0}", "true or false"},   {"{\"pott\":7}", "did you mean 'pot'"},
        {"{\"pot\":7,\"pot\":8}", "repeated"}, {"[]", "an object"},
    };
    for (size_t i = 0; i < PF_COUNT(cases); i++) {
        assert_fails(pf_read_options(parsed(cases[i][0]), game, &options, &test_error), PF_INVALID,
                     cases[i][1]);
        assert_memory_equal(&options, &before, sizeof options);
    }
}

TEST(every_failure_has_a_code_of_its_own) {
    for (pf_status status = PF_INVALID; status <= PF_STOPPED; status++)
        assert_int_equal(pf_rpc_status_of(pf_rpc_code_of(status)), status);
}

TEST(params_with_a_long_string_read_as_cjson_reads_them) {
    static const char *const around[][2] = {
        {"{\"a\":\"", "\"}"},
        {"{\"b\":[1,\"c\"],\"a\" : \"\xc3\xab", "\"}"},
        {"{\"a\":\"\\\"", "\"}"},
        {"{\"a\":\"", "\\n\"}"},
        {"{\"a\":\"", "\\\\\"}"},
        {"{\"a\":\"", "\" }"},
        {"{\"a\":\"", "\",\"b\":\"\"}"},
        {"{\"a\":{\"b\":\"", "\"}}"},
        {"{\"", "\":1}"},
    };
    for (size_t i = 0; i < PF_COUNT(around); i++) {
        pf_buffer line = {0};
        pf_buffer_printf(&line, "{\"jsonrpc\":\"2.0\",\"method\":\"m\",\"params\":%s",
                         around[i][0]);
        pf_buffer_fill(&line, 'x', 5000);
        pf_buffer_printf(&line, "%s}", around[i][1]);
        const cJSON *whole = parsed(pf_buffer_text(&line));
        pf_request request;
        assert_ok(pf_rpc_read((pf_span){line.data, line.size}, &arena, &request, &test_error));
        assert_true(cJSON_Compare(request.params, pf_get(whole, "params"), true));
        pf_buffer_free(&line);
    }
}

TEST(short_lists_are_read_in_one_pass_as_cjson_reads_them) {
    static const struct {
        const char *params;
        bool flat;
    } cases[] = {
        {"{\"a\":[0,12,\"up\"],\"b\":7,\"c\":[true, false]}", true},
        {"{\"a\":[\"[\"],\"b\":\"[\"}", true},
        {"{\"a\":[]}", false},
        {"{\"a\":[1,]}", false},
        {"{\"a\":[1}", false},
        {"{\"a\":[01]}", false},
        {"{\"a\":[[1]]}", false},
        {"{\"a\":[0,1,2,3,4,5,6,7,8,9,0,1,2,3,4,5,6,7,8,9,0,1,2,3,4,5,6,7,8,9,0,1,2,3,4,5,6,7,8,9]"
         "}",
         true},
        {"{\"a\":[0,1,2,3,4,5,6,7,8,9,0,1,2,3,4,5,6,7,8,9,0,1,2,3,4,5,6,7,8,9,0,1,2,3,4,5,6,7,8,9],"
         "\"b\":[0]}",
         false},
    };
    for (size_t i = 0; i < PF_COUNT(cases); i++) {
        pf_buffer line = {0};
        pf_buffer_printf(&line, "{\"jsonrpc\":\"2.0\",\"method\":\"m\",\"params\":%s}",
                         cases[i].params);
        pf_flat_request flat;
        pf_request request;
        assert_int_equal(pf_flat_match((pf_span){line.data, line.size}, &flat), cases[i].flat);
        if (cases[i].flat) {
            assert_ok(pf_flat_read(&flat, &arena, &request, &test_error));
            assert_true(cJSON_Compare(request.params, parsed(cases[i].params), true));
        }
        pf_buffer_free(&line);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_cjson_would_let_through_is_refused),
        cmocka_unit_test(depth_and_values_stop_exactly_at_their_limits),
        cmocka_unit_test(mutated_text_that_passes_survives_a_round_trip),
        cmocka_unit_test(fields_name_the_fault_and_its_parameter),
        cmocka_unit_test(getters_give_checked_values_or_defaults),
        cmocka_unit_test(params_with_a_long_string_read_as_cjson_reads_them),
        cmocka_unit_test(bad_options_change_nothing),
        cmocka_unit_test(every_failure_has_a_code_of_its_own),
        cmocka_unit_test(short_lists_are_read_in_one_pass_as_cjson_reads_them),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    pf_arena_free(&arena);
    return failed;
}
