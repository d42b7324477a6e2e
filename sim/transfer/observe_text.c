// The duel as a drawing in characters, with what each of the seat's wires would do.
#include <stdio.h>

#include "sim/transfer/duel.h"
#include "sim/transfer/observe.h"
#include "sim/transfer/ship.h"

enum { STRETCH = 4, SIDE_WIDTH = PF_POINTS * STRETCH + PF_STAGES };

const char *pf_droid_name(int droid, char room[PF_NAME_SIZE]) {
    if (droid == PF_MARAUDER)
        return "XXX";
    snprintf(room, PF_NAME_SIZE, "%03d", droid);
    return room;
}

// One row of a side, from its edge to the column.
static void draw_wire(const pf_side *side, int colour, int row, char line[SIDE_WIDTH]) {
    static const char *const marks[] = {"xGCSJ- /\\\\/", "xGCSJ- \\//\\"}; // by side and slot
    bool wired = true;
    for (int point = 0; point < PF_POINTS; point++) {
        char *stretch = line + point * (STRETCH + 1);
        char look = !wired ? ' ' : side->points[point][row] ? '=' : '-';
        memset(stretch, look, STRETCH);
        if (point == PF_POINT_INNER)
            break;
        pf_slot slot = side->slots[point][row];
        stretch[STRETCH] = slot == PF_SLOT_WIRE ? look : marks[colour][slot];
        bool capped = slot == PF_SLOT_SPLITTER_TOP || slot == PF_SLOT_SPLITTER_BOTTOM ||
                      slot == PF_SLOT_JOINER;
        if (capped && wired)
            memcpy(stretch + STRETCH - 2, (char[]){'x', ' '}, 2);
        wired = pf_slot_inputs(slot, row) != 0;
    }
}

static void write_rows(const char *words, pf_rows rows, pf_buffer *out) {
    for (const char *gap = words; rows; gap = ",")
        pf_buffer_printf(out, "%s%d", gap, pf_rows_take(&rows));
}

static void write_advice(const pf_forecast *forecast, int colour, int wire, pf_buffer *out) {
    const pf_circuit *circuit = &forecast->duel->sides[colour].circuit;
    pf_rows cells = circuit->feeds[wire], partners = 0;
    for (pf_rows rest = cells; rest;)
        partners |= circuit->needs[pf_rows_take(&rest)] & ~pf_row(wire);
    if (forecast->power[colour][wire])
        pf_buffer_puts(out, " live");
    else if (cells && forecast->duel->unhinted)
        pf_buffer_puts(out, "     ");
    else if (cells)
        pf_buffer_printf(out, " %+4d", pf_forecast_gain(forecast, colour, wire));
    else
        pf_buffer_puts(out, " dead");
    write_rows("  ", cells, out);
    write_rows(" with ", partners, out);
    if (cells & circuit->lasting)
        pf_buffer_puts(out, " G");
    if (cells & circuit->changed)
        pf_buffer_puts(out, " C");
}

static void write_row(const pf_forecast *forecast, int seat, int row, pf_buffer *out) {
    const pf_duel *duel = forecast->duel;
    char left[SIDE_WIDTH], right[SIDE_WIDTH];
    draw_wire(&duel->sides[PF_SIDE_LEFT], PF_SIDE_LEFT, row, left);
    draw_wire(&duel->sides[PF_SIDE_RIGHT], PF_SIDE_RIGHT, row, right);

    int colour = pf_duel_side(duel, seat), on_left = duel->player_side;
    const char *owner = duel->cells[row] == colour ? " YOU " : " foe ";
    if (duel->phase == PF_PHASE_CHOICE)
        owner = duel->cells[row] == PF_SIDE_LEFT ? "L    " : "    R";
    pf_buffer_printf(out, "%2d %s %.*s[%s]", row, duel->cursors[on_left] == row ? ">>" : "  ",
                     SIDE_WIDTH, left, owner);
    for (int at = SIDE_WIDTH - 1; at >= 0; at--)
        pf_buffer_putc(out, right[at]);
    pf_buffer_printf(out, " %s %2d", duel->cursors[!on_left] == row ? "<<" : "  ", row);
    if (duel->phase == PF_PHASE_PLAY)
        write_advice(forecast, colour, row, out);
    pf_buffer_putc(out, '\n');
}

