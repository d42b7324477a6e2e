#include "db/intake.h"

#include "db/actions.h"
#include "db/assets.h"
#include "db/entry.h"
#include "db/filing.h"
#include "db/scores.h"
#include "db/seeds.h"
#include "db/sql.h"
#include "db/tally.h"
#include "db/usage.h"

enum { COLUMNS = 26, ROWS_AT_ONCE = 16 };

static const char *ending_of(const pf_replay *replay) {
    if (replay->terminated)
        return "terminated";
    return replay->truncated ? "truncated" : "abandoned";
}

static const char *or_null(const char *text) {
    return text[0] ? text : NULL;
}

static void write_options(const pf_entry *entry, pf_json *json) {
    pf_options_write(entry->replay.game->options, &entry->replay.options, json, NULL);
}

static void write_policies(const pf_entry *entry, pf_json *json) {
    pf_json_array(json, NULL);
    for (int seat = 0; seat < entry->replay.seats; seat++) {
        const pf_policy *policy = &entry->policies[seat];
        pf_buffer spec = {0};
        if (policy->kind)
            pf_policy_print(policy, &spec);
        pf_json_string(json, NULL, policy->kind ? pf_buffer_text(&spec) : NULL);
        json->out->failed |= spec.failed;
        pf_buffer_free(&spec);
    }
    pf_json_array_end(json);
}

static void write_versions(const pf_entry *entry, pf_json *json) {
    pf_json_array(json, NULL);
    for (int seat = 0; seat < entry->replay.seats; seat++)
        if (entry->policies[seat].kind)
            pf_json_int(json, NULL, entry->policies[seat].kind->version);
        else
            pf_json_null(json, NULL);
    pf_json_array_end(json);
}

// How it was played, where that is not the usual way.
static void write_manner(const pf_entry *entry, pf_json *json) {
    pf_json_object(json, NULL);
    if (entry->imported)
        pf_json_bool(json, "imported", true);
    if (entry->realtime)
        pf_json_bool(json, "realtime", true);
    if (entry->turn_ms)
        pf_json_int(json, "turn_ms", entry->turn_ms);
    if (entry->repeat > 1)
        pf_json_int(json, "repeat", entry->repeat);
    if (entry->sticky)
        pf_json_float(json, "sticky", (float)((double)entry->sticky / 0x1p32));
    pf_json_object_end(json);
}

pf_status pf_intake_pack(__attribute__((unused)) pf_sql *sql, pf_write *write, pf_error *error) {
    static void (*const texts[])(const pf_entry *, pf_json *) = {write_options, write_policies,
                                                                 write_versions, write_manner};
    pf_entry *entry = (pf_entry *)write;
    pf_buffer *out = &entry->columns;
    pf_buffer_free(out); // of a try that failed
    PF_TRY(pf_db_actions_pack(&entry->replay, out, error));
    entry->packed_size = out->size;
    for (size_t i = 0; i < PF_COUNT(texts); i++) {
        texts[i](entry, &(pf_json){.out = out});
        pf_buffer_putc(out, '\0');
    }
    if (out->failed || entry->assets.items.failed)
        return PF_FAIL_MEMORY(error);
    entry->bytes = PF_ROW_BYTES + entry->packed_size + strlen(out->data + entry->packed_size);
    return PF_OK;
}

static pf_stored claim_seed(pf_sql *sql, const pf_entry *entry) {
    bool open = entry->claim.board == PF_BOARD_OPEN;
    SQL_RUN(sql,
            "INSERT INTO entered_seeds VALUES (seed_bucket(" PF_SEED_KEY ", ?2), ?2, ?1, ?3, ?4)"
            " ON CONFLICT DO UPDATE SET score = ?4 WHERE player = ?3 AND score < ?4",
            SQL_TEXT(entry->replay.game->name), SQL_INT(entry->replay.seed),
            SQL_TEXT(open ? entry->player : NULL),
            SQL_INT_IF(open, entry->replay.scores[entry->seat]));
    if (sqlite3_changes(sql->handle) || !open)
        return entry->claim;
    return (pf_stored){.reason = "its seed has already been entered in this game, and only a "
                                 "better score by the same player enters it again"};
}

static bool has_room(pf_sql *sql, const pf_entry *entry, pf_found_table *found) {
    if (!entry->cramped)
        return true;
    pf_score_table_find(sql, entry, false, found);
    return SQL_RUN(sql, "SELECT 1 FROM standings WHERE score_table = ? AND player = ?",
                   SQL_INT(found->id), SQL_TEXT(entry->player));
}

