// Each rules version has a readable playthrough in tests/golden, which must never play otherwise.
//
// The lines that start with "replay" are the input; the test plays them and writes all the rest
// anew. PLAYFIELD_WRITE_GOLDEN=GAME saves the result, recording the input first if there is no
// file. Only the pictures in text (the lines after "|") may change within a rules version.
#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>

#include "sim/core/replay.h"
#include "sim/core/text_file.h"
#include "tests/games/each.h"
#include "tests/support/setup.h"

enum { EPISODES = 4, MAX_TICKS = 20000, CHECKPOINTS = 8, MAX_VECTOR = 2048, MAX_FILE = 1 << 20 };

// Appends "replay OPTIONS SEED TICKS ACTIONS" for an episode of the default or random policy.
static void record(const pf_game *game, uint64_t round, pf_buffer *out) {
    pf_setup setup = each_setup(game, round / 2 * round, round % 2 ? MAX_TICKS / 10 : MAX_TICKS,
                                round % 2 ? "random" : game->terms.policy);
    pf_episode *episode = test_episode(&setup, 0);
    pf_tape tape = {0};
    pf_replay replay;
    pf_buffer packed = {0};
    pf_episode_reset(&setup, episode, round + 1, &tape);
    assert_ok(pf_replay_record(&replay, &setup, episode, &tape, &test_error));
    assert_ok(pf_replay_pack(&replay, &packed, &test_error));

    pf_buffer_puts(out, "replay [");
    pf_options_print(game->options, &setup.options, out);
    pf_buffer_printf(out, "] %" PRIu64 " %" PRIu32 " ", replay.seed, replay.ticks);
    size_t room = sodium_base64_ENCODED_LEN(packed.size, sodium_base64_VARIANT_ORIGINAL);
    out->size +=
        strlen(sodium_bin2base64(pf_buffer_reserve(out, room), room, (uint8_t *)packed.data,
                                 packed.size, sodium_base64_VARIANT_ORIGINAL));
    pf_buffer_putc(out, '\n');

    pf_buffer_free(&packed);
    pf_buffer_free(&tape.bytes);
    pf_replay_free(&replay);
    free(episode);
    pf_setup_release(&setup);
}

static pf_replay read_replay(const pf_game *game, const char *line) {
    char words[1024];
    const char *start = line + strlen("replay [");
    char *at = strchr(start, ']');
    snprintf(words, sizeof words, "%.*s", (int)(at - start), start);
    pf_replay replay = {.game = game};
    assert_ok(options_from_words(game, words, &replay.options, &test_error));
    pf_setup setup;
    assert_ok(pf_setup_init(&setup, game, &replay.options, &test_error));
    replay.seats = setup.terms.seats;
    replay.seed = strtoull(at + 1, &at, 10);
    replay.ticks = (uint32_t)strtoul(at, &at, 10);

    static uint8_t packed[MAX_FILE];
    size_t size = 0;
    assert_int_equal(sodium_base642bin(packed, sizeof packed, at, strcspn(at, "\n"), " ", &size,
                                       NULL, sodium_base64_VARIANT_ORIGINAL),
                     0);
    assert_ok(pf_replay_unpack(&replay, packed, size, &test_error));
    return replay;
}

static void write_checkpoint(const pf_setup *setup, const pf_episode *episode, pf_buffer *out) {
    const pf_game *game = setup->game;
    pf_buffer_printf(out, "tick %" PRIu32 ": hash %016" PRIx64, episode->ticks,
                     pf_game_hash(game, episode->data));
    for (int seat = 0; seat < setup->terms.seats; seat++) {
        union {
            float values[MAX_VECTOR];
            uint32_t bits[MAX_VECTOR];
        } vector;
        pf_hasher hasher;
        game->write_vector(episode->data, seat, vector.values);
        pf_hasher_start(&hasher);
        pf_hasher_add_array(&hasher, vector.bits, game->vector_size * sizeof(float), sizeof(float));
        pf_buffer_printf(out, "; return %" PRId64 " score %" PRId64 " vector %08" PRIx32,
                         episode->returns[seat], game->score(episode->data, seat),
                         (uint32_t)pf_hasher_finish(&hasher));
    }
    pf_buffer_puts(out, episode->terminated ? "; the end\n" : "\n");
}

