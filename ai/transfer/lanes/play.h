// A board in each lane, from the lots to the verdict.
//
// The middle and inner points only delay power by two frames, so a shot is worked through to the
// cells at once, and the policies are shown the cells as they were two frames earlier. Painting the
// same cells twice changes nothing, so time goes in beats of two frames when the rules allow it.
#pragma once

#include "ai/transfer/lanes/seats.h"

enum { DELAY_FRAMES = PF_STAGES, HISTORY_BEATS = PF_FOR_GOOD + 1 };

typedef struct {
    seat seats[2];
    rows robot_last;              // the lanes in which the robot's frame comes second
    rows cells[DELAY_FRAMES + 1]; // the player's: after this beat, the one before, and so on
    rows fired[HISTORY_BEATS][2]; // by beat, as a ring
} board;

LANES_INLINE rows feed(seat *self) {
    self->running |= self->hot & self->side.outer.generators;
    rows held = self->fed & self->side.inner.generators;
    return self->fed = held | cells_fed(&self->side, self->hot | self->running);
}

// Runs a beat, and then ends the shots that have lasted `life` beats.
LANES_INLINE void run_beat(board *play, unsigned beat, unsigned life, rows player_fired,
                           rows robot_fired) {
    seat *player = &play->seats[PF_PLAYER], *robot = &play->seats[PF_ROBOT];
    player->hot |= play->fired[beat % HISTORY_BEATS][PF_PLAYER] = player_fired;
    robot->hot |= play->fired[beat % HISTORY_BEATS][PF_ROBOT] = robot_fired;

    rows by_robot = feed(robot), by_player = feed(player) & ~(by_robot & play->robot_last);
    play->cells[2] = play->cells[1];
    play->cells[1] = play->cells[0];
    play->cells[0] = blend(by_player, ~player->side.inner.changers,
                           blend(by_robot, robot->side.inner.changers, play->cells[0]));
    if (beat + 1 >= life) {
        player->hot ^= play->fired[(beat + 1 - life) % HISTORY_BEATS][PF_PLAYER];
        robot->hot ^= play->fired[(beat + 1 - life) % HISTORY_BEATS][PF_ROBOT];
    }
}

// Lays the boards and lets the player choose. Returns the steps that the choice took.
LANES_INLINE counts open_boards(board *play, const pf_lanes *lanes, stream *lots) {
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

LANES_INLINE void play_out(board *play, const pf_lanes *lanes) {
    const pf_duel_rules rules = lanes->rules;
    const pf_lane_policy player = lanes->policies[PF_PLAYER], robot = lanes->policies[PF_ROBOT];
    const rows nothing = {0};
    unsigned beat_frames = (rules.step_frames | rules.shot_frames) % 2 ? 1 : 2;
    unsigned life = rules.shot_frames / beat_frames, step_beats = rules.step_frames / beat_frames;
    unsigned beat = 0;
    for (int step = 0; step < rules.play_steps; step++) {
        rows seen = beat_frames == 1 ? play->cells[2] : play->cells[1];
        rows player_fired = move(&play->seats[PF_PLAYER], &player, &rules, step, ~seen);
        rows robot_fired = move(&play->seats[PF_ROBOT], &robot, &rules, step, seen);
        run_beat(play, beat++, life, player_fired, robot_fired);
        for (unsigned more = 1; more < step_beats; more++)
            run_beat(play, beat++, life, nothing, nothing);
    }

    // One beat after the last shot has ended, only generators paint, and always alike.
    unsigned end = beat + (rules.run_out_frames - DELAY_FRAMES + beat_frames - 1) / beat_frames;
    for (bool hot = true; hot && beat < end; beat++) {
        hot = any(play->seats[PF_PLAYER].hot | play->seats[PF_ROBOT].hot);
        run_beat(play, beat, life, nothing, nothing);
    }
}

// Plays the WIDTH lanes from `first` on.
LANES_INLINE void play_boards(pf_lanes *lanes, int first) {
    board play;
    stream lots;
    stream_load(&lots, &lanes->boards, first);
    for (int at = PF_PLAYER; at <= PF_ROBOT; at++) {
        stream_load(&play.seats[at].rng, &lanes->seats[at], first);
        memcpy(&play.seats[at].shots, &lanes->shots[at][first], sizeof(counts));
    }

    counts steps = open_boards(&play, lanes, &lots) + each(lanes->rules.play_steps);
    stream_store(&lots, &lanes->boards, first);
    play_out(&play, lanes);

    counts leads = count_rows(play.cells[0]) * 2 - each(lanes->rules.wires);
    for (int at = PF_PLAYER; at <= PF_ROBOT; at++) {
        stream_store(&play.seats[at].rng, &lanes->seats[at], first);
        lots.spoilt |= play.seats[at].rng.spoilt;
    }
    memcpy(&lanes->leads[first], &leads, sizeof leads);
    memcpy(&lanes->steps[first], &steps, sizeof steps);
    memcpy(&lanes->spoilt[first], &lots.spoilt, sizeof lots.spoilt);
}
