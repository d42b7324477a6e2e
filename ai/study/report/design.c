// A machine's PAR sheet. A terminal gets its pays and distribution, and a file its design too.
#include <math.h>
#include <stdio.h>

#include "ai/study/report/figures.h"

enum { MAX_FACES = 128, MAX_BARS = 64, MAX_REELS = 8 };

static pf_words listed(const cJSON *list, const char *between, const char *otherwise) {
    pf_words words = {{0}};
    for (const cJSON *item = list ? list->child : NULL; item; item = item->next) {
        size_t used = strlen(words.text);
        snprintf(words.text + used, sizeof words.text - used, "%s%s", used ? between : "",
                 pf_words_of(item).text);
    }
    if (!words.text[0])
        snprintf(words.text, sizeof words.text, "%s", otherwise);
    return words;
}

static void add_setting(pf_table *table, const char *name, const cJSON *value,
                        const char *otherwise) {
    pf_table_text(table, "%s", name);
    pf_table_text(table, "%s",
                  !value                  ? otherwise
                  : cJSON_IsArray(value)  ? listed(value, ", ", otherwise).text
                  : cJSON_IsString(value) ? value->valuestring
                                          : pf_words_of(value).text);
}

static void add_settings(pf_page *page, const cJSON *row, const cJSON *design) {
    const cJSON *wild = pf_get(design, "wild"), *scatter = pf_get(design, "scatter"),
                *free = pf_get(design, "free"), *lines = pf_get(design, "lines");
    const cJSON *free_wild = pf_get(free, "wild") ? pf_get(free, "wild") : wild;
    pf_table table = PF_TABLE("parameter", "value");
    add_setting(&table, "name", pf_get(design, "name"), "");
    add_setting(&table, "note", pf_get(design, "note"), "");
    add_setting(&table, "cost of a spin, in coins", pf_get(design, "cost"), "");
    add_setting(&table, "reels", NULL,
                pf_words_count(cJSON_GetArraySize(pf_get(design, "reels"))).text);
    add_setting(&table, "rows", pf_get(design, "rows"), "");
    add_setting(&table, "ways to stop", NULL, pf_words_count(pf_number_of(row, "stops")).text);
    add_setting(&table, "pays by", NULL,
                !lines                  ? "the highest pattern"
                : cJSON_IsString(lines) ? "ways"
                                        : pf_words_counted(cJSON_GetArraySize(lines), "line").text);
    add_setting(&table, "wild", pf_get(wild, "symbol"), "none");
    add_setting(&table, "wild's multiplier", pf_get(wild, "multiplier"), "1");
    add_setting(&table, "scatter", pf_get(scatter, "symbol"), "none");
    add_setting(&table, "scatter's pays, from a count of 1", pf_get(scatter, "pays"), "0");
    add_setting(&table, "free spins, from a count of 1", pf_get(scatter, "free_spins"), "0");
    add_setting(&table, "free spins' multiplier", pf_get(free, "multiplier"), "1");
    add_setting(&table, "free spins' wild", pf_get(free_wild, "symbol"), "none");
    add_setting(&table, "its multiplier", pf_get(free_wild, "multiplier"), "1");
    add_setting(&table, "free spins' reels", NULL,
                pf_get(free, "reels") ? "their own" : "the same");
    add_setting(&table, "cascades' multipliers, by fall",
                pf_get(pf_get(design, "cascade"), "multipliers"), "no cascades");
    pf_page_heading(page, "The design");
    pf_page_table(page, &table);
}

static pf_table by_reel(const char *corner, const cJSON *reels) {
    pf_table table = PF_TABLE(corner);
    for (int i = 1; i <= cJSON_GetArraySize(reels) && i <= MAX_REELS; i++) {
        char heading[PF_NAME_SIZE];
        snprintf(heading, sizeof heading, "reel %d", i);
        pf_table_column(&table, heading);
    }
    return table;
}

static const char *name_of(const cJSON *stop) {
    return stop->string ? stop->string : cJSON_IsString(stop) ? stop->valuestring : "";
}

