// `playfield replay`, `scores` and `backup`, on a file and through a daemon.
#include "tests/db/store.h"
#include "tests/records/shell.h"

static test_store store;

#define SHELL(status, ...) shell_in(store.home.folder, status, __VA_ARGS__)

// Replays 1 to 3 are ranked duels under awkward names, and 4 is an unnamed game of slots.
static int fill(__attribute__((unused)) void **fixture) {
    wait_out_midnight();
    store = (test_store){0};
    store_open(&store, NULL);
    const char *const names[] = {"=1+1", "Zoë 機械", "a,\"b\""};
    pf_setup duel = test_setup("transfer", "", "me", NULL),
             slots = test_setup("slots", "odds=2", "me", NULL);
    for (size_t i = 0; i < PF_COUNT(names); i++)
        store_entry(&store, entry_of(&duel, i, UINT32_MAX,
                                     (pf_recording){.player = names[i], .ranked = true}));
    store_entry(&store, entry_of(&slots, UINT64_MAX, UINT32_MAX, (pf_recording){0}));
    store_close(&store);
    return 0;
}

static int finish(__attribute__((unused)) void **fixture) {
    store_finish(&store);
    return 0;
}

TEST(a_file_and_a_daemon_give_the_same_output) {
    const char *const lines[][2] = {
        {"replay list", "odds=2"},
        {"replay list --game transfer --limit 2 --csv", "Zoë 機械"},
        {"replay list --player =1+1 --json", "\"id\":1,"},
        {"replay show 4", "Seed 18446744073709551615"},
        {"replay show 1 --step 0 --seat 1", "step 0, as seat 1"},
        {"replay export 4", "\"seed\":\"18446744073709551615\""},
        {"replay verify 2", "valid"},
        {"scores transfer --today", "Zoë 機械"},
        {"scores transfer --csv", ",\"a,\"\"b\"\"\","},
        {"scores transfer --by mean", "30 episodes"},
        {"scores transfer --set edition=p90 --json", "\"opponent\":\"p90\""},
        {"scores", "c64"},
    };
    daemon_start(&store.home, NULL);
    for (size_t i = 0; i < PF_COUNT(lines); i++) {
        char *local = strdup(SHELL(0, "playfield %s", lines[i][0]).out);
        assert_contains(local, lines[i][1]);
        assert_string_equal(
            SHELL(0, "playfield %s --connect %s", lines[i][0], store.home.address).out, local);
        free(local);
    }
    assert_null(strstr(SHELL(0, "playfield scores transfer --csv").out, ",=1+1"));
    assert_null(strstr(SHELL(0, "playfield replay list --csv").out, ",=1+1"));
}

TEST(an_exported_replay_imports_elsewhere_as_powershell_saves_it) {
    SHELL(0, "playfield replay export 4 -o clean.json && { printf '\\357\\273\\277'; "
             "sed 's/,\"/,\\r\\n\\t\"/g' clean.json; } | iconv -f UTF-8 -t UTF-16LE >saved.json");
    SHELL(0, "playfield replay import saved.json --db new.db --player bo --json");
    assert_string_equal(text_at(shell_json(), "board"), "open");
    SHELL(0, "playfield replay export 1 --db new.db | cmp - clean.json");
    SHELL(0, "playfield scores slots --db new.db --board open --set odds=2 --json");
    assert_string_equal(text_at(shell_json(), "scores.0.player"), "bo");
    assert_contains(SHELL(0, "playfield replay import clean.json --db new.db --player eve").out,
                    "already been entered");
    SHELL(0, "playfield replay show 4 --json | playfield replay verify -");
    assert_contains(SHELL(0, "playfield replay show saved.json").out, "odds=2");
}

TEST(an_altered_file_fails_with_the_reason_and_creates_nothing) {
    SHELL(0, "playfield replay export 4 | sed 's/\"scores\":\\[/&9/' >forged.json");
    assert_contains(SHELL(1, "playfield replay verify forged.json --json").err, "score");
    assert_false(bool_at(shell_json(), "valid"));
    assert_contains(SHELL(2, "playfield replay import forged.json --db new.db").err, "score");
    SHELL(1, "test -e new.db");
    assert_contains(SHELL(2, "printf '{\\n\\n]' | playfield replay verify -").err, "line 3");
}

TEST(only_the_daemon_writes_to_its_file) {
    daemon_start(&store.home, NULL);
    SHELL(0, "playfield replay export 4 -o r.json");
    assert_contains(SHELL(1, "playfield replay import r.json").err, "--connect");
    assert_contains(SHELL(1, "playfield serve --port 0 --http-port 0").err, "in use");
    SHELL(0, "playfield replay import r.json --player bo --json --connect %s", store.home.address);
    assert_int_equal(int_at(shell_json(), "id"), 5);
}

