// The loop of a game in the terminal: a step for each key, or steps by the clock.
#include "clients/cli/play/play_loop.h"

#include <math.h>

#include "clients/cli/play/page.h"
#include "clients/cli/play/stick.h"
#include "clients/cli/play/terminal.h"
#include "sim/core/clock.h"

enum { BOTH_SEATS = 3 };

// Ticks that fall due while a reply is on its way go together in the next request, so that a game
// keeps its pace on a distant daemon. After a longer delay it slows instead.
enum { MOST_STEPS_AT_ONCE = 12 };
static const double catch_up_s = 0.2;

// The last frame stays this long, while keys that were meant for the game are still coming.
static const double last_frame_s = 0.5;

typedef struct {
    pf_remote_episode *episode;
    const pf_keymap *keymap;
    pf_stick sticks[PF_MAX_SEATS];
    const char *greeting;
    const char *notice; // why the clock is stopped
    uint16_t held;      // on the daemon's clock
    double due_s;       // of the next tick; INFINITY without a running clock
    bool quit;
} play_loop;

// Whether the screen is showing moves that the person can only watch.
static bool is_watching(const pf_remote_episode *episode) {
    return episode->behind && episode->turn_passed && !episode->realtime;
}

static const char *notice_of(const play_loop *self) {
    const pf_remote_episode *episode = self->episode;
    if (episode->waiting)
        return self->greeting;
    // Not during the person's own spin, whose end it would give away.
    if (episode->interlude && episode->shown_ticks > episode->own_ticks &&
        !self->keymap->keys[PF_KEY_SKIP].bound)
        return "Tab skips ahead.";
    return episode->deserted ? "The other player has left." : self->notice;
}

static void show(play_loop *self) {
    int columns, rows;
    pf_terminal_size(&columns, &rows);
    pf_buffer page = {0};
    pf_play_page_write(pf_buffer_text(&self->episode->text), self->keymap, notice_of(self), columns,
                       rows, &page);
    pf_terminal_show(pf_buffer_text(&page));
    pf_buffer_free(&page);
}

static void stop_clock(play_loop *self, const char *notice) {
    const pf_game *game = self->episode->desc.game;
    self->notice = game->ticks_per_second ? notice : NULL;
    self->due_s = INFINITY;
    for (int seat = 0; seat < PF_MAX_SEATS; seat++)
        pf_stick_init(&self->sticks[seat], game);
    if (self->keymap->no_pause && game->ticks_per_second) {
        self->notice = NULL;
        self->due_s = pf_clock_s();
    }
}

// While only one seat has a move, every key is that seat's.
static int seat_for(const play_loop *self, const pf_binding *binding) {
    unsigned acting = self->episode->acting;
    if (!self->episode->desc.shared)
        return self->episode->desc.seat;
    return __builtin_popcount(acting) == 1 ? __builtin_ctz(acting) : binding->seat;
}

// A key cuts the person's own spin short, unless that has ended their turn. An action that has no
// meaning would be played as the default one, which nobody asked for.
static pf_status take_turn(play_loop *self, const pf_binding *binding, pf_error *error) {
    pf_remote_episode *episode = self->episode;
    int seat = seat_for(self, binding);
    if (is_watching(episode) || episode->waiting || !(episode->acting >> seat & 1) ||
        (binding->action < episode->desc.game->minimal_actions &&
         !(episode->legal[seat] >> binding->action & 1)))
        return PF_OK;
    if (episode->behind)
        PF_TRY(pf_remote_episode_skip(episode, error));
    pf_step step = {0};
    step.actions[seat] = binding->action;
    return pf_remote_episode_play(episode, &step, 1, error);
}

static pf_status take_key(play_loop *self, pf_key_event event, pf_error *error) {
    const pf_binding *binding = &self->keymap->keys[event.key];
    bool struck = event.motion == PF_KEY_TYPED || event.motion == PF_KEY_PRESSED;
    if (!binding->bound && event.key == PF_KEY_QUIT) {
        self->quit = struck;
    } else if (!binding->bound && event.key == PF_KEY_SKIP && self->episode->behind) {
        return struck ? pf_remote_episode_skip(self->episode, error) : PF_OK;
    } else if (!self->episode->desc.game->ticks_per_second) {
        if (binding->bound && event.motion != PF_KEY_RELEASED)
            return take_turn(self, binding, error);
    } else if (!binding->bound && event.key == PF_KEY_PAUSE && struck && !self->notice &&
               !self->keymap->no_pause) {
        stop_clock(self, "Paused. Press a key to go on.");
    } else if (struck || !self->notice) {
        if (self->notice)
            self->due_s = pf_clock_s();
        self->notice = NULL;
        // A release goes to both sticks, since the turn may have passed while the key was down.
        for (int seat = 0; binding->bound && seat < PF_MAX_SEATS; seat++)
            if (seat == seat_for(self, binding) ||
                (event.motion == PF_KEY_RELEASED && self->episode->acting != BOTH_SEATS))
                pf_stick_move(&self->sticks[seat], binding->action, event.motion, pf_clock_s());
    }
    return PF_OK;
}

