// The `vector` observation: the ship, then the nearest things as the ship sees them. "Ahead" is the
// way that it faces, as its controls are, so a lesson learnt flying right holds flying left.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "sim/defender/observe.h"
#include "sim/defender/rules.h"

static const char *const ship_names[] = {
    "my_turn",   "flying",     "ship_y",      "ship_forward", "ship_vy",
    "facing",    "room_ahead", "over_ground", "laser_ready",  "reverse_held",
    "bomb_held", "carrying",   "ships",       "bombs",        "wave",
    "heat",      "bodies",     "aliens_left", "next_baiter",  "deep_space",
};

// Each slot of a list begins with the first five. An empty slot is all zeros.
static const char *const alien_names[] = {"present", "ahead",   "below",  "forward",
                                          "vy",      "lander",  "mutant", "bomber",
                                          "pod",     "swarmer", "baiter", "lifting"};
static const char *const body_names[] = {"present", "ahead", "below", "lifted", "falling"};

enum {
    SHIP_FIELDS = PF_COUNT(ship_names),
    ALIEN_SLOTS = 8,
    ALIEN_FIELDS = PF_COUNT(alien_names),
    SHOT_SLOTS = 6,
    SHOT_FIELDS = 5,
    BODY_SLOTS = 4,
    BODY_FIELDS = PF_COUNT(body_names),
    ALIENS_AT = SHIP_FIELDS,
    SHOTS_AT = ALIENS_AT + ALIEN_SLOTS * ALIEN_FIELDS,
    BODIES_AT = SHOTS_AT + SHOT_SLOTS * SHOT_FIELDS,
};

_Static_assert(BODIES_AT + BODY_SLOTS * BODY_FIELDS == DEF_VECTOR_SIZE,
               "the lists fill the vector");

enum {
    HALF_WAY = 160 * DEF_PIXEL, // a thing this far ahead reads 0.5; the far side of the world, 0.96
    FASTEST = 24 * DEF_PIXEL,   // of one thing against another
    FASTEST_CLIMB = 5 * DEF_PIXEL,
    HEIGHT = DEF_BOTTOM - DEF_TOP,
    INDEX_BITS = 6,
    LANES = 4,
};

_Static_assert(DEF_MAX_ALIENS <= 1 << INDEX_BITS && DEF_MAX_ALIENS % LANES == 0, "keys fit");

static float share(int64_t value, int64_t most) {
    return (float)pf_min(value, most) / (float)most;
}

// Sorts by distance and then by index, so that no two keys are equal.
static int32_t key_of(const pf_defender_ship *ship, const pf_defender_thing *thing, int index) {
    return (abs(def_offset(ship->x, thing->x)) + abs(thing->y - ship->y)) << INDEX_BITS | index;
}

// Lists the indexes in order of their keys. A key's place is the number of smaller keys: that has
// no branch to mispredict, and compilers count several at once.
static void rank(int32_t keys[DEF_MAX_ALIENS + LANES], int count, uint8_t order[DEF_MAX_ALIENS]) {
    const int padded = (count + LANES - 1) / LANES * LANES;
    for (int lane = 0; lane < LANES; lane++)
        keys[count + lane] = INT32_MAX;
    for (int first = 0; first < padded; first += LANES) {
        int32_t places[LANES] = {0};
        for (int other = 0; other < count; other++)
            for (int lane = 0; lane < LANES; lane++)
                places[lane] += keys[other] < keys[first + lane];
        for (int lane = 0; lane < LANES; lane++)
            order[places[lane]] = keys[first + lane] & ((1 << INDEX_BITS) - 1);
    }
}

static void write_place(float *slot, const pf_defender_ship *ship, const pf_defender_thing *thing) {
    float ahead = (float)(def_offset(ship->x, thing->x) * ship->facing);
    slot[0] = 1;
    slot[1] = ahead / (fabsf(ahead) + HALF_WAY);
    slot[2] = (float)(thing->y - ship->y) / HEIGHT;
}

static inline void write_nearest(float *slots, int slot_count, int fields,
                                 const pf_defender_ship *ship, const pf_defender_thing *things,
                                 int count) {
    int32_t keys[DEF_MAX_ALIENS + LANES];
    uint8_t order[DEF_MAX_ALIENS + 1];
    for (int i = 0; i < count; i++)
        keys[i] = key_of(ship, &things[i], i);
    rank(keys, count, order);
    for (int i = 0; i < slot_count; i++, slots += fields) {
        memset(slots, 0, (size_t)fields * sizeof(float)); // small enough to be a few stores
        if (i >= count)
            continue;
        const pf_defender_thing *thing = &things[order[i]];
        write_place(slots, ship, thing);
        slots[3] = (float)((thing->vx - ship->vx) * ship->facing) * (1.0F / FASTEST);
        slots[4] = (float)thing->vy * (1.0F / FASTEST_CLIMB);
        if (fields == ALIEN_FIELDS) {
            slots[SHOT_FIELDS + thing->kind] = 1;
            slots[SHOT_FIELDS + DEF_ALIEN_KINDS] = thing->mode == DEF_LIFTING;
        }
    }
}

