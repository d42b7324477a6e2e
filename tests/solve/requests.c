// The documents that answer requests, and the search for machines near a wanted figure.
#include <cjson/cJSON.h>
#include <stdio.h>

#include "tests/solve/solving.h"

static pf_status ask(const char *game, const char *options, const char *target,
                     const char *const *vary, cJSON **document) {
    pf_setup setup = test_unprepared(game, options, NULL, NULL);
    pf_solve_request request = {&setup, target, vary};
    while (vary && vary[request.vary_count])
        request.vary_count++;
    pf_buffer text = {0};
    pf_json json = {.out = &text};
    pf_json_object(&json, NULL);
    pf_status status = pf_solve_request_check(&request, &test_error);
    if (status == PF_OK)
        status = pf_solve_request_run(&request, NULL, &json, &test_error);
    pf_json_object_end(&json);
    *document = cJSON_Parse(pf_buffer_text(&text));
    assert_that(*document, "not JSON: %s", text.data);
    pf_buffer_free(&text);
    return status;
}

static double number(const cJSON *object, const char *outer, const char *name) {
    const cJSON *item =
        cJSON_GetObjectItem(outer ? cJSON_GetObjectItem(object, outer) : object, name);
    assert_that(cJSON_IsNumber(item), "no number is called %s", name);
    return item->valuedouble;
}

TEST(the_document_has_the_values_and_the_sheet) {
    cJSON *document;
    assert_ok(ask("slots", "odds=2,pot=5,bank=60", NULL, NULL, &document));
    assert_string_equal(cJSON_GetStringValue(cJSON_GetObjectItem(document, "game")), "slots");
    assert_near(number(document, "options", "bank"), 60, 0);
    assert_near(number(document, "values", "bust_rate"), 0.302906703, 1e-9);
    const cJSON *jackpot = cJSON_GetArrayItem(cJSON_GetObjectItem(document, "lines"), 3);
    assert_string_equal(cJSON_GetStringValue(cJSON_GetObjectItem(jackpot, "line")),
                        "three_slashes");
    assert_near(number(jackpot, NULL, "chance"), 0.005848920, 1e-9);
    assert_int_equal(cJSON_GetArraySize(cJSON_GetObjectItem(document, "bands")), 5);
    cJSON_Delete(document);
}

TEST(a_search_finds_what_solving_every_machine_finds) {
    double least = INFINITY;
    for (int machine = 0; machine < 3 * 4 * 3; machine++) {
        char options[100];
        snprintf(options, sizeof options, "pulls=1,stake=%d,pay_bar=%d,stop_match=%d",
                 4 + machine % 3, machine / 3 % 4, 30 + machine / 12);
        pf_solution solution = test_solve("slots", options, NULL, NULL);
        least = fmin(least, fabs(test_value(&solution, "rtp") - 0.95));
    }
    cJSON *document;
    const char *vary[] = {"stake=4..6", "stop_match=30..32", "pay_bar=0..3", NULL};
    assert_ok(ask("slots", "", "rtp=0.95", vary, &document));
    assert_near(number(document, NULL, "tried"), 36, 0);
    assert_near(fabs(number(document, "values", "rtp") - 0.95), least, 1e-12);
    const cJSON *nearest = cJSON_GetObjectItem(document, "nearest"), *machine;
    assert_int_equal(cJSON_GetArraySize(nearest), 10);
    cJSON_ArrayForEach (machine, nearest) {
        double distance = fabs(number(machine, "values", "rtp") - 0.95);
        assert_true(distance >= least - 1e-12);
        assert_near(number(machine, "varied", "stake"), number(machine, "options", "stake"), 0);
        least = distance;
    }
    cJSON_Delete(document);
}

