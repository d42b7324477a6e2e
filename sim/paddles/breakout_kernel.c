// Breakout's vector kernel. The lanes move the bat, and a ball that waits or flies freely. A tick
// with a serve, a brick or the bat in it, about one in eight, is left to the rules in breakout.c.
#include "sim/paddles/breakout.h"
#include "sim/paddles/lanes.h"

// One quad has all of the view from the ball on.
enum { LAST_COLUMN = PF_VIC_COLUMNS - 1, BALL_AT = offsetof(pf_breakout_view, ball) };
_Static_assert(sizeof(pf_breakout_view) == BALL_AT + PF_SIMD_GROUP_BYTES, "it fills a quad");

// Reads and writes one of those members.
#define AT(member) (offsetof(pf_breakout_view, member) - BALL_AT)
#define GET(view, member) pf_simd_get_byte(view, AT(member))
#define SET(view, member, value) pf_simd_set_byte(view, AT(member), value)

// Whether there is a brick in each lane's cell. Each of the wall's words has two courses.
PF_SIMD_INLINE pf_i32v has_brick(const pf_simd_quad *wall, pf_i32v column, pf_i32v row) {
    pf_i32v course = row - PF_BREAKOUT_TOP_BRICK_ROW, pair = {0};
    PF_SIMD_UNROLL for (int i = 0; i < PF_BREAKOUT_BRICK_ROWS / 2; i++) {
        pair |= wall->word[i] & (course >> 1 == i);
    }
    return (pair >> ((course & 1) * 16 + (column >> 1)) & 1) == 1;
}

// pf_ball_heading.
PF_SIMD_INLINE pf_i32v heading(pf_i32v at, pf_i32v direction, int low, int high) {
    pf_i32v leaves = (at + direction < low) | (at + direction > high);
    return (direction ^ leaves) - leaves;
}

// pf_breakout_move, in some lanes. Gives those of them in which the ball meets a brick or the bat.
PF_SIMD_INLINE pf_i32v move_ball(pf_simd_quad *view, const pf_simd_quad *wall, pf_i32v moving) {
    pf_i32v column = GET(view, ball.column), row = GET(view, ball.row);
    pf_i32v dx = GET(view, ball.dx), dy = GET(view, ball.dy);
    pf_i32v angle = pf_simd_max(dx, -dx), across = (dx < 0) | 1;
    pf_i32v halves = (angle & moving) + GET(view, half_column);
    pf_i32v meets = (row == PF_BREAKOUT_BAT_ROW - 1) & (dy > 0);
    PF_SIMD_UNROLL for (int needed = 2; needed <= PF_BREAKOUT_SHALLOW; needed += 2) {
        pf_i32v goes = halves >= needed;
        across = pf_simd_pick(goes, heading(column, across, 0, LAST_COLUMN), across);
        column += across & goes;
        meets |= goes & has_brick(wall, column, row);
    }
    dy = pf_simd_pick(moving, heading(row, dy, PF_BALL_TOP_ROW, PF_BREAKOUT_BAT_ROW), dy);
    row += dy & moving;
    meets |= has_brick(wall, column, row);
    SET(view, ball.column, column);
    SET(view, ball.row, row);
    SET(view, ball.dx, pf_simd_pick(across < 0, -angle, angle));
    SET(view, ball.dy, dy);
    SET(view, half_column, halves & 1);
    return meets & moving;
}

