// A program written against the released headers, which uses every function and macro in them and
// prints what each gives. It must not be brought up to date: that it needs no change is the
// promise.
#include <stdio.h>
#include <stdlib.h>

#include "sim/amiga/chips.h"
#include "sim/amiga/registers.h"
#include "sim/amiga/renderer.h"
#include "sim/core/base.h"
#include "sim/core/buffer.h"
#include "sim/core/describe.h"
#include "sim/core/episode.h"
#include "sim/core/error.h"
#include "sim/core/game.h"
#include "sim/core/hash.h"
#include "sim/core/json.h"
#include "sim/core/observe.h"
#include "sim/core/options.h"
#include "sim/core/policy.h"
#include "sim/core/registry.h"
#include "sim/core/replay.h"
#include "sim/core/rng.h"
#include "sim/core/setup.h"
#include "sim/core/tape.h"
#include "sim/core/text.h"
#include "sim/vec/vec.h"

// Each line is named by its function, its expression and a count within the function.
#define SHOW(value) show(__func__, #value, "%lld", (long long)(value))
#define SHOW_TEXT(text) show(__func__, #text, "%s", text)
#define SHOW_BUFFER(what) (show(__func__, what, "%s", pf_buffer_text(&out)), pf_buffer_free(&out))

static pf_error error;
static pf_buffer out;

PF_PRINTF(3, 4) static void show(const char *part, const char *what, const char *format, ...) {
    static const char *last_part;
    static int count;
    count = part == last_part ? count + 1 : 1;
    last_part = part;
    pf_buffer line = {0};
    va_list arguments;
    va_start(arguments, format);
    pf_buffer_vprintf(&line, format, arguments);
    va_end(arguments);
    printf("%s %d: %s -> %s\n", part, count, what, pf_buffer_text(&line));
    pf_buffer_free(&line);
}

static uint64_t hash_of(const void *bytes, size_t size) {
    pf_hasher hasher;
    pf_hasher_start(&hasher);
    pf_hasher_add_array(&hasher, bytes, size, 1);
    return pf_hasher_finish(&hasher);
}

static void numbers(void) {
    SHOW(pf_min(-3, 2));
    SHOW(pf_max(-3, 2));
    SHOW(pf_clamp(9, 1, 5) * 10 + pf_clamp(-9, 1, 5));
    SHOW(pf_sign(-7) * 100 + pf_sign(0) * 10 + pf_sign(7));
    uint64_t state = 1;
    SHOW(pf_splitmix64(&state));
    SHOW(pf_seed_derive(1, 2));
    SHOW(pf_episode_next_seed(1));
    pf_rng rng = pf_rng_seed(0), stream = pf_episode_stream(1, 1);
    SHOW(pf_rng_next(&stream));
    for (int i = 0; i < 4; i++) {
        SHOW(pf_rng_next(&rng));
        SHOW(pf_rng_below(&rng, 3000000000U));
        SHOW(pf_rng_between(&rng, -50, 50));
        SHOW(pf_rng_one_in(&rng, 2));
    }
    int16_t small = -2, many[300] = {1, 2, 3};
    pf_hasher hasher;
    pf_hasher_start(&hasher);
    PF_HASH(&hasher, small);
    PF_HASH_ARRAY(&hasher, many);
    pf_hasher_add_text(&hasher, "text");
    SHOW(pf_hasher_finish(&hasher));
    SHOW(PF_COUNT(many));
}

static pf_status fail_within(void) {
    PF_TRY(PF_OK);
    PF_TRY(PF_FAIL(&error, PF_LIMIT, "size", "%d is\ttoo many", 7));
    return PF_OK;
}

