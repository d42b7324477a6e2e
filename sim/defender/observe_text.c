// The `text` observation: a status line, the scanner, the screen in characters, a line of
// bearings and a key to the symbols. All but the key fit the smallest terminal's 23 rows.
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

#include "sim/defender/observe.h"

enum {
    COLUMNS = 80,
    COLUMN_PX = DEF_SCREEN_PX / COLUMNS,
    ROW_PX = 12,
    SCANNER_ROWS = 3,
    SCANNER_COLUMNS = COLUMNS - 2,
    FIELD_TOP = SCANNER_ROWS + 1,
    FIELD_ROWS = (DEF_BOTTOM_PX - DEF_TOP_PX) / ROW_PX + 1,
    ROWS = FIELD_TOP + FIELD_ROWS,
    BEAM_COLUMNS = 10,
    EXPLOSION_STEPS = 12,
    POINTS_STEPS = 40,
};

typedef struct {
    char cells[ROWS][COLUMNS];
} sheet;

static const char *const figures[DEF_KINDS] = {"/L\\",  "}M{", "[B]", "(P)", "s",
                                               "<-X->", "*",   "+",   "i"};
static const char dots[DEF_KINDS] = {'L', 'M', 'B', 'P', 's', 'X', [DEF_BODY] = 'i'};

static const char KEY[] =
    "Key: ]##> you  = laser  i Body  * missile  + mine  Top 3 rows: the whole planet\n"
    "     /L\\ Lander  }M{ Mutant  [B] Bomber  (P) Pod  s Swarmer  <-X-> Baiter\n";

static void put(sheet *page, int row, int middle, const char *text) {
    int column = middle - (int)strlen(text) / 2;
    for (; *text; text++, column++)
        if (column >= 0 && column < COLUMNS)
            page->cells[row][column] = *text;
}

static int row_of(int y_px) {
    return FIELD_TOP + (int)pf_clamp((y_px - DEF_TOP_PX) / ROW_PX, 0, FIELD_ROWS - 1);
}

static void put_at(sheet *page, const pf_defender_view *view, int32_t x, int32_t y,
                   const char *text) {
    if (def_on_screen(view, x))
        put(page, row_of(def_px(y)), def_screen_px(view, x) / COLUMN_PX, text);
}

PF_PRINTF(3, 4) static void put_line(sheet *page, int field_row, const char *format, ...) {
    char line[COLUMNS + 1];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof(line), format, arguments);
    va_end(arguments);
    put(page, FIELD_TOP + field_row, COLUMNS / 2, line);
}

static void put_scanner(sheet *page, const pf_defender_view *view) {
    memset(page->cells[SCANNER_ROWS], '-', COLUMNS);
    put(page, SCANNER_ROWS, COLUMNS / 2, "[__]");
    for (int row = 0; row < SCANNER_ROWS; row++)
        page->cells[row][0] = page->cells[row][COLUMNS - 1] = '|';
    if (!def_shows_world(view))
        return;
    pf_defender_dot seen[DEF_MAX_DOTS];
    int count = pf_defender_scan(view, SCANNER_COLUMNS, SCANNER_ROWS, seen);
    for (int i = 0; i < count - 1; i++)
        page->cells[seen[i].y][1 + seen[i].x] = dots[seen[i].kind];
    page->cells[seen[count - 1].y][1 + seen[count - 1].x] = view->ship.facing > 0 ? '>' : '<';
}

static void put_ground(sheet *page, const pf_defender_view *view) {
    const pf_defender_player *player = def_player(view);
    // Columns are tied to the world, so that hills keep their shape as they scroll.
    const int first = def_camera_px(view) / COLUMN_PX;
    for (int column = 0; column < COLUMNS; column++) {
        int y_px = def_px(def_ground(player, def_wrap((first + column) * COLUMN_PX * DEF_PIXEL)));
        page->cells[row_of(y_px)][column] = "'-_"[(y_px - DEF_TOP_PX) % ROW_PX * 3 / ROW_PX];
    }
}

