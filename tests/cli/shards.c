// Shards add up to the whole run, and nothing else does.
#include "tests/cli/folder.h"

static void make_shards(const char *run) {
    SHELL(0, "for i in 1 2 3; do playfield %s --shard $i/3 > $i.json || exit 1; done", run);
}

TEST(merged_shards_give_the_whole_run_s_figures) {
    static const char *const runs[] = {
        "odds transfer --episodes 10001 --seed 3",
        "odds slots --episodes 500 --sweep pulls=0,20 --set bank=200",
        "arena take-it --set target=120 --policy take --policy uncover --policy best",
        "arena slots --policy pull --policy quit --sweep up=10,20 --episodes 100",
    };
    for (size_t i = 0; i < PF_COUNT(runs); i++) {
        make_shards(runs[i]);
        SHELL(0,
              "playfield %s --csv > whole.csv && playfield merge 3.json 1.json 2.json --csv > "
              "merged.csv && "
              "test -s whole.csv && cmp whole.csv merged.csv",
              runs[i]);
    }
}

TEST(anything_but_each_shard_once_is_refused) {
    static const char *const cases[][2] = {
        {"cp 1.json x.json", "shard 1 is repeated"},
        {"playfield odds transfer --seed 2 --shard 2/3 > x.json", "differ in seed"},
        {"playfield odds transfer --policy p90 --shard 2/3 > x.json", "differ in policies"},
        {"playfield odds transfer --set edition=p90 --shard 2/3 > x.json", "differ in options"},
        {"playfield odds transfer --shard 2/4 > x.json", "count of shards"},
        {"playfield odds transfer --json > x.json", "x.json: not a shard"},
        {"sed 's/\"index\":1/\"index\":2/' 1.json > x.json", "x.json is damaged"},
        {"sed 's/\"sums\":\\[\"3333\",\"0\"/\"sums\":[\"3333\",\"1\"/' 2.json > x.json",
         "x.json is damaged"},
        {"sed 's/\"partial\":false/\"partial\":true/' 2.json > x.json", "stopped before its end"},
        {"sed 's/\"policy_versions\":\\[1/\"policy_versions\":[7/' 2.json > x.json",
         "versions of a policy"},
        {"sed 's/\"format\":1/\"format\":2/' 2.json > x.json", "newer"},
        {"head -c 200 2.json > x.json", "x.json"},
        {": > x.json", "empty"},
    };
    make_shards("odds transfer");
    assert_contains(SHELL(2, "playfield merge 1.json 3.json").err, "shard 2 of 3 is missing");
    assert_contains(SHELL(2, "playfield merge 1.json 2.json").err, "shard 3 of 3 is missing");
    for (size_t i = 0; i < PF_COUNT(cases); i++)
        assert_contains(SHELL(2, "%s && playfield merge 1.json x.json 3.json", cases[i][0]).err,
                        cases[i][1]);
}

TEST(shards_of_format_1_still_merge) {
    test_word wanted = digest_of("playfield odds transfer --rules 1 --episodes 1000");
    assert_string_equal(
        digest_of("playfield merge " TEST_SOURCE_ROOT "/tests/cli/shards-v1/odds-*").text,
        wanted.text);
    wanted = digest_of("playfield arena transfer --rules 1 --policy c64 --policy p90");
    assert_string_equal(
        digest_of("playfield merge " TEST_SOURCE_ROOT "/tests/cli/shards-v1/arena-*").text,
        wanted.text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(merged_shards_give_the_whole_run_s_figures),
        cmocka_unit_test(anything_but_each_shard_once_is_refused),
        cmocka_unit_test(shards_of_format_1_still_merge),
    };
    return cmocka_run_group_tests(tests, make_folder, remove_folder);
}
