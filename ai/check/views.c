// Observations are well formed, depend on the view alone, and change nothing.
#include <inttypes.h>
#include <math.h>

#include "ai/check/trial.h"
#include "proto/parse.h"
#include "sim/core/cues.h"
#include "sim/core/text.h"

enum { TICKS = 1500, MAX_COLUMNS = 80, MAX_ROWS = 40, OPENING_TICKS = 20 };

// Inspects the start and the end of an episode, and about one step in `one_in`.
static pf_status along_episode(pf_trial *trial, uint32_t one_in, pf_status (*inspect)(pf_trial *)) {
    PF_TRY(pf_trial_begin(trial, TICKS, NULL));
    PF_TRY(inspect(trial));
    for (pf_rng rng = pf_rng_seed(trial->round); !pf_episode_over(trial->episode);) {
        pf_trial_step(trial, trial->episode, &rng, NULL);
        if (pf_rng_one_in(&rng, trial->episode->ticks < OPENING_TICKS ? 4 : one_in) ||
            pf_episode_over(trial->episode))
            PF_TRY(inspect(trial));
    }
    return PF_OK;
}

static void write_state(const pf_game *game, const void *view, int seat, pf_buffer *out) {
    pf_json json = {.out = out};
    pf_json_object(&json, NULL);
    game->write_state(view, seat, &json);
    pf_json_object_end(&json);
}

static pf_status check_fields(pf_trial *trial, pf_arena *arena) {
    const cJSON *state = NULL;
    pf_error cause;
    PF_EXPECT(trial, pf_parse(trial->text.data, trial->text.size, arena, &state, &cause) == PF_OK,
              "`write_state` does not give JSON: %s: %.200s", cause.message,
              pf_buffer_text(&trial->text));
    PF_EXPECT(trial, state->child, "`write_state` writes no field");
    for (const cJSON *field = state->child; field; field = field->next)
        PF_EXPECT(trial, cJSON_GetObjectItemCaseSensitive(state, field->string) == field,
                  "`write_state` writes the field '%s' twice", field->string);
    return PF_OK;
}

static pf_status check_state(pf_trial *trial, int seat) {
    pf_arena arena = {0};
    trial->text.size = 0;
    write_state(trial->game, trial->episode->data, seat, &trial->text);
    pf_status status = check_fields(trial, &arena);
    pf_arena_free(&arena);
    return status;
}

static pf_status check_text(pf_trial *trial, const pf_game *game, const void *view, int seat) {
    pf_buffer *text = &trial->text;
    text->size = 0;
    game->write_text(view, seat, text);
    PF_EXPECT(trial, text->size > 0, "`write_text` writes nothing");
    int row = 1, columns = 0;
    for (size_t at = 0, size = 0; at < text->size; at += size) {
        uint32_t character = 0;
        size = pf_utf8_decode(text->data + at, text->size - at, &character);
        PF_EXPECT(trial, size && (character == '\n' || !pf_utf8_is_control(character)),
                  "row %d of the text has a control character, or is not UTF-8", row);
        columns = character == '\n' ? 0 : columns + 1;
        PF_EXPECT(trial, columns <= MAX_COLUMNS, "row %d of the text has over %d columns", row,
                  MAX_COLUMNS);
        PF_EXPECT(trial, row <= MAX_ROWS, "the text has over %d rows", MAX_ROWS);
        row += character == '\n';
    }
    return PF_OK;
}

static pf_status check_vector(pf_trial *trial, int seat) {
    const pf_game *game = trial->game;
    float *vector = trial->array;
    size_t guarded = game->vector_size + PF_GUARD_BYTES / sizeof *vector;
    for (size_t i = 0; i < guarded; i++)
        vector[i] = NAN;
    game->write_vector(trial->episode->data, seat, vector);
    for (size_t i = 0; i < game->vector_size; i++) {
        if (fabsf(vector[i]) <= 1)
            continue;
        char name[PF_NAME_SIZE];
        game->name_vector(i, name);
        PF_EXPECT(trial, !isnan(vector[i]), "entry %zu of the vector, %s, is not written or is NaN",
                  i, name);
        PF_EXPECT(trial, false, "entry %zu of the vector, %s, is %g, outside -1..1", i, name,
                  vector[i]);
    }
    for (size_t i = game->vector_size; i < guarded; i++)
        PF_EXPECT(trial, isnan(vector[i]),
                  "entry %zu of the vector is written, but vector_size is %zu", i,
                  game->vector_size);
    return PF_OK;
}