// Bodies in the air come before those on the ground. Returns how many the ship carries.
static int write_bodies(float *slots, const pf_defender_ship *ship,
                        const pf_defender_thing *bodies) {
    enum { SAFE = 1 << 28, UNLISTED = 1 << 29 };
    static const int32_t handicaps[] = {
        [DEF_DEAD] = UNLISTED, [DEF_STANDING] = SAFE, [DEF_CARRIED] = UNLISTED};
    int32_t keys[DEF_MAX_ALIENS + LANES];
    uint8_t order[DEF_MAX_ALIENS + 1];
    int carried = 0;
    for (int i = 0; i < DEF_BODIES; i++) {
        keys[i] = key_of(ship, &bodies[i], i) + handicaps[bodies[i].mode];
        carried += bodies[i].mode == DEF_CARRIED;
    }
    rank(keys, DEF_BODIES, order);
    memset(slots, 0, sizeof(float[BODY_SLOTS][BODY_FIELDS]));
    for (int i = 0; i < BODY_SLOTS && keys[order[i]] < UNLISTED; i++, slots += BODY_FIELDS) {
        const pf_defender_thing *body = &bodies[order[i]];
        write_place(slots, ship, body);
        slots[3] = body->mode == DEF_LIFTED;
        slots[4] = body->mode == DEF_FALLING;
    }
    return carried;
}

void pf_defender_write_vector(const void *any_view, int seat, float *vector) {
    const pf_defender_view *view = any_view;
    const pf_defender_ship copy = view->ship, *ship = &copy; // which no store can change
    const pf_defender_player *mine = &view->players[seat], *player = def_player(view);
    write_nearest(vector + ALIENS_AT, ALIEN_SLOTS, ALIEN_FIELDS, ship, view->aliens,
                  view->alien_count);
    write_nearest(vector + SHOTS_AT, SHOT_SLOTS, SHOT_FIELDS, ship, view->shots, view->shot_count);
    const int carried = write_bodies(vector + BODIES_AT, ship, player->bodies);
    const int room_px = ship->facing > 0 ? DEF_SCREEN_PX - ship->screen_px : ship->screen_px;
    const int32_t floor = player->bodies_alive ? def_foothold(player, ship->x) : DEF_BOTTOM;
    const float fields[SHIP_FIELDS] = {
        view->turn == seat,
        view->phase == DEF_PLAYING,
        share(2 * (ship->y - DEF_TOP) - HEIGHT, HEIGHT),
        share(ship->vx * ship->facing, DEF_TOP_SPEED),
        share(ship->vy, DEF_CLIMB_MOST),
        ship->facing,
        share(room_px, DEF_SCREEN_PX),
        share(floor - ship->y, HEIGHT),
        ship->reload <= 1 && view->laser_count<DEF_MAX_LASERS, !!(view->held & DEF_REVERSE),
                                               !!(view->held & DEF_BOMB), carried> 0,
        share(mine->ships, 8),
        share(mine->bombs, 8),
        share(mine->wave, 16),
        share(view->heat, DEF_MAX_HEAT),
        share(player->bodies_alive, DEF_BODIES),
        share(def_aliens_left(view), 32),
        share(player->baiter_timer, 2048),
        !player->bodies_alive,
    };
    memcpy(vector, fields, sizeof(fields));
}

void pf_defender_name_vector(size_t index, char name[PF_NAME_SIZE]) {
    static const struct {
        const char *list, *const *fields;
        size_t at, size;
    } lists[] = {
        {"body", body_names, BODIES_AT, BODY_FIELDS},
        {"shot", alien_names, SHOTS_AT, SHOT_FIELDS},
        {"alien", alien_names, ALIENS_AT, ALIEN_FIELDS},
    };
    for (size_t i = 0; i < PF_COUNT(lists); i++) {
        if (index >= lists[i].at) {
            size_t within = index - lists[i].at;
            snprintf(name, PF_NAME_SIZE, "%s%zu_%s", lists[i].list, within / lists[i].size,
                     lists[i].fields[within % lists[i].size]);
            return;
        }
    }
    snprintf(name, PF_NAME_SIZE, "%s", ship_names[index]);
}
