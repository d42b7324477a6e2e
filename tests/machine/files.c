// A design's file: JSON and CSV mean the same, and each mistake is named with its place.
#include <stdio.h>

#include "ai/solve/solve.h"
#include "sim/amiga/renderer.h"
#include "sim/core/observe.h"
#include "sim/machine/machine.h"
#include "tests/machine/sketch.h"

static const pf_asset *load(const char *text) {
    const pf_asset *asset = NULL;
    assert_ok(pf_asset_load(&pf_design_file, text, strlen(text), &asset, &test_error));
    return asset;
}

static void assert_alike(const char *one, const char *other) {
    const pf_asset *a = load(one), *b = load(other);
    assert_string_equal(a->content, b->content);
    pf_asset_release(a);
    pf_asset_release(b);
}

// With ' for ", to spare the backslashes.
static const char *json(const char *text) {
    static char room[2048];
    snprintf(room, sizeof room, "%s", text);
    for (char *at = room; (at = strchr(at, '\''));)
        *at = '"';
    return room;
}

TEST(a_stored_design_reads_back_as_itself) {
    for (uint64_t seed = 0; seed < test_rounds(300); seed++) {
        pf_buffer text = {0};
        const pf_asset *asset = NULL;
        sketch_make(seed, &text);
        if (pf_asset_load(&pf_design_file, text.data, text.size, &asset, NULL) == PF_OK)
            assert_alike(asset->content, pf_buffer_text(&text));
        pf_asset_release(asset);
        pf_buffer_free(&text);
    }
}

TEST(a_spreadsheet_means_what_the_json_does) {
    assert_alike(json("{'name':'Bells; "
                      "\u00e9','cost':5,'rows':2,'reels':[['bell','plum','star'],['plum','joker','"
                      "bell','star']],"
                      "'lines':[[1,2],[2,2]],'pays':{'bell':[0,8],'plum':[0,2]},'wild':{'symbol':'"
                      "joker','multiplier':2},"
                      "'scatter':{'symbol':'star','pays':[0,3],'free_spins':[0,2]},'free':{'"
                      "multiplier':3,'reels':[['bell','plum'],['plum','bell']]}}"),
                 "Setting;Value\r\nname;\"Bells; \u00e9\"\r\nCost; "
                 "5\r\nrows;2\r\nwild;joker\r\nwild multiplier;2\r\nscatter;star\r\n"
                 "free spins;;2\r\nfree multiplier;3\r\n;;\r\n\xEF\xBB\xBFStop;Reel 1;Reel "
                 "2\r\n1;bell;plum\r\n2;plum;joker\r\n3;star;bell\r\n4;;star\r\n"
                 "Symbol;2x;1x\r\nplum;2;-\r\nbell;8\r\nstar;3;\r\nline;R1;R2\r\n1;1;2\r\n2;2;"
                 "2\r\nfree reel 1;free reel 2\r\nbell;plum\r\nplum;bell");
    assert_alike(json("{'cost':1,'reels':[{'a':2,'b':3},{'b':1,'a+c':4}],'patterns':[{'show':['a','"
                      "b|c'],'pays':9},{'show':['a','*'],'pays':1}]}"),
                 "setting,value\ncost,1\n\nsymbol,reel 1,reel 2\na,2,\nb,3,1\na+c,,4\n\nreel "
                 "1,reel 2,pays\na,b|c,9\na,*,1\n");
}

#define REELS "'cost':1,'reels':[['bell','plum','star'],['plum','bell','star']]"
#define SHEET "setting,value\ncost,1\nreel 1,reel 2\nbell,plum\n"

