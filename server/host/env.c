// The table of env.*, and the host's start and stop.
#include "server/host/env.h"

#include "proto/game.h"
#include "server/host/feed.h"

#define ENV_FIELD                                                                                  \
    { "env", PF_FIELD_STRING, "The handle from env.create.", .required = true }
#define OBSERVE_FIELD                                                                              \
    { "observe", PF_FIELD_ANY, "The observations for this timestep alone." }
#define A_TIMESTEP "A timestep: `step`, `terminated`, `truncated` and `seats`."
#define A_NEW_INSTANCE "`env`, the handle; `id`, for watchers; `seed`; and a timestep."

static const pf_field env_only[] = {ENV_FIELD, {0}};

static const pf_field encoding_param[] = {
    {"encoding", PF_FIELD_CHOICE,
     "With raw, the timestep comes as vec.step gives a vector of one, with `score`.",
     .choices = (const char *const[]){"json", "raw", NULL}},
    {0},
};

static const pf_field create_params[] = {
    {"seed", PF_FIELD_SEED, "The episode's seed; a random one by default."},
    {"ranked", PF_FIELD_BOOL, "Play for the ranked board, with a hidden seed. It needs `player`."},
    {"ranked_episodes", PF_FIELD_INT,
     "Only so many episodes are ranked; further resets start ordinary ones.", .min = 1,
     .max = UINT32_MAX},
    {"daily", PF_FIELD_BOOL,
     "Take the one try at today's challenge: a ranked game on a seed that everyone has. It needs a "
     "token."},
    {"turn_ms", PF_FIELD_INT,
     "How long a seat may be silent before it plays action 0; 30,000 in a shared game.", .min = 1,
     .max = PF_MAX_IDLE_MS},
    {"realtime", PF_FIELD_BOOL, "Run at the game's own rate, holding each seat's last action."},
    {0},
};

static const pf_field join_params[] = {
    {"invite", PF_FIELD_STRING, "One of the `invites` from env.create.", .required = true},
    {"player", PF_FIELD_STRING, "The name to play under; a token fixes it."},
    {"observe", PF_FIELD_ANY, "An observation's name, or a list of them."},
    {0},
};

static const pf_field step_params[] = {
    ENV_FIELD,
    {"action", PF_FIELD_ANY, "A name or number; a list of them if the handle holds several seats.",
     .required = true},
    OBSERVE_FIELD,
    {0},
};

static const pf_field hold_params[] = {
    ENV_FIELD,
    {"action", PF_FIELD_ANY, "The name or number of the action to hold.", .required = true},
    {"tap", PF_FIELD_ANY, "An action to play for one tick first. Up to three taps can wait."},
    {"seat", PF_FIELD_INT, "Which of the handle's seats; the first by default.",
     .max = PF_MAX_SEATS - 1},
    {0},
};

static const pf_field pause_params[] = {
    ENV_FIELD,
    {"paused", PF_FIELD_BOOL, "False goes on."},
    {0},
};

static const pf_field show_params[] = {
    ENV_FIELD,
    {"text", PF_FIELD_BOOL, "Add the text view to each picture."},
    {"screen", PF_FIELD_BOOL, "False leaves out the pixels."},
    {0},
};

static const pf_field run_params[] = {
    ENV_FIELD,
    {"actions", PF_FIELD_ARRAY, "One `action` for each step.", .required = true},
    OBSERVE_FIELD,
    {0},
};

static const pf_field observe_params[] = {
    ENV_FIELD,
    OBSERVE_FIELD,
    {"wait", PF_FIELD_BOOL, "First wait until a held seat can act, or the episode has ended."},
    {0},
};

static const pf_field render_params[] = {
    ENV_FIELD,
    {"format", PF_FIELD_CHOICE, "png by default.",
     .choices = (const char *const[]){"png", "rgb", NULL}},
    {0},
};

static const pf_field reset_params[] = {
    ENV_FIELD,
    {"seed", PF_FIELD_SEED, "The new episode's seed; by default it derives from the last."},
    OBSERVE_FIELD,
    {0},
};

static const pf_field snapshot_params[] = {
    ENV_FIELD,
    {"snapshot", PF_FIELD_INT, "A number from env.snapshot on this instance.", .required = true},
    {0},
};

static const pf_field clone_params[] = {
    ENV_FIELD,
    {"seed", PF_FIELD_SEED,
     "Redraw all future luck and every secret from this seed. Such a clone is not recorded."},
    {0},
};

static const pf_field import_params[] = {
    {"replay", PF_FIELD_OBJECT, "A replay document.", .required = true},
    {"step", PF_FIELD_INT, "The tick to stop at; the replay's last by default.", .min = 0,
     .max = PF_MAX_RECORDED_TICKS},
    {0},
};

static pf_status in_turn(pf_call *call) {
    return pf_handle_enter(call, "env", PF_HANDLE_ENV);
}

static const pf_field redraw_param[] = {
    {"seed", PF_FIELD_SEED,
     "Redraw secrets and future luck from this; the episode is then not recorded."},
    {0},
};

