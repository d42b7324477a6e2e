#include "proto/vec_config.h"

#include <stdlib.h>

#include "proto/game.h"

enum { ROWS_COMPARED = 32 }; // a row that equals one of so many before it shares that one's setup

static const char *const channel_names[] = {"first", "last", NULL};

const pf_field pf_pipeline_fields[] = {
    {"frame_stack", PF_FIELD_INT, "Give the last so many observations.", .min = 1,
     .max = PF_VEC_MAX_STACK},
    {"img_size", PF_FIELD_ARRAY, "The [height, width] of `gray` or `rgb`."},
    {"channels", PF_FIELD_CHOICE, "Where a picture's channels go; stacked frames join them.",
     .choices = channel_names},
    {"episodic_life", PF_FIELD_BOOL, "Report a lost life as an episode's end."},
    {"clip_reward", PF_FIELD_BOOL, "Give only the sign of each reward."},
    {"noop_max", PF_FIELD_INT, "Open each episode with action 0 for 1 to so many ticks.", .min = 0,
     .max = PF_VEC_MAX_NOOPS},
    {"max_episode_steps", PF_FIELD_INT, "Truncate after so many steps, whatever their ticks.",
     .min = 1, .max = UINT32_MAX},
    {0},
};

static pf_status read_size(const cJSON *size, pf_pipeline *pipeline, pf_error *error) {
    int64_t height = 0, width = 0;
    if (cJSON_GetArraySize(size) != 2)
        return pf_field_fail(size, "img_size", "a height and a width", error);
    PF_TRY(pf_read_int(size->child, "img_size", 1, PF_SCREEN_HEIGHT, &height, error));
    PF_TRY(pf_read_int(size->child->next, "img_size", 1, PF_SCREEN_WIDTH, &width, error));
    pipeline->height = (int)height;
    pipeline->width = (int)width;
    return PF_OK;
}

pf_status pf_read_pipeline(const cJSON *params, unsigned kinds, pf_pipeline *pipeline,
                           pf_error *error) {
    *pipeline = (pf_pipeline){
        .frame_stack = (int)pf_get_int(params, "frame_stack", 1),
        .channels = PF_CHANNELS_FIRST + pf_get_choice(params, "channels", channel_names, -1),
        .episodic_life = pf_get_bool(params, "episodic_life", false),
        .clip_reward = pf_get_bool(params, "clip_reward", false),
        .noop_max = (uint32_t)pf_get_int(params, "noop_max", 0),
        .max_episode_steps = (uint32_t)pf_get_int(params, "max_episode_steps", 0),
    };
    if (pf_get(params, "img_size"))
        PF_TRY(read_size(pf_get(params, "img_size"), pipeline, error));
    kinds &= 1U << PF_OBSERVE_VECTOR | 1U << PF_OBSERVE_GRAY | 1U << PF_OBSERVE_RGB;
    if (kinds && (pipeline->frame_stack > 1 || pipeline->height || pipeline->channels)) {
        if (kinds & (kinds - 1))
            return PF_FAIL(error, PF_INVALID, "observe",
                           "frame_stack, img_size and channels shape one observation; 'observe' "
                           "has more than one of vector, gray and rgb");
        pipeline->kind = (pf_observation)__builtin_ctz(kinds);
    }
    return pf_pipeline_check(pipeline, error);
}

static pf_setup *setups_of(const pf_assignment *assignment, size_t *count) {
    *count = assignment->setups.size / sizeof(pf_setup);
    return (pf_setup *)assignment->setups.data;
}

static pf_status add_setup(pf_assignment *assignment, const cJSON *row, const pf_setup *base,
                           pf_error *error) {
    static const pf_field fields[] = {
        {"options", PF_FIELD_OBJECT},
        {"seats", PF_FIELD_ARRAY},
        {"max_steps", PF_FIELD_INT, .min = 1, .max = UINT32_MAX},
        {0},
    };
    if (!cJSON_IsObject(row))
        return pf_field_fail(row, "rows", "a list of objects and nulls", error);
    PF_TRY(pf_fields_check(row, fields, "field", error));
    pf_env_config config;
    pf_options options = pf_options_default(base->game->options);
    PF_TRY(pf_read_options(pf_get(row, "options"), base->game, &options, error));
    PF_TRY(pf_env_config_init(&config, base->game, &options, error));
    config.setup.repeat = base->repeat;
    config.setup.sticky = base->sticky;
    PF_TRY(pf_env_config_read(&config, row, error));
    if (config.open)
        return PF_FAIL(error, PF_REFUSED, "seats", "a vector has no open seats");
    if (!pf_buffer_reserve(&assignment->setups, sizeof config.setup))
        return PF_FAIL_MEMORY(error);
    PF_TRY(pf_setup_prepare(&config.setup, error));
    pf_buffer_add(&assignment->setups, &config.setup, sizeof config.setup);
    return PF_OK;
}

pf_status pf_assignment_read(pf_assignment *assignment, const cJSON *rows, const pf_setup *base,
                             size_t count, pf_error *error) {
    *assignment = (pf_assignment){.choices = malloc(count * sizeof(int32_t))};
    if (!assignment->choices)
        return PF_FAIL_MEMORY(error);
    if ((size_t)cJSON_GetArraySize(rows) != count)
        return PF_FAIL(error, PF_INVALID, "rows",
                       "'rows' must have an item for each instance, which is %zu, not %d", count,
                       cJSON_GetArraySize(rows));
    const cJSON *recent[ROWS_COMPARED], *row = rows->child;
    int32_t made = 0;
    for (size_t i = 0; i < count; i++, row = row->next) {
        int32_t *choice = &assignment->choices[i];
        *choice = -1;
        if (cJSON_IsNull(row))
            continue;
        for (int32_t at = made - 1; *choice < 0 && at >= pf_max(made - ROWS_COMPARED, 0); at--)
            *choice = cJSON_Compare(row, recent[at % ROWS_COMPARED], true) ? at : -1;
        if (*choice >= 0)
            continue;
        pf_error cause;
        if (add_setup(assignment, row, base, &cause) != PF_OK)
            return PF_FAIL(error, cause.status, "rows", "row %zu: %s", i, cause.message);
        recent[made % ROWS_COMPARED] = row;
        *choice = made++;
    }
    return PF_OK;
}

pf_status pf_assignment_apply(pf_assignment *assignment, pf_vec *vec, pf_error *error) {
    size_t count = 0;
    pf_setup *setups = setups_of(assignment, &count);
    return pf_vec_assign(vec, setups, count, assignment->choices, error);
}

void pf_assignment_free(pf_assignment *assignment) {
    size_t count = 0;
    for (pf_setup *setups = setups_of(assignment, &count); count;)
        pf_setup_release(&setups[--count]);
    pf_buffer_free(&assignment->setups);
    free(assignment->choices);
    assignment->choices = NULL;
}

void pf_assignment_write_row(const pf_setup *setup, pf_json *json) {
    pf_json_object(json, NULL);
    pf_options_write(setup->game->options, &setup->options, json, "options");
    pf_json_array(json, "seats");
    for (int seat = 0; seat < setup->terms.seats; seat++) {
        pf_buffer spec = {0};
        if (setup->policies[seat].kind)
            pf_policy_print(&setup->policies[seat], &spec);
        pf_json_string(json, NULL, spec.size ? pf_buffer_text(&spec) : "me");
        json->out->failed |= spec.failed;
        pf_buffer_free(&spec);
    }
    pf_json_array_end(json);
    pf_json_int(json, "max_steps", setup->max_steps);
    pf_json_object_end(json);
}
