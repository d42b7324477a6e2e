// The tables, and the way from any older version of them to this one.
#include "db/schema.h"

#include <inttypes.h>
#include <stdio.h>

#include "db/sql.h"

// Seeds and hashes are the same 64 bits as signed integers. Times are milliseconds since 1970.
// AUTOINCREMENT keeps an id from being used again.
static const char version_1[] =
    "CREATE TABLE score_tables (\n"
    "  id INTEGER PRIMARY KEY,\n"
    "  game TEXT NOT NULL, rules INTEGER NOT NULL, options TEXT NOT NULL, seat INTEGER NOT NULL,\n"
    "  opponent TEXT NOT NULL, opponent_version INTEGER NOT NULL, board TEXT NOT NULL,\n"
    "  worst_return INTEGER NOT NULL,\n"
    "  win_or_lose INTEGER NOT NULL, -- returns lie in -1..1\n"
    "  players INTEGER NOT NULL DEFAULT 0, episodes INTEGER NOT NULL DEFAULT 0,\n"
    "  UNIQUE (game, rules, options, seat, opponent, opponent_version, board)\n"
    ") STRICT;\n"

    "CREATE TABLE replays (\n"
    "  id INTEGER PRIMARY KEY AUTOINCREMENT, at_ms INTEGER NOT NULL,\n"
    "  game TEXT NOT NULL, rules INTEGER NOT NULL, options TEXT NOT NULL, seed INTEGER NOT NULL,\n"
    "  ticks INTEGER NOT NULL, ending TEXT NOT NULL, score_0 INTEGER NOT NULL, score_1 INTEGER,\n"
    "  hash INTEGER NOT NULL, checksum INTEGER NOT NULL,\n"
    "  policies TEXT NOT NULL, policy_versions TEXT NOT NULL, imported INTEGER NOT NULL,\n"
    "  player TEXT, seat INTEGER,\n"
    "  second_player TEXT, -- in seat 1 of a shared game\n"
    "  client TEXT, bytes INTEGER NOT NULL,\n"
    "  score_table INTEGER REFERENCES score_tables, -- the one that it entered\n"
    "  entered_return INTEGER,\n"
    "  entered_score INTEGER, -- NULL unless it holds a score\n"
    "  actions BLOB NOT NULL\n"
    ") STRICT;\n"
    "CREATE INDEX replays_by_game ON replays (game);\n"
    "CREATE INDEX replays_by_player ON replays (player) WHERE player IS NOT NULL;\n"
    "CREATE INDEX replays_by_second_player ON replays (second_player)\n"
    "  WHERE second_player IS NOT NULL;\n"
    "CREATE INDEX replays_without_score ON replays (at_ms) WHERE entered_score IS NULL;\n"

    "CREATE TABLE entered_seeds (\n"
    "  game TEXT NOT NULL, seed INTEGER NOT NULL, PRIMARY KEY (game, seed)\n"
    ") STRICT, WITHOUT ROWID;\n"

    "CREATE TABLE standings (\n"
    "  score_table INTEGER NOT NULL REFERENCES score_tables,\n"
    "  day INTEGER NOT NULL, -- since 1970, or -1 for all time\n"
    "  player TEXT NOT NULL,\n"
    "  episodes INTEGER NOT NULL, total INTEGER NOT NULL, squares REAL NOT NULL, -- of returns\n"
    "  unfinished INTEGER NOT NULL, low REAL,\n"
    "  best INTEGER, best_replay INTEGER, best_at_ms INTEGER,\n"
    "  PRIMARY KEY (score_table, player, day) -- so that both of an episode's rows share a page\n"
    ") STRICT, WITHOUT ROWID;\n"
    "CREATE INDEX standings_by_best ON standings (score_table, day, best DESC, best_replay)\n"
    "  WHERE best IS NOT NULL;\n"
    "CREATE INDEX standings_by_mean ON standings (score_table, day, low DESC, best_replay)\n"
    "  WHERE low IS NOT NULL;\n"

    "CREATE TABLE jobs (\n"
    "  id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL, submitter TEXT,\n"
    "  state TEXT NOT NULL, progress REAL NOT NULL,\n"
    "  submitted_ms INTEGER NOT NULL, started_ms INTEGER, ended_ms INTEGER, error TEXT,\n"
    "  bytes INTEGER NOT NULL,\n"
    "  request TEXT NOT NULL, checkpoint BLOB, result TEXT, report TEXT\n"
    ") STRICT;\n"
    "CREATE INDEX jobs_by_submitter ON jobs (submitter);\n"

    "CREATE TABLE usage (\n"
    "  client TEXT PRIMARY KEY, bytes INTEGER NOT NULL\n"
    ") STRICT, WITHOUT ROWID;\n"
    "CREATE INDEX usage_by_bytes ON usage (bytes);\n";

