// Anyone's text stays text in a terminal, a spreadsheet and a report.
#include "ai/study/report/charts.h"
#include "tests/support/test.h"

static void assert_table(pf_style style, const char *name, const char *wanted) {
    pf_buffer out = {0};
    pf_table table = PF_TABLE("name", "n");
    pf_table_text(&table, "%s", name);
    pf_table_number(&table, "%d", -10);
    pf_table_finish(&table, style, &out);
    assert_contains(pf_buffer_text(&out), wanted);
    pf_buffer_free(&out);
}

TEST(a_terminal_table_lines_up_wide_characters_and_shows_no_escapes) {
    assert_table(PF_STYLE_TEXT, "Zoë 機械", "name        n\nZoë 機械  -10\n");
    assert_table(PF_STYLE_TEXT, "\033[2J\n", "?[2J?  -10\n");
}

TEST(csv_has_no_formulas_but_keeps_its_numbers) {
    assert_table(PF_STYLE_CSV, "=1+1", "name,n\n'=1+1,-10\n");
    assert_table(PF_STYLE_CSV, "@a,\"b\"", "\"'@a,\"\"b\"\"\",-10\n");
}

TEST(html_has_no_markup_from_any_string) {
    static const char hostile[] = "<b>\"x\"</b>";
    pf_buffer out = {0};
    pf_page page = {&out, PF_STYLE_HTML};
    pf_point points[] = {{"<b>", 1, 1, {1, 1, 0, 2}}, {"<b>", 2, 2, {NAN, NAN, NAN, NAN}}};
    pf_chart chart = {hostile, hostile, points, PF_COUNT(points), NAN};
    pf_table table = PF_TABLE(hostile);
    pf_table_text(&table, "%s", hostile);
    pf_page_begin(&page, hostile);
    pf_page_heading(&page, hostile);
    pf_page_note(&page, "%s", hostile);
    pf_page_command(&page, hostile);
    pf_page_table(&page, &table);
    pf_chart_intervals(&page, &chart);
    pf_chart_band(&page, &chart, false);
    pf_chart_heat(&page, &chart, &chart, &chart);
    pf_page_end(&page);
    assert_null(strstr(pf_buffer_text(&out), "<b>"));
    assert_null(strstr(out.data, "nan"));
    assert_contains(out.data, "<td>&#60;b&#62;&#34;x&#34;&#60;/b&#62;");
    pf_buffer_free(&out);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_terminal_table_lines_up_wide_characters_and_shows_no_escapes),
        cmocka_unit_test(csv_has_no_formulas_but_keeps_its_numbers),
        cmocka_unit_test(html_has_no_markup_from_any_string),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
