// The screen of Pong.
#include "sim/paddles/pong.h"

enum { NET_COLUMN = PF_VIC_COLUMNS / 2 - 1, BANNER_ROW = 7 };

static const struct {
    const char *label, *banner;
    int label_column, points_column, bat_column;
    pf_vic_colour colour;
} sides[2] = {
    {"LEFT", "LEFT  WINS", 1, 6, PF_PONG_LEFT_COLUMN - 1, PF_VIC_RED},
    {"RIGHT", "RIGHT WINS", 13, 19, PF_PONG_RIGHT_COLUMN + 1, PF_VIC_BLUE},
};

static void lay_out_side(const pf_pong_view *pong, int seat, pf_vic_screen *screen) {
    pf_vic_colour colour = sides[seat].colour;
    pf_vic_print(screen, sides[seat].label_column, 0, sides[seat].label, colour);
    pf_vic_print_number(screen, sides[seat].points_column, 0, pong->points[seat], 2, PF_VIC_BLACK);
    int top = pf_pong_bat_row(pong, seat) - 1;
    for (int i = 0; i < PF_PONG_BAT_LENGTH; i++)
        pf_vic_poke(screen, sides[seat].bat_column, top + i, PF_GLYPH_BAT_TOP + i, colour);
    if (pong->points[seat] == pong->goal)
        pf_vic_print(screen, NET_COLUMN - 4, BANNER_ROW, sides[seat].banner, colour);
}

void pf_pong_lay_out(const pf_pong_view *pong, pf_vic_screen *screen) {
    pf_vic_wall(screen, PF_BALL_TOP_ROW - 1, PF_VIC_GREEN);
    for (int row = PF_BALL_TOP_ROW; row <= PF_PONG_BOTTOM_ROW; row += 2) {
        pf_vic_poke(screen, NET_COLUMN, row, PF_GLYPH_NET_LEFT, PF_VIC_CYAN);
        pf_vic_poke(screen, NET_COLUMN + 1, row, PF_GLYPH_NET_RIGHT, PF_VIC_CYAN);
    }
    lay_out_side(pong, 0, screen);
    lay_out_side(pong, 1, screen);
    pf_vic_poke(screen, pong->ball.column, pong->ball.row, PF_GLYPH_BALL, PF_VIC_PURPLE);
}

void pf_pong_draw(const void *view, pf_canvas *canvas) {
    pf_vic_screen screen = {0};
    pf_pong_lay_out(view, &screen);
    pf_vic_draw(&screen, canvas);
}
