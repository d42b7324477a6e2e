// The scanner. It is worked out from the things themselves, so no dot can outlive its object.
#include "sim/defender/observe.h"

static pf_defender_dot dot_at(int32_t left, int width, int height, int32_t x, int32_t y,
                              pf_defender_kind kind) {
    return (pf_defender_dot){
        .x = def_px(def_wrap(x - left)) * width / DEF_WORLD_PX,
        .y = def_scanner_row(def_px(y), height),
        .kind = kind,
    };
}

int pf_defender_scan(const pf_defender_view *view, int width, int height,
                     pf_defender_dot dots[DEF_MAX_DOTS]) {
    const int32_t left = def_scanner_left(view);
    int count = 0;
    for (int i = 0; i < DEF_BODIES; i++) {
        const pf_defender_thing *body = &def_player(view)->bodies[i];
        if (body->mode != DEF_DEAD)
            dots[count++] = dot_at(left, width, height, body->x, body->y, DEF_BODY);
    }
    for (int i = 0; i < view->alien_count; i++) {
        const pf_defender_thing *alien = &view->aliens[i];
        dots[count++] = dot_at(left, width, height, alien->x, alien->y, alien->kind);
    }
    dots[count++] = dot_at(left, width, height, view->ship.x, view->ship.y, DEF_SHIP);
    return count;
}
