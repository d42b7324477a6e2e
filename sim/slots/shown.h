// The pieces from which the three games build their observations: the windows, and the race.
#pragma once

#include "sim/slots/race.h"
#include "sim/slots/roll.h"

enum { PF_WINDOWS_VECTOR_SIZE = PF_REELS * PF_SYMBOLS, PF_RACE_VECTOR_SIZE = 6 };

// A symbol's name, or "covered".
const char *pf_symbol_name(unsigned symbol);

// `part` over `whole`, kept within -1..1.
float pf_vector_share(int64_t part, int64_t whole);

// Writes the reels as an array of names.
void pf_windows_write_state(const uint8_t reels[PF_REELS], pf_json *json, const char *key);

// Fills in a 0 or 1 for each reel and symbol. A covered reel is all 0.
void pf_windows_write_vector(const uint8_t reels[PF_REELS], float *vector);

// Names one of those entries, as in "reel2_slash".
void pf_windows_name_vector(const char *prefix, size_t index, char name[PF_NAME_SIZE]);

// Appends the three windows as a picture with the symbols' names.
void pf_windows_write_text(const uint8_t reels[PF_REELS], pf_buffer *out);

// The same for reels in motion. Only those that have stopped are named.
void pf_windows_write_roll(const pf_roll *roll, pf_buffer *out);

// Writes the fields that both races have.
void pf_race_write_state(const pf_race *race, int seat, pf_json *json);

// Fills in the entries that both races have, relative to the seat.
void pf_race_write_vector(const pf_race *race, int seat, float *vector);

// The name of one of those entries.
const char *pf_race_vector_name(size_t index);

// Appends both pots, each with a bar that shows its way to the goal.
void pf_race_write_pots(const pf_race *race, int seat, pf_buffer *out);

// "You" or "Your opponent", for the seat that made the last move.
const char *pf_race_last_mover(const pf_race *race, int seat);

// Appends a line that says who is pulling.
void pf_race_write_pull(const pf_race *race, int seat, pf_buffer *out);

// Appends who has won or whose turn it is, and returns whether the seat has a choice to make.
bool pf_race_write_turn(const pf_race *race, int seat, pf_buffer *out);
