// The `vector` observation: the seat's own ship, then the walls and objects nearest to it.
#include <stdio.h>

#include "sim/uridium/motion.h"
#include "sim/uridium/observe.h"
#include "sim/uridium/reactor.h"
#include "sim/uridium/scoring.h"
#include "sim/uridium/waves.h"

// clang-format off
#define SHIP_ENTRIES(X)                                                                            \
    X(flying) X(robot) X(leads) X(x) X(y) X(y_in_row) X(vx) X(vy) X(aim_x) X(aim_y) X(turn)        \
    X(high) X(roll) X(fire_held) X(fire_ticks) X(missiles) X(laser) X(doubler) X(shield) X(armour) \
    X(lives) X(level) X(waves) X(landing_open) X(strip_dx) X(time_left) X(offset) X(partner)       \
    X(partner_dx) X(partner_dy)
// clang-format on

enum {
    LANES = 9, // rows of walls, with the ship's own in the middle
    WALL_COLUMNS = 16,
    PART_COLUMNS = 10,
    ENEMIES = 7,
    HAZARDS = 6,
    ICONS = 1,
    PARTS = 4,
    ACTOR_FIELDS = 6,
    PART_FIELDS = 3,
    REACH = 256, // pixels, and
    PACE = 16,   // pixels a tick, that count as 1
    SLOT_BITS = 6,
};

#define MEMBER(name) float name;
typedef struct {
    SHIP_ENTRIES(MEMBER)
} ship_entries;

enum {
    WALLS_AT = sizeof(ship_entries) / sizeof(float),
    ENEMIES_AT = WALLS_AT + 2 * LANES,
    HAZARDS_AT = ENEMIES_AT + ENEMIES * ACTOR_FIELDS,
    ICONS_AT = HAZARDS_AT + HAZARDS * ACTOR_FIELDS,
    PARTS_AT = ICONS_AT + ICONS * ACTOR_FIELDS,
};
_Static_assert(PARTS_AT + PARTS * PART_FIELDS == UR_VECTOR_SIZE, "the parts fill the vector");

// The ship that everything is seen from.
typedef struct {
    ur_point place;
    int vx, vy; // fine
} observer;

static inline float scaled(int value, int full) {
    return (float)(value < -full ? -full : value > full ? full : value) * (1.0F / (float)full);
}

static void write_ship(const ur_view *view, int seat, const observer *ship, float *out) {
    const ur_player *player = &view->players[seat];
    const ur_hull *hull = &view->hulls[ur_hull_index(view, seat)];
    bool inside = view->inside;
    bool partner = view->together && view->players[1 - seat].alive;
    ur_point other = partner ? ur_ship_place(view, 1 - seat) : ship->place;
    int half_length = inside ? UR_HALF_SCREEN : hull->columns * UR_TILE / 2;
    ship_entries entries = {
        .flying = (float)(player->alive && view->phase == UR_PHASE_FLIGHT),
        .robot = (float)(player->alive && view->phase == UR_PHASE_REACTOR),
        .leads = (float)(seat == view->lead),
        .x = scaled(ship->place.x - half_length, half_length + UR_HALF_SCREEN),
        .y = scaled(ship->place.y - UR_HEIGHT / 2, UR_HEIGHT / 2),
        .y_in_row = scaled(ship->place.y % UR_TILE - UR_TILE / 2, UR_TILE / 2),
        .vx = scaled(ship->vx, UR_FASTEST),
        .vy = scaled(ship->vy, UR_TOP_CLIMB * UR_FINE),
        .aim_x = inside ? scaled(pf_uridium_cos(player->robot.heading), UR_FINE)
                        : (float)view->course.facing,
        .aim_y = inside ? scaled(pf_uridium_sin(player->robot.heading), UR_FINE) : 0,
        .turn = scaled(view->course.turn, UR_TURN_TICKS),
        .high = (float)ur_is_high(&view->course),
        .roll = scaled(player->manta.roll, UR_ROLL_TICKS),
        .fire_held = (float)player->last_fire,
        .fire_ticks = scaled(player->manta.fire_ticks, UR_ROLL_HOLD_TICKS),
        .missiles = (float)(player->weapon == UR_WEAPON_MISSILES),
        .laser = (float)(player->weapon == UR_WEAPON_LASER),
        .doubler = scaled(player->doubler_ticks, UR_DOUBLER_TICKS),
        .shield = (float)(player->shield_ticks > 0),
        .armour = inside ? scaled(player->armour, UR_ROBOT_ARMOUR) : 0,
        .lives = scaled(player->lives, UR_MOST_LIVES),
        .level = scaled(hull->level, UR_FLEET_SIZE * UR_MAX_FLEETS),
        .waves = (float)hull->waves / (float)ur_scripted_waves(hull->level),
        .landing_open = (float)(!inside && ur_landing_is_open(view)),
        .strip_dx = inside ? 0 : scaled(ur_strip_x(hull) - ship->place.x, 4 * REACH),
        .time_left =
            inside ? scaled(UR_REACTOR_TICKS - (int)view->phase_ticks, UR_REACTOR_TICKS) : 0,
        .offset = inside ? 0 : scaled(player->manta.offset, UR_WING_REACH),
        .partner = (float)partner,
        .partner_dx = scaled(other.x - ship->place.x, REACH),
        .partner_dy = scaled(other.y - ship->place.y, REACH),
    };
    memcpy(out, &entries, sizeof entries);
}