// Each use names one replay, table or job, and goes when that does.
static const char version_2[] = "CREATE TABLE assets (\n"
                                "  id INTEGER PRIMARY KEY, hash TEXT NOT NULL UNIQUE,\n"
                                "  type TEXT NOT NULL, is_text INTEGER NOT NULL,\n"
                                "  at_ms INTEGER NOT NULL, -- when it was last sent\n"
                                "  client TEXT, bytes INTEGER NOT NULL, content BLOB NOT NULL\n"
                                ") STRICT;\n"
                                "CREATE INDEX assets_by_age ON assets (at_ms);\n"
                                "CREATE TABLE asset_uses (\n"
                                "  asset INTEGER NOT NULL REFERENCES assets,\n"
                                "  replay INTEGER REFERENCES replays ON DELETE CASCADE,\n"
                                "  score_table INTEGER REFERENCES score_tables ON DELETE CASCADE,\n"
                                "  job INTEGER REFERENCES jobs ON DELETE CASCADE,\n"
                                "  UNIQUE (asset, score_table)\n"
                                ") STRICT;\n"
                                "CREATE INDEX asset_uses_by_replay ON asset_uses (replay);\n"
                                "CREATE INDEX asset_uses_by_job ON asset_uses (job);\n";

// An entry without a player is a built-in policy, there to compare with. A meeting belongs to the
// later of its entries, and has no other in a game that is no contest.
static const char version_3[] =
    "CREATE TABLE leagues (\n"
    "  id INTEGER PRIMARY KEY AUTOINCREMENT,\n"
    "  game TEXT NOT NULL, rules INTEGER NOT NULL, options TEXT NOT NULL,\n"
    "  contest INTEGER NOT NULL, seed INTEGER NOT NULL, -- which is never shown\n"
    "  UNIQUE (game, rules, options)\n"
    ") STRICT;\n"
    "CREATE TABLE league_entries (\n"
    "  id INTEGER PRIMARY KEY AUTOINCREMENT,\n"
    "  league INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,\n"
    "  policy TEXT NOT NULL, player TEXT, client TEXT, at_ms INTEGER NOT NULL,\n"
    "  work INTEGER NOT NULL DEFAULT 0, -- that its meetings have cost\n"
    "  UNIQUE (league, policy)\n"
    ") STRICT;\n"
    "CREATE INDEX league_entries_by_client ON league_entries (client);\n"
    "CREATE TABLE league_meetings (\n"
    "  id INTEGER PRIMARY KEY AUTOINCREMENT,\n"
    "  entry INTEGER NOT NULL REFERENCES league_entries ON DELETE CASCADE,\n"
    "  other INTEGER REFERENCES league_entries ON DELETE CASCADE,\n"
    "  seeds INTEGER NOT NULL DEFAULT 0,\n"
    "  total INTEGER NOT NULL DEFAULT 0, squares REAL NOT NULL DEFAULT 0, -- of each seed's "
    "result\n"
    "  due INTEGER NOT NULL DEFAULT 1, error TEXT\n"
    ") STRICT;\n"
    "CREATE INDEX league_meetings_by_entry ON league_meetings (entry);\n"
    "CREATE INDEX league_meetings_by_other ON league_meetings (other);\n"
    "CREATE INDEX league_meetings_due ON league_meetings (seeds) WHERE due AND error IS NULL;\n"
    "CREATE TABLE league_submissions (\n"
    "  day INTEGER NOT NULL, client TEXT NOT NULL, count INTEGER NOT NULL,\n"
    "  PRIMARY KEY (day, client)\n"
    ") STRICT, WITHOUT ROWID;\n"
    "ALTER TABLE asset_uses ADD league_entry INTEGER REFERENCES league_entries ON DELETE CASCADE;\n"
    "CREATE INDEX asset_uses_by_league_entry ON asset_uses (league_entry)\n"
    "  WHERE league_entry IS NOT NULL;\n";

