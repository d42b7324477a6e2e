// The art. In it, 'd', 'y' and 'l' are the dark, plain and light shades of a side's colour, and
// 'V' is the other side's.
#include "sim/transfer/art.h"

#include "sim/transfer/ship.h"

#define LEGEND "#=1 -=2 +=3 o=4 W=5 d=6 y=7 l=8 V=a r=c g=d c=f"

// clang-format off
const pf_art pf_art_dead_end = PF_ART(LEGEND,
    "#####........",
    "#Wrr#........",
    "#rrr#........",
    "#rrr#........",
    "#rrr#........",
    "#rrr#........",
    "#####........");

const pf_art pf_art_generator = PF_ART(LEGEND,
    "....#####....",
    "..##yyyyy##..",
    ".#yllyyyW#y#.",
    "#ylyyyWW#yyy#",
    "#yyyyWW###yy#",
    "#yyyWWWWWW#y#",
    "#yyy###WW#yd#",
    "#yyyyyWW#ydd#",
    ".#yyyW##ddd#.",
    "..##ddddd##..",
    "....#####....");

const pf_art pf_art_changer = PF_ART(LEGEND,
    ".###########.",
    "#yyyyyyy#VVV#",
    "#yyyyyyy#VVV#",
    "#yyyyyy#VVVV#",
    "#yyyyy#VVVVV#",
    "#yyyy#VVVVVV#",
    "#yyy#VVVVVVV#",
    "#yyy#VVVVVVV#",
    ".###########.");

const pf_art pf_art_splitter = PF_ART(LEGEND,
    ".........###.",
    ".......##cc#.",
    ".....##cWcc#.",
    "...##cWWccc#.",
    ".##cWWccccc#.",
    "#cWWccccccc#.",
    ".##cccccccc#.",
    "...##cccccc#.",
    ".....##cccc#.",
    ".......##cc#.",
    ".........###.");

const pf_art pf_art_joiner = PF_ART(LEGEND,
    ".#######.....",
    ".#WWWWWW##...",
    ".#WWWWWWWW#..",
    ".#WWW#WWWWW#.",
    ".#WWW#WWWWWW#",
    ".#W#####WWWW#",
    ".#WWW#WWWWWo#",
    ".#WWW#WWWWo#.",
    ".#WWWWWWoo#..",
    ".#oooooo##...",
    ".#######.....");

const pf_art pf_art_cursor = PF_ART(LEGEND,
    "....###.....",
    "....#W##....",
    "#####Wl##...",
    "#WWWWWll##..",
    "#lllllllW##.",
    "#yyyyyyyyyW#",
    "#yyyyyyyd##.",
    "#dddddyd##..",
    "#####dd##...",
    "....#d##....",
    "....###.....");

const pf_art pf_art_shot = PF_ART(LEGEND,
    ".l..",
    "lly.",
    "lyy.",
    "lyy.",
    "lyy.",
    "ddd.");

const pf_art pf_art_live_wire = PF_ART(LEGEND,
    "ddyyyydddddd" "ddyyyydddddd" "ddyyyydddddd" "ddyyyydddddd" "ddyyyydddddd" "ddyyyydddddd",
    "yylWWlyyyyyy" "yylWWlyyyyyy" "yylWWlyyyyyy" "yylWWlyyyyyy" "yylWWlyyyyyy" "yylWWlyyyyyy",
    "yylWWlyyyyyy" "yylWWlyyyyyy" "yylWWlyyyyyy" "yylWWlyyyyyy" "yylWWlyyyyyy" "yylWWlyyyyyy",
    "ddyyyydddddd" "ddyyyydddddd" "ddyyyydddddd" "ddyyyydddddd" "ddyyyydddddd" "ddyyyydddddd");

static const pf_art probe = PF_ART(LEGEND,
    "................",
    ".......ly.......",
    ".......+-.......",
    ".....oWWoo+.....",
    "....oWWooo++....",
    "...oWWooooo++...",
    "...o########+...",
    "...+#lyy#ly#-...",
    "...+#yyd#yd#-...",
    "...o########+...",
    "....oooo+++-....",
    ".....++++--.....",
    "................",
    "......lyyd......",
    ".......yd.......",
    "................");

static const pf_art servant = PF_ART(LEGEND,
    "................",
    "................",
    ".....oWWoo+.....",
    "....oW####++....",
    "....o#l##l#+....",
    "....oo####++....",
    "......+--+......",
    "..+.oWWoooo++.+.",
    "..o-oWlyyyd++-o.",
    "..o.oWyyyyd++.o.",
    "..y.oWooooo++.y.",
    "....oW-o-o-++...",
    "....ooooooo++...",
    "...-----------..",
    "...-+#-+#-+#+-..",
    "....---------...");

static const pf_art worker = PF_ART(LEGEND,
    "...l............",
    "...+............",
    "...+oWWWooo+....",
    "...oW#######+...",
    "...oW#llyyy#+...",
    "...oo#######+...",
    "....+++--+++....",
    "oo.lyyyyyyyyd.oo",
    ".o-yWoooooo+d-o.",
    ".o.yWo#r#go+d.o.",
    ".+.yWoooooo+d.+.",
    "o.oddddddddddo.o",
    ".....+-..+-.....",
    "..------------..",
    ".-+#+#+#+#+#+#-.",
    "..------------..");

