// The `state` observation. Places are in pixels, and velocities in pixels a tick.
#include "sim/core/cues.h"
#include "sim/uridium/observe.h"
#include "sim/uridium/players.h"
#include "sim/uridium/programs.h"
#include "sim/uridium/reactor.h"
#include "sim/uridium/rules.h"
#include "sim/uridium/waves.h"

enum { MAP_REACH = 32 }; // columns of the map on each side of the screen's centre

static const char *const PHASES[] = {"title",  "briefing", "flight",    "landing", "reactor",
                                     "escape", "lost",     "game_over", "ending"};
static const char *const SHOTS[] = {NULL, "bolt", "missile", "laser"};

static void write_fine(pf_json *json, const char *key, int32_t fine) {
    pf_json_double(json, key, (double)fine / UR_FINE);
}

static void write_body(pf_json *json, const ur_body *body) {
    write_fine(json, "x", body->x);
    write_fine(json, "y", body->y);
    write_fine(json, "vx", body->vx);
    write_fine(json, "vy", body->vy);
    pf_json_int(json, "heading", body->heading);
}

static void write_manta(pf_json *json, const ur_view *view, int seat) {
    const ur_manta *manta = &view->players[seat].manta;
    pf_json_object(json, "manta");
    pf_json_int(json, "x", ur_ship_place(view, seat).x);
    pf_json_int(json, "y", manta->y);
    pf_json_int(json, "vy", manta->climb);
    pf_json_int(json, "roll", manta->roll);
    pf_json_bool(json, "rolled", manta->rolled);
    pf_json_int(json, "fire_ticks", manta->fire_ticks);
    pf_json_object_end(json);
}

static void write_shots(pf_json *json, const ur_player *player) {
    pf_json_array(json, "shots");
    for (const ur_shot *shot = player->shots; shot < player->shots + UR_MAX_SHOTS; shot++) {
        if (shot->kind == UR_SHOT_NONE)
            continue;
        pf_json_object(json, NULL);
        pf_json_string(json, "kind", SHOTS[shot->kind]);
        write_body(json, &shot->body);
        if (shot->kind == UR_SHOT_LASER)
            pf_json_int(json, "length", shot->length);
        pf_json_object_end(json);
    }
    pf_json_array_end(json);
}

static void write_player(pf_json *json, const ur_view *view, int seat) {
    const ur_player *player = &view->players[seat];
    pf_json_object(json, NULL);
    pf_json_int(json, "score", player->score);
    pf_json_int(json, "lives", player->lives);
    pf_json_int(json, "level", view->hulls[ur_hull_index(view, seat)].level);
    pf_json_bool(json, "in_control", ur_in_control(view, seat));
    pf_json_bool(json, "alive", player->alive);
    pf_json_bool(json, "fire_held", player->last_fire);
    pf_json_string(json, "weapon", ur_weapon_name(player->weapon));
    pf_json_int(json, "doubler_ticks", player->doubler_ticks);
    pf_json_int(json, "shield_ticks", player->shield_ticks);
    pf_json_int(json, "formations", player->formations);
    if (player->alive && view->inside) {
        pf_json_object(json, "robot");
        write_body(json, &player->robot);
        pf_json_int(json, "armour", player->armour);
        pf_json_object_end(json);
    } else if (player->alive) {
        write_manta(json, view, seat);
    }
    write_shots(json, player);
    pf_json_object_end(json);
}

static void write_course(pf_json *json, const ur_course *course) {
    pf_json_object(json, "course");
    pf_json_int(json, "x", course->x);
    write_fine(json, "velocity", course->velocity);
    pf_json_int(json, "facing", course->facing);
    pf_json_int(json, "turn_ticks", course->turn);
    pf_json_bool(json, "high", ur_is_high(course));
    pf_json_object_end(json);
}

static void write_hull(pf_json *json, const ur_view *view) {
    const ur_hull *hull = ur_hull_in_view(view);
    pf_json_object(json, "dreadnought");
    pf_json_string(json, "name", pf_uridium_hull_name(hull->level));
    pf_json_int(json, "level", hull->level);
    pf_json_int(json, "fleet", ur_fleet(hull->level));
    pf_json_int(json, "length", hull->columns * UR_TILE);
    pf_json_int(json, "waves", hull->waves);
    pf_json_int(json, "waves_to_land", ur_scripted_waves(hull->level));
    pf_json_bool(json, "landing_open", ur_landing_is_open(view));
    pf_json_int(json, "strip_x", ur_strip_x(hull));

    int first = ur_cell(view->course.x) - MAP_REACH;
    pf_json_int(json, "map_x", first * UR_TILE);
    pf_json_array(json, "map");
    for (int row = 0; row < UR_ROWS && !view->inside; row++) {
        char letters[2 * MAP_REACH + 1];
        for (size_t i = 0; i < sizeof letters; i++)
            letters[i] = UR_TILE_LETTERS[ur_tile_at(hull, first + (int)i, row)];
        pf_json_text(json, NULL, letters, sizeof letters);
    }
    pf_json_array_end(json);
    pf_json_object_end(json);
}

static void write_actor(pf_json *json, const ur_actor *actor) {
    pf_json_object(json, NULL);
    pf_json_string(json, "kind", pf_uridium_species[actor->kind].name);
    write_body(json, &actor->body);
    pf_json_int(json, "strength", actor->strength);
    pf_json_bool(json, "exposed", ur_is_exposed(actor));
    pf_json_int(json, "height", actor->height);
    pf_json_string(json, "program", pf_uridium_programs[actor->program].name);
    pf_json_int(json, "instruction", actor->at);
    pf_json_int(json, "elapsed", actor->elapsed);
    if (actor->kind == UR_FIGHTER) {
        pf_json_int(json, "type", actor->variant);
        pf_json_bool(json, "upside_down", actor->flags & UR_UPSIDE_DOWN);
    }
    if (actor->kind == UR_MISSILE) {
        pf_json_int(json, "lock", actor->body.lock);
        pf_json_int(json, "straight", actor->body.straight);
    }
    pf_json_object_end(json);
}

static void write_actors(pf_json *json, const char *key, const ur_view *view, uint64_t slots) {
    pf_json_array(json, key);
    for (uint64_t left = view->live & slots; left;)
        write_actor(json, &view->actors[ur_take_bit(&left)]);
    pf_json_array_end(json);
}

void pf_uridium_write_state(const void *memory, int seat, pf_json *json) {
    const ur_view *view = memory;
    pf_json_int(json, "seat", seat);
    pf_json_string(json, "phase", PHASES[view->phase]);
    pf_json_int(json, "phase_ticks", view->phase_ticks);
    pf_json_int(json, "lead", view->lead);
    if (view->phase == UR_PHASE_REACTOR)
        pf_json_int(json, "reactor_ticks_left", UR_REACTOR_TICKS - view->phase_ticks);
    write_course(json, &view->course);
    write_hull(json, view);
    pf_json_array(json, "players");
    for (int each = 0; each < view->seats; each++)
        write_player(json, view, each);
    pf_json_array_end(json);
    write_actors(json, "enemies", view, UR_ENEMY_SLOTS);
    write_actors(json, "hazards", view, UR_HAZARD_SLOTS);
    write_actors(json, "icons", view, UR_ICON_SLOTS);
    pf_cues_write(&pf_game_uridium, view->cues, json, "sounds");
}
