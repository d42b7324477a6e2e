#include "ai/study/report/charts.h"

#include <math.h>
#include <stdio.h>

enum { WIDTH = 860, PLOT_HEIGHT = 220, TOP = 12, LEFT = 76, RIGHT = 830, FOOT = 46 };
enum { ROW_HEIGHT = 24, LETTER_WIDTH = 7, TICKS = 6 };

// Maps values in low..high to places in from..to.
typedef struct {
    double low, high, from, to;
} scale;

static double place(scale axis, double value) {
    return axis.from + (value - axis.low) / (axis.high - axis.low) * (axis.to - axis.from);
}

static double or_else(double value, double otherwise) {
    return isnan(value) ? otherwise : value;
}

// A scale that holds every interval and the exact value, with a margin.
static scale scale_for(const pf_chart *chart, double from, double to) {
    double low = chart->exact;
    double high = chart->exact;
    for (size_t i = 0; i < chart->count; i++) {
        pf_estimate y = chart->points[i].y;
        low = fmin(low, fmin(y.low, y.mean));
        high = fmax(high, fmax(y.high, y.mean));
    }
    double margin = high > low ? (high - low) / 20 : fabs(high) > 0 ? fabs(high) / 20 : 1;
    return (scale){or_else(low, 0) - margin, or_else(high, 0) + margin, from, to};
}

static void add_text(pf_page *page, double x, double y, const char *anchor, const char *text) {
    pf_buffer_printf(page->out, "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\">", x, y, anchor);
    pf_style_escape(PF_STYLE_HTML, text, page->out);
    pf_buffer_puts(page->out, "</text>\n");
}

static void add_line(pf_page *page, const char *kind, double x1, double y1, double x2, double y2) {
    pf_buffer_printf(page->out, "<path class=\"%s\" d=\"M%.1f %.1fL%.1f %.1f\"/>\n", kind, x1, y1,
                     x2, y2);
}

// Draws a grid line across `from`..`to` and its number, for an axis that runs across or up.
static void add_tick(pf_page *page, bool across, double at, double from, double to, double value) {
    char text[32];
    snprintf(text, sizeof text, "%.10g", value);
    if (across) {
        add_line(page, "grid", at, from, at, to);
        add_text(page, at, to + 16, "middle", text);
    } else {
        add_line(page, "grid", from, at, to, at);
        add_text(page, from - 6, at + 4, "end", text);
    }
}

// Ticks at multiples of 1, 2 or 5 times a power of ten.
static void add_ticks(pf_page *page, scale axis, bool across, double from, double to) {
    double rough = (axis.high - axis.low) / TICKS;
    double power = pow(10, floor(log10(rough)));
    double step = power * (rough > 5 * power ? 10 : rough > 2 * power ? 5 : rough > power ? 2 : 1);
    for (int i = 0; i <= TICKS; i++) {
        double value = (ceil(axis.low / step) + i) * step;
        if (value <= axis.high)
            add_tick(page, across, place(axis, value), from, to, value + 0.0);
    }
}

static bool open_chart(pf_page *page, const pf_chart *chart, double bottom) {
    if (page->style != PF_STYLE_HTML || chart->count == 0)
        return false;
    pf_buffer_puts(page->out, "<figure><figcaption>");
    pf_style_escape(PF_STYLE_HTML, chart->title, page->out);
    if (!isnan(chart->exact))
        pf_buffer_printf(page->out, " (dashed: %s)",
                         chart->line_name ? chart->line_name : "the exact value");
    pf_buffer_printf(page->out, "</figcaption>\n<svg viewBox=\"0 0 %d %.0f\" role=\"img\">\n",
                     WIDTH, bottom + FOOT);
    return true;
}

static void close_chart(pf_page *page, const char *x_name, double left, double bottom) {
    add_text(page, (left + RIGHT) / 2, bottom + FOOT - 8, "middle", x_name);
    pf_buffer_puts(page->out, "</svg></figure>\n");
}

static double label_width(const pf_chart *chart) {
    size_t longest = 0;
    for (size_t i = 0; i < chart->count; i++)
        longest = (size_t)pf_max((int64_t)longest, (int64_t)strlen(chart->points[i].label));
    return fmin((double)longest * LETTER_WIDTH + 16, WIDTH / 2.0);
}

void pf_chart_intervals(pf_page *page, const pf_chart *chart) {
    double bottom = TOP + (double)chart->count * ROW_HEIGHT;
    if (!open_chart(page, chart, bottom))
        return;
    scale x = scale_for(chart, label_width(chart), RIGHT);
    add_ticks(page, x, true, TOP, bottom);
    if (!isnan(chart->exact))
        add_line(page, "exact", place(x, chart->exact), TOP, place(x, chart->exact), bottom);
    for (size_t i = 0; i < chart->count; i++) {
        pf_estimate value = chart->points[i].y;
        double y = TOP + ((double)i + 0.5) * ROW_HEIGHT;
        add_text(page, x.from - 8, y + 4, "end", chart->points[i].label);
        if (!isnan(value.low))
            add_line(page, "line", place(x, value.low), y, place(x, value.high), y);
        if (!isnan(value.mean))
            pf_buffer_printf(page->out,
                             "<circle class=\"mark\" cx=\"%.1f\" cy=\"%.1f\" r=\"3.5\"/>\n",
                             place(x, value.mean), y);
    }
    close_chart(page, chart->x_name, x.from, bottom);
}

