// The policies that Playfield ships. A folder enters one with `policies += 'name'` in its
// meson.build, which stands for the kind `pf_policy_name`.
#include "ai/policy_entries.h"
#include "sim/core/catalogue.h"

#define DECLARE(name) extern const pf_policy_kind pf_policy_##name;
PF_ENTRIES(DECLARE)

#define LIST(name) &pf_policy_##name,
const pf_policy_kind *const pf_builtin_policies[] = {PF_ENTRIES(LIST) NULL};
