#include "proto/flat.h"

#include "proto/plain.h"

enum { MAX_DIGITS = 9, MAX_ID_BYTES = 64 };

typedef struct {
    const char *at, *end;
} cursor;

static inline bool take(cursor *c, const char *literal) {
    size_t size = strlen(literal);
    if ((size_t)(c->end - c->at) < size || memcmp(c->at, literal, size) != 0)
        return false;
    c->at += size;
    return true;
}

// Many writers put one space after a comma or a colon.
static inline bool take_mark(cursor *c, const char *mark) {
    if (!take(c, mark))
        return false;
    take(c, " ");
    return true;
}

static inline bool take_string(cursor *c, pf_span *string) {
    string->data = c->at;
    if (!take(c, "\""))
        return false;
    c->at = pf_skip_plain(c->at, c->end);
    string->size = (size_t)(c->at + 1 - string->data);
    return take(c, "\"");
}

static inline bool take_number(cursor *c, pf_span *number) {
    number->data = c->at;
    while (c->at < c->end && *c->at >= '0' && *c->at <= '9')
        c->at++;
    number->size = (size_t)(c->at - number->data);
    return number->size == 1 ||
           (number->size && number->size <= MAX_DIGITS && *number->data != '0');
}

static inline bool take_value(cursor *c, pf_span *value) {
    if (c->at < c->end && *c->at == '"')
        return take_string(c, value);
    *value = (pf_span){c->at, 1};
    return take(c, "true") || take(c, "false") || take_number(c, value);
}

static inline bool take_param(cursor *c, pf_flat_request *flat, pf_span *value) {
    *value = (pf_span){c->at, 0};
    if (!take(c, "["))
        return take_value(c, value);
    do {
        if (flat->item_count == PF_FLAT_ITEMS || !take_value(c, &flat->items[flat->item_count++]))
            return false;
        value->size++;
    } while (take_mark(c, ","));
    return take(c, "]");
}

static inline bool take_params(cursor *c, pf_flat_request *flat) {
    flat->has_params = true;
    if (!take(c, "{"))
        return false;
    if (take(c, "}"))
        return true;
    do {
        if (flat->count == PF_FLAT_PARAMS || !take_string(c, &flat->names[flat->count]) ||
            !take_mark(c, ":") || !take_param(c, flat, &flat->values[flat->count++]))
            return false;
    } while (take_mark(c, ","));
    return take(c, "}");
}

bool pf_flat_match(pf_span line, pf_flat_request *flat) {
    cursor c = {line.data, line.data + line.size};
    flat->line = line;
    flat->id = (pf_span){line.data, 0};
    flat->method = (pf_span){line.data, 0};
    flat->count = flat->item_count = 0;
    flat->has_params = false;
    bool versioned = false, good = line.size <= PF_FLAT_BYTES && take(&c, "{");
    for (bool more = good; more; more = good && take_mark(&c, ",")) {
        if (!versioned && take_mark(&c, "\"jsonrpc\":"))
            good = versioned = take(&c, "\"2.0\"");
        else if (!flat->id.size && take_mark(&c, "\"id\":"))
            good =
                take_value(&c, &flat->id) && *flat->id.data <= '9' && flat->id.size <= MAX_ID_BYTES;
        else if (!flat->method.size && take_mark(&c, "\"method\":"))
            good = take_string(&c, &flat->method);
        else
            good = !flat->has_params && take_mark(&c, "\"params\":") && take_params(&c, flat);
    }
    return good && versioned && flat->method.size && take(&c, "}") && c.at == c.end;
}

// Ends a string at its closing quote, in the copy of the line.
static inline char *cut_out(const pf_flat_request *flat, char *copy, pf_span string) {
    char *quote = copy + (string.data - flat->line.data);
    quote[string.size - 1] = '\0';
    return quote + 1;
}

static inline void read_value(const pf_flat_request *flat, char *copy, pf_span value, cJSON *item) {
    if (*value.data == '"') {
        item->type = cJSON_String;
        item->valuestring = cut_out(flat, copy, value);
    } else if (*value.data > '9') {
        item->valueint = *value.data == 't';
        item->type = item->valueint ? cJSON_True : cJSON_False;
    } else {
        item->type = cJSON_Number;
        for (size_t i = 0; i < value.size; i++)
            item->valueint = 10 * item->valueint + (value.data[i] - '0');
        item->valuedouble = item->valueint;
    }
}

// Links `count` members as cJSON does, and gives the one after them.
static inline cJSON *adopt(cJSON *parent, cJSON *members, size_t count) {
    parent->child = count ? members : NULL;
    for (size_t i = 0; i < count; i++)
        members[i] = (cJSON){.next = i + 1 < count ? &members[i + 1] : NULL,
                             .prev = &members[(i ? i : count) - 1]};
    return members + count;
}

pf_status pf_flat_read(const pf_flat_request *flat, pf_arena *arena, pf_request *request,
                       pf_error *error) {
    size_t nodes = 1 + flat->count + flat->item_count;
    cJSON *object = pf_arena_alloc(arena, nodes * sizeof *object + flat->line.size);
    *request = (pf_request){0};
    if (!object)
        return PF_FAIL_MEMORY(error);
    char *copy = memcpy(object + nodes, flat->line.data, flat->line.size);
    *object = (cJSON){.type = cJSON_Object};
    cJSON *spare = adopt(object, object + 1, flat->count);
    const pf_span *item = flat->items;
    for (size_t i = 0; i < flat->count; i++) {
        cJSON *param = object + 1 + i;
        param->string = cut_out(flat, copy, flat->names[i]);
        if (*flat->values[i].data != '[') {
            read_value(flat, copy, flat->values[i], param);
            continue;
        }
        param->type = cJSON_Array;
        spare = adopt(param, spare, flat->values[i].size);
        for (cJSON *member = param->child; member; member = member->next)
            read_value(flat, copy, *item++, member);
    }
    *request = (pf_request){{copy + (flat->id.data - flat->line.data), flat->id.size},
                            cut_out(flat, copy, flat->method),
                            flat->has_params ? object : NULL};
    return PF_OK;
}
