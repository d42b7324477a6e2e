// An episode on its way into the database, and the rules on which board it may enter.
#include "db/entry.h"

#include <stdlib.h>

#include "db/calendar.h"
#include "db/intake.h"

static pf_stored refuse(const char *reason) {
    return (pf_stored){.reason = reason};
}

// An abandoned ranked episode enters too, as a loss.
static pf_stored choose_board(const pf_entry *entry, const pf_recording *recording) {
    if (recording->shared)
        return refuse("shared games enter no table");
    if (!entry->player[0])
        return refuse("it has no player");
    if (entry->seat < 0)
        return refuse("the player held no seat");
    if (recording->rewound)
        return refuse("it was restored, cloned or imported live");
    if (recording->ranked)
        return (pf_stored){.board = recording->challenge ? PF_BOARD_DAILY : PF_BOARD_RANKED};
    if (!entry->replay.terminated && !entry->replay.truncated)
        return refuse("it was not finished");
    return (pf_stored){.board = PF_BOARD_OPEN};
}

static void hold_assets(pf_entry *entry, pf_option_list list, const pf_options *options) {
    for (size_t i = 0; i < list.count; i++)
        if (list.items[i].type == PF_OPTION_ASSET)
            pf_asset_set_add(&entry->assets, options->values[i]);
}

static void describe(pf_entry *entry, const pf_recording *recording) {
    hold_assets(entry, entry->replay.game->options, &entry->replay.options);
    for (const pf_policy *each = entry->policies; each < entry->policies + PF_MAX_SEATS; each++)
        if (each->kind)
            hold_assets(entry, each->kind->parameters, &each->parameters);
    entry->write.apply = pf_intake_pack;
    entry->write.finish = pf_intake_store;
    entry->terms = recording->setup->terms;
    entry->at_ms = pf_time_now_ms();
    entry->realtime = recording->realtime;
    entry->turn_ms = recording->turn_ms;
    entry->repeat = recording->setup->repeat;
    entry->sticky = recording->setup->sticky;
    entry->challenge = recording->challenge;
    entry->late = entry->challenge && entry->at_ms / PF_DAY_MS > entry->challenge;
    if (entry->late)
        entry->at_ms = (entry->challenge + 1) * PF_DAY_MS - 1;
    if (recording->shared) {
        entry->seat = 0;
        pf_name_copy(entry->player, sizeof entry->player, recording->seat_players[0]);
        pf_name_copy(entry->second_player, sizeof entry->second_player, recording->seat_players[1]);
    } else {
        pf_name_copy(entry->player, sizeof entry->player, recording->player);
    }
    pf_name_copy(entry->client, sizeof entry->client, recording->client);
    if (entry->seat >= 0)
        entry->earned = pf_episode_over(recording->episode) && !entry->late
                            ? recording->episode->returns[entry->seat]
                            : entry->terms.worst_return;
    entry->claim = choose_board(entry, recording);
}

pf_status pf_entry_record(pf_entry *entry, const pf_recording *recording, pf_error *error) {
    const pf_setup *setup = recording->setup;
    *entry = (pf_entry){.seat = pf_entry_seat(setup)};
    PF_TRY(pf_replay_record(&entry->replay, setup, recording->episode, recording->tape, error));
    for (int seat = 0; seat < setup->terms.seats; seat++) {
        entry->policies[seat] = setup->policies[seat];
        entry->policies[seat].table = NULL;
    }
    describe(entry, recording);
    return PF_OK;
}

static pf_status check_import(pf_entry *entry, const char *player, const char *client,
                              pf_error *error) {
    const pf_replay *replay = &entry->replay;
    char name[PF_PLAYER_SIZE] = "";
    if (player)
        PF_TRY(pf_player_spell(player, name, error));
    if (entry->seat < 0 || entry->seat >= replay->seats)
        return PF_FAIL(error, PF_INVALID, "seat", "this replay has no seat %d", entry->seat);
    pf_setup setup;
    PF_TRY(pf_setup_init(&setup, replay->game, &replay->options, error));
    pf_episode *last;
    PF_TRY(pf_replay_verify(replay, &last, error));
    describe(entry, &(pf_recording){&setup, last, .player = name, .client = client});
    free(last);
    return PF_OK;
}

pf_status pf_entry_import(pf_entry *entry, pf_replay *replay, int seat, const char *player,
                          const char *client, pf_error *error) {
    *entry = (pf_entry){.replay = *replay, .imported = true, .seat = seat};
    replay->tape = (pf_tape){0};
    pf_status status = check_import(entry, player, client, error);
    if (status != PF_OK)
        pf_entry_free(entry);
    return status;
}

void pf_entry_free(pf_entry *entry) {
    pf_replay_free(&entry->replay);
    pf_asset_set_free(&entry->assets);
    pf_buffer_free(&entry->columns);
}

int pf_entry_seat(const pf_setup *setup) {
    for (int seat = 0; seat < setup->terms.seats; seat++)
        if (!setup->policies[seat].kind)
            return seat;
    return -1;
}

const char *pf_board_name(pf_board board) {
    static const char *const names[] = {
        [PF_BOARD_RANKED] = "ranked", [PF_BOARD_OPEN] = "open", [PF_BOARD_DAILY] = "daily"};
    return names[board];
}

void pf_stored_write_entry(const pf_stored *stored, pf_json *json) {
    pf_json_bool(json, "entered", stored->board != PF_BOARD_NONE);
    if (stored->board != PF_BOARD_NONE)
        pf_json_string(json, "board", pf_board_name(stored->board));
    else
        pf_json_string(json, "reason", stored->reason);
}
