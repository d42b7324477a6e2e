// Lines, JSON-RPC and bad input over a real socket; the daemon's start and stop; its own manual.
#include <stdio.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include "sim/core/registry.h"
#include "sim/core/text_file.h"
#include "tests/server/fixture.h"

#define REQUEST(id, method) "{'jsonrpc':'2.0','id':" id ",'method':'" method "'}"
#define WITH(method, params) "{'jsonrpc':'2.0','id':1,'method':'" method "','params':" params "}\n"
#define NOTIFICATION(method) "{'jsonrpc':'2.0','method':'" method "'}"

TEST(bad_input_names_its_cause_and_changes_nothing) {
    static const struct {
        const char *line;
        int code;
        const char *words, *field;
    } cases[] = {
        {"{'jsonrpc':\n", -32700, "invalid JSON"},
        {WITH("game.describe", "{'game':'\xff'}"), -32700, "UTF-8"},
        {WITH("game.describe", "{'game':'slots\\u0000x'}"), -32700, "\\u0000"},
        {"7\n", -32600, "must be a JSON object"},
        {"[]\n", -32600, "at least one"},
        {"{'id':1,'method':'game.list'}\n", -32600, "'jsonrpc' is missing", "jsonrpc"},
        {"{'jsonrpc':'1.0','id':1,'method':'game.list'}\n", -32600, "2.0", "jsonrpc"},
        {"{'jsonrpc':'2.0','method':1}\n", -32600, "must be a string", "method"},
        {REQUEST("{}", "game.list") "\n", -32600, "a number, a string or null", "id"},
        {WITH("game.list", "3"), -32600, "an object", "params"},
        {REQUEST("1", "env.stp") "\n", -32601, "did you mean 'env.step'", "method"},
        {WITH("game.describe", "['slots']"), -32602, "by name", "params"},
        {WITH("env.create", "{}"), -32602, "'game' is missing", "game"},
        {WITH("env.create", "{'game':'slot'}"), -32602, "did you mean 'slots'", "game"},
        {WITH("env.create", "{'game':'slots','sead':1}"), -32602, "did you mean 'seed'", "sead"},
        {WITH("env.create", "{'game':'slots','game':'pong'}"), -32602, "repeated", "game"},
        {WITH("env.create", "{'game':'slots','repeat':1.5}"), -32602, "not 1.5", "repeat"},
        {WITH("env.create", "{'game':'slots','options':{'pot':0}}"), -32602, "pot", "options"},
        {WITH("env.create", "{'game':'slots','observe':'stat'}"), -32602, "'state'", "observe"},
        {WITH("env.create", "{'game':'slots','seats':['me','me']}"), -32602, "1 seat", "seats"},
        {WITH("env.create", "{'game':'pong','seats':['me','vik']}"), -32602, "'vic'", "seats"},
        {WITH("env.create", "{'game':'slots','player':'a\\nb'}"), -32602, "control", "player"},
        {WITH("env.create", "{'game':'slots','max_steps':500001}"), 4, "500000", "max_steps"},
        {WITH("env.step", "{'env':'1-AAAAAAAAAAAAAAAAAAAAAA','action':0}"), 1, "no instance",
         "env"},
    };
    pf_remote bystander = daemon_connect(&served);
    test_word env = word_at(ask(&bystander, "env.create", "{'game':'slots'}"), "env");
    for (size_t i = 0; i < PF_COUNT(cases); i++) {
        send_text(&client, cases[i].line);
        const cJSON *error = json_at(next_message(&client), "error");
        assert_contains(text_at(error, "message"), cases[i].words);
        assert_int_equal(int_at(error, "code"), cases[i].code);
        if (cases[i].field)
            assert_string_equal(text_at(error, "data.field"), cases[i].field);
    }
    assert_int_equal(count_of("instances"), 1);
    assert_int_equal(
        int_at(ask(&bystander, "env.step", "{'env':'%s','action':0}", env.text), "step"), 1);
    pf_remote_close(&bystander);
}