// Plays a tick, and gives the lanes in which that cannot stand.
PF_SIMD_INLINE pf_i32v play(pf_simd_quad *view, const pf_simd_quad *wall,
                            const pf_breakout_level *level, int half_moves, pf_i32v action) {
    move_paddle(view, AT(paddle), level->scale, level->scale->span, action);
    SET(view, sound, pf_simd_all(pf_i32v, PF_SOUND_NONE));
    pf_i32v serving = GET(view, ball.dy) == 0, waited = GET(view, waited) - serving;
    pf_i32v events = serving & ((waited == PF_SERVE_STEPS) | (GET(view, paddle.fire) != 0));
    pf_i32v halves = (half_moves & ~serving) + GET(view, half_move);
    SET(view, half_move, halves & 1);
    SET(view, waited, waited);
    for (int needed = 2; needed <= half_moves + 1; needed += 2)
        events |= move_ball(view, wall, halves >= needed);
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
    pf_simd_quad wall = pf_simd_load_quad(first, stride),
                 before = pf_simd_load_quad(first + BALL_AT, stride), view = before;
    pf_i32v chosen = pf_simd_load_widened(actions),
            undone = play(&view, &wall, level, half_moves, chosen);
    // To write a lane back as it was costs less than a branch that passes over it.
    PF_SIMD_UNROLL for (int i = 0; i < 4; i++) {
        view.word[i] = pf_simd_pick(undone, before.word[i], view.word[i]);
    }
    pf_simd_store_quad(first + BALL_AT, stride, view, playing);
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

// Writes 64 of the bricks, from `first` on, as floats.
PF_SIMD_INLINE void write_64_bricks(const pf_breakout_view *breakout, int first, float *vector) {
    uint64_t bricks = breakout->bricks[0] >> first;
    PF_SIMD_UNROLL for (int course = 1; course < PF_BREAKOUT_BRICK_ROWS; course++) {
        bricks |= (uint64_t)breakout->bricks[course] << (course * PF_BREAKOUT_ROW_BRICKS - first);
    }
    PF_SIMD_UNROLL for (int at = first; at < first + 64; at += 8, bricks >>= 8) {
#if PF_SIMD_BYTES == 32
        pf_simd_store(vector + at, pf_simd_load(pf_f32v, pf_bits_as_floats[bricks & 0xFF]));
#else
        memcpy(vector + at, pf_bits_as_floats[bricks & 0xFF], sizeof pf_bits_as_floats[0]);
#endif
    }
}

// Eight floats are stored sooner at a multiple of their size. What follows covers any excess.
PF_SIMD_INLINE void write_bricks(const pf_breakout_view *breakout, float *vector) {
    enum { LAST = PF_BREAKOUT_BRICK_ROWS - 1, IN_LAST = 64 - LAST * PF_BREAKOUT_ROW_BRICKS };
    if ((uintptr_t)vector % sizeof pf_bits_as_floats[0]) {
        memcpy(vector, pf_bits_as_floats[breakout->bricks[0] & 0xF], 4 * sizeof *vector);
        write_64_bricks(breakout, 4, vector);
    } else {
        write_64_bricks(breakout, 0, vector);
        memcpy(vector + 64, pf_bits_as_floats[breakout->bricks[LAST] >> IN_LAST],
               4 * sizeof *vector);
    }
}

// pf_breakout_write_vector. The ten entries after the bricks go as three overlapping fours.
static void write_vectors(const char *episodes, size_t stride, int seat, float *vectors,
                          size_t apart) {
    enum { MIDDLE_ROW = PF_BREAKOUT_MIDDLE_ROW };
    (void)seat;
    const char *first = episodes + VIEW_AT;
    for (size_t lane = 0; lane < LANES; lane++)
        write_bricks((const void *)(first + lane * stride), vectors + lane * apart);
    pf_simd_quad loaded = pf_simd_load_quad(first + BALL_AT, stride), *view = &loaded;
    pf_i32v lengths =
        pf_simd_table_4(0, pf_breakout_levels[0].bat_length, pf_breakout_levels[1].bat_length,
                        pf_breakout_levels[2].bat_length);
    pf_i32v bat_halves =
        2 * GET(view, paddle.cell) + pf_simd_look_up_4(lengths, GET(view, level)) - 1;
    pf_i32v halves = 2 * GET(view, ball.column), dy = GET(view, ball.dy);
    pf_simd_quad ball = {{share(halves - LAST_COLUMN, LAST_COLUMN),
                          share(GET(view, ball.row) - MIDDLE_ROW, PF_BREAKOUT_BAT_ROW - MIDDLE_ROW),
                          share(GET(view, ball.dx), PF_BREAKOUT_SHALLOW), share(dy, 1)}};
    pf_simd_quad bat = {{share(GET(view, half_column), 1),
                         share(bat_halves - LAST_COLUMN, LAST_COLUMN),
                         share(halves - bat_halves, 2 * LAST_COLUMN), share(-(dy == 0), 1)}};
    pf_simd_quad counts = {{bat.word[2], bat.word[3], share(GET(view, balls), PF_BREAKOUT_BALLS),
                            share(GET(view, walls), PF_BREAKOUT_WALLS)}};
    vectors += PF_BREAKOUT_BRICKS;
    pf_simd_store_quad(vectors, apart * sizeof(float), ball, ALL_LANES);
    pf_simd_store_quad(vectors + 4, apart * sizeof(float), bat, ALL_LANES);
    pf_simd_store_quad(vectors + 6, apart * sizeof(float), counts, ALL_LANES);
}

// The lanes read two courses, and write the seats' last actions, as little-endian words.
static bool fits(const pf_setup *setup) {
    return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ && setup->held && !setup->sticky;
}

const pf_vec_kernel PF_SIMD_NAME(pf_vec_kernel_breakout) = {
    &pf_game_breakout,
    LANES,
    write_vectors,
    fits,
    tick,
    VIEW_AT + offsetof(pf_breakout_view, balls)};
