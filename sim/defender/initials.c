// Entering initials, and the table of the episode's games.
#include <string.h>

#include "sim/defender/rules.h"

enum { REPEAT_STEPS = 10, PATIENCE_STEPS = 60 * DEF_SECOND };

// The letter `way` places on, in a ring of a space and A to Z.
static char next_letter(char letter, int way) {
    static const char ring[] = " ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    const int size = sizeof(ring) - 1, place = letter == ' ' ? 0 : letter - 'A' + 1;
    return ring[(place + way + size) % size];
}

bool pf_defender_edit_initials(pf_defender *game, unsigned controls, unsigned pressed) {
    pf_defender_view *view = &game->view;
    int way = !!(controls & DEF_UP) - !!(controls & DEF_DOWN);
    view->repeat_timer -= view->repeat_timer > 0;
    if (way && (pressed || !view->repeat_timer)) {
        char *letter = &def_turn(game)->initials[view->cursor];
        *letter = next_letter(*letter, way);
        view->repeat_timer = REPEAT_STEPS;
        def_sound(game, DEF_SOUND_LETTER);
    }
    if (pressed & DEF_FIRE) {
        view->cursor++;
        def_sound(game, DEF_SOUND_LETTER);
    }
    return view->cursor == DEF_INITIALS || view->phase_ticks >= PATIENCE_STEPS;
}

void pf_defender_enter_score(pf_defender *game) {
    pf_defender_view *view = &game->view;
    const pf_defender_player *player = def_turn(game);
    int row = view->table_rows++;
    for (; row > 0 && view->table[row - 1].score < player->score; row--)
        view->table[row] = view->table[row - 1];
    view->table[row] =
        (pf_defender_entry){.score = player->score, .wave = player->wave, .seat = view->turn};
    memcpy(view->table[row].initials, player->initials, DEF_INITIALS);
}

bool pf_defender_entered_name(const void *any_view, int seat, char name[PF_NAME_SIZE]) {
    const pf_defender_view *view = any_view;
    for (int row = 0; row < view->table_rows; row++) {
        if (view->table[row].seat != seat)
            continue;
        const char *first = view->table[row].initials, *end = first + DEF_INITIALS;
        while (first < end && *first == ' ')
            first++;
        while (first < end && end[-1] == ' ')
            end--;
        memcpy(name, first, (size_t)(end - first));
        name[end - first] = '\0';
        return first < end;
    }
    return false;
}
