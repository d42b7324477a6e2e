// Requests in, replies out.
#include "proto/rpc.h"

#include <ctype.h>

enum { MAX_ID_SIZE = 256, LONG_STRING_SIZE = 512 };

static const pf_rpc_code codes[] = {
    [PF_INVALID] = PF_RPC_INVALID_PARAMS,
    [PF_NOT_FOUND] = PF_RPC_NOT_FOUND,
    [PF_REFUSED] = PF_RPC_REFUSED,
    [PF_DENIED] = PF_RPC_DENIED,
    [PF_LIMIT] = PF_RPC_LIMIT,
    [PF_NO_MEMORY] = PF_RPC_NO_MEMORY,
    [PF_IO] = PF_RPC_IO,
    [PF_STOPPED] = PF_RPC_STOPPED,
};

pf_rpc_code pf_rpc_code_of(pf_status status) {
    return codes[status];
}

pf_status pf_rpc_status_of(int64_t code) {
    for (size_t status = PF_INVALID; status < PF_COUNT(codes); status++)
        if (codes[status] == code)
            return (pf_status)status;
    return code < 0 ? PF_INVALID : PF_IO;
}

static char *copy_text(pf_span text, pf_arena *arena) {
    char *copy = pf_arena_alloc(arena, text.size + 1);
    if (copy)
        *(char *)mempcpy(copy, text.data, text.size) = '\0';
    return copy;
}

// Finds the id in the tree, and then the same member in the text.
static pf_status read_id(pf_span text, const cJSON *root, pf_arena *arena, pf_span *id,
                         pf_error *error) {
    size_t before = 0;
    const cJSON *member = root->child;
    for (; member && strcmp(member->string, "id") != 0; member = member->next)
        before++;
    if (!member)
        return PF_OK;
    if (!(member->type & (cJSON_Number | cJSON_String | cJSON_NULL)))
        return pf_field_fail(member, "id", "a number, a string or null", error);
    pf_span rest = pf_scan_open(text), written = {0};
    for (size_t i = 0; i < 2 * (before + 1); i++)
        written = pf_scan_next(&rest);
    if (written.size > MAX_ID_SIZE)
        return PF_FAIL(error, PF_INVALID, "id", "'id' is longer than %d bytes", MAX_ID_SIZE);
    *id = (pf_span){copy_text(written, arena), written.size};
    id->size = id->data ? id->size : 0;
    return id->data ? PF_OK : PF_FAIL_MEMORY(error);
}

// Reads a request however it is written, or explains what is wrong with it.
static pf_status read_any(pf_span text, pf_arena *arena, pf_request *request, pf_error *error) {
    static const pf_field members[] = {
        {"jsonrpc", PF_FIELD_STRING, .required = true},
        {"id", PF_FIELD_ANY},
        {"method", PF_FIELD_STRING, .required = true},
        {"params", PF_FIELD_ANY},
        {0},
    };
    *request = (pf_request){0};
    const cJSON *root = NULL;
    PF_TRY(pf_parse_checked(text, arena, &root, error));
    if (root->type != cJSON_Object)
        return PF_FAIL(error, PF_INVALID, NULL, "a request must be a JSON object");
    PF_TRY(read_id(text, root, arena, &request->id, error));
    PF_TRY(pf_fields_check(root, members, "request member", error));
    if (strcmp(pf_get_string(root, "jsonrpc", ""), "2.0") != 0)
        return pf_field_fail(pf_get(root, "jsonrpc"), "jsonrpc", "\"2.0\"", error);
    request->method = pf_get_string(root, "method", "");
    request->params = pf_get(root, "params");
    if (request->params && !(request->params->type & (cJSON_Object | cJSON_Array)))
        return pf_field_fail(request->params, "params", "an object", error);
    return PF_OK;
}

static inline bool is(pf_span text, const char *literal) {
    return text.size == strlen(literal) && memcmp(text.data, literal, strlen(literal)) == 0;
}

