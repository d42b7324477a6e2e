// The robot's fight in the reactor chamber, which is one screen in size.
#include "sim/uridium/reactor.h"

#include "sim/uridium/manoeuvre.h"
#include "sim/uridium/motion.h"
#include "sim/uridium/players.h"
#include "sim/uridium/scoring.h"
#include "sim/uridium/weapons.h"

enum {
    DRAG = 128,  // the robot loses one part in this of its speed each tick
    RECOIL = 24, // fine
    CORE_CLEARANCE = 24,
    HIT_SHIELD_TICKS = 40,
    START_FROM_CORE = 120,
    CORE_STRENGTH_PER_LEVEL = 2,
    FIRST_SHIELDS = 4,
    SHIELD_RADIUS = 32,
    SECOND_POINTS = 100, // for each second left, and each level
};

void pf_uridium_begin_reactor(ur_view *view) {
    int level = ur_hull_in_view(view)->level;
    pf_uridium_set_scene(view, true);
    view->course = (ur_course){.x = UR_CORE_X, .facing = 1};
    for (int seat = 0; seat < view->seats; seat++) {
        ur_player *player = &view->players[seat];
        int side = seat == view->lead ? -1 : 1;
        player->robot = ur_body_at((ur_point){UR_CORE_X + side * START_FROM_CORE, UR_CORE_Y - 40});
        player->robot.heading = side < 0 ? UR_RIGHT : UR_LEFT;
        player->armour = UR_ROBOT_ARMOUR;
    }

    pf_uridium_spawn(view, UR_CORE, (ur_point){UR_CORE_X, UR_CORE_Y})->strength +=
        CORE_STRENGTH_PER_LEVEL * level;
    int shields = FIRST_SHIELDS + ur_fleet(level);
    for (int i = 0; i < shields; i++) {
        int heading = i * UR_CIRCLE / shields;
        ur_point place = {UR_CORE_X + pf_uridium_cos(heading) * SHIELD_RADIUS / UR_FINE,
                          UR_CORE_Y + pf_uridium_sin(heading) * SHIELD_RADIUS / UR_FINE};
        pf_uridium_spawn(view, UR_SHIELD, place)->body.heading = heading;
    }
    for (int corner = 0; corner < UR_SENTRIES; corner++)
        pf_uridium_spawn(view, UR_SENTRY, ur_sentry_place(corner));
}

static int thrust(int velocity, int push) {
    return pf_clamp(velocity + push * UR_ROBOT_THRUST - velocity / DRAG, -UR_ROBOT_TOP_SPEED,
                    UR_ROBOT_TOP_SPEED);
}

static bool has_room(int32_t fine_x, int32_t fine_y) {
    int dx = abs(ur_pixels(fine_x) - UR_CORE_X);
    int dy = abs(ur_pixels(fine_y) - UR_CORE_Y);
    return dx <= UR_HALF_SCREEN - UR_ROBOT_MARGIN && dy <= UR_HEIGHT / 2 - UR_ROBOT_MARGIN &&
           (dx >= CORE_CLEARANCE || dy >= CORE_CLEARANCE);
}

bool pf_uridium_drive(ur_body *robot, ur_stick stick) {
    if (stick.x || stick.y)
        robot->heading = pf_uridium_bearing(stick.x, stick.y);
    robot->vx = thrust(robot->vx, stick.x);
    robot->vy = thrust(robot->vy, stick.y);

    // A bounce keeps three quarters of the speed.
    bool room_across = has_room(robot->x + robot->vx, robot->y);
    if (room_across)
        robot->x += robot->vx;
    else
        robot->vx = -robot->vx * 3 / 4;
    bool room_down = has_room(robot->x, robot->y + robot->vy);
    if (room_down)
        robot->y += robot->vy;
    else
        robot->vy = -robot->vy * 3 / 4;
    return !room_across || !room_down;
}

static void handle(ur_view *view, int seat, ur_stick stick) {
    ur_player *player = &view->players[seat];
    ur_body *robot = &player->robot;
    if (pf_uridium_drive(robot, stick))
        ur_sound(view, UR_CUE_BOUNCE);
    if (stick.fire != player->last_fire && pf_uridium_fire_robot(view, seat)) {
        robot->vx -= pf_uridium_cos(robot->heading) * RECOIL / UR_FINE;
        robot->vy -= pf_uridium_sin(robot->heading) * RECOIL / UR_FINE;
    }
}

static void collide(ur_view *view, int seat) {
    ur_player *player = &view->players[seat];
    if (!player->shield_ticks && pf_uridium_take_hit(view, ur_place(&player->robot),
                                                     UR_ROBOT_HALF_SIZE, UR_ROBOT_HALF_SIZE)) {
        player->armour--;
        player->shield_ticks = HIT_SHIELD_TICKS;
        ur_sound(view, UR_CUE_HIT);
    }
    if (!player->armour || view->phase_ticks >= UR_REACTOR_TICKS)
        pf_uridium_lose_life(view, seat);
}

// Every robot still standing is paid for the level and for the time that is left.
static void pay_for_core(ur_view *view) {
    int points = SECOND_POINTS * (ur_hull_in_view(view)->level + ur_reactor_seconds(view));
    for (int seat = 0; seat < view->seats; seat++)
        if (view->players[seat].alive)
            pf_uridium_award(view, seat, points);
}

ur_phase pf_uridium_step_reactor(ur_state *state, const ur_stick *sticks) {
    ur_view *view = &state->view;
    pf_uridium_run_actors(state);
    for (int seat = 0; seat < view->seats; seat++) {
        if (view->players[seat].alive) {
            handle(view, seat, sticks[seat]);
            pf_uridium_run_shots(state, seat);
        }
    }
    if (!(view->live >> UR_CORE_SLOT & 1)) {
        pay_for_core(view);
        return UR_PHASE_ESCAPE;
    }
    for (int seat = 0; seat < view->seats; seat++)
        if (view->players[seat].alive)
            collide(view, seat);
    return view->players[view->lead].alive ? UR_PHASE_REACTOR : UR_PHASE_LOST;
}