TEST(mistakes_name_their_cause) {
    const char *const lines[][2] = {
        {"replay lsit", "did you mean 'list'"},
        {"replay show", "usage: playfield replay show"},
        {"replay show 99", "no replay 99"},
        {"replay show 1 --step 1e6", "--step"},
        {"replay export x", "not a replay's id"},
        {"replay verify nothing.json", "nothing.json: No such file"},
        {"replay verify 1 --player bo", "does not take --player"},
        {"replay list --db typo.db", "no such database"},
        {"replay list --db playfield.db --connect :1", "not both"},
        {"replay list --player \"$(printf '\\377')\"", "UTF-8"},
        {"scores transfr", "transfer"},
        {"scores slots --board top", "ranked"},
        {"scores --set odds=2", "need a game"},
        {"backup playfield.db", "already exists"},
        {"backup copy.db --db typo.db", "no such database"},
    };
    for (size_t i = 0; i < PF_COUNT(lines); i++)
        assert_contains(SHELL(2, "playfield %s", lines[i][0]).err, lines[i][1]);
    assert_contains(SHELL(1, "playfield backup no/copy.db").err, "cannot write no/copy.db");
    assert_contains(SHELL(1, "playfield replay export 1 -o /dev/full").err, "No space");
    assert_string_equal(SHELL(0, "ls").out, "playfield.db\n");
}

TEST(a_command_that_lacks_a_token_is_told_where_it_goes) {
    const char *tokens = daemon_write_file(&store.home, "tokens", "ann:secret", 10);
    daemon_start(&store.home, FLAGS("--token-file", tokens));
    const char *address = store.home.address;
    assert_contains(SHELL(1, "playfield call job.list --connect %s", address).err,
                    "PLAYFIELD_TOKEN");
    SHELL(0, "PLAYFIELD_TOKEN=secret playfield call job.list --connect %s", address);
}

TEST(no_output_overwrites_a_database) {
    static const char *const lines[] = {
        "replay export 1 -o playfield.db",
        "replay export 1 -o playfield.db-wal",
        "replay render 1 --format png -o playfield.db",
        "replay render 1 --format y4m -o playfield.db",
        "odds slots --save-episode 0 -o playfield.db",
        "odds slots --episodes 1e15 --report playfield.db",
    };
    daemon_start(&store.home, NULL);
    SHELL(0, "playfield replay export 4 | playfield replay import - --connect %s",
          store.home.address);
    for (size_t i = 0; i < PF_COUNT(lines); i++)
        assert_contains(SHELL(2, "playfield %s", lines[i]).err, "holds a database");
    SHELL(0, "playfield replay verify 1 && playfield replay verify 5");
}

TEST(the_daemon_refuses_a_foreign_file) {
    SHELL(0, "echo 'my notes' >notes.txt");
    assert_contains(SHELL(1, "playfield serve --port 0 --http-port 0 --db notes.txt").err,
                    "notes.txt: not a Playfield database");
    assert_string_equal(SHELL(0, "cat notes.txt*").out, "my notes\n");
}

TEST(a_backup_is_a_database_that_can_be_served) {
    SHELL(0, "playfield backup copy.db --json");
    assert_int_equal(int_at(shell_json(), "replays"), 4);
    assert_int_equal(int_at(shell_json(), "scores"), 3);
    SHELL(0, "playfield scores transfer >before.txt && mv copy.db playfield.db");
    daemon_start(&store.home, NULL);
    SHELL(0, "playfield scores transfer --connect %s | cmp - before.txt", store.home.address);
}

#define FILLED_TEST(name) cmocka_unit_test_setup_teardown(name, fill, finish)

int main(void) {
    const struct CMUnitTest tests[] = {
        FILLED_TEST(a_file_and_a_daemon_give_the_same_output),
        FILLED_TEST(an_exported_replay_imports_elsewhere_as_powershell_saves_it),
        FILLED_TEST(an_altered_file_fails_with_the_reason_and_creates_nothing),
        FILLED_TEST(only_the_daemon_writes_to_its_file),
        FILLED_TEST(mistakes_name_their_cause),
        FILLED_TEST(a_command_that_lacks_a_token_is_told_where_it_goes),
        FILLED_TEST(no_output_overwrites_a_database),
        FILLED_TEST(the_daemon_refuses_a_foreign_file),
        FILLED_TEST(a_backup_is_a_database_that_can_be_served),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
