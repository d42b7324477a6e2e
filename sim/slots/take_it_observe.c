// The observations of `take-it`.
#include <stdio.h>

#include "sim/slots/observe.h"
#include "sim/slots/shown.h"
#include "sim/slots/take_it.h"

enum { REELS_AT = PF_RACE_VECTOR_SIZE, BEFORE_AT = REELS_AT + PF_WINDOWS_VECTOR_SIZE };
_Static_assert(BEFORE_AT + PF_WINDOWS_VECTOR_SIZE == PF_TAKE_IT_VECTOR_SIZE, "size");

void pf_take_it_write_state(const void *seen, int seat, pf_json *json) {
    const pf_take_view *view = seen;
    pf_windows_write_state(view->reels, json, "reels");
    pf_windows_write_state(view->before, json, "before");
    pf_json_string(json, "last",
                   !view->race.turns ? NULL
                   : view->uncovered ? "uncovered"
                                     : "taken");
    pf_json_int(json, "payoff", view->won);
    pf_race_write_state(&view->race, seat, json);
}

void pf_take_it_write_vector(const void *seen, int seat, float *vector) {
    const pf_take_view *view = seen;
    pf_race_write_vector(&view->race, seat, vector);
    pf_windows_write_vector(view->reels, vector + REELS_AT);
    pf_windows_write_vector(view->before, vector + BEFORE_AT);
}

void pf_take_it_name_vector(size_t index, char name[PF_NAME_SIZE]) {
    if (index >= BEFORE_AT)
        pf_windows_name_vector("before", index - BEFORE_AT, name);
    else if (index >= REELS_AT)
        pf_windows_name_vector("reel", index - REELS_AT, name);
    else
        snprintf(name, PF_NAME_SIZE, "%s", pf_race_vector_name(index));
}

static void write_heading(const pf_take_view *view, int seat, pf_buffer *out) {
    pf_buffer_puts(out, "TAKE IT\n\n");
    pf_race_write_pots(&view->race, seat, out);
}

static void write_spun_from(const uint8_t reels[PF_REELS], pf_buffer *out) {
    pf_buffer_printf(out, "  Before this spin: %s, %s, %s.\n", pf_symbol_name(reels[0]),
                     pf_symbol_name(reels[1]), pf_symbol_name(reels[2]));
}

static void write_rules(const pf_take_rules *rules, pf_buffer *out) {
    pf_buffer_printf(
        out,
        "\n  take  wins %d if the outer reels match\n"
        "  pull  uncovers the middle: a bar wins 0; else a triple %d, any pair %d\n"
        "  Each pull costs 1. Reels roll in the order bar, slash, checker, circle.\n\n",
        rules->pay_pair, rules->pay_triple, rules->pay_pair);
}

void pf_take_it_write_text(const void *seen, int seat, pf_buffer *out) {
    const pf_take_view *view = seen;
    const pf_take_rules *rules = &view->rules;
    write_heading(view, seat, out);
    pf_windows_write_text(view->reels, out);
    if (view->race.turns || view->race.pulled)
        write_spun_from(view->before, out);
    write_rules(rules, out);
    if (view->race.turns && !view->race.pulled)
        pf_buffer_printf(out, "%s %s and won %d.\n", pf_race_last_mover(&view->race, seat),
                         view->uncovered ? "uncovered the middle" : "took the outer reels",
                         view->won);
    if (pf_race_write_turn(&view->race, seat, out))
        pf_buffer_printf(out, "Your move: take %d, or pull to uncover the middle.\n",
                         pf_take_pay(rules, view->reels, PF_RACE_TAKE));
}

void pf_take_it_write_pose(const void *shown, int seat, pf_buffer *out) {
    const pf_reels_pose *pose = shown;
    const pf_take_view *view = &pose->take;
    write_heading(view, seat, out);
    pf_windows_write_roll(&pose->roll, out);
    write_spun_from(view->race.pulled ? view->before : view->reels, out);
    write_rules(&view->rules, out);
    if (view->race.pulled)
        pf_buffer_puts(out, "The cover opens...\n");
    else
        pf_race_write_pull(&view->race, seat, out);
}