TEST(a_search_solves_episodes_and_races_and_skips_contradictions) {
    cJSON *document;
    assert_ok(ask("slots", "odds=2,pot=5", "bust_rate=0.3029067",
                  (const char *[]){"bank=58..62", NULL}, &document));
    assert_near(number(document, "options", "bank"), 60, 0);
    cJSON_Delete(document);
    assert_ok(ask("double-dare", "target=10", "win_rate=0.5",
                  (const char *[]){"pay_pair=0..2", "pay_triple=0..1", NULL}, &document));
    assert_near(number(document, NULL, "tried"), 5, 0);
    cJSON_Delete(document);
}

TEST(among_equals_the_least_change_comes_first) {
    cJSON *document;
    assert_ok(
        ask("slots", "", "jackpot=0.5", (const char *[]){"pay_three_bars=1..30", NULL}, &document));
    const cJSON *first = cJSON_GetArrayItem(cJSON_GetObjectItem(document, "nearest"), 0);
    assert_near(number(first, "varied", "pay_three_bars"), 10, 0);
    cJSON_Delete(document);
}

TEST(a_bad_search_is_refused_with_its_cause) {
    static const struct {
        const char *game, *target, *vary[4];
        pf_status status;
        const char *words;
    } cases[] = {
        {"slots", "rtp=1", {NULL}, PF_INVALID, "at least one option to vary"},
        {"slots", NULL, {"stake=1..2"}, PF_INVALID, "needs a target"},
        {"slots", "rtp", {"stake=1..2"}, PF_INVALID, "NAME=NUMBER"},
        {"slots", "rtp=", {"stake=1..2"}, PF_INVALID, "NAME=NUMBER"},
        {"slots", "rtp=95%", {"stake=1..2"}, PF_INVALID, "NAME=NUMBER"},
        {"slots", "rtp=nan", {"stake=1..2"}, PF_INVALID, "NAME=NUMBER"},
        {"slots", "rpt=1", {"stake=1..2"}, PF_INVALID, "did you mean 'rtp'"},
        {"take-it", "rtp=1", {"pot=1..2"}, PF_INVALID, "unknown figure 'rtp'"},
        {"slots", "rtp=1", {"stake=1"}, PF_INVALID, "KEY=LO..HI"},
        {"slots", "rtp=1", {"steak=1..2"}, PF_INVALID, "did you mean 'stake'"},
        {"slots", "rtp=1", {"stake=0..2"}, PF_INVALID, "stake"},
        {"slots", "rtp=1", {"stake=3..2"}, PF_INVALID, "runs backwards"},
        {"slots", "rtp=1", {"stake=1..2", "stake=3..4"}, PF_INVALID, "stake is varied twice"},
        {"slots", "rtp=1", {"spin_min=8..9"}, PF_INVALID, "no variant in these ranges"},
        {"slots",
         "rtp=1",
         {"stake=1..1e4", "pay_bar=0..1e4"},
         PF_LIMIT,
         "limit for rtp is 100000000"},
        {"slots",
         "rtp=1",
         {"stop_bar=1..99", "stop_slash=1..99", "stop_circle=1..99"},
         PF_LIMIT,
         "sets of reels"},
        {"slots", "pulls=9", {"bank=99..9999"}, PF_LIMIT, "limit for pulls is 2000"},
        {"take-it", "win_rate=0.5", {"target=100..1000"}, PF_LIMIT, "too large to solve"},
    };
    for (size_t i = 0; i < PF_COUNT(cases); i++) {
        cJSON *document;
        assert_fails(ask(cases[i].game, "", cases[i].target, cases[i].vary, &document),
                     cases[i].status, cases[i].words);
        assert_null(document->child);
        cJSON_Delete(document);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_document_has_the_values_and_the_sheet),
        cmocka_unit_test(a_search_finds_what_solving_every_machine_finds),
        cmocka_unit_test(a_search_solves_episodes_and_races_and_skips_contradictions),
        cmocka_unit_test(among_equals_the_least_change_comes_first),
        cmocka_unit_test(a_bad_search_is_refused_with_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
