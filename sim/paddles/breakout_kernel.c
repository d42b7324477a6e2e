// Breakout's vector kernel. The lanes move the bat, and a ball that waits or flies freely. A tick
// with a serve, a brick or the bat in it, about one in eight, is left to the rules in breakout.c.
#include "sim/core/tick.h"
#include "sim/paddles/breakout.h"
#include "sim/paddles/lanes.h"

enum { LAST_COLUMN = PF_VIC_COLUMNS - 1, HALF = sizeof(pf_i32v) * 4 / LANES };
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
PF_SIMD_INLINE pf_i32v play(pf_simd_quad view[2], const pf_breakout_level *level, pf_i32v action) {
    move_paddle(&view[1], AT(paddle) - HALF, level->scale, level->scale->span, action);
    SET(view, sound, pf_simd_all(pf_i32v, PF_SOUND_NONE));
    pf_i32v serving = GET(view, ball.dy) == 0, waited = GET(view, waited) - serving;
    pf_i32v events = serving & ((waited == PF_SERVE_STEPS) | (GET(view, paddle.fire) != 0));
    pf_i32v halves = (level->half_moves & ~serving) + GET(view, half_move);
    SET(view, half_move, halves & 1);
    SET(view, waited, waited);
    for (int needed = 2; needed <= level->half_moves + 1; needed += 2)
        events |= move_ball(view, halves >= needed);
    SET(view, ball.column,
        pf_simd_pick(serving, GET(view, paddle.cell) + level->bat_length / 2,
                     GET(view, ball.column)));
    SET(view, ball.row,
        pf_simd_pick(serving, pf_simd_all(pf_i32v, PF_BREAKOUT_BAT_ROW - 1), GET(view, ball.row)));
    return events;
}

static unsigned tick(const pf_setup *setup, char *episodes, size_t stride, unsigned playing,
                     const uint16_t *actions, float *rewards) {
    char *first = episodes + VIEW_AT;
    pf_simd_quad view[2] = {pf_simd_load_quad(first, stride),
                            pf_simd_load_quad(first + HALF, stride)};
    const void *one_in_play = first + __builtin_ctz(playing) * stride;
    pf_i32v chosen = pf_simd_load_widened(actions);
    unsigned events =
        pf_simd_where(play(view, pf_breakout_level_of(one_in_play), chosen)) & playing;
    unsigned quiet = playing & ~events;
    pf_simd_store_quad(first, stride, view[0], quiet);
    pf_simd_store_quad(first + HALF, stride, view[1], quiet);
    playing &= ~count_tick(setup, episodes, stride, quiet, (pf_u32v)chosen);
    while (events) {
        int lane = pf_simd_take_lane(&events);
        pf_episode *episode = (pf_episode *)(episodes + lane * stride);
        int64_t before = episode->returns[0];
        episode->last[0] = actions[lane];
        pf_tick_play(setup, episode, episode->last, NULL);
        rewards[lane] += (float)(episode->returns[0] - before);
        playing &= ~((unsigned)!episode->acting << lane);
    }
    return playing;
}

// Each two courses go as whole vectors, and what is written next covers the excess.
PF_SIMD_INLINE void write_bricks(const pf_breakout_view *breakout, float *vector) {
    static const int32_t lane_bits[] = {1,   2,   4,    8,    16,   32,   64,    128,
                                        256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    pf_i32v one = (pf_i32v)pf_simd_all(pf_f32v, 1);
    PF_SIMD_UNROLL for (int course = 0; course < PF_BREAKOUT_BRICK_ROWS; course += 2) {
        pf_u32v pair =
            pf_simd_all(pf_u32v, breakout->bricks[course] | (unsigned)breakout->bricks[course + 1]
                                                                << PF_BREAKOUT_ROW_BRICKS);
        PF_SIMD_UNROLL for (int at = 0; at < 2 * PF_BREAKOUT_ROW_BRICKS; at += LANES) {
            pf_u32v bits = pf_simd_load(pf_u32v, lane_bits) << at;
            pf_simd_store(vector + course * PF_BREAKOUT_ROW_BRICKS + at,
                          ((pair & bits) == bits) & one);
        }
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
    pf_simd_quad view[2] = {pf_simd_load_quad(first, stride),
                            pf_simd_load_quad(first + HALF, stride)};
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

// The lanes read two courses, and the seats' actions, as little-endian words.
static bool fits(const pf_setup *setup) {
    return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ && setup->held && !setup->sticky;
}

const pf_vec_kernel PF_SIMD_NAME(pf_vec_kernel_breakout) = {&pf_game_breakout, LANES, write_vectors,
                                                            fits, tick};
