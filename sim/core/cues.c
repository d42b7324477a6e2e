#include "sim/core/cues.h"

enum { SCORE_RISES, SCORE_FALLS, LIFE_LOST };

static const pf_cue plain_cues[] = {
    [SCORE_RISES] = {"score_rises", PF_CUE_PICKUP},
    [SCORE_FALLS] = {"score_falls", PF_CUE_MISS},
    [LIFE_LOST] = {"life_lost", PF_CUE_EXPLOSION},
};

const pf_cue *pf_cue_at(const pf_game *game, size_t index) {
    if (game->cue_count)
        return index < game->cue_count ? &game->cues[index] : NULL;
    return index < PF_COUNT(plain_cues) ? &plain_cues[index] : NULL;
}

const char *pf_cue_kind_name(pf_cue_kind kind) {
    static const char *const names[PF_CUE_KINDS] = {
        "tick",   "thud",  "bounce", "shot",   "zap",  "hit", "explosion", "blast",
        "engine", "sweep", "alarm",  "pickup", "miss", "win", "lose"};
    return names[kind];
}

pf_cue_set pf_cues_between(const pf_game *game, const void *before, const void *after, int seat) {
    if (game->cue_count)
        return game->hear(before, after, seat);
    int64_t was = game->score(before, seat), is = game->score(after, seat);
    bool lost = game->lives && game->lives(after, seat) < game->lives(before, seat);
    return pf_cue_if(is > was, SCORE_RISES) | pf_cue_if(is < was, SCORE_FALLS) |
           pf_cue_if(lost, LIFE_LOST);
}

static size_t name_cues(const pf_game *game, pf_cue_set cues, const char *names[PF_MAX_CUES]) {
    size_t count = 0;
    for (const pf_cue *cue; cues && (cue = pf_cue_at(game, (size_t)__builtin_ctzll(cues)));
         cues &= cues - 1)
        names[count++] = cue->name;
    return count;
}

size_t pf_cue_names_between(const pf_game *game, const void *before, const void *after, int seat,
                            const char *names[PF_MAX_CUES]) {
    return name_cues(game, pf_cues_between(game, before, after, seat), names);
}

void pf_cues_write(const pf_game *game, pf_cue_set cues, pf_json *json, const char *key) {
    const char *names[PF_MAX_CUES];
    pf_json_array(json, key);
    for (size_t i = 0, count = name_cues(game, cues, names); i < count; i++)
        pf_json_string(json, NULL, names[i]);
    pf_json_array_end(json);
}
