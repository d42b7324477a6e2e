// What the fuzz targets share.
#include "tests/fuzz/fuzz.h"

#include "sim/core/text_file.h"

fuzz_function *fuzz_find(const char *name) {
    static const struct {
        const char *name;
        fuzz_function *run;
    } targets[] = {
        {"request", fuzz_request},     {"session", fuzz_session}, {"replay", fuzz_replay},
        {"scene", fuzz_scene},         {"ilbm", fuzz_ilbm},       {"net", fuzz_net},
        {"websocket", fuzz_websocket},
    };
    for (size_t i = 0; i < PF_COUNT(targets); i++)
        if (strcmp(targets[i].name, name) == 0)
            return targets[i].run;
    return NULL;
}

bool fuzz_ok(pf_status status, const pf_error *error) {
    if (status == PF_OK)
        return true;
    REQUIRE(error->status == status && error->message[0]);
    char quoted[sizeof error->message + 2] = "\"";
    size_t size = 1;
    for (const char *at = error->message; *at; at++)
        quoted[size++] = *at == '"' || *at == '\\' ? ' ' : *at;
    quoted[size++] = '"';
    REQUIRE(pf_scan((pf_span){quoted, size}, 1, NULL) == PF_OK);
    return false;
}

const cJSON *fuzz_read_document(pf_span input, pf_arena *arena) {
    pf_buffer text = {0};
    pf_error error;
    const cJSON *root = NULL;
    bool good = fuzz_ok(pf_text_decode(input.data, input.size, &text, &error), &error) &&
                fuzz_ok(pf_parse(pf_buffer_text(&text), text.size, arena, &root, &error), &error);
    pf_buffer_free(&text);
    return good ? root : NULL;
}

const cJSON *fuzz_read_own(pf_span text, pf_arena *arena) {
    const cJSON *root = NULL;
    REQUIRE(pf_scan(text, SIZE_MAX, NULL) == PF_OK);
    REQUIRE(pf_parse_checked(text, arena, &root, NULL) == PF_OK);
    return root;
}

bool fuzz_same(const pf_buffer *a, const pf_buffer *b) {
    return a->size == b->size && (a->size == 0 || memcmp(a->data, b->data, a->size) == 0);
}
