// What the benchmarks share. Each is a program that prints rows of one table.
#pragma once

#include "clients/cli/remote/remote.h"
#include "sim/core/episode.h"

// Does some work and returns how many units that was.
typedef uint64_t bench_work(void *context);

// Units a second on one core: the best of several runs, timed by this thread's processor time.
double bench_rate(bench_work *work, void *context);

// Prints a rate beside its baseline's, their ratio, and whether that reaches `wanted`.
void bench_ratio(const char *work, double rate, const char *baseline, double baseline_rate,
                 double wanted);

// Measures a rate at each SIMD level up to the chosen one, and prints each beside the level below.
// `rate` must make afresh whatever chooses a level.
void bench_levels(const char *work, double (*rate)(void *context), void *context);

// Print a figure and whether it is on the right side of `wanted`; 0 stands for no target.
void bench_at_least(const char *work, double value, const char *unit, double wanted);
void bench_at_most(const char *work, double value, const char *unit, double wanted);

// Ends the program with the error's message unless the status is PF_OK.
void bench_check(pf_status status, const pf_error *error);

// Calls a method that must succeed. The result is good until the connection's next message.
const cJSON *bench_call(pf_remote *remote, const char *method, const char *params);

// Ends the program with `fault` unless the condition holds.
#define bench_require(condition, fault) ((condition) ? (void)0 : bench_fail(fault))
_Noreturn void bench_fail(const char *fault);

// Sorts the values, and gives the one that `percent` of them lie below.
double bench_percentile(double *values, size_t count, size_t percent);

// A prepared setup. `options` is "key=value,key=value" or ""; a seat is a policy or "me", and NULL
// stands for the game's default policy.
pf_setup bench_setup(const char *game, const char *options, const char *seat0, const char *seat1);
