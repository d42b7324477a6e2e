// Reading a table of a million scores, and storing episodes durably, through the real daemon.
#include <inttypes.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>

#include "bench/support/bench.h"
#include "db/entry.h"
#include "sim/core/clock.h"
#include "tests/server/launch.h"

enum {
    SCORES = 1000000,
    PLAYERS = 25000, // with 40 episodes each, so that all of them are ranked by mean too
    FILL_BATCH = 8000,
    QUERIES = 500,
    ROWS = 100,
    CONNECTIONS = 250,
    STORE_S = 2,
    LONG_STORE_S = 20, // for a million episodes, with many filings and checkpoints
};

static pf_error error;
static test_daemon served;

// Plays real ranked games of slots, all on one table and one day, and stores them as a daemon does.
static void fill(const char *path) {
    static pf_entry entries[FILL_BATCH];
    pf_db *db;
    bench_check(pf_db_open(&db, &(pf_db_desc){.path = path}, &error), &error);
    pf_setup setup = bench_setup("slots", "", "me", NULL);
    pf_episode *episode = pf_episode_alloc(&setup);
    bench_require(episode, "out of memory");
    pf_tape tape = {0};
    for (uint64_t first = 0; first < SCORES; first += FILL_BATCH) {
        for (uint64_t i = 0; i < FILL_BATCH; i++) {
            tape.bytes.size = 0;
            pf_episode_reset(&setup, episode, pf_db_draw_seed(db, pf_seed_derive(1, first + i)),
                             &tape);
            for (int pulls = 0; !pf_episode_over(episode); pulls++)
                pf_episode_step(&setup, episode, (uint16_t[PF_MAX_SEATS]){pulls == 20}, &tape);
            char player[32];
            snprintf(player, sizeof player, "player %" PRIu64, (first + i) / (SCORES / PLAYERS));
            pf_recording recording = {&setup, episode, &tape, player, .ranked = true};
            bench_check(pf_entry_record(&entries[i], &recording, &error), &error);
            pf_db_submit(db, &entries[i].write);
        }
        pf_db_flush(db);
        for (size_t i = 0; i < FILL_BATCH; i++) {
            bench_check(entries[i].write.error.status, &entries[i].write.error);
            pf_entry_free(&entries[i]);
        }
    }
    pf_buffer_free(&tape.bytes);
    free(episode);
    pf_db_close(db);
}

// The usual way: group all the scores by player, at each request.
static double time_grouping_s(const char *path) {
    sqlite3 *handle;
    bench_require(sqlite3_open_v2(path, &handle, SQLITE_OPEN_READONLY, NULL) == SQLITE_OK, path);
    double best_s = 1e9;
    for (int run = 0; run < 2; run++) {
        double start_s = pf_clock_s();
        bench_require(
            sqlite3_exec(handle,
                         "SELECT player, max(entered_score) AS best, count(*), avg(entered_return)"
                         " FROM replays WHERE score_table = 1 AND player IS NOT NULL"
                         " GROUP BY player ORDER BY best DESC LIMIT 100",
                         NULL, NULL, NULL) == SQLITE_OK,
            "the baseline query failed");
        double took_s = pf_clock_s() - start_s;
        best_s = took_s < best_s ? took_s : best_s;
    }
    sqlite3_close(handle);
    return best_s;
}

// Prints the 99th percentile of a table's round trip, and gives the median.
static double time_top_s(pf_remote *remote, const char *period, const char *by) {
    char params[128], work[96];
    snprintf(params, sizeof params,
             "{\"game\":\"slots\",\"period\":\"%s\",\"by\":\"%s\",\"limit\":%d}", period, by, ROWS);
    double times_s[QUERIES];
    for (int i = 0; i < QUERIES; i++) {
        double start_s = pf_clock_s();
        const cJSON *result = bench_call(remote, "score.top", params);
        times_s[i] = pf_clock_s() - start_s;
        bench_require(cJSON_GetArraySize(pf_get(result, "scores")) == ROWS,
                      "the table is short of rows");
    }
    snprintf(work, sizeof work, "score.top of 10^6, %s by %s, p99", period, by);
    bench_at_most(work, bench_percentile(times_s, QUERIES, 99) * 1000, "ms", 5);
    return bench_percentile(times_s, QUERIES, 50);
}

typedef struct {
    pf_remote remote;
    pf_buffer round; // the requests that play one episode in each of its games
} player;

static void add_request(pf_buffer *round, const char *id, const char *method, const char *env,
                        const char *more) {
    pf_buffer_printf(round,
                     "{\"jsonrpc\":\"2.0\",%s\"method\":\"%s\",\"params\":{\"env\":\"%s\"%s}}\n",
                     id, method, env, more);
}

