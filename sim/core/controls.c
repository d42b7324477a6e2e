#include "sim/core/controls.h"

#include <stdio.h>

enum { KEYS_SIZE = 128 };

static int action_named(const pf_game *game, const char *word, size_t size) {
    for (int action = 0; action < game->minimal_actions; action++)
        if (strlen(game->actions[action].name) == size &&
            memcmp(game->actions[action].name, word, size) == 0)
            return action;
    return -1;
}

uint64_t pf_controls_parts(const pf_game *game, uint16_t action) {
    uint64_t parts = 0;
    const char *name = game->actions[action].name;
    for (size_t size; *name; name += size + (name[size] == '_')) {
        size = strcspn(name, "_");
        int part = action_named(game, name, size);
        if (part < 0)
            return UINT64_C(1) << action;
        parts |= UINT64_C(1) << part;
    }
    return parts;
}

// Writes an action's keys, and returns the arrow among them, if there is one.
static const char *write_keys(const char *keys, pf_json *json) {
    static const char *const arrows[] = {"up", "down", "left", "right"};
    const char *arrow = NULL;
    char names[KEYS_SIZE];
    snprintf(names, sizeof names, "%s", keys ? keys : "");
    pf_json_array(json, "keys");
    for (char *rest = names, *name; (name = strsep(&rest, " "));) {
        if (*name)
            pf_json_string(json, NULL, name);
        for (size_t i = 0; i < PF_COUNT(arrows); i++)
            arrow = strcmp(name, arrows[i]) == 0 ? arrows[i] : arrow;
    }
    pf_json_array_end(json);
    return arrow;
}

static void write_button(const pf_game *game, uint16_t number, pf_json *json) {
    const pf_action *action = &game->actions[number];
    char label[PF_NAME_SIZE];
    snprintf(label, sizeof label, "%s", action->name);
    for (char *gap = label; (gap = strchr(gap, '_'));)
        *gap = ' ';
    pf_json_object(json, NULL);
    pf_json_int(json, "action", number);
    pf_json_string(json, "label", label);
    pf_json_string(json, "help", action->help);
    pf_json_string(json, "direction", write_keys(action->keys, json));
    pf_json_object_end(json);
}

// A game that names no keys has a button for every move.
static void write_buttons(const pf_game *game, pf_json *json) {
    bool has_keys = false;
    for (uint16_t action = 0; action < game->minimal_actions; action++)
        has_keys |= game->actions[action].keys != NULL;
    pf_json_array(json, "buttons");
    for (uint16_t action = 0; action < game->minimal_actions; action++) {
        bool is_move = (action || !game->ticks_per_second) &&
                       pf_controls_parts(game, action) == UINT64_C(1) << action;
        if (has_keys ? game->actions[action].keys != NULL : is_move)
            write_button(game, action, json);
    }
    pf_json_array_end(json);
}

static void write_chords(const pf_game *game, pf_json *json) {
    pf_json_array(json, "chords");
    for (uint16_t action = 0; action < game->minimal_actions; action++) {
        uint64_t parts = pf_controls_parts(game, action);
        if (__builtin_popcountll(parts) < 2)
            continue;
        pf_json_object(json, NULL);
        pf_json_int(json, "action", action);
        pf_json_array(json, "parts");
        for (; parts; parts &= parts - 1)
            pf_json_int(json, NULL, __builtin_ctzll(parts));
        pf_json_array_end(json);
        pf_json_object_end(json);
    }
    pf_json_array_end(json);
}

static void write_knobs(const pf_game *game, pf_json *json) {
    pf_json_array(json, "knobs");
    for (size_t i = 0; i < game->knob_count; i++) {
        const pf_knob_control *knob = &game->knobs[i];
        pf_json_object(json, NULL);
        pf_json_string(json, "name", knob->name);
        pf_json_string(json, "axis", knob->vertical ? "y" : "x");
        pf_json_int(json, "positions", knob->positions);
        pf_json_int(json, "action", knob->action);
        if (knob->fire_action)
            pf_json_int(json, "fire_action", knob->fire_action);
        else
            pf_json_null(json, "fire_action");
        pf_json_int(json, "from_px", knob->from_px);
        pf_json_int(json, "to_px", knob->to_px);
        pf_json_object_end(json);
    }
    pf_json_array_end(json);
}

void pf_controls_write(const pf_game *game, pf_json *json) {
    pf_json_object(json, "controls");
    pf_json_bool(json, "held", game->ticks_per_second && !game->counts_presses);
    write_buttons(game, json);
    write_chords(game, json);
    write_knobs(game, json);
    pf_json_object_end(json);
}
