// Plays a duel between two robots with the installed library, and checks its replay:
//
//     cc example.c $(pkg-config --cflags --libs playfield)
#include <playfield.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static pf_status prepare(pf_setup *setup, pf_error *error) {
    const pf_game *game = NULL;
    PF_TRY(pf_registry_find("transfer", 0, &game, error));
    PF_TRY(pf_setup_init(setup, game, NULL, error));
    for (int seat = 0; seat < setup->terms.seats; seat++)
        PF_TRY(pf_policy_parse(&setup->policies[seat], game, NULL, "c64", error));
    return pf_setup_prepare(setup, error);
}

static pf_status play(const pf_setup *setup, uint64_t seed, pf_replay *replay, pf_error *error) {
    pf_episode *episode = pf_episode_alloc(setup);
    if (!episode)
        return PF_FAIL_MEMORY(error);
    pf_tape tape = {0};
    pf_episode_reset(setup, episode, seed, &tape); // no seat is held, so this plays to the end
    pf_status status = pf_replay_record(replay, setup, episode, &tape, error);
    pf_buffer_free(&tape.bytes);
    free(episode);
    return status;
}

int main(void) {
    pf_error error;
    pf_setup setup = {0};
    pf_replay replay = {0};
    bool valid = prepare(&setup, &error) == PF_OK && play(&setup, 7, &replay, &error) == PF_OK &&
                 pf_replay_verify(&replay, NULL, &error) == PF_OK;
    if (valid)
        printf("a valid duel of %" PRIu32 " ticks\n", replay.ticks);
    else
        fprintf(stderr, "%s\n", error.message);
    pf_replay_free(&replay);
    pf_setup_release(&setup);
    return valid ? EXIT_SUCCESS : EXIT_FAILURE;
}
