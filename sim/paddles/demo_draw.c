// The screen of paddle-demo.
#include "sim/paddles/demo.h"

void pf_demo_lay_out(const pf_demo *demo, pf_vic_screen *screen) {
    pf_vic_poke(screen, demo->paddles[0].cell, demo->paddles[1].cell, PF_GLYPH_BALL, demo->colour);
}

void pf_demo_draw(const void *view, pf_canvas *canvas) {
    pf_vic_screen screen = {0};
    pf_demo_lay_out(view, &screen);
    pf_vic_draw(&screen, canvas);
}
