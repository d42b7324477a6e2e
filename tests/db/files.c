// Which files are opened, which are refused untouched, and how the schema moves on.
#include <dirent.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "db/schema.h"
#include "db/sql.h"
#include "sim/core/text_file.h"
#include "tests/db/store.h"

// A hash of the names and contents of a folder's files, but for SQLite's scratch index.
static uint64_t hash_folder(const char *path) {
    uint64_t sum = 0;
    DIR *folder = opendir(path);
    assert_that(folder, "cannot list %s", path);
    for (struct dirent *item; (item = readdir(folder));) {
        if (item->d_name[0] == '.')
            continue;
        char name[400];
        snprintf(name, sizeof name, "%s/%s", path, item->d_name);
        pf_buffer bytes = {0};
        if (!strstr(name, "-shm"))
            assert_ok(pf_file_read(name, 1 << 24, &bytes, &test_error));
        pf_hasher hasher;
        pf_hasher_start(&hasher);
        pf_hasher_add_text(&hasher, name);
        pf_hasher_add_array(&hasher, bytes.data, bytes.size, 1);
        sum += pf_hasher_finish(&hasher);
        pf_buffer_free(&bytes);
    }
    closedir(folder);
    return sum;
}

static void check_refused(test_store *store, const char *words, bool by_readers_too) {
    uint64_t before = hash_folder(store->home.folder);
    pf_db *db;
    assert_fails(pf_db_open(&db, &(pf_db_desc){.path = store->home.db}, &test_error), PF_IO, words);
    assert_contains(test_error.message, store->home.db);
    pf_sql *sql;
    if (by_readers_too)
        assert_fails(pf_db_open_reader(&sql, store->home.db, &test_error), PF_IO, words);
    assert_int_equal(hash_folder(store->home.folder), before);
    store_finish(store);
}

static test_store closed_store_with_replays(void) {
    test_store store = {0};
    store_open(&store, NULL);
    pf_setup setup = test_setup("transfer", "", "me", NULL);
    for (uint64_t seed = 0; seed < 40; seed++)
        store_entry(&store, entry_of(&setup, seed, UINT32_MAX, (pf_recording){.player = "ann"}));
    store_close(&store);
    return store;
}

// Runs SQL in a process that is then killed, so that the change stays in the log.
static void change_and_crash(const char *path, const char *script) {
    pid_t child = fork();
    if (child == 0) {
        sqlite3 *handle;
        if (sqlite3_open(path, &handle) == SQLITE_OK &&
            sqlite3_exec(handle, script, NULL, NULL, NULL) == SQLITE_OK)
            raise(SIGKILL);
        _exit(1);
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status));
}

TEST(a_file_that_is_not_sqlite_is_refused) {
    test_store store = {0};
    assert_ok(launch_prepare(&store.home, &test_error));
    daemon_write_file(&store.home, strrchr(store.home.db, '/') + 1, "x", 1);
    check_refused(&store, "not an SQLite file", true);
}

TEST(another_programs_database_is_refused) {
    const char *scripts[] = {"CREATE TABLE notes (text)", "PRAGMA application_id = 7",
                             "PRAGMA journal_mode = WAL; CREATE TABLE replays (id)"};
    for (size_t i = 0; i < PF_COUNT(scripts); i++) {
        test_store store = {0};
        assert_ok(launch_prepare(&store.home, &test_error));
        change_and_crash(store.home.db, scripts[i]);
        check_refused(&store, "another program's", true);
    }
}

TEST(a_newer_database_is_refused) {
    test_store store = closed_store_with_replays();
    sqlite_on(store.home.db, "PRAGMA user_version = 99");
    check_refused(&store, "newer Playfield: its schema is version 99", true);
}

TEST(a_newer_version_that_is_only_in_the_log_is_refused) {
    test_store store = closed_store_with_replays();
    change_and_crash(store.home.db, "PRAGMA user_version = 99");
    check_refused(&store, "newer Playfield", true);
}

TEST(a_database_that_is_cut_short_is_refused) {
    const off_t sizes[] = {50, 5000, 40960};
    for (size_t i = 0; i < PF_COUNT(sizes); i++) {
        test_store store = closed_store_with_replays();
        assert_int_equal(truncate(store.home.db, sizes[i]), 0);
        check_refused(&store, "damaged", true);
    }
}

TEST(a_database_with_a_spoilt_page_is_refused) {
    test_store store = closed_store_with_replays();
    int file = open(store.home.db, O_WRONLY);
    char noise[4096];
    memset(noise, 0x5a, sizeof noise);
    assert_int_equal(pwrite(file, noise, sizeof noise, lseek(file, 0, SEEK_END) - 4096), 4096);
    close(file);
    check_refused(&store, "damaged", false);
}

