/* Whether a failure follows one node. The same point is run on other sets of nodes, and this
 * chooses them and reads the results. Pure. Sets are arrays of interned host names. */
#pragma once

#include <glib.h>

typedef struct {
    GPtrArray *hosts;
    gboolean failed;
} Repetition;

typedef struct {
    GPtrArray *failed_on;
    GPtrArray *spare;    /* the other nodes that may be used */
    GArray *repetitions; /* Repetition, in order */
} Inquiry;

/* With neither, no single node is to blame. */
typedef struct {
    GPtrArray *next; /* the caller's. It may be half the size of `failed_on` */
    const char *culprit;
} Lead;

/* Copies both sets. */
Inquiry *inquiry_new(const GPtrArray *failed_on, const GPtrArray *usable);
void inquiry_add(Inquiry *inquiry, GPtrArray *hosts, gboolean failed);
Lead inquiry_lead(const Inquiry *inquiry);
void inquiry_free(Inquiry *inquiry);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Inquiry, inquiry_free)
