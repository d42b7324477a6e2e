// Pong's vector kernel, against the VIC or between two held seats. The lanes move the bats and the
// ball. A serve, a hit or a miss, on about one step in seven, is left to the rules in pong.c.
#include "sim/paddles/lanes.h"
#include "sim/paddles/pong.h"
#include "sim/simd/rng.h"

enum { SPAN = PF_PONG_BOTTOM_BAT_ROW - PF_PONG_TOP_BAT_ROW };
_Static_assert(offsetof(pf_pong_view, hits) == 16, "the lanes hold all of the view but `hits`");

// Reads and writes a one-byte member of pf_pong_view.
#define GET(view, member) pf_simd_get_byte(view, offsetof(pf_pong_view, member))
#define SET(view, member, value) pf_simd_set_byte(view, offsetof(pf_pong_view, member), value)

PF_SIMD_INLINE pf_i32v first_knob(pf_i32v cell) {
    return pf_simd_look_up_bytes(PF_PONG_SCALE->first_knob, PF_SCALE_CELLS, cell);
}

PF_SIMD_INLINE pf_i32v of_paddle(const pf_simd_quad *view, int seat, size_t member) {
    return pf_simd_get_unsigned(view, offsetof(pf_pong_view, paddles) + seat * sizeof(pf_paddle) +
                                          member);
}

PF_SIMD_INLINE pf_i32v bat_row(const pf_simd_quad *view, int seat) {
    return of_paddle(view, seat, offsetof(pf_paddle, cell)) + PF_PONG_TOP_BAT_ROW;
}

// The VIC's action, from its draw below PF_PONG_VIC_LUCK.
PF_SIMD_INLINE pf_i32v vic_action(const pf_simd_quad *view, int seat, int level, pf_i32v luck) {
    pf_i32v row = pf_simd_clamp(GET(view, ball.row) + GET(view, ball.dy), PF_PONG_TOP_BAT_ROW,
                                PF_PONG_BOTTOM_BAT_ROW);
    pf_i32v knob = pf_simd_pick(luck < (level + 1) * PF_PONG_VIC_SERVE_ONE_IN,
                                first_knob(row - PF_PONG_TOP_BAT_ROW),
                                of_paddle(view, seat, offsetof(pf_paddle, knob)));
    pf_i32v fires = ((pf_u32v)luck % PF_PONG_VIC_SERVE_ONE_IN == 0) & (GET(view, ball.dx) == 0) &
                    (GET(view, server) == seat);
    return PF_PADDLE_KNOB + knob + (fires & PF_KNOB_POSITIONS);
}

// Moves the ball, or holds it for the serve, and gives the lanes that need pf_pong_settle.
PF_SIMD_INLINE pf_i32v move_ball(pf_simd_quad *view) {
    pf_i32v column = GET(view, ball.column), row = GET(view, ball.row);
    pf_i32v dx = GET(view, ball.dx), dy = GET(view, ball.dy);
    pf_i32v serving = dx == 0, stopped = serving;
    for (int move = 0; move < 2; move++) {
        row += dy & ~stopped;
        dy = pf_simd_pick(row == PF_BALL_TOP_ROW, pf_simd_all(pf_i32v, 1),
                          dy | (row == PF_PONG_BOTTOM_ROW));
        column = pf_simd_clamp(column + (dx & ~stopped), PF_PONG_LEFT_COLUMN, PF_PONG_RIGHT_COLUMN);
        stopped |= (column == PF_PONG_LEFT_COLUMN) | (column == PF_PONG_RIGHT_COLUMN);
    }
    pf_i32v right = GET(view, server) == 1, waited = GET(view, waited);
    pf_i32v fire = pf_simd_pick(right, GET(view, paddles[1].fire), GET(view, paddles[0].fire));
    pf_i32v waits = serving & (fire == 0) & (waited < PF_SERVE_STEPS - 1);
    SET(view, ball.column, column); // a missed ball is clamped to the side of its server
    SET(view, ball.row,
        pf_simd_pick(serving, pf_simd_pick(right, bat_row(view, 1), bat_row(view, 0)), row));
    SET(view, ball.dy, dy & ~serving);
    SET(view, waited, waited - waits);
    SET(view, sound, pf_simd_all(pf_i32v, PF_SOUND_NONE));
    return stopped & ~waits;
}

// What the lanes leave: the episode's own counts, and the events of the game.
PF_SIMD_INLINE unsigned finish_tick(const pf_setup *setup, char *episodes, size_t stride,
                                    unsigned playing, unsigned events, pf_u32v played,
                                    float *rewards, unsigned held) {
    unsigned ended = count_tick(setup, episodes, stride, playing, played);
    for (events &= playing; events; events &= events - 1) {
        int lane = __builtin_ctz(events), seats = __builtin_popcount(held);
        pf_episode *episode = (pf_episode *)(episodes + lane * stride);
        int32_t won[PF_MAX_SEATS] = {0};
        if (pf_pong_settle((void *)episode->data, won))
            ended |= terminate(episode, lane);
        for (int seat = 0; seat < PF_MAX_SEATS; seat++)
            episode->returns[seat] += won[seat];
        for (int n = 0; n < seats; n++)
            rewards[lane * seats + n] += (float)won[__builtin_ctz(held) + n];
    }
    return playing & ~ended;
}