TEST(a_database_without_a_table_or_column_is_refused) {
    test_store store = closed_store_with_replays();
    sqlite_on(store.home.db, "DROP TABLE entered_seeds");
    check_refused(&store, "it lacks entered_seeds", true);
    store = closed_store_with_replays();
    sqlite_on(store.home.db, "ALTER TABLE jobs DROP COLUMN report");
    check_refused(&store, "it lacks jobs.report", true);
    store = closed_store_with_replays();
    sqlite_on(store.home.db, "UPDATE filing SET seed_key = x'00'");
    check_refused(&store, "it lacks its key for seeds", false);
}

TEST(paths_that_cannot_be_a_database_say_why) {
    test_store store = {0};
    assert_ok(launch_prepare(&store.home, &test_error));
    pf_db *db;
    pf_sql *sql;
    assert_fails(pf_db_open(&db, &(pf_db_desc){.path = store.home.folder}, &test_error), PF_IO,
                 "Is a directory");
    char deep[128];
    snprintf(deep, sizeof deep, "%s/no/such.db", store.home.folder);
    assert_fails(pf_db_open(&db, &(pf_db_desc){.path = deep}, &test_error), PF_IO, "No such file");
    assert_fails(pf_db_open_reader(&sql, store.home.db, &test_error), PF_NOT_FOUND,
                 "no such database");
    assert_int_equal(access(store.home.db, F_OK), -1);
    store_finish(&store);
}

TEST(there_is_one_writer_by_whatever_name) {
    test_store store = {0};
    store_open(&store, NULL);
    char alias[128];
    snprintf(alias, sizeof alias, "%s/alias.db", store.home.folder);
    assert_int_equal(symlink(store.home.db, alias), 0);
    pf_db *second;
    assert_fails(pf_db_open(&second, &(pf_db_desc){.path = alias}, &test_error), PF_REFUSED,
                 "--connect");
    store_close(&store);
    store_open(&store, &(pf_db_desc){.path = alias});
    store_finish(&store);
}

TEST(reading_leaves_no_trace) {
    test_store store = closed_store_with_replays();
    uint64_t before = hash_folder(store.home.folder);
    pf_sql *sql;
    assert_ok(pf_db_open_reader(&sql, store.home.db, &test_error));
    assert_int_equal(pf_sql_run(sql, "SELECT count(*) FROM replays"), 40);
    pf_db_close_reader(sql);
    assert_int_equal(hash_folder(store.home.folder), before);
    store_finish(&store);
}

