// The windows and the race, as JSON, vector entries and text.
#include "sim/slots/shown.h"

#include <stdio.h>

enum { ART_ROWS = 4, BAR_COLUMNS = 30 };

static const char *const symbol_art[PF_SYMBOLS + 1][ART_ROWS] = {
    [PF_BAR] = {"           ", " ========= ", "           ", "    bar    "},
    [PF_SLASH] = {"      //   ", "     //    ", "    //     ", "   slash   "},
    [PF_CHECKER] = {"  ##   ##  ", "    ###    ", "  ##   ##  ", "  checker  "},
    [PF_CIRCLE] = {"   .---.   ", "  (     )  ", "   '---'   ", "  circle   "},
    [PF_COVERED] = {":::::::::::", ":::: ? ::::", ":::::::::::", "  covered  "},
};

const char *pf_symbol_name(unsigned symbol) {
    static const char *const names[] = {"bar", "slash", "checker", "circle", "covered"};
    return names[symbol];
}

float pf_vector_share(int64_t part, int64_t whole) {
    return (float)pf_clamp(part, -whole, whole) / (float)whole;
}

void pf_windows_write_state(const uint8_t reels[PF_REELS], pf_json *json, const char *key) {
    pf_json_array(json, key);
    for (int reel = 0; reel < PF_REELS; reel++)
        pf_json_string(json, NULL, pf_symbol_name(reels[reel]));
    pf_json_array_end(json);
}

void pf_windows_write_vector(const uint8_t reels[PF_REELS], float *vector) {
    for (int i = 0; i < PF_WINDOWS_VECTOR_SIZE; i++)
        vector[i] = (float)(reels[i / PF_SYMBOLS] == i % PF_SYMBOLS);
}

void pf_windows_name_vector(const char *prefix, size_t index, char name[PF_NAME_SIZE]) {
    snprintf(name, PF_NAME_SIZE, "%s%zu_%s", prefix, index / PF_SYMBOLS + 1,
             pf_symbol_name(index % PF_SYMBOLS));
}

static void write_windows(const uint8_t reels[PF_REELS], unsigned unnamed, pf_buffer *out) {
    static const char edge[] = "  +-----------+-----------+-----------+\n";
    pf_buffer_puts(out, edge);
    for (int row = 0; row < ART_ROWS; row++) {
        const char *art[PF_REELS];
        for (int reel = 0; reel < PF_REELS; reel++)
            art[reel] = row == ART_ROWS - 1 && unnamed >> reel & 1 ? "  v  v  v  "
                                                                   : symbol_art[reels[reel]][row];
        pf_buffer_printf(out, "  |%s|%s|%s|\n", art[0], art[1], art[2]);
    }
    pf_buffer_puts(out, edge);
}

void pf_windows_write_text(const uint8_t reels[PF_REELS], pf_buffer *out) {
    write_windows(reels, 0, out);
}

void pf_windows_write_roll(const pf_roll *roll, pf_buffer *out) {
    uint8_t reels[PF_REELS] = {roll->symbols[0], roll->shutter ? PF_COVERED : roll->symbols[1],
                               roll->symbols[2]};
    write_windows(reels, roll->turning, out);
}

void pf_race_write_state(const pf_race *race, int seat, pf_json *json) {
    pf_json_array(json, "pots");
    pf_json_int(json, NULL, race->pots[0]);
    pf_json_int(json, NULL, race->pots[1]);
    pf_json_array_end(json);
    pf_json_int(json, "pot", race->pots[seat]);
    pf_json_int(json, "opponent_pot", race->pots[!seat]);
    pf_json_int(json, "turn", pf_race_seat(race));
    pf_json_int(json, "round", race->turns / 2 + !race->over);
    pf_json_bool(json, "pulled", race->pulled);
    if (race->over)
        pf_json_int(json, "winner", pf_race_leader(race));
    else
        pf_json_null(json, "winner");
}

// A pot that has passed the goal still matters, so pots are scaled by twice the goal.
void pf_race_write_vector(const pf_race *race, int seat, float *vector) {
    vector[0] = pf_vector_share(race->pots[seat], 2 * (int64_t)race->goal);
    vector[1] = pf_vector_share(race->pots[!seat], 2 * (int64_t)race->goal);
    vector[2] = pf_vector_share(race->pots[seat] - race->pots[!seat], race->goal);
    vector[3] = (float)(!race->over && pf_race_seat(race) == seat);
    vector[4] = (float)race->pulled;
    vector[5] = (float)seat;
}

const char *pf_race_vector_name(size_t index) {
    static const char *const names[PF_RACE_VECTOR_SIZE] = {"pot",     "opponent_pot", "lead",
                                                           "my_turn", "pulled",       "moves_last"};
    return names[index];
}

static void write_pot(const pf_race *race, const char *whose, int32_t pot, pf_buffer *out) {
    size_t filled = (size_t)(pf_min(pot, race->goal) * BAR_COLUMNS / race->goal);
    pf_buffer_printf(out, "  %-14s %5d  [", whose, pot);
    pf_buffer_fill(out, '#', filled);
    pf_buffer_fill(out, '.', BAR_COLUMNS - filled);
    pf_buffer_printf(out, "] %d\n", race->goal);
}

void pf_race_write_pots(const pf_race *race, int seat, pf_buffer *out) {
    write_pot(race, "Your pot", race->pots[seat], out);
    write_pot(race, "Opponent's pot", race->pots[!seat], out);
    pf_buffer_printf(out, "  The larger pot wins if one has %d after %s turn.\n\n", race->goal,
                     seat ? "your" : "your opponent's");
}

const char *pf_race_last_mover(const pf_race *race, int seat) {
    return pf_race_last_seat(race) == seat ? "You" : "Your opponent";
}

void pf_race_write_pull(const pf_race *race, int seat, pf_buffer *out) {
    pf_buffer_puts(out, pf_race_seat(race) == seat ? "You pull...\n" : "Your opponent pulls...\n");
}

bool pf_race_write_turn(const pf_race *race, int seat, pf_buffer *out) {
    if (race->over)
        pf_buffer_puts(out, pf_race_leader(race) == seat ? "You win.\n" : "Your opponent wins.\n");
    else if (pf_race_seat(race) != seat)
        pf_buffer_puts(out, "It is your opponent's turn.\n");
    else if (!race->pulled)
        pf_buffer_puts(out, "Your turn starts: pull.\n");
    else
        return true;
    return false;
}
