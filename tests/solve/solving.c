#include "tests/solve/solving.h"

#include "sim/core/setup.h"

pf_setup test_unprepared(const char *game, const char *options, const char *seat0,
                         const char *seat1) {
    pf_setup setup = test_setup(game, options, "me", strcmp(game, "slots") == 0 ? NULL : "me");
    const char *seats[] = {seat0, seat1};
    for (int seat = 0; seat < PF_MAX_SEATS; seat++)
        if (seats[seat])
            assert_ok(pf_setup_seat(&setup, seat, seats[seat], &test_error));
    return setup;
}

pf_solution test_solve(const char *game, const char *options, const char *seat0,
                       const char *seat1) {
    pf_setup setup = test_unprepared(game, options, seat0, seat1);
    pf_solution solution;
    assert_ok(pf_solve_setup(&setup, NULL, &solution, NULL, &test_error));
    return solution;
}

double test_value(const pf_solution *solution, const char *name) {
    const pf_value *value = pf_solution_find(solution, name);
    assert_that(value, "the solution has no %s", name);
    return value->value;
}

double test_win_rate(const char *game, const char *options, const char *seat0, const char *seat1) {
    pf_solution solution = test_solve(game, options, seat0, seat1);
    return test_value(&solution, "win_rate");
}
