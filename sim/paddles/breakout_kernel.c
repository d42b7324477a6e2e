// Breakout's vector kernel. The lanes move the bat, and a ball that waits or flies freely. A tick
// with a serve, a brick or the bat in it, about one in eight, is left to the rules in breakout.c.
#include "sim/paddles/breakout.h"
#include "sim/paddles/lanes.h"

enum { LAST_COLUMN = PF_VIC_COLUMNS - 1, HALF = PF_SIMD_GROUP_BYTES, PACKED_BRICKS = 64 };
_Static_assert(sizeof(pf_breakout) >= 2 * HALF && sizeof(pf_breakout_view) <= 2 * HALF,
               "two quads hold the view");
_Static_assert(offsetof(pf_breakout_view, paddle) >= HALF, "the paddle is in the second");

// Reads and writes a one-byte member of pf_breakout_view, in its two quads.
#define AT(member) offsetof(pf_breakout_view, member)
#define GET(view, member) pf_simd_get_byte(&(view)[AT(member) / HALF], AT(member) % HALF)
#define SET(view, member, value)                                                                   \
    pf_simd_set_byte(&(view)[AT(member) / HALF], AT(member) % HALF, value)

// Whether there is a brick in each lane's cell. The view's first words have two courses each.
PF_SIMD_INLINE pf_i32v has_brick(const pf_simd_quad *view, pf_i32v column, pf_i32v row) {
    pf_i32v course = row - PF_BREAKOUT_TOP_BRICK_ROW, pair = {0};
    PF_SIMD_UNROLL for (int i = 0; i < PF_BREAKOUT_BRICK_ROWS / 2; i++) {
        pair |= view->word[i] & (course >> 1 == i);
    }
    return (pair >> ((course & 1) * 16 + (column >> 1)) & 1) == 1;
}

// pf_ball_heading.
PF_SIMD_INLINE pf_i32v heading(pf_i32v at, pf_i32v direction, int low, int high) {
    pf_i32v leaves = (at + direction < low) | (at + direction > high);
    return (direction ^ leaves) - leaves;
}

// pf_breakout_move, in some lanes. Gives those of them in which the ball meets a brick or the bat.
PF_SIMD_INLINE pf_i32v move_ball(pf_simd_quad view[2], pf_i32v moving) {
    pf_i32v column = GET(view, ball.column), row = GET(view, ball.row);
    pf_i32v dx = GET(view, ball.dx), dy = GET(view, ball.dy);
    pf_i32v angle = pf_simd_max(dx, -dx), across = (dx < 0) | 1;
    pf_i32v halves = (angle & moving) + GET(view, half_column);
    pf_i32v meets = (row == PF_BREAKOUT_BAT_ROW - 1) & (dy > 0);
    PF_SIMD_UNROLL for (int needed = 2; needed <= PF_BREAKOUT_SHALLOW; needed += 2) {
        pf_i32v goes = halves >= needed;
        across = pf_simd_pick(goes, heading(column, across, 0, LAST_COLUMN), across);
        column += across & goes;
        meets |= goes & has_brick(view, column, row);
    }
    dy = pf_simd_pick(moving, heading(row, dy, PF_BALL_TOP_ROW, PF_BREAKOUT_BAT_ROW), dy);
    row += dy & moving;
    meets |= has_brick(view, column, row);
    SET(view, ball.column, column);
    SET(view, ball.row, row);
    SET(view, ball.dx, pf_simd_pick(across < 0, -angle, angle));
    SET(view, ball.dy, dy);
    SET(view, half_column, halves & 1);
    return meets & moving;
}

// Plays a tick, and gives the lanes in which that cannot stand.
PF_SIMD_INLINE pf_i32v play(pf_simd_quad view[2], const pf_breakout_level *level, int half_moves,
                            pf_i32v action) {
    move_paddle(&view[1], AT(paddle) - HALF, level->scale, level->scale->span, action);
    SET(view, sound, pf_simd_all(pf_i32v, PF_SOUND_NONE));
    pf_i32v serving = GET(view, ball.dy) == 0, waited = GET(view, waited) - serving;
    pf_i32v events = serving & ((waited == PF_SERVE_STEPS) | (GET(view, paddle.fire) != 0));
    pf_i32v halves = (half_moves & ~serving) + GET(view, half_move);
    SET(view, half_move, halves & 1);
    SET(view, waited, waited);
    for (int needed = 2; needed <= half_moves + 1; needed += 2)
        events |= move_ball(view, halves >= needed);
    SET(view, ball.column,
        pf_simd_pick(serving, GET(view, paddle.cell) + level->bat_length / 2,
                     GET(view, ball.column)));
    SET(view, ball.row,
        pf_simd_pick(serving, pf_simd_all(pf_i32v, PF_BREAKOUT_BAT_ROW - 1), GET(view, ball.row)));
    return events;
}

