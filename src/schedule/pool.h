/* The units that launches are given: real nodes, or the cores of a lone machine. Sets of them are
 * arrays of interned names. */
#pragma once

#include <glib.h>

typedef struct {
    GPtrArray *units; /* in order */
    GHashTable *busy;
} Pool;

/* Takes `hosts`. Without any, the units are the numbers of this process's CPUs. */
Pool pool_new(GPtrArray *hosts);
void pool_clear(Pool *pool);

guint pool_free_count(const Pool *pool);
/* The first so many that are free; there must be enough. */
GPtrArray *pool_choose(const Pool *pool, guint64 count);
gboolean pool_has_free(const Pool *pool, const GPtrArray *set);
/* All, with the free ones first. */
GPtrArray *pool_by_freedom(const Pool *pool);
void pool_hold(Pool *pool, const GPtrArray *set);
void pool_release(Pool *pool, const GPtrArray *set);
