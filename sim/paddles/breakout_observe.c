// The observations of Breakout.
#include "sim/paddles/breakout.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    LAST_COLUMN = PF_VIC_COLUMNS - 1,
    HALF_HEIGHT = PF_BREAKOUT_BAT_ROW - PF_BREAKOUT_MIDDLE_ROW,
};

// The vector has the bricks, row by row from the top, and then these.
static const char *const vector_names[PF_BREAKOUT_VECTOR_SIZE - PF_BREAKOUT_BRICKS] = {
    "ball_x", "ball_y",        "ball_dx", "ball_dy", "ball_half_column",
    "bat_x",  "ball_from_bat", "serve",   "balls",   "walls",
};

#define BITS(n)                                                                                    \
    {                                                                                              \
        (n) & 1, (n) >> 1 & 1, (n) >> 2 & 1, (n) >> 3 & 1, (n) >> 4 & 1, (n) >> 5 & 1,             \
            (n) >> 6 & 1, (n) >> 7                                                                 \
    }
#define BITS_4(n) BITS(n), BITS((n) + 1), BITS((n) + 2), BITS((n) + 3)
#define BITS_16(n) BITS_4(n), BITS_4((n) + 4), BITS_4((n) + 8), BITS_4((n) + 12)
#define BITS_64(n) BITS_16(n), BITS_16((n) + 16), BITS_16((n) + 32), BITS_16((n) + 48)
_Alignas(32) const
    float pf_bits_as_floats[256][8] = {BITS_64(0), BITS_64(64), BITS_64(128), BITS_64(192)};

void pf_breakout_write_state(const void *view, int seat, pf_json *json) {
    (void)seat;
    const pf_breakout_view *breakout = view;
    pf_json_object(json, "ball");
    pf_json_int(json, "column", breakout->ball.column);
    pf_json_int(json, "row", breakout->ball.row);
    pf_json_double(json, "dx", breakout->ball.dx / 2.0);
    pf_json_int(json, "dy", breakout->ball.dy);
    pf_json_bool(json, "half_column", breakout->half_column);
    pf_json_bool(json, "half_move", breakout->half_move);
    pf_json_object_end(json);
    pf_json_object(json, "bat");
    pf_json_int(json, "column", breakout->paddle.cell);
    pf_json_int(json, "length", pf_breakout_level_of(breakout)->bat_length);
    pf_json_object_end(json);
    pf_json_array(json, "bricks");
    for (int course = 0; course < PF_BREAKOUT_BRICK_ROWS; course++) {
        char bricks[PF_BREAKOUT_ROW_BRICKS];
        for (int i = 0; i < PF_BREAKOUT_ROW_BRICKS; i++)
            bricks[i] = breakout->bricks[course] >> i & 1 ? '#' : '.';
        pf_json_text(json, NULL, bricks, sizeof bricks);
    }
    pf_json_array_end(json);
    pf_json_int(json, "score", breakout->score);
    pf_json_int(json, "balls", breakout->balls);
    pf_json_int(json, "walls", breakout->walls);
    pf_json_int(json, "level", breakout->level);
    pf_json_bool(json, "serving", pf_breakout_serving(breakout));
    pf_json_int(json, "waited", breakout->waited);
    pf_json_int(json, "idle_hits", breakout->idle_hits);
    pf_sound_write(breakout->sound, json);
    pf_paddle_write(&breakout->paddle, 1, json);
}

void pf_breakout_write_vector(const void *view, int seat, float *restrict vector) {
    (void)seat;
    const pf_breakout_view *breakout = view;
    for (int course = 0; course < PF_BREAKOUT_BRICK_ROWS; course++) {
        unsigned bricks = breakout->bricks[course];
        for (int i = 0; i < PF_BREAKOUT_ROW_BRICKS; i += 8) // what follows covers the excess
            memcpy(vector + i, pf_bits_as_floats[bricks >> i & 0xFF], sizeof pf_bits_as_floats[0]);
        vector += PF_BREAKOUT_ROW_BRICKS;
    }
    const pf_ball *ball = &breakout->ball;
    int bat_halves = 2 * breakout->paddle.cell + pf_breakout_level_of(breakout)->bat_length - 1;
    vector[0] = pf_share(2 * ball->column - LAST_COLUMN, LAST_COLUMN);
    vector[1] = pf_share(ball->row - PF_BREAKOUT_MIDDLE_ROW, HALF_HEIGHT);
    vector[2] = pf_share(ball->dx, PF_BREAKOUT_SHALLOW);
    vector[3] = (float)ball->dy;
    vector[4] = (float)breakout->half_column;
    vector[5] = pf_share(bat_halves - LAST_COLUMN, LAST_COLUMN);
    vector[6] = pf_share(2 * ball->column - bat_halves, 2 * LAST_COLUMN);
    vector[7] = (float)pf_breakout_serving(breakout);
    vector[8] = pf_share(breakout->balls, PF_BREAKOUT_BALLS);
    vector[9] = pf_share(breakout->walls, PF_BREAKOUT_WALLS);
}

void pf_breakout_name_vector(size_t index, char name[PF_NAME_SIZE]) {
    if (index < PF_BREAKOUT_BRICKS)
        snprintf(name, PF_NAME_SIZE, "brick_%zu_%zu", index / PF_BREAKOUT_ROW_BRICKS,
                 index % PF_BREAKOUT_ROW_BRICKS);
    else
        snprintf(name, PF_NAME_SIZE, "%s", vector_names[index - PF_BREAKOUT_BRICKS]);
}

static void describe_play(const pf_breakout_view *breakout, char *text, size_t size) {
    const pf_ball *ball = &breakout->ball;
    if (pf_breakout_over(breakout))
        snprintf(text, size, "%s.", breakout->balls ? "Both walls are down" : "No balls are left");
    else if (pf_breakout_serving(breakout))
        snprintf(text, size, "Your serve: fire.");
    else
        snprintf(text, size, "Going %s and %s\nColumns to a row: %s",
                 ball->dx < 0 ? "left" : "right", ball->dy < 0 ? "up" : "down",
                 abs(ball->dx) == PF_BREAKOUT_STEEP      ? "1/2"
                 : abs(ball->dx) == PF_BREAKOUT_DIAGONAL ? "1"
                                                         : "2");
}

void pf_breakout_write_text(const void *view, int seat, pf_buffer *out) {
    (void)seat;
    const pf_breakout_view *breakout = view;
    char play[64], notes[224];
    describe_play(breakout, play, sizeof play);
    int bat = breakout->paddle.cell;
    snprintf(notes, sizeof notes,
             "Level %d\nBalls left: %d\nWalls down: %d of %d\n\nYour bat: columns %d to %d\n\n"
             "Ball: column %d, row %d\n%s",
             breakout->level, breakout->balls, breakout->walls, PF_BREAKOUT_WALLS, bat,
             bat + pf_breakout_level_of(breakout)->bat_length - 1, breakout->ball.column,
             breakout->ball.row, play);
    pf_vic_screen screen = {0};
    pf_breakout_lay_out(breakout, &screen);
    pf_vic_write_text(&screen, notes, out);
}