static pf_status check_samples(pf_trial *trial) {
    pf_outcome outcome = pf_episode_outcome(&trial->setup, trial->episode);
    for (size_t i = 0; i < trial->game->metric_count; i++) {
        const pf_metric *metric = &trial->game->metrics[i];
        pf_sample sample = outcome.samples[i];
        PF_EXPECT(trial,
                  sample.count >= 0 &&
                      (!metric->is_rate || (sample.value >= 0 && sample.value <= sample.count)),
                  "`measure` gives %s a value of %" PRId64 " and a count of %" PRId64 "%s",
                  metric->name, sample.value, sample.count,
                  metric->is_rate ? ", which is no rate" : "");
    }
    return PF_OK;
}

static pf_status inspect_forms(pf_trial *trial) {
    for (int seat = 0; seat < trial->setup.terms.seats; seat++) {
        PF_TRY(check_state(trial, seat));
        PF_TRY(check_text(trial, trial->game, trial->episode->data, seat));
        PF_TRY(check_vector(trial, seat));
    }
    return pf_episode_over(trial->episode) ? check_samples(trial) : PF_OK;
}

// What the seats are shown: each kind of observation but the hash, and their scores.
enum { SCORE = PF_OBSERVE_HASH, SHOWN_KINDS };

static void observe(pf_trial *trial, const pf_episode *episode, int kind, pf_renderer *renderer,
                    pf_buffer *out) {
    const pf_game *game = trial->game;
    bool picture = kind == PF_OBSERVE_RGB || kind == PF_OBSERVE_GRAY;
    out->size = 0;
    for (int seat = 0; seat < (picture ? 1 : trial->setup.terms.seats); seat++) {
        if (kind == PF_OBSERVE_STATE) {
            write_state(game, episode->data, seat, out);
        } else if (kind == PF_OBSERVE_TEXT) {
            game->write_text(episode->data, seat, out);
        } else if (kind == SCORE) {
            pf_buffer_printf(out, "%" PRId64 " %d ", game->score(episode->data, seat),
                             pf_episode_lives(&trial->setup, episode, seat));
        } else {
            pf_observe_array(&trial->setup, episode, seat, kind, renderer, trial->array);
            pf_buffer_add(out, trial->array, pf_observe_layout(game, kind).bytes);
        }
    }
}

static pf_status look_alike(pf_trial *trial, pf_renderer *twin_renderer, const char *complaint) {
    for (int kind = 0; kind < SHOWN_KINDS; kind++) {
        observe(trial, trial->episode, kind, trial->renderer, &trial->text);
        observe(trial, trial->twin, kind, twin_renderer, &trial->twin_text);
        PF_EXPECT(trial,
                  trial->text.size == trial->twin_text.size &&
                      memcmp(pf_buffer_text(&trial->text), pf_buffer_text(&trial->twin_text),
                             trial->text.size) == 0,
                  "`%s` %s", kind == SCORE ? "score" : pf_observe_name(kind), complaint);
    }
    return PF_OK;
}

static pf_status inspect_secrets(pf_trial *trial) {
    const pf_game *game = trial->game;
    pf_trial_copy(trial);
    pf_episode_redraw(&trial->setup, trial->twin, ~trial->round);
    const uint8_t *before = (uint8_t *)trial->episode->data;
    uint8_t *after = (uint8_t *)trial->twin->data;
    for (size_t i = 0; i < game->view_size; i++)
        PF_EXPECT(trial, before[i] == after[i],
                  "`redraw_secrets` changes byte %zu, which is in the view", i);
    memset(after + game->view_size, 0xA5, game->state_size - game->view_size);
    return look_alike(trial, trial->renderer, "depends on a secret: on the state beyond view_size");
}

