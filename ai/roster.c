#include "ai/roster.h"

#include "ai/policy_entries.h"

#define DECLARE(name) extern const pf_policy_kind pf_policy_##name;
PF_ENTRIES(DECLARE)

#define LIST(name) &pf_policy_##name,
const pf_policy_kind *const pf_roster[] = {PF_ENTRIES(LIST) NULL};

pf_status pf_roster_seat(pf_setup *setup, int seat, const char *spec, pf_error *error) {
    int seats = setup->terms.seats;
    if (seat >= seats)
        return PF_FAIL(error, PF_INVALID, "policy",
                       "%s has %d seat%s here, and takes a policy for each", setup->game->name,
                       seats, seats == 1 ? "" : "s");
    return pf_policy_parse(&setup->policies[seat], setup->game, pf_roster,
                           spec ? spec : setup->terms.policy, error);
}
