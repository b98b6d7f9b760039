/* Memory for a probe's data. A buffer keeps its pages from point to point, since first touch
 * costs more than the call under test. Below and above it lies inaccessible address space. */
#ifndef BUFFER_H
#define BUFFER_H

#include <stdbool.h>
#include <stdint.h>

/* Usable bytes after every buffer's end, for a probe to spoil and check. */
#define MARGIN_BYTES 256

typedef struct {
    uint64_t guard; /* set by the owner: inaccessible bytes below the data, beyond the usual */
    bool sparse;    /* set by the owner: mostly untouched, so pages are small and not kept */

    char *data, *mapping;
    uint64_t mapped, capacity, usable;
    bool huge;
} Buffer;

/* Chooses the page size of the next point's buffers from the bytes that it moves. */
void buffers_choose_pages(uint64_t total_bytes);
uint64_t buffers_page_bytes(void);

/* At least `bytes` and the margin, with any content. */
char *buffer_get(Buffer *buffer, uint64_t bytes);

/* Zeroed memory for a probe's bookkeeping; replaces and frees `old`. */
void *table_renew(void *old, uint64_t count, uint64_t entry_bytes);

#endif
