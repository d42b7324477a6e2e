// Draws the ladder: its duels, and between them the ship's droids, six to a deck.
#include "sim/transfer/art.h"
#include "sim/transfer/draw.h"
#include "sim/transfer/ladder_observe.h"

enum { COLUMNS = 6, BAY_WIDTH = 52, BAY_HEIGHT = 46, BAYS_X = 4, BAYS_Y = PF_PANEL_HEIGHT + 3 };
enum { MIDDLE = PF_SCREEN_WIDTH / 2 };

static pf_box bay(int index) {
    return (pf_box){BAYS_X + index % COLUMNS * BAY_WIDTH + 1, BAYS_Y + index / COLUMNS * BAY_HEIGHT,
                    BAY_WIDTH - 2, BAY_HEIGHT - 1};
}

static void paint_backdrop(pf_bitmap *bitmap, uint64_t key) {
    (void)key;
    pf_art_frame(bitmap);
    for (int index = 0; index < PF_DROIDS; index++) {
        pf_box box = bay(index);
        pf_draw_rect(bitmap, box.x, box.y, box.width, box.height, PF_INK_PANEL);
        pf_draw_bevel(bitmap, box.x, box.y, box.width, box.height, PF_INK_BLACK, PF_INK_STEEL);
    }
    pf_text_style caption = {.colour = PF_INK_STEEL, .align = PF_CENTRE, .small = true};
    pf_draw_text(bitmap, MIDDLE, 6, &caption, "TIME");
    pf_draw_text(bitmap, 42, 4, &(pf_text_style){.colour = PF_INK_PALE}, "PLAYER");
    pf_draw_text(bitmap, PF_SCREEN_WIDTH - 6, 4,
                 &(pf_text_style){.colour = PF_INK_PALE, .align = PF_RIGHT}, "SCORE");
}

static void draw_bay(pf_bitmap *screen, const pf_ladder_view *ladder, int index) {
    pf_box box = bay(index);
    int droid = pf_droids[index], middle = box.x + box.width / 2;
    bool host = droid == ladder->ship.host, gone = !host && !pf_ship_has(&ladder->ship, index);
    bool aimed = index == ladder->cursor && !pf_ship_over(&ladder->ship);
    pf_art_tinted(screen, pf_art_droid(droid), middle - PF_DROID_SIZE, box.y + 2,
                  PF_SCALE(2) | (gone ? PF_INK(PF_INK_DARK) : 0),
                  host ? PF_SIDE_LEFT : PF_SIDE_RIGHT);
    int ink = gone ? PF_INK_DARK : host ? pf_side_ink(PF_SIDE_LEFT, PF_SHADE_PLAIN) : PF_INK_WHITE;
    pf_draw_textf(screen, middle, box.y + 36, &(pf_text_style){.colour = ink, .align = PF_CENTRE},
                  "%03d", droid);
    for (int ring = 0; aimed && ring < 2; ring++)
        pf_draw_bevel(screen, box.x - ring, box.y - ring, box.width + 2 * ring,
                      box.height + 2 * ring, PF_INK_CYAN, PF_INK_CYAN);
}

static void draw_stakes(pf_bitmap *screen, const pf_ladder_view *ladder) {
    const pf_duel_rules *rules = &ladder->duel.rules;
    int host = ladder->ship.host, target = pf_droids[ladder->cursor];
    pf_text_style style = {.colour = PF_INK_WHITE, .align = PF_CENTRE};
    if (pf_ship_over(&ladder->ship))
        pf_draw_text(screen, MIDDLE, PF_STRIP_TOP + 4, &style, "GAME OVER");
    else
        pf_draw_textf(screen, MIDDLE, PF_STRIP_TOP + 4, &style,
                      "Take %d? %d shots v %d, for %d points", target,
                      pf_duel_shots(rules, PF_PLAYER, host), pf_duel_shots(rules, PF_ROBOT, target),
                      pf_droid_points(target));
}

void pf_ladder_draw(const void *view, pf_canvas *canvas) {
    const pf_ladder_view *ladder = view;
    const pf_ship *ship = &ladder->ship;
    if (ship->target) {
        pf_duel_draw(&ladder->duel, canvas);
        return;
    }
    pf_art_palette(canvas);
    pf_bitmap *screen = pf_screen_open_copy(pf_bitmap_cached(
        canvas, paint_backdrop, 0, PF_SCREEN_WIDTH, PF_SCREEN_HEIGHT, PF_TRANSFER_PLANES));
    for (int index = 0; index < PF_DROIDS; index++)
        draw_bay(screen, ladder, index);
    draw_stakes(screen, ladder);

    pf_art_tinted(screen, pf_art_droid(ship->host), 4, 3, PF_SCALE(2), PF_SIDE_LEFT);
    pf_text_style large = {.colour = PF_INK_WHITE, .scale = 2};
    pf_draw_textf(screen, 42, 15, &large, "%03d", ship->host);
    large.align = PF_CENTRE;
    pf_draw_textf(screen, MIDDLE, 15, &large, "%02d", ladder->steps_left);
    large.align = PF_RIGHT;
    pf_draw_textf(screen, PF_SCREEN_WIDTH - 6, 15, &large, "%d", ship->score);
    pf_draw_text(screen, MIDDLE, 39, &(pf_text_style){.colour = PF_INK_CYAN, .align = PF_CENTRE},
                 pf_ladder_news(ship));
}
