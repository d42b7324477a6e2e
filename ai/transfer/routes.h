// The policies of `ladder`. Each is a route, which picks the targets, and a policy of `transfer`.
#pragma once

#include "ai/transfer/best_route.h"

extern const pf_policy_kind pf_policy_greedy, pf_policy_stepwise, pf_policy_optimal_route;

// Whether a policy is one of those three.
bool pf_route_is(const pf_policy *policy);

// The policy with which a route fights its duels.
pf_policy pf_route_duellist(const pf_policy *route);

// The index into pf_droids that a prepared route attacks next.
int pf_route_target(const pf_policy *route, const pf_ship *ship);

// The table of a prepared `optimal`.
const pf_best_route *pf_route_best(const pf_policy *route);
