// Hands episodes to the database's writer, and tries again those that it could not store.
#include "server/records/recorder.h"

#include <inttypes.h>
#include <stdlib.h>

#include "server/records/open_ranked.h"

// Unranked episodes may fill only half of the queue, so that they cannot crowd out ranked ones.
enum { MAX_RETRY_EPISODES = 8192, MAX_RETRY_BYTES = 64 << 20, RETRY_INTERVAL_MS = 500 };

typedef struct pending pending;
struct pending {
    pf_entry entry;
    pf_recorder *recorder;
    pf_open_count *open_count; // if it is ranked
    pf_recorded *done;
    void *context;
    bool retried; // it counts towards the retry queue
    pending *next;
};

struct pf_recorder {
    pf_db *db;
    pf_db_desc desc;
    uv_async_t wake;
    uv_timer_t retry;
    int open_handles;
    pf_open_ranked open_ranked;
    pending *first_failed, *last_failed;
    size_t retry_bytes;
    pf_recorder_counts counts;
    bool failing, dropping; // each is logged once for each spell of failures
};

static size_t size_of(const pending *episode) {
    return sizeof *episode + episode->entry.replay.tape.bytes.size;
}

static void release(pending *episode) {
    pf_recorder *recorder = episode->recorder;
    if (episode->retried) {
        recorder->counts.retrying--;
        recorder->retry_bytes -= size_of(episode);
    }
    pf_entry_free(&episode->entry);
    free(episode);
}

static void submit(pending *episode) {
    if (episode->open_count)
        episode->entry.unfinished = pf_open_ranked_submit(episode->open_count);
    episode->recorder->counts.writing++;
    pf_db_submit(episode->recorder->db, &episode->entry.write);
}

static void retry_failed(uv_timer_t *timer) {
    pf_recorder *recorder = timer->data;
    while (recorder->first_failed) {
        pending *episode = recorder->first_failed;
        recorder->first_failed = episode->next;
        submit(episode);
    }
}

static bool make_room(pf_recorder *recorder, pending *episode) {
    size_t share = episode->open_count ? 1 : 2;
    if (recorder->counts.retrying >= MAX_RETRY_EPISODES / share ||
        recorder->retry_bytes + size_of(episode) > MAX_RETRY_BYTES / share)
        return false;
    recorder->counts.retrying++;
    recorder->retry_bytes += size_of(episode);
    episode->retried = true;
    return true;
}

static void keep_for_retry(pf_recorder *recorder, pending *episode) {
    if (!episode->retried && !make_room(recorder, episode)) {
        if (!recorder->dropping)
            pf_db_log(&recorder->desc,
                      "the queue of episodes to store again is full: further ones are lost");
        recorder->dropping = true;
        recorder->counts.dropped++;
        release(episode);
        return;
    }
    if (!recorder->first_failed)
        uv_timer_start(&recorder->retry, retry_failed, RETRY_INTERVAL_MS, 0);
    episode->next = NULL;
    *(recorder->first_failed ? &recorder->last_failed->next : &recorder->first_failed) = episode;
    recorder->last_failed = episode;
}

static void on_written(pf_write *write) {
    pending *episode = (pending *)write;
    pf_recorder *recorder = episode->recorder;
    bool stored = write->error.status == PF_OK;
    recorder->counts.writing--;
    if (episode->open_count && !stored)
        pf_open_ranked_resolve(&recorder->open_ranked, episode->open_count, false);
    if (!stored)
        episode->entry.stored = (pf_stored){.reason = "it has not been stored yet"};
    if (episode->done)
        episode->done(episode->context, &episode->entry.stored, stored ? NULL : &write->error);
    episode->done = NULL;

    if (stored) {
        if (episode->open_count) // after `done`, whose reset may go on with the same count
            pf_open_ranked_resolve(&recorder->open_ranked, episode->open_count, true);
        recorder->counts.stored++;
        release(episode);
        if (recorder->failing && !recorder->counts.retrying) {
            pf_db_log(&recorder->desc, "episodes are being stored again");
            recorder->failing = recorder->dropping = false;
        }
        return;
    }
    if (!recorder->failing)
        pf_db_log(&recorder->desc, "cannot store episodes, and will keep trying: %s",
                  write->error.message);
    recorder->failing = true;
    recorder->counts.failed++;
    keep_for_retry(recorder, episode);
}

