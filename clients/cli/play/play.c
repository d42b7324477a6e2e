// `playfield play`: reads what a person wants to play, and says how it went.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "clients/cli/play/daemon.h"
#include "clients/cli/play/play_loop.h"
#include "clients/cli/play/terminal.h"
#include "clients/cli/records/rows.h"
#include "clients/cli/records/source.h"
#include "clients/cli/settings.h"
#include "sim/core/setup.h"

static const pf_flag flags[] = {
    {"player", "NAME", "enter the score under this name"},
    {"ranked", NULL, "play for the ranked board, on a seed that the daemon hides"},
    {"daily", NULL, "take today's one try at the daily challenge, with a token"},
    {"seed", "S", "play this seed, for the open board"},
    {"opponent", "SPEC", "the other seat's policy, or `me` for a second person"},
    {"invite", NULL, "leave the other seat open, and show the invite for it"},
    {"join", "INVITE", "take the seat that an invite, or a link with one, offers"},
    {"seat", "N", "your seat, 0 or 1 (default: 0)"},
    {"keys", "ACTION=KEY,...", "change keys: characters, up, down, left, right, space, enter, tab",
     .repeats = true},
    {"keys2", "ACTION=KEY,...", "the same for the second person", .repeats = true},
    PF_DB_FLAG,
    {0},
};

static pf_status refuse_beside(const pf_args *args, const char *flag, const char *const *others,
                               const char *why, pf_error *error) {
    for (; pf_args_has(args, flag) && *others; others++)
        if (pf_args_has(args, *others))
            return PF_FAIL(error, PF_INVALID, NULL, "--%s takes no --%s: %s", flag, *others, why);
    return PF_OK;
}

static pf_status read_invite(const pf_args *args, pf_remote_episode_desc *desc, pf_error *error) {
    static const char *const alone[] = {"ranked", "daily", "seed", "opponent", NULL};
    static const char *const chosen[] = {"invite", "seat", "set", "options", "rules", NULL};
    static const char shared[] = "a game by invite is between two players, on a hidden seed";
    static const char in_link[] = "invite=";
    PF_TRY(refuse_beside(args, "invite", alone, shared, error));
    PF_TRY(refuse_beside(args, "join", alone, shared, error));
    PF_TRY(refuse_beside(args, "join", chosen, "whoever invited you has chosen the game", error));
    desc->invite = pf_args_text(args, "join", NULL);
    desc->by_invite = desc->invite || pf_args_has(args, "invite");
    if (desc->by_invite && !pf_args_has(args, "connect"))
        return PF_FAIL(error, PF_INVALID, NULL,
                       "--%s needs --connect HOST:PORT, for a daemon that both players can reach",
                       desc->invite ? "join" : "invite");
    if (desc->invite && strstr(desc->invite, in_link))
        desc->invite = strstr(desc->invite, in_link) + strlen(in_link);
    return PF_OK;
}

static pf_status read_seats(const pf_args *args, pf_remote_episode_desc *desc, pf_error *error) {
    pf_setup setup;
    PF_TRY(pf_setup_init(&setup, desc->game, &desc->options, error));
    desc->seats = setup.terms.seats;
    uint64_t seat = 0;
    PF_TRY(pf_args_number(args, "seat", 0, PF_MAX_SEATS - 1, &seat, error));
    desc->seat = (int)seat;
    if (desc->seats == 1 && (seat || desc->by_invite || pf_args_has(args, "opponent")))
        return PF_FAIL(error, PF_INVALID, NULL, "%s has one seat with these options, so no %s",
                       desc->game->name,
                       seat              ? "--seat 1"
                       : desc->by_invite ? "--invite"
                                         : "--opponent");
    desc->opponent = desc->by_invite ? "open" : NULL;
    if (desc->seats == 1 || desc->by_invite)
        return PF_OK;
    desc->opponent = pf_args_text(args, "opponent", setup.terms.policy);
    desc->shared = strcmp(desc->opponent, "me") == 0;
    if (desc->shared && (desc->ranked || pf_args_has(args, "seat")))
        return PF_FAIL(error, PF_INVALID, NULL, "--%s is for one person, and not for --opponent me",
                       desc->ranked ? "ranked" : "seat");
    static pf_buffer opponent;
    PF_TRY(pf_settings_policy(desc->game, desc->opponent, &opponent, error));
    desc->opponent = opponent.data;
    return desc->shared ? PF_OK : pf_setup_seat(&setup, !desc->seat, desc->opponent, error);
}

