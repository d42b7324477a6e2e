// A public server's year, on a clock that is put forward: ten million ranked episodes and a job
// each day, within --max-db. It writes through the database's own thread, without sockets.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "bench/support/bench.h"
#include "db/calendar.h"
#include "db/entry.h"
#include "db/jobs.h"
#include "db/queries/queries.h"
#include "tests/server/launch.h"

enum {
    DAYS = 365,
    PLAYERS = 10000,
    VISITS = 1000, // each day, by players picked at random
    VISIT_EPISODES = 28,
    AT_ONCE = 1000,
    MAX_BYTES = 500 << 20,
    REPORT_BYTES = 200 << 10,
};

typedef struct {
    int64_t episodes, total, best;
} standing;

typedef struct {
    int player;
    standing made;
} visit;

static visit visits[DAYS][VISITS];
static int64_t noons_ms[DAYS];
static pf_error error;
static test_daemon home;

static void add(standing *to, standing more) {
    *to = (standing){to->episodes + more.episodes, to->total + more.total,
                     pf_max(to->best, more.best)};
}

static void play(const pf_setup *setup, pf_rng *rng, visit *by, pf_entry *entry) {
    static pf_tape tape;
    static pf_episode *episode;
    episode = episode ? episode : pf_episode_alloc(setup);
    bench_require(episode, "out of memory");
    tape.bytes.size = 0;
    uint64_t seed = pf_rng_next(rng);
    pf_episode_reset(setup, episode, seed << 32 | pf_rng_next(rng), &tape);
    for (int pulls = 0; !pf_episode_over(episode); pulls++)
        pf_episode_step(setup, episode, (uint16_t[PF_MAX_SEATS]){pulls == 20}, &tape);
    char player[32], client[32];
    snprintf(player, sizeof player, "%d", by->player);
    snprintf(client, sizeof client, "token %d", by->player);
    bench_check(
        pf_entry_record(
            entry, &(pf_recording){setup, episode, &tape, player, client, .ranked = true}, &error),
        &error);
    add(&by->made, (standing){1, episode->returns[0], entry->replay.scores[0]});
}

static void run_job(pf_db *db) {
    static char report[REPORT_BYTES];
    memset(report, 'x', sizeof report - 1);
    pf_job_write job = {{pf_db_job_add}, {.kind = "odds", .submitter = "token 0", .request = "{}"}};
    bench_check(pf_db_run(db, &job.write, &error), &error);
    job = (pf_job_write){{pf_db_job_update}, {job.job.id, .state = PF_JOB_DONE, .report = report}};
    bench_check(pf_db_run(db, &job.write, &error), &error);
}

// Gives the file's greatest size.
static int64_t live_day(pf_db *db, const pf_setup *setup, int day, pf_rng *rng) {
    static pf_entry entries[AT_ONCE];
    int64_t most_bytes = 0;
    pf_time_shift(noons_ms[day] - pf_time_now_ms());
    for (int i = 0; i < VISITS; i++)
        visits[day][i].player = (int)pf_rng_below(rng, PLAYERS);
    for (int done = 0; done < VISITS * VISIT_EPISODES; done += AT_ONCE) {
        for (int i = 0; i < AT_ONCE; i++) {
            play(setup, rng, &visits[day][(done + i) / VISIT_EPISODES], &entries[i]);
            pf_db_submit(db, &entries[i].write);
        }
        pf_db_flush(db);
        for (int i = 0; i < AT_ONCE; i++) {
            bench_check(entries[i].write.error.status, &entries[i].write.error);
            pf_entry_free(&entries[i]);
        }
        struct stat facts;
        bench_require(stat(home.db, &facts) == 0, "the database has gone");
        most_bytes = pf_max(most_bytes, facts.st_size);
    }
    run_job(db);
    return most_bytes;
}