static const pf_art sentinel = PF_ART(LEGEND,
    "......oWo+......",
    ".....oWooo+.....",
    ".....#llyy#.....",
    ".....oooo++.....",
    "..lyy..+-..yyd..",
    ".lyyyoWWoo+yyyd.",
    ".yydoWWooo++ydd.",
    ".o+.oWo#y#++.o+.",
    ".o+.oWoyly++.o+.",
    ".o+..oo#y#+..o+.",
    ".ly..+----+..yd.",
    ".....o+..o+.....",
    ".....o+..o+.....",
    ".....yd..yd.....",
    ".....o+..o+.....",
    "....oo+..oo+....");

static const pf_art warrior = PF_ART(LEGEND,
    ".o............o.",
    ".+...oWWoo+...+.",
    ".+..oWoooo++..+.",
    "lyd.o#r##r#+.lyd",
    "lyd.oo####++.lyd",
    "lyd-+oooo++--lyd",
    "yydoWWoooooo+ydd",
    ".-.oWlyyyyyd+.-.",
    "o+.oWy#yy#yd+.o+",
    "o+.oWyyyyyyd+.o+",
    "r#..oooooo++..#r",
    "...oo+-..-oo+...",
    "..oo+......oo+..",
    "..yyd......yyd..",
    "..o+........o+..",
    ".ooo+......ooo+.");

static const pf_art commander = PF_ART(LEGEND,
    "...l...ll...l...",
    "...ly.lyyd.yd...",
    "...lyyyyyyyyd...",
    "...oWWccccoo+...",
    "...oWccWccco+...",
    "...o########+...",
    "...o#rr##rr#+...",
    "....oo####++....",
    ".lyyyoo--++yyyd.",
    "lyydoWWoooo+lyyd",
    "ly.doWylyyd+d.yd",
    "o+.doWoyyd++d.o+",
    "o+ddoWooyo++ddo+",
    "..ddoWoooo++dd..",
    ".ddooooooo+++dd.",
    ".d------------d.");

static const pf_art marauder = PF_ART(LEGEND,
    "l..............l",
    "ly..oWWWooo+..yd",
    "lyyoWWWooooo+yyd",
    ".ydWWooooooo+dd.",
    "..oW###oo###++..",
    "..oW#rr#o#rr#+..",
    "..oW#r##o##r#+..",
    "..ooo##ooo##++..",
    "...oooo#o#oo+...",
    "....ooooooo+....",
    "....W#W#W#W#....",
    "ly..#W#W#W#+..yd",
    ".yyd.oooo++.yyd.",
    "...yyd....yyd...",
    ".....yyddyy.....",
    ".lyyd......yyyd.");
// clang-format on

const pf_art *pf_art_droid(int droid) {
    static const pf_art *const by_class[PF_CLASSES + 1] = {
        &probe,    &servant, &servant, &worker,    &worker,   &sentinel,
        &sentinel, &warrior, &warrior, &commander, &marauder,
    };
    return by_class[pf_droid_class(droid)];
}

void pf_art_tinted(pf_bitmap *bitmap, const pf_art *art, int x, int y, unsigned style, int tint) {
    static const uint8_t tints[][32] = {
        [PF_SIDE_LEFT] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15},
        [PF_SIDE_RIGHT] = {0, 1, 2, 3, 4, 5, 9, 10, 11, 6, 7, 8, 12, 13, 14, 15},
        [PF_TINT_NEUTRAL] = {0, 1, 2, 3, 4, 5, 13, 13, 13, 9, 10, 11, 12, 13, 14, 15},
    };
    pf_draw_art_mapped(bitmap, art, x, y, style, tints[tint]);
}

void pf_art_palette(pf_canvas *canvas) {
    enum { SHADOW_ROWS = 9 };
    static const uint16_t palette[] = {0x000, 0x001, 0x346, 0x789, 0xBCD, 0xFFF, 0xB70, 0xFC1,
                                       0xFF9, 0x629, 0xB4F, 0xEAF, 0xE33, 0x2A5, 0x112, 0x3CD};
    pf_palette_set(canvas, 0, palette, PF_COUNT(palette));
    pf_copper_gradient(canvas, 0, PF_PANEL_HEIGHT, PF_INK_PANEL, 0x012, 0x125);
    pf_copper_gradient(canvas, PF_PANEL_HEIGHT, SHADOW_ROWS, PF_INK_BACK, 0x135, 0x468);
    pf_copper_gradient(canvas, PF_STRIP_TOP - SHADOW_ROWS, SHADOW_ROWS, PF_INK_BACK, 0x468, 0x246);
}

void pf_art_frame(pf_bitmap *bitmap) {
    pf_draw_rect(bitmap, 0, 0, PF_SCREEN_WIDTH, PF_PANEL_HEIGHT, PF_INK_PANEL);
    pf_draw_rect(bitmap, 0, PF_PANEL_HEIGHT - 2, PF_SCREEN_WIDTH, 1, PF_INK_PALE);
    pf_draw_rect(bitmap, 0, PF_PANEL_HEIGHT - 1, PF_SCREEN_WIDTH, 1, PF_INK_BLACK);
    pf_draw_rect(bitmap, 0, PF_STRIP_TOP, PF_SCREEN_WIDTH, PF_SCREEN_HEIGHT - PF_STRIP_TOP,
                 PF_INK_PANEL);
    pf_draw_rect(bitmap, 0, PF_STRIP_TOP, PF_SCREEN_WIDTH, 1, PF_INK_STEEL);
}
