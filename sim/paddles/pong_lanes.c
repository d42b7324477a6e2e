// Pong in eight AVX2 lanes, against the VIC or between two held seats. The lanes move the bats and
// the ball. A serve, a hit or a miss, on about one step in seven, is left to the rules in pong.c.
#include "sim/core/simd.h"

#if PF_HAVE_AVX2
#include <immintrin.h>

#include "sim/paddles/pong.h"
#include "sim/vec/kernel.h"

#define LANES static inline PF_AVX2 __attribute__((always_inline))

// A comparison gives -1 in the lanes where it holds.
typedef int32_t ints __attribute__((vector_size(32)));
typedef uint32_t words __attribute__((vector_size(32)));
typedef float floats __attribute__((vector_size(32)));

// Sixteen bytes of each episode, as four words.
typedef struct {
    ints word[4];
} quad;

enum { VIEW_AT = offsetof(pf_episode, data) };
_Static_assert(offsetof(pf_pong_view, hits) == 16, "the lanes hold all of the view but `hits`");

// Reads and writes a one-byte member of pf_pong_view.
#define GET(view, member) get_byte(view, offsetof(pf_pong_view, member))
#define SET(view, member, value) set_byte(view, offsetof(pf_pong_view, member), value)

LANES ints get_byte(const quad *view, size_t at) {
    return (ints)((words)view->word[at / 4] << (24 - at % 4 * 8)) >> 24;
}

LANES void set_byte(quad *view, size_t at, ints value) {
    uint32_t mask = 0xFFU << at % 4 * 8;
    view->word[at / 4] =
        (ints)(((words)view->word[at / 4] & ~mask) | ((words)value << at % 4 * 8 & mask));
}

LANES ints all(int value) {
    return (ints)_mm256_set1_epi32(value);
}

LANES ints choose(ints condition, ints then, ints otherwise) {
    return (ints)_mm256_blendv_epi8((__m256i)otherwise, (__m256i)then, (__m256i)condition);
}

LANES ints clamp(ints value, int low, int high) {
    return (ints)_mm256_min_epi32(_mm256_max_epi32((__m256i)value, (__m256i)all(low)),
                                  (__m256i)all(high));
}

LANES unsigned bits_of(ints condition) {
    return (unsigned)_mm256_movemask_ps((__m256)condition);
}

// Turns lanes into words, or back, within each half of the registers.
LANES quad transpose(quad in) {
    __m256i low01 = _mm256_unpacklo_epi32((__m256i)in.word[0], (__m256i)in.word[1]);
    __m256i high01 = _mm256_unpackhi_epi32((__m256i)in.word[0], (__m256i)in.word[1]);
    __m256i low23 = _mm256_unpacklo_epi32((__m256i)in.word[2], (__m256i)in.word[3]);
    __m256i high23 = _mm256_unpackhi_epi32((__m256i)in.word[2], (__m256i)in.word[3]);
    return (quad){
        {(ints)_mm256_unpacklo_epi64(low01, low23), (ints)_mm256_unpackhi_epi64(low01, low23),
         (ints)_mm256_unpacklo_epi64(high01, high23), (ints)_mm256_unpackhi_epi64(high01, high23)}};
}

LANES quad load(const char *first, size_t stride) {
    quad rows;
    for (size_t i = 0; i < 4; i++)
        rows.word[i] = (ints)_mm256_loadu2_m128i((const void *)(first + (i + 4) * stride),
                                                 (const void *)(first + i * stride));
    return transpose(rows);
}

LANES void store(char *first, size_t stride, quad values, unsigned lanes) {
    quad rows = transpose(values);
    for (size_t i = 0; i < 4; i++) {
        if (lanes >> i & 1)
            _mm_storeu_si128((void *)(first + i * stride),
                             _mm256_castsi256_si128((__m256i)rows.word[i]));
        if (lanes >> (i + 4) & 1)
            _mm_storeu_si128((void *)(first + (i + 4) * stride),
                             _mm256_extracti128_si256((__m256i)rows.word[i], 1));
    }
}

