// A slot machine's design, as docs/machine-files.md describes it. It holds no pointer.
#pragma once

#include "sim/core/asset.h"
#include "sim/views/machine.h"

enum {
    PF_DESIGN_SYMBOLS = 64,
    PF_DESIGN_FACES = 128, // what a stop can be: a symbol, or from PF_DESIGN_SYMBOLS on several
    PF_DESIGN_STOPS = 1024,
    PF_DESIGN_LINES = 256, // or patterns
    PF_DESIGN_CELLS = PF_MACHINE_REELS * PF_MACHINE_ROWS,
    PF_DESIGN_MULTIPLIERS = 32, // of falls
    PF_DESIGN_NAME_SIZE = 32,
    PF_DESIGN_NO_SYMBOL = 255,
    PF_DESIGN_MAX_PAY = 10000000,
    PF_DESIGN_MAX_COST = 1000000,
    PF_DESIGN_MAX_WEIGHT = 1000000,
    PF_DESIGN_MAX_MULTIPLIER = 1000,
    PF_DESIGN_MAX_FREE_SPINS = 1000,
    PF_DESIGN_ENDLESS_FALLS = 1000, // a spin with so many is taken never to end
    PF_CLAIM_STEP = 16,             // a design's claims are a multiple of this
};

typedef enum { PF_PAYS_LINES, PF_PAYS_WAYS, PF_PAYS_PATTERNS } pf_pay_kind;

typedef struct {
    int stops;
    bool weighted; // then each stop is another face
    uint8_t faces[PF_DESIGN_STOPS];
    uint32_t weights[PF_DESIGN_FACES];

    // Set by pf_design_finish.
    uint32_t total;   // of the weights, or the stops
    uint64_t redraw;  // of the last reel of a draw: what is left below this is biased; else 0
    bool starts_draw; // several reels share 64 random bits
    size_t claims_at; // [stop][claim], in the design's `claims`
    size_t cells_at;  // [row][face][claim]
    uint64_t windows[PF_DESIGN_STOPS];
    uint8_t scatters[PF_DESIGN_STOPS];
} pf_reel;

// What may differ between paid and free spins.
typedef struct {
    pf_reel reels[PF_MACHINE_REELS];
    int wild; // or PF_DESIGN_NO_SYMBOL
    int32_t wild_multiplier, multiplier;
    int claim_reels; // set by pf_design_finish: so many reels decide whether anything pays
} pf_spin_rules;

enum { PF_PAID, PF_FREE, PF_SPIN_KINDS };

typedef struct {
    uint64_t shows[PF_MACHINE_REELS]; // a bit for each symbol that will do; 0 for anything
    int32_t pay;
} pf_pattern;

// A *claim* is something that may pay: a line, a symbol's ways, or a pattern. Each stop has 16 bits
// for each claim, and those of a spin's first reels, ANDed, are not 0 where a claim does pay.
typedef struct {
    char name[64], note[512];
    int32_t cost;
    int reel_count, rows, symbol_count, face_count, line_count;
    pf_pay_kind kind;
    char symbols[PF_DESIGN_SYMBOLS][PF_DESIGN_NAME_SIZE];
    uint64_t shows[PF_DESIGN_FACES]; // a bit for each symbol of a face
    uint64_t named, blanks; // the symbols in the pay table, and those that are said to pay nothing
    uint8_t lines[PF_DESIGN_LINES][PF_MACHINE_REELS]; // rows, from 0
    pf_pattern patterns[PF_DESIGN_LINES];
    int32_t pays[PF_DESIGN_SYMBOLS][PF_MACHINE_REELS + 1]; // by the length of the run
    int scatter;                                           // or PF_DESIGN_NO_SYMBOL
    int32_t scatter_pays[PF_DESIGN_CELLS + 1], free_spins[PF_DESIGN_CELLS + 1]; // by count
    int fall_count; // of `fall_multipliers`; 0 without cascades
    int32_t fall_multipliers[PF_DESIGN_MULTIPLIERS];
    bool own_free_reels;
    pf_spin_rules spins[PF_SPIN_KINDS];

    // Set by pf_design_finish.
    int claim_count, claim_stride;
    int least_scatters; // that pay or win free spins; above PF_DESIGN_CELLS if none do
    bool has_free_spins;
    int32_t least_gain;
    double top_pay; // the most that one line, symbol or scatter can pay in one fall
    uint16_t claims[];
} pf_design;

// The weight of a stop.
static inline uint32_t pf_reel_weight(const pf_reel *reel, int stop) {
    return reel->weighted ? reel->weights[stop] : 1;
}

// The face in a row of a window.
static inline int pf_window_face(uint64_t window, int row) {
    return (int)(window >> 8 * row & 0xFF);
}

// How many ways the reels can stop, counting weights.
double pf_design_stops(const pf_design *design, int kind);

// Checks a draft, and puts it in an empty buffer with all that follows from it.
pf_status pf_design_finish(const pf_design *draft, pf_buffer *finished, pf_error *error);

// Refuses a finished design whose cascades or free spins are seen to go on for ever. It is exact
// for free spins without cascades, and for few stops; otherwise it looks at a sample.
pf_status pf_design_check_ending(const pf_design *design, pf_error *error);

// The refusals of such designs. `stops` are from 0; `mean` is a free spin's free spins.
pf_status pf_design_endless_cascade(const pf_design *design, int kind, const int *stops,
                                    pf_error *error);
pf_status pf_design_endless_free_spins(double mean, pf_error *error);

// The chance of each count of scatters where the reels first stop.
void pf_design_scatter_chances(const pf_design *design, int kind,
                               double chances[PF_DESIGN_CELLS + 1]);

// Appends a face's name, as in "bell+bar"; or with '|' a pattern's symbols.
void pf_design_print_symbols(const pf_design *design, uint64_t symbols, char between,
                             pf_buffer *out);

// proto/machine reads designs, and so defines these.
extern const pf_asset_type pf_design_file;
extern const char *const pf_design_builtin_names[];
const pf_design *pf_design_builtin(int index); // NULL without memory
