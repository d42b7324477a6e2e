// A new board in each lane, from the lots to the verdict.
#include "ai/transfer/lanes/play.h"

#include "ai/transfer/lanes/volleys.h"

// Lays the boards and lets the player choose. Returns the steps that the choice took.
PF_SIMD_INLINE counts open_boards(board *play, const pf_duel_lanes *lanes, stream *lots) {
    const pf_duel_rules *rules = &lanes->rules;
    circuit sides[2];
    counts winnable[2], steps;
    for (int side = PF_SIDE_LEFT; side <= PF_SIDE_RIGHT; side++)
        winnable[side] = lay_side(&sides[side], rules, lots);
    rows right_first = (rows)-draw_below(lots, each(2), ~(rows){0});
    rows right = choose_side(&play->seats[PF_PLAYER], &lanes->policies[PF_PLAYER], rules,
                             (rows)(winnable[PF_SIDE_RIGHT] > winnable[PF_SIDE_LEFT]), &steps);
    for (int at = PF_PLAYER; at <= PF_ROBOT; at++) {
        play->seats[at].side = blend_circuit(right, &sides[!at], &sides[at]);
        start_board(&play->seats[at], &lanes->policies[at]);
    }
    play->robot_last = ~(right_first ^ right);
    play->cells[0] = play->cells[1] = play->cells[2] =
        (right ^ 0x5555) & (rows)each((1 << rules->wires) - 1);
    return steps;
}

void pf_duel_lanes_play(pf_duel_lanes *lanes) {
    board play;
    stream lots = lanes->boards;
    lots.spoilt = (rows){0};
    for (int at = PF_PLAYER; at <= PF_ROBOT; at++) {
        play.seats[at].rng = lanes->seats[at];
        play.seats[at].rng.spoilt = (rows){0};
        play.seats[at].shots = lanes->shots[at];
    }

    lanes->steps = open_boards(&play, lanes, &lots) + each(lanes->rules.play_steps);
    lanes->boards = lots;
    bool blind = is_blind(&lanes->policies[PF_PLAYER]) && is_blind(&lanes->policies[PF_ROBOT]);
    lanes->leads = blind ? play_volleys(&play, &lanes->rules, lanes->policies)
                         : play_out(&play, lanes->rules, lanes->policies, NULL, 0, 0);

    for (int at = PF_PLAYER; at <= PF_ROBOT; at++) {
        lanes->seats[at] = play.seats[at].rng;
        lots.spoilt |= play.seats[at].rng.spoilt;
    }
    lanes->spoilt = pf_simd_where(lots.spoilt);
}