static pf_status read_desc(const pf_args *args, pf_remote_episode_desc *desc, pf_error *error) {
    *desc = (pf_remote_episode_desc){
        .player = pf_args_text(args, "player", NULL),
        .ranked = pf_args_has(args, "ranked") || pf_args_has(args, "daily"),
        .daily = pf_args_has(args, "daily"),
        .seeded = pf_args_has(args, "seed"),
    };
    if (desc->ranked && desc->seeded)
        return PF_FAIL(error, PF_INVALID, NULL, "--%s takes no --seed: the daemon draws one",
                       desc->daily ? "daily" : "ranked");
    const char *token = getenv("PLAYFIELD_TOKEN");
    if (desc->daily && !(pf_args_has(args, "connect") && token && *token))
        return PF_FAIL(
            error, PF_INVALID, NULL,
            "--daily needs --connect HOST:PORT, and a token in PLAYFIELD_TOKEN; get one "
            "with: playfield call player.claim '{\"player\": \"NAME\"}' --connect HOST:PORT");
    PF_TRY(read_invite(args, desc, error));
    PF_TRY(pf_settings_read(args, args->words[0], &desc->game, &desc->options, error));
    PF_TRY(pf_args_number(args, "seed", 0, UINT64_MAX, &desc->seed, error));
    return desc->invite ? PF_OK : read_seats(args, desc, error);
}

static pf_status read_keys(const pf_args *args, const pf_remote_episode_desc *desc,
                           pf_keymap *keymap, pf_error *error) {
    static const char *const names[PF_MAX_SEATS] = {"keys", "keys2"};
    if (!desc->shared && pf_args_has(args, names[1]))
        return PF_FAIL(error, PF_INVALID, NULL, "--keys2 is for a second person: --opponent me");
    pf_keymap_init(keymap, desc->game, desc->shared);
    keymap->no_pause = desc->by_invite;
    const char *list;
    for (int seat = 0; seat < PF_MAX_SEATS; seat++)
        for (size_t i = 0; (list = pf_args_at(args, names[seat], i)); i++)
            if (pf_keymap_choose(keymap, seat, list, error) != PF_OK)
                return PF_FAIL(error, PF_INVALID, NULL, "--%s: %s", names[seat], error->message);
    return PF_OK;
}

static void print_result(const pf_remote_episode *episode) {
    const pf_remote_episode_desc *desc = &episode->desc;
    int lead = pf_sign(episode->returns[desc->seat]);
    if (!episode->terminated)
        printf("%s.", episode->truncated ? "The game reached its step limit" : "You left the game");
    else if (!desc->game->contest)
        printf("Game over.");
    else if (lead == 0)
        printf("It is a draw.");
    else if (desc->shared)
        printf("Player %d wins.", lead > 0 ? 1 : 2);
    else
        printf("You %s.", lead > 0 ? "win" : "lose");
    if (desc->shared)
        printf(" Scores: %" PRId64 " and %" PRId64 ".\n", episode->scores[0], episode->scores[1]);
    else
        printf(" Score: %" PRId64 ".\n", episode->scores[desc->seat]);
}