static void put_effects(sheet *page, const pf_defender_view *view) {
    for (const pf_defender_effect *e = view->effects; e < view->effects + DEF_MAX_EFFECTS; e++) {
        uint32_t age = view->tick - e->born;
        char text[8];
        if (e->kind == DEF_EXPLOSION && age < EXPLOSION_STEPS)
            snprintf(text, sizeof(text), "%s", age < EXPLOSION_STEPS / 2 ? ":%:" : ". : .");
        else if (e->kind == DEF_POINTS && age < POINTS_STEPS)
            snprintf(text, sizeof(text), "%d", e->value);
        else
            continue;
        put_at(page, view, e->x_px * DEF_PIXEL, e->y_px * DEF_PIXEL, text);
    }
}

static void put_things(sheet *page, const pf_defender_view *view, const pf_defender_thing *things,
                       int count) {
    for (const pf_defender_thing *thing = things; thing < things + count; thing++)
        if (thing->kind != DEF_BODY || thing->mode != DEF_DEAD)
            put_at(page, view, thing->x, thing->y, figures[thing->kind]);
}

static const char *ship_figure(const pf_defender_view *view) {
    bool right = view->ship.facing > 0;
    if (view->phase != DEF_PLAYING)
        return view->phase == DEF_DYING ? "%:%:%:%" : ". . . .";
    if (view->held & DEF_THRUSTING)
        return right ? "~]##>" : "<##[~";
    return right ? " ]##>" : "<##[ ";
}

static void put_world(sheet *page, const pf_defender_view *view) {
    const pf_defender_player *player = def_player(view);
    if (player->bodies_alive)
        put_ground(page, view);
    if (def_shows_bonus(view))
        put_line(page, 1, "BONUS %d    ATTACK WAVE %d", view->bonus, player->wave);
    put_effects(page, view);
    for (const pf_defender_laser *l = view->lasers; l < view->lasers + view->laser_count; l++) {
        int length = (int)pf_min(abs(l->head_px - l->origin_px) / COLUMN_PX, BEAM_COLUMNS);
        for (int i = 0; i < length; i++)
            put(page, row_of(l->y_px), l->head_px / COLUMN_PX - i * l->direction, "=");
    }
    put_things(page, view, player->bodies, DEF_BODIES);
    put_things(page, view, view->aliens, view->alien_count);
    put_at(page, view, view->ship.x, view->ship.y, ship_figure(view));
    put_things(page, view, view->shots, view->shot_count);
}

static void put_screen(sheet *page, const pf_defender_view *view) {
    const pf_defender_player *player = def_player(view);
    if (view->phase == DEF_TITLE) {
        put_line(page, 3, "D E F E N D E R");
        put_line(page, 6, "/L\\ Lander   150    }M{ Mutant 150    <-X-> Baiter  200");
        put_line(page, 8, "[B] Bomber   250    (P) Pod   1000      s   Swarmer 150");
        put_line(page, 10, "i Body    * missile    + mine");
    } else if (view->phase == DEF_GET_READY) {
        put_line(page, 6, "PLAYER %d GET READY", view->turn + 1);
        put_line(page, 8, "ATTACK WAVE %d", player->wave);
    } else if (view->phase == DEF_WAVE_END) {
        put_line(page, 5, "ATTACK WAVE %d COMPLETED", player->wave);
        put_line(page, 7, "%.*s", 2 * player->bodies_alive, " i i i i i i i i i i");
        put_line(page, 9, "BONUS %d x %d = %d", player->bodies_alive, def_body_bonus(player->wave),
                 view->bonus);
    } else if (view->phase == DEF_ENTER_INITIALS) {
        const char *letters = player->initials;
        put_line(page, 4, "PLAYER %d, ENTER YOUR INITIALS", view->turn + 1);
        put_line(page, 7, "[%c] [%c] [%c]", letters[0], letters[1], letters[2]);
        put(page, FIELD_TOP + 8, COLUMNS / 2 + 4 * (view->cursor - 1), "^");
        put_line(page, 10, "Up and down choose a letter. Fire accepts it.");
    } else if (view->phase != DEF_GAME_OVER && view->table_rows) {
        put_line(page, 2, "THE GREATEST");
        for (int i = 0; i < view->table_rows; i++)
            put_line(page, 4 + i, "%d  %.3s %9" PRId64 "  wave %-3d", i + 1,
                     view->table[i].initials, view->table[i].score, view->table[i].wave);
    } else {
        put_line(page, 7, "GAME OVER");
    }
}