PF_SIMD_INLINE unsigned tick_seated(const pf_setup *setup, char *episodes, size_t stride,
                                    unsigned playing, const uint16_t *actions, float *rewards,
                                    unsigned held) {
    pf_simd_quad view = pf_simd_load_quad(episodes + VIEW_AT, stride);
    pf_i32v chosen[2];
    if (held == 3) {
        pf_i32v pairs = pf_simd_load(pf_i32v, actions);
        chosen[0] = pairs & 0xFFFF;
        chosen[1] = pairs >> 16;
    } else {
        int vic = held == 1;
        pf_rng *streams = &((pf_episode *)episodes)->streams[vic];
        pf_simd_rng stream = pf_simd_rng_load(streams, stride);
        pf_i32v luck = pf_simd_rng_below(&stream, PF_PONG_VIC_LUCK, playing);
        pf_simd_rng_store(streams, stride, &stream, playing);
        chosen[vic] = vic_action(&view, vic, setup->policies[vic].parameters.values[0], luck);
        chosen[!vic] = pf_simd_load_widened(actions);
    }
    move_paddle(&view, offsetof(pf_pong_view, paddles[0]), PF_PONG_SCALE, SPAN, chosen[0]);
    move_paddle(&view, offsetof(pf_pong_view, paddles[1]), PF_PONG_SCALE, SPAN, chosen[1]);
    unsigned events = pf_simd_where(move_ball(&view));
    pf_simd_store_quad(episodes + VIEW_AT, stride, view, playing);
    return finish_tick(setup, episodes, stride, playing, events,
                       (pf_u32v)(chosen[0] | chosen[1] << 16), rewards, held);
}

// The seats and, as is usual, a full set of lanes are constants, so each case gets its own code.
PF_SIMD_INLINE unsigned tick_lanes(const pf_setup *setup, char *episodes, size_t stride,
                                   unsigned playing, const uint16_t *actions, float *rewards) {
    if (setup->held == 1)
        return tick_seated(setup, episodes, stride, playing, actions, rewards, 1);
    if (setup->held == 2)
        return tick_seated(setup, episodes, stride, playing, actions, rewards, 2);
    return tick_seated(setup, episodes, stride, playing, actions, rewards, 3);
}

static unsigned tick(const pf_setup *setup, char *episodes, size_t stride, unsigned playing,
                     const uint16_t *actions, float *rewards) {
    return playing == ALL_LANES ? tick_lanes(setup, episodes, stride, ALL_LANES, actions, rewards)
                                : tick_lanes(setup, episodes, stride, playing, actions, rewards);
}

PF_SIMD_INLINE pf_i32v share_of_goal(const pf_simd_quad *view, int seat) {
    pf_i32v points = pf_simd_get_byte(view, offsetof(pf_pong_view, points) + seat);
    return (pf_i32v)(__builtin_convertvector(points, pf_f32v) /
                     __builtin_convertvector(GET(view, goal), pf_f32v));
}

// pf_pong_write_vector. Its ten entries go as three overlapping fours.
PF_SIMD_INLINE void write_seated(const pf_simd_quad *view, int seat, float *vectors,
                                 size_t stride) {
    enum {
        LAST_COLUMN = PF_VIC_COLUMNS - 1,
        HALF_HEIGHT = PF_PONG_BOTTOM_ROW - PF_PONG_MIDDLE_ROW
    };
    int mirror = 1 - 2 * seat;
    pf_i32v row = GET(view, ball.row), dx = GET(view, ball.dx), bat = bat_row(view, seat);
    pf_simd_quad ball = {{share(mirror * (2 * GET(view, ball.column) - LAST_COLUMN), LAST_COLUMN),
                          share(row - PF_PONG_MIDDLE_ROW, HALF_HEIGHT), share(mirror * dx, 2),
                          share(GET(view, ball.dy), 1)}};
    pf_simd_quad bats = {{share(bat - PF_PONG_MIDDLE_ROW, HALF_HEIGHT),
                          share(bat_row(view, !seat) - PF_PONG_MIDDLE_ROW, HALF_HEIGHT),
                          share(row - bat, 2 * HALF_HEIGHT),
                          share((dx == 0) & (mirror * (1 - 2 * GET(view, server))), 1)}};
    pf_simd_quad points = {
        {bats.word[2], bats.word[3], share_of_goal(view, seat), share_of_goal(view, !seat)}};
    pf_simd_store_quad(vectors, stride * sizeof(float), ball, ALL_LANES);
    pf_simd_store_quad(vectors + 4, stride * sizeof(float), bats, ALL_LANES);
    pf_simd_store_quad(vectors + 6, stride * sizeof(float), points, ALL_LANES);
}

static void write_vectors(const char *episodes, size_t stride, int seat, float *vectors,
                          size_t apart) {
    pf_simd_quad view = pf_simd_load_quad(episodes + VIEW_AT, stride);
    if (seat == 0)
        write_seated(&view, 0, vectors, apart);
    else
        write_seated(&view, 1, vectors, apart);
}

static bool fits(const pf_setup *setup) {
    for (int seat = 0; seat < PF_MAX_SEATS; seat++)
        if (setup->policies[seat].kind && setup->policies[seat].kind != &pf_pong_vic)
            return false;
    // The lanes read two seats' actions as one little-endian word.
    return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ && setup->held && !setup->sticky;
}

const pf_vec_kernel PF_SIMD_NAME(pf_vec_kernel_pong) = {&pf_game_pong, LANES, write_vectors, fits,
                                                        .tick = tick};