static void words(void) {
    SHOW(fail_within());
    SHOW_TEXT(error.field);
    SHOW_TEXT(error.message);
    SHOW(PF_FAIL_MEMORY(&error));
    uint32_t character = 0;
    SHOW(pf_utf8_decode("\xE6\xA9\x9F", 3, &character));
    SHOW(character);
    SHOW(pf_utf8_is_control(0x202E) * 10 + pf_utf8_is_control('a'));
    uint64_t whole = 0;
    int64_t negative = 0;
    SHOW(pf_text_to_u64("2.5e3", &whole) ? whole : 0);
    SHOW(pf_text_to_u64("2.5", &whole));
    SHOW(pf_text_to_i64("-1_000", &negative) ? negative : 0);
    pf_guess guess = {.given = "pnog"};
    pf_guess_offer(&guess, "pong");
    pf_guess_offer(&guess, "slots");
    SHOW(pf_guess_fail(&guess, "game", "game", &error));
    SHOW_TEXT(error.message);
}

static void writing(void) {
    *pf_buffer_grow(&out, 1) = '<';
    out.size++;
    *pf_buffer_reserve(&out, 1) = '<';
    out.size++;
    pf_buffer_add(&out, "abc", 2);
    pf_buffer_puts(&out, "de");
    pf_buffer_putc(&out, 'f');
    pf_buffer_fill(&out, '.', 3);
    pf_buffer_printf(&out, "%03d", 7);
    SHOW_BUFFER("pf_buffer_*");
    pf_json json = {.out = &out};
    pf_json_object(&json, NULL);
    pf_json_array(&json, "list");
    pf_json_null(&json, NULL);
    pf_json_bool(&json, NULL, true);
    pf_json_int(&json, NULL, INT64_MIN);
    pf_json_double(&json, NULL, 0.1);
    pf_json_float(&json, NULL, 0.1F);
    pf_json_array_end(&json);
    pf_json_key(&json, "a\"b");
    pf_json_string(&json, NULL, "line\n");
    pf_json_text(&json, "text", "abc", 2);
    pf_json_seed(&json, "seed", UINT64_MAX);
    pf_json_hash(&json, "hash", 255);
    pf_json_raw(&json, "raw", "[]", 2);
    pf_json_object_end(&json);
    SHOW_BUFFER("pf_json_*");
}

// A caller's own game and policy. Its options and actions are initialized by position.
typedef struct {
    int32_t total, goal;
    pf_rng rng;
} race;

static void race_reset(void *state, const pf_options *options, uint64_t seed) {
    *(race *)state = (race){.goal = options->values[0], .rng = pf_rng_seed(seed)};
}

static bool race_step(void *state, const uint16_t *actions, int32_t *rewards) {
    race *r = state;
    rewards[0] = actions[0] ? pf_rng_between(&r->rng, 1, 6) : 0;
    r->total += rewards[0];
    return r->total >= r->goal;
}

static void race_hash(const void *state, pf_hasher *hasher) {
    pf_hasher_add_array(hasher, state, sizeof(race), sizeof(int32_t));
}

static int64_t race_score(const void *view, int seat) {
    return ((const race *)view)->total + seat;
}

static uint16_t roll_each(const pf_turn *turn) {
    uint8_t *moves = turn->memory;
    return ++*moves % turn->policy->parameters.values[0] == 0;
}

static const pf_option race_options[] = {
    {"goal", "where it ends", PF_OPTION_INT, 20, 1, 99},
    {"loud", "unused", PF_OPTION_BOOL},
    {"side", "unused", PF_OPTION_CHOICE, 1, 0, 0, NULL, 0, (const char *const[]){"l", "r", NULL}},
    {"size", "unused", PF_OPTION_INT, 2, 2, 8, (const int32_t[]){2, 4, 8}, 3},
};
static const pf_option each[] = {{"each", "ticks to a roll", PF_OPTION_INT, 1, 1, 9}};
static const pf_policy_kind roller = {"roller",  "Rolls.", "race",          1,
                                      {each, 1}, 1,        .act = roll_each};
static const pf_game race_game = {
    .name = "race",
    .rules = 1,
    .terms = {1, 100, 0, "roller"},
    .state_size = sizeof(race),
    .view_size = offsetof(race, rng),
    .options = {race_options, PF_COUNT(race_options)},
    .actions = (const pf_action[]){{"wait", "nothing", NULL}, {"roll", "a die", "r"}},
    .minimal_actions = 2,
    .action_count = 2,
    .reset = race_reset,
    .step = race_step,
    .hash = race_hash,
    .score = race_score,
};

