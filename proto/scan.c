// A strict recogniser for RFC 8259. It builds nothing.
#include "proto/scan.h"

#include "proto/plain.h"
#include "sim/core/text.h"

enum { END = -1, MAX_NUMBER_LENGTH = 63 }; // cJSON reads no longer number

static const char more_text[] = "more text follows the value";

typedef struct {
    const char *at, *end;
    size_t values_left;
    const char *fault; // NULL when a limit was passed
} scanner;

static int peek(const scanner *s) {
    return s->at < s->end ? (unsigned char)*s->at : END;
}

static bool accept(scanner *s, int byte) {
    if (peek(s) != byte)
        return false;
    s->at++;
    return true;
}

static bool fail(scanner *s, const char *fault) {
    s->fault = fault;
    return false;
}

static bool is_space(int byte) {
    return byte <= ' ' && (byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t');
}

static void skip_space(scanner *s) {
    while (is_space(peek(s)))
        s->at++;
}

static bool scan_digits(scanner *s) {
    const char *first = s->at;
    while (peek(s) >= '0' && peek(s) <= '9')
        s->at++;
    return s->at > first || fail(s, "expected a digit");
}

static bool scan_number(scanner *s) {
    const char *first = s->at;
    accept(s, '-');
    const char *whole = s->at;
    if (!scan_digits(s))
        return false;
    if (*whole == '0' && s->at - whole > 1) {
        s->at = whole;
        return fail(s, "a number may not begin with a needless 0");
    }
    if (accept(s, '.') && !scan_digits(s))
        return false;
    if (accept(s, 'e') || accept(s, 'E')) {
        if (!accept(s, '+'))
            accept(s, '-');
        if (!scan_digits(s))
            return false;
    }
    return s->at - first <= MAX_NUMBER_LENGTH || fail(s, "a number is over 63 characters long");
}

static bool scan_code_unit(scanner *s, unsigned *unit) {
    *unit = 0;
    for (int i = 0; i < 4; i++, s->at++) {
        int byte = peek(s), letter = byte | 0x20;
        if (byte >= '0' && byte <= '9')
            *unit = *unit << 4 | (unsigned)(byte - '0');
        else if (letter >= 'a' && letter <= 'f')
            *unit = *unit << 4 | (unsigned)(letter - 'a' + 10);
        else
            return fail(s, "\\u needs four hexadecimal digits");
    }
    return true;
}

static bool scan_escape(scanner *s) {
    if (!accept(s, 'u')) {
        if (peek(s) <= 0 || !strchr("\"\\/bfnrt", peek(s)))
            return fail(s, "unknown escape after a backslash");
        s->at++;
        return true;
    }
    unsigned unit = 0;
    if (!scan_code_unit(s, &unit))
        return false;
    if (unit == 0)
        return fail(s, "a string may not hold \\u0000");
    if (unit < 0xD800 || unit > 0xDFFF)
        return true;
    bool paired = unit < 0xDC00 && accept(s, '\\') && accept(s, 'u') && scan_code_unit(s, &unit) &&
                  unit >= 0xDC00 && unit <= 0xDFFF;
    return paired || fail(s, "\\u gives half of a surrogate pair");
}

// Starts after the opening quote.
static bool scan_any_string(scanner *s) {
    for (;;) {
        s->at = pf_skip_plain(s->at, s->end);
        if (accept(s, '"'))
            return true;
        if (accept(s, '\\')) {
            if (!scan_escape(s))
                return false;
            continue;
        }
        if (peek(s) < ' ')
            return fail(s, peek(s) == END ? "a string is not closed"
                                          : "a control character in a string must be escaped");
        uint32_t character;
        size_t size = pf_utf8_decode(s->at, (size_t)(s->end - s->at), &character);
        if (size == 0)
            return fail(s, "the text is not valid UTF-8");
        s->at += size;
    }
}

static inline bool scan_string(scanner *s) {
    s->at = pf_skip_plain(s->at, s->end);
    return accept(s, '"') || scan_any_string(s);
}

static bool accept_word(scanner *s, const char *word) {
    size_t size = strlen(word);
    if ((size_t)(s->end - s->at) < size || memcmp(s->at, word, size) != 0)
        return false;
    s->at += size;
    return true;
}

static bool scan_name(scanner *s) {
    skip_space(s);
    if (!accept(s, '"'))
        return fail(s, "expected a name in double quotes");
    if (!scan_string(s))
        return false;
    skip_space(s);
    return accept(s, ':') || fail(s, "expected ':'");
}

static bool scan_value(scanner *s, int depth);

// Starts after the opening bracket.
static bool scan_members(scanner *s, int closer, int depth) {
    if (depth > PF_MAX_JSON_DEPTH)
        return false;
    skip_space(s);
    if (accept(s, closer))
        return true;
    do {
        if ((closer == '}' && !scan_name(s)) || !scan_value(s, depth))
            return false;
        skip_space(s);
    } while (accept(s, ','));
    return accept(s, closer) ||
           fail(s, closer == '}' ? "expected ',' or '}'" : "expected ',' or ']'");
}

static bool scan_value(scanner *s, int depth) {
    if (--s->values_left == 0)
        return false;
    skip_space(s);
    if (accept(s, '"'))
        return scan_string(s);
    if (accept(s, '{'))
        return scan_members(s, '}', depth + 1);
    if (accept(s, '['))
        return scan_members(s, ']', depth + 1);
    if (peek(s) == '-' || (peek(s) >= '0' && peek(s) <= '9'))
        return scan_number(s);
    return accept_word(s, "true") || accept_word(s, "false") || accept_word(s, "null") ||
           fail(s, "expected a value");
}

// What editors and other languages put where JSON has something else.
static const char *name_stranger(pf_span rest) {
    static const char *const strangers[][2] = {
        {"/", "JSON has no comments"},
        {"#", "JSON has no comments"},
        {"'", "JSON takes double quotes, not single ones"},
        {"\u201C", "JSON takes straight quotes, not curly ones"},
        {"\u201D", "JSON takes straight quotes, not curly ones"},
        {"\u00A0", "JSON takes plain spaces, and this is a no-break space"},
        {"\uFEFF", "JSON allows no byte order mark here"},
        {"True", "JSON writes true in lower case"},
        {"False", "JSON writes false in lower case"},
        {"None", "JSON writes null, not None"},
        {"NaN", "JSON has no NaN"},
        {"Infinity", "JSON has no Infinity"},
        {"```", "a Markdown fence is no part of the JSON"},
    };
    for (size_t i = 0; i < PF_COUNT(strangers); i++) {
        size_t size = strlen(strangers[i][0]);
        if (rest.size >= size && memcmp(rest.data, strangers[i][0], size) == 0)
            return strangers[i][1];
    }
    return NULL;
}

// The faults that people make most when they write JSON by hand have words of their own.
static const char *name_fault(const scanner *s, const char *start) {
    pf_span before = pf_scan_trim((pf_span){start, (size_t)(s->at - start)});
    bool after_comma = before.size && before.data[before.size - 1] == ',';
    if (strncmp(s->fault, "expected", strlen("expected")) != 0 && s->fault != more_text)
        return s->fault;
    if (after_comma && (peek(s) == '}' || peek(s) == ']'))
        return "JSON allows no comma before a closing bracket";
    const char *stranger = name_stranger((pf_span){s->at, (size_t)(s->end - s->at)});
    return stranger ? stranger : s->fault;
}

static pf_status explain(const scanner *s, const char *start, pf_error *error) {
    size_t line = 1, column = 1;
    for (const char *at = start; at < s->at; at++) {
        line += *at == '\n';
        column = *at == '\n' ? 1 : column + ((*at & 0xC0) != 0x80);
    }
    return PF_FAIL(error, PF_INVALID, NULL, "invalid JSON at line %zu, column %zu: %s%s", line,
                   column, name_fault(s, start), s->at == s->end ? " (the text ends there)" : "");
}

pf_status pf_scan(pf_span text, size_t max_values, pf_error *error) {
    scanner s = {text.data, text.data + text.size, max_values + 1, NULL};
    if (scan_value(&s, 0)) {
        skip_space(&s);
        if (peek(&s) == END)
            return PF_OK;
        s.fault = more_text;
    }
    if (s.fault)
        return explain(&s, text.data, error);
    if (s.values_left == 0)
        return PF_FAIL(error, PF_LIMIT, NULL, "the JSON holds more than the limit of %zu values",
                       max_values);
    return PF_FAIL(error, PF_LIMIT, NULL, "the JSON nests deeper than the limit of %d levels",
                   PF_MAX_JSON_DEPTH);
}

pf_span pf_scan_trim(pf_span text) {
    while (text.size && is_space(text.data[0]))
        text.data++, text.size--;
    while (text.size && is_space(text.data[text.size - 1]))
        text.size--;
    return text;
}

pf_span pf_scan_open(pf_span container) {
    container = pf_scan_trim(container);
    return (pf_span){container.data + 1, container.size - 2};
}

pf_span pf_scan_next(pf_span *rest) {
    scanner s = {rest->data, rest->data + rest->size, SIZE_MAX, NULL};
    while (is_space(peek(&s)) || peek(&s) == ',' || peek(&s) == ':')
        s.at++;
    const char *first = s.at;
    scan_value(&s, 0);
    *rest = (pf_span){s.at, (size_t)(s.end - s.at)};
    return (pf_span){first, (size_t)(s.at - first)};
}
