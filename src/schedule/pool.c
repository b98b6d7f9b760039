#include "schedule/pool.h"

#include "base/text.h"
#include "common/node.h"

#include <sched.h>

Pool pool_new(GPtrArray *hosts)
{
    cpu_set_t sets[CPU_SETS];
    if (hosts->len == 0 && sched_getaffinity(0, sizeof sets, sets) == 0)
        for (size_t cpu = 0; cpu < 8 * sizeof sets; cpu++)
            if (CPU_ISSET_S(cpu, sizeof sets, sets))
                g_ptr_array_add(hosts, (gpointer)intern_printf("%zu", cpu));
    return (Pool){hosts, g_hash_table_new(NULL, NULL)};
}

void pool_clear(Pool *pool)
{
    g_ptr_array_unref(pool->units);
    g_hash_table_unref(pool->busy);
}

static GPtrArray *add_units(GPtrArray *set, const Pool *pool, gboolean busy, guint64 most)
{
    for (guint i = 0; i < pool->units->len && set->len < most; i++)
        if (g_hash_table_contains(pool->busy, pool->units->pdata[i]) == busy)
            g_ptr_array_add(set, pool->units->pdata[i]);
    return set;
}

guint pool_free_count(const Pool *pool)
{
    g_autoptr(GPtrArray) free_units = pool_choose(pool, G_MAXUINT64);
    return free_units->len;
}

GPtrArray *pool_choose(const Pool *pool, guint64 count)
{
    return add_units(g_ptr_array_new(), pool, FALSE, count);
}

GPtrArray *pool_by_freedom(const Pool *pool)
{
    return add_units(pool_choose(pool, G_MAXUINT64), pool, TRUE, G_MAXUINT64);
}

gboolean pool_has_free(const Pool *pool, const GPtrArray *set)
{
    for (guint i = 0; i < set->len; i++)
        if (g_hash_table_contains(pool->busy, set->pdata[i]))
            return FALSE;
    return TRUE;
}

void pool_hold(Pool *pool, const GPtrArray *set)
{
    for (guint i = 0; i < set->len; i++)
        g_hash_table_add(pool->busy, set->pdata[i]);
}

void pool_release(Pool *pool, const GPtrArray *set)
{
    for (guint i = 0; i < set->len; i++)
        g_hash_table_remove(pool->busy, set->pdata[i]);
}