TEST(ids_come_back_as_they_were_written) {
    static const char *const ids[] = {"0",
                                      "-1.50",
                                      "5000000000000001",
                                      "18446744073709551617",
                                      "1e999",
                                      "null",
                                      "\"\"",
                                      "\"Zo\\u00eb \\\" \xe6\xa9\x9f\""};
    for (size_t i = 0; i < PF_COUNT(ids); i++) {
        char line[200], start[100];
        snprintf(line, sizeof line,
                 "\r\n {'params':{}, 'method':'game.list', '\\u0069d' : %s ,'jsonrpc':'2.0'}\r\n",
                 ids[i]);
        send_text(&client, line);
        assert_non_null(json_at(next_message(&client), "result.games"));
        snprintf(start, sizeof start, "{\"jsonrpc\":\"2.0\",\"id\":%s,", ids[i]);
        assert_memory_equal(client.line.data, start, strlen(start));
    }
}

TEST(notifications_get_no_reply_and_batches_get_one) {
    send_text(&client, NOTIFICATION("no.such") "\n[" NOTIFICATION(
                           "game.list") "]\n"
                                        "{'jsonrpc':'2.0','method':'env.create','params':{'game':'"
                                        "slots'}}\n[1]\n");
    assert_int_equal(cJSON_GetArraySize(next_message(&client)), 1);
    assert_int_equal(int_at(client.message, "0.error.code"), -32600);

    // The second waits for a worker, and the batch for it.
    send_text(&client,
              "[" REQUEST("1", "server.info") "," REQUEST("2", "replay.list") "," NOTIFICATION(
                  "game.list") "," REQUEST("3", "no.such") "]\n");
    const cJSON *replies = next_message(&client), *reply;
    assert_int_equal(int_at(replies, "0.result.instances"), 1);
    unsigned ids = 0;
    cJSON_ArrayForEach (reply, replies)
        ids += 1U << int_at(reply, "id");
    assert_int_equal(ids, 2 + 4 + 8);
}

TEST(a_client_that_half_closes_gets_every_reply) {
    enum { REQUESTS = 300 };
    for (int i = 0; i < REQUESTS; i++)
        send_text(&client, WITH("env.create", "{'game':'slots','seats':['pull']}"));
    send_text(&client, REQUEST("2", "game.list")); // with no newline
    shutdown(client.socket, SHUT_WR);
    int stored = 0;
    for (int i = 0; i <= REQUESTS; i++)
        stored += json_at(next_message(&client), "result.replay") != NULL;
    assert_int_equal(stored, REQUESTS);
    assert_closed(&client);
}

TEST(a_browser_cannot_drive_the_daemon) {
    pf_remote browser = daemon_connect(&served);
    send_text(&browser,
              "POST / HTTP/1.1\r\nHost: localhost\r\n\r\n" WITH("env.create", "{'game':'slots'}"));
    assert_closed(&browser);
    assert_int_equal(count_of("instances"), 0);
    assert_logged("spoke HTTP", true);
}

TEST(the_games_are_those_of_the_registry) {
    for (size_t i = 0; i < pf_registry_count(); i++) {
        const pf_game *game = pf_registry_at(i);
        const cJSON *list = json_at(ask(&client, "game.list", "{}"), "games");
        assert_string_equal(text_at(cJSON_GetArrayItem(list, (int)i), "game"), game->name);
        const cJSON *described = ask(&client, "game.describe", "{'game':'%s'}", game->name);
        assert_int_equal(cJSON_GetArraySize(json_at(described, "actions")), game->action_count);
    }
    const cJSON *two = ask(&client, "game.describe", "{'game':'defender','options':{'players':2}}");
    assert_int_equal(int_at(two, "seats"), 2);
}