PF_SIMD_INLINE unsigned tick_lanes(const pf_setup *setup, const pf_breakout_level *level,
                                   int half_moves, char *episodes, size_t stride, unsigned playing,
                                   const uint16_t *actions, float *rewards) {
    char *first = episodes + VIEW_AT;
    pf_simd_quad before[2] = {pf_simd_load_quad(first, stride),
                              pf_simd_load_quad(first + HALF, stride)};
    pf_simd_quad view[2] = {before[0], before[1]};
    pf_i32v chosen = pf_simd_load_widened(actions), undone = play(view, level, half_moves, chosen);
    // To write a lane back as it was costs less than a branch that passes over it.
    PF_SIMD_UNROLL for (int half = 0; half < 2; half++) {
        PF_SIMD_UNROLL for (int i = 0; i < 4; i++) {
            view[half].word[i] = pf_simd_pick(undone, before[half].word[i], view[half].word[i]);
        }
        pf_simd_store_quad(first + half * HALF, stride, view[half], playing);
    }
    unsigned ended = count_tick(setup, episodes, stride, playing, (pf_u32v)chosen);
    for (unsigned events = pf_simd_where(undone) & playing; events;) {
        int lane = pf_simd_take_lane(&events);
        pf_episode *episode = (pf_episode *)(episodes + lane * stride);
        int32_t won = 0;
        if (pf_game_breakout.step(episode->data, actions + lane, &won))
            ended |= terminate(episode, lane);
        episode->returns[0] += won;
        rewards[lane] += (float)won;
    }
    return playing & ~ended;
}

// The usual case gets its own code.
static unsigned tick(const pf_setup *setup, char *episodes, size_t stride, unsigned playing,
                     const uint16_t *actions, float *rewards) {
    const pf_breakout_view *one =
        (const void *)(episodes + VIEW_AT + __builtin_ctz(playing) * stride);
    const pf_breakout_level *level = &pf_breakout_levels[one->level - 1];
    if (playing == ALL_LANES && level->half_moves == 2)
        return tick_lanes(setup, level, 2, episodes, stride, ALL_LANES, actions, rewards);
    return tick_lanes(setup, level, level->half_moves, episodes, stride, playing, actions, rewards);
}

// All but the last two.
PF_SIMD_INLINE void write_bricks(const pf_breakout_view *breakout, float *vector) {
    uint64_t bricks = 0;
    PF_SIMD_UNROLL for (int course = 0; course < PF_BREAKOUT_BRICK_ROWS; course++) {
        bricks |= (uint64_t)breakout->bricks[course] << course * PF_BREAKOUT_ROW_BRICKS;
    }
    PF_SIMD_UNROLL for (int at = 0; at < PACKED_BRICKS; at += 8) {
        const float *eight = pf_bits_as_floats[bricks >> at & 0xFF];
#if PF_SIMD_BYTES == 32
        pf_simd_store(vector + at, pf_simd_load(pf_f32v, eight));
#else
        memcpy(vector + at, eight, 8 * sizeof *eight);
#endif
    }
}

// pf_breakout_write_vector. The entries after the packed bricks go in fours.
static void write_vectors(const char *episodes, size_t stride, int seat, float *vectors,
                          size_t apart) {
    enum { MIDDLE_ROW = PF_BREAKOUT_MIDDLE_ROW };
    (void)seat;
    const char *first = episodes + VIEW_AT;
    for (size_t lane = 0; lane < LANES; lane++)
        write_bricks((const void *)(first + lane * stride), vectors + lane * apart);
    pf_simd_quad view[2] = {pf_simd_load_quad(first, stride),
                            pf_simd_load_quad(first + HALF, stride)};
    pf_i32v lengths =
        pf_simd_table_4(0, pf_breakout_levels[0].bat_length, pf_breakout_levels[1].bat_length,
                        pf_breakout_levels[2].bat_length);
    pf_i32v bat_halves =
        2 * GET(view, paddle.cell) + pf_simd_look_up_4(lengths, GET(view, level)) - 1;
    pf_i32v halves = 2 * GET(view, ball.column), dy = GET(view, ball.dy);
    pf_i32v last_two =
        view[0].word[2] >> (pf_simd_byte_shift(2) / 16 * 16 + PF_BREAKOUT_ROW_BRICKS - 2) & 3;
    pf_simd_quad fours[] = {
        {{share(last_two & 1, 1), share(last_two >> 1, 1), share(halves - LAST_COLUMN, LAST_COLUMN),
          share(GET(view, ball.row) - MIDDLE_ROW, PF_BREAKOUT_BAT_ROW - MIDDLE_ROW)}},
        {{share(GET(view, ball.dx), PF_BREAKOUT_SHALLOW), share(dy, 1),
          share(GET(view, half_column), 1), share(bat_halves - LAST_COLUMN, LAST_COLUMN)}},
        {{share(halves - bat_halves, 2 * LAST_COLUMN), share(-(dy == 0), 1),
          share(GET(view, balls), PF_BREAKOUT_BALLS), share(GET(view, walls), PF_BREAKOUT_WALLS)}},
    };
    PF_SIMD_UNROLL for (size_t i = 0; i < PF_COUNT(fours); i++) {
        pf_simd_store_quad(vectors + PACKED_BRICKS + 4 * i, apart * sizeof(float), fours[i],
                           ALL_LANES);
    }
}

// The lanes write the seats' last actions as one little-endian word.
static bool fits(const pf_setup *setup) {
    return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ && setup->held && !setup->sticky;
}

const pf_vec_kernel PF_SIMD_NAME(pf_vec_kernel_breakout) = {&pf_game_breakout, LANES, write_vectors,
                                                            fits, tick};
