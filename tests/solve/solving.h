// Solves setups that are given in words.
#pragma once

#include "ai/solve/solve.h"
#include "tests/support/test.h"

// An unprepared setup. `options` is "key=value,key=value" or ""; a NULL seat has no policy.
pf_setup test_unprepared(const char *game, const char *options, const char *seat0,
                         const char *seat1);

// The solution of such a setup.
pf_solution test_solve(const char *game, const char *options, const char *seat0, const char *seat1);

// A value that the solution must have.
double test_value(const pf_solution *solution, const char *name);

// Seat 0's chance to win.
double test_win_rate(const char *game, const char *options, const char *seat0, const char *seat1);