static pf_status print_record(pf_remote_episode *episode, pf_error *error) {
    static const char *const fields[] = {"rank", "player", "score", "episodes", "replay", NULL};
    if (!episode->replay && episode->reason.size)
        return PF_FAIL(error, PF_IO, NULL, "the game was not stored: %s",
                       pf_buffer_text(&episode->reason));
    if (episode->replay) // a ranked game that was left has never shown its seed
        printf("Replay %" PRId64 "%s%s.\n", episode->replay, episode->seed.size ? ", seed " : "",
               pf_buffer_text(&episode->seed));
    if (episode->desc.daily && !pf_remote_episode_over(episode))
        printf("That was your one try for today.\n");
    else if (episode->desc.ranked && !pf_remote_episode_over(episode))
        printf("A ranked game that is left counts as the worst result in your mean.\n");
    if (!episode->board.size) {
        const char *reason = pf_buffer_text(&episode->reason);
        if (*reason && pf_remote_episode_over(episode) && !episode->desc.shared &&
            !episode->desc.by_invite)
            printf("It is on no table: %s%s.\n", reason,
                   strstr(reason, "no player") ? " (give --player NAME)" : "");
        return PF_OK;
    }
    const cJSON *rows = NULL;
    PF_TRY(pf_remote_episode_table(episode, &rows, error));
    if (!cJSON_GetArraySize(rows))
        return PF_OK;
    printf("\n%s, %s board\n\n", episode->desc.game->title, pf_buffer_text(&episode->board));
    return pf_rows_print(rows, fields, PF_FORMAT_TABLE, error);
}

static pf_status play(pf_remote_episode *episode, const pf_args *args, pf_keymap *keymap,
                      pf_error *error) {
    const pf_game *game = episode->desc.game;
    if (game != keymap->game) { // the invite was to another
        pf_keymap_init(keymap, game, false);
        keymap->no_pause = true;
    }
    pf_buffer greeting = {0};
    pf_buffer_puts(&greeting, "Waiting for the other player.");
    if (episode->invite.size)
        pf_buffer_printf(
            &greeting, " They join with:\nplayfield play %s --connect %s \\\n    --join %s",
            game->name, pf_args_text(args, "connect", ""), pf_buffer_text(&episode->invite));
    pf_status status = pf_play_loop_run(episode, keymap, pf_buffer_text(&greeting), error);
    pf_buffer_free(&greeting);
    PF_TRY(status);
    printf("%s\n", pf_buffer_text(&episode->text));
    print_result(episode);
    PF_TRY(pf_remote_episode_close(episode, error));
    return print_record(episode, error);
}

static pf_status run(const pf_args *args, pf_error *error) {
    pf_remote_episode_desc desc;
    pf_keymap keymap;
    PF_TRY(read_desc(args, &desc, error));
    PF_TRY(read_keys(args, &desc, &keymap, error));
    PF_TRY(pf_terminal_check(error));
    pf_play_daemon host;
    pf_remote_episode episode = {0};
    pf_status status = pf_play_daemon_open(&host, args, error);
    if (status == PF_OK)
        status = pf_remote_episode_open(&episode, &desc, &host.remote, error);
    if (status == PF_OK)
        status = play(&episode, args, &keymap, error);
    pf_remote_episode_free(&episode);
    pf_play_daemon_close(&host);
    return status;
}

const pf_command pf_command_play = {
    .name = "play",
    .usage = "GAME",
    .summary = "Play a game in the terminal",
    .details =
        "The keys are shown under the game. p pauses, and q or Ctrl-C leaves. The game is\n"
        "recorded in --db, or on the daemon at --connect. Two people who move at once share\n"
        "the keyboard: letters and space for one, arrows and enter for the other.\n"
        "Tab skips an opponent's moves. For two terminals, one --invite and the other --join.",
    .example =
        "playfield play pong --opponent vic:level=3 --player Ada --ranked --keys up=k,down=j",
    .min_words = 1,
    .max_words = 1,
    .flags = {flags, pf_settings_flags, pf_remote_flags},
    .run = run,
};
