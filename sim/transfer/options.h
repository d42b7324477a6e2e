// The options, actions and words that `transfer` and `ladder` share.
#pragma once

#include "sim/core/game.h"
#include "sim/transfer/duel.h"

// Each game has two options of its own, which come straight after the edition.
enum {
    PF_DUEL_EDITION,
    PF_TRANSFER_PLAYER_DROID,
    PF_TRANSFER_ROBOT_DROID,
    PF_LADDER_MARAUDER_SHOTS = PF_TRANSFER_PLAYER_DROID,
    PF_LADDER_MARAUDER_POINTS,
    PF_DUEL_BYPASS,
    PF_DUEL_WIRES,
    PF_DUEL_PLAYER_BASE_SHOTS,
    PF_DUEL_ROBOT_BASE_SHOTS,
    PF_DUEL_SHOT_FRAMES,
    PF_DUEL_STEP_FRAMES,
    PF_DUEL_CHOICE_STEPS,
    PF_DUEL_PLAY_STEPS,
    PF_DUEL_RUN_OUT_FRAMES,
    PF_DUEL_WEIGHTS, // one for each slot that is drawn by lot
    PF_DUEL_HINTS = PF_DUEL_WEIGHTS + PF_SLOT_LOTS,
    PF_DUEL_OPTION_COUNT,
};

// A step is four frames at 50 Hz, so this is rounded down.
enum { PF_DUEL_TICKS_PER_SECOND = 12 };

// The duel's rules in plain words.
#define PF_DUEL_DESCRIPTION                                                                        \
    "A column of cells stands between two sets of wires. The player sees the board and chooses "   \
    "the left or right side; the robot gets the other. For 99 steps both then move a cursor up "   \
    "and down their wires and fire their few shots; firing parks the cursor. A shot powers its "   \
    "wire for 40 steps and paints the cells that it reaches. A dead end stops it, a splitter "     \
    "sends it to two rows, a joiner needs both of its inputs live, a changer makes it paint the "  \
    "other colour, and a generator keeps it on for good. After the last step the power runs out. " \
    "Each cell keeps the colour painted last, so a late shot beats an early one and a generator "  \
    "beats both. More than half the cells wins; a draw starts a new board."

// The same for a person.
#define PF_DUEL_INSTRUCTIONS                                                                       \
    "Choose the left or right wires. Then move up and down, and fire your few shots along them "   \
    "to turn the middle cells your colour. A shot fades, and each cell keeps the colour that "     \
    "reached it last, so fire late. More than half the cells wins."

// The editions' names, which are also their robots' policies; ends with NULL.
extern const char *const pf_duel_editions[];

// The values that `wires` and `step_frames` may have.
extern const int32_t pf_duel_wire_counts[8], pf_duel_step_lengths[8];

// clang-format off
#define PF_DUEL_WEIGHT(slot, name, what, weight)                                                   \
    [PF_DUEL_WEIGHTS + (slot)] =                                                                   \
        {name, "the weight of " what " in each slot's lot", PF_OPTION_INT, weight, 0, 255}

// The shared entries of a game's array of options.
#define PF_DUEL_OPTIONS                                                                            \
    [PF_DUEL_EDITION] = {"edition", "c64 has 12 wires and an aimless robot, p90 14 and a sly one", \
        PF_OPTION_CHOICE, PF_EDITION_C64, .choices = pf_duel_editions},                            \
    [PF_DUEL_BYPASS] = {"bypass", "the player wins at once, unplayed", PF_OPTION_BOOL, false},     \
    [PF_DUEL_WIRES] = {"wires", "wires on each side, or 0 for the edition's number",               \
        PF_OPTION_INT, 0, 0, PF_MAX_WIRES, pf_duel_wire_counts, PF_COUNT(pf_duel_wire_counts)},    \
    [PF_DUEL_PLAYER_BASE_SHOTS] = {"player_base_shots", "the player's shots, less its class",      \
        PF_OPTION_INT, 3, 0, PF_MAX_SHOTS - PF_CLASSES},                                           \
    [PF_DUEL_ROBOT_BASE_SHOTS] = {"robot_base_shots", "the robot's shots, less its class",         \
        PF_OPTION_INT, 4, 0, PF_MAX_SHOTS - PF_CLASSES},                                           \
    [PF_DUEL_SHOT_FRAMES] = {"shot_frames", "how many of its side's frames a shot lasts",          \
        PF_OPTION_INT, 80, 1, PF_FOR_GOOD - 1},                                                    \
    [PF_DUEL_STEP_FRAMES] = {"step_frames", "frames in a step, half of them for each side",        \
        PF_OPTION_INT, 4, 2, 16, pf_duel_step_lengths, PF_COUNT(pf_duel_step_lengths)},            \
    [PF_DUEL_CHOICE_STEPS] = {"choice_steps", "steps in which to choose",                          \
        PF_OPTION_INT, 99, 1, PF_MAX_PLAY_STEPS},                                                  \
    [PF_DUEL_PLAY_STEPS] = {"play_steps", "steps of play on each board",                           \
        PF_OPTION_INT, 99, 1, PF_MAX_PLAY_STEPS},                                                  \
    [PF_DUEL_RUN_OUT_FRAMES] = {"run_out_frames", "frames that each side runs on after the last move", \
        PF_OPTION_INT, 85, 2, 999},                                                                \
    PF_DUEL_WEIGHT(PF_SLOT_DEAD_END, "dead_end_weight", "a dead end", 1),                          \
    PF_DUEL_WEIGHT(PF_SLOT_GENERATOR, "generator_weight", "a generator", 1),                       \
    PF_DUEL_WEIGHT(PF_SLOT_CHANGER, "changer_weight", "a colour changer", 1),                      \
    PF_DUEL_WEIGHT(PF_SLOT_SPLITTER, "splitter_weight", "a splitter", 1),                          \
    PF_DUEL_WEIGHT(PF_SLOT_JOINER, "joiner_weight", "a joiner", 1),                                \
    PF_DUEL_WEIGHT(PF_SLOT_WIRE, "wire_weight", "plain wire", 11),                                 \
    [PF_DUEL_HINTS] = {"hints", "observations include the forecast and each wire's gain",          \
        PF_OPTION_BOOL, true}

// The first entries of a game's array of actions.
#define PF_DUEL_ACTION_LIST                                                                        \
    {"noop", "wait"},                                                                              \
    {"up", "move the cursor up a row; from the top or the park, to the bottom", "up w"},           \
    {"down", "move the cursor down a row; from the bottom or the park, to the top", "down s"},     \
    {"fire", "spend a shot on the cursor's wire, and park the cursor", "space enter"},             \
    {"left", "choose the left side", "left a"},                                                    \
    {"right", "choose the right side", "right d"}
// clang-format on

// The rules that either game's options stand for.
pf_duel_rules pf_duel_rules_from(const pf_options *options);

// Refuses options with which no board can be laid.
pf_status pf_duel_check(const pf_options *options, pf_error *error);