static void join(player *one, const test_daemon *daemon, int number, int games) {
    char params[128];
    snprintf(params, sizeof params, "{\"game\":\"slots\",\"ranked\":true,\"player\":\"player %d\"}",
             number * (PLAYERS / CONNECTIONS));
    bench_check(pf_remote_open(&one->remote, daemon->address, NULL, &error), &error);
    for (int i = 0; i < games; i++) {
        const char *env = pf_get_string(bench_call(&one->remote, "env.create", params), "env", "");
        add_request(&one->round, "\"id\":0,", "env.run", env,
                    ",\"actions\":[0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1]");
        add_request(&one->round, "", "env.reset", env, "");
    }
}

static void play(player *one) {
    bench_check(pf_remote_send(&one->remote, one->round.data, one->round.size, &error), &error);
}

// Replies are searched and not parsed, since this client shares the processor with the daemon.
static bool tells_of_storing(char *line, char *end) {
    static const char key[] = "\"replay\":";
    *end = '\0';
    const char *id = strstr(line, key);
    return id && strtol(id + strlen(key), NULL, 10) > 0 && strstr(id, "\"entered\":true");
}

// An episode counts when the reply has come that says it is on disk and on its table.
static void await_stored(player *one, int episodes) {
    static char input[64 * 1024];
    for (char *line = input, *filled = input; episodes;) {
        char *end = memchr(line, '\n', (size_t)(filled - line));
        if (end) {
            bench_require(tells_of_storing(line, end), "an episode was not stored");
            line = end + 1;
            episodes--;
        } else {
            ssize_t size =
                recv(one->remote.socket, filled, (size_t)(input + sizeof input - filled), 0);
            bench_require(size > 0, "the daemon closed a connection");
            filled += size;
        }
    }
}

// Each connection is one player, with an episode at a time in each of its games.
static double store_rate(const test_daemon *daemon, int connections, int games, int seconds) {
    static player players[CONNECTIONS];
    for (int i = 0; i < connections; i++)
        join(&players[i], daemon, i, games);
    double start_s = pf_clock_s();
    uint64_t stored = 0;
    for (int i = 0; i < connections; i++)
        play(&players[i]);
    for (bool more = true; more; stored += (uint64_t)connections * (uint64_t)games) {
        more = pf_clock_s() - start_s < seconds;
        for (player *one = players; one < players + connections; one++) {
            await_stored(one, games);
            if (more)
                play(one);
        }
    }
    double rate = (double)stored / (pf_clock_s() - start_s);
    for (int i = 0; i < connections; i++) {
        pf_remote_close(&players[i].remote);
        pf_buffer_free(&players[i].round);
    }
    return rate;
}

static void bench_tables(const test_daemon *daemon, double grouping_s) {
    pf_remote remote;
    bench_check(pf_remote_open(&remote, daemon->address, NULL, &error), &error);
    double median_s = time_top_s(&remote, "all_time", "best");
    time_top_s(&remote, "all_time", "mean");
    time_top_s(&remote, "today", "best");
    time_top_s(&remote, "today", "mean");
    bench_ratio("score.top of 10^6, 100 rows", 1 / median_s, "GROUP BY player", 1 / grouping_s, 0);
    pf_remote_close(&remote);
}

// The database is large, so it goes even if the benchmark fails.
static void remove_daemon(void) {
    launch_remove(&served);
}

int main(void) {
    static const char *const flags[] = {"--quiet", NULL};
    static const char *const limited[] = {"--quiet", "--max-db", "4M", NULL};
    atexit(remove_daemon);
    bench_check(launch_start(&served, BENCH_PROGRAM, flags, &error), &error);
    double alone = store_rate(&served, 1, 1, STORE_S);
    double together = store_rate(&served, CONNECTIONS, 1, LONG_STORE_S);
    bench_at_least("ranked episodes stored, 250 players", together, "a second", 50000);
    bench_ratio("ranked episodes stored", together, "one commit each", alone, 0);
    bench_at_least("the same, 64 players of 32 games at once", store_rate(&served, 64, 32, STORE_S),
                   "a second", 50000);
    launch_remove(&served);

    served = (test_daemon){0};
    bench_check(launch_start(&served, BENCH_PROGRAM, limited, &error), &error);
    store_rate(&served, CONNECTIONS, 1, STORE_S); // which fills it
    bench_at_least("250 players, at the limit of --max-db 4M",
                   store_rate(&served, CONNECTIONS, 1, STORE_S), "a second", 0);
    launch_remove(&served);

    served = (test_daemon){0};
    bench_check(launch_prepare(&served, &error), &error);
    fill(served.db);
    double grouping_s = time_grouping_s(served.db), start_s = pf_clock_s();
    bench_check(launch_start(&served, BENCH_PROGRAM, flags, &error), &error);
    bench_at_most("checking and opening 10^6 replays", pf_clock_s() - start_s, "s", 0);
    bench_tables(&served, grouping_s);
    bench_at_least("ranked episodes stored beside 10^6",
                   store_rate(&served, CONNECTIONS, 1, STORE_S), "a second", 20000);
    return 0;
}
