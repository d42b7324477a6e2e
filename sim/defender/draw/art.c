// Defender's ship, aliens, Bodies and shots.
#include "sim/defender/draw/scene.h"

// Dark green, green, purple, red, white, orange, yellow, blue, magenta, the cycling colour, cyan.
#define INKS "g=5 G=6 p=7 R=8 W=9 O=a Y=b B=c M=d *=e C=f"

// clang-format off
static const pf_art lander[] = {
    PF_ART(INKS,
        ".....YWYO.....",
        "....YWYYOO....",
        "...gGGGGGgg...",
        "..GGWGGGGGgg..",
        ".GG**GG**Gg*g.",
        ".GG**GG**Gg*g.",
        ".gGGGGGGGGggg.",
        "..ggGGGGgggg..",
        "...YOgYOgOR...",
        "..YO..YO..OR..",
        ".YO...YO...OR.",
        "GGg..GGgg..Ggg"),
    PF_ART(INKS,
        ".....YWYO.....",
        "....YWYYOO....",
        "...gGGGGGgg...",
        "..GGWGGGGGgg..",
        ".*GG**GG**ggg.",
        ".*GG**GG**ggg.",
        ".gGGGGGGGGggg.",
        "..ggGGGGgggg..",
        "...YOgYOgOR...",
        "..YO..YO..OR..",
        ".YO...YO...OR.",
        "GGg..GGgg..Ggg"),
};

static const pf_art mutant[] = {
    PF_ART(INKS,
        "..M..MWMp..M..",
        "...MMWMMMpM...",
        "..GMMMMMMMpg..",
        ".GGWWMMMMWWgg.",
        ".GGW*RMMR*Wgg.",
        ".gGMMMMMMMpgg.",
        "..gMWRWRWRpg..",
        "...pMRRRRpp...",
        "...GgpMMpGg...",
        "..Gg..Mp..Gg..",
        "..Gg..Mp..Gg..",
        "...G..M...g..."),
    PF_ART(INKS,
        ".M...MWMp...M.",
        "..MMMWMMMpMM..",
        "..GMMMMMMMpg..",
        ".GGWWMMMMWWgg.",
        ".GGWR*MM*RWgg.",
        ".gGMMMMMMMpgg.",
        "..gMRWRWRWpg..",
        "...pMMMMMpp...",
        "..GGgpMMpGGg..",
        ".Gg...Mp...Gg.",
        "Gg....Mp....Gg",
        "G......p.....g"),
};

static const pf_art bomber[] = {
    PF_ART(INKS,
        "...WCCCCCCCC",
        "..CCCCCCCCCp",
        ".CCCCCCCCCpp",
        "WBBBBBBBBppp",
        "BBYYYYYOBppp",
        "BBYppppOBpMp",
        "BBYp**pOBpMp",
        "BBYp**pOBpMp",
        "BBYppppOBppp",
        "BBOOOOOOBpp.",
        "BBBBBBBBBp.."),
    PF_ART(INKS,
        "...WCCCCCCCC",
        "..CCCCCCCCCp",
        ".CCCCCCCCCpp",
        "WBBBBBBBBppp",
        "BBOOOOORBppp",
        "BBO****RBpWp",
        "BBO*WW*RBpWp",
        "BBO*WW*RBpWp",
        "BBO****RBppp",
        "BBRRRRRRBpp.",
        "BBBBBBBBBp.."),
};

static const pf_art pod[] = {
    PF_ART(INKS,
        ".......W.......",
        ".......Y.......",
        "..O....O....O..",
        "...R.MMMMp.R...",
        "....MWWMMMp....",
        "...MWWMMMMpp...",
        "...MMMM*MMpp...",
        "WYOMMM***MppOYW",
        "...MMMM*Mppp...",
        "...pMMMMpppp...",
        "....ppppppp....",
        "...R.ppppp.R...",
        "..O....O....O..",
        ".......Y.......",
        ".......W......."),
    PF_ART(INKS,
        "...............",
        ".W.....O.....W.",
        "..Y....R....Y..",
        "...O.MMMMp.O...",
        "....MWWMMMp....",
        "...MWWMMMMpp...",
        "...MMM*M*Mpp...",
        ".ORMMMMWMMppRO.",
        "...MMM*M*ppp...",
        "...pMMMMpppp...",
        "....ppppppp....",
        "...O.ppppp.O...",
        "..Y....R....Y..",
        ".W.....O.....W.",
        "..............."),
};

static const pf_art swarmer[] = {
    PF_ART(INKS,
        "...YO...",
        "..YOOR..",
        ".OWOOWR.",
        "OOOOORRR",
        ".RRRRRR.",
        "R......R"),
    PF_ART(INKS,
        "O..YO..R",
        "O.YOOR.R",
        "OOWOOWRR",
        ".OOOORR.",
        "..RRRR..",
        "........"),
};

