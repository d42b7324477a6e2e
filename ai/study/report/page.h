// A result's page: text for a terminal, its tables as CSV, or one self-contained HTML file. Every
// string that it is given is shown as text.
#pragma once

#include "ai/study/report/table.h"

typedef struct {
    pf_buffer *out;
    pf_style style;
} pf_page;

// Open and close the page.
void pf_page_begin(pf_page *page, const char *title);
void pf_page_end(pf_page *page);

// Adds a heading.
void pf_page_heading(pf_page *page, const char *text);

// Adds a paragraph.
void pf_page_note(pf_page *page, const char *format, ...) PF_PRINTF(2, 3);

// Adds a command to copy.
void pf_page_command(pf_page *page, const char *text);

// Add a game's text view, and a link that saves a file of JSON. Both are for HTML alone.
void pf_page_screen(pf_page *page, const char *text);
void pf_page_download(pf_page *page, const char *name, const pf_buffer *content);

// Adds a table, and releases it.
void pf_page_table(pf_page *page, pf_table *table);