static void options(void) {
    pf_option_list list = race_game.options;
    pf_options values = pf_options_default(list);
    size_t index = 0;
    SHOW(pf_options_find(list, "option", "side", &index, &error) ? 99 : index);
    SHOW(pf_option_parse(&race_options[2], "l", &values.values[2], &error));
    SHOW(pf_options_set(list, &values, "loud", "true", &error));
    SHOW(pf_options_set(list, &values, "size", "3", &error));
    SHOW(pf_options_set(list, &values, "goal", "100", &error));
    pf_json json = {.out = &out};
    for (size_t i = 0; i < list.count; i++) {
        pf_option_print(&list.items[i], values.values[i], &out);
        SHOW_BUFFER("pf_option_print");
        pf_option_print_range(&list.items[i], &out);
        SHOW_BUFFER("pf_option_print_range");
        pf_option_write(&list.items[i], values.values[i], &json, "key");
        SHOW_BUFFER("pf_option_write");
    }
    pf_options_print(list, &values, &out);
    pf_options_write(list, &values, &json, "key");
    SHOW_BUFFER("pf_options_print and pf_options_write");
}

static void own_game(void) {
    const pf_policy_kind *const more[] = {&roller, NULL};
    pf_setup setup;
    SHOW(pf_setup_init(&setup, &race_game, NULL, &error));
    SHOW_TEXT(pf_policy_at(&race_game, more, 2)->name);
    SHOW(pf_policy_parse(&setup.policies[0], &race_game, more, "roller:each=3", &error));
    pf_policy_print(&setup.policies[0], &out);
    SHOW_BUFFER("pf_policy_print");
    SHOW(pf_setup_prepare(&setup, &error));
    pf_episode *episode = pf_episode_alloc(&setup);
    pf_episode_reset(&setup, episode, 5, NULL);
    pf_outcome outcome = pf_episode_outcome(&setup, episode);
    SHOW(outcome.ticks);
    SHOW(outcome.returns[0] * 1000 + outcome.scores[0]);
    SHOW(pf_game_hash(&race_game, episode->data));
    free(episode);
    pf_setup_release(&setup);
}

static const pf_game *registry(void) {
    const pf_game *game = NULL;
    SHOW(pf_registry_count() >= 10);
    SHOW_TEXT(pf_registry_at(0)->name);
    SHOW(pf_registry_find("no-such-game", 0, &game, &error));
    SHOW(pf_registry_find("pong", 1, &game, &error));
    SHOW(pf_policy_at(game, NULL, 0) == &pf_policy_random);
    SHOW(pf_policy_at(game, NULL, 1) == &pf_policy_idle);
    SHOW_TEXT(pf_policy_at(game, NULL, 2)->name);
    char room[PF_NAME_SIZE];
    uint16_t action = 0;
    SHOW_TEXT(pf_game_action_name(game, 9, room));
    SHOW(pf_game_find_action(game, "fire", &action, &error) ? 99 : action);
    SHOW(pf_game_check_action(game, 516, &error));
    pf_json json = {.out = &out};
    pf_describe_summary(game, &json);
    SHOW(strstr(pf_buffer_text(&out), "\"game\":\"pong\"") != NULL);
    pf_describe_game(game, NULL, &json);
    SHOW(strstr(pf_buffer_text(&out), "\"name\":\"vic\"") != NULL);
    pf_buffer_free(&out);
    pf_observation kind = PF_OBSERVE_STATE;
    SHOW(pf_observe_find("gray", &kind, &error) ? 99 : kind);
    SHOW(strlen(pf_observe_help(kind)) > 0);
    for (kind = PF_OBSERVE_STATE; kind <= PF_OBSERVE_HASH; kind++) {
        pf_layout layout = pf_observe_layout(game, kind);
        pf_buffer_printf(&out, "%s: %zu bytes of %s in %zu dimensions", pf_observe_name(kind),
                         layout.bytes, layout.bytes ? layout.dtype : "text", layout.dimensions);
        SHOW_BUFFER("pf_observe_layout");
    }
    return game;
}