// A table's `max_steps` is 0 for the game's own cap. A standing's `day` may now be a week or a
// month; see calendar.h.
static const char version_4[] =
    "ALTER TABLE jobs ADD strikes INTEGER NOT NULL DEFAULT 0;\n"
    "ALTER TABLE jobs ADD unlimited INTEGER NOT NULL DEFAULT 0;\n"
    "CREATE INDEX jobs_by_end ON jobs (ended_ms, bytes) WHERE ended_ms IS NOT NULL;\n"

    "CREATE TABLE new_tables (\n"
    "  id INTEGER PRIMARY KEY,\n"
    "  game TEXT NOT NULL, rules INTEGER NOT NULL, options TEXT NOT NULL, seat INTEGER NOT NULL,\n"
    "  opponent TEXT NOT NULL, opponent_version INTEGER NOT NULL, board TEXT NOT NULL,\n"
    "  worst_return INTEGER NOT NULL,\n"
    "  win_or_lose INTEGER NOT NULL, -- returns lie in -1..1\n"
    "  players INTEGER NOT NULL DEFAULT 0, episodes INTEGER NOT NULL DEFAULT 0,\n"
    "  max_steps INTEGER NOT NULL, realtime INTEGER NOT NULL,\n"
    "  UNIQUE (game, rules, options, seat, opponent, opponent_version, board,\n"
    "          max_steps, realtime)\n"
    ") STRICT;\n"
    "INSERT INTO new_tables SELECT *, 0, 0 FROM score_tables;\n"
    "DROP TABLE score_tables;\n"
    "ALTER TABLE new_tables RENAME TO score_tables;\n"

    "ALTER TABLE replays ADD kept INTEGER NOT NULL DEFAULT 0;\n"
    "ALTER TABLE replays ADD played TEXT;\n"
    "ALTER TABLE replays ADD challenge INTEGER;\n"
    "UPDATE replays SET kept = 1 WHERE id IN (SELECT best_replay FROM standings WHERE day = -1);\n"
    "DROP INDEX replays_without_score;\n"
    "CREATE INDEX replays_to_prune ON replays (at_ms) WHERE NOT kept;\n"
    "CREATE INDEX replays_by_client ON replays (client) WHERE NOT kept AND client IS NOT NULL;\n"

    "ALTER TABLE entered_seeds ADD player TEXT;\n"
    "ALTER TABLE entered_seeds ADD score INTEGER;\n"
    "UPDATE entered_seeds SET player = r.player, score = entered_score\n"
    "  FROM replays r JOIN score_tables t ON t.id = score_table\n"
    "  WHERE board = 'open' AND r.game = entered_seeds.game AND r.seed = entered_seeds.seed;\n"

    "INSERT INTO standings SELECT score_table, period, player, episodes, total, squares, 0, NULL,\n"
    "  best, best_replay, best_at_ms FROM (\n"
    "    SELECT score_table, period, player, sum(episodes) OVER whole AS episodes,\n"
    "      sum(total) OVER whole AS total, sum(squares) OVER whole AS squares,\n"
    "      best, best_replay, best_at_ms, row_number() OVER (whole ORDER BY best DESC, day) AS n\n"
    "    FROM (SELECT *, 1000000 + (day + 3) / 7 AS period FROM standings WHERE day >= 0\n"
    "      UNION ALL SELECT *, 2000000 + (strftime('%Y', day * 86400, 'unixepoch') - 1970) * 12\n"
    "        + strftime('%m', day * 86400, 'unixepoch') - 1 FROM standings WHERE day >= 0)\n"
    "    WINDOW whole AS (PARTITION BY score_table, period, player)) WHERE n = 1;\n"
    "UPDATE standings SET low = cautious_mean(standings.episodes, total, unfinished, "
    "worst_return,\n"
    "  win_or_lose) FROM score_tables t WHERE t.id = score_table AND board = 'ranked';\n"

    "CREATE TABLE players (\n"
    "  name TEXT PRIMARY KEY,\n"
    "  digest BLOB, client TEXT, at_ms INTEGER, -- of its token and its claim, if it is claimed\n"
    "  banned INTEGER NOT NULL DEFAULT 0\n"
    ") STRICT, WITHOUT ROWID;\n"
    "CREATE INDEX players_by_client ON players (client, at_ms);\n"
    "CREATE TABLE challenges (\n"
    "  day INTEGER NOT NULL, game TEXT NOT NULL, seed INTEGER NOT NULL, PRIMARY KEY (day, game)\n"
    ") STRICT, WITHOUT ROWID;\n"
    "CREATE TABLE challenge_tries (\n"
    "  day INTEGER NOT NULL, game TEXT NOT NULL, player TEXT NOT NULL,\n"
    "  PRIMARY KEY (day, game, player)\n"
    ") STRICT, WITHOUT ROWID;\n"
    "CREATE TABLE parked_games (\n"
    "  id INTEGER PRIMARY KEY, facts TEXT NOT NULL, episode BLOB NOT NULL, tape BLOB\n"
    ") STRICT;\n";