void pf_chart_bars(pf_page *page, const pf_chart *chart) {
    enum { BAR_ROW = 17, NUMBER_ROOM = 70 };
    double bottom = TOP + (double)chart->count * BAR_ROW;
    if (!open_chart(page, chart, bottom))
        return;
    scale x = scale_for(chart, label_width(chart), RIGHT - NUMBER_ROOM);
    x.low = 0;
    add_ticks(page, x, true, TOP, bottom);
    for (size_t i = 0; i < chart->count; i++) {
        double value = or_else(chart->points[i].y.mean, 0), y = TOP + (double)i * BAR_ROW;
        char text[32];
        snprintf(text, sizeof text, "%.4g", value);
        add_text(page, x.from - 8, y + 12, "end", chart->points[i].label);
        pf_buffer_printf(
            page->out,
            "<rect class=\"mark\" x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%d\"/>\n", x.from,
            y + 2, fmax(place(x, value) - x.from, 0), BAR_ROW - 4);
        add_text(page, place(x, value) + 6, y + 12, "start", text);
    }
    close_chart(page, chart->x_name, x.from, bottom);
}

// Powers of ten along the foot; and 2 and 5 times them, where those alone would be too few to read.
static void add_logarithmic_ticks(pf_page *page, scale x, double from, double to) {
    static const double factors[] = {1, 2, 5};
    size_t used = x.high - x.low < 3 ? PF_COUNT(factors) : 1;
    for (int power = (int)floor(x.low); power <= x.high; power++)
        for (size_t i = 0; i < used; i++) {
            double value = factors[i] * pow(10, power), at = log10(value);
            if (at >= x.low && at <= x.high)
                add_tick(page, true, place(x, at), from, to, value);
        }
}

static void add_corner(pf_page *page, scale x, scale y, double at, bool logarithmic, double value) {
    if (!isnan(value))
        pf_buffer_printf(page->out, "%.1f,%.1f ", place(x, logarithmic ? log10(at) : at),
                         place(y, value));
}

void pf_chart_band(pf_page *page, const pf_chart *chart, bool logarithmic) {
    const double bottom = TOP + PLOT_HEIGHT;
    if (chart->count < 2 || !open_chart(page, chart, bottom))
        return;
    const pf_point *first = chart->points;
    const pf_point *last = first + chart->count - 1;
    scale x = {logarithmic ? log10(first->x) : first->x, logarithmic ? log10(last->x) : last->x,
               LEFT, RIGHT};
    scale y = scale_for(chart, bottom, TOP);
    add_ticks(page, y, false, LEFT, RIGHT);
    if (logarithmic)
        add_logarithmic_ticks(page, x, TOP, bottom);
    else
        add_ticks(page, x, true, TOP, bottom);

    pf_buffer_puts(page->out, "<polygon class=\"band\" points=\"");
    for (size_t i = 0; i < chart->count; i++)
        add_corner(page, x, y, first[i].x, logarithmic, first[i].y.high);
    for (size_t i = chart->count; i-- > 0;)
        add_corner(page, x, y, first[i].x, logarithmic, first[i].y.low);
    pf_buffer_puts(page->out, "\"/>\n<polyline class=\"line\" points=\"");
    for (size_t i = 0; i < chart->count; i++)
        add_corner(page, x, y, first[i].x, logarithmic, first[i].y.mean);
    pf_buffer_puts(page->out, "\"/>\n");
    if (!isnan(chart->exact))
        add_line(page, "exact", LEFT, place(y, chart->exact), RIGHT, place(y, chart->exact));
    close_chart(page, chart->x_name, LEFT, bottom);
}

// Only bars of one width, not too far apart, can be compared along a scale.
static bool is_even(const pf_chart *chart) {
    enum { MOST_WIDTHS = 150 };
    const pf_point *first = chart->points;
    for (const pf_point *bar = first; bar < first + chart->count; bar++)
        if (bar->x_end - bar->x != first->x_end - first->x ||
            bar->x - first->x > MOST_WIDTHS * (first->x_end - first->x + 1))
            return false;
    return true;
}

