// The asset type of designs, and the built-in ones.
#include "proto/machine/file.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "proto/documents/embedded.h"
#include "sim/machine/machine.h"

enum { MAX_BYTES = 1 << 20 };

pf_status pf_design_blame(pf_status status, pf_error *error, const char *format, ...) {
    if (status == PF_OK || !error)
        return status;
    char place[2 * PF_NAME_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);
    return PF_FAIL(error, status, NULL, "%s: %s", place, error->message);
}

static pf_status load_json(const char *text, size_t size, pf_buffer *loaded, pf_error *error) {
    pf_arena arena = {0};
    const cJSON *root = NULL;
    pf_design *draft = calloc(1, sizeof *draft);
    pf_status status = draft ? pf_parse(text, size, &arena, &root, error) : PF_FAIL_MEMORY(error);
    if (status == PF_OK)
        status = pf_design_read(root, draft, error);
    if (status == PF_OK)
        status = pf_design_finish(draft, loaded, error);
    free(draft);
    pf_arena_free(&arena);
    return status;
}

static pf_status load(const char *content, size_t size, pf_buffer *loaded, pf_buffer *canonical,
                      pf_error *error) {
    char first = content[strspn(content, " \t\n")];
    if (!first)
        return PF_FAIL(error, PF_INVALID, NULL, "the file is empty, where a design was expected");
    pf_buffer json = {0};
    bool is_csv = first != '{' && first != '[' && first != '/';
    pf_status status = is_csv ? pf_design_from_csv(content, &json, error) : PF_OK;
    if (status == PF_OK)
        status = is_csv ? load_json(pf_buffer_text(&json), json.size, loaded, error)
                        : load_json(content, size, loaded, error);
    pf_buffer_free(&json);
    PF_TRY(status);
    PF_TRY(pf_design_check_ending((const pf_design *)loaded->data, error));
    pf_design_write((const pf_design *)loaded->data, canonical);
    return PF_OK;
}

// In the order of meson.build's files.
const char *const pf_design_builtin_names[] = {"orchard", "tumble", "liberty", NULL};
extern const pf_embedded_file pf_design_files[];

static pf_buffer builtins[PF_COUNT(pf_design_builtin_names) - 1];

static void load_builtins(void) {
    for (size_t i = 0; i < PF_COUNT(builtins); i++)
        if (load_json((const char *)pf_design_files[i].bytes, pf_design_files[i].size, &builtins[i],
                      NULL) != PF_OK)
            pf_buffer_free(&builtins[i]);
}

const pf_design *pf_design_builtin(int index) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_builtins);
    return (const pf_design *)builtins[index].data;
}

static void write_default(const pf_options *options, uint64_t seed, pf_buffer *out) {
    (void)seed;
    pf_design_write(pf_design_builtin(options->values[PF_MACHINE_DESIGN]), out);
}

const pf_asset_type pf_design_file = {
    .size = sizeof(pf_asset_type),
    .name = "machine-design",
    .help = "a slot machine's reels and pays, as JSON or CSV",
    .max_bytes = MAX_BYTES,
    .load = load,
    .write_default = write_default,
};