// For each lane, how near the first wall is on one side: 1 when level with it, 0 when out of reach.
static void write_walls(const ur_hull *hull, ur_point ship, int side, float *out) {
    unsigned unseen = (1U << LANES) - 1;
    for (int i = 0; i <= WALL_COLUMNS; i++) {
        int column = ur_cell(ship.x) + i * side;
        uint64_t lanes =
            ur_column_mask(hull->walls, column) << LANES / 2 >> ur_cell(ship.y) & unseen;
        if (!lanes)
            continue;
        unseen &= ~lanes;
        int gap = pf_max(abs(ur_cell_centre(column) - ship.x) - UR_TILE / 2, 0);
        while (lanes)
            out[ur_take_bit(&lanes)] = 1 - scaled(gap, REACH);
    }
}

static void write_actors(const ur_view *view, uint64_t slots, const observer *ship, int most,
                         float *out) {
    // Each key is a distance and then a slot. Ranking by counting has no branch to mispredict.
    int keys[UR_MAX_ACTORS];
    int count = 0;
    for (uint64_t left = view->live & slots; left;) {
        int slot = ur_take_bit(&left);
        ur_point place = ur_place(&view->actors[slot].body);
        keys[count++] =
            (abs(place.x - ship->place.x) + abs(place.y - ship->place.y)) << SLOT_BITS | slot;
    }
    for (int i = 0; i < count; i++) {
        int rank = 0;
        for (int j = 0; j < count; j++)
            rank += keys[j] < keys[i];
        if (rank >= most)
            continue;
        const ur_actor *actor = &view->actors[keys[i] & ((1 << SLOT_BITS) - 1)];
        float *entry = out + rank * ACTOR_FIELDS;
        entry[0] = 1;
        entry[1] = scaled(ur_pixels(actor->body.x) - ship->place.x, REACH);
        entry[2] = scaled(ur_pixels(actor->body.y) - ship->place.y, REACH);
        entry[3] = scaled(actor->body.vx - ship->vx, PACE * UR_FINE);
        entry[4] = scaled(actor->body.vy - ship->vy, PACE * UR_FINE);
        entry[5] = scaled(actor->kind + 1, UR_KINDS);
    }
}

// The surface parts that the ship will come to next.
static void write_parts(const ur_hull *hull, ur_point ship, int facing, float *out) {
    const float *end = out + PARTS * PART_FIELDS;
    for (int i = 0; i <= PART_COLUMNS && out < end; i++) {
        int column = ur_cell(ship.x) + i * facing;
        for (uint64_t rows = ur_column_mask(hull->targets, column); rows && out < end;) {
            *out++ = 1;
            *out++ = scaled(ur_cell_centre(column) - ship.x, REACH);
            *out++ = scaled(ur_cell_centre(ur_take_bit(&rows)) - ship.y, REACH);
        }
    }
}

void pf_uridium_write_vector(const void *memory, int seat, float *vector) {
    const ur_view *view = memory;
    const ur_player *player = &view->players[seat];
    observer ship = {
        .place = ur_ship_place(view, seat),
        .vx = view->inside ? player->robot.vx : view->course.velocity,
        .vy = view->inside ? player->robot.vy : player->manta.climb * UR_FINE,
    };
    write_ship(view, seat, &ship, vector);
    memset(vector + WALLS_AT, 0, (UR_VECTOR_SIZE - WALLS_AT) * sizeof *vector);
    if (!player->alive)
        return;
    write_actors(view, UR_ENEMY_SLOTS, &ship, ENEMIES, vector + ENEMIES_AT);
    write_actors(view, UR_HAZARD_SLOTS, &ship, HAZARDS, vector + HAZARDS_AT);
    if (view->inside)
        return;
    const ur_hull *hull = ur_hull_in_view(view);
    write_actors(view, UR_ICON_SLOTS, &ship, ICONS, vector + ICONS_AT);
    write_walls(hull, ship.place, -1, vector + WALLS_AT);
    write_walls(hull, ship.place, 1, vector + WALLS_AT + LANES);
    write_parts(hull, ship.place, view->course.facing, vector + PARTS_AT);
}

static void name_object(const char *group, int index, int fields, char name[PF_NAME_SIZE]) {
    static const char *const FIELDS[ACTOR_FIELDS] = {"present", "dx", "dy", "vx", "vy", "kind"};
    snprintf(name, PF_NAME_SIZE, "%s_%d.%s", group, index / fields, FIELDS[index % fields]);
}

void pf_uridium_name_vector(size_t index, char name[PF_NAME_SIZE]) {
#define NAME(entry) #entry,
    static const char *const SHIP_NAMES[] = {SHIP_ENTRIES(NAME)};
    int at = (int)index;
    if (at < WALLS_AT) {
        snprintf(name, PF_NAME_SIZE, "%s", SHIP_NAMES[at]);
    } else if (at < ENEMIES_AT) {
        int lane = (at - WALLS_AT) % LANES - LANES / 2;
        snprintf(name, PF_NAME_SIZE, "wall_%s.%s_%d", at - WALLS_AT < LANES ? "left" : "right",
                 lane < 0   ? "above"
                 : lane > 0 ? "below"
                            : "level",
                 abs(lane));
    } else if (at < HAZARDS_AT) {
        name_object("enemy", at - ENEMIES_AT, ACTOR_FIELDS, name);
    } else if (at < ICONS_AT) {
        name_object("hazard", at - HAZARDS_AT, ACTOR_FIELDS, name);
    } else if (at < PARTS_AT) {
        name_object("icon", at - ICONS_AT, ACTOR_FIELDS, name);
    } else {
        name_object("part", at - PARTS_AT, PART_FIELDS, name);
    }
}