static void add_counts(pf_page *page, const cJSON *reels, const char *title) {
    const char *names[MAX_FACES];
    double counts[MAX_FACES + 1][MAX_REELS] = {{0}};
    size_t faces = 0, columns = 0;
    for (const cJSON *reel = reels->child; reel && columns < MAX_REELS;
         reel = reel->next, columns++) {
        for (const cJSON *stop = reel->child; stop && faces < MAX_FACES; stop = stop->next) {
            size_t face = 0;
            while (face < faces && strcmp(names[face], name_of(stop)) != 0)
                face++;
            names[face] = name_of(stop);
            faces += face == faces;
            counts[face][columns] += stop->string ? stop->valuedouble : 1;
            counts[MAX_FACES][columns] += stop->string ? stop->valuedouble : 1;
        }
    }
    pf_table table = by_reel("symbol", reels);
    for (size_t face = 0; face <= faces; face++) {
        pf_table_text(&table, "%s", face < faces ? names[face] : "in all");
        for (size_t reel = 0; reel < columns; reel++)
            pf_table_number(&table, "%.0f", counts[face < faces ? face : MAX_FACES][reel]);
    }
    pf_page_heading(page, title);
    pf_page_table(page, &table);
}

static void add_strips(pf_page *page, const cJSON *reels, const char *title) {
    const cJSON *stops[MAX_REELS];
    size_t columns = 0;
    int longest = 0;
    for (const cJSON *reel = reels->child; reel && columns < MAX_REELS; reel = reel->next) {
        stops[columns++] = cJSON_IsArray(reel) ? reel->child : NULL;
        longest = (int)pf_max(longest, cJSON_IsArray(reel) ? cJSON_GetArraySize(reel) : 0);
    }
    if (!longest)
        return;
    pf_table table = by_reel("stop", reels);
    for (int stop = 1; stop <= longest; stop++) {
        pf_table_number(&table, "%d", stop);
        for (size_t reel = 0; reel < columns; reel++) {
            pf_table_text(&table, "%s", stops[reel] ? name_of(stops[reel]) : "");
            stops[reel] = stops[reel] ? stops[reel]->next : NULL;
        }
    }
    pf_page_heading(page, title);
    pf_page_table(page, &table);
}

static void add_lines(pf_page *page, const cJSON *design) {
    pf_table table = by_reel("line", pf_get(design, "reels"));
    int number = 0;
    for (const cJSON *line = pf_first(design, "lines"); line; line = line->next) {
        pf_table_number(&table, "%d", ++number);
        for (const cJSON *row = line->child; row; row = row->next)
            pf_cell_value(&table, row);
    }
    pf_page_heading(page, "Lines, by their row from the top");
    pf_page_table(page, &table);
}

static pf_words subject_of(const cJSON *pay, const cJSON *design) {
    if (!pf_get(pay, "pattern"))
        return pf_words_of(pf_get(pay, "symbol"));
    const cJSON *pattern =
        cJSON_GetArrayItem(pf_get(design, "patterns"), (int)pf_get_int(pay, "pattern", 1) - 1);
    return listed(pf_get(pattern, "show"), "  ", "");
}

static void add_odds(pf_table *table, double chance) {
    pf_table_number(table, chance > 0 && chance < 1e-6 ? "%.3e" : "%.9f", chance);
    pf_table_number(table,
                    chance <= 0     ? "never"
                    : chance < 1e-7 ? "%.3g"
                                    : "%.1f",
                    chance > 0 ? 1 / chance : 0);
}