static void add_bearing(pf_buffer *out, const pf_defender_ship *ship, const char *name,
                        const pf_defender_thing *thing) {
    int ahead = def_offset(ship->x, thing->x) * ship->facing / DEF_PIXEL;
    int below = def_px(thing->y) - def_px(ship->y);
    pf_buffer_printf(out, "  %s %d %s %d %s", name, abs(ahead), ahead < 0 ? "behind" : "ahead",
                     abs(below), below < 0 ? "up" : "down");
}

// Says in pixels where the nearest alien is, and the nearest Body that needs help.
static void add_bearings(pf_buffer *out, const pf_defender_view *view) {
    const pf_defender_ship *ship = &view->ship;
    const pf_defender_thing *bodies = def_player(view)->bodies, *alien = NULL, *body = NULL;
    for (const pf_defender_thing *a = view->aliens; a < view->aliens + view->alien_count; a++)
        if (!alien || abs(def_offset(ship->x, a->x)) < abs(def_offset(ship->x, alien->x)))
            alien = a;
    for (const pf_defender_thing *b = bodies; b < bodies + DEF_BODIES; b++)
        if ((b->mode == DEF_LIFTED || b->mode == DEF_FALLING) &&
            (!body || abs(def_offset(ship->x, b->x)) < abs(def_offset(ship->x, body->x))))
            body = b;
    pf_buffer_printf(out, "Speed %2d", ship->vx * ship->facing / DEF_PIXEL);
    if (alien)
        add_bearing(out, ship, pf_defender_kinds[alien->kind].name, alien);
    if (body)
        add_bearing(out, ship, body->mode == DEF_LIFTED ? "ABDUCTION" : "FALLING", body);
}

static void add_status(pf_buffer *out, const pf_defender_view *view, int seat) {
    const pf_defender_player *player = def_player(view);
    if (view->seats > 1)
        pf_buffer_printf(out, "P%d%s ", view->turn + 1, view->turn == seat ? " (you)" : "");
    pf_buffer_printf(out, "Score %" PRId64 "  Wave %d  Ships %d  Bombs %d  Bodies %d  Aliens %d\n",
                     player->score, player->wave, player->ships, player->bombs,
                     player->bodies_alive, def_aliens_left(view));
}

void pf_defender_write_text(const void *any_view, int seat, pf_buffer *out) {
    const pf_defender_view *view = any_view;
    sheet page;
    memset(&page, ' ', sizeof(page));
    put_scanner(&page, view);
    if (def_shows_world(view))
        put_world(&page, view);
    else
        put_screen(&page, view);

    add_status(out, view, seat);
    for (int row = 0; row < ROWS; row++) {
        size_t length = COLUMNS;
        while (length && page.cells[row][length - 1] == ' ')
            length--;
        pf_buffer_add(out, page.cells[row], length);
        pf_buffer_putc(out, '\n');
    }
    if (def_shows_world(view))
        add_bearings(out, view);
    else if (view->phase != DEF_FINISHED)
        pf_buffer_puts(out, "Fire to go on.");
    pf_buffer_putc(out, '\n');
    if (def_shows_world(view))
        pf_buffer_puts(out, KEY);
}
