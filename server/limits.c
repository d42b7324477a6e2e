// The table of limits.
#include "server/limits.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <strings.h>

#include "proto/fields.h"
#include "sim/core/tape.h"
#include "sim/core/text.h"
#include "sim/vec/vec.h"

#define KIB UINT64_C(1024)
#define MIB (KIB * KIB)
#define GIB (KIB * MIB)
#define ANY ((uint64_t)PF_MAX_JSON_INT)
#define FIXED(value) value, value, value

static const pf_limit_spec specs[PF_LIMITS] = {
    [PF_LIMIT_CLIENT_CONNECTIONS] = {"client_connections", "connections for one client", 1000, 1,
                                     ANY},
    [PF_LIMIT_CLIENT_INSTANCES] = {"client_instances", "instances for one client", 100000, 1, ANY},
    [PF_LIMIT_CLIENT_TIMED_GAMES] = {"client_timed_games", "games on a clock for one client", 256,
                                     1, ANY},
    [PF_LIMIT_CLIENT_MEMORY_BYTES] = {"client_memory_bytes", "bytes of memory for one client",
                                      512 * MIB, 64 * KIB, ANY},
    [PF_LIMIT_CLIENT_WAITING] = {"client_waiting", "requests waiting for one client", 4096, 1, ANY},
    [PF_LIMIT_CLIENT_JOBS] = {"client_jobs", "unfinished jobs for one client", 8, 1, ANY},
    [PF_LIMIT_CLIENT_STORED_BYTES] = {"client_stored_bytes", "stored bytes for one client", GIB, 1,
                                      ANY},
    [PF_LIMIT_CLIENT_LEAGUE_ENTRIES] = {"client_league_entries", "league entries for one client", 8,
                                        1, ANY},
    [PF_LIMIT_CLIENT_DAILY_SUBMISSIONS] = {"client_daily_submissions",
                                           "submissions to leagues in a day for one client", 20, 1,
                                           ANY},
    [PF_LIMIT_CLIENT_DAILY_CLAIMS] = {"client_daily_claims", "claims in a day for one client", 3, 1,
                                      ANY},
    [PF_LIMIT_CLIENT_WORK_MS] = {"client_work_ms", "ms of processor time for one piece of work",
                                 30000, 50, GIB},
    [PF_LIMIT_CLIENT_PROCESSOR_PERCENT] = {"client_processor_percent",
                                           "percent of a processor for one client", 100, 1, 100000},
    [PF_LIMIT_LINE_BYTES] = {"line_bytes", "bytes in a line", 4 * MIB, KIB, GIB},
    [PF_LIMIT_MESSAGE_MS] = {"message_ms", "ms for a WebSocket message to arrive", 30000, 1, GIB},
    [PF_LIMIT_JSON_VALUES] = {"json_values", "JSON values in a line", PF_MAX_JSON_VALUES, 64, GIB},
    [PF_LIMIT_JSON_DEPTH] = {"json_depth", "levels of nesting", FIXED(PF_MAX_JSON_DEPTH)},
    [PF_LIMIT_BATCH_REQUESTS] = {"batch_requests", "requests in a batch", 1024, 1, 65536},
    [PF_LIMIT_CONNECTIONS] = {"connections", "connections", 10000, 1, ANY},
    [PF_LIMIT_CONNECTION_WAITING] = {"connection_waiting", "requests waiting on a connection", 1024,
                                     2, ANY},
    [PF_LIMIT_INSTANCES] = {"instances", "instances", 1000000, 1, GIB},
    [PF_LIMIT_VECTOR_INSTANCES] = {"vector_instances", "instances in a vector", PF_VEC_MAX_COUNT, 1,
                                   PF_VEC_MAX_COUNT},
    [PF_LIMIT_TIMED_GAMES] = {"timed_games", "games on a clock", 10000, 1, ANY},
    [PF_LIMIT_WATCHERS] = {"watchers", "watchers of one game", 256, 0, ANY},
    [PF_LIMIT_MEMORY_BYTES] = {"memory_bytes", "bytes of memory", 4 * GIB, MIB, ANY},
    [PF_LIMIT_REPLY_BYTES] = {"reply_bytes", "bytes in a reply", 256 * MIB, 64 * KIB, GIB},
    [PF_LIMIT_UNSENT_BYTES] = {"unsent_bytes", "unsent bytes on a connection", 8 * MIB, KIB, GIB},
    [PF_LIMIT_RECORDED_TICKS] = {"recorded_ticks", "ticks in a recorded episode",
                                 FIXED(PF_MAX_RECORDED_TICKS)},
    [PF_LIMIT_QUEUED_JOBS] = {"queued_jobs", "unfinished jobs", 256, 1, ANY},
    [PF_LIMIT_LONG_WORK] = {"long_work", "pieces of long work at once", 64, 1, 4096},
    [PF_LIMIT_DATABASE_BYTES] = {"database_bytes", "bytes of database", 0, 0, ANY},
};

const pf_limit_spec *pf_limit_describe(pf_limit limit) {
    return &specs[limit];
}

// Reads 4096, 4K, 4kb, 4KiB or 1.5G.
static bool read_size(const char *text, uint64_t *value) {
    static const char units[] = "KMGT";
    size_t digits = strcspn(text, "KMGTkmgtBb ");
    const char *unit = text + digits + (text[digits] == ' ');
    const char *found = *unit ? strchr(units, toupper((unsigned char)*unit)) : NULL;
    const char *rest = found ? unit + 1 : unit;
    if (digits > 40 || (*rest && strcasecmp(rest, "B") != 0 && strcasecmp(rest, "iB") != 0))
        return false;
    char number[48];
    snprintf(number, sizeof number, "%.*s", (int)digits, text);
    int shift = found ? 10 * (int)(found - units + 1) : 0;
    uint64_t scale = 1;
    if (!pf_text_to_u64(number, value)) {
        snprintf(number, sizeof number, "%.*se3", (int)digits, text);
        scale = 1000;
        if (!found || !pf_text_to_u64(number, value))
            return false;
    }
    if (*value > UINT64_MAX >> shift)
        return false;
    *value = (*value << shift) / scale;
    return true;
}

static pf_status set(const pf_limit_spec *spec, const char *text, uint64_t *limit,
                     pf_error *error) {
    uint64_t value = 0;
    if (spec->min == spec->max)
        return PF_FAIL(error, PF_INVALID, spec->name, "the limit %s is fixed at %" PRIu64,
                       spec->name, spec->min);
    if (!read_size(text, &value) || value < spec->min || value > spec->max)
        return PF_FAIL(error, PF_INVALID, spec->name,
                       "the limit %s must be a number from %" PRIu64 " to %" PRIu64
                       ", which may end in K, M, G or T, not '%s'",
                       spec->name, spec->min, spec->max, text);
    *limit = value;
    return PF_OK;
}

pf_status pf_limit_set(uint64_t limits[PF_LIMITS], const char *name, const char *text,
                       pf_error *error) {
    pf_guess guess = {.given = name};
    for (size_t i = 0; i < PF_LIMITS; i++) {
        if (strcmp(specs[i].name, name) == 0)
            return set(&specs[i], text, &limits[i], error);
        pf_guess_offer(&guess, specs[i].name);
    }
    return pf_guess_fail(&guess, "limit", NULL, error);
}

void pf_limit_explain(const uint64_t limits[PF_LIMITS], pf_limit limit, const char *field,
                      pf_error *error) {
    pf_error_set(error, PF_LIMIT, field, "that would pass the limit of %" PRIu64 " %s (%s)",
                 limits[limit], specs[limit].counts, specs[limit].name);
}
