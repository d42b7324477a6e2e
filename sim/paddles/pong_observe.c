// The observations of Pong.
#include "sim/paddles/pong.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    HALF_HEIGHT = PF_PONG_BOTTOM_ROW - PF_PONG_MIDDLE_ROW,
    LAST_COLUMN = PF_VIC_COLUMNS - 1,
};

static void write_pair(pf_json *json, const char *key, int64_t left, int64_t right) {
    pf_json_array(json, key);
    pf_json_int(json, NULL, left);
    pf_json_int(json, NULL, right);
    pf_json_array_end(json);
}

void pf_pong_write_state(const void *view, int seat, pf_json *json) {
    const pf_pong_view *pong = view;
    pf_json_string(json, "side", seat ? "right" : "left");
    pf_json_object(json, "ball");
    pf_json_int(json, "column", pong->ball.column);
    pf_json_int(json, "row", pong->ball.row);
    pf_json_int(json, "dx", pong->ball.dx);
    pf_json_int(json, "dy", pong->ball.dy);
    pf_json_int(json, "next_row", pong->ball.row + pong->ball.dy);
    pf_json_object_end(json);
    write_pair(json, "bats", pf_pong_bat_row(pong, 0), pf_pong_bat_row(pong, 1));
    write_pair(json, "points", pong->points[0], pong->points[1]);
    write_pair(json, "hits", pong->hits[0], pong->hits[1]);
    pf_json_bool(json, "serving", pf_pong_serving(pong));
    pf_json_int(json, "server", pong->server);
    pf_json_int(json, "waited", pong->waited);
    pf_sound_write(pong->sound, json);
    pf_paddle_write(pong->paddles, 2, json);
}

// Seat 1 sees the field in a mirror, so that each seat's own bat is on the left.
static inline void write_vector(const pf_pong_view *pong, int seat, float *restrict vector) {
    const pf_ball *ball = &pong->ball;
    int mirror = 1 - 2 * seat, bat = pf_pong_bat_row(pong, seat);
    vector[0] = pf_share(mirror * (2 * ball->column - LAST_COLUMN), LAST_COLUMN);
    vector[1] = pf_share(ball->row - PF_PONG_MIDDLE_ROW, HALF_HEIGHT);
    vector[2] = pf_share(mirror * ball->dx, 2);
    vector[3] = ball->dy;
    vector[4] = pf_share(bat - PF_PONG_MIDDLE_ROW, HALF_HEIGHT);
    vector[5] = pf_share(pf_pong_bat_row(pong, !seat) - PF_PONG_MIDDLE_ROW, HALF_HEIGHT);
    vector[6] = pf_share(ball->row - bat, 2 * HALF_HEIGHT);
    vector[7] = (float)(pf_pong_serving(pong) * mirror * (1 - 2 * pong->server));
    vector[8] = (float)pong->points[seat] / (float)pong->goal;
    vector[9] = (float)pong->points[!seat] / (float)pong->goal;
}

// With the seat a constant, the mirror costs nothing.
void pf_pong_write_vector(const void *view, int seat, float *vector) {
    if (seat == 0)
        write_vector(view, 0, vector);
    else
        write_vector(view, 1, vector);
}

void pf_pong_name_vector(size_t index, char name[PF_NAME_SIZE]) {
    static const char *const names[PF_PONG_VECTOR_SIZE] = {
        "ball_x",      "ball_y",        "ball_dx", "ball_dy", "bat_y",
        "other_bat_y", "ball_from_bat", "serve",   "points",  "other_points",
    };
    snprintf(name, PF_NAME_SIZE, "%s", names[index]);
}

static void describe_play(const pf_pong_view *pong, int seat, char *text, size_t size) {
    const pf_ball *ball = &pong->ball;
    if (pong->points[0] == pong->goal || pong->points[1] == pong->goal)
        snprintf(text, size, "You %s.", pong->points[seat] == pong->goal ? "win" : "lose");
    else if (pf_pong_serving(pong))
        snprintf(text, size, "%s.", pong->server == seat ? "Your serve: fire" : "Their serve");
    else
        snprintf(text, size, "Going %s and %s%s", ball->dx < 0 ? "left" : "right",
                 ball->dy < 0 ? "up" : "down", abs(ball->dx) > 1 ? ", fast" : "");
}

void pf_pong_write_text(const void *view, int seat, pf_buffer *out) {
    const pf_pong_view *pong = view;
    char play[32], notes[192];
    describe_play(pong, seat, play, sizeof play);
    int bat = pf_pong_bat_row(pong, seat);
    snprintf(notes, sizeof notes,
             "First to %d points\n\nYou play on the %s\nYour bat: rows %d to %d\n\n"
             "Ball: column %d, row %d\n%s",
             pong->goal, seat ? "right" : "left", bat - 1, bat + 1, pong->ball.column,
             pong->ball.row, play);
    pf_vic_screen screen = {0};
    pf_pong_lay_out(pong, &screen);
    pf_vic_write_text(&screen, notes, out);
}
