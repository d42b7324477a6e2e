#include "bench/support/bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "tests/support/levels.h"
#include "tests/support/setup.h"

enum { RUNS = 4 };
static const double run_s = 0.2;

static double thread_time_s(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

double bench_rate(bench_work *work, void *context) {
    double best = 0;
    for (int run = 0; run < RUNS; run++) {
        double started_s = thread_time_s();
        double took_s = 0;
        uint64_t units = 0;
        while (took_s < run_s) {
            units += work(context);
            took_s = thread_time_s() - started_s;
        }
        if ((double)units / took_s > best)
            best = (double)units / took_s;
    }
    return best;
}

typedef struct {
    char text[24];
} figure;

static figure three_digits(double value) {
    static const char *const scales[] = {"", " k", " M", " G"};
    size_t scale = 0;
    for (bool large = value >= 10000; large && value >= 999.5 && scale + 1 < PF_COUNT(scales);
         scale++)
        value /= 1000;
    figure made;
    snprintf(made.text, sizeof made.text, value >= 999.5 ? "%.0f%s" : "%.3g%s", value,
             scales[scale]);
    return made;
}

static void end_row(const char *bound, double wanted, bool met) {
    if (wanted != 0)
        printf("  [%s %s: %s]", bound, three_digits(wanted).text, met ? "met" : "MISSED");
    printf("\n");
    fflush(stdout);
}

void bench_ratio(const char *work, double rate, const char *baseline, double baseline_rate,
                 double wanted) {
    printf("%-56s %8s/s = %s x %s (%s/s)", work, three_digits(rate).text,
           three_digits(rate / baseline_rate).text, baseline, three_digits(baseline_rate).text);
    end_row("at least", wanted, rate / baseline_rate >= wanted);
}

void bench_levels(const char *work, double (*rate)(void *context), void *context) {
    pf_simd_level chosen = pf_simd_chosen();
    double below = 0;
    for (pf_simd_level level = PF_SIMD_PORTABLE; level <= chosen && use_level(level); level++) {
        char label[120];
        snprintf(label, sizeof label, "  %s, at %s", work, pf_simd_level_name(level));
        double measured = rate(context);
        if (level == PF_SIMD_PORTABLE)
            printf("%-56s %8s/s\n", label, three_digits(measured).text);
        else
            bench_ratio(label, measured, pf_simd_level_name(level - 1), below, 0);
        below = measured;
    }
}

void bench_at_least(const char *work, double value, const char *unit, double wanted) {
    printf("%-56s %8s %s", work, three_digits(value).text, unit);
    end_row("at least", wanted, value >= wanted);
}

void bench_at_most(const char *work, double value, const char *unit, double wanted) {
    printf("%-56s %8s %s", work, three_digits(value).text, unit);
    end_row("at most", wanted, value <= wanted);
}

void bench_check(pf_status status, const pf_error *error) {
    bench_require(status == PF_OK, error->message);
}

void bench_fail(const char *fault) {
    fprintf(stderr, "the benchmark failed: %s\n", fault);
    exit(1);
}

const cJSON *bench_call(pf_remote *remote, const char *method, const char *params) {
    const cJSON *result = NULL;
    pf_error error;
    bench_check(pf_remote_call(remote, method, params, &result, &error), &error);
    return result;
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double bench_percentile(double *values, size_t count, size_t percent) {
    qsort(values, count, sizeof *values, compare_doubles);
    return values[count * percent / 100];
}

pf_setup bench_setup(const char *game, const char *options, const char *seat0, const char *seat1) {
    pf_setup setup;
    pf_error error;
    bench_check(setup_from_words(&setup, game, options, seat0, seat1, &error), &error);
    return setup;
}
