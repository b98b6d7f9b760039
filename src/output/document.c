#include "output/document.h"

#include "base/files.h"

#include <string.h>

#define PRINTED_LINE_CHARS 120

static void add_html(GString *html, const char *before, const char *text, const char *after)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *escaped = g_markup_escape_text(valid, -1);
    g_string_append(html, before);
    g_string_append(html, escaped);
    g_string_append(html, after);
}

static void add_markdown(GString *markdown, const char *before, const char *text, const char *after)
{
    g_string_append(markdown, before);
    for (const char *at = text; *at; at++) {
        /* Inside a word, an underscore means nothing to Markdown. */
        gboolean in_word =
            *at == '_' && at > text && g_ascii_isalnum(at[-1]) && g_ascii_isalnum(at[1]);
        if (strchr("<>&", *at))
            g_string_append(markdown, *at == '<' ? "&lt;" : *at == '>' ? "&gt;" : "&amp;");
        else if (strchr("\\`*_[]|~$#", *at) && !in_word)
            g_string_append_c(g_string_append_c(markdown, '\\'), *at);
        else
            g_string_append_c(markdown, *at);
    }
    g_string_append(markdown, after);
}

Document document_new(const char *title)
{
    Document document = {g_string_new(NULL), g_string_new(NULL)};
    g_autofree char *path = data_path("data/report.css"), *style = NULL;
    g_file_get_contents(path, &style, NULL, NULL);
    g_string_append_printf(
        document.html,
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" "
        "content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">\n"
        "<style>\n%s</style>\n",
        style ? style : "");
    add_html(document.html, "<title>", title, "</title>\n</head>\n<body>\n<header>\n");
    document_heading(&document, 1, title);
    return document;
}

void document_finish(Document *document)
{
    g_string_append(document->html, "</body>\n</html>\n");
}

void document_clear(Document *document)
{
    g_string_free(document->html, TRUE);
    g_string_free(document->markdown, TRUE);
}

void document_heading(Document *document, int level, const char *text)
{
    g_string_append_printf(document->html, "<h%d>", level);
    add_html(document->html, "", text, "");
    g_string_append_printf(document->html, "</h%d>\n", level);
    g_string_append_len(document->markdown, "####", level);
    add_markdown(document->markdown, " ", text, "\n\n");
}

void document_paragraph(Document *document, const char *text)
{
    add_html(document->html, "<p>", text, "</p>\n");
    add_markdown(document->markdown, "", text, "\n\n");
}

void document_finding(Document *document, const char *style, const char *title, const char *text,
                      const char *remedy)
{
    g_string_append_printf(document->html, "<div class=\"finding %s\">", style);
    add_html(document->html, "<p><strong>", title, "</strong> ");
    add_html(document->html, "", text, "</p>");
    add_markdown(document->markdown, "> **", title, "** ");
    add_markdown(document->markdown, "", text, "\n");
    if (remedy) {
        add_html(document->html, "<p><em>What to do:</em> ", remedy, "</p>");
        add_markdown(document->markdown, ">\n> *What to do:* ", remedy, "\n");
    }
    g_string_append(document->html, "</div>\n");
    g_string_append_c(document->markdown, '\n');
}

void document_list(Document *document, const char *const *items)
{
    g_string_append(document->html, "<ul>\n");
    for (; *items; items++) {
        add_html(document->html, "<li>", *items, "</li>\n");
        add_markdown(document->markdown, "- ", *items, "\n");
    }
    g_string_append(document->html, "</ul>\n");
    g_string_append_c(document->markdown, '\n');
}

void document_items(Document *document, const Item *items)
{
    for (const Item *item = items; item->title; item++) {
        add_html(document->html, item == items ? "<ul>\n<li><strong>" : "<li><strong>", item->title,
                 "</strong> ");
        add_html(document->html, "", item->text, item[1].title ? "</li>\n" : "</li>\n</ul>\n");
        add_markdown(document->markdown, "- **", item->title, "** ");
        add_markdown(document->markdown, "", item->text, item[1].title ? "\n" : "\n\n");
    }
}

void document_code(Document *document, const char *text)
{
    add_html(document->html, "<pre>", text, "</pre>\n");
    /* Indented, since no text can close that as it could a fence. */
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++)
        g_string_append_printf(document->markdown, "%s%s\n", **line ? "    " : "", *line);
    g_string_append_c(document->markdown, '\n');
}

void document_folded(Document *document, const char *title, const char *text)
{
    GString *both[] = {document->html, document->markdown};
    for (size_t i = 0; i < G_N_ELEMENTS(both); i++)
        add_html(both[i], "<details><summary>", title, "</summary>\n\n");
    document_code(document, text);
    for (size_t i = 0; i < G_N_ELEMENTS(both); i++)
        g_string_append(both[i], "</details>\n\n");
}

void document_end_page_one(Document *document)
{
    g_string_append(document->html, "</header>\n");
}

guint document_lines(const Document *document)
{
    guint lines = 0;
    g_auto(GStrv) blocks = g_strsplit(document->markdown->str, "\n", -1);
    for (char **block = blocks; *block; block++)
        lines += (guint)(strlen(*block) + PRINTED_LINE_CHARS - 1) / PRINTED_LINE_CHARS;
    return lines;
}

void document_table(Document *document, const GPtrArray *rows, const char *alignment)
{
    if (rows->len < 2)
        return;
    g_string_append(document->html, "<div class=\"scroll\"><table>\n<thead>");
    for (guint r = 0; r < rows->len; r++) {
        GStrv cells = rows->pdata[r];
        g_string_append(document->html, "<tr>");
        for (size_t c = 0; alignment[c]; c++) {
            g_string_append_printf(document->html, "<t%c%s>", r == 0 ? 'h' : 'd',
                                   alignment[c] == 'r' ? " class=\"number\"" : "");
            add_html(document->html, "", cells[c], r == 0 ? "</th>" : "</td>");
            add_markdown(document->markdown, "| ", cells[c], " ");
        }
        g_string_append(document->html, r == 0 ? "</tr></thead>\n<tbody>\n" : "</tr>\n");
        g_string_append(document->markdown, "|\n");
        for (size_t c = 0; r == 0 && alignment[c]; c++)
            g_string_append_printf(document->markdown, "|---%s%s", alignment[c] == 'r' ? ":" : "",
                                   alignment[c + 1] ? "" : "|\n");
    }
    g_string_append(document->html, "</tbody></table></div>\n");
    g_string_append_c(document->markdown, '\n');
}

void document_figure(Document *document, const char *folder, const char *relative)
{
    g_autofree char *path = g_build_filename(folder, relative, NULL), *svg = NULL;
    gsize length;
    if (!g_file_get_contents(path, &svg, &length, NULL))
        return;
    /* As an image, an SVG can run no script and its ids meet no other's. */
    g_autofree char *encoded = g_base64_encode((const guchar *)svg, length);
    add_html(document->html, "<figure><img alt=\"", relative,
             "\" src=\"data:image/svg+xml;base64,");
    g_string_append(document->html, encoded);
    g_string_append(document->html, "\"></figure>\n");
    g_string_append_printf(document->markdown, "![%s](%s)\n\n", relative, relative);
}
