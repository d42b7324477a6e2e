// A replay that was altered is refused with the reason, by verify and by import.
#include "proto/documents/replay.h"
#include "sim/core/registry.h"
#include "tests/db/store.h"

static test_daemon served;
static pf_remote client;

static int start(__attribute__((unused)) void **fixture) {
    daemon_start(&served, NULL);
    client = daemon_connect(&served);
    return 0;
}

static int finish(__attribute__((unused)) void **fixture) {
    pf_remote_close(&client);
    daemon_finish(&served);
    return 0;
}

static pf_replay true_replay(const char *game) {
    pf_setup setup = test_setup(game, "", "me", "random");
    setup.max_steps = 1000;
    pf_replay replay = entry_of(&setup, 11, UINT32_MAX, (pf_recording){0}).replay;
    pf_setup_release(&setup);
    return replay;
}

static void check_text_refused(const char *document, const char *words) {
    const cJSON *verdict = ask(&client, "replay.verify", "{'replay':%s}", document);
    assert_that(!bool_at(verdict, "valid"), "this passed: %s", document);
    assert_contains(text_at(verdict, "reason"), words);
    ask_refused(&client, PF_INVALID, words, "replay.import", "{'replay':%s,'player':'eve'}",
                document);
    assert_string_equal(test_error.field, "replay");
    ask_refused(&client, PF_INVALID, words, "env.import", "{'replay':%s}", document);
    assert_string_equal(test_error.field, "replay");
    assert_int_equal(count_at(ask(&client, "replay.list", "{}"), "replays"), 0);
}

static pf_buffer document_of(const pf_replay *replay) {
    pf_buffer text = {0};
    assert_ok(pf_replay_write(replay, &(pf_json){.out = &text}, NULL, &test_error));
    pf_buffer_text(&text);
    return text;
}

static void check_refused(const pf_replay *replay, const char *words) {
    pf_buffer text = document_of(replay);
    check_text_refused(text.data, words);
    pf_buffer_free(&text);
}

TEST(an_altered_score_seed_hash_or_action_is_refused_in_every_game) {
    for (size_t i = 0; i < pf_registry_count(); i++) {
        pf_replay replay = true_replay(pf_registry_at(i)->name), forged = replay;
        pf_buffer text = document_of(&replay);
        assert_true(bool_at(ask(&client, "replay.verify", "{'replay':%s}", text.data), "valid"));
        pf_buffer_free(&text);
        forged.scores[0]++;
        check_refused(&forged, "score");
        forged = replay;
        forged.seed++;
        check_refused(&forged, "seed");
        forged = replay;
        forged.hash ^= 1;
        check_refused(&forged, "hash");
        // Even an action that had no effect is caught, by the checksum.
        for (size_t at = 0; at < replay.tape.bytes.size; at += 2 + at / 4 * 2) {
            replay.tape.bytes.data[at] ^= 1;
            check_refused(&replay, "action");
            replay.tape.bytes.data[at] ^= 1;
        }
        pf_replay_free(&replay);
    }
}

TEST(leaving_out_the_checksum_forges_nothing) {
    pf_replay replay = true_replay("transfer");
    replay.checksum = 0;
    pf_buffer text = document_of(&replay);
    assert_null(strstr(text.data, "checksum"));
    assert_true(bool_at(ask(&client, "replay.verify", "{'replay':%s}", text.data), "valid"));
    replay.seed++;
    check_refused(&replay, "seed");
    pf_buffer_free(&text);
    pf_replay_free(&replay);
}

TEST(a_malformed_document_names_its_fault) {
    const char *const edits[][3] = {
        {"\"format\":1", "\"format\":2,\"more\":1", "newer Playfield"},
        {"\"format\":1,", "", "not a replay"},
        {"\"transfer\"", "\"transfur\"", "transfer"},
        {"\"rules\":1", "\"rules\":900", "900"},
        {"\"options\":{}", "\"options\":{\"wires\":5}", "wires"},
        {"\"options\":{}", "\"options\":{\"wires\":6}", "options"},
        {"\"seed\":\"11\"", "\"seed\":\"18446744073709551616\"", "seed"},
        {"\"seed\":\"11\"", "\"seed\":\"11\",\"seed\":\"11\"", "repeated"},
        {"\"seed\":\"11\",", "", "seed"},
        {"\"ticks\":", "\"ticks\":1", "there are fewer"},
        {"\"ticks\":", "\"ticks\":99999", "ticks"},
        {"\"terminated\":true", "\"terminated\":false", "ends"},
        {"\"scores\":[", "\"scores\":[1,", "one number for each seat"},
        {"\"hash\":\"", "\"hash\":\"x", "hexadecimal"},
        {"\"actions\":\"", "\"actions\":\"!", "base64"},
        {"\"actions\":\"", "\"actions\":\"AAAA", "damaged, or not zstd"},
        {"\"checksum\"", "\"chekcsum\"", "checksum"},
    };
    pf_replay replay = true_replay("transfer");
    pf_buffer text = document_of(&replay);
    for (size_t i = 0; i < PF_COUNT(edits); i++) {
        const char *at = strstr(text.data, edits[i][0]);
        assert_that(at, "no %s in %s", edits[i][0], text.data);
        pf_buffer edited = {0};
        pf_buffer_printf(&edited, "%.*s%s%s", (int)(at - text.data), text.data, edits[i][1],
                         at + strlen(edits[i][0]));
        check_text_refused(pf_buffer_text(&edited), edits[i][2]);
        pf_buffer_free(&edited);
    }
    ask_refused(&client, PF_INVALID, "either", "replay.verify", "{'id':1,'replay':%s}", text.data);
    ask_refused(&client, PF_NOT_FOUND, "no replay 1", "replay.verify", "{'id':1}");
    pf_buffer_free(&text);
    pf_replay_free(&replay);
}

TEST(actions_that_unpack_to_more_than_their_ticks_are_refused) {
    pf_replay replay = true_replay("slots");
    pf_buffer_fill(&replay.tape.bytes, 0, 16 << 20);
    check_refused(&replay, "there are more");
    pf_replay_free(&replay);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_altered_score_seed_hash_or_action_is_refused_in_every_game),
        cmocka_unit_test(leaving_out_the_checksum_forges_nothing),
        cmocka_unit_test(a_malformed_document_names_its_fault),
        cmocka_unit_test(actions_that_unpack_to_more_than_their_ticks_are_refused),
    };
    return cmocka_run_group_tests(tests, start, finish);
}