TEST(each_mistake_is_named_with_its_place) {
    static const char *const cases[][2] = {
        {"", "empty"},
        {"[]", "must be an object"},
        {"{" REELS ",}", "line 1"},
        {"{" REELS "}", "needs 'pays' or 'patterns'"},
        {"{'format':2}", "newer"},
        {"{" REELS ",'pay':{}}", "did you mean 'pays'"},
        {"{" REELS ",'pays':{'bel':[1]}}", "pays: unknown symbol 'bel'; did you mean 'bell'"},
        {"{" REELS ",'pays':{'bell':[1],'bell':[2]}}", "'bell' is given twice"},
        {"{" REELS ",'pays':{'bell':[0,-1]}}", "pays of 'bell': 'entry 2'"},
        {"{" REELS ",'pays':{'bell':[1.5]}}", "pays of 'bell': 'entry 1'"},
        {"{" REELS ",'pays':{},'wild':{'symbol':'stra'}}", "wild: unknown symbol 'stra'"},
        {"{" REELS ",'pays':{},'rows':2,'lines':[[1,1],[2,3]]}",
         "line 2: row 3 on reel 2 is outside the window"},
        {"{" REELS ",'pays':{},'lines':[[1]]}",
         "line 1: it must list a row for each of the 2 reels"},
        {"{" REELS ",'pays':{},'rows':2}", "'lines' must be"},
        {"{" REELS ",'pays':{},'rows':9}", "rows"},
        {"{" REELS ",'pays':{},'lines':'ways','wild':{'symbol':'plum'}}",
         "reel 1, stop 2: with ways, reel 1 has no wild"},
        {"{" REELS ",'pays':{'star':[1]},'scatter':{'symbol':'star'}}", "'star' is the scatter"},
        {"{" REELS ",'pays':{},'scatter':{'symbol':'star','free_spins':[2]}}",
         "free spins may go on for ever, since each wins 1.111"},
        {"{" REELS ",'pays':{'bell':[1],'plum':[1],'star':[1]},'cascade':{}}",
         "cascade: it may go on for ever"},
        {"{" REELS ",'pays':{},'free':{'reels':[['bell']]}}",
         "free: there are 1 reels, but paid spins have 2"},
        {"{" REELS ",'patterns':[{'show':['bell','plun'],'pays':1}]}",
         "pattern 1: unknown symbol 'plun'"},
        {"{'cost':1,'reels':[['bell','plum'],['plum','bel']],'pays':{'bell':[1]}}",
         "reel 2, stop 2: nothing pays for 'bel'; did you mean 'bell'"},
        {"{'cost':1,'reels':[['bell','ｂｅｌｌ']],'pays':{'bell':[1]}}",
         "nothing pays for 'ｂｅｌｌ'"},
        {"{'cost':1,'reels':[['caf\\u00e9','cafe\\u0301']],'pays':{'café':[1]}}",
         "the same characters"},
        {"{'cost':1,'reels':[['bell','Bell']],'pays':{'bell':[1]}}",
         "reel 1, stop 2: nothing pays for 'Bell'"},
        {"{'cost':1,'reels':[['bell ']],'pays':{}}", "reel 1, stop 1: the name 'bell '"},
        {"{'cost':1,'reels':[['a+b']],'pays':{}}", "needs patterns"},
        {"{'cost':1,'reels':[[]],'pays':{}}", "reel 1: there are 0 stops"},
        {"{'cost':1,'reels':[{'a':0}],'pays':{}}", "reel 1 has no stop"},
        {"{'cost':1,'reels':[{'a':1}],'pays':{},'cascade':{}}",
         "reel 1 has weights, but cascades need a strip"},
        {"{'cost':1,'reels':[[],[],[],[],[],[],[],[],[]]}",
         "there are 9 reels, and there must be 1 to 8"},
        {"bell,plum\n", "line 1: 'bell' begins neither JSON nor a table"},
        {"reel 1,reel 2\nbell,plum\n", "cost,10"},
        {SHEET ",bell\nplum,bell\n", "line 6: reel 1 has an empty cell above 'plum'"},
        {SHEET "plum,bell,star\n", "line 5: 'star' is in a column without a heading"},
        {SHEET "symbol,2\nbell,1.000\n", "line 6: column 2 must be a whole number in plain digits"},
        {SHEET "symbol,two\nbell,1\n", "line 5: the heading 'two'"},
        {SHEET "'plum,bell\n", "line 5: a quote is never closed"},
        {"reel 1,reel 3\n", "line 1: the heading 'reel 3' is not that of reel 2"},
        {"setting,value\ncoast,1\n", "line 2: the setting 'coast' is unknown"},
    };
    for (size_t i = 0; i < PF_COUNT(cases); i++) {
        const char *text = json(cases[i][0]);
        const pf_asset *asset = NULL;
        assert_fails(pf_asset_load(&pf_design_file, text, strlen(text), &asset, &test_error),
                     PF_INVALID, cases[i][1]);
    }
    pf_asset_release(
        load(json("{'cost':1,'reels':[['ring','king']],'pays':{'king':[1]},'blanks':['ring']}")));
}

