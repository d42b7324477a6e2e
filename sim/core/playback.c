#include "sim/core/playback.h"

#include "sim/core/cues.h"

// In a game that waits for its players, the time to take in one move before the next.
enum { READING_MS = 900 };

static size_t tick_bytes(const pf_playback *playback) {
    return (size_t)playback->seats * sizeof(uint16_t);
}

static bool has_tick(const pf_playback *playback) {
    return playback->played * tick_bytes(playback) < playback->waiting.bytes.size;
}

void pf_playback_start(pf_playback *playback, const pf_setup *setup, const pf_episode *episode,
                       int seat) {
    pf_playback_free(playback);
    playback->game = setup->game;
    playback->seats = setup->terms.seats;
    playback->seat = seat;
    playback->ticks = episode->ticks;
    memcpy(playback->state, episode->data, setup->game->state_size);
}

pf_status pf_playback_add(pf_playback *playback, const pf_tape *tape, size_t from,
                          pf_error *error) {
    pf_buffer *queue = &playback->waiting.bytes;
    if (!has_tick(playback))
        queue->size = playback->played = 0;
    size_t skipped = from * tick_bytes(playback);
    if (skipped < tape->bytes.size)
        pf_buffer_add(queue, tape->bytes.data + skipped, tape->bytes.size - skipped);
    return tape->bytes.failed || queue->failed ? PF_FAIL_MEMORY(error) : PF_OK;
}

bool pf_playback_busy(const pf_playback *playback) {
    return playback->in_tick || has_tick(playback);
}

static void play_tick(pf_playback *playback) {
    uint16_t actions[PF_MAX_SEATS] = {0};
    int32_t rewards[PF_MAX_SEATS] = {0};
    pf_tape_get(&playback->waiting, playback->played++, actions, playback->seats);
    memcpy(playback->before, playback->state, playback->game->view_size);
    playback->game->step(playback->state, actions, rewards);
    memcpy(playback->after, playback->state, playback->game->view_size);
    playback->ticks++;
    playback->in_tick = true;
    playback->poses = 0;
    playback->sounded = 0;
}

static bool give_pose(pf_playback *playback, pf_picture *picture) {
    const pf_animation *animation = playback->game->animation;
    if (!animation || playback->poses == PF_MAX_POSES)
        return false;
    memset(picture->view, 0, animation->pose_size);
    picture->cues = 0;
    int frames = animation->pose(playback->before, playback->after, playback->poses++,
                                 picture->view, &picture->cues);
    if (frames <= 0)
        return false;
    picture->game.draw = animation->draw;
    picture->game.write_text = animation->write_text;
    picture->game.view_size = animation->pose_size;
    picture->hold_ms = (uint32_t)frames * PF_FRAME_MS;
    playback->sounded |= picture->cues;
    return true;
}

// Whole milliseconds that add up to the game's pace.
static uint32_t tick_ms(uint64_t tick, uint64_t per_second) {
    return (uint32_t)(tick * 1000 / per_second - (tick - 1) * 1000 / per_second);
}

static void give_view(pf_playback *playback, pf_picture *picture) {
    const pf_game *game = playback->game;
    memcpy(picture->view, playback->after, game->view_size);
    picture->cues = pf_cues_between(game, playback->before, playback->after, playback->seat) &
                    ~playback->sounded;
    picture->hold_ms = game->ticks_per_second
                           ? tick_ms(playback->ticks, (uint64_t)game->ticks_per_second)
                           : READING_MS;
    playback->in_tick = false;
}

bool pf_playback_next(pf_playback *playback, pf_picture *picture) {
    if (!pf_playback_busy(playback))
        return false;
    if (!playback->in_tick)
        play_tick(playback);
    picture->game = *playback->game;
    picture->ticks = playback->ticks;
    picture->movers = playback->game->acting ? playback->game->acting(playback->before)
                                             : (1U << playback->seats) - 1;
    picture->pose = give_pose(playback, picture);
    if (!picture->pose)
        give_view(playback, picture);
    return true;
}

void pf_playback_skip(pf_playback *playback) {
    while (has_tick(playback))
        play_tick(playback);
    playback->poses = PF_MAX_POSES;
}

void pf_playback_free(pf_playback *playback) {
    pf_buffer_free(&playback->waiting.bytes);
    playback->played = 0;
    playback->in_tick = false;
}