static void write_picture(const pf_game *game, const pf_episode *episode, pf_buffer *out) {
    pf_buffer text = {0};
    game->write_text(episode->data, 0, &text);
    for (const char *line = pf_buffer_text(&text); *line; line += *line == '\n') {
        int size = (int)strcspn(line, "\n");
        pf_buffer_printf(out, "|%.*s\n", size, line);
        line += size;
    }
    pf_buffer_free(&text);
}

static void write_playthrough(const pf_game *game, const char *line, pf_buffer *out) {
    pf_replay replay = read_replay(game, line);
    pf_setup setup;
    assert_ok(pf_replay_setup(&replay, &setup, &test_error));
    pf_episode *episode = test_episode(&setup, replay.seed);
    pf_buffer_printf(out, "\n%.*s\n", (int)strcspn(line, "\n"), line);
    for (uint32_t i = 0; i <= CHECKPOINTS; i++) {
        uint32_t until = replay.ticks * i / CHECKPOINTS;
        assert_ok(pf_replay_play(&replay, &setup, episode, until, NULL, &test_error));
        write_checkpoint(&setup, episode, out);
        if (i == CHECKPOINTS / 2)
            write_picture(game, episode, out);
    }
    free(episode);
    pf_replay_free(&replay);
}

// The names of the actions and vector entries, and the game's own opponents, are frozen too.
static void write_preamble(const pf_game *game, pf_buffer *out) {
    char name[PF_NAME_SIZE];
    pf_buffer_printf(out, "%s, rules version %d\nactions:", game->name, game->rules);
    for (uint16_t i = 0; i < game->action_count; i++)
        pf_buffer_printf(out, " %s", pf_game_action_name(game, i, name));
    pf_buffer_puts(out, "\nvector:");
    for (size_t i = 0; i < game->vector_size; i++) {
        game->name_vector(i, name);
        pf_buffer_printf(out, " %s", name);
    }
    pf_buffer_putc(out, '\n');
    for (const pf_policy_kind *const *kind = game->opponents; kind && *kind; kind++) {
        pf_setup setup = each_setup(game, 0, MAX_TICKS, (*kind)->name);
        pf_episode *episode = test_episode(&setup, 1);
        pf_buffer_printf(out, "%s at ", (*kind)->name);
        write_checkpoint(&setup, episode, out);
        free(episode);
        pf_setup_release(&setup);
    }
}

static void assert_same_lines(const char *path, const char *stored, const char *made) {
    for (int line = 1; *stored || *made; line++) {
        int size = (int)strcspn(stored, "\n");
        assert_that(strncmp(stored, made, (size_t)size + 1) == 0,
                    "%s:%d has\n%.*s\nbut the game now gives\n%.*s", path, line, size, stored,
                    (int)strcspn(made, "\n"), made);
        stored += size + 1;
        made += size + 1;
    }
}

GAME_CHECK(it_plays_as_its_golden_replays_say) {
    char path[1024];
    snprintf(path, sizeof path, TEST_SOURCE_ROOT "/tests/golden/%s-v%d.txt", game->name,
             game->rules);
    const char *chosen = getenv("PLAYFIELD_WRITE_GOLDEN");
    bool writing = chosen && strcmp(chosen, game->name) == 0;

    pf_buffer stored = {0};
    if (pf_text_file_read(path, MAX_FILE, &stored, &test_error) != PF_OK) {
        assert_that(writing, "%s", test_error.message);
        pf_buffer_putc(&stored, '\n');
        for (uint64_t round = 0; round < EPISODES; round++)
            record(game, round, &stored);
    }
    pf_buffer made = {0};
    int replays = 0;
    write_preamble(game, &made);
    for (const char *at = pf_buffer_text(&stored); (at = strstr(at, "\nreplay [")); replays++)
        write_playthrough(game, ++at, &made);
    assert_true(replays >= EPISODES);

    if (writing) {
        FILE *file = fopen(path, "w");
        assert_that(file && fputs(pf_buffer_text(&made), file) >= 0 && fclose(file) == 0,
                    "cannot write %s", path);
    } else {
        assert_same_lines(path, pf_buffer_text(&stored), pf_buffer_text(&made));
    }
    pf_buffer_free(&stored);
    pf_buffer_free(&made);
}

int main(void) {
    static const game_check checks[] = {CHECK(it_plays_as_its_golden_replays_say)};
    return each_game("golden", checks, PF_COUNT(checks));
}