TEST(a_file_of_any_name_is_read_where_nothing_can_be_written) {
    enum { NOBODY = 65534 };
    test_store store = closed_store_with_replays();
    char path[128];
    snprintf(path, sizeof path, "%s/50%%41 ?mode=memory#é.db", store.home.folder);
    assert_int_equal(rename(store.home.db, path), 0);
    assert_true(chmod(path, 0444) == 0 && chmod(store.home.folder, 0555) == 0);
    pid_t child = fork();
    if (child == 0) {
        pf_sql *sql;
        if ((getuid() == 0 && setuid(NOBODY) != 0) ||
            pf_db_open_reader(&sql, path, &test_error) != PF_OK)
            _exit(1);
        _exit((int)pf_sql_run(sql, "SELECT count(*) FROM replays"));
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(chmod(store.home.folder, 0700), 0);
    assert_int_equal(WEXITSTATUS(status), 40);
    store_finish(&store);
}

static pf_status read_durability(pf_sql *sql, __attribute__((unused)) pf_write *write,
                                 __attribute__((unused)) pf_error *error) {
    enum { FULL = 2 };
    bool durable = pf_sql_run(sql, "PRAGMA synchronous") == FULL &&
                   pf_sql_run(sql, "SELECT journal_mode = 'wal' FROM pragma_journal_mode");
    return durable ? PF_OK : PF_REFUSED;
}

TEST(the_writer_syncs_a_log_at_every_commit) {
    test_store store = {0};
    store_open(&store, NULL);
    assert_ok(pf_db_run(store.db, &(pf_write){read_durability}, &test_error));
    store_finish(&store);
}

TEST(databases_in_memory_are_private) {
    test_store first = {0}, second = {0};
    store_open(&first, &(pf_db_desc){.path = PF_DB_IN_MEMORY});
    store_open(&second, &(pf_db_desc){.path = PF_DB_IN_MEMORY});
    pf_setup setup = test_setup("slots", "", "me", NULL);
    store_entry(&first, entry_of(&setup, 1, UINT32_MAX, (pf_recording){0}));
    assert_int_equal(count_at(store_ask(&first, pf_query_replay_list, "{}"), "replays"), 1);
    assert_int_equal(count_at(store_ask(&second, pf_query_replay_list, "{}"), "replays"), 0);
    assert_int_equal(access(PF_DB_IN_MEMORY, F_OK), -1);
    store_finish(&first);
    store_finish(&second);
}

typedef struct {
    pf_db *db;
    atomic_bool stop;
    int disagreements;
} watch;

static void *compare_counts(void *argument) {
    watch *watcher = argument;
    do {
        pf_sql *sql;
        if (pf_db_borrow(watcher->db, &sql, NULL) != PF_OK)
            abort();
        int64_t replays = pf_sql_run(sql, "SELECT count(*) FROM replays");
        usleep(200);
        watcher->disagreements +=
            pf_sql_run(sql, "SELECT sum(episodes) FROM score_tables") != replays ||
            pf_sql_status(sql, NULL) != PF_OK;
        pf_db_return(watcher->db, sql);
        usleep(200);
    } while (!watcher->stop);
    return NULL;
}

TEST(a_reader_sees_one_moment_while_the_writer_goes_on) {
    const char *const paths[] = {NULL, PF_DB_IN_MEMORY};
    pf_setup setup = test_setup("slots", "", "me", NULL);
    for (size_t i = 0; i < PF_COUNT(paths); i++) {
        test_store store = {0};
        store_open(&store, &(pf_db_desc){.path = paths[i]});
        watch watcher = {store.db};
        pthread_t thread;
        assert_int_equal(pthread_create(&thread, NULL, compare_counts, &watcher), 0);
        for (uint64_t seed = 0; seed < 200; seed++)
            store_entry(&store,
                        entry_of(&setup, seed, UINT32_MAX, (pf_recording){.player = "ann"}));
        watcher.stop = true;
        pthread_join(thread, NULL);
        assert_int_equal(watcher.disagreements, 0);
        store_finish(&store);
    }
}

static pf_status migrate(const char *path, const char *next_step, const char *last_step) {
    const char *steps[16];
    int count = pf_schema_current.version, version = 0;
    memcpy(steps, pf_schema_current.steps, (size_t)count * sizeof *steps);
    steps[count] = next_step;
    steps[count + 1] = last_step;
    pf_schema later = {steps, count + 2};
    pf_sql *sql;
    assert_ok(pf_sql_open(&sql, path, SQLITE_OPEN_READWRITE, NULL, &test_error));
    assert_ok(pf_schema_check(&later, sql, &version, &test_error));
    assert_int_equal(version, count);
    pf_status status = pf_schema_migrate(&later, sql, version, &test_error);
    assert_int_equal(pf_schema_check(&later, sql, &version, NULL), PF_OK);
    assert_int_equal(version, status == PF_OK ? count + 2 : count);
    pf_sql_close(sql);
    return status;
}

TEST(a_migration_keeps_the_rows_and_is_all_or_nothing) {
    test_store store = closed_store_with_replays();
    const char *add = "ALTER TABLE replays ADD COLUMN note TEXT";
    assert_fails(migrate(store.home.db, add, "UPDATE nowhere SET x = 1"), PF_IO, "nowhere");
    assert_ok(migrate(store.home.db, add, "UPDATE replays SET note = player"));
    assert_string_equal(
        sqlite_on(store.home.db, "SELECT count(*) FROM replays WHERE note = 'ann'").text, "40");
    store_finish(&store);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_that_is_not_sqlite_is_refused),
        cmocka_unit_test(another_programs_database_is_refused),
        cmocka_unit_test(a_newer_database_is_refused),
        cmocka_unit_test(a_newer_version_that_is_only_in_the_log_is_refused),
        cmocka_unit_test(a_database_that_is_cut_short_is_refused),
        cmocka_unit_test(a_database_with_a_spoilt_page_is_refused),
        cmocka_unit_test(a_database_without_a_table_or_column_is_refused),
        cmocka_unit_test(paths_that_cannot_be_a_database_say_why),
        cmocka_unit_test(there_is_one_writer_by_whatever_name),
        cmocka_unit_test(reading_leaves_no_trace),
        cmocka_unit_test(a_file_of_any_name_is_read_where_nothing_can_be_written),
        cmocka_unit_test(the_writer_syncs_a_log_at_every_commit),
        cmocka_unit_test(databases_in_memory_are_private),
        cmocka_unit_test(a_reader_sees_one_moment_while_the_writer_goes_on),
        cmocka_unit_test(a_migration_keeps_the_rows_and_is_all_or_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
