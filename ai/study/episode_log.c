// Every heading and cell is a checked name or a number, so none needs quotes.
#include "ai/study/episode_log.h"

#include <errno.h>
#include <inttypes.h>

static pf_status flush(pf_episode_log *log, pf_error *error) {
    if (log->pending.failed || log->swept.failed)
        return PF_FAIL_MEMORY(error);
    if (fwrite(log->pending.data, 1, log->pending.size, log->file) != log->pending.size)
        return PF_FAIL(error, PF_IO, "rows", "cannot write the episodes: %s", strerror(errno));
    log->pending.size = 0;
    return PF_OK;
}

static pf_status write_headings(pf_episode_log *log, const pf_sweep *sweep, pf_error *error) {
    pf_buffer *out = &log->pending;
    for (size_t i = 0; i < pf_sweep_rows(sweep); i++) {
        pf_sweep_row row;
        PF_TRY(pf_sweep_make_row(sweep, i, &row, error));
        log->seats = (int)pf_max(log->seats, row.setup.terms.seats);
    }
    for (size_t i = 0; i < sweep->axis_count; i++)
        pf_buffer_printf(out, "swept_%s,", sweep->axes[i].key);
    pf_buffer_puts(out, "episode,seed,ticks,truncated,return,score");
    pf_buffer_puts(out, log->seats > 1 ? ",return_1,score_1" : "");
    for (size_t i = 0; i < sweep->game->metric_count; i++)
        pf_buffer_printf(out, ",%s_sum,%s_count", sweep->game->metrics[i].name,
                         sweep->game->metrics[i].name);
    pf_buffer_putc(out, '\n');
    return flush(log, error);
}

pf_status pf_episode_log_begin_row(pf_episode_log *log, const pf_study *study, size_t index,
                                   const pf_sweep_row *row, pf_error *error) {
    const pf_sweep *sweep = &study->sweep;
    log->game = row->setup.game;
    log->seed = study->seed;
    log->swept.size = 0;
    for (size_t i = 0; i < sweep->axis_count; i++) {
        pf_option_print(sweep->axes[i].option, pf_sweep_value(sweep, index, i), &log->swept);
        pf_buffer_putc(&log->swept, ',');
    }
    return index ? PF_OK : write_headings(log, sweep, error);
}

static void put_pair(pf_buffer *out, int64_t first, int64_t second) {
    pf_json cells = {.out = out, .comma = true};
    pf_json_int(&cells, NULL, first);
    pf_json_int(&cells, NULL, second);
}

pf_status pf_episode_log_add(void *context, uint64_t first, size_t count,
                             const pf_outcome *outcomes, pf_error *error) {
    pf_episode_log *log = context;
    pf_buffer *out = &log->pending;
    for (size_t i = 0; i < count; i++) {
        pf_buffer_add(out, log->swept.data, log->swept.size);
        pf_buffer_printf(out, "%" PRIu64 ",%" PRIu64, first + i,
                         pf_seed_derive(log->seed, first + i));
        put_pair(out, outcomes[i].ticks, outcomes[i].truncated);
        for (int seat = 0; seat < log->seats; seat++)
            put_pair(out, outcomes[i].returns[seat], outcomes[i].scores[seat]);
        for (size_t metric = 0; metric < log->game->metric_count; metric++)
            put_pair(out, outcomes[i].samples[metric].value, outcomes[i].samples[metric].count);
        pf_buffer_putc(out, '\n');
    }
    return flush(log, error);
}

void pf_episode_log_free(pf_episode_log *log) {
    pf_buffer_free(&log->swept);
    pf_buffer_free(&log->pending);
}