// The scale's `first_knob`, looked up in two overlapping halves.
LANES ints first_knob(ints cell) {
    enum { SECOND_HALF = PF_SCALE_CELLS - 16 };
    const uint8_t *table = PF_PONG_SCALE->first_knob;
    __m256i low = _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)table));
    __m256i high =
        _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)(table + SECOND_HALF)));
    return 0xFF & choose(cell < 16, (ints)_mm256_shuffle_epi8(low, (__m256i)cell),
                         (ints)_mm256_shuffle_epi8(high, (__m256i)(cell - SECOND_HALF)));
}

// pf_paddle_act. For these small numbers, x / 255 is (x + 1) * 257 >> 16.
LANES void move_paddle(quad *view, int seat, ints action) {
    enum {
        ARC = PF_KNOB_LIVE_TO - PF_KNOB_LIVE_FROM,
        SPAN = PF_PONG_BOTTOM_BAT_ROW - PF_PONG_TOP_BAT_ROW
    };
    size_t at = offsetof(pf_pong_view, paddles) + seat * sizeof(pf_paddle);
    ints knob = get_byte(view, at + offsetof(pf_paddle, knob)) & 0xFF;
    ints back = action == PF_PADDLE_BACK, on = action == PF_PADDLE_ON;
    ints edge = first_knob(get_byte(view, at + offsetof(pf_paddle, cell)) - on);
    knob = choose((back | on) & (edge > 0), edge + back, knob);
    knob = choose(action >= PF_PADDLE_KNOB, (action - PF_PADDLE_KNOB) & 0xFF, knob);
    ints reading = (ints)((words)clamp(PF_KNOB_LIVE_TO - knob, 0, ARC) * 255 / ARC);
    set_byte(view, at + offsetof(pf_paddle, knob), knob);
    set_byte(view, at + offsetof(pf_paddle, cell), SPAN - ((reading * SPAN + 1) * 257 >> 16));
    set_byte(view, at + offsetof(pf_paddle, fire),
             -((action == PF_PADDLE_FIRE) | (action >= PF_PADDLE_KNOB_FIRE)));
}

LANES ints of_paddle(const quad *view, int seat, size_t member) {
    return get_byte(view, offsetof(pf_pong_view, paddles) + seat * sizeof(pf_paddle) + member) &
           0xFF;
}

LANES ints bat_row(const quad *view, int seat) {
    return of_paddle(view, seat, offsetof(pf_paddle, cell)) + PF_PONG_TOP_BAT_ROW;
}

// pf_rng_next.
LANES words next_random(quad *stream) {
    words a = (words)stream->word[0], b = (words)stream->word[1];
    words c = (words)stream->word[2] ^ a, d = (words)stream->word[3] ^ b;
    words sum = a + (words)stream->word[3];
    *stream = (quad){{(ints)(a ^ d), (ints)(b ^ c), (ints)(c ^ b << 9), (ints)(d << 11 | d >> 21)}};
    return (sum << 7 | sum >> 25) + a;
}

// The VIC's action, from 32 random bits that pf_rng_below would accept.
LANES ints vic_action(const quad *view, int seat, int level, words random) {
    ints luck =
        (ints)(((random >> 16) * PF_PONG_VIC_LUCK + ((random & 0xFFFF) * PF_PONG_VIC_LUCK >> 16)) >>
               16);
    ints row = clamp(GET(view, ball.row) + GET(view, ball.dy), PF_PONG_TOP_BAT_ROW,
                     PF_PONG_BOTTOM_BAT_ROW);
    ints knob =
        choose(luck < (level + 1) * PF_PONG_VIC_SERVE_ONE_IN, first_knob(row - PF_PONG_TOP_BAT_ROW),
               of_paddle(view, seat, offsetof(pf_paddle, knob)));
    ints fires = ((words)luck % PF_PONG_VIC_SERVE_ONE_IN == 0) & (GET(view, ball.dx) == 0) &
                 (GET(view, server) == seat);
    return PF_PADDLE_KNOB + knob + (fires & PF_KNOB_POSITIONS);
}