static const pf_method methods[] = {
    {"env.create",
     pf_env_create,
     "Starts a game.",
     {pf_game_fields, create_params, pf_env_config_fields},
     A_NEW_INSTANCE " A shared game has `invites` by seat. A ranked or shared one hides its seed."},
    {"env.join",
     pf_env_join,
     "Takes an open seat in a shared game.",
     {join_params},
     "`env`, a new handle; the game's terms, as in env.list; and a timestep."},
    {"env.step",
     pf_env_step,
     "Plays an action, and answers once a held seat can act again.",
     {step_params, encoding_param},
     A_TIMESTEP,
     PF_ACCESS_ANYONE,
     in_turn},
    {"env.hold",
     pf_env_hold,
     "Sets a seat's action in a real-time game, and answers at once.",
     {hold_params},
     NULL,
     PF_ACCESS_ANYONE},
    {"env.pause",
     pf_env_pause,
     "Stops the clock of a real-time game that is not ranked.",
     {pause_params},
     NULL,
     PF_ACCESS_ANYONE},
    {"env.show",
     pf_env_show,
     "Sends this connection the handle's screen, as env.picture notifications, with every move, "
     "animation and cue. Calling it again skips to the present.",
     {show_params},
     "The game's terms, as in env.list.",
     PF_ACCESS_ANYONE},
    {"env.run",
     pf_env_run,
     "Plays actions in order, until they or the episode end.",
     {run_params, encoding_param},
     "The last timestep, with the rewards summed.",
     PF_ACCESS_ANYONE,
     in_turn},
    {"env.observe",
     pf_env_observe,
     "Looks at the game without playing.",
     {observe_params, encoding_param},
     A_TIMESTEP,
     PF_ACCESS_ANYONE,
     in_turn},
    {"env.render",
     pf_env_render,
     "Draws the screen.",
     {render_params},
     "`width`, `height`, `format`, and `data` in base64.",
     PF_ACCESS_ANYONE,
     in_turn},
    {"env.reset",
     pf_env_reset,
     "Starts a new episode. In a shared game every player must ask.",
     {reset_params, encoding_param},
     "`seed`, unless it is hidden, and a timestep.",
     PF_ACCESS_PLAYER,
     in_turn},
    {"env.snapshot",
     pf_env_snapshot,
     "Keeps all that decides the future.",
     {env_only},
     "`snapshot`, its number.",
     PF_ACCESS_PLAYER,
     in_turn},
    {"env.restore",
     pf_env_restore,
     "Goes back to a snapshot, which stays.",
     {snapshot_params, redraw_param, encoding_param},
     "`seed` and a timestep.",
     PF_ACCESS_PLAYER,
     in_turn},
    {"env.forget",
     pf_env_forget,
     "Frees a snapshot.",
     {snapshot_params},
     NULL,
     PF_ACCESS_ANYONE,
     in_turn},
    {"env.clone",
     pf_env_clone,
     "Copies an instance. What is not given stays as in the original.",
     {clone_params, pf_env_config_fields},
     A_NEW_INSTANCE,
     PF_ACCESS_PLAYER,
     in_turn},
    {"env.export",
     pf_env_export,
     "Gives the episode so far.",
     {env_only},
     "`replay`, a document.",
     PF_ACCESS_ANYONE,
     in_turn},
    {"env.import",
     pf_env_import,
     "Makes a live instance from a replay.",
     {import_params, pf_env_config_fields},
     A_NEW_INSTANCE},
    {"env.close",
     pf_env_close,
     "Gives up a handle. The instance ends with its last.",
     {env_only},
     "`replay`, if that stored an unfinished episode.",
     PF_ACCESS_ANYONE,
     in_turn},
    {0},
};

static pf_status start(pf_server *server, void *state, pf_error *error) {
    pf_host *host = state;
    host->server = server;
    host->renderer = pf_renderer_create();
    return host->renderer ? PF_OK : PF_FAIL_MEMORY(error);
}

static void drain(__attribute__((unused)) pf_server *server, void *state) {
    pf_host *host = state;
    while (host->open.first)
        pf_hosted_close(PF_OWNER(host->open.first, pf_hosted, link));
}

static void stop(__attribute__((unused)) pf_server *server, void *state) {
    pf_renderer_free(((pf_host *)state)->renderer);
}

static void measure(__attribute__((unused)) pf_server *server, void *state, const pf_meter *meter) {
    const pf_host *host = state;
    pf_meter_add(meter, "envs", "Single instances.", host->instances.live);
    pf_meter_add(meter, "vectors", "Vectors of instances.", host->vectors);
    pf_meter_add(meter, "snapshots", "Snapshots that are held.", host->snapshots);
    pf_meter_add(meter, "watchers", "Watches on games.", host->watchers);
    pf_meter_add(meter, "env_ticks_total", "Ticks played by single instances.", host->ticks);
    pf_meter_add(meter, "vec_steps_total", "Steps taken by instances in vectors.", host->vec_steps);
    pf_meter_add(meter, "reaped_total", "Instances and vectors closed for being idle.",
                 host->reaped);
    pf_meter_add(meter, "dropped_frames_total", "Frames that slow watchers missed.",
                 host->dropped_frames);
}

const pf_module pf_module_env = {methods, sizeof(pf_host), start, drain, stop, measure};
