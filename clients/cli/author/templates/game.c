// NEW_NAME: stars fall, and a basket catches them. Change anything, and then run
//
//     make && playfield check NEW_NAME --plugin NEW_NAME.so
#include <playfield.h>

#include <stdio.h>

enum { COLUMNS = 15, ROWS = 10, POINTS_FOR_A_STAR = 1 };

// ---- The state: fixed-width integers, with no pointers or floats.

// The view is what a player may know. Observations, pictures and policies get nothing else.
typedef struct {
    int32_t score;
    int16_t stars_left;
    int8_t basket, star_column, star_row;
    int8_t lives;
} game_view;

// The view comes first, and the secrets after it.
typedef struct {
    game_view view;
    pf_rng rng;
} game_state;

// ---- The rules.

// Set as in --set lives=5.
enum { LIVES, STARS };
static const pf_option options[] = {
    [LIVES] = {"lives", "the misses that end the game", PF_OPTION_INT, 3, 1, 9},
    [STARS] = {"stars", "how many stars fall", PF_OPTION_INT, 30, 1, 1000},
};

// Action 0 is what a silent player does.
enum { NOOP, LEFT, RIGHT };
static const pf_action actions[] = {
    [NOOP] = {"noop", "stay", NULL},
    [LEFT] = {"left", "move the basket left", "left a"},
    [RIGHT] = {"right", "move the basket right", "right d"},
};

static void drop_star(game_state *state) {
    state->view.star_column = (int8_t)pf_rng_below(&state->rng, COLUMNS);
    state->view.star_row = 0;
}

// Draws all that is hidden afresh, so that a player who searches ahead cannot know the future.
static void redraw_secrets(void *memory, uint64_t seed) {
    game_state *state = memory;
    state->rng = pf_rng_seed(seed);
}

// The state comes zeroed.
static void reset(void *memory, const pf_options *chosen, uint64_t seed) {
    game_state *state = memory;
    redraw_secrets(state, seed);
    state->view.lives = (int8_t)chosen->values[LIVES];
    state->view.stars_left = (int16_t)chosen->values[STARS];
    state->view.basket = COLUMNS / 2;
    drop_star(state);
}

// Plays one tick, and says whether the game has ended. Both arrays have an entry for each seat.
static bool step(void *memory, const uint16_t *chosen, int32_t *rewards) {
    game_state *state = memory;
    game_view *view = &state->view;
    int push = (chosen[0] == RIGHT) - (chosen[0] == LEFT);
    view->basket = (int8_t)pf_clamp(view->basket + push, 0, COLUMNS - 1);
    if (++view->star_row < ROWS)
        return false;

    if (view->star_column == view->basket)
        rewards[0] = POINTS_FOR_A_STAR;
    else
        view->lives--;
    view->score += rewards[0];
    view->stars_left--;
    drop_star(state);
    return view->lives == 0 || view->stars_left == 0;
}

// Adds every field, secrets too. A replay is proved by this hash.
static void hash(const void *memory, pf_hasher *hasher) {
    const game_state *state = memory;
    PF_HASH(hasher, state->view.score);
    PF_HASH(hasher, state->view.stars_left);
    PF_HASH(hasher, state->view.basket);
    PF_HASH(hasher, state->view.star_column);
    PF_HASH(hasher, state->view.star_row);
    PF_HASH(hasher, state->view.lives);
    PF_HASH_ARRAY(hasher, state->rng.s);
}

static int64_t score(const void *memory, int seat) {
    (void)seat;
    return ((const game_view *)memory)->score;
}

static int lives(const void *memory, int seat) {
    (void)seat;
    return ((const game_view *)memory)->lives;
}

// ---- What players see: named fields, numbers for a network, text, and a picture.

static void write_state(const void *memory, int seat, pf_json *json) {
    const game_view *view = memory;
    (void)seat;
    pf_json_int(json, "basket", view->basket);
    pf_json_int(json, "star_column", view->star_column);
    pf_json_int(json, "star_row", view->star_row);
    pf_json_int(json, "stars_left", view->stars_left);
    pf_json_int(json, "lives", view->lives);
}

static const char *const vector_names[] = {"basket", "star_across", "star_down"};

static void name_vector(size_t index, char name[PF_NAME_SIZE]) {
    snprintf(name, PF_NAME_SIZE, "%s", vector_names[index]);
}

// Each entry lies in -1..1.
static void write_vector(const void *memory, int seat, float *vector) {
    const game_view *view = memory;
    (void)seat;
    vector[0] = (float)view->basket / COLUMNS;
    vector[1] = (float)(view->star_column - view->basket) / COLUMNS;
    vector[2] = (float)view->star_row / ROWS;
}