// cJSON reads a string a byte at a time, and twice over, which is slow for a vector's actions. So a
// long string with no escape that ends `params` is left out of the parse, and put in afterwards.
static bool parse_params(pf_span text, pf_arena *arena, const cJSON **params) {
    const char *close = text.data + text.size - 2;
    const char *open = *close == '"' ? memrchr(text.data, '"', text.size - 2) : close;
    if (close - open <= LONG_STRING_SIZE || memchr(open - 1, '\\', (size_t)(close - open + 1)))
        return pf_parse_checked(text, arena, params, NULL) == PF_OK;

    size_t head_size = (size_t)(open + 1 - text.data);
    char *shortened = pf_arena_alloc(arena, head_size + 2);
    char *string = copy_text((pf_span){open + 1, (size_t)(close - open - 1)}, arena);
    if (!shortened || !string)
        return false;
    memcpy(mempcpy(shortened, text.data, head_size), close, 2);
    if (pf_parse_checked((pf_span){shortened, head_size + 2}, arena, params, NULL) != PF_OK)
        return false;
    (*params)->child->prev->valuestring = string; // the first member's `prev` is the last
    return true;
}

// Reads a correct request that has no escape in its method or its members' names, as nearly all
// do. Only `params` then needs a tree.
static bool read_plain(pf_span text, pf_arena *arena, pf_request *request) {
    enum { VERSION, ID, METHOD, PARAMS, OTHER };
    pf_span members[OTHER] = {0};
    pf_span rest = text.data[0] == '{' ? pf_scan_open(text) : (pf_span){text.data, 0};
    for (pf_span name; rest.size && (name = pf_scan_next(&rest)).size;) {
        int which = is(name, "\"jsonrpc\"")  ? VERSION
                    : is(name, "\"id\"")     ? ID
                    : is(name, "\"method\"") ? METHOD
                    : is(name, "\"params\"") ? PARAMS
                                             : OTHER;
        if (which == OTHER || members[which].size)
            return false;
        members[which] = pf_scan_next(&rest);
    }
    pf_span id = members[ID], method = members[METHOD], params = members[PARAMS];
    if (!is(members[VERSION], "\"2.0\"") || !method.size || method.data[0] != '"' ||
        memchr(method.data, '\\', method.size) || (params.size && params.data[0] != '{') ||
        id.size > MAX_ID_SIZE ||
        (id.size && !isdigit((unsigned char)id.data[0]) && id.data[0] != '"'))
        return false;
    *request = (pf_request){{id.size ? copy_text(id, arena) : "", id.size},
                            copy_text((pf_span){method.data + 1, method.size - 2}, arena)};
    return request->id.data && request->method &&
           (!params.size || parse_params(params, arena, &request->params));
}

pf_status pf_rpc_read(pf_span text, pf_arena *arena, pf_request *request, pf_error *error) {
    return read_plain(text, arena, request) ? PF_OK : read_any(text, arena, request, error);
}

static void begin_reply(pf_buffer *out, pf_span id) {
    pf_buffer_puts(out, "{\"jsonrpc\":\"2.0\",\"id\":");
    if (id.size)
        pf_buffer_add(out, id.data, id.size);
    else
        pf_buffer_puts(out, "null");
}

pf_json pf_rpc_begin_result(pf_buffer *out, pf_span id) {
    begin_reply(out, id);
    pf_buffer_puts(out, ",\"result\":{");
    return (pf_json){.out = out};
}

pf_json pf_rpc_begin_notification(pf_buffer *out, const char *method) {
    pf_json json = {.out = out};
    pf_json_object(&json, NULL);
    pf_json_string(&json, "jsonrpc", "2.0");
    pf_json_string(&json, "method", method);
    pf_json_object(&json, "params");
    return json;
}

void pf_rpc_end(pf_buffer *out) {
    pf_buffer_puts(out, "}}\n");
}

void pf_rpc_write_error(pf_buffer *out, pf_span id, pf_rpc_code code, const pf_error *error) {
    begin_reply(out, id);
    pf_json json = {.out = out, .comma = true};
    pf_json_object(&json, "error");
    pf_json_int(&json, "code", code);
    pf_json_string(&json, "message", error->message);
    if (error->field[0]) {
        pf_json_object(&json, "data");
        pf_json_string(&json, "field", error->field);
        pf_json_object_end(&json);
    }
    pf_rpc_end(out);
}
