// The daemon is killed at random moments, or copied, while clients finish episodes.
#include <pthread.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/faults/players.h"

enum { ROUNDS = 200, MAX_DELAY_US = 12000 };

typedef struct {
    pid_t pid;
    useconds_t delay_us;
} order;

static void *kill_later(void *argument) {
    const order *given = argument;
    usleep(given->delay_us);
    kill(given->pid, SIGKILL);
    return NULL;
}

TEST(all_that_was_acknowledged_survives_sigkill) {
    test_daemon daemon = {0};
    crowd players = {0};
    pf_rng rng = pf_rng_seed(7);
    for (uint64_t round = 0; round < test_rounds(ROUNDS); round++) {
        daemon_start(&daemon, FLAGS("--quiet"));
        crowd_join(&players, &daemon);
        assert_true(crowd_play(&players)); // so that a slow machine has receipts too
        order given = {daemon.pid, pf_rng_below(&rng, MAX_DELAY_US)};
        pthread_t killer;
        assert_int_equal(pthread_create(&killer, NULL, kill_later, &given), 0);
        while (crowd_play(&players))
            continue;
        pthread_join(killer, NULL);
        assert_int_equal(launch_signal(&daemon, 0), 128 + SIGKILL);
        crowd_leave(&players);
    }
    print_message("%zu episodes were acknowledged\n", crowd_count(&players));
    crowd_check(&players, crowd_count(&players), daemon.db);
    pf_buffer_free(&players.receipts);
    daemon_finish(&daemon);
}

TEST(a_backup_made_under_load_holds_all_that_came_before_it) {
    test_daemon daemon = {0};
    crowd players = {0};
    daemon_start(&daemon, NULL);
    crowd_join(&players, &daemon);
    for (int i = 0; i < 50; i++)
        assert_true(crowd_play(&players));
    size_t before = crowd_count(&players);
    char copy[128];
    snprintf(copy, sizeof copy, "%s/copy.db", daemon.folder);
    pid_t child = fork();
    if (child == 0) {
        execl(TEST_PROGRAM, "playfield", "backup", "--db", daemon.db, copy, NULL);
        _exit(127);
    }
    int status = -1;
    while (waitpid(child, &status, WNOHANG) == 0)
        assert_true(crowd_play(&players));
    assert_int_equal(status, 0);
    crowd_check(&players, before, copy);
    crowd_leave(&players);
    daemon_stop(&daemon);
    crowd_check(&players, crowd_count(&players), daemon.db);
    pf_buffer_free(&players.receipts);
    daemon_finish(&daemon);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_that_was_acknowledged_survives_sigkill),
        cmocka_unit_test(a_backup_made_under_load_holds_all_that_came_before_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
