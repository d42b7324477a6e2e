// Plays an instance's moves: on the loop while they are short, and then in slices on a worker.
#include <stdlib.h>

#include "server/host/instance.h"

enum {
    LOOP_TICKS = 256,   // a move may play this many on the loop
    SLICE_NS = 2000000, // on a worker, it then goes to the back of the queue
};

static void start_episode(pf_instance *instance) {
    pf_buffer_free(&instance->tape.bytes);
    pf_episode_start(&instance->setup, instance->episode, instance->move.seed);
    instance->move.reset = false;
}

// Plays up to `budget` ticks just as pf_episode_step would, and says whether the move is over. A
// seat that nobody attends plays action 0. In real time each of the move's actions is one tick.
static bool play(pf_instance *instance, unsigned budget) {
    static const pf_actions idle;
    const pf_setup *setup = &instance->setup;
    pf_episode *episode = instance->episode;
    pf_tape *tape = instance->record ? &instance->tape : NULL;
    pf_move *move = &instance->move;
    if (move->reset)
        start_episode(instance);
    for (; episode->acting; budget--) {
        unsigned asked = episode->acting & instance->attended;
        bool automatic = !asked && !instance->realtime && !instance->unjoined;
        if (!automatic && (move->count == 0 || (move->repeats && asked & ~move->seats)))
            return true;
        if (budget == 0)
            return false;
        pf_episode_tick(setup, episode, automatic ? idle.of : move->actions->of, tape);
        if (!automatic && ++move->repeats == setup->repeat) {
            move->repeats = 0;
            move->actions += !instance->realtime;
            move->count--;
        }
    }
    return true;
}

static void play_slice(pf_task *task, __attribute__((unused)) pf_renderer *renderer) {
    pf_instance *instance = task->context;
    unsigned budget = pf_setup_is_slow(&instance->setup) ? 1 : LOOP_TICKS;
    uint64_t until_ns = uv_hrtime() + SLICE_NS;
    do
        instance->move.over = play(instance, budget);
    while (!instance->move.over && uv_hrtime() < until_ns);
}

static void after_slice(pf_task *task);

// When its last connection has gone, a run of actions ends with the one in hand, and a game that
// nobody is to move in is closed.
static void drop_unwanted(pf_instance *instance) {
    if (instance->hosted.uses.first || instance->timed || instance->move.over)
        return;
    instance->move.count = (size_t)pf_min((int64_t)instance->move.count, 1);
    if (!instance->attended)
        pf_hosted_close(&instance->hosted);
}

static void go_on(pf_instance *instance) {
    if (!instance->move.over && !instance->hosted.closed &&
        !(instance->slice = malloc(sizeof(pf_work))))
        pf_hosted_close(&instance->hosted);
    if (instance->slice) {
        *instance->slice = (pf_work){{play_slice, after_slice, instance}};
        pf_hosted_retain(&instance->hosted);
        pf_shares_submit(instance->hosted.owner,
                         pf_setup_is_slow(&instance->setup) ? PF_POOL_SLOW : PF_POOL_QUICK,
                         instance->slice);
    } else if (pf_episode_over(instance->episode)) {
        pf_instance_store(instance, pf_instance_settle);
    } else {
        pf_instance_settle(instance);
    }
}

static void after_slice(pf_task *task) {
    pf_instance *instance = task->context;
    free(instance->slice);
    instance->slice = NULL;
    drop_unwanted(instance);
    go_on(instance);
    pf_hosted_release(&instance->hosted);
}

static void start_move(pf_instance *instance) {
    instance->hosted.busy = true;
    pf_alarm_stop(instance->clock);
    instance->move.over = play(instance, pf_setup_is_slow(&instance->setup) ? 0 : LOOP_TICKS);
    go_on(instance);
}

void pf_instance_move(pf_instance *instance, pf_move move) {
    instance->move = move;
    start_move(instance);
}

void pf_instance_play_chosen(pf_instance *instance) {
    for (int seat = 0; seat < PF_MAX_SEATS; seat++)
        if (!(instance->chosen >> seat & 1))
            instance->actions.of[seat] = 0;
    uint8_t seats = instance->chosen | instance->episode->acting;
    instance->chosen = 0;
    instance->move = (pf_move){&instance->actions, 1, .seats = seats};
    start_move(instance);
}

static void start_next_episode(pf_instance *instance) {
    pf_receipt_clear(&instance->receipt);
    instance->ranked &= instance->ranked_left > 0;
    instance->ranked_left -= instance->ranked;
    instance->played = instance->rewound = instance->redrawn = false;
    instance->stored = !instance->record;
    instance->paused = instance->was_paused = false;
    instance->chosen = instance->rematch = instance->steered = 0;
    memset(instance->sticks, 0, sizeof instance->sticks);
    instance->actions = (pf_actions){0};
    instance->ticks = 0;
    instance->resets++;
    instance->frames = 0;
    for (pf_env_player *player = instance->players; player; player = player->next) {
        memset(player->seen, 0, sizeof player->seen);
        player->saw_end = false;
    }
    pf_instance_move(instance, (pf_move){.reset = true, .seed = instance->move.seed});
}

void pf_instance_reset(pf_instance *instance, uint64_t seed) {
    instance->hosted.busy = true;
    instance->move.seed = seed;
    pf_alarm_stop(instance->clock);
    pf_instance_store(instance, start_next_episode);
}

void pf_instance_proceed(pf_instance *instance) {
    unsigned acting = instance->episode->acting, asked = acting & instance->attended;
    bool may_play = acting && !instance->unjoined && !instance->realtime;
    if (may_play && !asked)
        pf_instance_move(instance, (pf_move){0});
    else if (may_play && !(asked & ~instance->chosen))
        pf_instance_play_chosen(instance);
    else if (instance->rematch && instance->rematch == instance->attended)
        pf_instance_reset(instance, pf_host_draw_seed(instance->hosted.host));
    else
        pf_instance_settle(instance);
}
