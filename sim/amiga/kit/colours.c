// Collects colour changes by row, for the Copper list.
#include <limits.h>
#include <stdlib.h>

#include "sim/amiga/kit/canvas.h"

static bool is_register(pf_canvas *canvas, int index) {
    bool is = index >= 0 && index < PF_COLOUR_REGISTERS;
    if (!is)
        pf_canvas_fault(canvas, "a colour register is outside 0 to 31");
    return is;
}

void pf_colour_set(pf_canvas *canvas, int index, uint16_t colour) {
    pf_palette_set(canvas, index, &colour, 1);
}

void pf_palette_set(pf_canvas *canvas, int first, const uint16_t *colours, int count) {
    for (int i = 0; i < count && is_register(canvas, first + i); i++)
        canvas->chips.reg.colour[first + i] = colours[i] & 0xFFF;
}

// A row's plan, if there is room for `count` more changes to a register.
static pf_row_plan *plan_for(pf_canvas *canvas, int y, int index, int count) {
    if (y < 0 || y >= PF_SCREEN_HEIGHT || !is_register(canvas, index))
        return NULL;
    if (canvas->change_count + count > PF_MAX_COLOUR_CHANGES) {
        pf_canvas_fault(canvas, "the frame has more than 16384 colour changes");
        return NULL;
    }
    uint64_t *rows = &canvas->colour_rows[y / 64], bit = UINT64_C(1) << y % 64;
    if (!(*rows & bit))
        canvas->rows[y] = (pf_row_plan){0};
    *rows |= bit;
    return &canvas->rows[y];
}

void pf_copper_colour(pf_canvas *canvas, int y, int index, uint16_t colour) {
    if (y <= 0) {
        pf_colour_set(canvas, index, colour);
        return;
    }
    pf_row_plan *plan = plan_for(canvas, y, index, 1);
    if (!plan)
        return;
    uint16_t added = (uint16_t)canvas->change_count++;
    canvas->changes[added] = (pf_colour_change){(uint16_t)index, colour};
    if (plan->count++)
        canvas->changes[plan->last].next = added;
    else
        plan->first = added;
    plan->last = added;
}

void pf_copper_palette(pf_canvas *canvas, int y, int first, const uint16_t *colours, int count) {
    for (int i = 0; i < count; i++)
        pf_copper_colour(canvas, y, first + i, colours[i]);
}

// The step, of `steps`, at which a component that moves by `span` has moved by more than `done`.
static int next_move(int done, int span, int steps) {
    return done < span && steps > 0 ? ((2 * done + 1) * steps + 2 * span - 1) / (2 * span)
                                    : INT_MAX;
}

// Each component moves at rows that can be worked out, so the rows between cost nothing.
void pf_copper_gradient(pf_canvas *canvas, int y, int height, int index, uint16_t from,
                        uint16_t to) {
    int spans[3], done[3] = {0}, next[3], steps = height - 1, colour = from & 0xFFF;
    for (int part = 0; part < 3; part++) {
        spans[part] = (to >> 4 * part & 15) - (from >> 4 * part & 15);
        next[part] = next_move(0, abs(spans[part]), steps);
    }
    for (int step = 0; step <= steps && y + step < PF_SCREEN_HEIGHT;) {
        for (int part = 0; part < 3; part++) {
            while (next[part] <= step) {
                colour += (int)pf_sign(spans[part]) * (1 << 4 * part);
                next[part] = next_move(++done[part], abs(spans[part]), steps);
            }
        }
        pf_copper_colour(canvas, y + step, index, (uint16_t)colour);
        step = (int)pf_min(next[0], pf_min(next[1], next[2]));
    }
}

void pf_copper_along(pf_canvas *canvas, int x, int y, int index, const uint16_t *colours,
                     int count) {
    for (; x < 0 && count > 0; x += 8, count--)
        colours++;
    count = (int)pf_min(count, (PF_SCREEN_WIDTH - x + 7) / 8);
    pf_row_plan *plan = count > 0 ? plan_for(canvas, y, index, count) : NULL;
    if (!plan)
        return;
    if (plan->along_count)
        pf_canvas_fault(canvas, "a row has two runs of colour changes along it");
    plan->along_x = (int16_t)x;
    plan->along_first = (uint16_t)canvas->change_count;
    plan->along_count = (uint16_t)count;
    for (int i = 0; i < count; i++)
        canvas->changes[canvas->change_count++] = (pf_colour_change){(uint16_t)index, colours[i]};
}

uint16_t pf_colour_mix(uint16_t from, uint16_t to, int step, int steps) {
    if (steps <= 0)
        return from;
    step = (int)pf_clamp(step, 0, steps);
    int colour = 0;
    for (int shift = 0; shift < 12; shift += 4) {
        int start = from >> shift & 15, span = (to >> shift & 15) - start;
        colour |= (start + pf_sign(span) * ((2 * abs(span) * step + steps) / (2 * steps))) << shift;
    }
    return (uint16_t)colour;
}
