#include "judge/inquiry.h"

/* The most launches at full size that it is worth to leave each node out once. */
#define SWAPS_MAX 4
/* Any results narrow the suspects down, so they prove nothing. The last one is named after so many
 * further failures with it and passes without it, as a race gives once in 256 inquiries at most. */
#define PROOFS 4

static void add_range(GPtrArray *set, const GPtrArray *from, guint first, guint end)
{
    for (guint i = first; i < end; i++)
        g_ptr_array_add(set, from->pdata[i]);
}

/* Keeps the members of `set` that are in `other`, or those that are not. */
static void filter(GPtrArray *set, const GPtrArray *other, gboolean inside)
{
    g_autoptr(GHashTable) members = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < other->len; i++)
        g_hash_table_add(members, other->pdata[i]);
    guint kept = 0;
    for (guint i = 0; i < set->len; i++)
        if (g_hash_table_contains(members, set->pdata[i]) == inside)
            set->pdata[kept++] = set->pdata[i];
    g_ptr_array_set_size(set, (gint)kept);
}

Inquiry *inquiry_new(const GPtrArray *failed_on, const GPtrArray *usable)
{
    Inquiry *inquiry = g_new(Inquiry, 1);
    *inquiry = (Inquiry){g_ptr_array_new(), g_ptr_array_new(),
                         g_array_new(FALSE, FALSE, sizeof(Repetition))};
    add_range(inquiry->failed_on, failed_on, 0, failed_on->len);
    add_range(inquiry->spare, usable, 0, usable->len);
    filter(inquiry->spare, failed_on, FALSE);
    return inquiry;
}

void inquiry_add(Inquiry *inquiry, GPtrArray *hosts, gboolean failed)
{
    g_array_append_val(inquiry->repetitions, ((Repetition){g_ptr_array_ref(hosts), failed}));
}

void inquiry_free(Inquiry *inquiry)
{
    for (guint i = 0; i < inquiry->repetitions->len; i++)
        g_ptr_array_unref(g_array_index(inquiry->repetitions, Repetition, i).hosts);
    g_array_unref(inquiry->repetitions);
    g_ptr_array_unref(inquiry->failed_on);
    g_ptr_array_unref(inquiry->spare);
    g_free(inquiry);
}

static gboolean keeps_size(const Inquiry *inquiry)
{
    return inquiry->failed_on->len <= SWAPS_MAX * inquiry->spare->len;
}

/* Set number `index` of those that look for both a pass and a failure; NULL after the last. */
static GPtrArray *opening_set(const Inquiry *inquiry, guint index)
{
    const GPtrArray *own = inquiry->failed_on;
    guint half = own->len / 2, first = index * (keeps_size(inquiry) ? inquiry->spare->len : half);
    if (first >= own->len || (!keeps_size(inquiry) && half == 0))
        return NULL;
    GPtrArray *set = g_ptr_array_new();
    if (keeps_size(inquiry)) {
        guint swapped = MIN(inquiry->spare->len, own->len - first);
        add_range(set, own, 0, first);
        add_range(set, inquiry->spare, 0, swapped);
        add_range(set, own, first + swapped, own->len);
    } else {
        add_range(set, own, MIN(first, own->len - half), MIN(first + half, own->len));
    }
    return set;
}

Lead inquiry_lead(const Inquiry *inquiry)
{
    g_autoptr(GPtrArray) suspects = g_ptr_array_new();
    add_range(suspects, inquiry->failed_on, 0, inquiry->failed_on->len);
    const GPtrArray *good = NULL;
    guint count = inquiry->repetitions->len, failures = 0, proofs = 0;
    for (guint i = 0; i < count; i++) {
        const Repetition *repetition = &g_array_index(inquiry->repetitions, Repetition, i);
        proofs += suspects->len == 1 && good && (failures || keeps_size(inquiry));
        filter(suspects, repetition->hosts, repetition->failed);
        failures += repetition->failed ? 1 : 0;
        if (!repetition->failed && !good)
            good = repetition->hosts;
    }
    if (suspects->len == 0)
        return (Lead){0};
    /* A pass at another size than the failure's proves nothing yet. */
    if (!good || (failures == 0 && !keeps_size(inquiry)))
        return (Lead){.next = opening_set(inquiry, count)};
    if (proofs == 2 * PROOFS)
        return (Lead){.culprit = suspects->pdata[0]};

    /* Half of the suspects among good nodes; the last one in turns with none. */
    guint tried = suspects->len > 1 ? suspects->len / 2 : proofs % 2 == 0;
    GPtrArray *next = g_ptr_array_new();
    add_range(next, suspects, 0, tried);
    add_range(next, good, tried, good->len);
    return (Lead){.next = next};
}
