// What winning and losing a duel do to the ship.
#include "sim/transfer/ship.h"

int pf_ship_cost(int host) {
    static const uint8_t costs[PF_CLASSES] = {0, 10, 20, 30, 40, 50, 60, 70, 80, 200};
    return costs[pf_droid_class(host)];
}

pf_ship pf_ship_new(int marauder_shots, int marauder_points) {
    return (pf_ship){
        .marauder_points = marauder_points,
        .aboard = (1U << PF_DROIDS) - 2, // all but the first
        .host = PF_INFLUENCE_DEVICE,
        .marauder_shots = marauder_shots,
    };
}

void pf_ship_attack(pf_ship *ship, int index) {
    ship->target = pf_droids[index];
    ship->duels++;
    if (ship->target != PF_COMMAND_CYBORG)
        ship->aboard &= ~(1U << index);
}

static void lose(pf_ship *ship, int target) {
    if (target == PF_MARAUDER)
        ship->news = PF_NEWS_PIRATES_WON;
    else
        ship->news = ship->host == PF_INFLUENCE_DEVICE ? PF_NEWS_BURNT_OUT : PF_NEWS_REJECTED;
    ship->score -= pf_ship_cost(ship->host);
    ship->host = PF_INFLUENCE_DEVICE;
}

static void take(pf_ship *ship, int target, bool bypass) {
    ship->score += pf_droid_points(target);
    ship->host = target;
    ship->cleared = target == PF_COMMAND_CYBORG;
    ship->news = ship->cleared && bypass ? PF_NEWS_CLEARED : PF_NEWS_TAKEN;
    if (!ship->cleared)
        return;
    ship->aboard = 0;
    if (!bypass) {
        ship->target = PF_MARAUDER;
        ship->duels++;
    }
}

void pf_ship_settle(pf_ship *ship, bool won, bool bypass) {
    int target = ship->target;
    ship->target = 0;
    if (!won) {
        lose(ship, target);
    } else if (target != PF_MARAUDER) {
        take(ship, target, bypass);
    } else {
        ship->score += ship->marauder_points;
        ship->news = PF_NEWS_PIRATES_BEATEN;
    }
}

int pf_ship_shots(const pf_ship *ship, const pf_duel_rules *rules, int seat) {
    int droid = seat == PF_PLAYER ? ship->host : ship->target;
    return droid == PF_MARAUDER ? ship->marauder_shots : pf_duel_shots(rules, seat, droid);
}