static pf_status inspect_history(pf_trial *trial) {
    pf_renderer *fresh = pf_renderer_create();
    if (!fresh)
        return PF_FAIL_MEMORY(trial->error);
    uint64_t before = pf_trial_hash(trial, trial->episode);
    pf_trial_copy(trial);
    pf_status status =
        look_alike(trial, fresh, "depends on what was shown before, and not on the view alone");
    pf_renderer_free(fresh);
    PF_TRY(status);
    PF_EXPECT(trial, !pf_renderer_fault(trial->renderer), "in `draw`, %s",
              pf_renderer_fault(trial->renderer));
    PF_EXPECT(trial, pf_trial_hash(trial, trial->episode) == before,
              "an observation changes the state");
    return PF_OK;
}

static pf_status views_are_well_formed(pf_trial *trial) {
    return along_episode(trial, 20, inspect_forms);
}

static pf_status secrets_do_not_show(pf_trial *trial) {
    return along_episode(trial, 200, inspect_secrets);
}

static pf_status views_are_pure(pf_trial *trial) {
    return along_episode(trial, 200, inspect_history);
}

static pf_status inspect_pose(pf_trial *trial) {
    const pf_picture *picture = &trial->picture;
    for (int seat = 0; seat < trial->setup.terms.seats; seat++)
        PF_TRY(check_text(trial, &picture->game, picture->view, seat));
    pf_renderer_rgb(trial->renderer, &picture->game, picture->view, (uint8_t *)trial->array);
    PF_EXPECT(trial, !pf_renderer_fault(trial->renderer), "in the animation's `draw`, %s",
              pf_renderer_fault(trial->renderer));
    return PF_OK;
}

static pf_status show_is_well_formed(pf_trial *trial) {
    enum { SHOWN_TICKS = 250, ENOUGH_POSES = 400, ONE_POSE_IN = 40 };
    const pf_picture *picture = &trial->picture;
    pf_rng rng = pf_rng_seed(trial->round);
    PF_TRY(pf_trial_begin(trial, SHOWN_TICKS, NULL));
    pf_playback_start(&trial->playback, &trial->setup, trial->episode, 0);
    for (int poses = 0; poses < ENOUGH_POSES && !pf_episode_over(trial->episode);) {
        trial->tape.bytes.size = 0;
        pf_trial_step(trial, trial->episode, &rng, &trial->tape);
        PF_TRY(pf_playback_add(&trial->playback, &trial->tape, 0, trial->error));
        for (int in_a_row = 0; pf_playback_next(&trial->playback, &trial->picture);) {
            size_t last = picture->cues ? 63 - (size_t)__builtin_clzll(picture->cues) : 0;
            PF_EXPECT(trial, pf_cue_at(trial->game, last),
                      "`%s` gives cue %zu, which is not in `cues`", picture->pose ? "pose" : "hear",
                      last);
            in_a_row = picture->pose ? in_a_row + 1 : 0;
            PF_EXPECT(trial, in_a_row < PF_MAX_POSES, "a tick has %d poses or more", PF_MAX_POSES);
            if (picture->pose && (!poses++ || pf_rng_one_in(&rng, ONE_POSE_IN)))
                PF_TRY(inspect_pose(trial));
        }
    }
    return PF_OK;
}

const pf_check pf_view_checks[] = {
    {"views", "the state, text and vector views and the metrics are well formed",
     "Close each JSON object and array, keep text within 80 columns by 40 rows, and scale each "
     "entry of the vector to -1..1.",
     views_are_well_formed},
    {"secrets", "states that differ only in their secrets look the same",
     "Put the view first in the state and the secrets after it, and read only the view when "
     "observing or drawing.",
     secrets_do_not_show},
    {"pictures", "drawing has no fault, and observing changes nothing",
     "Draw from the view alone. What a cached bitmap's painter paints must follow from its key.",
     views_are_pure},
    {"show", "cues are listed, and animations end and are well formed",
     "Give only cues below cue_count, return 0 after a tick's last pose, and keep a pose's text "
     "and picture to the rules for a view's.",
     show_is_well_formed},
    {0},
};