static void replays(const pf_setup *setup, const pf_episode *episode, const pf_tape *tape) {
    pf_replay replay;
    SHOW(pf_replay_record(&replay, setup, episode, tape, &error));
    SHOW(replay.checksum);
    SHOW(pf_replay_pack(&replay, &out, &error));
    pf_replay_free(&replay);
    SHOW(pf_replay_unpack(&replay, out.data, out.size, &error));
    pf_buffer_free(&out);
    SHOW(pf_replay_verify(&replay, NULL, &error));
    pf_setup held;
    SHOW(pf_replay_setup(&replay, &held, &error));
    pf_episode *again = pf_episode_alloc(&held);
    pf_episode_start(&held, again, replay.seed);
    SHOW(pf_replay_play(&replay, &held, again, 9, NULL, &error));
    SHOW(pf_game_hash(held.game, again->data));
    replay.scores[0]++;
    SHOW(pf_replay_verify(&replay, NULL, &error));
    free(again);
    pf_setup_release(&held);
    pf_replay_free(&replay);
}

static void pictures(const pf_setup *setup, const pf_episode *episode) {
    static uint8_t rgb[PF_RGB_BYTES], gray[PF_GRAY_BYTES];
    pf_renderer *best = pf_renderer_create(), *portable = pf_renderer_create_on(PF_PATH_PORTABLE);
    pf_renderer_rgb(best, setup->game, episode->data, rgb);
    pf_renderer_gray(portable, setup->game, episode->data, gray);
    SHOW(hash_of(rgb, sizeof rgb));
    SHOW(hash_of(gray, sizeof gray));
    SHOW(pf_renderer_fault(best) == NULL);
    SHOW(pf_renderer_dropped_sprites(best));
    pf_observe_array(setup, episode, 0, PF_OBSERVE_MASK, NULL, gray);
    SHOW(hash_of(gray, setup->game->minimal_actions));
    pf_renderer_free(best);
    pf_renderer_free(portable);
}

static void episodes(const pf_setup *setup) {
    pf_episode *episode = pf_episode_alloc(setup), *copy = pf_episode_alloc(setup);
    pf_tape tape = {0};
    uint16_t actions[PF_MAX_SEATS] = {3, 300};
    pf_episode_start(setup, episode, 7);
    pf_episode_advance(setup, episode, &tape);
    pf_episode_force(setup, episode, actions, &tape);
    pf_episode_tick(setup, episode, actions, &tape);
    SHOW(pf_episode_legal(setup, episode, 0));
    pf_episode_copy(setup, copy, setup, episode);
    pf_episode_redraw(setup, copy, 8);
    SHOW(pf_game_hash(setup->game, copy->data));
    for (; !pf_episode_over(episode); actions[0] = (actions[0] + 1) % 4)
        pf_episode_step(setup, episode, actions, &tape);
    SHOW(episode->ticks);
    SHOW(episode->returns[0]);
    SHOW(episode->terminated * 10 + episode->truncated);
    SHOW(pf_game_hash(setup->game, episode->data));
    SHOW(hash_of(tape.bytes.data, tape.bytes.size));
    pf_tape own = {0};
    pf_tape_get(&tape, 0, actions, 2);
    pf_tape_add(&own, actions, 2);
    SHOW(hash_of(own.bytes.data, own.bytes.size));
    replays(setup, episode, &tape);
    pictures(setup, episode);
    pf_buffer_free(&own.bytes);
    pf_buffer_free(&tape.bytes);
    free(episode);
    free(copy);
}

static void count_kept(void *context, size_t index, const pf_episode *episode,
                       const pf_tape *tape) {
    *(size_t *)context += index + episode->ticks + tape->bytes.size;
}