static void write_text(const void *memory, int seat, pf_buffer *out) {
    const game_view *view = memory;
    (void)seat;
    pf_buffer_printf(out, "Score %d   Lives %d   Stars %d\n", view->score, view->lives,
                     view->stars_left);
    for (int row = 0; row <= ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            bool star = row == view->star_row && column == view->star_column;
            bool basket = row == ROWS && column == view->basket;
            pf_buffer_puts(out, star ? " * " : basket ? "\\_/" : " . ");
        }
        pf_buffer_putc(out, '\n');
    }
}

// Each digit is a colour of the palette, and a dot is clear.
// clang-format off
static const pf_art star_art = PF_ART("",
    "...1...",
    "...1...",
    "1112111",
    ".12221.",
    "..111..",
    ".11.11.",
    ".1...1.");
static const pf_art basket_art = PF_ART("",
    "2........2",
    "2222222222",
    "3131313131",
    ".31313131.",
    "..333333..");
// clang-format on

// The screen is 320 by 256 pixels.
static void draw(const void *memory, pf_canvas *canvas) {
    enum { SKY, GOLD, WHITE, BROWN, CELL = 20, SIDE = 20, TOP = 34 };
    static const uint16_t palette[] = {[GOLD] = 0xFC2, [WHITE] = 0xFFF, [BROWN] = 0x952};
    const game_view *view = memory;
    pf_palette_set(canvas, 0, palette, PF_COUNT(palette));
    pf_copper_gradient(canvas, 0, PF_SCREEN_HEIGHT, SKY, 0x002, 0x538);

    pf_bitmap *screen = pf_screen_open(canvas, 2); // two planes give four colours
    pf_draw_textf(screen, PF_SCREEN_WIDTH / 2, 8,
                  &(pf_text_style){.colour = WHITE, .align = PF_CENTRE},
                  "SCORE %d   LIVES %d   STARS %d", view->score, view->lives, view->stars_left);
    pf_draw_art(screen, &star_art, SIDE + CELL * view->star_column, TOP + CELL * view->star_row,
                PF_CENTRED | PF_SCALE(2));
    pf_draw_art(screen, &basket_art, SIDE + CELL * view->basket, TOP + CELL * ROWS,
                PF_CENTRED | PF_SCALE(2));
    pf_draw_rect(screen, 0, TOP + CELL * ROWS + 6, PF_SCREEN_WIDTH, CELL, BROWN);
}

// ---- What people hear. The web page makes a sound of each kind.

enum { CATCH, MISS };
static const pf_cue cues[] = {[CATCH] = {"catch", PF_CUE_PICKUP}, [MISS] = {"miss", PF_CUE_MISS}};

static pf_cue_set hear(const void *before, const void *after, int seat) {
    const game_view *was = before, *is = after;
    (void)seat;
    return pf_cue_if(is->score > was->score, CATCH) | pf_cue_if(is->lives < was->lives, MISS);
}

// ---- A policy, which plays demos and gives `odds` something to measure.

static uint16_t chase(const pf_turn *turn) {
    const game_view *view = turn->view;
    return view->star_column < view->basket   ? LEFT
           : view->star_column > view->basket ? RIGHT
                                              : NOOP;
}

static const pf_policy_kind chaser = {
    .name = "chaser",
    .help = "Heads straight for the star.",
    .game = "NEW_NAME",
    .rules = PF_RULES(1),
    .version = 1,
    .act = chase,
};

// ---- The descriptor, which ties it all together.

static const pf_game game = {
    .name = "NEW_NAME",
    .title = "NEW_NAME",
    .summary = "Catch falling stars in a basket.",
    .description =
        "A star falls one row on each tick, and the basket moves one column. A star that "
        "lands in the basket scores, and one that misses it costs a life. The game ends "
        "with the last life or the last star.",
    .rules = 1, // once replays of it exist, a change to the play needs a new number
    .terms = {.seats = 1, .max_steps = 20000, .worst_return = 0, .policy = "chaser"},
    .ticks_per_second = 8,
    .state_size = sizeof(game_state),
    .view_size = sizeof(game_view),
    .options = {options, PF_COUNT(options)},
    .actions = actions,
    .minimal_actions = PF_COUNT(actions),
    .action_count = PF_COUNT(actions),
    .vector_size = PF_COUNT(vector_names),
    .reset = reset,
    .step = step,
    .hash = hash,
    .redraw_secrets = redraw_secrets,
    .score = score,
    .lives = lives,
    .write_state = write_state,
    .write_vector = write_vector,
    .name_vector = name_vector,
    .write_text = write_text,
    .draw = draw,
    .cues = cues,
    .cue_count = PF_COUNT(cues),
    .hear = hear,
};

PF_PLUGIN(PF_GAMES(&game), PF_POLICIES(&chaser));
