// Prints a result, and writes its report.
#include "ai/study/report/report.h"
#include "clients/cli/output_file.h"
#include "clients/cli/study/study.h"

pf_status pf_cli_study_check_output(const pf_args *args, pf_error *error) {
    pf_format format = PF_FORMAT_TABLE;
    PF_TRY(pf_format_read(args, &format, error));
    const char *report = pf_args_text(args, "report", NULL);
    return report ? pf_file_check_writable(report, error) : PF_OK;
}

static pf_status present_to(const char *path, const pf_buffer *result, pf_style style,
                            pf_error *error) {
    pf_buffer page = {0};
    pf_status status = pf_report_text(result, style, &page, error);
    if (status == PF_OK)
        status = pf_file_write(path, page.data, page.size, error);
    pf_buffer_free(&page);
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
        PF_TRY(
            present_to("-", result, format == PF_FORMAT_CSV ? PF_STYLE_CSV : PF_STYLE_TEXT, error));
    }
    const char *report = pf_args_text(args, "report", NULL);
    return report ? present_to(report, result, PF_STYLE_HTML, error) : PF_OK;
}
