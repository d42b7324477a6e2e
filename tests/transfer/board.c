// Laying a board, and power in its wires.
#include "tests/transfer/support.h"

enum { WIRES = 12 };

static pf_side lay(uint64_t seed, const uint8_t weights[PF_SLOT_LOTS]) {
    pf_rng rng = pf_rng_seed(seed);
    pf_side side;
    pf_side_lay(&side, WIRES, weights, &rng);
    return side;
}

static void assert_laid(pf_slot only, const char *outer, const char *inner) {
    uint8_t weights[PF_SLOT_LOTS] = {0};
    weights[only] = 1;
    pf_side side = lay(1, weights);
    pf_duel wanted = test_duel_board(outer, inner, "", "");
    for (int stage = 0; stage < PF_STAGES; stage++)
        assert_memory_equal(side.slots[stage], wanted.sides[0].slots[stage], WIRES);
}

TEST(a_lot_with_one_outcome_lays_a_known_board) {
    assert_laid(PF_SLOT_WIRE, "", "");
    assert_laid(PF_SLOT_DEAD_END, "xxxxxxxxxxxx", "            ");
    assert_laid(PF_SLOT_GENERATOR, "GGGGGGGGGGGG", "GGGGGGGGGGGG");
    assert_laid(PF_SLOT_CHANGER, "", "CCCCCCCCCCCC"); // never in an outer slot
    // Row 0 lacks a fed centre and falls back to wire, and so does the last row, which has no room.
    assert_laid(PF_SLOT_SPLITTER, "<S><S><S><S>", "-<S><S><S> -");
    // No two fed rows are two apart, and an element on a row that is not fed leaves it empty.
    assert_laid(PF_SLOT_JOINER, "(J)(J)(J)(J)", " -  -  -  - ");
}

TEST(no_wire_is_ever_loose) {
    static const uint8_t weights[PF_SLOT_LOTS] = {2, 1, 1, 3, 3, 3};
    for (uint64_t seed = 0; seed < test_rounds(20000); seed++) {
        pf_side side = lay(seed, weights);
        const uint8_t *outer = side.slots[PF_STAGE_OUTER], *inner = side.slots[PF_STAGE_INNER];
        for (int row = 0; row < WIRES; row++) {
            bool fed = pf_slot_inputs(outer[row], row);
            bool capped = inner[row] == PF_SLOT_JOINER || inner[row] == PF_SLOT_SPLITTER_TOP ||
                          inner[row] == PF_SLOT_SPLITTER_BOTTOM;
            assert_true(outer[row] != PF_SLOT_EMPTY && outer[row] != PF_SLOT_CHANGER);
            assert_true(capped || fed == (inner[row] != PF_SLOT_EMPTY));
            assert_true(side.circuit.needs[row] < 1 << WIRES);
        }
    }
}

TEST(the_top_slot_follows_the_weights) {
    enum { BOARDS = 32000 };
    pf_duel duel = test_duel_board("", "", "", "");
    int seen[PF_SLOT_KINDS] = {0};
    for (uint64_t seed = 0; seed < BOARDS; seed++)
        seen[lay(seed, duel.rules.weights).slots[PF_STAGE_OUTER][0]]++;
    static const pf_slot rare[] = {PF_SLOT_DEAD_END, PF_SLOT_GENERATOR, PF_SLOT_SPLITTER_TOP,
                                   PF_SLOT_JOINER_TOP};
    for (size_t i = 0; i < PF_COUNT(rare); i++)
        assert_near(seen[rare[i]] / (double)BOARDS, 1 / 16.0, 0.005);
    assert_near(seen[PF_SLOT_WIRE] / (double)BOARDS, 12 / 16.0, 0.01); // with the changer's share
}

// The first and last frames in which a left side paints a cell, or -1, and the colour.
typedef struct {
    int first, last, colour;
} painting;

enum { FRAMES = 400, NEVER = -1 };

