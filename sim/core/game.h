// What a game is: one constant descriptor over a flat state that the caller owns.
//
// A state has no pointers, floats or heap, and holds its own generator and the options that it
// needs. It begins with its *view*, the `view_size` bytes that the seats may know; the generator
// and any other secret come after. Observations, drawing and policies are given the view alone,
// so they cannot leak what they never see.
#pragma once

#include "sim/core/hash.h"
#include "sim/core/options.h"
#include "sim/core/show.h"

enum {
    PF_MAX_SEATS = 2,
    PF_MAX_METRICS = 8,
    PF_MAX_MINIMAL_ACTIONS = 64,
    PF_MAX_STATE_SIZE = 8192,
    PF_MAX_VECTOR_SIZE = 2048,
};

typedef struct pf_policy_kind pf_policy_kind; // sim/core/policy.h

typedef struct {
    const char *name, *help;
    const char *keys; // for a person: characters and key names, as in "up w"; or NULL
} pf_action;

// A figure that `odds` estimates, as the sum of its values over the sum of its counts.
typedef struct {
    const char *name, *help;
    bool is_rate;                               // it lies in 0..1
    bool (*applies)(const pf_options *options); // optional: whether these options measure it fairly
    const char *otherwise;                      // how to get it when they do not
} pf_metric;

// One episode's share of a metric. The count is 1 for a plain mean over episodes.
typedef struct {
    int64_t value, count;
} pf_sample;

// The facts about a game that may depend on its options.
typedef struct {
    int seats;
    uint32_t max_steps;   // the default cap on ticks
    int64_t worst_return; // what an abandoned episode counts as
    const char *policy;   // who plays a seat that nobody named
    bool own_score; // the score is not the sum of the rewards, but perhaps the best of some games
} pf_terms;

typedef struct pf_game pf_game;
struct pf_game {
    const char *name, *title;
    const char *summary;     // one line
    const char *description; // the rules in plain words, enough to play from
    int rules;               // freezes the play, the action numbers, the vector and the hash
    const pf_game *previous; // the rules version before this one, or NULL
    pf_terms terms;          // under the default options
    bool contest;            // one seat's gain is the other's loss
    int ticks_per_second;    // in real time; 0 for a game that waits for its players
    size_t state_size, view_size;
    pf_option_list options;

    const pf_action *actions; // the minimal set; action 0 is the default
    uint16_t minimal_actions;
    uint16_t action_count; // with any further actions, which `name_action` names
    size_t vector_size;

    const pf_metric *metrics; // beyond `return` and `win_rate`
    size_t metric_count;
    const pf_policy_kind *const *opponents; // frozen with the rules; ends with NULL; optional

    // Optional. Refuses options that contradict each other, and adjusts the terms to the rest.
    pf_status (*configure)(const pf_options *options, pf_terms *terms, pf_error *error);
    // Starts an episode in a zeroed state. It always has at least one tick to play.
    void (*reset)(void *state, const pf_options *options, uint64_t seed);
    // Plays one tick and returns whether that ended the game. Both arrays have PF_MAX_SEATS
    // entries; `rewards` comes zeroed, and a seat that is not acting has action 0. An action that
    // is not legal must play as action 0.
    bool (*step)(void *state, const uint16_t *actions, int32_t *rewards);
    // Adds every field of the state, secrets included.
    void (*hash)(const void *state, pf_hasher *hasher);
    // Reseeds the generator and draws every other secret afresh, given the view, which stays.
    void (*redraw_secrets)(void *state, uint64_t seed);

    // Optional. A bit for each seat that has a move; never 0 before the end. Without it, all do.
    unsigned (*acting)(const void *view);
    // Optional. A bit for each minimal action that means something to an acting seat, action 0
    // among them. Without it, all do.
    uint64_t (*legal)(const void *view, int seat);
    // What a high-score table ranks.
    int64_t (*score)(const void *view, int seat);
    // Optional. Fills in a sample for each of `metrics`, when an episode has ended or been cut off.
    void (*measure)(const void *view, pf_sample *samples);
    // Optional. Copies out a name that the seat entered in the game, and says whether there is one.
    bool (*entered_name)(const void *view, int seat, char name[PF_NAME_SIZE]);
    // Optional. Names an action beyond the minimal set.
    void (*name_action)(uint16_t action, char name[PF_NAME_SIZE]);

    // Writes the `state` observation's fields into an object that is already open.
    void (*write_state)(const void *view, int seat, pf_json *json);
    // Fills in all `vector_size` entries, relative to the seat, each within -1..1.
    void (*write_vector)(const void *view, int seat, float *vector);
    // Names one entry of the vector.
    void (*name_vector)(size_t index, char name[PF_NAME_SIZE]);
    // Appends lines that a person or language model can play from, at most 80 columns by 40 rows.
    void (*write_text)(const void *view, int seat, pf_buffer *out);
    // Sets up the chips to show the view.
    void (*draw)(const void *view, pf_canvas *canvas);

    // Optional. The lives that a seat has left, with the one in play.
    int (*lives)(const void *view, int seat);

    // The rest is for people, and is optional.
    const char *instructions; // the rules in a few lines; without them, people get `description`
    bool counts_presses;      // in real time, a key plays one tick for each press, and is not held
    const pf_knob_control *knobs;
    size_t knob_count;
    const pf_cue *cues;
    size_t cue_count;
    // What a seat hears on the tick between two views. A game that has cues needs it.
    pf_cue_set (*hear)(const void *before, const void *after, int seat);
    const pf_animation *animation;
};

// The name of any action below `action_count`. It is either constant or written to `room`.
PF_API const char *pf_game_action_name(const pf_game *game, uint16_t action,
                                       char room[PF_NAME_SIZE]);

// Finds an action by name.
PF_API pf_status pf_game_find_action(const pf_game *game, const char *name, uint16_t *action,
                                     pf_error *error);

// Checks an action's number.
PF_API pf_status pf_game_check_action(const pf_game *game, int64_t action, pf_error *error);

// The hash of a whole state.
PF_API uint64_t pf_game_hash(const pf_game *game, const void *state);