static void vectors(const pf_setup *setup) {
    enum { COUNT = 3, MAX_VECTOR = 64 };
    pf_autoreset mode = PF_AUTORESET_NEXT_STEP;
    SHOW(pf_autoreset_find("same_step", &mode, &error) ? 99 : mode);
    SHOW_TEXT(pf_autoreset_name(PF_AUTORESET_DISABLED));
    pf_vec_desc desc = {setup, COUNT, mode, true};
    pf_vec *vec = NULL;
    SHOW(pf_vec_bytes(&desc) >= COUNT * setup->episode_size);
    SHOW(pf_vec_create(&desc, &vec, &error));
    SHOW(pf_vec_seats(vec));
    float seen[COUNT * MAX_VECTOR] = {0}, reward[COUNT], total = 0;
    uint8_t acting[COUNT], terminated[COUNT], truncated[COUNT];
    pf_vec_arrays arrays = {.now.obs[PF_OBSERVE_VECTOR] = seen,
                            .reward = reward,
                            .acting = acting,
                            .terminated = terminated,
                            .truncated = truncated};
    size_t kept = 0;
    pf_vec_range range = {0, COUNT, NULL, count_kept, &kept};
    pf_vec_reset(vec, &range, &(pf_vec_start){.seed = &(uint64_t){1}}, &arrays);
    SHOW(pf_vec_check(vec, (uint16_t[COUNT]){0, 999}, &error));
    for (int step = 0; step < 200; step++) {
        pf_vec_step(vec, &range, (uint16_t[COUNT]){3, step % 4, 3 - step % 3}, &arrays);
        total += reward[0] + reward[1] + reward[2];
    }
    SHOW(total);
    SHOW(hash_of(seen, sizeof seen));
    SHOW(pf_vec_episode(vec, 2)->seed);
    SHOW(pf_vec_tape_bytes(vec) > 0);
    pf_vec_abandon(vec, &range);
    SHOW(kept);
    pf_vec_free(vec);
}

static void built_in_game(void) {
    const pf_game *game = registry();
    pf_setup setup;
    SHOW(pf_setup_init(&setup, game, NULL, &error));
    SHOW(pf_policy_parse(&setup.policies[1], game, NULL, "vic:level=2", &error));
    SHOW(pf_setup_set_sticky(&setup, 0.25, &error));
    SHOW(pf_setup_is_slow(&setup));
    setup.repeat = 2;
    setup.max_steps = 150;
    SHOW(pf_setup_prepare(&setup, &error));
    SHOW(setup.held);
    episodes(&setup);
    vectors(&setup);
    pf_setup_release(&setup);
}

// Has the blitter copy a word.
static void hardware(void) {
    pf_register found = {0};
    SHOW(pf_register_find("bltapt", &found, &error));
    SHOW(found.offset * 10 + found.is_pointer);
    pf_chips *chips = pf_chips_create(pf_chips_best_path());
    pf_chips_poke(chips, PF_CHIP_BYTES + 0x100, 0xBEEF);
    pf_chips_write(chips, PF_DMACON, PF_DMA_SET | PF_DMA_MASTER | PF_DMA_BLITTER);
    SHOW(pf_chips_dma(chips, PF_DMA_BLITTER) * 10 + pf_chips_dma(chips, PF_DMA_COPPER));
    pf_chips_write(chips, PF_BLTCON0, PF_BLIT_USE_A | PF_BLIT_USE_D | PF_MINTERM_COPY_A);
    pf_chips_write(chips, PF_BLTAFWM, 0x0FFF);
    pf_chips_write(chips, PF_BLTALWM, 0xFFFF);
    pf_chips_write_pointer(chips, PF_BLTAPT, 0x100);
    pf_chips_write_pointer(chips, PF_BLTDPT, 0x10200);
    pf_chips_write(chips, PF_BLTSIZE, 1 << 6 | 1);
    SHOW(pf_chips_peek(chips, 0x10200));
    SHOW(pf_chips_read(chips, PF_DMACONR));
    pf_chips_reset(chips);
    SHOW(chips->reg.dmacon + chips->ram[0x100]);
    free(chips);
}

int main(void) {
    numbers();
    words();
    writing();
    options();
    own_game();
    built_in_game();
    hardware();
    return 0;
}
