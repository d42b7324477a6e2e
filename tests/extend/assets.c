// Assets through the commands and the daemon, with Uridium's maps.
#include <stdio.h>

#include "tests/cli/folder.h"
#include "tests/server/fixture.h"

#define ODDS "playfield odds uridium --episodes 4 --max-steps 900"

// Writes a map, and gives its hash.
static test_word write_map(const char *path, int seed) {
    SHELL(0, "playfield asset uridium fleet --set fleets=1 --seed %d -o %s", seed, path);
    test_word hash;
    snprintf(hash.text, sizeof hash.text, "%.64s",
             SHELL(0, "playfield asset uridium fleet --set fleet=%s --hash", path).out);
    return hash;
}

static void put_map(const char *path) {
    ask(&client, "asset.put", "{'type':'uridium-fleet','data':'%s'}",
        SHELL(0, "base64 -w0 %s", path).out);
}

static void play_with(test_word hash, const char *player) {
    test_word env =
        word_at(ask(&client, "env.create",
                    "{'game':'uridium','max_steps':5,'options':{'fleet':'%s'},'player':%s}",
                    hash.text, player),
                "env");
    assert_true(
        view_is_over(ask(&client, "env.run", "{'env':'%s','actions':[0,0,0,0,0]}", env.text)));
}

TEST(a_replay_verifies_on_another_daemon_after_its_file_has_gone) {
    test_word hash = write_map("map.txt", 1);
    SHELL(0, ODDS " --set fleet=map.txt --save-episode 0 -o one.json && rm map.txt");
    SHELL(0, "playfield replay verify one.json");
    serve(NULL);
    SHELL(0, "playfield replay import one.json --player Ada --connect %s", served.address);
    pf_remote_close(&client);
    daemon_stop(&served);

    serve(NULL);
    assert_true(bool_at(ask(&client, "replay.verify", "{'id':1}"), "valid"));
    SHELL(0, "playfield replay export 1 --connect %s | cmp - one.json", served.address);
    SHELL(0, "playfield replay verify 1 --db %s", served.db);
    assert_contains(
        SHELL(0, "playfield scores uridium --board open --set fleet=%s --max-steps %d --connect %s",
              hash.text, (int)int_at(ask(&client, "replay.get", "{'id':1}"), "ticks"),
              served.address)
            .out,
        "Ada");
    assert_contains(
        SHELL(0, "playfield scores uridium --board open --connect %s", served.address).out,
        "No scores");
    assert_contains(
        SHELL(0, "playfield asset uridium fleet --set fleet=%s --db %s", hash.text, served.db).out,
        "dreadnought\n");
}

TEST(a_replay_whose_map_was_edited_is_not_valid) {
    test_word hash = write_map("map.txt", 2);
    SHELL(0, ODDS " --set fleet=map.txt --save-episode 0 | sed 's/ooo/oso/' >edited.json");
    assert_contains(SHELL(2, "playfield replay verify edited.json").err, hash.text);
}

TEST(the_hash_enters_digests_sweeps_shards_and_jobs) {
    write_map("a.txt", 3);
    SHELL(0, "sed '$s/~/./' a.txt >b.txt"); // in a ship that these episodes never reach
    test_word a = digest_of(ODDS " --set fleet=a.txt"), b = digest_of(ODDS " --set fleet=b.txt");
    assert_string_not_equal(a.text, b.text);
    SHELL(0, "echo '{\"fleet\": \"b.txt\"}' >options.json");
    assert_string_equal(digest_of(ODDS " --options options.json").text, b.text);

    serve(NULL);
    SHELL(0, ODDS " --sweep fleet=a.txt,b.txt,none --json --connect %s", served.address);
    assert_string_equal(text_at(shell_json(), "rows.0.digest"), a.text);
    assert_string_equal(text_at(shell_json(), "rows.1.digest"), b.text);

    SHELL(0,
          "for i in 1 2; do " ODDS " --set fleet=a.txt --shard $i/2 --json >a$i.json; done; " ODDS
          " --set fleet=b.txt --shard 2/2 --json >b2.json; rm a.txt b.txt");
    assert_string_equal(digest_of("playfield merge a1.json a2.json").text, a.text);
    assert_contains(SHELL(2, "playfield merge a1.json b2.json").err, "differ in options");
}

TEST(the_daemon_opens_no_path_and_checks_what_it_is_sent) {
    test_word hash = write_map("map.txt", 4);
    serve(NULL);
    ask_refused(&client, PF_INVALID, "the hash that asset.put gives", "env.create",
                "{'game':'uridium','options':{'fleet':'%s/map.txt'}}", scratch.folder);
    ask_refused(&client, PF_NOT_FOUND, "asset.put", "env.create",
                "{'game':'uridium','options':{'fleet':'%s'}}", hash.text);
    ask_refused(&client, PF_INVALID, "line 2: a row has at least 20 tiles", "asset.put",
                "{'type':'uridium-fleet','text':'dreadnought\\n...'}");
    ask_refused(&client, PF_INVALID, "did you mean 'uridium-fleet'", "asset.put",
                "{'type':'uridium_fleet','text':''}");
    ask_refused(&client, PF_NOT_FOUND, "there is no asset", "asset.get", "{'asset':'%s'}",
                hash.text);
}

static int64_t prune(void) {
    return int_at(ask(&client, "admin.prune", "{'before':'2999-01-01'}"), "assets");
}

TEST(an_asset_is_kept_just_as_long_as_something_stored_needs_it) {
    test_word scored = write_map("scored.txt", 5), played = write_map("played.txt", 6);
    test_word unused = write_map("unused.txt", 7);
    serve(NULL);
    put_map("scored.txt");
    put_map("played.txt");
    put_map("unused.txt");
    play_with(scored, "\"Ada\"");
    play_with(played, "null");
    assert_int_equal(prune(), 2);
    ask(&client, "asset.get", "{'asset':'%s'}", scored.text);
    ask_refused(&client, PF_NOT_FOUND, "no asset", "asset.get", "{'asset':'%s'}", unused.text);

    play_with(played, "\"Bo\""); // it is still loaded, and so is stored again
    assert_int_equal(prune(), 0);
    ask(&client, "asset.get", "{'asset':'%s'}", played.text);
}

TEST(assets_count_towards_a_clients_storage) {
    write_map("map.txt", 8);
    serve(FLAGS("--public", "--limit", "client_stored_bytes=4K"));
    put_map("map.txt");
    ask_refused(&client, PF_LIMIT, "client_stored_bytes", "asset.put",
                "{'type':'uridium-fleet','text':''}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        OWN_DAEMON_TEST(a_replay_verifies_on_another_daemon_after_its_file_has_gone),
        cmocka_unit_test(a_replay_whose_map_was_edited_is_not_valid),
        OWN_DAEMON_TEST(the_hash_enters_digests_sweeps_shards_and_jobs),
        OWN_DAEMON_TEST(the_daemon_opens_no_path_and_checks_what_it_is_sent),
        OWN_DAEMON_TEST(an_asset_is_kept_just_as_long_as_something_stored_needs_it),
        OWN_DAEMON_TEST(assets_count_towards_a_clients_storage),
    };
    return cmocka_run_group_tests(tests, make_folder, remove_folder);
}
