#include "sim/core/text.h"

#include <ctype.h>
#include <stdio.h>

size_t pf_utf8_decode(const char *text, size_t size, uint32_t *character) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    if (size == 0)
        return 0;
    uint8_t lead = (uint8_t)text[0];
    if (lead < 0x80) {
        *character = lead;
        return 1;
    }
    size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead < 0xC2 || lead > 0xF4 || length > size)
        return 0;
    uint32_t value = lead & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if (((uint8_t)text[i] & 0xC0) != 0x80)
            return 0;
        value = value << 6 | ((uint8_t)text[i] & 0x3F);
    }
    if (value < least[length] || value > 0x10FFFF || (value >= 0xD800 && value <= 0xDFFF))
        return 0;
    *character = value;
    return length;
}

bool pf_utf8_is_control(uint32_t character) {
    return character < 0x20 || (character >= 0x7F && character <= 0x9F) ||
           (character >= 0x2028 && character <= 0x202E) || // line breaks and direction overrides
           (character >= 0x2066 && character <= 0x2069);   // direction isolates
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

// Adds a run of digits to `*value` and returns how many there were; -1 on overflow.
static int read_digits(const char **text, uint64_t *value) {
    int count = 0;
    for (const char *at = *text;; *text = ++at) {
        if (*at == '_' && count > 0 && is_digit(at[1]))
            continue;
        if (!is_digit(*at))
            return count;
        if (__builtin_mul_overflow(*value, 10, value) ||
            __builtin_add_overflow(*value, *at - '0', value))
            return -1;
        count++;
    }
}

bool pf_text_to_u64(const char *text, uint64_t *value) {
    enum { MAX_EXPONENT = 40 };
    uint64_t digits = 0;
    uint64_t exponent = 0;
    int decimals = 0;
    if (read_digits(&text, &digits) <= 0)
        return false;
    if (*text == '.') {
        text++;
        decimals = read_digits(&text, &digits);
        // "1.000" is a thousand to some and one to others, so a point needs an exponent.
        if (decimals <= 0 || tolower((uint8_t)*text) != 'e')
            return false;
    }
    if (tolower((uint8_t)*text) == 'e') {
        text += text[1] == '+' ? 2 : 1;
        if (read_digits(&text, &exponent) <= 0 || exponent > MAX_EXPONENT)
            return false;
    }
    if (*text)
        return false;
    int shift = (int)exponent - decimals;
    for (; shift > 0; shift--)
        if (__builtin_mul_overflow(digits, 10, &digits))
            return false;
    for (; shift < 0; shift++, digits /= 10)
        if (digits % 10)
            return false;
    *value = digits;
    return true;
}

bool pf_text_to_i64(const char *text, int64_t *value) {
    bool negative = *text == '-';
    uint64_t size = 0;
    if (!pf_text_to_u64(text + (negative || *text == '+'), &size) || size > INT64_MAX)
        return false;
    *value = negative ? -(int64_t)size : (int64_t)size;
    return true;
}

static bool alike(char a, char b) {
    return tolower((uint8_t)a) == tolower((uint8_t)b);
}

// The edits between two names, where swapping two neighbours is one edit and case is free.
static size_t edits(const char *a, const char *b) {
    size_t a_size = strnlen(a, PF_NAME_SIZE - 1);
    size_t b_size = strnlen(b, PF_NAME_SIZE - 1);
    uint8_t cost[PF_NAME_SIZE][PF_NAME_SIZE] = {{0}};
    for (size_t i = 0; i <= a_size; i++) {
        for (size_t j = 0; j <= b_size; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = (uint8_t)(i + j);
                continue;
            }
            int64_t best = pf_min(cost[i - 1][j], cost[i][j - 1]) + 1;
            best = pf_min(best, cost[i - 1][j - 1] + !alike(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && alike(a[i - 1], b[j - 2]) && alike(a[i - 2], b[j - 1]))
                best = pf_min(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[a_size][b_size];
}

void pf_guess_offer(pf_guess *guess, const char *name) {
    enum { LEAST_PART = 3 };
    size_t distance = edits(guess->given, name);
    if (strnlen(guess->given, LEAST_PART) == LEAST_PART && strstr(name, guess->given))
        distance = (size_t)pf_min((int64_t)distance, 2);
    if (!guess->nearest[0] || distance < guess->distance) {
        snprintf(guess->nearest, sizeof guess->nearest, "%s", name);
        guess->distance = distance;
    }
    size_t used = strlen(guess->known);
    guess->more = guess->more || used + strlen(name) + sizeof ", " > sizeof guess->known;
    if (!guess->more)
        snprintf(guess->known + used, sizeof guess->known - used, "%s%s", used ? ", " : "", name);
}

void pf_guess_explain(const pf_guess *guess, const char *kind, const char *field, pf_error *error) {
    if (!guess->nearest[0]) {
        pf_error_set(error, PF_INVALID, field, "unknown %s '%.64s'; there are none here", kind,
                     guess->given);
        return;
    }
    size_t longer = (size_t)pf_max((int64_t)strnlen(guess->given, PF_NAME_SIZE),
                                   (int64_t)strlen(guess->nearest));
    if (2 * guess->distance > longer && !guess->more) { // nothing is near, and the list is whole
        pf_error_set(error, PF_INVALID, field, "unknown %s '%.64s' (known: %s)", kind, guess->given,
                     guess->known);
        return;
    }
    pf_error_set(error, PF_INVALID, field, "unknown %s '%.64s'; did you mean '%s'? (known: %s%s)",
                 kind, guess->given, guess->nearest, guess->known, guess->more ? ", ..." : "");
}
