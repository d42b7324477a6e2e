// A player's pictures: the screen as a person should see it, with every move, animation and cue.
//
// A game never waits for a slow connection. In real time, a player who is behind misses pictures,
// and the clock rests only while a pose is held. Otherwise they queue, each for as long as it
// needs.
#pragma once

#include "server/host/instance.h"

// The method env.show.
pf_status pf_env_show(pf_call *call);

// Tells a feed that its instance, which is not busy, may have changed.
void pf_feed_update(pf_feed *feed);

// Whether its player is being shown an animation. NULL is not.
bool pf_feed_is_posing(const pf_feed *feed);

// Ends a feed, and tells its connection that the game has closed. NULL is harmless.
void pf_feed_close(pf_feed *feed);
