// The `text` observation: the screen in 80 by 20 characters, under two lines of status and over a
// key to the symbols. A character is 4 pixels wide and 8 high.
#include <inttypes.h>
#include <stdio.h>

#include "sim/uridium/motion.h"
#include "sim/uridium/observe.h"
#include "sim/uridium/players.h"
#include "sim/uridium/reactor.h"
#include "sim/uridium/waves.h"

enum { WIDTH = 80, HEIGHT = 20, CELL_WIDTH = 4, CELL_HEIGHT = 8 };

typedef struct {
    char cells[HEIGHT][WIDTH];
    int left; // the x of the first column
} screen;

// Decoration is left faint, so that what matters stands out at speed.
static const char TILES[UR_TILES][2][5] = {
    [UR_TILE_SPACE] = {"    ", "    "}, [UR_TILE_RUNWAY] = {"    ", "_ _ "},
    [UR_TILE_ARROW] = {"    ", "_ _ "}, [UR_TILE_LIGHTS] = {" :: ", " :: "},
    [UR_TILE_WRECK] = {" ,  ", "  ' "}, [UR_TILE_WALL] = {"####", "####"},
    [UR_TILE_MAST] = {"####", "####"},  [UR_TILE_POD] = {" oo ", "    "},
    [UR_TILE_TANK] = {"(oo)", "    "},  [UR_TILE_PARKED] = {"{oo}", "    "},
};

static const char *const ACTORS[UR_KINDS] = {
    [UR_FIGHTER] = "<F>",     [UR_CHASER] = "<C>",        [UR_GIANT] = "<<(GIANT)>>",
    [UR_BUNKER] = "[B]",      [UR_SILO] = "[S]",          [UR_TOWER] = "[T]",
    [UR_PORT] = "[G]",        [UR_CARGO] = "[cargo>",     [UR_CORE] = "((CORE))",
    [UR_SHIELD] = "(O)",      [UR_SENTRY] = "[B]",        [UR_BULLET] = "*",
    [UR_BONIO] = "**",        [UR_SPARK] = "*",           [UR_MISSILE] = "!",
    [UR_MINE] = "@",          [UR_ICON_DOUBLER] = "$x2$", [UR_ICON_MISSILES] = "$HM$",
    [UR_ICON_LASER] = "$TL$",
};

static void put(screen *out, int column, int row, const char *text) {
    for (; row >= 0 && row < HEIGHT && *text; text++, column++)
        if (column >= 0 && column < WIDTH)
            out->cells[row][column] = *text;
}

// Centres text on a place in the world.
static void put_at(screen *out, ur_point place, const char *text) {
    put(out, ((place.x - out->left) >> 2) - (int)strlen(text) / 2, place.y >> 3, text);
}

static void put_banner(screen *out, int row, const char *text) {
    put(out, (WIDTH - (int)strlen(text)) / 2, row, text);
}

static void put_hull(screen *out, const ur_view *view) {
    const ur_hull *hull = ur_hull_in_view(view);
    bool open = ur_landing_is_open(view);
    for (int column = ur_cell(out->left); column * UR_TILE < out->left + 2 * UR_HALF_SCREEN;
         column++) {
        for (int row = 0; row < HEIGHT; row++) {
            ur_tile tile = ur_tile_at(hull, column, row / 2);
            const char *text = TILES[tile][row % 2];
            if (tile == UR_TILE_LIGHTS && open)
                text = "LAND";
            put(out, (column * UR_TILE - out->left) >> 2, row,
                *text     ? text
                : row % 2 ? "    "
                          : ".   ");
        }
    }
}

static void put_chamber(screen *out) {
    for (int row = 0; row < HEIGHT; row++) {
        if (row == 0 || row == HEIGHT - 1)
            memset(out->cells[row], '_', WIDTH);
        out->cells[row][0] = out->cells[row][WIDTH - 1] = '|';
    }
}

static void put_shots(screen *out, const ur_player *player) {
    for (const ur_shot *shot = player->shots; shot < player->shots + UR_MAX_SHOTS; shot++) {
        ur_point place = ur_place(&shot->body);
        if (shot->kind == UR_SHOT_BOLT || shot->kind == UR_SHOT_MISSILE)
            put_at(out, place, shot->kind == UR_SHOT_BOLT ? "--" : "+");
        for (int back = 0; shot->kind == UR_SHOT_LASER && back < shot->length; back += CELL_WIDTH)
            put_at(out, (ur_point){place.x + (shot->body.heading ? back : -back), place.y}, "~");
    }
}

static void put_ship(screen *out, const ur_view *view, int seat) {
    static const ur_point MUZZLES[8] = {{12, 0},  {8, 8},   {0, 8},  {-8, 8},
                                        {-12, 0}, {-8, -8}, {0, -8}, {8, -8}};
    const ur_player *player = &view->players[seat];
    ur_point place = ur_ship_place(view, seat);
    bool right = view->course.facing > 0;
    char body[8];
    if (view->inside) {
        int aim = player->robot.heading / (UR_CIRCLE / 8);
        put_at(out, (ur_point){place.x + MUZZLES[aim].x, place.y + MUZZLES[aim].y},
               (char[]){"-\\|/"[aim % 4], '\0'});
    } else if (player->manta.roll < UR_ROLL_TICKS) {
        put_at(out, (ur_point){place.x, place.y - CELL_HEIGHT}, right ? "\\\\ " : " //");
        put_at(out, (ur_point){place.x, place.y + CELL_HEIGHT}, right ? "// " : " \\\\");
    }
    snprintf(body, sizeof body,
             view->inside                ? "|R%d|"
             : ur_is_high(&view->course) ? "((%d))"
             : right                     ? "==%d=>"
                                         : "<=%d==",
             seat + 1);
    put_at(out, place, body);
}

