// The screen of Breakout.
#include "sim/paddles/breakout.h"

enum { BALLS_COLUMN = 14, BANNER_COLUMN = 6, BANNER_ROW = 14 };

static const pf_vic_colour brick_colours[PF_BREAKOUT_BRICK_ROWS] = {
    PF_VIC_RED, PF_VIC_RED, PF_VIC_YELLOW, PF_VIC_YELLOW, PF_VIC_GREEN, PF_VIC_GREEN,
};

static void lay_out_panel(const pf_breakout_view *breakout, pf_vic_screen *screen) {
    pf_vic_print(screen, 1, 0, "SCORE", PF_VIC_BLUE);
    pf_vic_print_number(screen, 7, 0, breakout->score, 3, PF_VIC_BLACK);
    pf_vic_print(screen, BALLS_COLUMN, 0, "BALLS", PF_VIC_BLUE);
    pf_vic_print_number(screen, BALLS_COLUMN + 6, 0, breakout->balls, 1, PF_VIC_BLACK);
    pf_vic_wall(screen, PF_BALL_TOP_ROW - 1, PF_VIC_BLUE);
}

static void lay_out_bricks(const pf_breakout_view *breakout, pf_vic_screen *screen) {
    for (int course = 0; course < PF_BREAKOUT_BRICK_ROWS; course++) {
        int row = PF_BREAKOUT_TOP_BRICK_ROW + course;
        for (unsigned bricks = breakout->bricks[course]; bricks; bricks &= bricks - 1) {
            int column = 2 * __builtin_ctz(bricks);
            pf_vic_poke(screen, column, row, PF_GLYPH_BRICK_LEFT, brick_colours[course]);
            pf_vic_poke(screen, column + 1, row, PF_GLYPH_BRICK_RIGHT, brick_colours[course]);
        }
    }
}

static void lay_out_bat(const pf_breakout_view *breakout, pf_vic_screen *screen) {
    int first = breakout->paddle.cell;
    int last = first + pf_breakout_level_of(breakout)->bat_length - 1;
    for (int column = first; column <= last; column++)
        pf_vic_poke(screen, column, PF_BREAKOUT_BAT_ROW,
                    PF_GLYPH_BAT_LEVEL - (column == first) + (column == last), PF_VIC_BLUE);
}

void pf_breakout_lay_out(const pf_breakout_view *breakout, pf_vic_screen *screen) {
    lay_out_panel(breakout, screen);
    lay_out_bricks(breakout, screen);
    lay_out_bat(breakout, screen);
    pf_vic_poke(screen, breakout->ball.column, breakout->ball.row, PF_GLYPH_BALL, PF_VIC_PURPLE);
    if (pf_breakout_over(breakout))
        pf_vic_print(screen, BANNER_COLUMN, BANNER_ROW,
                     breakout->balls ? "WELL  DONE" : "GAME  OVER", PF_VIC_BLACK);
}

void pf_breakout_draw(const void *view, pf_canvas *canvas) {
    pf_vic_screen screen = {0};
    pf_breakout_lay_out(view, &screen);
    pf_vic_draw(&screen, canvas);
}
