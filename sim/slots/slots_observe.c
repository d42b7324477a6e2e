// The observations of `slots`.
#include <inttypes.h>
#include <stdio.h>

#include "sim/slots/observe.h"
#include "sim/slots/shown.h"
#include "sim/slots/slots.h"

static const char *const statuses[] = {
    [PF_SLOTS_PLAYING] = "playing",         [PF_SLOTS_BUST] = "bust",
    [PF_SLOTS_BANK_BROKEN] = "bank_broken", [PF_SLOTS_STOPPED] = "stopped",
    [PF_SLOTS_PULLS_DONE] = "pulls_done",
};

static const char *const vector_names[] = {"pot", "gain", "pulls_done"};
_Static_assert(PF_COUNT(vector_names) + PF_WINDOWS_VECTOR_SIZE == PF_SLOTS_VECTOR_SIZE, "size");

// The line of the last pull. The reels that the episode starts with pay nothing.
static pf_slots_line last_line(const pf_slots_view *view) {
    return view->pulls ? pf_slots_line_of(view->reels) : PF_LINE_NONE;
}

void pf_slots_write_state(const void *seen, int seat, pf_json *json) {
    (void)seat;
    const pf_slots_view *view = seen;
    pf_windows_write_state(view->reels, json, "reels");
    pf_json_int(json, "pot", view->pot);
    pf_json_int(json, "payoff", view->rules.pays[last_line(view)]);
    pf_json_int(json, "pulls", view->pulls);
    pf_json_string(json, "status", statuses[view->status]);
}

void pf_slots_write_vector(const void *seen, int seat, float *vector) {
    (void)seat;
    const pf_slots_view *view = seen;
    const pf_slots_rules *rules = &view->rules;
    vector[0] = pf_vector_share(view->pot, (int64_t)rules->bank + 1);
    vector[1] = pf_vector_share(view->pot - rules->pot, (int64_t)rules->bank + 1);
    vector[2] = rules->pulls ? pf_vector_share(view->pulls, rules->pulls) : 0;
    pf_windows_write_vector(view->reels, vector + PF_COUNT(vector_names));
}

void pf_slots_name_vector(size_t index, char name[PF_NAME_SIZE]) {
    if (index < PF_COUNT(vector_names))
        snprintf(name, PF_NAME_SIZE, "%s", vector_names[index]);
    else
        pf_windows_name_vector("reel", index - PF_COUNT(vector_names), name);
}

static void write_pay_table(const pf_slots_view *view, bool marked, pf_buffer *out) {
    static const struct {
        pf_slots_line line;
        const char *reels;
    } rows[] = {
        {PF_LINE_THREE_SLASHES, "slash   slash   slash"},
        {PF_LINE_THREE_CHECKERS, "checker checker checker"},
        {PF_LINE_THREE_CIRCLES, "circle  circle  circle"},
        {PF_LINE_THREE_BARS, "bar     bar     bar"},
        {PF_LINE_TWO_BARS, "bar     bar     any"},
        {PF_LINE_BAR, "bar     any     any"},
        {PF_LINE_NONE, "anything else"},
    };
    for (size_t i = 0; i < PF_COUNT(rows); i++) {
        bool shown = marked && rows[i].line == last_line(view);
        pf_buffer_printf(out, "  %-24s %+6d%s\n", rows[i].reels,
                         pf_slots_net(&view->rules, rows[i].line), shown ? "  <- last pull" : "");
    }
}

static void write_prospect(const pf_slots_view *view, pf_buffer *out) {
    static const char *const endings[] = {
        [PF_SLOTS_BUST] = "The pot is gone.",
        [PF_SLOTS_BANK_BROKEN] = "You have broken the bank.",
        [PF_SLOTS_STOPPED] = "You left with the pot.",
        [PF_SLOTS_PULLS_DONE] = "That was the last pull.",
    };
    if (view->status != PF_SLOTS_PLAYING)
        pf_buffer_printf(out, "\n%s\n", endings[view->status]);
    else if (view->rules.pulls)
        pf_buffer_printf(out, "\nPulls to go: %u. Your move: pull.\n",
                         (uint32_t)view->rules.pulls - view->pulls);
    else
        pf_buffer_printf(out, "\nThe game ends at 0 or above %d. Your move: pull, or stop.\n",
                         view->rules.bank);
}

static void write_heading(const pf_slots_view *view, pf_buffer *out) {
    pf_buffer_printf(out, "VEGAS SLOTS    Pot: %" PRId64 "    Pulls: %u\n\n", view->pot,
                     view->pulls);
}

void pf_slots_write_text(const void *seen, int seat, pf_buffer *out) {
    (void)seat;
    const pf_slots_view *view = seen;
    write_heading(view, out);
    pf_windows_write_text(view->reels, out);
    pf_buffer_putc(out, '\n');
    write_pay_table(view, view->pulls, out);
    write_prospect(view, out);
}

void pf_slots_write_pose(const void *shown, int seat, pf_buffer *out) {
    (void)seat;
    const pf_reels_pose *pose = shown;
    write_heading(&pose->slots, out);
    pf_windows_write_roll(&pose->roll, out);
    pf_buffer_putc(out, '\n');
    write_pay_table(&pose->slots, false, out);
    pf_buffer_puts(out, "\nYou pull...\n");
}