static void write_seat(const pf_duel *duel, int seat, const char *who, pf_buffer *out) {
    char room[PF_NAME_SIZE];
    pf_buffer_printf(out, "%s droid %s, %d shot%s", who, pf_droid_name(duel->droids[seat], room),
                     duel->shots[seat], duel->shots[seat] == 1 ? "" : "s");
    if (duel->phase == PF_PHASE_PLAY) {
        pf_buffer_printf(out, ", on the %s, cursor ",
                         pf_duel_side(duel, seat) == PF_SIDE_LEFT ? "left" : "right");
        if (duel->cursors[seat] == PF_PARKED)
            pf_buffer_puts(out, "parked");
        else
            pf_buffer_printf(out, "on wire %d", duel->cursors[seat]);
    }
    pf_buffer_putc(out, '\n');
}

static void write_standing(const pf_forecast *forecast, int seat, pf_buffer *out) {
    const pf_duel *duel = forecast->duel;
    int colour = pf_duel_side(duel, seat), wires = duel->rules.wires;
    int now = pf_rows_count(pf_duel_cells(duel, colour)),
        last = pf_rows_count(forecast->cells[colour]);
    if (duel->rules.bypass) {
        pf_buffer_puts(out, "The duel is bypassed: the player wins, whatever anyone does.\n");
    } else if (duel->phase == PF_PHASE_OVER) {
        const char *did = duel->winner == PF_NOBODY ? "drew"
                          : duel->winner == seat    ? "won"
                                                    : "lost";
        pf_buffer_printf(out, "You %s, %d cells to %d.\n", did, now, wires - now);
    } else if (!duel->steps_left) { // only in a pose
        pf_buffer_printf(out, "Cells: you %d, foe %d.\nTime is up, and the power runs out...\n",
                         now, wires - now);
    } else if (duel->phase == PF_PHASE_CHOICE) {
        pf_buffer_printf(out, "%s The left can paint %d cells its colour, the right %d.\n",
                         seat == PF_PLAYER ? "Choose: left or right." : "The foe is choosing.",
                         pf_side_winnable(&duel->sides[PF_SIDE_LEFT]),
                         pf_side_winnable(&duel->sides[PF_SIDE_RIGHT]));
    } else {
        pf_buffer_printf(out, "Cells: you %d, foe %d. ", now, wires - now);
        if (!duel->unhinted)
            pf_buffer_printf(out, "If nobody fires again: you %d, foe %d. ", last, wires - last);
        pf_buffer_printf(out, "%d win.\n", wires / 2 + 1);
        pf_buffer_printf(
            out,
            "Move with up and down (from the park: down to wire 0, up to wire %d), then fire.\n",
            wires - 1);
    }
}

void pf_duel_write_text(const void *view, int seat, pf_buffer *out) {
    const pf_duel *duel = view;
    pf_forecast forecast;
    pf_forecast_make(&forecast, duel);
    bool playing = duel->phase == PF_PHASE_PLAY;

    pf_buffer_printf(out, "TRANSFER  board %u", (unsigned)duel->boards);
    if (duel->phase != PF_PHASE_OVER)
        pf_buffer_printf(out, ", steps left to %s: %d", playing ? "play" : "choose",
                         duel->steps_left);
    pf_buffer_putc(out, '\n');
    write_seat(duel, seat, "You:", out);
    write_seat(duel, !seat, "Foe:", out);
    pf_buffer_printf(out, "%10s%31s%s\n", "LEFT", "RIGHT",
                     !playing         ? ""
                     : duel->unhinted ? "             your wire's cells"
                                      : "       gain  your wire's cells");
    for (int row = 0; row < duel->rules.wires; row++)
        write_row(&forecast, seat, row, out);
    write_standing(&forecast, seat, out);
    pf_buffer_printf(
        out,
        "= live  x dead end  G generator (stays on)  C changer (paints the other colour)\n"
        "S splitter  J joiner (needs both arms live)  The %s paints last in a tie.\n",
        duel->first == PF_SIDE_LEFT ? "right" : "left");
}