// Checks a page against the model, takes its players out of that, and gives the next cursor.
static int64_t check_page(pf_db *db, const char *params, standing *model, bool has_replays) {
    pf_arena arena = {0};
    pf_buffer text = {0};
    pf_json json = {.out = &text};
    const cJSON *asked = NULL, *page = NULL, *row;
    bench_check(pf_parse(params, strlen(params), &arena, &asked, &error), &error);
    pf_json_object(&json, NULL);
    bench_check(pf_query_run(db, pf_query_score_top, asked, &json, &error), &error);
    pf_json_object_end(&json);
    bench_check(pf_parse(text.data, text.size, &arena, &page, &error), &error);
    cJSON_ArrayForEach (row, pf_get(page, "scores")) {
        standing *own = &model[strtol(pf_get_string(row, "player", ""), NULL, 10)];
        bench_require(pf_get_int(row, "episodes", -1) == own->episodes &&
                          pf_get_int(row, "score", -1) == own->best &&
                          pf_get_number(row, "mean", 0) ==
                              (double)own->total / (double)own->episodes &&
                          (!has_replays || pf_get(row, "replay")),
                      "a standing is wrong");
        *own = (standing){0};
    }
    int64_t next = pf_get_int(page, "next", 0);
    pf_buffer_free(&text);
    pf_arena_free(&arena);
    return next;
}

// Checks the table of the period that begins on a day, and gives its number of rows.
static int check_table(pf_db *db, pf_period period, int first) {
    static const char *const names[] = {"all_time", "day", "week", "month"};
    static standing model[PLAYERS];
    int rows = 0;
    int64_t number = pf_period_number(period, noons_ms[first]), cursor = 0;
    for (int day = first; day < DAYS && pf_period_number(period, noons_ms[day]) == number; day++) {
        for (const visit *each = visits[day]; each < visits[day] + VISITS; each++) {
            rows += !model[each->player].episodes;
            add(&model[each->player], each->made);
        }
    }
    do {
        pf_buffer params = {0};
        pf_buffer_printf(&params,
                         "{\"game\":\"slots\",\"limit\":1000,\"period\":\"%s\",\"cursor\":%" PRId64
                         ",\"date\":",
                         names[period], cursor);
        pf_time_write(&(pf_json){.out = &params}, NULL,
                      period == PF_ALL_TIME ? 0 : noons_ms[first]);
        pf_buffer_putc(&params, '}');
        cursor = check_page(db, pf_buffer_text(&params), model, period == PF_ALL_TIME);
        pf_buffer_free(&params);
    } while (cursor);
    for (int player = 0; player < PLAYERS; player++)
        bench_require(!model[player].episodes, "a standing is missing");
    return rows;
}

static void remove_home(void) {
    launch_remove(&home);
}

int main(void) {
    pf_db *db;
    bench_check(launch_prepare(&home, &error), &error);
    atexit(remove_home);
    bench_check(pf_db_open(&db, &(pf_db_desc){home.db, MAX_BYTES, 1 << 30}, &error), &error);
    pf_setup setup = bench_setup("slots", "", "me", NULL);
    pf_rng rng = pf_rng_seed(1);
    puts("(a year takes ten minutes or more)");
    fflush(stdout);
    int64_t first_day = pf_time_now_ms() / PF_DAY_MS, most_bytes = 0, rows = 0;
    for (int day = 0; day < DAYS; day++) {
        noons_ms[day] = (first_day + day) * PF_DAY_MS + PF_DAY_MS / 2;
        most_bytes = pf_max(most_bytes, live_day(db, &setup, day, &rng));
    }
    for (pf_period period = PF_ALL_TIME; period < PF_PERIODS; period++)
        for (int day = 0; day < DAYS; day++)
            if (!day || pf_period_number(period, noons_ms[day]) !=
                            pf_period_number(period, noons_ms[day - 1]))
                rows += check_table(db, period, day);
    bench_at_most("a year of 10^7 episodes, greatest size", (double)most_bytes / (1 << 20), "MiB",
                  MAX_BYTES >> 20);
    bench_at_least("standings, all of them right", (double)rows, "rows", 0);
    pf_db_close(db);
    return 0;
}
