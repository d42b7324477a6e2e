#include "sim/core/observe.h"

static void write_mask(const pf_setup *setup, const pf_episode *episode, int seat, uint8_t *mask) {
    uint64_t legal = pf_episode_legal(setup, episode, seat);
    for (int action = 0; action < setup->game->minimal_actions; action++)
        mask[action] = legal >> action & 1;
}

void pf_observe_array(const pf_setup *setup, const pf_episode *episode, int seat,
                      pf_observation kind, pf_renderer *renderer, void *out) {
    const pf_game *game = setup->game;
    if (kind == PF_OBSERVE_VECTOR)
        game->write_vector(episode->data, seat, out);
    else if (kind == PF_OBSERVE_RGB)
        pf_renderer_rgb(renderer, game, episode->data, out);
    else if (kind == PF_OBSERVE_GRAY)
        pf_renderer_gray(renderer, game, episode->data, out);
    else if (kind == PF_OBSERVE_MASK)
        write_mask(setup, episode, seat, out);
    else if (kind == PF_OBSERVE_HASH)
        *(uint64_t *)out = pf_game_hash(game, episode->data);
}