// See filing.h.
static const char version_5[] =
    "CREATE TABLE filing (\n"
    "  last_replay INTEGER NOT NULL, -- the replays up to this one are in player_replays\n"
    "  last_seed INTEGER NOT NULL, -- and up to this one their seeds are in entered_seeds\n"
    "  at_ms INTEGER NOT NULL\n"
    ") STRICT;\n"
    "INSERT INTO filing SELECT ifnull(max(id), 0), ifnull(max(id), 0), 0 FROM replays;\n"

    "CREATE TABLE player_replays (\n"
    "  name TEXT NOT NULL, id INTEGER NOT NULL, PRIMARY KEY (name, id)\n"
    ") STRICT, WITHOUT ROWID;\n"
    "INSERT INTO player_replays SELECT player, id FROM replays\n"
    "  WHERE player NOTNULL ORDER BY player, id;\n"
    "DROP INDEX replays_by_player;\n"
    "CREATE TRIGGER replay_deleted AFTER DELETE ON replays BEGIN\n"
    "  DELETE FROM player_replays WHERE name = old.player AND id = old.id;\n"
    "END;\n"
    "CREATE TRIGGER replay_renamed AFTER UPDATE OF player ON replays BEGIN\n"
    "  DELETE FROM player_replays WHERE name = old.player AND id = old.id;\n"
    "  INSERT INTO player_replays SELECT new.player, new.id\n"
    "    WHERE new.player NOTNULL AND new.id <= (SELECT last_replay FROM filing);\n"
    "END;\n"

    "CREATE TABLE unfiled_sums (\n"
    "  score_table INTEGER NOT NULL, player TEXT NOT NULL,\n"
    "  day INTEGER NOT NULL, week INTEGER NOT NULL, month INTEGER NOT NULL, -- and all time\n"
    "  episodes INTEGER NOT NULL, total INTEGER NOT NULL, squares REAL NOT NULL, -- to add\n"
    "  unfinished INTEGER NOT NULL, -- to replace\n"
    "  PRIMARY KEY (score_table, player)\n"
    ") STRICT, WITHOUT ROWID;\n";

// The standings of version 5, with their unfiled sums.
#define SUMS_APPLY                                                                                 \
    "u.score_table = s.score_table AND u.player = s.player AND s.day IN (-1, u.day, week, month)"
#define SUMMED_LOW                                                                                 \
    PF_LOW_ON("s.score_table", "s.episodes + u.episodes", "s.total + u.total", "u.unfinished")

