// A player's pictures: the screen as a person should see it, with every move, animation and cue.
//
// A game never waits for its feed. In real time, a player who is behind misses pictures; otherwise
// they queue, and each is held for as long as it needs.
#pragma once

#include "server/host/instance.h"

// The method env.show.
pf_status pf_env_show(pf_call *call);

// Tells a feed that its instance, which is not busy, may have changed.
void pf_feed_update(pf_feed *feed);

// Ends a feed, and tells its connection that the game has closed. NULL is harmless.
void pf_feed_close(pf_feed *feed);