static const pf_art baiter[] = {
    PF_ART(INKS,
        "......CWCCBB......",
        "..GGWWGGGGGGGGgg..",
        "GGYYgGYYgGYYgGYYgg",
        "..gGGGGGGGGGgggg..",
        ".....gg****gg....."),
    PF_ART(INKS,
        "......CWCCBB......",
        "..GGWWGGGGGGGGgg..",
        "GYgGYYgGYYgGYYgGYg",
        "..gGGGGGGGGGgggg..",
        ".....gg****gg....."),
};

static const pf_art body[] = {
    PF_ART(INKS,
        ".YYY.",
        ".YWW.",
        "..W..",
        ".CCB.",
        "CCCBB",
        "CCCBB",
        "WCCBW",
        ".M.M.",
        ".M.M.",
        ".M.M.",
        ".W.WW"),
    PF_ART(INKS,
        ".YYY.",
        ".YWW.",
        "W.W.W",
        "CCCBB",
        ".CCB.",
        ".CCB.",
        ".CCB.",
        ".M.M.",
        ".M.M.",
        "M...M",
        "W...W"),
};

static const pf_art missile[] = {
    PF_ART(INKS,
        ".YY.",
        "YWWY",
        "YWWY",
        ".YY."),
    PF_ART(INKS,
        ".WW.",
        "WYYW",
        "WYYW",
        ".WW."),
};

static const pf_art mine[] = {
    PF_ART(INKS,
        "..M..",
        ".MWM.",
        "MWWWM",
        ".MWM.",
        "..M.."),
    PF_ART(INKS,
        "M...M",
        ".WMW.",
        ".MWM.",
        ".WMW.",
        "M...M"),
};

// Steel from dark to white is 1 to 6. Then the canopy, the stripe, and the flame from its edge in.
#define SPRITE_INKS "b=7 c=8 r=9 R=a f=b F=c y=d g=e"

const uint16_t pf_defender_sprite_colours[DEF_COLOURS] = {
    0x000, 0x223, 0x446, 0x779, 0x99B, 0xCCE, 0xFFF, 0x16C,
    0x7EF, 0x912, 0xF33, 0xC20, 0xF80, 0xFE5, 0x4F4,
};

const pf_art pf_defender_ship_art = PF_ART(SPRITE_INKS,
    ".6R5........................",
    ".5RR6.......................",
    "..5RR6......................",
    "..4rr566....bc6cb...........",
    "2345555566666bcccbb.........",
    "35666666555555bbbbb66665....",
    "12RRRRRRRRRRRRR555555555556g",
    "23443333rrrrrr44444333322...",
    ".122345566543222221111......",
    "...2344432..................");

const pf_art pf_defender_flames[] = {
    PF_ART(SPRITE_INKS,
        ".......ffFFy",
        "..f.ffFFyy66",
        "f.ffFFyy6666",
        "...f.ffFFyy6",
        "........ffFF"),
    PF_ART(SPRITE_INKS,
        ".........fFF",
        "......ffFFy6",
        "...f.fFFyy66",
        ".....ffFFyy6",
        "......f.ffFy"),
};

const pf_art pf_defender_ship_icon = PF_ART(INKS,
    "WR........",
    ".WW.CC....",
    "4WWWWWWW4.",
    "3RRRR44444",
    ".3333.....");

const pf_art pf_defender_bomb_icon = PF_ART(INKS,
    "R.YYO.",
    "RRWYOO",
    "R.OOR.");

const pf_art pf_defender_body_icon = PF_ART(INKS,
    ".Y.",
    "CCC",
    ".C.",
    ".M.",
    "M.M");
// clang-format on

const pf_art *const pf_defender_frames[DEF_SHIP] = {
    [DEF_LANDER] = lander,   [DEF_MUTANT] = mutant,   [DEF_BOMBER] = bomber,
    [DEF_POD] = pod,         [DEF_SWARMER] = swarmer, [DEF_BAITER] = baiter,
    [DEF_MISSILE] = missile, [DEF_MINE] = mine,       [DEF_BODY] = body,
};

const uint8_t pf_defender_inks[DEF_KINDS][2] = {
    [DEF_LANDER] = {DEF_YELLOW, DEF_GREEN}, [DEF_MUTANT] = {DEF_MAGENTA, DEF_GREEN},
    [DEF_BOMBER] = {DEF_BLUE, DEF_BLUE},    [DEF_POD] = {DEF_CYCLING, DEF_MAGENTA},
    [DEF_SWARMER] = {DEF_ORANGE, DEF_RED},  [DEF_BAITER] = {DEF_GREEN, DEF_WHITE},
    [DEF_BODY] = {DEF_CYAN, DEF_CYAN},      [DEF_SHIP] = {DEF_WHITE, DEF_WHITE},
};