// The daemon holds what combines, as a joystick would. Other keys are a tick each.
static pf_status steer(play_loop *self, double now_s, pf_error *error) {
    pf_stick *stick = &self->sticks[self->episode->desc.seat];
    uint16_t action = pf_stick_read(stick, now_s), was = self->held;
    self->held = stick->combines ? action : 0;
    if (self->episode->waiting || action == was)
        return PF_OK;
    return pf_remote_episode_hold(self->episode, action, self->held, error);
}

// The clock waits for the screen, as at the end of a duel, and for a move of the other player's.
static pf_status play_due_ticks(play_loop *self, pf_error *error) {
    pf_remote_episode *episode = self->episode;
    double now_s = pf_clock_s(), tick_s = 1.0 / episode->desc.game->ticks_per_second;
    self->due_s = fmax(self->due_s, now_s - catch_up_s);
    if (episode->realtime) {
        self->due_s += tick_s;
        return steer(self, now_s, error);
    }
    if (episode->interlude || episode->waiting || !episode->acting) {
        for (int seat = 0; episode->interlude && seat < PF_MAX_SEATS; seat++)
            pf_stick_read(&self->sticks[seat], now_s); // these keys were meant for what has gone
        self->due_s = now_s + tick_s;
        return PF_OK;
    }
    pf_step steps[MOST_STEPS_AT_ONCE];
    size_t count = 0, most = episode->desc.by_invite ? 1 : MOST_STEPS_AT_ONCE;
    for (; count < most && self->due_s <= now_s; count++) {
        for (int seat = 0; seat < PF_MAX_SEATS; seat++)
            steps[count].actions[seat] = pf_stick_read(&self->sticks[seat], now_s);
        self->due_s += tick_s;
    }
    return pf_remote_episode_play(episode, steps, count, error);
}

static pf_status take_news(play_loop *self, pf_error *error) {
    pf_remote *remote = self->episode->remote;
    pf_key_event event;
    pf_terminal_news news = pf_remote_ready(remote, 0)
                                ? PF_TERMINAL_SOCKET
                                : pf_terminal_wait(self->due_s, remote->socket, &event);
    if (news == PF_TERMINAL_SOCKET)
        return pf_remote_episode_listen(self->episode, error);
    if (news == PF_TERMINAL_KEY)
        return take_key(self, event, error);
    if (news == PF_TERMINAL_TIME)
        return play_due_ticks(self, error);
    if (news == PF_TERMINAL_RESUMED)
        stop_clock(self, "Paused. Press a key to go on.");
    self->quit = news == PF_TERMINAL_QUIT;
    return PF_OK;
}

static pf_status play(play_loop *self, pf_error *error) {
    pf_remote_episode *episode = self->episode;
    stop_clock(self, "Press a key to start.");
    for (show(self); !self->quit && (episode->behind || !pf_remote_episode_over(episode));
         show(self))
        PF_TRY(take_news(self, error));
    if (episode->behind) // the last view is printed
        PF_TRY(pf_remote_episode_skip(episode, error));
    while (episode->behind)
        PF_TRY(pf_remote_episode_listen(episode, error));
    pf_key_event event;
    double until_s = pf_clock_s() + last_frame_s;
    while (!self->quit && pf_clock_s() < until_s)
        self->quit = pf_terminal_wait(until_s, -1, &event) == PF_TERMINAL_QUIT;
    return PF_OK;
}

pf_status pf_play_loop_run(pf_remote_episode *episode, const pf_keymap *keymap,
                           const char *greeting, pf_error *error) {
    PF_TRY(pf_terminal_open(error));
    pf_status status =
        play(&(play_loop){.episode = episode, .keymap = keymap, .greeting = greeting}, error);
    pf_terminal_close();
    return status;
}
