// Runs a request as a job on a daemon, and waits for it.
#include <inttypes.h>
#include <stdio.h>

#include "clients/cli/progress.h"
#include "clients/cli/remote/remote.h"
#include "clients/cli/study/study.h"

enum { WAIT_MS = 250 };

static pf_status follow(pf_remote *remote, int64_t id, const volatile sig_atomic_t *stop,
                        pf_buffer *result, pf_error *error) {
    char job[PF_NAME_SIZE];
    char wait[2 * PF_NAME_SIZE];
    char label[PF_NAME_SIZE];
    snprintf(job, sizeof job, "{\"job\":%" PRId64 "}", id);
    snprintf(wait, sizeof wait, "{\"job\":%" PRId64 ",\"wait_ms\":%d}", id, WAIT_MS);
    snprintf(label, sizeof label, "job %" PRId64, id);
    pf_progress progress = pf_progress_start(label);
    const cJSON *reply = NULL;
    const char *state = "queued";
    pf_status status = PF_OK;
    for (bool cancelled = false;
         status == PF_OK && (!strcmp(state, "queued") || !strcmp(state, "running"));) {
        if (*stop && !cancelled) {
            cancelled = true;
            pf_remote_call(remote, "job.cancel", job, NULL, NULL); // it may have ended meanwhile
        }
        status = pf_remote_call(remote, "job.get", wait, &reply, error);
        if (status == PF_OK) {
            state = pf_get_string(reply, "state", "");
            pf_progress_show(&progress, pf_get_number(reply, "progress", 0));
        }
    }
    pf_progress_end(&progress);
    if (status != PF_OK)
        return PF_FAIL(error, PF_IO, NULL,
                       "%s. The daemon keeps %s; ask for it with: playfield call job.get '%s'",
                       error->message, label, job);
    if (pf_get(reply, "result"))
        pf_parse_write(pf_get(reply, "result"), &(pf_json){.out = result}, NULL);
    if (strcmp(state, "cancelled") == 0)
        return PF_FAIL(error, PF_STOPPED, NULL, "%s was cancelled", label);
    if (strcmp(state, "done") != 0)
        return PF_FAIL(error, PF_IO, NULL, "%s failed: %s", label,
                       pf_get_string(reply, "error", state));
    return PF_OK;
}

pf_status pf_cli_study_job(const pf_args *args, const char *request,
                           const volatile sig_atomic_t *stop, pf_buffer *result, pf_error *error) {
    pf_remote remote;
    const cJSON *reply = NULL;
    pf_status status = pf_remote_connect(&remote, args, error);
    if (status == PF_OK)
        status = pf_remote_call(&remote, "job.submit", request, &reply, error);
    if (status == PF_OK)
        status = follow(&remote, pf_get_int(reply, "job", 0), stop, result, error);
    pf_remote_close(&remote);
    return status;
}
