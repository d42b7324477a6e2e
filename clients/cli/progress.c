#include "clients/cli/progress.h"

#include <stdio.h>
#include <unistd.h>

#include "sim/core/clock.h"

static const double interval_s = 0.25;

pf_progress pf_progress_start(const char *label) {
    double now_s = pf_clock_s();
    return (pf_progress){
        .label = label, .terminal = isatty(STDERR_FILENO), .started_s = now_s, .shown_s = now_s};
}

void pf_progress_show(pf_progress *progress, double done) {
    double now_s = pf_clock_s();
    if (!progress->terminal || now_s - progress->shown_s < interval_s)
        return;
    progress->shown = true;
    progress->shown_s = now_s;
    fprintf(stderr, "\r%s: %.0f%%", progress->label, done * 100);
    if (done > 0 && done < 1) {
        double left_s = (now_s - progress->started_s) * (1 - done) / done;
        if (left_s < 120)
            fprintf(stderr, ", about %.0f s left", left_s);
        else if (left_s < 120 * 60)
            fprintf(stderr, ", about %.0f min left", left_s / 60);
        else
            fprintf(stderr, ", about %.1f h left", left_s / 3600);
    }
    fputs("\033[K", stderr);
}

void pf_progress_end(pf_progress *progress) {
    if (progress->shown)
        fputs("\r\033[K", stderr);
    progress->shown = false;
}