// A ranked episode enters even if its seed is taken, or taking the seed would dodge a loss; it
// takes its seed when it is filed. That seed is revealed only once it is stored, so no copy of it
// can be in the same run.
static void choose_tables(pf_sql *sql, pf_write **run, size_t count) {
    static const pf_stored no_room = {
        .reason =
            "this client's best replays fill its client_stored_bytes, so it can begin no new row"};
    pf_found_table found = {0};
    bool seeds_filed = false;
    for (size_t i = 0; i < count; i++) {
        pf_entry *entry = (pf_entry *)run[i];
        entry->table = 0;
        entry->stored =
            !entry->claim.board || has_room(sql, entry, &found) ? entry->claim : no_room;
        if (entry->stored.board && entry->stored.board != PF_BOARD_RANKED) {
            if (!seeds_filed)
                pf_file_seeds(sql);
            seeds_filed = true;
            entry->stored = claim_seed(sql, entry);
        }
        if (entry->stored.board) {
            pf_score_table_find(sql, entry, true, &found);
            entry->table = found.id;
        }
    }
}

static const char *text_after(const char *text) {
    return text + strlen(text) + 1;
}

// OR FAIL spares a statement its own journal: any failure undoes the whole transaction.
#define INSERT_REPLAYS                                                                             \
    "INSERT OR FAIL INTO replays (at_ms, game, rules, options, seed, ticks, ending, score_0,"      \
    " score_1, hash, checksum, policies, policy_versions, imported, player, seat, client, bytes,"  \
    " score_table, entered_return, entered_score, second_player, actions, played, challenge,"      \
    " unfinished) VALUES "
#define ROW "(?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
#define FOUR(rows) rows "," rows "," rows "," rows

static void bind_row(pf_sql *sql, sqlite3_stmt *insert, size_t row, const pf_entry *entry) {
    const pf_replay *replay = &entry->replay;
    const char *options = entry->columns.data + entry->packed_size;
    const char *policies = text_after(options), *versions = text_after(policies);
    int64_t table = entry->table;
    const pf_sql_value values[COLUMNS] = {
        SQL_INT(entry->at_ms),
        SQL_TEXT(replay->game->name),
        SQL_INT(replay->game->rules),
        SQL_TEXT(options),
        SQL_INT(replay->seed),
        SQL_INT(replay->ticks),
        SQL_TEXT(ending_of(replay)),
        SQL_INT(replay->scores[0]),
        SQL_INT_IF(replay->seats > 1, replay->scores[1]),
        SQL_INT(replay->hash),
        SQL_INT(replay->checksum),
        SQL_TEXT(policies),
        SQL_TEXT(versions),
        SQL_INT(entry->imported),
        SQL_TEXT(or_null(entry->player)),
        SQL_INT_IF(entry->seat >= 0, entry->seat),
        SQL_TEXT(or_null(entry->client)),
        SQL_INT(entry->bytes),
        SQL_INT_IF(table, table),
        SQL_INT_IF(table, entry->earned),
        SQL_INT_IF(pf_entry_has_score(entry), table ? replay->scores[entry->seat] : 0),
        SQL_TEXT(or_null(entry->second_player)),
        SQL_BLOB(entry->columns.data, entry->packed_size),
        SQL_TEXT(text_after(versions)),
        SQL_INT_IF(entry->challenge, entry->challenge),
        SQL_INT_IF(table, entry->unfinished)};
    pf_sql_bind(sql, insert, row * COLUMNS, values, COLUMNS);
}

// `count` is 1 or ROWS_AT_ONCE. The rows of one statement get ids that follow each other.
static void insert_rows(pf_sql *sql, pf_write **run, size_t count) {
    sqlite3_stmt *insert = pf_sql_query(
        sql, count == 1 ? INSERT_REPLAYS ROW : INSERT_REPLAYS FOUR(FOUR(ROW)), NULL, 0);
    for (size_t i = 0; i < count; i++)
        bind_row(sql, insert, i, (pf_entry *)run[i]);
    pf_sql_finish(sql, insert);
    int64_t id = sqlite3_last_insert_rowid(sql->handle) - (int64_t)count;
    for (size_t i = 0; i < count; i++) {
        pf_entry *entry = (pf_entry *)run[i];
        entry->stored.replay = ++id;
        pf_buffer_free(&entry->columns);
        pf_db_assets_keep(sql, &entry->assets, (pf_asset_user){id, entry->table},
                          or_null(entry->client));
    }
}

void pf_intake_store(pf_sql *sql, pf_write **run, size_t count) {
    choose_tables(sql, run, count);
    for (size_t at = 0, rows; at < count; at += rows) {
        rows = count - at >= ROWS_AT_ONCE ? ROWS_AT_ONCE : 1;
        insert_rows(sql, run + at, rows);
    }
    pf_tally_entries(sql, run, count);
    if (pf_filing_is_due(sql))
        pf_file_all(sql);
}
