// Reads JSON files that people edit.
#include "proto/documents/json_file.h"

#include "sim/core/text_file.h"

// Room for the shard of a large sweep, indented and in UTF-16.
enum { MAX_FILE_BYTES = 128 << 20, MAX_FILE_VALUES = 4 << 20 };

static pf_status parse(pf_buffer *text, pf_arena *arena, const cJSON **root, pf_error *error) {
    const char *start = pf_buffer_text(text);
    if (!start[strspn(start, " \t\n")])
        return PF_FAIL(error, PF_INVALID, NULL, "the file is empty, where JSON was expected");
    pf_span whole = {start, text->size};
    PF_TRY(pf_scan(whole, MAX_FILE_VALUES, error));
    return pf_parse_checked(whole, arena, root, error);
}

pf_status pf_json_file_read(const char *path, pf_arena *arena, const cJSON **root,
                            pf_error *error) {
    pf_buffer text = {0};
    pf_status status = pf_text_file_read(path, MAX_FILE_BYTES, &text, error);
    if (status == PF_OK && parse(&text, arena, root, error) != PF_OK)
        status = pf_file_blame(path, error);
    pf_buffer_free(&text);
    return status;
}
