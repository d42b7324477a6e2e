// Stored times: milliseconds since 1970, shown as ISO 8601 in UTC.
#include "db/calendar.h"

#include <ctype.h>
#include <stdio.h>
#include <time.h>

int64_t pf_time_now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

void pf_time_write(pf_json *json, const char *key, int64_t at_ms) {
    time_t seconds = (time_t)(at_ms / 1000);
    struct tm parts;
    if (at_ms <= 0 || !gmtime_r(&seconds, &parts)) {
        pf_json_null(json, key);
        return;
    }
    char text[48];
    size_t size = strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%S", &parts);
    snprintf(text + size, sizeof text - size, ".%03dZ", (int)(at_ms % 1000));
    pf_json_string(json, key, text);
}

// Reads what may follow a date, and gives the rest of the text or NULL.
static const char *parse_time_of_day(const char *text, struct tm *parts, int64_t *offset_ms) {
    text = strptime(text, "%H:%M:%S", parts);
    if (text && *text == '.')
        for (int worth_ms = 100; isdigit((unsigned char)*++text); worth_ms /= 10)
            *offset_ms += (*text - '0') * worth_ms;
    if (!text || !*text)
        return text;
    struct tm zone = {0};
    text = strptime(text, "%z", &zone);
    *offset_ms -= zone.tm_gmtoff * 1000;
    return text;
}

bool pf_time_parse(const char *text, int64_t *at_ms) {
    struct tm parts = {0};
    int64_t offset_ms = 0;
    if (strspn(text, "0123456789") != sizeof "YYYY" - 1)
        return false;
    text = strptime(text, "%Y-%m-%d", &parts);
    if (text && (*text == 'T' || *text == ' '))
        text = parse_time_of_day(text + 1, &parts, &offset_ms);
    int day = parts.tm_mday;
    *at_ms = (int64_t)timegm(&parts) * 1000 + offset_ms;
    return text && !*text && parts.tm_mday == day; // timegm moves 30 February into March
}