static void wake_loop(void *recorder) {
    uv_async_send(&((pf_recorder *)recorder)->wake);
}

static void on_wake(uv_async_t *wake) {
    pf_db_deliver(((pf_recorder *)wake->data)->db);
}

pf_status pf_recorder_start(pf_recorder **recorder, uv_loop_t *loop, const pf_db_desc *desc,
                            pf_error *error) {
    pf_recorder *made = calloc(1, sizeof *made);
    if (!made)
        return PF_FAIL_MEMORY(error);
    made->desc = *desc;
    made->desc.wake = wake_loop;
    made->desc.context = made;
    pf_status status = pf_db_open(&made->db, &made->desc, error);
    int cause = status == PF_OK ? uv_async_init(loop, &made->wake, on_wake) : 0;
    if (cause) {
        pf_db_close(made->db);
        status = PF_FAIL(error, PF_IO, NULL, "cannot start the recorder: %s", uv_strerror(cause));
    }
    if (status != PF_OK) {
        free(made);
        return status;
    }
    uv_timer_init(loop, &made->retry);
    made->wake.data = made->retry.data = made;
    made->open_handles = 2;
    // Neither keeps the loop running: what is pending when it ends is stored by pf_recorder_stop.
    uv_unref((uv_handle_t *)&made->wake);
    uv_unref((uv_handle_t *)&made->retry);
    *recorder = made;
    return PF_OK;
}

static void on_closed(uv_handle_t *handle) {
    pf_recorder *recorder = handle->data;
    if (--recorder->open_handles == 0)
        free(recorder);
}

size_t pf_recorder_stop(pf_recorder *recorder) {
    pf_db_flush(recorder->db);
    retry_failed(&recorder->retry);
    pf_db_close(recorder->db);
    size_t lost = recorder->counts.retrying;
    if (lost)
        pf_db_log(&recorder->desc, "%zu episodes could not be stored, and are lost", lost);
    while (recorder->first_failed) {
        pending *episode = recorder->first_failed;
        recorder->first_failed = episode->next;
        release(episode);
    }
    pf_open_ranked_free(&recorder->open_ranked);
    uv_close((uv_handle_t *)&recorder->wake, on_closed);
    uv_close((uv_handle_t *)&recorder->retry, on_closed);
    return lost;
}

pf_status pf_recorder_admit(pf_recorder *recorder, const char *client, pf_error *error) {
    if (!pf_db_client_is_full(recorder->db, client))
        return PF_OK;
    return PF_FAIL(error, PF_LIMIT, NULL,
                   "this client has reached its limit of %" PRIu64
                   " stored bytes (client_stored_bytes), with what cannot be dropped",
                   recorder->desc.max_client_bytes);
}

pf_status pf_recorder_begin_ranked(pf_recorder *recorder, const pf_setup *setup, const char *player,
                                   pf_error *error) {
    return pf_open_ranked_begin(&recorder->open_ranked, setup, player, error);
}

pf_status pf_recorder_store(pf_recorder *recorder, const pf_recording *recording, pf_recorded *done,
                            void *context, pf_error *error) {
    pending *episode = calloc(1, sizeof *episode);
    if (!episode)
        return PF_FAIL_MEMORY(error);
    pf_status status = pf_entry_record(&episode->entry, recording, error);
    if (status != PF_OK) {
        free(episode);
        return status;
    }
    episode->entry.write.done = on_written;
    episode->entry.cramped = pf_db_client_is_full(recorder->db, recording->client);
    episode->recorder = recorder;
    episode->done = done;
    episode->context = context;
    if (recording->ranked && recording->player)
        episode->open_count =
            pf_open_ranked_find(&recorder->open_ranked, recording->setup, recording->player);
    submit(episode);
    return PF_OK;
}

pf_db *pf_recorder_db(pf_recorder *recorder) {
    return recorder->db;
}

pf_recorder_counts pf_recorder_count(const pf_recorder *recorder) {
    return recorder->counts;
}
