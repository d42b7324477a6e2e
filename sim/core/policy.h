// A policy plays a seat from the view alone, with a random stream and a flat memory of its own.
#pragma once

#include "sim/core/game.h"

enum { PF_MAX_POLICY_MEMORY = 1024 };

typedef struct pf_policy pf_policy;

// All that a policy is given for one move.
typedef struct {
    const pf_policy *policy;
    const void *view;
    int seat;
    pf_rng *rng;
    void *memory; // `memory_size` bytes without pointers, zeroed when the episode starts
} pf_turn;

struct pf_policy_kind {
    const char *name, *help;
    const char *game; // the game that it plays, or NULL for any
    int version;      // raised whenever its play changes
    pf_option_list parameters;
    size_t memory_size;
    bool slow; // preparing or acting may take over a millisecond, so a server uses a worker

    // Optional. Checks the parameters against the game's options and sets `policy->table`.
    // Any thread may call it.
    pf_status (*prepare)(pf_policy *policy, const pf_options *options, int seat, pf_error *error);
    // Optional. Gives back what `prepare` set.
    void (*release)(const void *table);
    // Chooses an action for an acting seat. When an episode is imported, it is shown views in
    // which its earlier choices were not the ones played; in a clone, its memory may be zeroed in
    // mid-episode. It must cope with both.
    uint16_t (*act)(const pf_turn *turn);

    // The versions of its game's rules that it understands, as in PF_RULES(1) | PF_RULES(2); or 0
    // for all. A plugin's policy that names a game must say.
    uint64_t rules;
};

enum { PF_MAX_RULES = 63 };
#define PF_RULES(version) (UINT64_C(1) << (version))

// A kind with its parameters. Once prepared it is constant, and threads may share it.
struct pf_policy {
    const pf_policy_kind *kind;
    const pf_game *game;
    pf_options parameters;
    const void *table;
};

// `random` picks evenly among the legal actions; `idle` always plays action 0.
PF_API const pf_policy_kind pf_policy_random, pf_policy_idle;

// Whether a policy understands this version of this game.
PF_API bool pf_policy_plays(const pf_policy_kind *kind, const pf_game *game);

// Policy `index` for a game, or NULL past the last: `random`, `idle`, the game's own opponents,
// those of `more` (optional, ending with NULL) that play it, and then those of the registry. Of two
// with one name, only the first counts.
PF_API const pf_policy_kind *pf_policy_at(const pf_game *game, const pf_policy_kind *const *more,
                                          size_t index);

// Reads "name" or "name:key=value,key=value", choosing among the policies of pf_policy_at.
PF_API pf_status pf_policy_parse(pf_policy *policy, const pf_game *game,
                                 const pf_policy_kind *const *more, const char *spec,
                                 pf_error *error);

// The same, with parameters as pf_option_parse_local reads them.
PF_API pf_status pf_policy_parse_local(pf_policy *policy, const pf_game *game, const char *spec,
                                       pf_error *error);

// Appends the policy's one spelling: its name, and the parameters that differ from their defaults.
PF_API void pf_policy_print(const pf_policy *policy, pf_buffer *out);
