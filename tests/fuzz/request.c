// Fuzzes the way from bytes to a request: line framing, the scan, cJSON and the envelope.
#include "proto/flat.h"
#include "proto/lines.h"
#include "proto/rpc.h"
#include "tests/fuzz/fuzz.h"

enum { MAX_LINE_BYTES = 600, MAX_VALUES = 200 }; // small, so that inputs reach them

// Cuts the input into lines as it arrives `piece` bytes at a time. A long line becomes one NUL.
static pf_buffer frame(pf_span input, size_t piece) {
    pf_lines lines = {.max_size = MAX_LINE_BYTES};
    pf_buffer framed = {0};
    for (size_t at = 0; at < input.size; at += piece) {
        size_t size = (size_t)pf_min((int64_t)piece, (int64_t)(input.size - at));
        char *arrived = malloc(size); // so that a pointer kept into it is caught
        REQUIRE(arrived && pf_lines_feed(&lines, memcpy(arrived, input.data + at, size), size));
        pf_span line;
        for (pf_line_kind kind; (kind = pf_lines_next(&lines, &line)) != PF_LINE_NONE;) {
            if (kind == PF_LINE_TOO_LONG)
                line = (pf_span){"", 1};
            REQUIRE(line.size > 0 && line.size <= MAX_LINE_BYTES);
            pf_buffer_add(&framed, line.data, line.size);
            pf_buffer_putc(&framed, '\n');
        }
        REQUIRE(pf_lines_keep(&lines) && lines.unread.size <= MAX_LINE_BYTES + 1);
        free(arrived);
    }
    pf_lines_free(&lines);
    return framed;
}

// What the scan passes, cJSON reads; both count the same members; and writing it loses nothing.
static void check_value(pf_span text, pf_arena *arena) {
    const cJSON *tree = fuzz_read_own(text, arena);
    if (cJSON_IsArray(tree) || cJSON_IsObject(tree)) {
        int count = 0;
        for (pf_span rest = pf_scan_open(text); pf_scan_next(&rest).size;)
            count++;
        REQUIRE(count == cJSON_GetArraySize(tree) * (cJSON_IsObject(tree) ? 2 : 1));
    }
    pf_buffer once = {0}, twice = {0};
    pf_parse_write(tree, &(pf_json){.out = &once}, NULL);
    pf_parse_write(fuzz_read_own((pf_span){once.data, once.size}, arena), &(pf_json){.out = &twice},
                   NULL);
    REQUIRE(fuzz_same(&once, &twice));
    pf_buffer_free(&once);
    pf_buffer_free(&twice);
}

// The envelope's reader agrees with cJSON, and an error reply gives the id back.
static bool check_request(pf_span text, pf_arena *arena) {
    pf_request request;
    pf_error error;
    bool good = fuzz_ok(pf_rpc_read(text, arena, &request, &error), &error);
    const cJSON *tree = fuzz_read_own(text, arena);
    const cJSON *id = cJSON_GetObjectItemCaseSensitive(tree, "id");
    if (good) {
        REQUIRE(strcmp(request.method, pf_get_string(tree, "method", "")) == 0);
        REQUIRE(cJSON_GetArraySize(request.params) == cJSON_GetArraySize(pf_get(tree, "params")));
        REQUIRE(!id == !request.id.size);
        pf_error_set(&error, PF_INVALID, request.method, "no method '%s'", request.method);
    }
    pf_buffer reply = {0};
    pf_rpc_write_error(&reply, request.id, PF_RPC_INVALID_REQUEST, &error);
    REQUIRE(memchr(reply.data, '\n', reply.size) == reply.data + reply.size - 1);
    const cJSON *echo = pf_get(fuzz_read_own((pf_span){reply.data, reply.size}, arena), "id");
    if (good && id && cJSON_IsString(id))
        REQUIRE(cJSON_IsString(echo) && strcmp(echo->valuestring, id->valuestring) == 0);
    if (good && id && cJSON_IsNumber(id))
        REQUIRE(cJSON_IsNumber(echo) && echo->valuedouble == id->valuedouble);
    pf_buffer_free(&reply);
    return good;
}

static pf_buffer spell(const pf_request *request) {
    pf_buffer text = {0};
    pf_buffer_printf(&text, "%.*s %s ", (int)request->id.size,
                     request->id.size ? request->id.data : "", request->method);
    if (request->params)
        pf_parse_write(request->params, &(pf_json){.out = &text}, NULL);
    return text;
}

// What the short way takes, the long way takes too, and reads alike.
static void check_flat(pf_span line, const pf_flat_request *flat) {
    pf_arena arena = {0};
    pf_request fast, slow;
    REQUIRE(pf_scan(line, MAX_VALUES, NULL) == PF_OK);
    REQUIRE(pf_flat_read(flat, &arena, &fast, NULL) == PF_OK);
    REQUIRE(pf_rpc_read(line, &arena, &slow, NULL) == PF_OK);
    pf_buffer a = spell(&fast), b = spell(&slow);
    REQUIRE(fuzz_same(&a, &b));
    pf_buffer_free(&a);
    pf_buffer_free(&b);
    pf_arena_free(&arena);
}

static bool check_line(pf_span line) {
    pf_error error;
    pf_flat_request flat;
    if (pf_flat_match(line, &flat))
        check_flat(line, &flat);
    if (pf_line_is_http(line) || !fuzz_ok(pf_scan(line, MAX_VALUES, &error), &error))
        return false;
    pf_arena arena = {0};
    bool good = true;
    check_value(line, &arena);
    if (line.data[0] != '[')
        good = check_request(line, &arena);
    else
        for (pf_span rest = pf_scan_open(line), item; (item = pf_scan_next(&rest)).size;)
            good &= check_request(item, &arena);
    pf_arena_free(&arena);
    return good;
}

bool fuzz_request(pf_span input) {
    pf_buffer whole = frame(input, input.size), pieces = frame(input, 1 + input.size % 61);
    REQUIRE(fuzz_same(&whole, &pieces));
    bool good = whole.size > 0;
    for (size_t at = 0, size; at < whole.size; at += size + 1) {
        size = (size_t)((char *)memchr(whole.data + at, '\n', whole.size - at) - whole.data) - at;
        char *line = malloc(size); // so that a read past its end is caught
        REQUIRE(line);
        good &= check_line((pf_span){memcpy(line, whole.data + at, size), size});
        free(line);
    }
    pf_buffer_free(&whole);
    pf_buffer_free(&pieces);
    return good;
}
