// The observations of `double-dare`.
#include <stdio.h>

#include "sim/slots/double_dare.h"
#include "sim/slots/observe.h"
#include "sim/slots/shown.h"

enum { POINTS_AT = PF_RACE_VECTOR_SIZE, REELS_AT };
_Static_assert(REELS_AT + PF_WINDOWS_VECTOR_SIZE == PF_DOUBLE_DARE_VECTOR_SIZE, "size");

static const struct {
    const char *name, *told;
} events[] = {
    [PF_DARE_MIXED] = {"mixed", "pulled three different symbols, adding"},
    [PF_DARE_PAIR] = {"pair", "pulled a pair, adding"},
    [PF_DARE_TRIPLE] = {"triple", "pulled a triple, adding"},
    [PF_DARE_ONE_BAR] = {"one_bar", "pulled one bar, banking"},
    [PF_DARE_TWO_BARS] = {"two_bars", "pulled more than one bar, losing"},
    [PF_DARE_TAKEN] = {"taken", "chose take, banking"},
    [PF_DARE_START] = {NULL, NULL},
};

void pf_double_dare_write_state(const void *seen, int seat, pf_json *json) {
    const pf_dare_view *view = seen;
    pf_windows_write_state(view->reels, json, "reels");
    pf_json_int(json, "points", view->points);
    pf_json_string(json, "last", events[view->event].name);
    pf_race_write_state(&view->race, seat, json);
}

void pf_double_dare_write_vector(const void *seen, int seat, float *vector) {
    const pf_dare_view *view = seen;
    pf_race_write_vector(&view->race, seat, vector);
    vector[POINTS_AT] = pf_vector_share(view->points, 2 * (int64_t)view->race.goal);
    pf_windows_write_vector(view->reels, vector + REELS_AT);
}

void pf_double_dare_name_vector(size_t index, char name[PF_NAME_SIZE]) {
    if (index >= REELS_AT)
        pf_windows_name_vector("reel", index - REELS_AT, name);
    else
        snprintf(name, PF_NAME_SIZE, "%s",
                 index < POINTS_AT ? pf_race_vector_name(index) : "points");
}

static void write_heading(const pf_dare_view *view, int seat, pf_buffer *out) {
    pf_buffer_printf(out, "DOUBLE DARE    This turn's points: %d\n\n", view->points);
    pf_race_write_pots(&view->race, seat, out);
}

static void write_rules(const pf_dare_rules *rules, pf_buffer *out) {
    pf_buffer_printf(out,
                     "\n  no bar     a triple adds %d, a pair adds %d; pull again or take\n"
                     "  one bar    the points are banked and the turn ends\n"
                     "  more bars  the points are lost and the turn ends\n"
                     "  Each reel shows a bar with chance %d in %d.\n\n",
                     rules->pay_triple, rules->pay_pair, rules->weight_bar,
                     rules->weight_bar + (PF_SYMBOLS - 1) * rules->weight_other);
}

void pf_double_dare_write_text(const void *seen, int seat, pf_buffer *out) {
    const pf_dare_view *view = seen;
    write_heading(view, seat, out);
    pf_windows_write_text(view->reels, out);
    write_rules(&view->rules, out);
    if (view->event != PF_DARE_START)
        pf_buffer_printf(out, "%s %s %d.\n", pf_race_last_mover(&view->race, seat),
                         events[view->event].told, view->moved);
    if (pf_race_write_turn(&view->race, seat, out))
        pf_buffer_printf(out, "Your move: pull again, or take %d.\n", view->points);
}

void pf_double_dare_write_pose(const void *shown, int seat, pf_buffer *out) {
    const pf_reels_pose *pose = shown;
    write_heading(&pose->dare, seat, out);
    pf_windows_write_roll(&pose->roll, out);
    write_rules(&pose->dare.rules, out);
    pf_race_write_pull(&pose->dare.race, seat, out);
}
