#include "sim/core/observe.h"

#include "sim/core/text.h"

static const struct {
    const char *name, *help;
} kinds[PF_OBSERVE_KINDS] = {
    [PF_OBSERVE_STATE] = {"state", "Named fields."},
    [PF_OBSERVE_VECTOR] = {"vector", "Numbers in -1..1, relative to the seat."},
    [PF_OBSERVE_TEXT] = {"text", "A board that a person or language model can play from."},
    [PF_OBSERVE_RGB] = {"rgb", "The screen: rows, columns, and red, green and blue."},
    [PF_OBSERVE_GRAY] = {"gray", "The screen's brightness, scaled down."},
    [PF_OBSERVE_MASK] = {"mask", "1 for each legal action of the minimal set, else 0."},
    [PF_OBSERVE_HASH] = {"hash", "A hash of the whole state, secrets included."},
};

const char *pf_observe_name(pf_observation kind) {
    return kinds[kind].name;
}

const char *pf_observe_help(pf_observation kind) {
    return kinds[kind].help;
}

pf_status pf_observe_find(const char *name, pf_observation *kind, pf_error *error) {
    for (*kind = 0; *kind < PF_OBSERVE_KINDS; ++*kind)
        if (strcmp(kinds[*kind].name, name) == 0)
            return PF_OK;
    pf_guess guess = {.given = name};
    for (size_t i = 0; i < PF_OBSERVE_KINDS; i++)
        pf_guess_offer(&guess, kinds[i].name);
    return pf_guess_fail(&guess, "observation", "observe", error);
}

pf_layout pf_observe_layout(const pf_game *game, pf_observation kind) {
    switch (kind) {
    case PF_OBSERVE_VECTOR:
        return (pf_layout){
            "float32", 1, {game->vector_size}, .bytes = game->vector_size * sizeof(float)};
    case PF_OBSERVE_RGB:
        return (pf_layout){
            "uint8", 3, {PF_SCREEN_HEIGHT, PF_SCREEN_WIDTH, 3}, .bytes = PF_RGB_BYTES};
    case PF_OBSERVE_GRAY:
        return (pf_layout){"uint8", 2, {PF_GRAY_SIDE, PF_GRAY_SIDE}, .bytes = PF_GRAY_BYTES};
    case PF_OBSERVE_MASK:
        return (pf_layout){"uint8", 1, {game->minimal_actions}, .bytes = game->minimal_actions};
    case PF_OBSERVE_HASH:
        return (pf_layout){"uint64", 0, {0}, sizeof(uint64_t)};
    default:
        return (pf_layout){0};
    }
}
