// Drives the robot. It keeps level with the core, to one side, and thrusts at it to aim. Each
// move is first rehearsed against the shots in view.
#include "ai/uridium/pilot.h"
#include "sim/uridium/reactor.h"

enum {
    RANGE = 96,        // from the core to its station
    SLACK_ACROSS = 40, // how far from the station it will still shoot
    SLACK_DOWN = 12,
    HORIZON_TICKS = 28,
    PUSH_TICKS = 14, // a rehearsal pushes for this long, and then coasts
    MARGIN = 4,
};

// The push that brings a coordinate to rest at its station.
static int approach(int32_t position, int velocity, int station) {
    int wanted = pf_clamp((station * UR_FINE - position) / 24, -2 * UR_FINE, 2 * UR_FINE);
    return abs(wanted - velocity) > 2 * UR_ROBOT_THRUST ? pf_sign(wanted - velocity) : 0;
}

static ur_stick wish(const ur_player *player) {
    const ur_body *robot = &player->robot;
    ur_point place = ur_place(robot);
    int inwards = place.x < UR_CORE_X ? 1 : -1;
    int station = UR_CORE_X - inwards * RANGE;
    ur_stick stick = {approach(robot->x, robot->vx, station),
                      approach(robot->y, robot->vy, UR_CORE_Y)};
    bool in_place =
        abs(place.x - station) <= SLACK_ACROSS && abs(place.y - UR_CORE_Y) <= SLACK_DOWN;
    if (in_place && robot->vx * inwards < UR_FINE / 4 && abs(robot->vy) < UR_FINE / 2)
        return (ur_stick){inwards, 0, !player->last_fire};
    stick.fire = player->last_fire;
    return stick;
}

// For how many ticks a push keeps the robot clear of every shot, up to the horizon.
static int rehearse(const ur_view *view, ur_body robot, ur_stick stick) {
    for (int tick = 1; tick <= HORIZON_TICKS; tick++) {
        pf_uridium_drive(&robot, tick <= PUSH_TICKS ? stick : (ur_stick){0});
        for (uint64_t left = view->live & UR_HAZARD_SLOTS; left;) {
            const ur_body *shot = &view->actors[ur_take_bit(&left)].body;
            int reach = (UR_ROBOT_HALF_SIZE + MARGIN) * UR_FINE;
            if (abs(shot->x + shot->vx * tick - robot.x) <= reach &&
                abs(shot->y + shot->vy * tick - robot.y) <= reach)
                return tick - 1;
        }
    }
    return HORIZON_TICKS;
}

ur_stick pf_uridium_pilot_robot(const ur_view *view, int seat) {
    const ur_player *player = &view->players[seat];
    ur_stick best = wish(player);
    int longest = rehearse(view, player->robot, best);
    for (int way = 0; way < 9 && longest < HORIZON_TICKS; way++) {
        ur_stick stick = {way % 3 - 1, way / 3 - 1, player->last_fire};
        int ticks = rehearse(view, player->robot, stick);
        if (ticks > longest) {
            longest = ticks;
            best = stick;
        }
    }
    return best;
}