// What version 5 left unfiled is filed. From here on, an unfiled replay's result is in its row
// alone. For buckets, see seeds.h.
static const char version_6[] =
    "UPDATE standings AS s SET episodes = s.episodes + u.episodes, total = s.total + u.total,\n"
    "  squares = s.squares + u.squares, unfinished = u.unfinished, low = " SUMMED_LOW "\n"
    "  FROM unfiled_sums u WHERE " SUMS_APPLY ";\n"
    "DROP TABLE unfiled_sums;\n"
    "INSERT OR IGNORE INTO entered_seeds (game, seed) SELECT game, seed FROM replays, filing\n"
    "  WHERE id > last_seed AND score_table NOTNULL;\n"
    "INSERT OR IGNORE INTO player_replays SELECT player, id FROM replays, filing\n"
    "  WHERE id > last_replay AND player NOTNULL;\n"
    "UPDATE filing SET (last_replay, last_seed) =\n"
    "  (SELECT ifnull(max(id), 0), ifnull(max(id), 0) FROM replays);\n"
    "ALTER TABLE filing DROP at_ms;\n"

    "ALTER TABLE filing ADD seed_key BLOB;\n"
    "UPDATE filing SET seed_key = randomblob(16);\n"
    "CREATE TABLE new_seeds (\n"
    "  bucket INTEGER NOT NULL, seed INTEGER NOT NULL, game TEXT NOT NULL,\n"
    "  player TEXT, score INTEGER, -- of an open entry\n"
    "  PRIMARY KEY (bucket, seed, game)\n"
    ") STRICT, WITHOUT ROWID;\n"
    "INSERT INTO new_seeds SELECT seed_bucket(seed_key, seed), seed, game, player, score\n"
    "  FROM filing, entered_seeds ORDER BY 1, 2;\n"
    "DROP TABLE entered_seeds;\n"
    "ALTER TABLE new_seeds RENAME TO entered_seeds;\n"

    "ALTER TABLE replays ADD unfinished INTEGER;\n"
    "ALTER TABLE player_replays ADD remaining INTEGER NOT NULL DEFAULT 1;\n"
    "ALTER TABLE player_replays ADD offsets TEXT NOT NULL DEFAULT '[0]';\n"
    "DROP TRIGGER replay_renamed;\n"
    "DROP TRIGGER replay_deleted;\n"
    "CREATE TRIGGER replay_deleted AFTER DELETE ON replays BEGIN\n"
    "  UPDATE player_replays SET remaining = remaining - 1 WHERE name = old.player AND id =\n"
    "    (SELECT max(id) FROM player_replays WHERE name = old.player AND id <= old.id);\n"
    "END;\n"
    "CREATE TRIGGER run_emptied AFTER UPDATE OF remaining ON player_replays\n"
    "WHEN new.remaining = 0 BEGIN\n"
    "  DELETE FROM player_replays WHERE name = new.name AND id = new.id;\n"
    "END;\n";

// These let a connection that only reads take an older file as if it had been migrated, but for its
// weeks and months.
static const char AS_VERSION_2[] = "CREATE TEMP TABLE assets (hash, type, is_text, content)";
static const char AS_VERSION_3[] = "CREATE TEMP TABLE leagues (id, game, rules, options);"
                                   "CREATE TEMP TABLE league_entries (league, player)";
static const char AS_VERSION_4[] =
    "CREATE TEMP VIEW score_tables AS SELECT *, 0 AS max_steps, 0 AS realtime"
    " FROM main.score_tables;"
    "CREATE TEMP VIEW players AS SELECT '' AS name, NULL AS digest WHERE FALSE;"
    "CREATE TEMP VIEW challenges AS SELECT 0 AS day, '' AS game, 0 AS seed WHERE FALSE";
static const char AS_VERSION_6[] =
    "CREATE TEMP VIEW filing AS SELECT max(id) AS last_replay FROM main.replays;"
    "CREATE TEMP VIEW player_replays AS SELECT player AS name, id, '[0]' AS offsets"
    " FROM main.replays";
static const char REPLAYS_OF_VERSION_1[] =
    "CREATE TEMP VIEW replays AS SELECT *, NULL AS played, NULL AS challenge, NULL AS unfinished"
    " FROM main.replays";
static const char REPLAYS_OF_VERSION_4[] =
    "CREATE TEMP VIEW replays AS SELECT *, NULL AS unfinished FROM main.replays";
static const char STANDINGS_OF_VERSION_5[] =
    "CREATE TEMP VIEW standings AS SELECT s.score_table, s.day, s.player, best, best_replay,"
    " best_at_ms, s.episodes + ifnull(u.episodes, 0) AS episodes,"
    " s.total + ifnull(u.total, 0) AS total, ifnull(u.unfinished, s.unfinished) AS unfinished,"
    " iif(u.player IS NULL, low, " SUMMED_LOW ") AS low"
    " FROM main.standings s LEFT JOIN unfiled_sums u ON " SUMS_APPLY;