static void add_pays(pf_page *page, const cJSON *row, const char *spin, const char *title) {
    pf_point points[MAX_BARS];
    pf_chart chart = {"What each gives of the return to player", "share of rtp", points, 0, NAN};
    pf_table table =
        PF_TABLE("symbol", "count", "pays", "free spins", "times a spin", "one in", "share of rtp");
    double times = 0, total = 0;
    for (const cJSON *pay = pf_first(row, "pays"); pay; pay = pay->next) {
        if (strcmp(pf_string_of(pay, "spin"), spin) != 0)
            continue;
        pf_words subject = subject_of(pay, pf_get(row, "design"));
        pf_table_text(&table, "%s", subject.text);
        pf_cell_value(&table, pf_get(pay, "count"));
        pf_cell_value(&table, pf_get(pay, "pays"));
        pf_cell_value(&table, pf_get(pay, "free_spins"));
        add_odds(&table, pf_number_of(pay, "chance"));
        pf_table_number(&table, "%.8f", pf_number_of(pay, "share"));
        times += pf_number_of(pay, "chance");
        total += pf_number_of(pay, "share");
        if (chart.count < MAX_BARS &&
            (!chart.count ||
             strncmp(points[chart.count - 1].label, subject.text, PF_LABEL_SIZE - 1) != 0)) {
            points[chart.count] = (pf_point){.y = {0, NAN, NAN, NAN}};
            snprintf(points[chart.count++].label, PF_LABEL_SIZE, "%s", subject.text);
        }
        points[chart.count - 1].y.mean += pf_number_of(pay, "share");
    }
    for (int column = 0; column < 4; column++)
        pf_table_text(&table, "%s", column ? "" : "in all");
    add_odds(&table, times);
    pf_table_number(&table, "%.8f", total);
    pf_page_heading(page, title);
    pf_page_table(page, &table);
    pf_chart_bars(page, &chart);
}

// In bands of the cost. The last has what is left, and its share is what is left of `rtp`.
static void add_distribution(pf_page *page, const cJSON *row) {
    static const double ends[] = {0, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000};
    const cJSON *all = pf_get(row, "distribution"), *pay = pf_first(all, "pays"),
                *chance = pf_first(all, "chances");
    double cost = pf_number_of(pf_get(row, "design"), "cost"),
           left = pf_number_of(pf_get(row, "values"), "rtp");
    double known = pf_get_number(pf_get(all, "beyond"), "pay", INFINITY) / cost,
           beyond = pf_get_number(pf_get(all, "beyond"), "chance", 0);
    pf_point points[PF_COUNT(ends) + 1];
    pf_chart chart = {"What rounds of each size give of the return to player", "share of rtp",
                      points, 0, NAN};
    pf_table table = PF_TABLE("pay, in costs", "chance", "one in", "share of rtp");
    for (bool last = false; !last && (pay || beyond > 0); chart.count++) {
        size_t band = chart.count;
        double sum = 0, share = 0;
        last = band == PF_COUNT(ends) || ends[band] >= known;
        for (; pay && chance && (last || pay->valuedouble <= ends[band] * cost);
             pay = pay->next, chance = chance->next) {
            sum += chance->valuedouble;
            share += chance->valuedouble * pay->valuedouble / cost;
        }
        share = last && beyond > 0 ? fmax(left, 0) : share;
        left -= share;
        points[band] = (pf_point){"nothing", .y = {share, NAN, NAN, NAN}};
        if (band)
            snprintf(points[band].label, PF_LABEL_SIZE, last ? "over %g" : "over %g, to %g",
                     ends[band - 1], last ? 0 : ends[band]);
        pf_table_text(&table, "%s", points[band].label);
        add_odds(&table, sum + (last ? beyond : 0));
        pf_table_number(&table, "%.8f", share);
    }
    pf_page_heading(page, "A round's pay");
    pf_page_table(page, &table);
    pf_chart_bars(page, &chart);
}

void pf_report_design(pf_page *page, const cJSON *row) {
    const cJSON *design = pf_get(row, "design"), *reels = pf_get(design, "reels"),
                *free_reels = pf_get(pf_get(design, "free"), "reels");
    bool whole = page->style != PF_STYLE_TEXT;
    if (!reels)
        return;
    if (whole) {
        add_settings(page, row, design);
        add_counts(page, reels, "Symbol counts");
    }
    if (whole && free_reels)
        add_counts(page, free_reels, "Symbol counts in free spins");
    add_pays(page, row, "paid", "Pays in paid spins");
    if (pf_number_of(pf_get(row, "values"), "free_spins") > 0)
        add_pays(page, row, "free", "Pays in free spins");
    if (pf_get(row, "distribution"))
        add_distribution(page, row);
}

void pf_report_strips(pf_page *page, const cJSON *row) {
    const cJSON *design = pf_get(row, "design"),
                *free_reels = pf_get(pf_get(design, "free"), "reels");
    if (pf_first(design, "lines"))
        add_lines(page, design);
    if (pf_get(design, "reels"))
        add_strips(page, pf_get(design, "reels"), "Strips");
    if (free_reels)
        add_strips(page, free_reels, "Strips in free spins");
}
