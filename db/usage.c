// How many bytes each client has stored.
#include "db/usage.h"

#include "db/sql.h"

void pf_usage_add(pf_sql *sql, const char *client, int64_t bytes) {
    if (!client || !bytes)
        return;
    SQL_RUN(sql, "INSERT INTO usage VALUES (?1, ?2) ON CONFLICT DO UPDATE SET bytes = bytes + ?2",
            SQL_TEXT(client), SQL_INT(bytes));
    if (bytes < 0)
        SQL_RUN(sql, "DELETE FROM usage WHERE client = ? AND bytes <= 0", SQL_TEXT(client));
}

// The list is a run of terminated names.
void pf_usage_list_full(pf_sql *sql, uint64_t max_bytes, pf_buffer *list) {
    sqlite3_stmt *rows = SQL_QUERY(sql, "SELECT client FROM usage WHERE bytes >= ?",
                                   SQL_INT(max_bytes > INT64_MAX ? INT64_MAX : max_bytes));
    while (pf_sql_next(sql, rows)) {
        pf_buffer_puts(list, pf_sql_text(rows, 0));
        pf_buffer_putc(list, '\0');
    }
}

bool pf_usage_is_listed(const pf_buffer *list, const char *client) {
    for (size_t at = 0; at < list->size; at += strlen(list->data + at) + 1)
        if (strcmp(list->data + at, client) == 0)
            return true;
    return false;
}