// Checks that the first column of the table in a section names just the items of `names`.
static void assert_table_names(const char *manual, const char *heading, const cJSON *names) {
    const char *start = strstr(manual, heading);
    assert_non_null(start);
    const char *end = strstr(start + 1, "\n## ");
    int found = 0;
    for (const char *row = start; (row = strstr(row + 1, "\n| `")) && (!end || row < end);)
        for (const char *at = row + 4, *last = strchr(at, '|'); at < last;
             at += strcspn(at, "`") + 4) {
            char name[PF_NAME_SIZE];
            snprintf(name, sizeof name, "%.*s", (int)strcspn(at, "`"), at);
            const cJSON *item = names->child;
            while (item && strcmp(item->string ? item->string : text_at(item, "name"), name) != 0)
                item = item->next;
            assert_that(item, "the manual names '%s', which the daemon lacks", name);
            found++;
        }
    assert_int_equal(found, cJSON_GetArraySize(names));
}

TEST(the_manual_lists_every_method_and_limit) {
    pf_buffer manual = {0};
    assert_ok(
        pf_text_file_read(TEST_SOURCE_ROOT "/docs/protocol.md", 1 << 20, &manual, &test_error));
    assert_table_names(pf_buffer_text(&manual), "\n## Limits",
                       json_at(ask(&client, "server.info", "{}"), "limits"));
    assert_table_names(pf_buffer_text(&manual), "\n## Methods",
                       json_at(ask(&client, "rpc.discover", "{}"), "methods"));
    pf_buffer_free(&manual);
}

TEST(a_daemon_that_cannot_start_says_why) {
    char port[16];
    snprintf(port, sizeof port, "%d", served.port);
    const struct {
        const char *const *flags;
        const char *words;
    } cases[] = {
        {FLAGS("--port", port), "address already in use"},
        {FLAGS("--host", "0.0.0.0"), "needs --token-file or --public"},
        {FLAGS("--max-memory", "lots"), "--max-memory"},
        {FLAGS("--limit", "instance=5"), "did you mean 'instances'"},
        {FLAGS("--db", "/no/such/folder/x.db"), "/no/such/folder"},
    };
    for (size_t i = 0; i < PF_COUNT(cases); i++) {
        test_daemon other = {0};
        assert_fails(launch_start(&other, TEST_PROGRAM, cases[i].flags, &test_error), PF_IO,
                     cases[i].words);
        launch_remove(&other);
    }
}

// Runs `playfield call`, and gives its exit status.
static int run_call(const char *arguments, char *output, size_t size) {
    char command[512];
    snprintf(command, sizeof command, "'%s' call %s --connect %s 2>&1", TEST_PROGRAM, arguments,
             served.address);
    FILE *pipe = popen(command, "r");
    assert_non_null(pipe);
    output[fread(output, 1, size - 1, pipe)] = '\0';
    int status = pclose(pipe);
    return WEXITSTATUS(status);
}

TEST(the_call_command_prints_the_result_or_the_error) {
    char output[4096];
    assert_int_equal(
        run_call("env.create '{\"game\":\n\"slots\",\"seed\":7}'", output, sizeof output), 0);
    assert_memory_equal(output, "{\"env\":", 7);
    assert_contains(output, "\"seed\":\"7\"");
    assert_int_equal(run_call("env.create '{\"game\":\"slot\"}'", output, sizeof output), 2);
    assert_contains(output, "did you mean 'slots'");
    assert_int_equal(run_call("env.create '{game}'", output, sizeof output), 2);
    assert_contains(output, "invalid JSON");
    daemon_stop(&served);
    assert_int_equal(run_call("game.list", output, sizeof output), 1);
    assert_contains(output, "cannot connect");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DAEMON_TEST(bad_input_names_its_cause_and_changes_nothing),
        DAEMON_TEST(ids_come_back_as_they_were_written),
        DAEMON_TEST(notifications_get_no_reply_and_batches_get_one),
        DAEMON_TEST(a_client_that_half_closes_gets_every_reply),
        DAEMON_TEST(a_browser_cannot_drive_the_daemon),
        DAEMON_TEST(the_games_are_those_of_the_registry),
        DAEMON_TEST(the_manual_lists_every_method_and_limit),
        DAEMON_TEST(a_daemon_that_cannot_start_says_why),
        DAEMON_TEST(the_call_command_prints_the_result_or_the_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