// Moves the ball, or holds it for the serve, and gives the lanes that need pf_pong_settle.
LANES ints move_ball(quad *view) {
    ints column = GET(view, ball.column), row = GET(view, ball.row);
    ints dx = GET(view, ball.dx), dy = GET(view, ball.dy);
    ints serving = dx == 0, stopped = serving;
    for (int move = 0; move < 2; move++) {
        row += dy & ~stopped;
        dy = choose(row == PF_BALL_TOP_ROW, all(1), dy | (row == PF_PONG_BOTTOM_ROW));
        column = clamp(column + (dx & ~stopped), PF_PONG_LEFT_COLUMN, PF_PONG_RIGHT_COLUMN);
        stopped |= (column == PF_PONG_LEFT_COLUMN) | (column == PF_PONG_RIGHT_COLUMN);
    }
    ints right = GET(view, server) == 1, waited = GET(view, waited);
    ints fire = choose(right, GET(view, paddles[1].fire), GET(view, paddles[0].fire));
    ints waits = serving & (fire == 0) & (waited < PF_SERVE_STEPS - 1);
    SET(view, ball.column, column); // a missed ball is clamped to the side of its server
    SET(view, ball.row, choose(serving, choose(right, bat_row(view, 1), bat_row(view, 0)), row));
    SET(view, ball.dy, dy & ~serving);
    SET(view, waited, waited - waits);
    SET(view, sound, all(PF_SOUND_NONE));
    return stopped & ~waits;
}

// What the lanes leave: the episode's own counts, and the events of the game.
LANES unsigned finish_tick(const pf_setup *setup, char *episodes, unsigned playing, unsigned events,
                           words played, float *rewards, unsigned held) {
    size_t stride = setup->episode_size;
    uint32_t pairs[PF_VEC_LANES], max_steps = setup->max_steps;
    memcpy(pairs, &played, sizeof pairs);
    unsigned ended = 0;
    for (int lane = 0; lane < PF_VEC_LANES; lane++) {
        pf_episode *episode = (pf_episode *)(episodes + lane * stride);
        if (!(playing >> lane & 1))
            continue;
        memcpy(episode->last, &pairs[lane], sizeof episode->last);
        if (__builtin_expect(++episode->ticks >= max_steps, 0)) {
            episode->truncated = true;
            episode->acting = 0;
            ended |= 1U << lane;
        }
    }
    for (events &= playing; events; events &= events - 1) {
        int lane = __builtin_ctz(events), seats = __builtin_popcount(held);
        pf_episode *episode = (pf_episode *)(episodes + lane * stride);
        int32_t won[PF_MAX_SEATS] = {0};
        if (pf_pong_settle((void *)episode->data, won)) {
            episode->terminated = true;
            episode->truncated = false;
            episode->acting = 0;
            ended |= 1U << lane;
        }
        for (int seat = 0; seat < PF_MAX_SEATS; seat++)
            episode->returns[seat] += won[seat];
        for (int n = 0; n < seats; n++)
            rewards[lane * seats + n] += (float)won[__builtin_ctz(held) + n];
    }
    return playing & ~ended;
}

LANES unsigned tick_seated(const pf_setup *setup, char *episodes, unsigned playing,
                           const uint16_t *actions, float *rewards, unsigned held) {
    size_t stride = setup->episode_size;
    quad view = load(episodes + VIEW_AT, stride);
    ints chosen[2];
    if (held == 3) {
        ints pairs = (ints)_mm256_loadu_si256((const void *)actions);
        chosen[0] = pairs & 0xFFFF;
        chosen[1] = pairs >> 16;
    } else {
        int vic = held == 1;
        char *streams = episodes + offsetof(pf_episode, streams) + vic * sizeof(pf_rng);
        quad stream = load(streams, stride);
        words random = next_random(&stream);
        for (ints biased; bits_of(biased = random * PF_PONG_VIC_LUCK <
                                           -(uint32_t)PF_PONG_VIC_LUCK % PF_PONG_VIC_LUCK) &
                          playing;) {
            quad next = stream; // pf_rng_below draws again, once in 268 million times
            random = (words)choose(biased, (ints)next_random(&next), (ints)random);
            for (int i = 0; i < 4; i++)
                stream.word[i] = choose(biased, next.word[i], stream.word[i]);
        }
        store(streams, stride, stream, playing);
        chosen[vic] = vic_action(&view, vic, setup->policies[vic].parameters.values[0], random);
        chosen[!vic] = (ints)_mm256_cvtepu16_epi32(_mm_loadu_si128((const void *)actions));
    }
    move_paddle(&view, 0, chosen[0]);
    move_paddle(&view, 1, chosen[1]);
    unsigned events = bits_of(move_ball(&view));
    store(episodes + VIEW_AT, stride, view, playing);
    return finish_tick(setup, episodes, playing, events, (words)(chosen[0] | chosen[1] << 16),
                       rewards, held);
}

