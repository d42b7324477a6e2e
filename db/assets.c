#include "db/assets.h"

#include "db/calendar.h"
#include "db/sql.h"
#include "db/usage.h"
#include "proto/base64.h"

static int64_t store(pf_sql *sql, const pf_asset *asset, const char *client) {
    int64_t id = SQL_RUN(sql, "SELECT id FROM assets WHERE hash = ?", SQL_TEXT(asset->hash));
    if (id)
        return id;
    int64_t bytes = PF_ROW_BYTES + (int64_t)asset->content_size;
    pf_usage_add(sql, client, bytes);
    return SQL_RUN(sql,
                   "INSERT INTO assets (hash, type, is_text, at_ms, client, bytes, content)"
                   " VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id",
                   SQL_TEXT(asset->hash), SQL_TEXT(asset->type->name),
                   SQL_INT(!asset->type->binary), SQL_INT(pf_time_now_ms()), SQL_TEXT(client),
                   SQL_INT(bytes), SQL_BLOB(asset->content, asset->content_size));
}

pf_status pf_db_asset_put(pf_sql *sql, pf_write *write, pf_error *error) {
    const pf_asset_put *put = (pf_asset_put *)write;
    int64_t id = store(sql, put->asset, put->client);
    SQL_RUN(sql, "UPDATE assets SET at_ms = ? WHERE id = ?", SQL_INT(pf_time_now_ms()),
            SQL_INT(id));
    return pf_sql_status(sql, error);
}

void pf_db_assets_keep(pf_sql *sql, const pf_asset_set *assets, pf_asset_user user,
                       const char *client) {
    for (size_t i = 0; pf_asset_set_at(assets, i); i++) {
        int64_t id = store(sql, pf_asset_set_at(assets, i), client);
        SQL_RUN(sql,
                "INSERT INTO asset_uses (asset, replay, job, league_entry) VALUES (?, ?, ?, ?)",
                SQL_INT(id), SQL_INT_IF(user.replay, user.replay), SQL_INT_IF(user.job, user.job),
                SQL_INT_IF(user.league_entry, user.league_entry));
        if (user.score_table)
            SQL_RUN(sql, "INSERT OR IGNORE INTO asset_uses (asset, score_table) VALUES (?, ?)",
                    SQL_INT(id), SQL_INT(user.score_table));
    }
}

static int64_t drop(pf_sql *sql, const char *client, int64_t before_ms, int64_t most,
                    pf_holdings *removed) {
    sqlite3_stmt *rows =
        SQL_QUERY(sql,
                  "DELETE FROM assets WHERE id IN (SELECT id FROM assets a WHERE at_ms < ?1"
                  " AND (?3 IS NULL OR client = ?3)"
                  " AND NOT EXISTS (SELECT 1 FROM asset_uses WHERE asset = a.id)"
                  " ORDER BY at_ms LIMIT ?2) RETURNING client, bytes",
                  SQL_INT(before_ms), SQL_INT(most), SQL_TEXT(client));
    int64_t count = 0;
    for (; pf_sql_next(sql, rows); count++) {
        pf_usage_add(sql, pf_sql_text(rows, 0), -sqlite3_column_int64(rows, 1));
        removed->bytes += sqlite3_column_int64(rows, 1);
    }
    removed->assets += count;
    return count;
}

int64_t pf_db_assets_drop(pf_sql *sql, int64_t before_ms, int64_t most, pf_holdings *removed) {
    return drop(sql, NULL, before_ms, most, removed);
}

bool pf_db_assets_drop_own(pf_sql *sql, const char *client, int64_t before_ms,
                           pf_holdings *removed) {
    return drop(sql, client, before_ms, 1, removed);
}

enum { CONTENT, TYPE, IS_TEXT };

static pf_status find(pf_sql *sql, const char *hash, sqlite3_stmt **row, pf_error *error) {
    *row =
        SQL_QUERY(sql, "SELECT content, type, is_text FROM assets WHERE hash = ?", SQL_TEXT(hash));
    if (pf_sql_next(sql, *row))
        return PF_OK;
    PF_TRY(pf_sql_status(sql, error));
    return PF_FAIL(error, PF_NOT_FOUND, "asset", "there is no asset '%.64s'", hash);
}

pf_status pf_db_asset_fetch(void *sql, const char *hash, pf_buffer *content, pf_error *error) {
    sqlite3_stmt *row;
    PF_TRY(find(sql, hash, &row, error));
    const void *bytes = sqlite3_column_blob(row, CONTENT);
    pf_buffer_add(content, bytes, (size_t)sqlite3_column_bytes(row, CONTENT));
    return content->failed ? PF_FAIL_MEMORY(error) : PF_OK;
}

pf_status pf_db_asset_write(pf_sql *sql, const char *hash, pf_json *json, pf_error *error) {
    sqlite3_stmt *row;
    PF_TRY(find(sql, hash, &row, error));
    const char *bytes = sqlite3_column_blob(row, CONTENT);
    size_t size = (size_t)sqlite3_column_bytes(row, CONTENT);
    pf_sql_write(row, TYPE, json, "type");
    if (sqlite3_column_int(row, IS_TEXT))
        pf_json_text(json, "text", bytes ? bytes : "", size);
    else
        pf_base64_write(json, "data", bytes, size);
    return PF_OK;
}