void pf_chart_histogram(pf_page *page, const pf_chart *chart) {
    const double bottom = TOP + PLOT_HEIGHT;
    if (!is_even(chart)) {
        pf_chart_bars(page, chart);
        return;
    }
    if (!open_chart(page, chart, bottom))
        return;
    scale x = {chart->points[0].x - 1, chart->points[chart->count - 1].x_end + 1, LEFT, RIGHT};
    scale y = scale_for(chart, bottom, TOP);
    y.low = 0;
    add_ticks(page, y, false, LEFT, RIGHT);
    add_ticks(page, x, true, TOP, bottom);
    for (const pf_point *bar = chart->points; bar < chart->points + chart->count; bar++) {
        double left = place(x, bar->x - 0.5);
        double top = place(y, bar->y.mean);
        pf_buffer_printf(
            page->out,
            "<rect class=\"mark\" x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\">"
            "<title>%.0f to %.0f: %.4g</title></rect>\n",
            left, top, fmax(place(x, bar->x_end + 0.5) - left - 1, 1), bottom - top, bar->x,
            bar->x_end, bar->y.mean);
    }
    close_chart(page, chart->x_name, LEFT, bottom);
}

// From pale yellow through teal to dark blue: it darkens steadily, so it reads without colour too.
static unsigned heat_colour(double share) {
    static const double stops[][3] = {{255, 250, 205}, {72, 178, 180}, {18, 36, 110}};
    size_t stop = (share = fmin(fmax(share, 0), 1)) >= 0.5;
    double part = share * 2 - (double)stop;
    unsigned colour = 0;
    for (size_t i = 0; i < 3; i++)
        colour = colour << 8 |
                 (unsigned)lround(stops[stop][i] + part * (stops[stop + 1][i] - stops[stop][i]));
    return colour;
}

static void add_cell(pf_page *page, scale shades, double value, double x, double y, double width) {
    enum { ROOM_FOR_A_NUMBER = 46 };
    double span = shades.high - shades.low, share = span > 0 ? place(shades, value) : 0.5;
    // Three digits of the span, and at least four of the values, as far as they fit.
    double whole = floor(log10(fmax(fmax(shades.high, -shades.low), 1))) + 1;
    double decimals = fmax(5 - whole, span > 0 ? 2 - floor(log10(span)) : 0);
    decimals = fmax(fmin(decimals, floor(width / LETTER_WIDTH) - whole - 1 - (shades.low < 0)), 0);
    pf_buffer_printf(page->out,
                     "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%d\" fill=\"#%06x\">"
                     "<title>%.6g</title></rect>\n",
                     x, y, width - 1, ROW_HEIGHT - 1, heat_colour(share), value);
    if (width >= ROOM_FOR_A_NUMBER)
        pf_buffer_printf(
            page->out,
            "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"middle\" style=\"fill:%s\">%.*f</text>\n",
            x + width / 2, y + 16, share > 0.6 ? "#fff" : "#111", (int)fmin(decimals, 7), value);
}

void pf_chart_heat(pf_page *page, const pf_chart *cells, const pf_chart *columns,
                   const pf_chart *rows) {
    enum { KEY_STEPS = 6, KEY_WIDTH = 72, HEAD = TOP + ROW_HEIGHT + 10 };
    double bottom = HEAD + (double)rows->count * ROW_HEIGHT;
    if (!open_chart(page, cells, bottom))
        return;
    scale shades = {NAN, NAN, 0, 1};
    for (size_t i = 0; i < cells->count; i++) {
        shades.low = fmin(shades.low, cells->points[i].y.mean);
        shades.high = fmax(shades.high, cells->points[i].y.mean);
    }
    if (shades.high - shades.low <= 1e-12 * fabs(shades.high)) // it is constant, but for rounding
        shades.low = shades.high;
    int steps = isnan(shades.high) ? 0 : shades.high > shades.low ? KEY_STEPS : 1;
    double left = fmax(label_width(rows), (double)strlen(rows->x_name) * LETTER_WIDTH + 16);
    double width = (RIGHT - left) / (double)columns->count;
    add_text(page, left - 8, HEAD - 6, "end", rows->x_name);
    add_text(page, RIGHT - steps * KEY_WIDTH - 8, 16, "end", "key");
    for (int i = 0; i < steps; i++) {
        double value = place((scale){0, KEY_STEPS - 1, shades.low, shades.high}, i);
        add_cell(page, shades, value, RIGHT - (steps - i) * KEY_WIDTH, 0, KEY_WIDTH);
    }
    size_t every = (size_t)ceil((label_width(columns) - 10) / width);
    for (size_t i = 0; i < cells->count; i++) {
        size_t column = i % columns->count;
        size_t row = i / columns->count;
        double x = left + (double)column * width;
        double y = HEAD + (double)row * ROW_HEIGHT;
        if (column == 0)
            add_text(page, left - 8, y + 16, "end", rows->points[row].label);
        if (row == 0 && column % every == 0)
            add_text(page, x + width / 2, bottom + 16, "middle", columns->points[column].label);
        if (!isnan(cells->points[i].y.mean))
            add_cell(page, shades, cells->points[i].y.mean, x, y, width);
    }
    close_chart(page, columns->x_name, left, bottom);
}
