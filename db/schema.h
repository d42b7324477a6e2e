// The tables, and the way from any older version of them to this one.
#pragma once

#include "db/db.h"

enum { PF_APPLICATION_ID = 0x504c4644 }; // "PLFD"

// Step i takes a database from version i to version i + 1.
typedef struct {
    const char *const *steps;
    int version;
} pf_schema;

// This release's schema. A released step never changes: add another.
extern const pf_schema pf_schema_current;

// Refuses a file's marks unless they are Playfield's, of a version that the schema knows.
pf_status pf_schema_check_marks(const pf_schema *schema, int64_t application_id, int64_t version,
                                pf_error *error);

// Gives the version of an open database, 0 if it is empty, once its marks and tables prove right.
pf_status pf_schema_check(const pf_schema *schema, pf_sql *sql, int *version, pf_error *error);

// Prepares a connection that only reads for the queries of the current version.
void pf_schema_adapt(pf_sql *sql, int version);

// Takes the steps that follow `version`, all or none.
pf_status pf_schema_migrate(const pf_schema *schema, pf_sql *sql, int version, pf_error *error);
