// The play and the run-out of a board in each lane.
//
// The middle and inner points only delay power by two frames, so a shot is worked through to the
// cells at once, and the policies are shown the cells as they were two frames earlier. Painting the
// same cells twice changes nothing, so time goes in beats of two frames when the rules allow it.
#pragma once

#include "ai/transfer/lanes/seats.h"
#include "ai/transfer/rehearsal.h"

enum { DELAY_FRAMES = PF_STAGES, HISTORY_BEATS = PF_FOR_GOOD + 1 };

typedef struct {
    seat seats[2];
    rows robot_last;              // the lanes in which the robot's frame comes second
    rows cells[DELAY_FRAMES + 1]; // the player's: after this beat, the one before, and so on
    rows fired[HISTORY_BEATS][2]; // by beat, as a ring
} board;

PF_SIMD_INLINE rows feed(seat *self) {
    self->running |= self->hot & self->side.outer.generators;
    rows held = self->fed & self->side.inner.generators;
    return self->fed = held | cells_fed(&self->side, self->hot | self->running);
}

// Paints the cells that the robot feeds, and over them those that the player does.
PF_SIMD_INLINE void paint(board *play, rows by_player, rows by_robot) {
    play->cells[2] = play->cells[1];
    play->cells[1] = play->cells[0];
    play->cells[0] = pf_simd_blend(
        by_player, ~play->seats[PF_PLAYER].side.inner.changers,
        pf_simd_blend(by_robot, play->seats[PF_ROBOT].side.inner.changers, play->cells[0]));
}

// The player's cells less the robot's.
PF_SIMD_INLINE counts lead(const board *play, const pf_duel_rules *rules) {
    return pf_simd_count_bits(play->cells[0]) * 2 - each(rules->wires);
}

// Runs a beat, and then ends the shots that have lasted `life` beats.
PF_SIMD_INLINE void run_beat(board *play, unsigned beat, unsigned life, rows player_fired,
                             rows robot_fired) {
    seat *player = &play->seats[PF_PLAYER], *robot = &play->seats[PF_ROBOT];
    player->hot |= play->fired[beat % HISTORY_BEATS][PF_PLAYER] = player_fired;
    robot->hot |= play->fired[beat % HISTORY_BEATS][PF_ROBOT] = robot_fired;

    rows by_robot = feed(robot), by_player = feed(player) & ~(by_robot & play->robot_last);
    paint(play, by_player, by_robot);
    if (beat + 1 >= life) {
        player->hot ^= play->fired[(beat + 1 - life) % HISTORY_BEATS][PF_PLAYER];
        robot->hot ^= play->fired[(beat + 1 - life) % HISTORY_BEATS][PF_ROBOT];
    }
}

// The frames in a beat.
static inline unsigned beat_length(const pf_duel_rules *rules) {
    return (rules->step_frames | rules->shot_frames) % 2 ? 1 : 2;
}

// Plays from a step and its beat to the verdict, and returns the player's lead. With a `script`,
// the player fires on the wires that it lists for each step, whatever its policy.
PF_SIMD_INLINE counts play_out(board *play, pf_duel_rules rules, const pf_duel_habit policies[2],
                               const pf_rows *script, int step, unsigned beat) {
    const pf_duel_habit player = policies[PF_PLAYER], robot = policies[PF_ROBOT];
    const rows nothing = {0};
    unsigned beat_frames = beat_length(&rules);
    unsigned life = rules.shot_frames / beat_frames, step_beats = rules.step_frames / beat_frames;
    for (; step < rules.play_steps; step++) {
        rows seen = beat_frames == 1 ? play->cells[2] : play->cells[1], player_fired;
        if (script)
            player_fired = pf_simd_load(rows, script + step * PF_REHEARSAL_SCRIPTS);
        else
            player_fired = move(&play->seats[PF_PLAYER], &player, &rules, step, ~seen);
        rows robot_fired = move(&play->seats[PF_ROBOT], &robot, &rules, step, seen);
        run_beat(play, beat++, life, player_fired, robot_fired);
        for (unsigned more = 1; more < step_beats; more++)
            run_beat(play, beat++, life, nothing, nothing);
    }

    // One beat after the last shot has ended, only generators paint, and always alike.
    unsigned end = beat + (rules.run_out_frames - DELAY_FRAMES + beat_frames - 1) / beat_frames;
    for (bool hot = true; hot && beat < end; beat++) {
        hot = pf_simd_any(play->seats[PF_PLAYER].hot | play->seats[PF_ROBOT].hot);
        run_beat(play, beat, life, nothing, nothing);
    }
    return lead(play, &rules);
}
