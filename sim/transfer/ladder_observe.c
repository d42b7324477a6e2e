// The ladder as JSON fields, numbers and text.
#include "sim/transfer/ladder_observe.h"

#include <stdio.h>

static const struct {
    const char *name, *words;
} news[] = {
    [PF_NEWS_NONE] = {NULL, "Work your way up to 999."},
    [PF_NEWS_TAKEN] = {"taken", "Transfer complete."},
    [PF_NEWS_REJECTED] = {"rejected", "Rejected! You are 001 again."},
    [PF_NEWS_BURNT_OUT] = {"burnt_out", "Burnt out. The game is over."},
    [PF_NEWS_CLEARED] = {"cleared", "The ship is cleared. The game is over."},
    [PF_NEWS_PIRATES_WON] = {"pirates_won", "Ship cleared, but the marauder won."},
    [PF_NEWS_PIRATES_BEATEN] = {"pirates_beaten", "You have beaten the pirate ship!"},
};

const char *pf_ladder_news(const pf_ship *ship) {
    return news[ship->news].words;
}

static bool picking(const pf_ship *ship) {
    return !ship->target && !pf_ship_over(ship);
}

void pf_ladder_write_state(const void *view, int seat, pf_json *json) {
    const pf_ladder_view *ladder = view;
    const pf_ship *ship = &ladder->ship;
    pf_json_string(json, "phase", picking(ship) ? "pick" : ship->target ? "duel" : "over");
    pf_json_int(json, "host", ship->host);
    pf_json_int(json, "score", ship->score);
    pf_json_int(json, "duels", ship->duels);
    pf_json_string(json, "last_duel", news[ship->news].name);
    pf_json_bool(json, "cleared", ship->cleared);
    pf_json_array(json, "aboard");
    for (int index = 0; index < PF_DROIDS; index++)
        if (pf_ship_has(ship, index))
            pf_json_int(json, NULL, pf_droids[index]);
    pf_json_array_end(json);
    pf_json_int(json, "cursor", pf_droids[ladder->cursor]);
    pf_json_int(json, "steps_left", ship->target ? ladder->duel.steps_left : ladder->steps_left);
    if (!ship->target) {
        pf_json_null(json, "duel");
        return;
    }
    pf_json_object(json, "duel");
    pf_duel_write_state(&ladder->duel, seat, json);
    pf_json_object_end(json);
}

static float class_share(int droid) {
    return (float)pf_droid_class(droid) / PF_CLASSES;
}

void pf_ladder_write_vector(const void *view, int seat, float *vector) {
    const pf_ladder_view *ladder = view;
    const pf_ship *ship = &ladder->ship;
    int target = ship->target ? ship->target : pf_droids[ladder->cursor];
    const float entries[PF_LADDER_SHIP_ENTRIES] = {
        picking(ship),           (float)ladder->steps_left / (float)ladder->duel.rules.choice_steps,
        class_share(ship->host), ship->host == PF_INFLUENCE_DEVICE,
        class_share(target),     class_share(target) - class_share(ship->host),
        ship->cleared,
    };
    memcpy(vector, entries, sizeof entries);
    for (int index = 1; index < PF_DROIDS; index++)
        vector[PF_LADDER_SHIP_ENTRIES + index - 1] = pf_ship_has(ship, index);
    if (ship->target)
        pf_duel_write_vector(&ladder->duel, seat, vector + PF_LADDER_DUEL_AT);
    else
        memset(vector + PF_LADDER_DUEL_AT, 0, PF_DUEL_VECTOR_SIZE * sizeof *vector);
}

void pf_ladder_name_vector(size_t index, char name[PF_NAME_SIZE]) {
    static const char *const entries[PF_LADDER_SHIP_ENTRIES] = {
        "picking", "pick_time", "host_class", "last_life", "target_class", "class_gap", "cleared",
    };
    if (index < PF_LADDER_SHIP_ENTRIES)
        snprintf(name, PF_NAME_SIZE, "%s", entries[index]);
    else if (index < PF_LADDER_DUEL_AT)
        snprintf(name, PF_NAME_SIZE, "aboard_%d", pf_droids[index - PF_LADDER_SHIP_ENTRIES + 1]);
    else
        pf_duel_name_vector(index - PF_LADDER_DUEL_AT, name);
}

static void write_class(const pf_ladder_view *ladder, int rank, pf_buffer *out) {
    int example = rank * 100;
    pf_buffer_printf(out, "%5d %6d %7d  ", rank,
                     pf_duel_shots(&ladder->duel.rules, PF_ROBOT, example),
                     pf_droid_points(example));
    for (int index = 0; index < PF_DROIDS; index++) {
        if (pf_droid_class(pf_droids[index]) != rank)
            continue;
        if (!pf_ship_has(&ladder->ship, index))
            pf_buffer_puts(out, "  ...");
        else
            pf_buffer_printf(out, index == ladder->cursor ? " >%d" : "  %d", pf_droids[index]);
    }
    pf_buffer_putc(out, '\n');
}

void pf_ladder_write_text(const void *view, int seat, pf_buffer *out) {
    const pf_ladder_view *ladder = view;
    const pf_ship *ship = &ladder->ship;
    pf_buffer_printf(out, "LADDER  score %d, as droid %03d\n", ship->score, ship->host);
    if (ship->target) {
        if (ship->target == PF_MARAUDER)
            pf_buffer_printf(out, "The pirate ship: one last duel, for %d points.\n",
                             ship->marauder_points);
        pf_duel_write_text(&ladder->duel, seat, out);
        return;
    }
    pf_buffer_printf(out, "%s\n", pf_ladder_news(ship));
    if (pf_ship_over(ship))
        return;
    pf_buffer_puts(out, "class  shots  points    droids\n");
    for (int rank = 1; rank < PF_CLASSES; rank++)
        write_class(ladder, rank, out);
    pf_buffer_printf(out, "You have %d shots. ",
                     pf_duel_shots(&ladder->duel.rules, PF_PLAYER, ship->host));
    if (ship->host == PF_INFLUENCE_DEVICE)
        pf_buffer_puts(out, "A loss ends the game.\n");
    else
        pf_buffer_printf(out, "A loss costs %d points and drops you to 001.\n",
                         pf_ship_cost(ship->host));
    pf_buffer_printf(
        out, "Pick a target: take_%d and so on, or move the cursor and fire. Steps left: %d\n",
        pf_droids[ladder->cursor], ladder->steps_left);
}
