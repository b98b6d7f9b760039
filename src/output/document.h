/* A document that is written once and comes out as HTML and as Markdown. All text is escaped. */
#pragma once

#include <glib.h>

typedef struct {
    GString *html, *markdown;
} Document;

Document document_new(const char *title);
/* Ends the HTML; add nothing after it. */
void document_finish(Document *document);
void document_clear(Document *document);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Document, document_clear)

void document_heading(Document *document, int level, const char *text);
void document_paragraph(Document *document, const char *text);
/* A box that stands out; `style` is "grave", "bad" or "good". `remedy` may be NULL. */
void document_finding(Document *document, const char *style, const char *title, const char *text,
                      const char *remedy);
void document_list(Document *document, const char *const *items);
/* A list whose items each open with a title in bold; a NULL title ends it. */
typedef struct {
    const char *title, *text;
} Item;
void document_items(Document *document, const Item *items);
/* Long text, which the HTML shows only on request. */
void document_folded(Document *document, const char *title, const char *text);
/* Once, before document_finish(). On paper, what follows starts a new page. */
void document_end_page_one(Document *document);
/* About how many printed lines it has so far. */
guint document_lines(const Document *document);
void document_code(Document *document, const char *text);
/* Rows as for table_print(); the first is the header. Nothing is added for a header alone. */
void document_table(Document *document, const GPtrArray *rows, const char *alignment);
/* An SVG file below `folder`: embedded in the HTML, linked in the Markdown. */
void document_figure(Document *document, const char *folder, const char *relative);
