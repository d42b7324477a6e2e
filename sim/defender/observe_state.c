// The `state` observation. Places are in pixels and speeds in pixels a step, both exact.
#include "sim/core/cues.h"
#include "sim/defender/observe.h"

static const char *const phases[DEF_PHASES] = {
    "playing",  "hyperspace", "dying",    "title", "get_ready",
    "wave_end", "game_over",  "initials", "table", "finished",
};

static const char *const controls[] = {"up",   "down", "thrust",    "reverse",
                                       "fire", "bomb", "hyperspace"};
static const char *const lander_modes[] = {"cruising", "descending", "lifting"};
static const char *const body_modes[] = {"dead", "standing", "lifted", "falling", "carried"};

static void write_pixels(pf_json *json, const char *key, int32_t value) {
    if (value % DEF_PIXEL)
        pf_json_double(json, key, (double)value / DEF_PIXEL);
    else
        pf_json_int(json, key, value / DEF_PIXEL);
}

static void write_names(pf_json *json, const char *key, const char *const *names, uint32_t set) {
    pf_json_array(json, key);
    for (; set; set &= set - 1)
        pf_json_string(json, NULL, names[__builtin_ctz(set)]);
    pf_json_array_end(json);
}

static void write_things(pf_json *json, const char *key, const pf_defender_view *view,
                         const pf_defender_thing *things, int count) {
    pf_json_array(json, key);
    for (const pf_defender_thing *thing = things; thing < things + count; thing++) {
        if (thing->kind == DEF_BODY && thing->mode == DEF_DEAD)
            continue;
        pf_json_object(json, NULL);
        if (thing->kind == DEF_BODY) {
            pf_json_int(json, "id", thing - things);
            pf_json_string(json, "mode", body_modes[thing->mode]);
            write_pixels(json, "foothold", def_foothold(def_player(view), thing->x));
        } else {
            pf_json_string(json, "kind", pf_defender_kinds[thing->kind].name);
        }
        write_pixels(json, "dx", def_offset(view->ship.x, thing->x));
        write_pixels(json, "y", thing->y);
        write_pixels(json, "vx", thing->vx);
        write_pixels(json, "vy", thing->vy);
        if (thing->kind == DEF_LANDER) {
            pf_json_string(json, "mode", lander_modes[thing->mode]);
            pf_json_int(json, "body", thing->target);
        } else if (thing->kind == DEF_MISSILE || thing->kind == DEF_MINE) {
            pf_json_int(json, "steps_left", thing->timer);
        }
        pf_json_object_end(json);
    }
    pf_json_array_end(json);
}

static void write_ship(pf_json *json, const pf_defender_view *view) {
    const pf_defender_ship *ship = &view->ship;
    pf_json_object(json, "ship");
    write_pixels(json, "x", ship->x);
    write_pixels(json, "y", ship->y);
    write_pixels(json, "vx", ship->vx);
    write_pixels(json, "vy", ship->vy);
    pf_json_int(json, "facing", ship->facing);
    pf_json_int(json, "screen_x", ship->screen_px);
    pf_json_int(json, "reload", ship->reload);
    write_pixels(json, "foothold", def_foothold(def_player(view), ship->x));
    write_names(json, "held", controls, view->held);
    pf_json_object_end(json);

    pf_json_array(json, "lasers");
    for (int i = 0; i < view->laser_count; i++) {
        pf_json_object(json, NULL);
        pf_json_int(json, "dx", view->lasers[i].head_px - ship->screen_px);
        pf_json_int(json, "y", view->lasers[i].y_px);
        pf_json_int(json, "direction", view->lasers[i].direction);
        pf_json_object_end(json);
    }
    pf_json_array_end(json);
}

// The heights of the pieces on the screen.
static void write_ground(pf_json *json, const pf_defender_view *view) {
    const pf_defender_player *player = def_player(view);
    if (!player->bodies_alive) {
        pf_json_null(json, "ground");
        return;
    }
    const int first = def_camera_px(view) / DEF_PIECE_PX;
    pf_json_object(json, "ground");
    write_pixels(json, "dx", def_offset(view->ship.x, first * DEF_PIECE_PX * DEF_PIXEL));
    pf_json_array(json, "heights");
    for (int i = 0; i < DEF_SCREEN_PX / DEF_PIECE_PX + 2; i++)
        pf_json_int(json, NULL, player->heights[(first + i) % DEF_PIECES]);
    pf_json_array_end(json);
    pf_json_object_end(json);
}

static void write_player(pf_json *json, const pf_defender_player *player) {
    pf_json_int(json, "score", player->score);
    pf_json_int(json, "ships", player->ships);
    pf_json_int(json, "bombs", player->bombs);
    pf_json_int(json, "wave", player->wave);
    pf_json_int(json, "bodies_alive", player->bodies_alive);
    pf_json_text(json, "initials", player->initials, DEF_INITIALS);
}

static void write_table(pf_json *json, const pf_defender_view *view) {
    pf_json_array(json, "table");
    for (const pf_defender_entry *row = view->table; row < view->table + view->table_rows; row++) {
        pf_json_object(json, NULL);
        pf_json_text(json, "initials", row->initials, DEF_INITIALS);
        pf_json_int(json, "score", row->score);
        pf_json_int(json, "wave", row->wave);
        pf_json_int(json, "seat", row->seat);
        pf_json_object_end(json);
    }
    pf_json_array_end(json);
}

void pf_defender_write_state(const void *any_view, int seat, pf_json *json) {
    const pf_defender_view *view = any_view;
    const pf_defender_player *player = def_player(view);
    pf_json_string(json, "phase", phases[view->phase]);
    pf_json_int(json, "phase_steps", view->phase_ticks);
    pf_json_int(json, "turn", view->turn);
    write_player(json, &view->players[seat]);
    if (view->seats > 1) {
        pf_json_object(json, "other");
        write_player(json, &view->players[1 - seat]);
        pf_json_object_end(json);
    }
    pf_json_int(json, "wave_steps", player->wave_ticks);
    pf_json_int(json, "heat", view->heat);
    pf_json_int(json, "aliens_left", def_aliens_left(view));
    pf_json_int(json, "next_baiter", player->baiter_timer);
    pf_json_int(json, "bonus", view->bonus);
    pf_json_bool(json, "deep_space", !player->bodies_alive);
    write_ship(json, view);
    write_things(json, "aliens", view, view->aliens, view->alien_count);
    write_things(json, "shots", view, view->shots, view->shot_count);
    write_things(json, "bodies", view, player->bodies, DEF_BODIES);
    write_ground(json, view);
    pf_cues_write(&pf_game_defender, view->sounds, json, "sounds");
    pf_json_int(json, "credits", view->credits);
    if (view->screens) {
        pf_json_int(json, "cursor", view->cursor);
        write_table(json, view);
    }
}
