// Reads a spreadsheet's CSV, whether its cells are parted by commas, semicolons or tabs.
#pragma once

#include "proto/arena.h"
#include "sim/core/error.h"

enum { PF_CSV_COLUMNS = 72 };

// A row that has something in it. Its cells are trimmed, and those past `count` are "".
typedef struct pf_csv_row pf_csv_row;
struct pf_csv_row {
    pf_csv_row *next;
    int line, count;
    const char *cells[PF_CSV_COLUMNS];
};

// Reads UTF-8 with LF line ends into rows that live in the arena. A byte order mark may begin any
// row, as when files are joined.
pf_status pf_csv_read(const char *text, pf_arena *arena, pf_csv_row **first, pf_error *error);
