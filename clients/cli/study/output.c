// Prints a result, and writes its report.
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <sys/stat.h>

#include "ai/study/report/report.h"
#include "clients/cli/output_file.h"
#include "clients/cli/study/study.h"
#include "sim/machine/design.h"

const pf_flag pf_report_flags[] = {
    {"report", "FILE", "also write an HTML page with charts"},
    {"report-csv", "FILE", "also write all that page's tables as CSV"},
    {0},
};

pf_status pf_cli_study_check_output(const pf_args *args, pf_error *error) {
    pf_format format = PF_FORMAT_TABLE;
    PF_TRY(pf_format_read(args, &format, error));
    static const char *const files[] = {"report", "report-csv", "output"};
    for (size_t i = 0; i < PF_COUNT(files); i++)
        if (pf_args_has(args, files[i]) && strcmp(pf_args_text(args, files[i], ""), "-") != 0)
            PF_TRY(pf_file_check_writable(pf_args_text(args, files[i], ""), error));
    const char *folder = pf_args_text(args, "replays", NULL);
    struct stat about;
    if (folder && pf_args_has(args, "sweep"))
        return PF_FAIL(error, PF_INVALID, "replays",
                       "--replays takes no --sweep; each row's are in --json");
    if (folder && mkdir(folder, 0777) != 0 &&
        (stat(folder, &about) != 0 || !S_ISDIR(about.st_mode)))
        return PF_FAIL(error, PF_IO, "replays", "cannot make the folder %s: %s", folder,
                       strerror(errno));
    return PF_OK;
}

static pf_status present_to(const char *path, const pf_buffer *result, pf_style style, bool whole,
                            pf_error *error) {
    pf_buffer page = {0};
    pf_status status = pf_report_text(result, style, whole, &page, error);
    if (status == PF_OK)
        status = pf_file_write(path, page.data, page.size, error);
    pf_buffer_free(&page);
    return status;
}

// Reading it as an asset checks it, and lays it out for people.
static pf_status write_design(const char *path, const pf_buffer *result, pf_error *error) {
    pf_arena arena = {0};
    pf_buffer text = {0};
    const cJSON *root = NULL;
    const pf_asset *asset = NULL;
    pf_status status =
        pf_parse_checked((pf_span){result->data, result->size}, &arena, &root, error);
    if (status == PF_OK && pf_get(root, "design"))
        pf_parse_write(pf_get(root, "design"), &(pf_json){.out = &text}, NULL);
    if (status == PF_OK)
        status = pf_asset_load(&pf_design_file, pf_buffer_text(&text), text.size, &asset, error);
    if (status == PF_OK)
        status = pf_file_write(path, asset->content, asset->content_size, error);
    pf_asset_release(asset);
    pf_buffer_free(&text);
    pf_arena_free(&arena);
    return status;
}

static pf_status write_replays(const char *folder, const pf_buffer *result, pf_error *error) {
    pf_arena arena = {0};
    const cJSON *root = NULL;
    pf_status status =
        pf_parse_checked((pf_span){result->data, result->size}, &arena, &root, error);
    const cJSON *replays = status == PF_OK ? pf_get(root, "replays") : NULL;
    for (const cJSON *won = replays ? replays->child : NULL; won && status == PF_OK;
         won = won->next) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/episode-%" PRId64 "-seat-%" PRId64 ".json", folder,
                 pf_get_int(won, "episode", 0), pf_get_int(won, "seat", 0));
        pf_buffer text = {0};
        pf_parse_write(pf_get(won, "replay"), &(pf_json){.out = &text}, NULL);
        pf_buffer_putc(&text, '\n');
        status =
            text.failed ? PF_FAIL_MEMORY(error) : pf_file_write(path, text.data, text.size, error);
        pf_buffer_free(&text);
    }
    pf_arena_free(&arena);
    return status;
}

pf_status pf_cli_study_output(const pf_args *args, const pf_buffer *result, pf_error *error) {
    pf_format format = PF_FORMAT_TABLE;
    PF_TRY(pf_format_read(args, &format, error));
    // A shard is only of use to `merge`, which reads JSON.
    if (format == PF_FORMAT_JSON || (format == PF_FORMAT_TABLE && pf_args_has(args, "shard"))) {
        PF_TRY(pf_file_write("-", result->data, result->size, error));
        PF_TRY(pf_file_write("-", "\n", 1, error));
    } else {
        PF_TRY(present_to("-", result, format == PF_FORMAT_CSV ? PF_STYLE_CSV : PF_STYLE_TEXT,
                          false, error));
    }
    if (pf_args_has(args, "output"))
        PF_TRY(write_design(pf_args_text(args, "output", ""), result, error));
    if (pf_args_has(args, "replays"))
        PF_TRY(write_replays(pf_args_text(args, "replays", ""), result, error));
    if (pf_args_has(args, "report-csv"))
        PF_TRY(present_to(pf_args_text(args, "report-csv", ""), result, PF_STYLE_CSV, true, error));
    const char *report = pf_args_text(args, "report", NULL);
    return report ? present_to(report, result, PF_STYLE_HTML, true, error) : PF_OK;
}
