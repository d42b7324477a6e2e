#include "ai/study/report/page.h"
#include "proto/base64.h"

static const char style_sheet[] =
    "body{font:15px/1.5 system-ui,sans-serif;color:#1c2230;background:#f6f7fa;margin:0}"
    "main{max-width:920px;margin:auto;padding:16px 20px 48px}"
    "h1{font-size:26px;border-bottom:4px solid #f83;padding-bottom:8px}"
    "h2{font-size:18px;margin:32px 0 8px}"
    "pre{background:#1c2230;color:#e8ecf4;padding:12px 16px;border-radius:6px;"
    "white-space:pre-wrap;overflow-wrap:anywhere}"
    "pre.screen{white-space:pre;overflow-x:auto;font-size:13px;line-height:1.2}"
    ".wide{overflow-x:auto;margin:12px 0}"
    "table{border-collapse:collapse;background:#fff;font-variant-numeric:tabular-nums}"
    "th,td{padding:5px 12px;text-align:left;border-bottom:1px solid #dde1ea}"
    "th{background:#e9ecf3}.number{text-align:right;white-space:nowrap}"
    "figure{margin:16px 0;background:#fff;border:1px solid #dde1ea;border-radius:6px;padding:10px}"
    "figcaption{font-weight:600}svg{width:100%;height:auto;font-size:12px}"
    "svg text{fill:#454d60}.grid{stroke:#e3e6ee}.mark{fill:#2a5bd7}.band{fill:#2a5bd730}"
    ".line{stroke:#2a5bd7;stroke-width:2;fill:none}"
    ".exact{stroke:#e06000;stroke-width:1.5;stroke-dasharray:5 3}";

static void add_block(pf_page *page, const char *tag, const char *text) {
    bool html = page->style == PF_STYLE_HTML;
    if (page->style == PF_STYLE_CSV) {
        pf_table cell = PF_TABLE(text);
        pf_table_finish(&cell, page->style, page->out);
        return;
    }
    if (html)
        pf_buffer_printf(page->out, "<%s>", tag);
    pf_style_escape(page->style, text, page->out);
    if (html)
        pf_buffer_printf(page->out, "</%s>", tag);
    pf_buffer_putc(page->out, '\n');
}

// Except in HTML, leaves one empty line after what came before.
static void add_gap(pf_page *page) {
    const pf_buffer *out = page->out;
    if (page->style != PF_STYLE_HTML && out->size >= 2 && out->data[out->size - 2] != '\n')
        pf_buffer_putc(page->out, '\n');
}

void pf_page_begin(pf_page *page, const char *title) {
    if (page->style == PF_STYLE_HTML) {
        pf_buffer_puts(page->out, "<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n"
                                  "<meta name=viewport content=\"width=device-width\">\n"
                                  "<link rel=icon href=\"data:,\">\n");
        add_block(page, "title", title);
        pf_buffer_printf(page->out, "<style>%s</style>\n<main>\n", style_sheet);
    }
    add_block(page, "h1", title);
}

void pf_page_end(pf_page *page) {
    add_gap(page);
    if (page->style == PF_STYLE_HTML)
        pf_buffer_puts(page->out, "</main>\n</html>\n");
    else if (page->out->size > 0)
        page->out->size--; // the gap
}

void pf_page_heading(pf_page *page, const char *text) {
    add_gap(page);
    add_block(page, "h2", text);
}

void pf_page_note(pf_page *page, const char *format, ...) {
    pf_buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    pf_buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    add_block(page, "p", pf_buffer_text(&text));
    pf_buffer_free(&text);
}

void pf_page_command(pf_page *page, const char *text) {
    add_block(page, "pre", text);
}

void pf_page_screen(pf_page *page, const char *text) {
    pf_buffer line = {0};
    pf_buffer_puts(page->out, "<pre class=screen>");
    for (size_t size; *text; text += size + (text[size] == '\n'), line.size = 0) {
        pf_buffer_add(&line, text, size = strcspn(text, "\n"));
        pf_style_escape(PF_STYLE_HTML, pf_buffer_text(&line), page->out);
        pf_buffer_putc(page->out, '\n');
    }
    pf_buffer_puts(page->out, "</pre>\n");
    pf_buffer_free(&line);
}

void pf_page_download(pf_page *page, const char *name, const pf_buffer *content) {
    pf_buffer quoted = {0};
    pf_base64_write(&(pf_json){.out = &quoted}, NULL, content->data, content->size);
    pf_buffer_printf(
        page->out,
        "<p><a download=\"%s\" href=\"data:application/json;base64,%s>Save the replay</a>, and "
        "watch it with <code>playfield replay render %s -o game.y4m</code></p>\n",
        name, quoted.size ? pf_buffer_text(&quoted) + 1 : "\"", name);
    pf_buffer_free(&quoted);
}

void pf_page_table(pf_page *page, pf_table *table) {
    add_gap(page);
    pf_table_finish(table, page->style, page->out);
    add_gap(page);
}