static void put_scene(screen *out, const ur_view *view) {
    if (view->inside)
        put_chamber(out);
    else
        put_hull(out, view);
    for (const ur_blast *blast = view->blasts; blast < view->blasts + UR_MAX_BLASTS; blast++)
        if (blast->ticks_left > UR_BLAST_TICKS / 2)
            put_at(out, (ur_point){blast->x, blast->y}, blast->large ? "%%%%" : "%%");
    for (int seat = 0; seat < view->seats; seat++) {
        put_shots(out, &view->players[seat]);
        if (view->players[seat].alive)
            put_ship(out, view, seat);
    }
    for (uint64_t left = view->live; left;) {
        const ur_actor *actor = &view->actors[ur_take_bit(&left)];
        bool hidden = actor->kind == UR_TOWER && !actor->height;
        put_at(out, ur_place(&actor->body), hidden ? "[_]" : ACTORS[actor->kind]);
    }
}

static void put_title(screen *out) {
    put_banner(out, 3, "U R I D I U M   2");
    put_banner(out, 6, "Outlast the attack waves, then cross the landing lights heading right,");
    put_banner(out, 7, "and shoot out the reactor core. Walls (####) kill.");
    put_banner(out, 10, "left, right: faster, or slower and turn      up, down: move");
    put_banner(out, 11, "fire: shoot      hold fire, then up or down: roll on the side");
    put_banner(out, 15, "Press fire");
}

static void put_screen(screen *out, const ur_view *view) {
    char words[WIDTH];
    if (view->phase == UR_PHASE_TITLE) {
        put_title(out);
    } else if (view->phase == UR_PHASE_ENDING) {
        put_banner(out, 8, "THE LAST FLEET IS DESTROYED");
        put_banner(out, 10, "The solar system is safe");
    } else {
        put_scene(out, view);
    }
    if (view->phase == UR_PHASE_BRIEFING) {
        snprintf(words, sizeof words, "  PLAYER %d, GET READY  ", view->lead + 1);
        put_banner(out, 3, view->together ? "  GET READY  " : words);
    }
    if (view->phase == UR_PHASE_GAME_OVER)
        put_banner(out, 9, "  G A M E   O V E R  ");
}

static void write_scores(const ur_view *view, pf_buffer *out) {
    const ur_hull *hull = ur_hull_in_view(view);
    for (int seat = 0; seat < view->seats; seat++)
        pf_buffer_printf(out,
                         ur_in_control(view, seat) ? "[%dUP] %06" PRId64 " x%d   "
                                                   : " %dup  %06" PRId64 " x%d   ",
                         seat + 1, view->players[seat].score, view->players[seat].lives);
    pf_buffer_printf(out, "Fleet %d, ship %d: %s\n", ur_fleet(hull->level),
                     (hull->level - 1) % UR_FLEET_SIZE + 1, pf_uridium_hull_name(hull->level));
}

static void write_status(const ur_view *view, int seat, pf_buffer *out) {
    const ur_player *player = &view->players[seat];
    const ur_hull *hull = ur_hull_in_view(view);
    int to_strip = ur_strip_x(hull) - view->course.x;
    if (view->phase == UR_PHASE_REACTOR)
        pf_buffer_printf(out, "Shoot the core: %d hits to go, %d s left   armour %d",
                         view->actors[UR_CORE_SLOT].strength, ur_reactor_seconds(view),
                         player->armour);
    if (view->phase == UR_PHASE_FLIGHT) {
        pf_buffer_printf(out, "speed %d %s   %s%s   ", abs(ur_pace(&view->course)),
                         view->course.facing > 0 ? "right" : "left ",
                         ur_weapon_name(player->weapon), player->doubler_ticks ? " x2" : "");
        if (ur_landing_is_open(view))
            pf_buffer_printf(out, "LAND NOW! The lights are %d px to the %s", abs(to_strip),
                             to_strip < 0 ? "left" : "right");
        else if (ur_giant(view))
            pf_buffer_printf(out, "GIANT: %d hits to go", ur_giant(view)->strength);
        else
            pf_buffer_printf(out, "wave %d of %d", hull->waves, ur_scripted_waves(hull->level));
    }
    pf_buffer_putc(out, '\n');
}

void pf_uridium_write_text(const void *memory, int seat, pf_buffer *out) {
    const ur_view *view = memory;
    screen picture = {.left = view->course.x - UR_HALF_SCREEN};
    memset(picture.cells, ' ', sizeof picture.cells);
    put_screen(&picture, view);

    write_scores(view, out);
    write_status(view, seat, out);
    for (int row = 0; row < HEIGHT; row++) {
        size_t length = WIDTH;
        while (length && picture.cells[row][length - 1] == ' ')
            length--;
        pf_buffer_add(out, picture.cells[row], length);
        pf_buffer_putc(out, '\n');
    }
    pf_buffer_puts(
        out, "Avoid: # wall * shot ! missile @ mine   Shoot: <F> <C> [B] oo   Take: $bonus$\n");
}
