// The games' default keys, and a player's changes to them.
#include "clients/cli/play/keymap.h"

#include <stdio.h>
#include <stdlib.h>

static void bind_defaults(pf_keymap *keymap, uint16_t action) {
    char names[128];
    snprintf(names, sizeof names, "%s", keymap->game->actions[action].keys);
    for (char *rest = names, *name; (name = strsep(&rest, " "));) {
        int key = PF_KEY_NONE;
        if (pf_key_parse(name, &key, NULL) != PF_OK)
            continue;
        bool second = key == PF_KEY_ENTER || (key >= PF_KEY_UP && key <= PF_KEY_LEFT);
        keymap->keys[key] = (pf_binding){true, .action = action, .seat = keymap->shared && second};
    }
}

void pf_keymap_init(pf_keymap *keymap, const pf_game *game, bool shared) {
    *keymap = (pf_keymap){.game = game, .shared = shared};
    for (uint16_t action = 0; action < game->minimal_actions; action++)
        if (game->actions[action].keys)
            bind_defaults(keymap, action);
    if (shared && !keymap->keys[PF_KEY_ENTER].bound) {
        keymap->keys[PF_KEY_ENTER] = keymap->keys[' '];
        keymap->keys[PF_KEY_ENTER].seat = 1;
    }
}

static char *trim(char *text) {
    text += strspn(text, " ");
    for (size_t size = strlen(text); size && text[size - 1] == ' ';)
        text[--size] = '\0';
    return text;
}

static pf_status choose_one(pf_keymap *keymap, int seat, char *pair, pf_error *error) {
    char *equals = strchr(pair, '=');
    if (!equals)
        return PF_FAIL(error, PF_INVALID, NULL, "'%s' is not ACTION=KEY", pair);
    *equals = '\0';
    uint16_t action = 0;
    int key = PF_KEY_NONE;
    PF_TRY(pf_game_find_action(keymap->game, trim(pair), &action, error));
    PF_TRY(pf_key_parse(trim(equals + 1), &key, error));
    pf_binding *binding = &keymap->keys[key];
    if (binding->chosen && (binding->action != action || binding->seat != seat))
        return PF_FAIL(error, PF_INVALID, NULL, "the key '%s' is given twice", trim(equals + 1));
    for (pf_binding *old = keymap->keys; old < keymap->keys + PF_KEYS; old++)
        if (!old->chosen && old->action == action && old->seat == seat)
            old->bound = false;
    *binding = (pf_binding){.bound = true, .chosen = true, .action = action, .seat = seat};
    return PF_OK;
}

pf_status pf_keymap_choose(pf_keymap *keymap, int seat, const char *list, pf_error *error) {
    char *copy = strdup(list);
    if (!copy)
        return PF_FAIL_MEMORY(error);
    pf_status status = PF_OK;
    for (char *rest = copy, *pair; status == PF_OK && (pair = strsep(&rest, ","));)
        status = choose_one(keymap, seat, pair, error);
    free(copy);
    return status;
}

void pf_keymap_print(const pf_keymap *keymap, int seat, pf_buffer *out) {
    for (uint16_t action = 0; action < keymap->game->action_count; action++) {
        bool any = false;
        for (int key = PF_KEYS - 1; key >= 0; key--) {
            const pf_binding *binding = &keymap->keys[key];
            if (!binding->bound || binding->action != action || binding->seat != seat)
                continue;
            char name[PF_NAME_SIZE], room[2];
            if (!any)
                pf_buffer_printf(out, "%s: ", pf_game_action_name(keymap->game, action, name));
            pf_buffer_printf(out, "%s%s", any ? "/" : "", pf_key_name(key, room));
            any = true;
        }
        if (any)
            pf_buffer_putc(out, '\t');
    }
}