// Fires on one wire in frame 0 and on another in a later frame, and watches a cell.
static painting watch(const char *outer, const char *inner, int wire, int later_wire, int later,
                      int cell) {
    pf_side side = test_duel_board(outer, inner, "", "").sides[0];
    painting seen = {NEVER, NEVER, NEVER};
    side.points[PF_POINT_OUTER][wire] = 80;
    for (int frame = 0; frame < FRAMES; frame++) {
        uint8_t cells[PF_MAX_WIRES];
        memset(cells, 9, sizeof cells);
        if (frame == later)
            side.points[PF_POINT_OUTER][later_wire] = 80;
        pf_side_run(&side, PF_SIDE_LEFT, cells);
        if (cells[cell] != 9)
            seen = (painting){seen.first == NEVER ? frame : seen.first, frame, cells[cell]};
    }
    return seen;
}

static void assert_painted(painting seen, int first, int last, int colour) {
    assert_int_equal(seen.first, first);
    assert_int_equal(seen.last, last);
    assert_int_equal(seen.colour, colour);
}

TEST(a_shot_paints_for_80_frames_after_two_on_its_way) {
    assert_painted(watch("", "", 0, 0, NEVER, 0), 2, 81, PF_SIDE_LEFT);
    assert_painted(watch("", "", 0, 0, NEVER, 1), NEVER, NEVER, NEVER);
}

TEST(a_dead_end_stops_it_and_a_changer_turns_it) {
    assert_painted(watch("x", " ", 0, 0, NEVER, 0), NEVER, NEVER, NEVER);
    assert_painted(watch("-", "x", 0, 0, NEVER, 0), NEVER, NEVER, NEVER);
    assert_painted(watch("-", "C", 0, 0, NEVER, 0), 2, 81, PF_SIDE_RIGHT);
}

TEST(a_generator_in_either_slot_runs_for_good) {
    assert_painted(watch("G", "-", 0, 0, NEVER, 0), 2, FRAMES - 1, PF_SIDE_LEFT);
    assert_painted(watch("-", "G", 0, 0, NEVER, 0), 2, FRAMES - 1, PF_SIDE_LEFT);
    assert_painted(watch("G", "C", 0, 0, 100, 0), 2, FRAMES - 1, PF_SIDE_RIGHT);
    assert_painted(watch("G", "G", 1, 0, NEVER, 0), NEVER, NEVER, NEVER);
}

TEST(a_splitter_feeds_both_arms_from_its_centre_alone) {
    for (int cell = 0; cell < 3; cell += 2) {
        assert_painted(watch("<S>", "- -", 1, 0, NEVER, cell), 2, 81, PF_SIDE_LEFT);
        assert_painted(watch("", "<S>", 1, 0, NEVER, cell), 2, 81, PF_SIDE_LEFT);
        assert_painted(watch("", "<S>", 0, 2, 0, cell), NEVER, NEVER, NEVER);
    }
    assert_painted(watch("", "<S>", 1, 0, NEVER, 1), NEVER, NEVER, NEVER);
}

TEST(a_joiner_feeds_only_while_both_inputs_are_live) {
    assert_painted(watch("(J)", " - ", 0, 2, 30, 1), 32, 81, PF_SIDE_LEFT);
    assert_painted(watch("", "(J)", 2, 0, 79, 1), 81, 81, PF_SIDE_LEFT);
    assert_painted(watch("", "(J)", 2, 0, 80, 1), NEVER, NEVER, NEVER); // a lone input drains too
    assert_painted(watch("", "(J)", 0, 1, 0, 1), NEVER, NEVER, NEVER);  // the centre is capped
    assert_painted(watch("G", "(J)", 0, 2, 200, 1), 202, 281, PF_SIDE_LEFT);
    assert_painted(watch("<S>", "(J)", 1, 0, NEVER, 1), 2, 81, PF_SIDE_LEFT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lot_with_one_outcome_lays_a_known_board),
        cmocka_unit_test(no_wire_is_ever_loose),
        cmocka_unit_test(the_top_slot_follows_the_weights),
        cmocka_unit_test(a_shot_paints_for_80_frames_after_two_on_its_way),
        cmocka_unit_test(a_dead_end_stops_it_and_a_changer_turns_it),
        cmocka_unit_test(a_generator_in_either_slot_runs_for_good),
        cmocka_unit_test(a_splitter_feeds_both_arms_from_its_centre_alone),
        cmocka_unit_test(a_joiner_feeds_only_while_both_inputs_are_live),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
