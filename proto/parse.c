// Points cJSON's allocations at an arena, which makes a parse cheap and its release free.
#include "proto/parse.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>

// cJSON's hooks are global, so they fall back on the heap outside pf_parse_checked.
static _Thread_local pf_arena *current_arena;

static void *allocate(size_t size) {
    return current_arena ? pf_arena_alloc(current_arena, size) : malloc(size);
}

static void release(void *memory) {
    if (!current_arena)
        free(memory);
}

// cJSON has one allocator for the whole process, so a program that never parses keeps its own.
static void install_hooks(void) {
    cJSON_InitHooks(&(cJSON_Hooks){allocate, release});
}

pf_status pf_parse_checked(pf_span text, pf_arena *arena, const cJSON **root, pf_error *error) {
    static pthread_once_t installed = PTHREAD_ONCE_INIT;
    pthread_once(&installed, install_hooks);
    current_arena = arena;
    *root = cJSON_ParseWithLength(text.data, text.size);
    current_arena = NULL;
    return *root ? PF_OK : PF_FAIL_MEMORY(error);
}

pf_status pf_parse(const char *text, size_t size, pf_arena *arena, const cJSON **root,
                   pf_error *error) {
    pf_span span = {text ? text : "", size};
    PF_TRY(pf_scan(span, PF_MAX_JSON_VALUES, error));
    return pf_parse_checked(span, arena, root, error);
}

void pf_parse_write(const cJSON *value, pf_json *json, const char *key) {
    const cJSON *item;
    if (cJSON_IsObject(value)) {
        pf_json_object(json, key);
        cJSON_ArrayForEach (item, value) {
            pf_json_key(json, item->string);
            pf_parse_write(item, json, NULL);
        }
        pf_json_object_end(json);
    } else if (cJSON_IsArray(value)) {
        pf_json_array(json, key);
        cJSON_ArrayForEach (item, value)
            pf_parse_write(item, json, NULL);
        pf_json_array_end(json);
    } else if (cJSON_IsNumber(value)) {
        double number = value->valuedouble;
        if (fabs(number) <= 0x1p53 && number == floor(number))
            pf_json_int(json, key, (int64_t)number);
        else
            pf_json_double(json, key, number);
    } else if (cJSON_IsBool(value)) {
        pf_json_bool(json, key, cJSON_IsTrue(value));
    } else {
        pf_json_string(json, key, cJSON_GetStringValue(value));
    }
}
