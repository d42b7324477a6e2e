#include "ai/batch/conditions.h"

#include <inttypes.h>
#include <stdio.h>

#include "proto/documents/replay.h"
#include "proto/game.h"
#include "sim/core/asset_table.h"

const char *const pf_seat_choices[] = {"0", "1", "both", NULL};

static pf_status check_replay(const pf_replay *replay, uint32_t step, const pf_game *game,
                              const pf_options *options, pf_error *error) {
    pf_options defaults = pf_options_default(game->options);
    if (replay->game != game)
        return PF_FAIL(error, PF_INVALID, "replay",
                       "the replay is of %s under rules %d, not of %s under rules %d",
                       replay->game->name, replay->game->rules, game->name, game->rules);
    if (memcmp(options, &defaults, sizeof defaults) != 0 &&
        memcmp(options, &replay->options, sizeof defaults) != 0)
        return PF_FAIL(error, PF_INVALID, "options",
                       "a position keeps its replay's options, so give none");
    uint32_t last = replay->ticks - (replay->terminated || replay->truncated);
    if (step > last)
        return PF_FAIL(error, PF_INVALID, "step",
                       "the replay's last step with a move to make is %" PRIu32 ", not %" PRIu32,
                       last, step);
    return PF_OK;
}

static pf_status play_to_step(pf_conditions *conditions, const pf_replay *replay, pf_error *error) {
    pf_episode *position = (pf_episode *)conditions->position;
    pf_setup setup;
    PF_TRY(pf_replay_setup(replay, &setup, error));
    pf_episode_start(&setup, position, replay->seed);
    pf_status status = pf_replay_play(replay, &setup, position, conditions->step, NULL, error);
    pf_setup_release(&setup);
    return status;
}

static pf_status read_position(pf_conditions *conditions, const char *hash, const pf_game *game,
                               pf_options *options, pf_error *error) {
    int32_t id = 0;
    PF_TRY(pf_option_parse(&pf_replay_option, hash, &id, error));
    const pf_asset *asset = pf_asset_hold(id);
    if (!asset)
        return PF_FAIL(error, PF_INVALID, "replay", "'replay' must be a hash from asset.put");
    snprintf(conditions->replay, sizeof conditions->replay, "%s", asset->hash);
    pf_replay replay;
    pf_status status = pf_replay_asset_read(asset, &replay, error);
    pf_asset_release(asset);
    PF_TRY(status);
    status = check_replay(&replay, conditions->step, game, options, error);
    if (status == PF_OK)
        status = play_to_step(conditions, &replay, error);
    *options = replay.options;
    pf_replay_free(&replay);
    return status;
}

pf_status pf_conditions_read(pf_conditions *conditions, const cJSON *request, unsigned usual_seats,
                             const pf_game *game, pf_options *options, pf_error *error) {
    conditions->repeat = (uint32_t)pf_get_int(request, "repeat", 1);
    conditions->sticky = pf_get_number(request, "sticky", 0);
    conditions->seats =
        1 + (unsigned)pf_get_choice(request, "seats", pf_seat_choices, (int)usual_seats - 1);
    conditions->step = (uint32_t)pf_get_int(request, "step", 0);
    if (pf_get(request, "seats") && !pf_get(request, "repeat") && !pf_get(request, "sticky"))
        return PF_FAIL(error, PF_INVALID, "seats", "'seats' goes with 'repeat' or 'sticky'");
    if (!pf_get(request, "replay") != !pf_get(request, "step"))
        return PF_FAIL(error, PF_INVALID, "step", "a position needs both a 'replay' and a 'step'");
    const char *hash = pf_get_string(request, "replay", NULL);
    return hash ? read_position(conditions, hash, game, options, error) : PF_OK;
}

void pf_conditions_write(const pf_conditions *conditions, pf_json *json) {
    if (pf_conditions_bind(conditions)) {
        pf_json_int(json, "repeat", conditions->repeat);
        pf_json_double(json, "sticky", conditions->sticky);
        pf_json_string(json, "seats", pf_seat_choices[conditions->seats - 1]);
    }
    if (pf_conditions_position(conditions)) {
        pf_json_string(json, "replay", conditions->replay);
        pf_json_int(json, "step", conditions->step);
    }
}

void pf_conditions_print(const pf_conditions *conditions, pf_buffer *out) {
    if (pf_conditions_bind(conditions)) {
        pf_buffer_printf(out, " --repeat %" PRIu32 " --sticky ", conditions->repeat);
        pf_json_double(&(pf_json){.out = out}, NULL, conditions->sticky);
        pf_buffer_printf(out, " --seats %s", pf_seat_choices[conditions->seats - 1]);
    }
    if (pf_conditions_position(conditions))
        pf_buffer_printf(out, " --replay %s --step %" PRIu32, conditions->replay, conditions->step);
}
