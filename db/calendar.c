// Stored times: milliseconds since 1970, shown as ISO 8601 in UTC.
#include "db/calendar.h"

#include <ctype.h>
#include <stdatomic.h>
#include <stdio.h>
#include <time.h>

enum { MONDAY_TO_EPOCH_DAYS = 3, EPOCH_YEAR = 70 };

static _Atomic int64_t shift_ms;

void pf_time_shift(int64_t by_ms) {
    shift_ms += by_ms;
}

int64_t pf_period_number(pf_period period, int64_t at_ms) {
    int64_t day = at_ms / PF_DAY_MS;
    if (period != PF_MONTH)
        return period == PF_ALL_TIME ? -1
               : period == PF_DAY    ? day
                                     : PF_FIRST_WEEK + (day + MONDAY_TO_EPOCH_DAYS) / 7;
    struct tm parts = {0};
    gmtime_r(&(time_t){at_ms / 1000}, &parts);
    return PF_FIRST_MONTH + (parts.tm_year - EPOCH_YEAR) * 12 + parts.tm_mon;
}

static int64_t start_of(int64_t number) {
    if (number >= PF_FIRST_MONTH)
        return timegm(&(struct tm){
                   .tm_year = EPOCH_YEAR, .tm_mon = (int)(number - PF_FIRST_MONTH), .tm_mday = 1}) *
               INT64_C(1000);
    return (number < PF_FIRST_WEEK ? number : (number - PF_FIRST_WEEK) * 7 - MONDAY_TO_EPOCH_DAYS) *
           PF_DAY_MS;
}

void pf_period_span(int64_t number, int64_t *from_ms, int64_t *until_ms) {
    *from_ms = number < 0 ? 0 : start_of(number);
    *until_ms = number < 0 ? INT64_MAX : start_of(number + 1);
}

int64_t pf_time_now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000 + shift_ms;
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
