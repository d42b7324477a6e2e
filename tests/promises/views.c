// views GAME SEED TICKS [OPTION VALUE]... < PACKED_ACTIONS
// Plays a replay under rules 1, and prints hashes of what an agent sees in each part of it.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "sim/core/observe.h"
#include "sim/core/registry.h"
#include "sim/core/replay.h"

// Vectors are hashed on every tick, and pictures on PICTURES ticks spread evenly, on the first few
// and on the last. The plain path is slow, and draws the last tick of each part.
enum { PARTS = 4, PICTURES = 120, FIRST_PICTURES = 3, MAX_PACKED_BYTES = 1 << 20 };

static const pf_observation kinds[] = {PF_OBSERVE_VECTOR, PF_OBSERVE_RGB, PF_OBSERVE_GRAY};
static pf_error error;

static void must(pf_status status) {
    if (status != PF_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

// FNV-1a by words, with a shift that brings the high bits down.
static void add_view(uint64_t *hash, const pf_setup *setup, const pf_episode *episode,
                     pf_observation kind, pf_renderer *renderer) {
    static uint64_t words[PF_RGB_BYTES / sizeof(uint64_t)];
    size_t count = (pf_observe_layout(setup->game, kind).bytes + 7) / sizeof(uint64_t);
    for (int seat = 0; seat < setup->terms.seats; seat++) {
        words[count - 1] = 0;
        pf_observe_array(setup, episode, seat, kind, renderer, words);
        for (size_t i = 0; i < count; i++) {
            *hash = (*hash ^ words[i] ^ i) * 0x100000001B3U;
            *hash ^= *hash >> 29;
        }
    }
}

static pf_replay read_replay(int count, char **words, pf_setup *setup) {
    static char packed[MAX_PACKED_BYTES];
    pf_replay replay = {.seed = strtoull(words[2], NULL, 10), .ticks = strtoul(words[3], NULL, 10)};
    must(pf_registry_find(words[1], 1, &replay.game, &error));
    replay.options = pf_options_default(replay.game->options);
    for (int i = 4; i + 1 < count; i += 2)
        must(pf_options_set(replay.game->options, &replay.options, words[i], words[i + 1], &error));
    must(pf_setup_init(setup, replay.game, &replay.options, &error));
    replay.seats = setup->terms.seats;
    must(pf_replay_unpack(&replay, packed, fread(packed, 1, sizeof packed, stdin), &error));
    must(pf_replay_setup(&replay, setup, &error));
    return replay;
}

int main(int argc, char **argv) {
    pf_setup setup;
    pf_replay replay = read_replay(argc, argv, &setup);
    pf_renderer *best = pf_renderer_create(), *plain = pf_renderer_create_on(PF_PATH_PLAIN);
    pf_episode *episode = pf_episode_alloc(&setup);
    pf_episode_start(&setup, episode, replay.seed);
    uint32_t stride = replay.ticks / PICTURES | 1, part = replay.ticks / PARTS + 1;
    for (uint32_t first = 0; first <= replay.ticks; first += part) {
        uint32_t last = pf_min(first + part - 1, replay.ticks);
        uint64_t hashes[PF_COUNT(kinds)] = {0};
        for (uint32_t tick = first; tick <= last; tick++) {
            must(pf_replay_play(&replay, &setup, episode, tick, NULL, &error));
            bool drawn = tick % stride == 0 || tick < FIRST_PICTURES || tick == last;
            for (size_t i = 0; i < (drawn ? PF_COUNT(kinds) : 1); i++)
                add_view(&hashes[i], &setup, episode, kinds[i], best);
        }
        for (size_t i = 0; i < PF_COUNT(kinds); i++)
            printf("%s of ticks %" PRIu32 " to %" PRIu32 " -> %016" PRIx64 "\n",
                   pf_observe_name(kinds[i]), first, last, hashes[i]);
        if (getenv("PLAYFIELD_SIMD"))
            continue;
        uint64_t hash = 0;
        add_view(&hash, &setup, episode, PF_OBSERVE_RGB, plain);
        add_view(&hash, &setup, episode, PF_OBSERVE_GRAY, plain);
        printf("rgb and gray of tick %" PRIu32 " on the plain path -> %016" PRIx64 "\n", last,
               hash);
    }
    free(episode);
    pf_renderer_free(best);
    pf_renderer_free(plain);
    pf_replay_free(&replay);
    pf_setup_release(&setup);
    return 0;
}
