#include "ai/batch/sums.h"

enum { MAX_DIGITS = 38 };

static void start(pf_sums *sums, pf_json *json, const cJSON *next, uint64_t tag) {
    *sums = (pf_sums){.json = json, .next = next};
    pf_hasher_start(&sums->hasher);
    PF_HASH(&sums->hasher, tag);
}

void pf_sums_write(pf_sums *sums, pf_json *json, uint64_t tag) {
    start(sums, json, NULL, tag);
    pf_json_array(json, "sums");
}

void pf_sums_read(pf_sums *sums, const cJSON *list, uint64_t tag) {
    start(sums, NULL, cJSON_IsArray(list) ? list->child : NULL, tag);
}

static void write_wide(pf_json *json, pf_sum value) {
    char text[MAX_DIGITS + 2];
    char *end = text + sizeof text;
    char *at = end;
    unsigned __int128 size = value < 0 ? -(unsigned __int128)value : (unsigned __int128)value;
    do
        *--at = (char)('0' + size % 10);
    while (size /= 10);
    if (value < 0)
        *--at = '-';
    pf_json_text(json, NULL, at, (size_t)(end - at));
}

static bool read_wide(const char *text, pf_sum *value) {
    *value = 0;
    if (!text)
        return false;
    const char *digits = text + (*text == '-');
    size_t count = strspn(digits, "0123456789");
    if (count == 0 || count > MAX_DIGITS || digits[count])
        return false;
    for (size_t i = 0; i < count; i++)
        *value = *value * 10 + (digits[i] - '0');
    *value = *text == '-' ? -*value : *value;
    return true;
}

void pf_sums_wide(pf_sums *sums, pf_sum *value) {
    if (sums->json) {
        write_wide(sums->json, *value);
    } else {
        sums->damaged |= !read_wide(cJSON_GetStringValue(sums->next), value);
        sums->next = sums->next ? sums->next->next : NULL;
    }
    pf_hasher_add(&sums->hasher, (uint64_t)*value, sizeof(uint64_t));
    pf_hasher_add(&sums->hasher, (uint64_t)(*value >> 64), sizeof(uint64_t));
}

void pf_sums_count(pf_sums *sums, uint64_t *value) {
    pf_sum wide = *value;
    pf_sums_wide(sums, &wide);
    *value = (uint64_t)wide;
}

void pf_sums_double(pf_sums *sums, double *value) {
    uint64_t bits = 0;
    memcpy(&bits, value, sizeof bits);
    pf_sums_count(sums, &bits);
    memcpy(value, &bits, sizeof bits);
}

void pf_sums_index(pf_sums *sums, size_t *value, size_t limit) {
    uint64_t index = *value;
    pf_sums_count(sums, &index);
    sums->damaged |= index >= limit;
    *value = index < limit ? (size_t)index : 0;
}

bool pf_sums_end(pf_sums *sums) {
    uint64_t hash = pf_hasher_finish(&sums->hasher);
    uint64_t carried = hash;
    pf_sums_count(sums, &carried);
    if (sums->json)
        pf_json_array_end(sums->json);
    return !sums->damaged && carried == hash && !sums->next;
}
