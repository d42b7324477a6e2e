// Gives each fuzz target its seeds. Those named bad-* must be refused, and all others accepted.
#include <glob.h>

#include "sim/core/text_file.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/test.h"

enum { MAX_SEED_BYTES = 1 << 20 };

static void replay_seeds(void **target) {
    char pattern[4096];
    snprintf(pattern, sizeof pattern, TEST_SOURCE_ROOT "/tests/fuzz/seeds/%s/*", (char *)*target);
    glob_t seeds;
    assert_int_equal(glob(pattern, 0, NULL, &seeds), 0);
    for (char **path = seeds.gl_pathv; *path; path++) {
        pf_buffer bytes = {0};
        assert_ok(pf_file_read(*path, MAX_SEED_BYTES, &bytes, &test_error));
        bool good = fuzz_find(*target)((pf_span){bytes.data, bytes.size});
        pf_buffer_free(&bytes);
        assert_that(good == (strncmp(strrchr(*path, '/'), "/bad-", 5) != 0), "%s was %s", *path,
                    good ? "accepted" : "refused");
    }
    globfree(&seeds);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        {"request", replay_seeds, .initial_state = "request"},
        {"session", replay_seeds, .initial_state = "session"},
        {"replay", replay_seeds, .initial_state = "replay"},
        {"scene", replay_seeds, .initial_state = "scene"},
        {"ilbm", replay_seeds, .initial_state = "ilbm"},
        {"net", replay_seeds, .initial_state = "net"},
        {"websocket", replay_seeds, .initial_state = "websocket"},
    };
    fuzz_patience_ms = 60 * 1000; // no seed waits in vain
    return cmocka_run_group_tests(tests, NULL, NULL);
}