PF_AVX2 static unsigned tick(const pf_setup *setup, char *episodes, unsigned playing,
                             const uint16_t *actions, float *rewards) {
    if (setup->held == 1)
        return tick_seated(setup, episodes, playing, actions, rewards, 1);
    if (setup->held == 2)
        return tick_seated(setup, episodes, playing, actions, rewards, 2);
    return tick_seated(setup, episodes, playing, actions, rewards, 3);
}

// pf_share, as the bits of its floats.
LANES ints share(ints part, int whole) {
    return (ints)(__builtin_convertvector(part, floats) * (1.0F / (float)whole));
}

LANES ints share_of_goal(const quad *view, int seat) {
    ints points = get_byte(view, offsetof(pf_pong_view, points) + seat);
    return (ints)(__builtin_convertvector(points, floats) /
                  __builtin_convertvector(GET(view, goal), floats));
}

// pf_pong_write_vector. Its ten entries go as three overlapping fours.
LANES void write_seated(const quad *view, int seat, float *vectors, size_t stride) {
    enum {
        LAST_COLUMN = PF_VIC_COLUMNS - 1,
        HALF_HEIGHT = PF_PONG_BOTTOM_ROW - PF_PONG_MIDDLE_ROW
    };
    int mirror = 1 - 2 * seat;
    ints row = GET(view, ball.row), dx = GET(view, ball.dx), bat = bat_row(view, seat);
    quad ball = {{share(mirror * (2 * GET(view, ball.column) - LAST_COLUMN), LAST_COLUMN),
                  share(row - PF_PONG_MIDDLE_ROW, HALF_HEIGHT), share(mirror * dx, 2),
                  share(GET(view, ball.dy), 1)}};
    quad bats = {{share(bat - PF_PONG_MIDDLE_ROW, HALF_HEIGHT),
                  share(bat_row(view, !seat) - PF_PONG_MIDDLE_ROW, HALF_HEIGHT),
                  share(row - bat, 2 * HALF_HEIGHT),
                  share((dx == 0) & (mirror * (1 - 2 * GET(view, server))), 1)}};
    quad points = {
        {bats.word[2], bats.word[3], share_of_goal(view, seat), share_of_goal(view, !seat)}};
    store((char *)vectors, stride * sizeof(float), ball, PF_VEC_ALL_LANES);
    store((char *)(vectors + 4), stride * sizeof(float), bats, PF_VEC_ALL_LANES);
    store((char *)(vectors + 6), stride * sizeof(float), points, PF_VEC_ALL_LANES);
}

PF_AVX2 static void write_vectors(const pf_setup *setup, const char *episodes, int seat,
                                  float *vectors, size_t stride) {
    quad view = load(episodes + VIEW_AT, setup->episode_size);
    if (seat == 0)
        write_seated(&view, 0, vectors, stride);
    else
        write_seated(&view, 1, vectors, stride);
}

static bool fits(const pf_setup *setup) {
    for (int seat = 0; seat < PF_MAX_SEATS; seat++)
        if (setup->policies[seat].kind && setup->policies[seat].kind != &pf_pong_vic)
            return false;
    return setup->game == &pf_game_pong && setup->held && !setup->sticky && pf_simd_avx2();
}

const pf_vec_kernel pf_pong_lanes = {fits, tick, write_vectors};
#endif
