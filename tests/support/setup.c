#include "tests/support/setup.h"

#include <stdio.h>

#include "sim/core/registry.h"
#include "sim/core/setup.h"

pf_status options_from_words(const pf_game *game, const char *words, pf_options *options,
                             pf_error *error) {
    *options = pf_options_default(game->options);
    char copy[1024];
    snprintf(copy, sizeof copy, "%s", words);
    for (char *rest = copy, *value; (value = strsep(&rest, ",")) && *value;) {
        const char *key = strsep(&value, "=");
        PF_TRY(pf_options_set(game->options, options, key, value ? value : "", error));
    }
    return PF_OK;
}

pf_status setup_from_words(pf_setup *setup, const char *game, const char *options,
                           const char *seat0, const char *seat1, pf_error *error) {
    const pf_game *found = NULL;
    PF_TRY(pf_registry_find(game, 0, &found, error));
    pf_options values;
    PF_TRY(options_from_words(found, options, &values, error));
    PF_TRY(pf_setup_init(setup, found, &values, error));
    for (int seat = 0; seat < setup->terms.seats; seat++) {
        const char *spec = seat == 0 ? seat0 : seat1;
        if (!spec || strcmp(spec, "me") != 0)
            PF_TRY(pf_setup_seat(setup, seat, spec, error));
    }
    return pf_setup_prepare(setup, error);
}
