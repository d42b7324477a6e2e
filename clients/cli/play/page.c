// Fits the text view and the keys to a screen.
#include "clients/cli/play/page.h"

// Appends at most `most` lines, each cut to `columns` characters.
static void add_lines(const char *text, int most, int columns, pf_buffer *out) {
    for (int row = 0; *text && row < most; row++) {
        for (int column = 0; *text && *text != '\n'; text++) {
            column += (*text & 0xC0) != 0x80; // UTF-8 continues with 10xxxxxx
            if (column <= columns)
                pf_buffer_putc(out, *text);
        }
        text += *text == '\n';
        pf_buffer_putc(out, '\n');
    }
}

static int count_lines(const char *text, int *widest) {
    int count = 0;
    for (size_t size; *text; text += size + (text[size] == '\n'), count++) {
        size = strcspn(text, "\n");
        *widest = (int)pf_max(*widest, (int64_t)size);
    }
    return count;
}

// Flows items, which each end with a tab, into lines.
static void add_items(const char *items, int columns, pf_buffer *out) {
    enum { GAP = 3 };
    for (int used = 0, size; *items; items += size + 1, used += size) {
        size = (int)strcspn(items, "\t");
        if (used && used + GAP + size > columns) {
            pf_buffer_putc(out, '\n');
            used = 0;
        }
        pf_buffer_printf(out, "%*s%.*s", used ? GAP : 0, "", size, items);
        used += used ? GAP : 0;
    }
    pf_buffer_putc(out, '\n');
}

static void add_keys(const pf_keymap *keymap, int columns, pf_buffer *out) {
    pf_buffer items = {0};
    for (int seat = 0; keymap->shared && seat < PF_MAX_SEATS; seat++) {
        pf_buffer_printf(&items, "Player %d\t", seat + 1);
        pf_keymap_print(keymap, seat, &items);
        add_items(pf_buffer_text(&items), columns, out);
        items.size = 0;
    }
    if (!keymap->shared)
        pf_keymap_print(keymap, 0, &items);
    if (keymap->game->ticks_per_second && !keymap->no_pause && !keymap->keys[PF_KEY_PAUSE].bound)
        pf_buffer_printf(&items, "pause: %c\t", PF_KEY_PAUSE);
    pf_buffer_printf(&items, "quit: %s\t", keymap->keys[PF_KEY_QUIT].bound ? "Ctrl-C" : "q");
    add_items(pf_buffer_text(&items), columns, out);
    pf_buffer_free(&items);
}

void pf_play_page_write(const char *view, const pf_keymap *keymap, const char *notice, int columns,
                        int rows, pf_buffer *out) {
    int view_columns = 0, view_rows = count_lines(view, &view_columns);
    const char *legend = strstr(view, "\nKey: "); // it is the first thing to go in a small window
    if (legend && view_rows >= rows)
        view_rows -= count_lines(legend + 1, &(int){0});
    pf_buffer foot = {0};
    add_keys(keymap, columns, &foot);
    bool cut = view_rows > rows || view_columns > columns;
    if (cut)
        pf_buffer_printf(&foot, "Enlarge the window to %d by %d.\n", view_columns, view_rows);
    if (notice)
        pf_buffer_printf(&foot, "%s\n", notice);

    int foot_rows = count_lines(pf_buffer_text(&foot), &(int){0});
    bool covers = notice || !keymap->game->ticks_per_second;
    int shown = (int)pf_clamp(covers ? rows - foot_rows : rows, 0, view_rows);
    bool gap = shown + foot_rows < rows;
    add_lines(view, shown, columns, out);
    pf_buffer_fill(out, '\n', gap);
    const char *kept = pf_buffer_text(&foot);
    for (; covers && foot_rows > rows; foot_rows--) // its last lines matter most
        kept += strcspn(kept, "\n") + 1;
    add_lines(kept, rows - shown - gap, columns, out);
    pf_buffer_free(&foot);
}
