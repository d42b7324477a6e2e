// An agent that plays Pong in its own process, by following the ball in the `vector` observation:
//
//     cc pong_agent.c -o pong_agent $(pkg-config --cflags --libs playfield)
//     ./pong_agent vic:level=7
#include <playfield.h>

#include <stdio.h>
#include <stdlib.h>

enum { GAMES = 1000, SEED = 1 };

// A rules version fixes the actions and the vector, which `playfield games pong --json` lists.
enum { RULES = 1, KNOB_0_FIRE = 260 };
enum { BALL_Y = 1, BALL_DY = 3, VECTOR_SIZE = 10 };

// The bat is at the top with the knob at 96, and at the bottom with it at 160.
enum { KNOB_MIDDLE = 128, KNOB_REACH = 32, KNOB_PER_ROW = 3 };

// Turns the knob to where the ball is heading, and holds the button down to serve.
static uint16_t choose(const float vector[VECTOR_SIZE]) {
    float knob = KNOB_MIDDLE + KNOB_REACH * vector[BALL_Y] + KNOB_PER_ROW * vector[BALL_DY];
    return (uint16_t)(KNOB_0_FIRE + (int)knob);
}

// Seat 0 is given no policy, which leaves it to us.
static pf_status prepare(pf_setup *setup, const char *opponent, pf_error *error) {
    const pf_game *game = NULL;
    PF_TRY(pf_registry_find("pong", RULES, &game, error));
    PF_TRY(pf_setup_init(setup, game, NULL, error));
    PF_TRY(pf_policy_parse(&setup->policies[1], game, NULL, opponent, error));
    return pf_setup_prepare(setup, error);
}

static pf_status count_wins(const pf_setup *setup, int *wins, pf_error *error) {
    pf_episode *episode = pf_episode_alloc(setup);
    if (!episode)
        return PF_FAIL_MEMORY(error);
    for (uint64_t i = 0; i < GAMES; i++) {
        pf_episode_reset(setup, episode, pf_seed_derive(SEED, i), NULL);
        while (!pf_episode_over(episode)) {
            float vector[VECTOR_SIZE];
            pf_observe_array(setup, episode, 0, PF_OBSERVE_VECTOR, NULL, vector);
            uint16_t actions[PF_MAX_SEATS] = {choose(vector)};
            pf_episode_step(setup, episode, actions, NULL);
        }
        *wins += episode->returns[0] > 0;
    }
    free(episode);
    return PF_OK;
}

int main(int argc, char **argv) {
    const char *opponent = argc > 1 ? argv[1] : "vic:level=7";
    pf_error error;
    pf_setup setup = {0};
    int wins = 0;
    bool played =
        prepare(&setup, opponent, &error) == PF_OK && count_wins(&setup, &wins, &error) == PF_OK;
    if (played)
        printf("won %d of %d games against %s\n", wins, GAMES, opponent);
    else
        fprintf(stderr, "%s\n", error.message);
    pf_setup_release(&setup);
    return played ? EXIT_SUCCESS : EXIT_FAILURE;
}
