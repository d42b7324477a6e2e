// Fuzzes replay documents: reading, writing and verifying.
//
// Mutations seldom survive zstd and a hash, so the bytes after a '~' are played as actions in the
// document's game, and the honest replay of that must verify.
#include "proto/documents/replay.h"
#include "tests/fuzz/fuzz.h"

enum { MAX_HOLD_TICKS = 32 };

static pf_buffer write_document(const pf_replay *replay) {
    pf_buffer text = {0};
    REQUIRE(pf_replay_write(replay, &(pf_json){.out = &text}, NULL, NULL) == PF_OK);
    return text;
}

// Verifies a replay, and requires the same document and verdict once it is written and read again.
static bool verify_round_trip(const pf_replay *replay) {
    pf_error error;
    bool valid = fuzz_ok(pf_replay_verify(replay, NULL, &error), &error);
    pf_buffer once = write_document(replay);
    pf_arena arena = {0};
    pf_replay copy;
    const cJSON *document = fuzz_read_own((pf_span){once.data, once.size}, &arena);
    REQUIRE(pf_replay_read(document, &copy, &error) == PF_OK);
    pf_buffer twice = write_document(&copy);
    REQUIRE(fuzz_same(&once, &twice) && fuzz_same(&replay->tape.bytes, &copy.tape.bytes));
    REQUIRE(valid == fuzz_ok(pf_replay_verify(&copy, NULL, &error), &error));
    pf_replay_free(&copy);
    pf_arena_free(&arena);
    pf_buffer_free(&once);
    pf_buffer_free(&twice);
    return valid;
}

// Each move is a byte for how long it is held, and two for each seat's action.
static void play(const pf_setup *setup, pf_episode *episode, pf_span moves, pf_tape *tape) {
    size_t move_size = 1 + 2 * (size_t)setup->terms.seats;
    for (size_t at = 0; at + move_size <= moves.size; at += move_size) {
        const uint8_t *move = (const uint8_t *)moves.data + at;
        uint16_t actions[PF_MAX_SEATS] = {0};
        for (int seat = 0; seat < setup->terms.seats; seat++)
            actions[seat] =
                (move[1 + 2 * seat] << 8 | move[2 + 2 * seat]) % setup->game->action_count;
        for (int held = 0; held <= move[0] % MAX_HOLD_TICKS; held++)
            pf_episode_step(setup, episode, actions, tape);
    }
}

static void check_honest_play(const pf_replay *model, pf_span moves) {
    pf_setup setup;
    REQUIRE(pf_replay_setup(model, &setup, NULL) == PF_OK);
    pf_episode *episode = pf_episode_alloc(&setup);
    REQUIRE(episode);
    pf_tape tape = {0};
    pf_episode_reset(&setup, episode, model->seed, &tape);
    play(&setup, episode, moves, &tape);
    pf_replay honest;
    REQUIRE(pf_replay_record(&honest, &setup, episode, &tape, NULL) == PF_OK);
    REQUIRE(verify_round_trip(&honest));
    honest.scores[0]++;
    REQUIRE(pf_replay_verify(&honest, NULL, NULL) == PF_INVALID);
    pf_replay_free(&honest);
    pf_buffer_free(&tape.bytes);
    pf_setup_release(&setup);
    free(episode);
}

bool fuzz_replay(pf_span input) {
    const char *mark = input.size ? memchr(input.data, '~', input.size) : NULL;
    size_t size = mark ? (size_t)(mark - input.data) : input.size;
    pf_arena arena = {0};
    const cJSON *document = fuzz_read_document((pf_span){input.data, size}, &arena);
    pf_replay replay;
    pf_error error;
    bool valid = false;
    if (document && fuzz_ok(pf_replay_read(document, &replay, &error), &error)) {
        valid = verify_round_trip(&replay);
        if (mark)
            check_honest_play(&replay, (pf_span){mark + 1, input.size - size - 1});
        pf_replay_free(&replay);
    }
    pf_arena_free(&arena);
    return valid;
}