static void write_largest(pf_buffer *text, int stops) {
    pf_rng rng = pf_rng_seed(1);
    pf_buffer_puts(text, "{\"cost\":1000000,\"rows\":8,\"reels\":[");
    for (int i = 0; i < PF_MACHINE_REELS * stops; i++)
        pf_buffer_printf(text, "%s\"symbol with a long name %d\"",
                         i % stops ? ","
                         : i       ? "],["
                                   : "[",
                         (int)pf_rng_below(&rng, PF_DESIGN_SYMBOLS));
    pf_buffer_puts(text, "]],\"lines\":[");
    for (int i = 0; i < PF_MACHINE_REELS * PF_DESIGN_LINES; i++)
        pf_buffer_printf(text, "%s%d",
                         i % PF_MACHINE_REELS ? ","
                         : i                  ? "],["
                                              : "[",
                         pf_rng_between(&rng, 1, 8));
    pf_buffer_puts(text, "]],\"pays\":{");
    for (int i = 0; i < PF_DESIGN_SYMBOLS; i++)
        pf_buffer_printf(text, "%s\"symbol with a long name %d\":[0,0,10000000]", i ? "," : "", i);
    pf_buffer_puts(text, "}}");
}

TEST(the_largest_design_plays_shows_and_has_its_means) {
    pf_buffer text = {0};
    const pf_asset *asset = NULL;
    write_largest(&text, PF_DESIGN_STOPS + 1);
    assert_fails(pf_asset_load(&pf_design_file, text.data, text.size, &asset, &test_error),
                 PF_INVALID, "reel 1: there are 1025 stops, and there must be 1 to 1024");
    text.size = 0;
    write_largest(&text, PF_DESIGN_STOPS);
    asset = load(pf_buffer_text(&text));
    char options[128];
    snprintf(options, sizeof options, "file=%s,pulls=300", asset->hash);
    pf_setup setup = test_setup("machine", options, "flat", NULL);
    pf_episode *episode = test_episode(&setup, 1);
    static uint8_t rgb[PF_RGB_BYTES];
    pf_renderer *renderer = pf_renderer_create();
    pf_renderer_rgb(renderer, setup.game, episode->data, rgb);
    assert_null(pf_renderer_fault(renderer));
    text.size = 0;
    setup.game->write_text(episode->data, 0, &text);
    int lines = 0;
    for (const char *line = pf_buffer_text(&text); *line; line += strcspn(line, "\n") + 1, lines++)
        assert_in_range(strcspn(line, "\n"), 0, 80);
    assert_in_range(lines, 20, 40);
    pf_solution solution;
    assert_ok(pf_solve_setup(&setup, NULL, &solution, NULL, &test_error));
    assert_near(pf_solution_find(&solution, "rtp")->value, 256 * 10.0 / (64 * 64), 0.02);
    assert_contains(solution.warnings[0], "only its means");
    free(episode);
    pf_renderer_free(renderer);
    pf_setup_release(&setup);
    pf_asset_release(asset);
    pf_buffer_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stored_design_reads_back_as_itself),
        cmocka_unit_test(a_spreadsheet_means_what_the_json_does),
        cmocka_unit_test(each_mistake_is_named_with_its_place),
        cmocka_unit_test(the_largest_design_plays_shows_and_has_its_means),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
