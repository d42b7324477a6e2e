// Lists the checks, and runs one round by round.
#include <stdlib.h>

#include "ai/check/trial.h"

const pf_check *pf_check_at(size_t index) {
    const pf_check *const lists[] = {pf_play_checks, pf_view_checks};
    for (size_t list = 0; list < PF_COUNT(lists); list++)
        for (const pf_check *check = lists[list]; check->name; check++)
            if (index-- == 0)
                return check;
    return NULL;
}

static void free_trial(pf_trial *trial) {
    pf_setup_release(&trial->setup);
    free(trial->episode);
    free(trial->twin);
    pf_buffer_free(&trial->tape.bytes);
    pf_replay_free(&trial->replay);
    pf_buffer_free(&trial->text);
    pf_buffer_free(&trial->twin_text);
    pf_playback_free(&trial->playback);
    pf_renderer_free(trial->renderer);
    free(trial);
}

pf_status pf_check_run(const pf_check *check, const pf_check_desc *desc, pf_check_place *place,
                       pf_error *error) {
    pf_trial *trial = calloc(1, sizeof *trial);
    if (!trial)
        return PF_FAIL_MEMORY(error);
    trial->desc = desc;
    trial->game = desc->game;
    trial->place = place;
    trial->error = error;
    trial->episode = calloc(1, PF_TRIAL_EPISODE_BYTES);
    trial->twin = calloc(1, PF_TRIAL_EPISODE_BYTES);
    trial->renderer = pf_renderer_create();
    pf_status status =
        trial->episode && trial->twin && trial->renderer ? PF_OK : PF_FAIL_MEMORY(error);
    for (; status == PF_OK && trial->round < desc->rounds; trial->round++) {
        *place = (pf_check_place){pf_check_options(desc->game, &desc->options, trial->round),
                                  trial->round};
        status = check->play_round(trial);
    }
    free_trial(trial);
    return status;
}