void pf_schema_adapt(pf_sql *sql, int version) {
    if (version < 2)
        pf_sql_script(sql, AS_VERSION_2);
    if (version < 3)
        pf_sql_script(sql, AS_VERSION_3);
    if (version < 4)
        pf_sql_script(sql, AS_VERSION_4);
    if (version < 6) {
        pf_sql_script(sql, AS_VERSION_6);
        pf_sql_script(sql, version < 4 ? REPLAYS_OF_VERSION_1 : REPLAYS_OF_VERSION_4);
    }
    if (version == 5)
        pf_sql_script(sql, STANDINGS_OF_VERSION_5);
}

// Only a file's first write can set these. Each score changes a few scattered pages, so small pages
// mean fewer bytes to sync; vacuuming lets pruning give space back.
static const char BEGIN_NEW_FILE[] =
    "PRAGMA page_size = 2048; BEGIN; PRAGMA auto_vacuum = INCREMENTAL";

static const char *const steps[] = {version_1, version_2, version_3,
                                    version_4, version_5, version_6};

const pf_schema pf_schema_current = {steps, PF_COUNT(steps)};

pf_status pf_schema_check_marks(const pf_schema *schema, int64_t application_id, int64_t version,
                                pf_error *error) {
    if (application_id != PF_APPLICATION_ID || version < 1)
        return PF_FAIL(error, PF_IO, NULL,
                       "not a Playfield database: this SQLite file is another program's");
    if (version > schema->version)
        return PF_FAIL(error, PF_IO, NULL,
                       "written by a newer Playfield: its schema is version %" PRId64
                       ", and this release knows up to %d",
                       version, schema->version);
    return PF_OK;
}

// Checks that every column and index of a new database of this version is there.
static pf_status check_tables(const pf_schema *schema, pf_sql *sql, int version, pf_error *error) {
    pf_sql *model;
    PF_TRY(pf_sql_open(&model, ":memory:", SQLITE_OPEN_READWRITE, NULL, error));
    for (int step = 0; step < version; step++)
        pf_sql_script(model, schema->steps[step]);
    sqlite3_stmt *wanted = pf_sql_query(model,
                                        "SELECT s.name, c.name FROM sqlite_schema s"
                                        " LEFT JOIN pragma_table_info(s.name) c",
                                        NULL, 0);
    pf_status status = PF_OK;
    while (status == PF_OK && pf_sql_next(model, wanted)) {
        const char *name = pf_sql_text(wanted, 0), *column = pf_sql_text(wanted, 1);
        if (!SQL_RUN(sql,
                     "SELECT 1 FROM sqlite_schema s LEFT JOIN pragma_table_info(s.name) c"
                     " WHERE s.name = ? AND c.name IS ?",
                     SQL_TEXT(name), SQL_TEXT(column)))
            status = PF_FAIL(error, PF_IO, NULL, "the database is damaged: it lacks %s%s%s", name,
                             column ? "." : "", column ? column : "");
    }
    if (status == PF_OK)
        status = pf_sql_status(model, error);
    pf_sql_close(model);
    PF_TRY(pf_sql_status(sql, error));
    return status;
}

pf_status pf_schema_check(const pf_schema *schema, pf_sql *sql, int *version, pf_error *error) {
    int64_t application_id = pf_sql_run(sql, "PRAGMA application_id");
    *version = (int)pf_sql_run(sql, "PRAGMA user_version");
    int64_t objects = pf_sql_run(sql, "SELECT count(*) FROM sqlite_schema");
    PF_TRY(pf_sql_status(sql, error));
    if (!application_id && !*version && !objects)
        return PF_OK;
    PF_TRY(pf_schema_check_marks(schema, application_id, *version, error));
    return check_tables(schema, sql, *version, error);
}

pf_status pf_schema_migrate(const pf_schema *schema, pf_sql *sql, int version, pf_error *error) {
    if (version == schema->version)
        return PF_OK;
    pf_sql_script(sql, "PRAGMA foreign_keys = OFF"); // a step may rebuild a table
    pf_sql_script(sql, version ? "BEGIN IMMEDIATE" : BEGIN_NEW_FILE);
    for (; version < schema->version; version++)
        pf_sql_script(sql, schema->steps[version]);
    char marks[80];
    snprintf(marks, sizeof marks, "PRAGMA application_id = %d; PRAGMA user_version = %d",
             PF_APPLICATION_ID, version);
    pf_sql_script(sql, marks);
    PF_TRY(pf_sql_end(sql, true, error));
    pf_sql_script(sql, "PRAGMA foreign_keys = ON");
    return pf_sql_end(sql, false, error);
}
