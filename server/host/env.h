// The methods of env.*, whose table is in env.c. Those that take `env` run once they have its
// handle to themselves, and while its instance is not busy.
#pragma once

#include "server/host/instance.h"

// env_create.c
pf_status pf_env_create(pf_call *call);
pf_status pf_env_clone(pf_call *call);
pf_status pf_env_import(pf_call *call);
pf_status pf_env_join(pf_call *call);

// env_play.c
pf_status pf_env_step(pf_call *call);
pf_status pf_env_run(pf_call *call);
pf_status pf_env_observe(pf_call *call);
pf_status pf_env_render(pf_call *call);
pf_status pf_env_reset(pf_call *call);
pf_status pf_env_close(pf_call *call);

// env_rewind.c
pf_status pf_env_snapshot(pf_call *call);
pf_status pf_env_restore(pf_call *call);
pf_status pf_env_forget(pf_call *call);
pf_status pf_env_export(pf_call *call);

// stick.c; these two do not wait for the handle or the instance
pf_status pf_env_hold(pf_call *call);
pf_status pf_env_pause(pf_call *call);
