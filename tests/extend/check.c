// `playfield check` finds each kind of fault in an outside game, and passes a correct one.
#include "ai/check/check.h"
#include "tests/extend/plugin.h"

#define IN_STEP(code) "s/^    int push = /" code " &/"

static const struct {
    const char *check, *change, *failure;
} faults[] = {
    {"state", "s/^    pf_rng rng;/& void *self;/; " IN_STEP("state->self = state;"), "a pointer"},
    {"state", IN_STEP("((char *)(state + 1))[2] = 1;"), "was written, but state_size is"},
    {"determinism", IN_STEP("static int calls; state->rng.s[0] += ++calls;"), "differ at byte"},
    {"seeds", "s/pf_rng_seed(seed)/pf_rng_seed((uint32_t)seed)/", "high bits"},
    {"snapshots", IN_STEP("state->rng.s[0] += (uintptr_t)state;"), "differ at byte"},
    {"replays", IN_STEP("static int calls; state->rng.s[0] += ++calls;"), "does not verify"},
    {"rewards", "s/view->score += rewards.0./& * 2/", "but its score rose by"},
    {"rewards", "s/worst_return = 0/worst_return = 5/", "below the worst_return"},
    {"actions",
     "s/^static const pf_game game/static uint64_t legal(const void *v, int s) { return 3; } &/;"
     "s/[.]lives = lives/.legal = legal, &/",
     "`legal` leaves out right"},
    {"policies", "s/: NOOP;/: 7;/", "chose action 7"},
    {"hash", "/PF_HASH(hasher, state->view.basket)/d", "`hash` leaves out the field at byte 6"},
    {"views", "s/view->star_row \\/ ROWS/view->star_row/", "star_down, is 3, outside -1..1"},
    {"views", "s/\"stars_left\"/\"lives\"/", "writes the field 'lives' twice"},
    {"secrets", "s/^    state->rng = pf_rng_seed(seed);/& state->view.basket = seed % 5;/",
     "which is in the view"},
    {"pictures", "s/pf_screen_open(canvas, 2)/pf_screen_open(canvas, 9)/", "in `draw`"},
    {"show", "s/was->lives, MISS/was->lives, 9/", "`hear` gives cue 9, which is not in `cues`"},
    {"show",
     "s/^static const pf_game game/static int pose(const void *b, const void *a, int i, void *p, "
     "pf_cue_set *c) { return 1; } &/;"
     "s/[.]hear = hear/.animation = \\&(pf_animation){sizeof(game_view), pose, draw, write_text}, "
     "&/",
     "a tick has 500 poses or more"},
    {"endings", IN_STEP("if (view->stars_left < 29) __builtin_trap();"), "it crashed"},
    {"endings", IN_STEP("for (volatile int spin = 1; spin;);"), "endless loop"},
};

TEST(each_fault_is_found_with_its_place_and_some_advice) {
    for (size_t i = 0; i < PF_COUNT(faults); i++) {
        change_game(faults[i].change);
        SHELL(1, "playfield check starfall --plugin changed.so --only %s --seconds %d --json",
              faults[i].check, strstr(faults[i].failure, "endless") ? 1 : 60);
        const cJSON *verdict = json_at(shell_json(), "checks.0");
        assert_contains(text_at(verdict, "failure"), faults[i].failure);
        assert_true(*text_at(verdict, "seed") && *text_at(verdict, "advice"));
    }
}

TEST(every_check_has_a_fault_above) {
    for (size_t i = 0; pf_check_at(i); i++) {
        size_t row = 0;
        while (row < PF_COUNT(faults) && strcmp(faults[row].check, pf_check_at(i)->name) != 0)
            row++;
        assert_that(row < PF_COUNT(faults), "nothing makes %s fail", pf_check_at(i)->name);
    }
}

TEST(a_correct_game_passes_even_if_it_ends_at_once_when_left_idle) {
    SHELL(0, "playfield check starfall --plugin starfall/starfall.so");
    change_game(IN_STEP("if (chosen[0] == NOOP) return true;"));
    SHELL(0, "playfield check starfall --plugin changed.so");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_fault_is_found_with_its_place_and_some_advice),
        cmocka_unit_test(every_check_has_a_fault_above),
        cmocka_unit_test(a_correct_game_passes_even_if_it_ends_at_once_when_left_idle),
    };
    return cmocka_run_group_tests(tests, make_game, remove_folder);
}
